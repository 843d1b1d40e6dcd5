"""The table of constraints: the kinds of rule that are met by repairing a column.

A random list is almost never sorted, or distinct, or of a given sum. A `Constraint` recognises one
such kind of rule, and changes a proposed column until it obeys. Any other rule is checked, and the
values that break it are drawn again, which seldom succeeds for a long list. The rules on a pair's
edges span two columns, and have `solving/pairs.py` instead.

To add a constraint:

1. Subclass `Constraint` (`base.py`). `Remainder` in `divisors.py` is a short example that takes a
   rule, and `Extremes` in `extremes.py` is one that takes an inequality.
2. Write `recognise`, which finds your kind of condition in a `Subject`, and `repair`, which changes
   a `Draft` of the column.
3. If a repair needs room from earlier fields, as `distinct(a)` needs n values, write `implies`.
4. List the class in `CONSTRAINTS`, after any whose repair would undo its work.
5. Add a spec to `NEEDED` in `tests/spec/test_constraints.py` that reaches full size only with it.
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
"""A condition goes to the first class that recognises it. A column is repaired in this order."""


def recognise(subject: Subject) -> list[Constraint]:
    """Returns the constraints on a field, and removes the conditions they take from `subject`."""
    found: list[Constraint] = []
    for constraint_class in CONSTRAINTS:
        if subject.field.kind in constraint_class.field_kinds:
            for constraint in list(constraint_class.recognise(subject)):
                subject.remove(constraint.conditions)
                found.append(constraint)
    return found


def range_hints(rules: Sequence[Rule]) -> Iterator[Inequality]:
    """Yields the inequalities that constraints derive from these rules, for finding ranges."""
    for rule in rules:
        for constraint_class in CONSTRAINTS:
            yield from constraint_class.range_hints(rule)
