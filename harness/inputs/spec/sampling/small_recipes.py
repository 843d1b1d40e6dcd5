"""Draws the recipes of small and medium cases: a random shape and range for each column.

Uniform values over a wide range almost never tie or come close, so most columns keep to a narrow
part of their range, or copy another column. The chances in this module decide only how common each
sort of case is. None affects what is valid.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from harness.inputs.dice import Dice, simplest, within
from harness.inputs.shapes import GRAPHS, GRIDS, NUMBERS, RANGES, STRINGS
from harness.inputs.spec.model import Kind, Scope
from harness.inputs.spec.sampling.recipe import (
    Copy,
    Edges,
    Entry,
    Letters,
    Numbers,
    Ranges,
    Recipe,
    Runs,
    Size,
    Words,
    exactly,
)
from harness.inputs.spec.sampling.roles import AnnotatedPlan, Role
from harness.inputs.spec.solving.steps import Pair, Step

_NARROW_RANGE = 1000
"""Within this, no value is so large that a brute force would mind."""
_FEW_ROWS = 12
"""A size that multiplies with another is lowered only above this, and never below it."""
_UNIFORM, _CORNERS, _MOSTLY_LARGE = NUMBERS["uniform"], NUMBERS["corners"], NUMBERS["mostly-large"]
_CORNER_SIZES = [_MOSTLY_LARGE, NUMBERS["near-least"]]
_COPIED_ROWS = [NUMBERS["consecutive"]] * 4 + [NUMBERS["permuted"], _UNIFORM]
"""The shapes in which a copy picks its source rows. One is repeated to give it more weight."""


class Scale(NamedTuple):
    """How large one case is."""

    size: int
    """About the greatest count."""
    reach: int | None
    """How far values may be from the one nearest to 0, or None for the whole range."""
    at_corners: bool = False
    """Whether most sizes and values are at or near their bounds."""
    tests: int | None = None
    """If set, the number of tests. They have any sizes up to `size`."""
    in_runs: bool = False
    """Whether queries come in long runs of one kind."""


def small_recipe(plan: AnnotatedPlan, dice: Dice, scale: Scale) -> Recipe:
    recipe: Recipe = {}
    # One number decides what all the columns of a case agree on, such as whether words repeat.
    case_roll = dice.random()
    for pair in plan.pairs:
        recipe[pair] = _draw_pair(pair, dice)
    for step, role in plan.roles.items():
        if step.pair:
            continue
        if step.is_size:
            recipe[step.field] = _draw_size(step, role, dice, scale, case_roll, recipe)
        elif step.field.length:
            recipe[step.field] = _draw_words(role, dice, case_roll)
        elif role.relatives and (copy := _draw_copy(step, role, dice, scale, case_roll)):
            recipe[step.field] = copy
        elif role.is_pick:
            recipe[step.field] = _draw_letters(step, role, dice, recipe)
        else:
            recipe[step.field] = _draw_numbers(step, role, dice, scale, recipe)
    if scale.in_runs:
        for step in plan.query_lists:
            recipe[step.field] = _draw_runs(plan.role(step), dice)
    return recipe


def _draw_size(
    step: Step, role: Role, dice: Dice, scale: Scale, case_roll: float, recipe: Recipe
) -> Size:
    most, scope = scale.size, step.field.scope
    if scale.tests and role.counts_tests:
        return exactly(scale.tests)
    if scale.tests and scale.tests > 1:
        return Size(_UNIFORM, max(most, step.least + 1))

    if role.counts_tests:
        if dice.random() < 0.5:
            most = 1
        else:
            most = min(most, 4)
    elif step.field.string and scope.parent and not scope.is_tests and case_roll < 0.5:
        # Short strings of one length often tie. The case's roll gives them all that length, 1 to 4.
        return exactly(1 + int(case_roll * 2 * min(most, 4)))
    elif most > _FEW_ROWS and (role.depth > 1 or _has_many_rows(scope, recipe)):
        most = max(_FEW_ROWS, 3 * math.isqrt(most))  # It is multiplied by another size.
    elif role.counts_edges:
        most += most // 2  # Half as many edges again as vertices.

    if step.least >= most > 2:
        most = step.least + 1  # The lower bound is past the scale, so allow two sizes from there.
    # On KTH's `wolf`, this makes the one size that matters seven times as common.
    if step.least < step.most // 2 < most and dice.random() < 0.12:
        return Size(NUMBERS["about-half"], step.most)
    if scale.at_corners:
        return Size(dice.choice(_CORNER_SIZES), most)
    return Size(_MOSTLY_LARGE, most)


def _has_many_rows(scope: Scope, recipe: Recipe) -> bool:
    """Whether the scope is a repeat, other than the tests of a case that has only one."""
    count = scope.count and scope.count.field
    size = recipe.get(count) if count else None
    is_one_test = scope.is_tests and type(size) is Size and size.most == 1
    return scope.parent is not None and not is_one_test


def _draw_numbers(step: Step, role: Role, dice: Dice, scale: Scale, recipe: Recipe) -> Entry:
    if scale.at_corners and dice.random() < 0.75:
        return Numbers(_CORNERS, *role.short_bounds)
    # Columns with the same bounds are often of one kind and magnitude, as x and y are.
    peer = recipe[role.peer] if role.peer else None
    if type(peer) is Numbers and dice.random() < 0.5:
        low, high, unit = peer.low, peer.high, peer.unit
    else:
        low, high = _draw_range(step, role, dice, scale.reach)
        if step.field.decimals:
            unit = _draw_unit(step, dice)
        else:
            unit = 1

    if not step.field.scope.parent and (scale.reach or dice.random() < 0.85):
        return Numbers(_UNIFORM, low, high, unit)
    if role.is_grid and dice.random() < 0.2:
        return Letters(GRIDS.draw(dice), (low, high))
    return Numbers(NUMBERS.draw(dice), low, high, unit)


def _draw_range(step: Step, role: Role, dice: Dice, reach: int | None) -> tuple[int, int]:
    """Draws the part of its bounds that a column keeps to."""
    low, high = role.short_bounds
    if step.by_row and dice.random() < 0.35:
        # It slides to each row's own bound, so that r is a small step from l.
        reach = _small_step(step, dice, (0, 1, 2, 3, 6))
        # It mostly starts at the side whose bound depends on the row.
        from_low = bool(step.low)
        if dice.random() >= 0.8:
            from_low = not from_low
        if from_low:
            return within(low, reach, low, high)
        return within(high, reach, low, high)

    # First the width: a low roll takes the whole range, and a high one a random part of the reach.
    span = high - low
    roll = dice.random()
    whole_range_chance = 0.6 if span < 128 else 0.15
    if role.indexes or (span <= _NARROW_RANGE and roll < whole_range_chance):
        return low, high
    may_be_anywhere = reach is None or span <= _NARROW_RANGE
    if reach is None:
        if roll < 0.5:
            return low, high
        reach = dice.log_scale(1, span)
    elif step.field.decimals:
        reach *= 10**step.field.decimals
    if roll > 0.9:
        reach = dice.between(1, 1 + reach)

    # Then the place: mostly near 0, but also at the top, anywhere, or on one side of 0.
    middle = simplest(low, high)
    side = dice.random()
    if may_be_anywhere and side < 0.3:
        if side < 0.12:
            middle = high
        else:
            middle = dice.between(low, high)
    elif low < 0 < high and side > 0.7:
        # Values of only one sign.
        if side > 0.9:
            return max(low, -reach), -1
        return 0, min(high, reach)
    return within(middle, reach, low, high)


def _draw_unit(step: Step, dice: Dice) -> int:
    """Draws the unit of a decimal column. Whole numbers and halves tie; random decimals do not."""
    whole = 10**step.field.decimals
    unit: int = dice.choice((whole, whole, whole // 2, whole // 10, 1))
    if 2 * unit > step.most - step.least:
        return max(1, unit // 10)
    return unit


def _draw_copy(step: Step, role: Role, dice: Dice, scale: Scale, case_roll: float) -> Copy | None:
    """Draws a copy of an earlier column, which brings ties and near misses. Mostly None."""
    field = step.field
    if role.is_pick and field.kind is not Kind.LETTER:
        return None
    # Rows of wide values lie near those of an earlier table only if they are copied from it.
    # Without this, hardly any case of KTH's `islands2` has its palms on its islands.
    twin_chance = 0.1 if scale.reach else 0.5
    if role.twin and case_roll < twin_chance:
        low, high = role.short_bounds
        reach = dice.choice((0, 1, 3, 10, dice.log_scale(0, high - low)))
        return Copy(_UNIFORM, role.twin, reach)

    copy_chance = 0.3 if role.is_pick else 0.2
    if dice.random() > copy_chance:
        return None
    # A power below 1 leans towards the end of the list, where the nearest columns are.
    source = role.relatives[math.floor(dice.random() ** 0.6 * len(role.relatives))]
    if role.is_pick:
        return Copy(dice.choice(_COPIED_ROWS), source, 0)
    return Copy(dice.choice(_COPIED_ROWS), source, _small_step(step, dice, (0, 0, 1, 1, 3)))


def _small_step(step: Step, dice: Dice, digits: Sequence[int]) -> int:
    """Draws one of these digits, in the units' place or in that of any decimal."""
    digit = dice.choice(digits)
    if step.field.decimals:
        digit *= 10 ** dice.between(0, step.field.decimals)
    return digit


def _draw_letters(step: Step, role: Role, dice: Dice, recipe: Recipe) -> Letters:
    """Draws a shape over all or a few of the letters. A column shares those of its peer."""
    shapes = GRIDS if role.is_grid else STRINGS
    shape = shapes.draw(dice)
    alphabet = role.alphabet
    if not role.is_grid and (step.is_distinct or not step.field.scope.parent):
        return Letters(STRINGS["uniform"], alphabet)
    if role.peer and type(peer := recipe[role.peer]) is Letters:
        return Letters(shape, peer.alphabet)
    few_letters_chance = 0.2 if len(alphabet) <= 4 else 0.75
    if dice.random() > few_letters_chance:
        return Letters(shape, alphabet)

    few = list(alphabet)
    if dice.random() < 0.5:
        dice.shuffle(few)
    few = few[: dice.choice((1, 2, 2, 2, 3, 3, 4))]
    if len(alphabet) > 4 and dice.random() < 0.2:
        few.append(alphabet[-1])
    return Letters(shape, few)


def _draw_runs(role: Role, dice: Dice) -> Runs:
    kinds = list(role.kinds)
    # The kind that adds is most often listed first.
    if dice.random() < 0.7:
        dice.shuffle(kinds)
    variety = dice.choice((1, 2, 2, 3, 5, None))
    share = dice.choice((0.1, 0.2, 0.3, 0.5))
    return Runs(STRINGS.draw(dice), variety, kinds, share, never_empties=dice.random() < 0.4)


def _draw_words(role: Role, dice: Dice, case_roll: float) -> Words:
    variety = dice.choice((1, 2, 2, 3, 5, 100, 100, 100))
    repeat_chance: float = 0
    if role.may_recur and case_roll < 0.4:
        repeat_chance = 1 - case_roll
    return Words(variety, dice.random() < 0.4, not role.is_keyword, repeat_chance)


def _draw_pair(pair: Pair, dice: Dice) -> Ranges | Edges:
    is_likely_range = "ascending" in pair.properties and "no loops" not in pair.properties
    range_chance = 0.8 if is_likely_range else 0.3
    if not pair.is_graph and dice.random() < range_chance:
        return Ranges(RANGES.draw(dice))
    return Edges(GRAPHS.draw(dice), is_shuffled=dice.random() < 0.7, is_turned=dice.random() < 0.6)
