"""The recipes of the large families: one for each shape that fits the spec, and for each extreme.

A named recipe has entries only for the columns that it is about. `usual_recipe` draws the others.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from harness.inputs.dice import Dice
from harness.inputs.shapes import GRAPHS, GRIDS, NUMBERS, STRINGS
from harness.inputs.shapes.catalogue import Trait
from harness.inputs.spec.model import Kind
from harness.inputs.spec.sampling.hash_recipes import hash_recipes
from harness.inputs.spec.sampling.pair_recipes import (
    end_to_end,
    graph_recipes,
    graph_sizes,
    in_ranges,
    range_recipes,
)
from harness.inputs.spec.sampling.recipe import (
    Edges,
    Letters,
    NamedRecipe,
    Recipe,
    Runs,
    Words,
    column_entry,
    exactly,
    in_shape,
    kinds_in_shape,
    pair_entry,
)
from harness.inputs.spec.sampling.relevance import are_coordinates, suits_numbers, weight_of
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.sum_recipes import bounded_sums, even_sizes, room_for, sum_recipes
from harness.inputs.spec.solving.steps import Step

# Each large family costs time in a default run, so those that come once for each name are limited.
_MOST_ALONE = 6
"""How many names get cases in which they alone are at an extreme."""
_MOST_FIRST_KINDS = 4
"""How many kinds of query are tried as the one that adds."""
_ALL_LETTERS = 100
"""A `variety` that takes in every letter of a usual alphabet."""


def usual_recipe(plan: AnnotatedPlan, dice: Dice) -> Recipe:
    """Returns the default recipe of a large case: sizes at their bounds, and random values."""
    recipe: Recipe = {}
    for step, role in plan.roles.items():
        if step.is_size:
            recipe[step.field] = exactly(_usual_size(plan, step))
        elif step.field.length:
            recipe[step.field] = Words(_ALL_LETTERS, True, not role.is_keyword)
        elif role.is_pick:
            recipe[step.field] = column_entry(plan, step, "uniform")
        elif not step.pair:
            # A shape is repeated to give it more weight.
            if not _is_single(step):
                shapes = ["uniform", "uniform", "uniform", "near-greatest"]
            elif role.indexes:
                shapes = ["uniform", "middle", "middle"]
            else:
                shapes = ["uniform", "greatest", "greatest"]
            recipe[step.field] = column_entry(plan, step, dice.choice(shapes))

    for pair in plan.pairs:
        shapes = ["random-ranges"]
        if "tree" in pair.properties:
            shapes = ["random-tree", "deep-tree"]
        elif "ascending" in pair.properties and not pair.is_graph:
            shapes.append("widest")
        recipe[pair] = pair_entry(plan, pair, dice.choice(shapes))
    return recipe


def _usual_size(plan: AnnotatedPlan, step: Step) -> int:
    """Returns a size's bound. For tests, it is only as many as can all have the greatest size."""
    full = [s.full_rows for s in plan.steps if s.is_size and s.full_rows is not None]
    if full and plan.role(step).counts_tests:
        return max(1, min(full))
    return step.most


def _is_single(step: Step) -> bool:
    """Whether the field has one value in each input or test, rather than a list."""
    return step.field.scope is step.field.group or step.field.scope.is_tests


def named_recipes(plan: AnnotatedPlan) -> list[NamedRecipe]:
    """Returns the recipes of all the large families, by rank.

    Within a rank the sources take turns, so that any prefix of the list is varied.
    """
    sources = (
        graph_recipes,
        range_recipes,
        _query_recipes,
        _run_recipes,
        _letter_recipes,
        _size_recipes,
        sum_recipes,
        _value_recipes,
        _single_value_recipes,
        hash_recipes,
    )
    # A recipe's turn is how many of the same rank its source has offered before it.
    by_name: dict[str, tuple[int, int, NamedRecipe]] = {}
    for source in sources:
        turns = Counter[int]()
        for named in source(plan):
            by_name[named.name] = named.rank, turns[named.rank], named
            if named.is_offered:
                turns[named.rank] += 1
    in_order = sorted(by_name.values(), key=lambda entry: entry[:2])  # By rank, then by turn.
    return [*_extreme_recipes(plan), *(named for _, _, named in in_order)]


def _extreme_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields the first families: random, greatest and least values at full size."""
    yield NamedRecipe(0, "largest", "random values", _all_values(plan, "uniform"))
    room = room_for(plan, plan.free_numbers + _picks(plan))
    if room:
        text = "random values, in parts that a sum or a product leaves long"
        yield NamedRecipe(0, "long-parts", text, room | _all_values(plan, "uniform"))
    for name in ("greatest", "least"):
        recipe = _all_values(plan, name) | in_ranges(plan, "whole")
        graph = next((pair for pair in plan.pairs if pair.is_graph), None)
        if graph:
            recipe |= {graph: Edges(GRAPHS["path"])} | end_to_end(plan)
            if name == "greatest":
                recipe |= graph_sizes(plan, graph, Trait.TREE)
        if name == "greatest":
            recipe = room | recipe
        yield NamedRecipe(0, f"values-{name}", f"values {NUMBERS[name].description}", recipe)


def _picks(plan: AnnotatedPlan) -> list[Step]:
    return [step for step, role in plan.roles.items() if role.is_pick and not role.is_query_kind]


def _all_values(plan: AnnotatedPlan, shape: str) -> Recipe:
    """Returns one shape for all numbers and letters: `uniform`, `least` or `greatest`."""
    recipe = in_shape(plan, plan.free_numbers + _picks(plan), shape)
    if shape == "uniform":
        return recipe
    return recipe | _words(plan, variety=1, from_first=shape == "least")


def _words(plan: AnnotatedPlan, variety: int, from_first: bool) -> Recipe:
    texts = [step for step in plan.steps if step.field.length]
    return {s.field: Words(variety, from_first, not plan.role(s).is_keyword) for s in texts}


def _size_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields the families that vary sizes: the extremes of each trade-off, and edge cases."""
    sizes = [
        s for s, r in plan.roles.items() if s.is_size and s.least < s.most and not r.is_keyword
    ]
    inner = [step for step in sizes if step.full_rows is not None]
    most_tests: Recipe = {s.field: exactly(s.most) for s in sizes if plan.role(s).counts_tests}
    if inner and most_tests:
        tests = plan.tests.most if plan.tests else 1
        even = even_sizes(plan, tests)
        yield NamedRecipe(0, "most-tests", "the most tests", even | most_tests)
        tiny = most_tests | {step.field: exactly(step.least) for step in inner}
        yield NamedRecipe(2, "most-tests-tiny", "the most tests, each of the least size", tiny)
    if len(sizes) > 1:
        for step in sizes[:_MOST_ALONE]:
            yield from _one_size_recipes(plan, step, sizes)
    if sizes:
        free = [s for s in sizes if not (plan.role(s).counts_tests and inner)]
        below: Recipe = {step.field: exactly(step.most - 1) for step in free}
        yield NamedRecipe(3, "one-below", "sizes one below their bounds", below)
        above: Recipe = {s.field: exactly(1 + _power_of_two_below(s.most)) for s in free}
        yield NamedRecipe(3, "above-power-of-two", "sizes one above a power of two", above)


def _power_of_two_below(size: int) -> int:
    return 1 << (max(1, size - 1).bit_length() - 1)


def _one_size_recipes(plan: AnnotatedPlan, step: Step, sizes: list[Step]) -> Iterator[NamedRecipe]:
    """Yields families in which one size is small, which leaves the others the most room."""
    name = step.plain_name
    usual = _usual_size(plan, step)
    is_free = not _is_fixed(step)
    others = [other for other in sizes if other is not step and not _is_fixed(other)]
    stays_large = any(_usual_size(plan, other) > 1 or not other.least for other in others)
    is_offered = is_free and step.least != usual and stays_large
    yield NamedRecipe(
        2, f"least-{name}", f"{name} at its least", {step.field: exactly(step.least)}, is_offered
    )

    # A square root splits a bound that this size shares with later ones, as in `h * w <= 10^6`.
    # For the count of a bounded sum, `sum_recipes` has a family of the same name.
    later = [other for other in plan.steps if other.is_size and step.field in other.needs]
    tied = [other for other in later if other.high or other.low or other.repairs]
    root = math.isqrt(step.most)
    counts_a_sum = any(total.size is step and total.is_a_trade for total in bounded_sums(plan))
    if root > 8 and tied and not counts_a_sum:
        text = f"{name} near the square root of its bound"
        is_offered = is_free and root != usual and not all(map(_is_fixed, tied))
        yield NamedRecipe(2, f"root-{name}", text, {step.field: exactly(root)}, is_offered)


def _is_fixed(step: Step) -> bool:
    """Whether it follows from earlier sizes, as the length of each row of a grid does."""
    return step.low_expr is not None and step.low_expr == step.high_expr


def _value_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields a family for each shape of numbers, and two that relate a pair of columns."""
    steps = plan.free_numbers
    in_lists = [step for step in steps if not _is_single(step)]
    weights = [weight_of(plan, pair) for pair in plan.pairs]
    # Values that are only weights matter less than the shape of the graph.
    are_only_weights = all(step in weights for step in in_lists or steps)
    demotion = 1 if are_only_weights else 0
    room = room_for(plan, in_lists)
    for shape in NUMBERS.shapes.values():
        if Trait.SCALAR in shape.traits:
            shaped = steps
        else:
            shaped = in_lists
        if shape.rank and shaped:
            is_offered = any(suits_numbers(plan, step, shape.traits) for step in shaped)
            recipe = in_shape(plan, (s for s in shaped if not _is_parent(plan, s)), shape.name)
            name, text = f"values-{shape.name}", f"values {shape.description}"
            yield NamedRecipe(shape.rank + demotion, name, text, room | recipe, is_offered)

    if len(in_lists) >= 2:
        first, second = in_lists[:2]
        if first.field.scope is not second.field.scope:
            return
        for name, how, shape_name, is_offered in (
            ("opposed", "falling", "falling", True),
            ("convex", "on a parabola", "convex", are_coordinates(plan, first, second)),
        ):
            recipe = in_shape(plan, [first], "rising") | in_shape(plan, [second], shape_name)
            text = f"{first.field.name} rising and {second.field.name} {how}"
            yield NamedRecipe(2, f"columns-{name}", text, room | recipe, is_offered)


def _is_parent(plan: AnnotatedPlan, step: Step) -> bool:
    """Whether it is an index with a bound for each row, as in p[i] < i. See `rows-greatest`."""
    return bool(plan.role(step).indexes) and step.by_row and not step.is_distinct


def _single_value_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields families with one name at a bound, and the others random or at the opposite one."""
    picks = [s for s, role in plan.roles.items() if role.is_pick and not s.field.scope.parent]
    steps = plan.free_numbers + picks
    alone = steps[:_MOST_ALONE] if len(steps) > 1 else []
    for step in alone:
        for rank, own, others, suffix, rest in (
            (2, "least", "greatest", "", "at their greatest"),
            (3, "greatest", "least", "", "at their least"),
            (3, "least", "uniform", "-random", "random"),
            (2, "greatest", "uniform", "-random", "random"),
        ):
            recipe = _all_values(plan, others) | in_shape(plan, [step], own)
            text = f"{step.field.name} at its {own}, the other values {rest}"
            # Of two names, `greatest-a` is `least-b`.
            is_repeat = len(steps) == 2 and others == "least"
            yield NamedRecipe(rank, f"{own}-{step.plain_name}{suffix}", text, recipe, not is_repeat)

    for step in steps[:_MOST_ALONE]:
        if step.by_row and plan.role(step).indexes:
            for name in ("greatest", "middle"):
                text = f"{step.field.name} at the {name} of its range on each row"
                yield NamedRecipe(
                    1, f"rows-{name}-{step.plain_name}", text, in_shape(plan, [step], name)
                )


def _letter_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields a family for each shape of strings and of grids."""
    picks = [
        s
        for s, r in plan.roles.items()
        if r.is_pick and s.field.scope.parent and not r.is_query_kind
    ]
    few_letters = _words(plan, 2, from_first=False)
    unspelled = [step for step in plan.steps if step.field.length and not step.field.letters]
    in_lines = [step for step in picks if not plan.role(step).is_grid]
    if in_lines:
        half = _last_at_half(plan, picks)
        room = room_for(plan, in_lines)
        for word in STRINGS.shapes.values():
            recipe = room | few_letters | in_shape(plan, in_lines, word.name)
            if word.rank:
                yield NamedRecipe(word.rank, f"strings-{word.name}", word.description, recipe)
            if word.rank in (1, 2) and half:
                text = f"{word.description}; the last string half as long"
                yield NamedRecipe(word.rank, f"strings-{word.name}-half", text, recipe | half)
    elif any(not plan.role(step).is_keyword for step in unspelled):
        yield NamedRecipe(2, "strings-few-letters", "one or two different letters", few_letters)

    cells = [step for step, role in plan.roles.items() if role.is_grid]
    widths = [step.field.scope.count for step in cells]
    is_wide = any(width and plan.greatest(width) > 1 for width in widths)
    shaped = [s for s in cells if plan.role(s).is_pick or (s in plan.free_numbers and not s.by_row)]
    room = room_for(plan, cells)
    for grid in GRIDS.shapes.values():
        if grid.rank and cells:
            recipe = room | in_shape(plan, shaped, grid.name)
            yield NamedRecipe(grid.rank, f"grid-{grid.name}", grid.description, recipe, is_wide)


def _last_at_half(plan: AnnotatedPlan, picks: Iterable[Step]) -> Recipe:
    """Returns a recipe with the last string half as long as the first, or {} if there is one.

    A search for one string in another is slowest when the pattern is long and has room to move.
    """
    counts = [step.field.scope.count for step in picks if step.field.kind is Kind.LETTER]
    lengths = list(dict.fromkeys(count.field for count in counts if count and count.field))
    if len(lengths) < 2 or not plan.step_of(lengths[-1]).is_size:
        return {}
    return {lengths[-1]: exactly(plan.step_of(lengths[0]).most // 2)}


def _query_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields the families that order the kinds of query, or have only one kind."""
    steps = [step for step, role in plan.roles.items() if role.is_query_kind]
    if not steps:
        return
    wide = in_ranges(plan, "widest")
    for rank, name, shape, text in (
        (1, "in-order", "blocks", "each kind of query in one block"),
        (1, "reversed", "blocks-reversed", "each kind of query in one block, the last kind first"),
        (2, "in-turn", "in-turn", "the kinds of query in turn"),
    ):
        yield NamedRecipe(rank, f"queries-{name}", text, wide | kinds_in_shape(plan, shape))
    for kind in range(min(_MOST_ALONE, len(plan.role(steps[0]).kinds))):
        recipe = wide.copy()
        for step in plan.query_kinds:
            alphabet = plan.role(step).kinds
            recipe[step.field] = Letters(STRINGS["uniform"], [alphabet[kind % len(alphabet)]])
        yield NamedRecipe(2, f"queries-kind-{kind + 1}", f"only queries of kind {kind + 1}", recipe)


def _run_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields families in which half of the queries are of one kind, and the others follow.

    Each kind comes first in turn, as any may be the one that adds. See `runs.py`.
    """
    if not plan.query_lists:
        return
    # Queries about ranges or edges seldom remove what others have added.
    demotion = 1 if plan.pairs else 0
    for first in range(min(_MOST_FIRST_KINDS, len(plan.role(plan.query_lists[0]).kinds))):
        for rank, suffix, variety, values in (
            (1, "", 3, "a few values"),
            (3, "-distinct", None, "different values"),
        ):
            recipe = in_ranges(plan, "widest")
            for step in plan.query_lists:
                kinds = list(plan.role(step).kinds)
                first_kind = kinds.pop(first % len(kinds))
                kinds.insert(0, first_kind)
                recipe[step.field] = Runs(
                    STRINGS["skewed"], variety, kinds, share=0.5, never_empties=True
                )
            text = f"a run of kind {first + 1} on {values}, then shorter runs on the same"
            if first > 0:
                rank += 1
            yield NamedRecipe(rank + demotion, f"queries-runs-{first + 1}{suffix}", text, recipe)
