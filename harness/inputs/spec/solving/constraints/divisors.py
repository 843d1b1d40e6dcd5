"""Constraints on what divides a value."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Self

from harness.inputs.primes import is_prime
from harness.inputs.spec.expressions.evaluation import compile_expr
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Rule
from harness.inputs.spec.solving.constraints.base import (
    Constraint,
    Subject,
)
from harness.inputs.spec.solving.steps import Draft
from harness.inputs.spec.table import Rows

_MOST_PRIMES = 3000
"""The most primes to search for in one column. Further rows reuse them, as a search is slow."""
_NEAR, _FAR = 40, 400
"""How far from a value a prime is looked for. Near 10^18, one number in 41 is prime."""


class Remainder(Constraint):
    """Meets `n % k = r` and `even(n)`, by moving each value to one with that remainder."""

    def __init__(self, subject: Subject, rule: Rule, modulus: Expr, remainder: Expr) -> None:
        super().__init__(subject, rule)
        self._modulus, self._remainder = compile_expr(modulus), compile_expr(remainder)

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        field = subject.field
        for rule in subject.rules:
            if rule.condition.op != "=" or rule.scope is not field.scope:
                continue
            # The `%` may stand on either side of the equation.
            for side, other in (rule.condition.args, rule.condition.args[::-1]):
                if side.op == "%" and side.args[0] == field.ref:
                    modulus = side.args[1]
                    if field not in (*modulus.fields(), *other.fields()):
                        yield cls(subject, rule, modulus, other)

    def repair(self, draft: Draft) -> Sequence[int]:
        """Moves each value down to the nearest that fits, or up if that is below its bounds."""
        rows = Rows(draft.table, self.field.scope)
        column, bad = draft.column, []
        moduli, remainders = rows.listed(self._modulus(rows)), rows.listed(self._remainder(rows))
        for row, (modulus, remainder) in enumerate(zip(moduli, remainders, strict=True)):
            if modulus <= 0:
                continue
            excess = (column[row] - remainder) % modulus
            if not excess:
                continue
            low, high = draft.bounds(row)
            value = column[row] - excess
            if value < low:
                value += modulus
            if value > high:
                bad.append(row)
            column[row] = min(value, high)
        return bad


class Prime(Constraint):
    """Meets `prime(p)`, where the range is too wide for its primes to be listed as a domain."""

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        for rule in subject.rules:
            if rule.condition == apply("prime", subject.field.ref) and not subject.step.domain:
                yield cls(subject, rule)

    def repair(self, draft: Draft) -> Sequence[int]:
        column, bad = draft.column, []
        replacements: dict[int, int] = {}
        primes: list[int] = []
        for row, value in enumerate(column):
            low, high = draft.bounds(row)
            if value not in replacements:
                if is_prime(value):
                    continue
                if len(primes) < _MOST_PRIMES:
                    primes.append(_prime_near(value, low, high))
                    replacements[value] = primes[-1]
                else:
                    replacements[value] = draft.dice.choice(primes)
            if low <= replacements[value] <= high:
                column[row] = replacements[value]
            else:
                bad.append(row)
        return bad


def _prime_near(value: int, low: int, high: int) -> int:
    """Returns a prime near `value` and within the bounds, or `value` itself if it finds none."""
    # It looks a short way down, then up, and then further down.
    below = range(value, max(low - 1, value - _FAR), -1)
    above = range(value, min(high + 1, value + _FAR))
    return next(filter(is_prime, chain(below[:_NEAR], above, below[_NEAR:])), value)
