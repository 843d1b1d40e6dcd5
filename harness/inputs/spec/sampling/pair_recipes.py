"""The recipes of the large families for a spec that has edges or ranges."""

import math
from collections.abc import Iterator
from itertools import cycle

from harness.inputs.shapes import GRAPHS, RANGES, WEIGHTED_GRAPHS
from harness.inputs.shapes.catalogue import Trait
from harness.inputs.spec.sampling.recipe import (
    NamedRecipe,
    Ranges,
    Recipe,
    Size,
    exactly,
    in_shape,
    kinds_in_shape,
    pair_entry,
)
from harness.inputs.spec.sampling.relevance import indexes_a_list, is_range, suits_edges, weight_of
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Pair


def graph_sizes(plan: AnnotatedPlan, pair: Pair, traits: Trait) -> Recipe:
    """Returns the sizes that suit a shape: few edges for a tree, few vertices if it is dense."""
    count = pair.tail.scope.count
    if not count or count.op != "field":
        return {}
    n, m = pair.count.field, count.field
    if not n or not m or n is m:
        return {}

    vertices, edges = plan.step_of(n).most, plan.step_of(m).most
    if Trait.TREE in traits:
        vertices = min(vertices, edges + 1)
        edges = vertices - 1
    elif Trait.DENSE in traits:
        vertices = min(vertices, math.isqrt(2 * edges))
    elif Trait.IN_ORDER not in traits:
        vertices = min(vertices, max(2, edges // 2))
    sizes = {n: vertices, m: edges}
    return {field: exactly(size) for field, size in sizes.items() if plan.step_of(field).is_size}


def end_to_end(plan: AnnotatedPlan) -> Recipe:
    """Returns a recipe that puts single vertices, such as a source and a target, at 1 and n."""
    recipe: Recipe = {}
    ends = cycle(("least", "greatest"))
    for step in plan.free_numbers:
        if plan.role(step).indexes and step.field.scope.is_tests:
            recipe |= in_shape(plan, [step], "alternating")
        elif plan.role(step).indexes and step.field.scope is step.field.group:
            recipe |= in_shape(plan, [step], next(ends))
    return recipe


def in_ranges(plan: AnnotatedPlan, shape: str) -> Recipe:
    """Returns a recipe that gives one shape of ranges to every pair that no graph rule names."""
    return {pair: Ranges(RANGES[shape]) for pair in plan.pairs if not pair.is_graph}


def graph_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields a family for each shape of graph that the spec's first pair can have."""
    pairs = [pair for pair in plan.pairs if pair.is_graph] or plan.pairs
    if not pairs:
        return
    pair = pairs[0]
    for shape in GRAPHS.shapes.values():
        fits = "tree" not in pair.properties or shape.traits & (Trait.TREE | Trait.IN_ORDER)
        if not shape.rank or not fits:
            continue

        in_order = Trait.IN_ORDER in shape.traits
        rank, name, text = shape.rank, f"graph-{shape.name}", shape.description
        if plan.query_kinds and not pair.is_graph:
            # Edges that come between questions are most often joins of a union-find.
            if in_order:
                rank = 1
            else:
                rank += 1
        rank += _demotion(pair)

        rest = graph_sizes(plan, pair, shape.traits) | end_to_end(plan)
        if in_order:
            rest |= in_ranges(plan, "chain-ends") | kinds_in_shape(plan, "blocks")
        recipe = rest | {pair: pair_entry(plan, pair, shape.name)}
        named = NamedRecipe(rank, name, text, recipe, suits_edges(plan, pair, shape.traits))
        yield named

        if Trait.DENSE in shape.traits:
            yield from _dense_variants(plan, pair, named)
        if in_order and plan.query_kinds:
            other = next((p for p in pairs[1:] if p.tail.scope.is_branch), pair)
            recipe = rest | kinds_in_shape(plan, "blocks-reversed")
            recipe[other] = pair_entry(plan, other, shape.name)
            text += "; the last kind of query first"
            is_offered = suits_edges(plan, other, shape.traits)
            yield NamedRecipe(rank + 1, f"{name}-reversed", text, recipe, is_offered)
    if weight_of(plan, pair) and "tree" not in pair.properties:
        yield from _weighted_graphs(plan, pair)


def _demotion(pair: Pair) -> int:
    """Returns what to add to a graph's rank, to put it last if the pair is likely a range."""
    return 3 if is_range(pair) else 0


def _weighted_graphs(plan: AnnotatedPlan, pair: Pair) -> Iterator[NamedRecipe]:
    rest = graph_sizes(plan, pair, Trait.NONE) | end_to_end(plan)
    for shape in WEIGHTED_GRAPHS.shapes.values():
        recipe = rest | {pair: pair_entry(plan, pair, shape.name)}
        rank, is_offered = shape.rank + _demotion(pair), suits_edges(plan, pair, shape.traits)
        yield NamedRecipe(rank, f"graph-{shape.name}", shape.description, recipe, is_offered)


def _dense_variants(plan: AnnotatedPlan, pair: Pair, dense: NamedRecipe) -> Iterator[NamedRecipe]:
    """Yields a dense graph's variants: with tied weights, and with one vertex fewer.

    Ties between weights defeat pruning, and an odd number of vertices defeats a matching. Of the
    named families, only the ties catch two wrong programs of KTH's `globalwarming`.
    """
    rank, name, text, recipe, is_offered, _ = dense
    if weight := weight_of(plan, pair):
        for label, shape in (("equal", "greatest"), ("near-equal", "near-greatest")):
            recipe = recipe | in_shape(plan, [weight], shape)
            description = f"{text}, with {label} weights"
            yield NamedRecipe(rank, f"{name}-{label}", description, recipe, is_offered)
    if n := pair.count.field:
        size = recipe.get(n, exactly(plan.step_of(n).most))
        assert type(size) is Size
        recipe = recipe | {n: exactly(size.most - 1)}
        description = f"{text}, on one vertex fewer"
        yield NamedRecipe(rank + 1, f"{name}-one-below", description, recipe, is_offered)


def range_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields a family for each shape of ranges, if some pair is not a declared graph."""
    pairs = [pair for pair in plan.pairs if not pair.is_graph]
    is_ordered = any("ascending" in pair.properties for pair in pairs)
    may_be_ranges = any(
        pair.properties & {"ascending", "descending"} or indexes_a_list(plan, pair)
        for pair in pairs
    )
    for shape in RANGES.shapes.values():
        if shape.rank and pairs:
            # Ends that are far apart, or the same, are extremes for edges too.
            is_offered = may_be_ranges or shape.name in ("widest", "points")
            name, text = f"ranges-{shape.name}", f"ranges {shape.description}"
            rank = shape.rank
            if not is_ordered:
                rank += 1
            yield NamedRecipe(rank, name, text, in_ranges(plan, shape.name), is_offered)
