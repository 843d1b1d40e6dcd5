"""Keeps cases within the size limit where a spec bounds each count, but not their product.

Statements do that: 10^4 tests of 2*10^5 numbers each, and no word of the sum. A cap is an extra
rule that generated cases obey, and that the validator does not check.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Field, Kind, Rule, Scope, constant
from harness.inputs.spec.numerals import show_number
from harness.settings.limits import INPUT_LIMIT_BYTES, MB

_USUAL_SUM = 200_000
"""The bound that statements most often put on a sum over the tests."""
_USUAL_PRODUCT = 1_000_000
"""The bound that statements most often put on the cells of a grid."""


class Oversized(BadSpec):
    """Raised when a field's values, of up to `width` bytes each, can pass the size limit."""

    def __init__(self, field: Field, width: int) -> None:
        self.field = field
        self.width = 1 if _is_a_length(field) else width
        """The bytes taken by each value, or letter, that a cap would count."""

        name = (field.string or field).name
        self.fault = f"{name} can make a case larger than {INPUT_LIMIT_BYTES // MB} MB"
        names = _count_names(field)
        if names:
            fix = f"lower the bound of {names[-1]}"
        else:
            fix = "lower a bound"
        if len(names) > 1:
            fix = f"add the statement's limit, such as {_usual_rule(field)}, or lower a bound"
        super().__init__(f"{self.fault}; {fix}", field.line)


class Cap(NamedTuple):
    """A bound on how many values a field has in all, and the warning that says so."""

    rule: Rule
    warning: str


def cap_for(oversized: Oversized, greatest: Callable[[Expr], int]) -> Cap | None:
    """Returns a cap on the field's total number of values, or None if no cap is suitable.

    There is none if a single count is too large by itself, since that is a mistake in its bound.
    `greatest` gives the upper bound of an expression.
    """
    field = oversized.field
    counts = _counts(field)
    if len(counts) < 2:
        return None
    if any(part.op == "place" for count in counts for part in count.walk()):
        return None

    room = INPUT_LIMIT_BYTES // oversized.width
    count_bounds = [greatest(count) for count in counts]
    if max(count_bounds) > room:
        return None

    # The cap leaves room for one test of full size, or else for each count to reach its bound.
    one_test = math.prod(count_bounds[1:])
    if field.scope.repeats[0].is_tests and one_test <= room:
        most = max(one_test, _USUAL_SUM)
    else:
        most = max(*count_bounds, _USUAL_PRODUCT)
    most = min(most, room)

    if field.kind is Kind.NUMBER:
        unit = "values"
    else:
        unit = "letters"
    cap_text = f"{show_number(most)} {unit} in all"
    condition = apply("<=", _total(field), constant(most))
    rule = Rule(condition, field.scope.chain[0], cap_text, field.line)
    warning = (
        f"{oversized.fault}, so cases keep to {cap_text}. "
        f"If the statement has a limit, add it, as in {_usual_rule(field)}"
    )
    return Cap(rule, warning)


def _is_a_length(field: Field) -> bool:
    """Returns whether the field is a string's length, standing for letters that have no scope."""
    return field.kind is Kind.LENGTH


def _counts(field: Field) -> list[Expr]:
    """Returns the counts whose product is the field's number of values, outermost first."""
    counts = [scope.count for scope in field.scope.repeats if scope.count]
    if _is_a_length(field):
        counts.append(field.ref)
    return counts


def _total(field: Field) -> Expr:
    """Returns an expression for the number of values that the field has in the whole input."""
    if _is_a_length(field):
        total = field.ref
    else:
        total = constant(1)
    for scope in reversed(field.scope.chain[1:]):
        total = _sum_over_rows(total, scope)
    return total


def _sum_over_rows(per_row: Expr, scope: Scope) -> Expr:
    """Returns an expression for the sum of `per_row` over the rows of `scope`."""
    assert scope.count
    if per_row.scope is scope:
        return Expr("sum", (per_row,), scope=scope.parent)
    if scope.is_branch:
        return per_row
    return apply("*", scope.count, per_row)


def _count_names(field: Field) -> list[str]:
    """Returns the last name in each of the field's counts. A constant count has none."""
    return [count.fields()[-1].name for count in _counts(field) if count.fields()]


def _usual_rule(field: Field) -> str:
    """Returns the limit that a statement would likely have, as text to suggest."""
    names = _count_names(field)
    scope = _counts(field)[-1].scope
    if scope and scope.parent:
        is_a_grid = len(names) > 2 and _counts(field)[-2].scope is scope
        if is_a_grid:
            factors = names[-2:]
        else:
            factors = names[-1:]
        return f"sum({' * '.join(factors)}) <= {_USUAL_SUM}"
    return f"{' * '.join(names[-2:])} <= {_USUAL_SUM}"
