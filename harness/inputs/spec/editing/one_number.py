"""Picks one integer of an input, for the search of thresholds to vary."""

from collections.abc import Callable
from typing import NamedTuple

from harness.inputs.dice import Dice
from harness.inputs.spec.sampling.generator import Generator
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Step
from harness.inputs.spec.table import Table

_FEW_VALUES = 30
"""A range of so few values needs no bisection, as random cases try them all."""


class OneNumber(NamedTuple):
    """One number of an input, which a search may vary."""

    value: int
    other: int
    """Another value within its bounds, to search towards."""
    input_with: Callable[[int], bytes | None]
    """Returns the input with this number set to a value, or None if that is not valid."""


def wide_integers(plan: AnnotatedPlan) -> list[Step]:
    """Returns the columns of integers that have many values.

    Decimals are left out: where they only just flip an answer, right programs may disagree.
    """
    steps = (
        s for s in plan.free_numbers if not (s.field.decimals or s.domain or plan.role(s).indexes)
    )
    return [step for step in steps if step.most - step.least > _FEW_VALUES]


def one_number(generator: Generator, table: Table, dice: Dice) -> OneNumber | None:
    """Picks a random wide integer of the table. Returns None if it has none."""
    steps = [step for step in wide_integers(generator.plan) if table.columns[step.field]]
    if not steps:
        return None
    step = dice.choice(steps)
    column = table.columns[step.field]
    row = dice.between(0, len(column) - 1)
    value = column[row]

    end = dice.choice([end for end in (step.least, step.most) if end != value])
    if dice.random() < 0.5:
        distance = abs(end - value)
    else:
        distance = dice.log_scale(1, abs(end - value))
    if end > value:
        other = value + distance
    else:
        other = value - distance

    def input_with(number: int) -> bytes | None:
        changed = table.copy()
        changed.columns[step.field] = [*column[:row], number, *column[row + 1 :]]
        return generator.text_if_valid(changed)

    return OneNumber(value, other, input_with)
