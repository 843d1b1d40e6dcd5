"""Keeps cases within the size limit where a spec bounds each count, but not their product.

Statements do that: 10^4 tests of 2*10^5 numbers each, and no word of the sum. A cap is a rule that
cases keep to, and that the validator knows nothing of.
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
"""And on the cells of a grid."""


class Oversized(BadSpec):
    """The values of a field, each of up to `width` bytes, can pass the size limit."""

    def __init__(self, field: Field, width: int) -> None:
        self.field = field
        self.width = 1 if _is_a_length(field) else width
        """Of each thing that a cap would count."""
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
    """There is none if a single count is too large, as that is a slip in its bound."""
    field = oversized.field
    counts = _counts(field)
    if len(counts) < 2 or any(part.op == "place" for count in counts for part in count.walk()):
        return None
    room = INPUT_LIMIT_BYTES // oversized.width
    mosts = [greatest(count) for count in counts]
    if max(mosts) > room:
        return None
    one_test = math.prod(mosts[1:])
    if field.scope.repeats[0].is_tests and one_test <= room:
        most = max(one_test, _USUAL_SUM)
    else:
        most = max(*mosts, _USUAL_PRODUCT)
    most = min(most, room)
    if field.kind is Kind.NUMBER:
        unit = "values"
    else:
        unit = "letters"
    kept = f"{show_number(most)} {unit} in all"
    condition = apply("<=", _total(field), constant(most))
    rule = Rule(condition, field.scope.chain[0], kept, field.line)
    warning = (
        f"{oversized.fault}, so cases keep to {kept}. "
        f"If the statement has a limit, add it, as in {_usual_rule(field)}"
    )
    return Cap(rule, warning)


def _is_a_length(field: Field) -> bool:
    """It stands for the letters of a string, which have no scope of their own."""
    return field.kind is Kind.LENGTH


def _counts(field: Field) -> list[Expr]:
    """Their product is the number of its values. The outermost is first."""
    counts = [scope.count for scope in field.scope.repeats if scope.count]
    if _is_a_length(field):
        counts.append(field.ref)
    return counts


def _total(field: Field) -> Expr:
    """How many values it has in the whole input."""
    if _is_a_length(field):
        total = field.ref
    else:
        total = constant(1)
    for scope in reversed(field.scope.chain[1:]):
        total = _over_rows(total, scope)
    return total


def _over_rows(each: Expr, scope: Scope) -> Expr:
    assert scope.count
    if each.scope is scope:
        return Expr("sum", (each,), scope=scope.parent)
    if scope.is_branch:
        return each
    return apply("*", scope.count, each)


def _count_names(field: Field) -> list[str]:
    return [named.name for count in _counts(field) for named in count.fields()[-1:]]


def _usual_rule(field: Field) -> str:
    """The rule that a statement would have."""
    names = _count_names(field)
    scope = _counts(field)[-1].scope
    if scope and scope.parent:
        is_a_grid = len(names) > 2 and _counts(field)[-2].scope is scope
        return f"sum({' * '.join(names[-1 - is_a_grid :])}) <= {_USUAL_SUM}"
    return f"{' * '.join(names[-2:])} <= {_USUAL_SUM}"
