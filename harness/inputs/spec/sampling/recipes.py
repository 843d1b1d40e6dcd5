"""The largest cases that a spec allows: one for each shape that fits it, and for each extreme."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from harness.inputs.shapes import (
    GRAPHS,
    GRIDS,
    NUMBERS,
    RANGES,
    STRINGS,
    letters,
    numbers,
)
from harness.inputs.shapes.catalogue import Trait
from harness.inputs.spec.model import Kind
from harness.inputs.spec.sampling.largest import Named, Recipe, Sizes
from harness.inputs.spec.sampling.pair_recipes import (
    graph_recipes,
    range_recipes,
    sizes_for,
)
from harness.inputs.spec.sampling.relevance import are_coordinates, suits_numbers, weight_of
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Step

_MOST_ALONE = 6
"""How many names get cases in which they alone are at an extreme."""


def usual_sizes(plan: AnnotatedPlan) -> Sizes:
    """As many tests as can all be of the greatest size."""
    full = [step.full_rows for step in plan.steps if step.is_size and step.full_rows is not None]
    tests = max(1, min(full)) if full else None
    return {
        step.field: (tests, tests) for step in plan.steps if plan.role(step).counts_tests and tests
    }


def recipes(plan: AnnotatedPlan) -> list[Named]:
    """The most valuable first. Within a rank the kinds take turns, so any prefix is varied."""
    usual = Recipe(usual_sizes(plan))
    kinds = (graph_recipes, range_recipes, _queries, _letters, _sizes, _values, _single_values)
    found: dict[str, tuple[int, Named]] = {}
    for kind in kinds:
        turns = Counter[int]()
        for named in kind(plan, usual):
            found[named.name] = turns[named.rank], named
            turns[named.rank] += named.is_offered
    in_order = sorted(found.values(), key=lambda entry: (entry[1].rank, entry[0]))
    return [*_extremes(plan, usual), *(named for _, named in in_order)]


def _extremes(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    shapes = NUMBERS.shapes
    yield Named(0, "largest", "random values", usual._replace(values=shapes["uniform"]))
    for name in ("greatest", "least"):
        recipe = usual._replace(values=shapes[name], ranges=RANGES.shapes["whole"])
        if graph := next((pair for pair in plan.pairs if pair.is_graph), None):
            sizes = sizes_for(plan, usual, graph, Trait.TREE) if name == "greatest" else usual.sizes
            recipe = recipe._replace(
                sizes=sizes, subject=graph, edges=GRAPHS.shapes["path"], in_order=True
            )
        yield Named(0, f"values-{name}", f"values {shapes[name].description}", recipe)


def _sizes(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    """Where a sum or a product ties sizes, each extreme of the trade."""
    sizes = [s for s in plan.steps if s.is_size and s.least < s.most and not plan.role(s).is_a_word]
    inner = [step for step in sizes if step.full_rows is not None]
    if inner and any(plan.role(step).counts_tests for step in sizes):
        yield Named(0, "most-tests", "the most tests", Recipe({}))
        tiny = {step.field: (step.least, step.least) for step in inner}
        yield Named(2, "most-tests-tiny", "the most tests, each of the least size", Recipe(tiny))
    if inner:
        lopsided = {step.field: (step.most, step.least) for step in inner}
        yield Named(2, "one-huge", "one huge part, and many tiny ones", Recipe(lopsided))
    for step in sizes[:_MOST_ALONE] if len(sizes) > 1 else ():
        name, root = _name(step), math.isqrt(step.most)
        tied = _tied_to(plan, step)
        others = [other for other in sizes if other is not step and not _is_fixed(other)]
        stays_large = any(usual.sizes.get(other.field) != (1, 1) for other in others)
        for rank, label, text, value in (
            (2, "least", "at its least", step.least),
            (2, "root", "near the square root of its bound", root),
        ):
            if label == "least" or (root > 8 and tied):
                recipe = Recipe({**usual.sizes, step.field: (value, value)})
                is_new = not _is_fixed(step) and recipe.sizes != usual.sizes
                if label == "least":
                    is_offered = is_new and stays_large
                else:
                    is_offered = is_new and not all(map(_is_fixed, tied))
                yield Named(rank, f"{label}-{name}", f"{name} {text}", recipe, is_offered)
    if sizes:
        below = {step.field: (step.most - 1,) * 2 for step in sizes}
        yield Named(
            3, "one-below", "sizes one below their bounds", Recipe({**below, **usual.sizes})
        )
        above = {s.field: ((1 << max(1, s.most - 1).bit_length() - 1) + 1,) * 2 for s in sizes}
        text = "sizes one above a power of two"
        yield Named(3, "above-power-of-two", text, Recipe({**above, **usual.sizes}))


def _tied_to(plan: AnnotatedPlan, step: Step) -> list[Step]:
    """The later sizes that depend on it."""
    later = [other for other in plan.steps if other.is_size and step.field in other.needs]
    return [other for other in later if other.high or other.low or other.repairs]


def _is_fixed(step: Step) -> bool:
    """Whether it follows from earlier sizes, as the length of each row of a grid does."""
    return step.low_expr is not None and step.low_expr == step.high_expr


def _name(step: Step) -> str:
    return step.field.name.replace("(", "-").replace(")", "")


def free_numbers(plan: AnnotatedPlan) -> list[Step]:
    """Those that are no size, no pick and no end of an edge or a range."""
    free = (s for s in plan.steps if not s.is_size and not plan.role(s).is_pick and not s.pair)
    return [step for step in free if step.field.kind is Kind.NUMBER]


def _values(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    steps = free_numbers(plan)
    in_lists = [
        s for s in steps if s.field.scope is not s.field.group and not s.field.scope.is_tests
    ]
    for shape in NUMBERS.shapes.values() if steps else ():
        if shape.rank and (in_lists or Trait.SCALAR in shape.traits):
            text = f"values {shape.description}"
            # Values that are only weights matter less than the shape of the graph.
            rank = shape.rank + all(
                any(s is weight_of(plan, p) for p in plan.pairs) for s in in_lists or steps
            )
            shaped = steps if Trait.SCALAR in shape.traits else in_lists
            is_offered = any(suits_numbers(plan, step, shape.traits) for step in shaped)
            recipe = usual._replace(values=shape)
            yield Named(rank, f"values-{shape.name}", text, recipe, is_offered)
    for first, second in pairwise(in_lists[:2]):
        a, b = first.field, second.field
        for name, how, make, is_offered in (
            ("opposed", "falling", numbers.falling, True),
            ("convex", "on a parabola", numbers.convex, are_coordinates(plan, first, second)),
        ):
            if a.scope is b.scope:
                recipe = usual._replace(only={a: numbers.rising, b: make})
                text = f"{a.name} rising and {b.name} {how}"
                yield Named(2, f"columns-{name}", text, recipe, is_offered)


def _single_values(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    """One name at a bound and the others at the opposite one."""
    steps = free_numbers(plan)
    steps += [s for s in plan.steps if plan.role(s).is_pick and s.field.scope is plan.model.root]
    for step in steps[:_MOST_ALONE] if len(steps) > 1 else ():
        for rank, own, others in (
            (2, "least", "greatest"),
            (3, "greatest", "least"),
            (3, "least", "uniform"),
            (2, "greatest", "uniform"),
        ):
            only = {step.field: NUMBERS.shapes[own].make}
            recipe = usual._replace(values=NUMBERS.shapes[others], only=only)
            rest = "random" if others == "uniform" else f"at their {others}"
            text = f"{step.field.name} at its {own}, the other values {rest}"
            name = f"{own}-{_name(step)}{'-random' * (others == 'uniform')}"
            # Of two names, `greatest-a` is `least-b`.
            is_repeat = len(steps) == 2 and others == "least"
            yield Named(rank, name, text, recipe, not is_repeat)
    for step in steps[:_MOST_ALONE]:
        if step.by_row and plan.role(step).indexes:
            for name, make in (("greatest", numbers.greatest), ("middle", _middle)):
                text = f"{step.field.name} at the {name} of its range on each row"
                yield Named(
                    1, f"rows-{name}-{_name(step)}", text, usual._replace(only={step.field: make})
                )


def _middle(dice: object, count: int, low: int, high: int) -> list[int]:
    return [(low + high) // 2] * count


def _letters(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    picks = [
        s
        for s in plan.steps
        if plan.role(s).is_pick and s.field.scope.parent and not plan.role(s).is_a_kind
    ]
    texts = [s for s in plan.steps if s.field.kind is Kind.TEXT and not s.field.letters]
    if any(not plan.role(s).is_grid and s.field.kind is not Kind.CHOICE for s in picks):
        for word in STRINGS.shapes.values():
            if word.rank:
                recipe = usual._replace(strings=word.make)
                yield Named(word.rank, f"strings-{word.name}", word.description, recipe)
                if word.rank <= 2 and (half := _last_at_half(plan, picks)):
                    text = f"{word.description}; the last string half as long"
                    recipe = recipe._replace(sizes={**usual.sizes, **half})
                    yield Named(word.rank, f"strings-{word.name}-half", text, recipe)
    elif any(not plan.role(step).is_a_word for step in texts):
        recipe = usual._replace(strings=letters.two_letters)
        yield Named(2, "strings-few-letters", "one or two different letters", recipe)
    widths = [step.field.scope.count for step in plan.steps if plan.role(step).is_grid]
    is_wide = any(width and plan.greatest(width) > 1 for width in widths)
    for grid in GRIDS.shapes.values() if widths else ():
        if grid.rank:
            recipe = usual._replace(grid=grid.make)
            yield Named(grid.rank, f"grid-{grid.name}", grid.description, recipe, is_wide)


def _last_at_half(plan: AnnotatedPlan, picks: list[Step]) -> Sizes:
    """A search for one string in another is slowest when it has both length and room to move."""
    counts = [step.field.scope.count for step in picks if step.field.kind is Kind.LETTER]
    lengths = list(dict.fromkeys(count.field for count in counts if count and count.field))
    if len(lengths) < 2:
        return {}
    half = min(plan.step_of(lengths[0]).most // 2, plan.step_of(lengths[-1]).most)
    return {lengths[-1]: (half, half)}


def _queries(plan: AnnotatedPlan, usual: Recipe) -> Iterator[Named]:
    steps = [step for step in plan.steps if plan.role(step).is_a_kind]
    if not steps:
        return
    wide = usual._replace(ranges=RANGES.shapes["widest"])
    for name, text, make in (
        ("in-order", "each kind of query in one block", letters.blocks),
        (
            "reversed",
            "each kind of query in one block, the last kind first",
            letters.blocks_reversed,
        ),
        ("in-turn", "the kinds of query in turn", letters.in_turn),
    ):
        yield Named(1 + (name == "in-turn"), f"queries-{name}", text, wide._replace(kinds=make))
    for kind in range(min(_MOST_ALONE, len(steps[0].domain) or steps[0].most - steps[0].least + 1)):

        def only(dice: object, length: int, kinds: int, kind: int = kind) -> list[int]:
            return [kind % kinds] * length

        yield Named(
            2,
            f"queries-kind-{kind + 1}",
            f"only queries of kind {kind + 1}",
            wide._replace(kinds=only),
        )
