"""Largest cases that combine shapes: two recipes at once, and a range of its own for each number.

Each choice follows from the seed's lower digits and from one of its ten upper digits. So seeds that
differ in an upper digit give cases that are otherwise alike, and a search can go from one to the
next.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from harness.inputs.dice import Dice, simplest
from harness.inputs.shapes import NUMBERS, numbers
from harness.inputs.shapes.numbers import MakeNumbers
from harness.inputs.spec.sampling.largest import Named, NearRows, Recipe
from harness.inputs.spec.sampling.recipes import free_numbers, usual_sizes
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Step
from harness.rng import Rng

_LOWER = 10**9
_UPPER_DIGITS = 10
_PLAIN = (numbers.uniform,) * 4 + (numbers.greatest, numbers.least, numbers.rising, numbers.falling)


def shared_part(seed: int) -> int:
    """What a seed has in common with its neighbours."""
    return seed % _LOWER


def neighbour(seed: int, rng: Rng) -> int:
    """A seed whose recipe differs in a choice or two."""
    for _ in range(rng.choice((1, 1, 2))):
        unit = _LOWER * 10 ** rng.randint(0, _UPPER_DIGITS - 1)
        seed += unit * (rng.randint(0, 9) - seed // unit % 10)
    return seed


def mixed_recipe(plan: AnnotatedPlan, named: Sequence[Named], seed: int) -> Recipe:
    """It holds dice, so it is good for one case."""
    choices, usual = _choices(seed), Recipe(usual_sizes(plan))
    first, second = (_one_of(named, usual, next(choices)) for _ in range(2))
    is_open = {name: getattr(first, name) == plain for name, plain in usual._asdict().items()}
    recipe = first._replace(**{name: getattr(second, name) for name in is_open if is_open[name]})
    steps = free_numbers(plan)
    own = {step.field: _own_shape(step, next(choices)) for step in steps}
    tables = dict.fromkeys(step.field.scope for step in steps if plan.role(step).twin)
    near = {scope: rows for scope in tables if (rows := _near_rows(next(choices)))}
    only = {**recipe.only, **{field: make for field, make in own.items() if make}}
    return recipe._replace(only=only, near=near)


def _choices(seed: int) -> Iterator[Dice]:
    for place in count():
        digit = seed // _LOWER // 10 ** (place % _UPPER_DIGITS) % 10
        yield Dice((shared_part(seed) * 1000 + place) * 10 + digit)


def _one_of(named: Sequence[Named], usual: Recipe, dice: Dice) -> Recipe:
    return dice.choice(named).recipe if dice.random() < 0.6 else usual


def _shape(dice: Dice) -> MakeNumbers:
    return dice.choice(_PLAIN) if dice.random() < 0.6 else NUMBERS.draw(dice).make


def _own_shape(step: Step, dice: Dice) -> MakeNumbers | None:
    """Some shape, over all of the range or over a part at an end, near zero or in between."""
    if dice.random() < 0.2:
        return None
    make, side, is_whole = _shape(dice), dice.between(0, 4), dice.random() < 0.4
    share, place, has_whole_mean = dice.random(), dice.random(), dice.random() < 0.25

    def shape(_: Dice, rows: int, low: int, high: int) -> list[int]:
        span = high - low
        reach = (1 << int(share * span.bit_length())) - 1 + rows * step.is_distinct
        reach = span if is_whole else reach
        anywhere = low + span * int(place * 256) // 256
        middle = (low, high, high, simplest(low, high), anywhere)[side]
        values = make(dice, rows, max(low, middle - reach), min(high, middle + reach))
        return numbers.with_whole_mean(values, low, high) if has_whole_mean else values

    return shape


def _near_rows(dice: Dice) -> NearRows | None:
    if dice.random() < 0.4:
        return None
    return NearRows(_shape(dice), dice.choice((0, 1, 3, 10, 30, 100, 1000)))
