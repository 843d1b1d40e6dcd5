"""What a constraint is, and what it is told about a field."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from harness.inputs.spec.model import Expr, Field, Kind, Rule
from harness.inputs.spec.solving.bounds import Bounds
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.intervals import Intervals
from harness.inputs.spec.solving.steps import Draft, Step

Condition = Rule | Inequality

INTEGERS = frozenset(Kind) - {Kind.TEXT}
STRINGS = frozenset({Kind.TEXT})


@dataclass
class Subject:
    """A field that is being solved for, with the conditions that nothing meets yet.

    It is the last of their fields to be made, so a repair may read all the others.
    """

    step: Step
    bounds: Bounds
    inequalities: list[Inequality]
    rules: list[Rule]
    all_rules: Sequence[Rule]
    """With those that also name later fields."""
    steps: Sequence[Step]
    intervals: Intervals

    @property
    def field(self) -> Field:
        return self.step.field

    def step_of(self, field: Field) -> Step:
        return next(step for step in self.steps if step.field is field)

    def is_known(self, expr: Expr) -> bool:
        """Whether all its fields are made before this one."""
        earlier = {step.field for step in self.steps[: self.steps.index(self.step)]}
        return earlier.issuperset(expr.fields())

    def remove(self, conditions: Sequence[Condition]) -> None:
        self.inequalities = [each for each in self.inequalities if each not in conditions]
        self.rules = [rule for rule in self.rules if rule not in conditions]


class Constraint(ABC):
    """A rule on one field, of a kind that a column can be made to obey."""

    field_kinds: ClassVar[frozenset[Kind]] = INTEGERS
    is_certain = False
    """A repair that returns no rows has met the conditions, so they need no check."""

    def __init__(self, subject: Subject, *conditions: Condition) -> None:
        self.subject, self.step, self.field = subject, subject.step, subject.field
        self.conditions = conditions
        """Those that it takes on."""

    @classmethod
    @abstractmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        """Yields a constraint for each condition of this kind, or one for all of them."""

    @classmethod
    def range_hints(cls, rule: Rule) -> Iterable[Inequality]:
        """What a rule of this kind says of its field's range, before any range is known."""
        return ()

    def implies(self) -> Iterable[Inequality]:
        """What must hold of earlier fields, if the column is to have a repair."""
        return ()

    @abstractmethod
    def repair(self, draft: Draft) -> Sequence[int]:
        """Changes a column in place, keeping its shape and its bounds. A valid one stays as it is.

        Returns the rows for which no value will do.
        """
