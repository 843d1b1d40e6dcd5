"""The table of constraints: the kinds of rule that are met by repairing a column.

Any other rule is checked, and the values that break it are drawn again. That seldom succeeds for a
long list. The rules on a pair's edges span two columns, and have `pairs.py` instead.
"""

from collections.abc import Iterator, Sequence

from harness.inputs.spec.model import Rule
from harness.inputs.spec.solving.constraints import (
    counts,
    distinct,
    divisors,
    extremes,
    membership,
    occurrences,
    order,
    places,
    strings,
    sums,
)
from harness.inputs.spec.solving.constraints.base import Constraint, Subject
from harness.inputs.spec.solving.inequalities import Inequality

CONSTRAINTS: tuple[type[Constraint], ...] = (
    # These choose values.
    divisors.Remainder,
    divisors.Prime,
    occurrences.FewestOccurrences,
    counts.ValueCount,
    counts.LetterCount,
    sums.Sum,
    extremes.Extremes,
    # These keep values apart.
    occurrences.MostOccurrences,
    distinct.DistinctValues,
    distinct.DistinctTuples,
    occurrences.RoomInTuples,
    strings.DistinctStrings,
    membership.Member,
    membership.NonMember,
    # These arrange them.
    order.StepSize,
    order.Sorted,
    order.OrderedPlaces,
    strings.SortedStrings,
    places.UnlikePlaces,
    places.PinnedPlace,
)
"""A condition goes to the first that recognises it, and a column is repaired in this order."""


def recognise(subject: Subject) -> list[Constraint]:
    """The constraints on a field. The conditions that they take are removed from the subject."""
    found: list[Constraint] = []
    for kind in CONSTRAINTS:
        if subject.field.kind in kind.field_kinds:
            for constraint in list(kind.recognise(subject)):
                subject.remove(constraint.conditions)
                found.append(constraint)
    return found


def range_hints(rules: Sequence[Rule]) -> Iterator[Inequality]:
    for rule in rules:
        for kind in CONSTRAINTS:
            yield from kind.range_hints(rule)
