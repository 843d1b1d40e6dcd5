"""The recipes of the family `mixed`, and the mutation by which the search goes between them."""

from collections.abc import Sequence
from dataclasses import replace

from harness.inputs.dice import Dice, simplest, within
from harness.inputs.shapes import GRIDS, NUMBERS, STRINGS
from harness.inputs.shapes.catalogue import Shape
from harness.inputs.shapes.numbers import MakeNumbers
from harness.inputs.spec.model import Field, Scope
from harness.inputs.spec.sampling.named_recipes import usual_recipe
from harness.inputs.spec.sampling.recipe import (
    Copy,
    Edges,
    Entry,
    Numbers,
    Ranges,
    Recipe,
    column_entry,
    pair_entry,
)
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Pair, Step

_PLAIN_SHAPES = ("uniform",) * 4 + ("greatest", "least", "rising", "falling")
"""The shapes that most columns get. A name is repeated to give it more weight."""
_WIDEST = 1 << 64
"""A wider column keeps all its range, whose ends would be too long for a command line."""
_MUTATION_TRIES = 20
"""The most draws in search of an entry that differs from the old one."""


def mixed_recipe(plan: AnnotatedPlan, named: Sequence[Recipe], dice: Dice) -> Recipe:
    """Returns up to two named recipes combined, with most numbers in a random shape and range."""
    recipe = usual_recipe(plan, dice)
    for _ in range(2):
        if dice.random() < 0.6:
            recipe |= dice.choice(named)

    # The columns of one table all copy their twins in the same way, or none does.
    copies: dict[Scope, Copy | None] = {}
    for step in plan.free_numbers:
        scope, twin = step.field.scope, plan.role(step).twin
        if twin and scope not in copies:
            copies[scope] = None
            if dice.random() < 0.6:
                copies[scope] = _copy(twin, dice)
        copy = copies.get(scope)
        if twin and copy:
            recipe[step.field] = Copy(copy.shape, twin, copy.reach)
        elif dice.random() < 0.8:
            recipe[step.field] = _numbers(step, dice)
    return recipe


def mutated(plan: AnnotatedPlan, named: Sequence[Recipe], recipe: Recipe, dice: Dice) -> Recipe:
    """Returns the recipe with one entry changed, or as it is if no other entry was found."""
    if not recipe:
        return recipe
    for _ in range(_MUTATION_TRIES):
        key = dice.choice(list(recipe))
        entry = _other_entry(plan, named, key, recipe[key], dice)
        if entry != recipe[key]:
            return recipe | {key: entry}
    return recipe


def _other_entry(
    plan: AnnotatedPlan, named: Sequence[Recipe], key: Field | Pair, old: Entry, dice: Dice
) -> Entry:
    """Draws a replacement for one entry of a recipe. It may be equal to the old one."""
    if isinstance(key, Pair) or plan.step_of(key).is_size:
        # These follow the named recipes, which know the sizes and graphs that suit the spec.
        entries = [recipe[key] for recipe in (*named, usual_recipe(plan, dice)) if key in recipe]
        entry = dice.choice(entries)
        if isinstance(key, Pair) and isinstance(entry, Edges | Ranges):
            return pair_entry(plan, key, entry.shape.name)
        return entry

    step = plan.step_of(key)
    role = plan.role(step)
    if role.is_pick:
        shapes = GRIDS if role.is_grid else STRINGS
        return column_entry(plan, step, shapes.draw(dice).name)
    if step not in plan.free_numbers:
        return old

    new: Copy | Numbers
    if role.twin and dice.random() < 0.6:
        new = _copy(role.twin, dice)
    else:
        new = _numbers(step, dice)
    if not isinstance(old, Copy | Numbers) or type(old) is not type(new):
        return new
    # The shape changes or the range does, so that the search can climb in each.
    if dice.random() < 0.5:
        return replace(old, shape=new.shape)
    return replace(new, shape=old.shape)


def _random_shape(dice: Dice) -> Shape[MakeNumbers]:
    if dice.random() < 0.6:
        return NUMBERS[dice.choice(_PLAIN_SHAPES)]
    return NUMBERS.draw(dice)


def _numbers(step: Step, dice: Dice) -> Numbers:
    """Draws a shape over the whole range, or over a part at an end, near 0 or in between."""
    low, high = step.least, step.most
    if dice.random() < 0.6 and high - low <= _WIDEST:
        middle = dice.choice((low, high, high, simplest(low, high), dice.between(low, high)))
        # Each order of magnitude is equally likely.
        reach_bits = dice.between(0, (high - low).bit_length() - 1)
        reach = (1 << reach_bits) - 1
        low, high = within(middle, reach, low, high)
    return Numbers(_random_shape(dice), low, high)


def _copy(source: Field, dice: Dice) -> Copy:
    return Copy(_random_shape(dice), source, dice.choice((0, 1, 3, 10, 30, 100, 1000)))
