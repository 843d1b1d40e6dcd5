"""The `Constraint` base class, and the `Subject` in which a constraint looks for its rules."""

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
    """A field that is being solved for, with its conditions that no bound or constraint meets yet.

    Of the fields that those conditions name, it is generated last, so a repair may read all the
    others.
    """

    step: Step
    bounds: Bounds
    inequalities: list[Inequality]
    """The comparisons of numbers, each as `polynomial >= 0`."""
    rules: list[Rule]
    """The other conditions, such as `distinct(a)` or `a % 2 = 0`."""
    all_rules: Sequence[Rule]
    """The spec's rules of that other sort on any field, including those that name later ones."""
    steps: Sequence[Step]
    intervals: Intervals

    @property
    def field(self) -> Field:
        return self.step.field

    def step_of(self, field: Field) -> Step:
        return next(step for step in self.steps if step.field is field)

    def is_known(self, expr: Expr) -> bool:
        """Whether all the fields of `expr` are generated before this one."""
        earlier = {step.field for step in self.steps[: self.steps.index(self.step)]}
        return earlier.issuperset(expr.fields())

    def remove(self, conditions: Sequence[Condition]) -> None:
        self.inequalities = [ineq for ineq in self.inequalities if ineq not in conditions]
        self.rules = [rule for rule in self.rules if rule not in conditions]


class Constraint(ABC):
    """A rule on one field, of a kind that a column can be repaired to obey.

    Instances are made once for a spec, by `recognise`, so compile expressions in `__init__`.
    `repair` then runs for every generated or edited input.
    """

    field_kinds: ClassVar[frozenset[Kind]] = INTEGERS
    """The kinds of field for which `recognise` is called."""
    is_certain = False
    """Whether a repair that returns no rows is sure to have met the conditions.

    If not, or if the field has other constraints, they are checked after each repair.
    """

    def __init__(self, subject: Subject, *conditions: Condition) -> None:
        self.subject, self.step, self.field = subject, subject.step, subject.field
        self.conditions = conditions
        """The conditions that it takes from the subject, so that no later constraint sees them."""

    @classmethod
    @abstractmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        """Yields a constraint for each condition of this kind, or one for all of them."""

    @classmethod
    def range_hints(cls, rule: Rule) -> Iterable[Inequality]:
        """Returns bounds that a rule of this kind puts on its field, before any range is known."""
        return ()

    def implies(self) -> Iterable[Inequality]:
        """Returns the inequalities that earlier fields must satisfy for a repair to be possible.

        For `distinct(a)` with `1 <= a <= m`, that is `m - n >= 0`, where n is the length of a.
        """
        return ()

    @abstractmethod
    def repair(self, draft: Draft) -> Sequence[int]:
        """Changes `draft.column` in place to obey the rule. Returns the rows that no value fits.

        The column holds the field's values in all tests, and `draft.table.spans` cuts it into
        lists. Keep each value within `draft.bounds(row)`, keep the column's shape as far as the
        rule allows, and leave a valid column as it is. Draw random numbers only from `draft.dice`.
        """
