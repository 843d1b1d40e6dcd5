"""The largest cases for a spec that has edges or ranges."""

import math
from collections.abc import Iterator

from harness.inputs.shapes import (
    GRAPHS,
    RANGES,
    WEIGHTED_GRAPHS,
    graphs,
    letters,
    numbers,
)
from harness.inputs.shapes.catalogue import Trait
from harness.inputs.spec.sampling.largest import Named, Recipe, Sizes
from harness.inputs.spec.sampling.relevance import (
    indexes_a_list,
    is_range,
    suits_edges,
    weight_of,
)
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Pair


def sizes_for(plan: AnnotatedPlan, usual: Recipe, pair: Pair, traits: Trait) -> Sizes:
    """Few edges for a tree, and few vertices for a dense graph."""
    count = pair.tail.scope.count
    n, m = pair.count.field, count.field if count and count.op == "field" else None
    if not n or not m or n is m:
        return usual.sizes
    vertices, edges = plan.step_of(n).most, plan.step_of(m).most
    if Trait.TREE in traits:
        vertices = min(vertices, edges + 1)
        edges = vertices - 1
    elif Trait.DENSE in traits:
        vertices = min(vertices, math.isqrt(2 * edges))
    elif Trait.IN_ORDER not in traits:
        vertices = min(vertices, max(2, edges // 2))
    return {**usual.sizes, n: (vertices, vertices), m: (edges, edges)}


def graph_recipes(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    pairs = [pair for pair in plan.pairs if pair.is_graph] or plan.pairs
    if not pairs:
        return
    pair = pairs[0]
    has_kinds = any(plan.role(step).is_a_kind for step in plan.steps)
    # Edges that come between questions are most often joins of a union-find.
    are_joins = has_kinds and not pair.is_graph
    demotion = 3 * is_range(pair)
    usual = usual._replace(subject=pair)
    for shape in GRAPHS.shapes.values():
        in_order = Trait.IN_ORDER in shape.traits
        if not shape.rank or (
            "tree" in pair.kinds and not shape.traits & (Trait.TREE | Trait.IN_ORDER)
        ):
            continue
        recipe = usual._replace(sizes=sizes_for(plan, usual, pair, shape.traits), edges=shape)
        rank, name = shape.rank, f"graph-{shape.name}"
        if are_joins:
            rank = 1 if in_order else rank + 1
        rank += demotion
        if in_order:
            recipe = recipe._replace(kinds=letters.blocks)
        is_offered = suits_edges(plan, pair, shape.traits)
        named = Named(rank, name, shape.description, recipe, is_offered)
        yield named
        if Trait.DENSE in shape.traits:
            yield from _dense_variants(plan, pair, named)
        if in_order and has_kinds:
            other = next((p for p in pairs[1:] if p.tail.scope.is_branch), pair)
            recipe = recipe._replace(kinds=letters.blocks_reversed, subject=other)
            yield Named(
                rank + 1,
                f"{name}-reversed",
                f"{shape.description}; the last kind of query first",
                recipe,
                suits_edges(plan, other, shape.traits),
            )
    for weighted in WEIGHTED_GRAPHS.shapes.values():
        if weight_of(plan, pair) and "tree" not in pair.kinds:
            recipe = usual._replace(
                sizes=sizes_for(plan, usual, pair, Trait.NONE), weighted=weighted.make
            )
            yield Named(
                weighted.rank + demotion,
                f"graph-{weighted.name}",
                weighted.description,
                recipe,
                suits_edges(plan, pair, weighted.traits),
            )


def _dense_variants(plan: AnnotatedPlan, pair: Pair, dense: Named) -> Iterator[Named]:
    """Ties between weights defeat pruning, and an odd number of vertices defeats a matching."""
    rank, name, text, recipe, is_offered = dense
    weight = weight_of(plan, pair)
    for label, make in (("equal", numbers.greatest), ("near-equal", numbers.near_greatest)):
        if weight:
            tied = recipe._replace(only={weight.field: make})
            yield Named(rank, f"{name}-{label}", f"{text}, with {label} weights", tied, is_offered)
    if n := pair.count.field:
        fewer = recipe.sizes.get(n, (plan.step_of(n).most,))[0] - 1
        only = {weight.field: numbers.near_greatest} if weight else {}
        smaller = recipe._replace(sizes={**recipe.sizes, n: (fewer, fewer)}, only=only)
        yield Named(
            rank + 1, f"{name}-one-below", f"{text}, on one vertex fewer", smaller, is_offered
        )


def range_recipes(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    pairs = [pair for pair in plan.pairs if not pair.is_graph]
    is_ordered = any("ascending" in pair.kinds for pair in pairs)
    may_be_ranges = any(
        pair.kinds & {"ascending", "descending"} or indexes_a_list(plan, pair) for pair in pairs
    )
    for shape in RANGES.shapes.values() if pairs else ():
        if shape.rank:
            rank = shape.rank + (not is_ordered)
            # Ends that are far apart, or the same, are extremes for edges too.
            is_extreme = shape.make in (graphs.widest, graphs.points)
            yield Named(
                rank,
                f"ranges-{shape.name}",
                f"ranges {shape.description}",
                usual._replace(ranges=shape),
                may_be_ranges or is_extreme,
            )
