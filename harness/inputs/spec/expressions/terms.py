"""Builds typed expressions. A fraction is kept as an integer over a fixed denominator."""

import math
import re
from typing import NamedTuple

from harness.inputs.spec.errors import MOST_DIGITS, BadSpec
from harness.inputs.spec.expressions.functions import MOST_BITS
from harness.inputs.spec.expressions.operators import OPERATORS
from harness.inputs.spec.model import Expr, Field, Kind, Scope, constant
from harness.inputs.spec.numerals import to_integer

NUMBER, TEXT, LETTER, CONDITION = "a number", "a string", "a letter", "a condition"
_PRECISION = 10**18
"""The denominator of a square root, and of a quotient whose divisor is not constant.

Those have no fixed denominator of their own, so they are rounded down to 18 decimals.
"""


class Unrelated(BadSpec):
    """Raised when an expression mixes names from separate repeats, which have no row in common."""


class Term(NamedTuple):
    """An expression with its type. A number's value is `expr / scale`."""

    expr: Expr
    type: str = NUMBER
    scale: int = 1
    when: Expr | None = None
    """The condition on the indices that its range covers, if the range leaves some out."""
    along: Scope | None = None
    """For the term of a sum that has a subscript, the list that the sum runs along."""


def term_of(field: Field, expr: Expr | None = None) -> Term:
    """Returns `expr`, by default the field's own value, with the field's type and scale."""
    term_type = {Kind.TEXT: TEXT, Kind.LETTER: LETTER}.get(field.kind, NUMBER)
    return Term(expr or field.ref, term_type, 10**field.decimals)


def deepest(*scopes: Scope | None) -> Scope | None:
    """Returns the scope that lies within all the others. Raises `Unrelated` if there is none."""
    known = sorted(filter(None, scopes), key=lambda scope: len(scope.chain))
    if known and not set(known) <= set(known[-1].chain):
        raise Unrelated(
            "these names are in separate repeats, so no row has them all; "
            "compare whole lists, as in max(a) <= min(b)"
        )
    if not known:
        return None
    return known[-1]


def apply(op: str, *args: Expr) -> Expr:
    """Builds the expression of a row-by-row operator, folding constants and `1 * x`."""
    if all(arg.op == "constant" for arg in args) and op != "tuple":
        value = OPERATORS[op].value(*(arg.value for arg in args))
        if value.bit_length() > MOST_BITS:
            raise BadSpec(f"a number may have {MOST_DIGITS:,} digits; use a pattern for more")
        return constant(value)
    if op == "*" and constant(1) in args:
        if args[0] == constant(1):
            return args[1]
        return args[0]
    return Expr(op, args, scope=deepest(*(arg.scope for arg in args)))


def folded(op: str, args: list[Expr]) -> Expr:
    """Joins the arguments by a binary operator, as a balanced tree so that it is not deep."""
    if len(args) == 1:
        return args[0]
    half = len(args) // 2
    return apply(op, folded(op, args[:half]), folded(op, args[half:]))


def literal(text: str) -> Term:
    """Parses a numeral such as `12`, `0.5` or `1e9` into an exact term."""
    whole, decimals, exponent = re.findall(r"(\d+)\.?(\d*)[eE]?(.*)", text)[0]
    if len(exponent) > 5:
        raise BadSpec(f"the exponent of {text[:30]} is too long; write it like 10^100000")
    shift = int(exponent or 0) - len(decimals)
    digits = to_integer(whole + decimals)
    return _reduced(constant(digits * 10 ** max(0, shift)), 10 ** max(0, -shift))


def _reduced(expr: Expr, scale: int) -> Term:
    """Returns the term `expr / scale`, in lowest terms if it is a constant."""
    if expr.op == "constant":
        common = math.gcd(int(expr.value), scale)
        expr, scale = constant(int(expr.value) // common), scale // common
    if scale.bit_length() > 1000:
        raise BadSpec("a fraction here is too fine; use fewer decimals")
    return Term(expr, NUMBER, scale)


def expect(wanted: str, *terms: Term) -> None:
    """Raises `BadSpec`, with a suggested fix, unless every term has the type `wanted`."""
    for term in terms:
        if term.type == wanted:
            continue
        if term.expr.field:
            name = term.expr.field.name
        else:
            name = "this"

        if wanted == CONDITION:
            fix = "compare it with something, as in 1 <= n <= 100"
        elif term.type == CONDITION:
            fix = "part rules with ';', and put a range last, as in a[i] > 0 (2 <= i <= n)"
        elif term.type == NUMBER:
            fix = "a string needs a pattern, as in s matches [a-z]+"
        elif term.type == TEXT:
            fix = "use len(s) for a string's length"
        else:
            fix = "mend the rule"
        raise BadSpec(f"{name} is {term.type} where {wanted} is needed; {fix}")


def aligned(*terms: Term) -> tuple[list[Expr], int]:
    """Brings numbers to a common denominator. Returns the numerators and that denominator."""
    expect(NUMBER, *terms)
    scale = math.lcm(*(term.scale for term in terms))
    return [apply("*", term.expr, constant(scale // term.scale)) for term in terms], scale


def whole(term: Term) -> Expr:
    """Returns the number rounded down to an integer."""
    expect(NUMBER, term)
    if term.scale == 1:
        return term.expr
    return apply("//", term.expr, constant(term.scale))


def arithmetic(op: str, left: Term, right: Term) -> Term:
    """Applies one of `+ - * / // % ^` to two numbers, keeping track of the denominator."""
    (a, b), scale = aligned(left, right)
    if op == "*":
        return _reduced(apply("*", left.expr, right.expr), left.scale * right.scale)
    if op in ("/", "//", "%") and b == constant(0):
        raise BadSpec("this divides by zero; mend the rule")
    if op == "/":
        if right.expr.op != "constant":
            return Term(apply("//", apply("*", a, constant(_PRECISION)), b), NUMBER, _PRECISION)
        divisor = int(right.expr.value)
        factor = right.scale
        if divisor <= 0:
            factor = -factor  # The sign goes to the numerator, so that the scale stays positive.
        return _reduced(apply("*", left.expr, constant(factor)), left.scale * abs(divisor))
    if op == "^":
        return _power(left, right)
    if op == "//":
        scale = 1
    return _reduced(apply(op, a, b), scale)


def _power(base: Term, exponent: Term) -> Term:
    if exponent.scale != 1 or (exponent.expr.op != "constant" and base.scale != 1):
        raise BadSpec("a power takes whole numbers; use sqrt(x) for a root")
    if exponent.expr.op != "constant":
        return Term(apply("^", base.expr, exponent.expr))
    times = constant(abs(int(exponent.expr.value)))
    scale = int(apply("^", constant(base.scale), times).value)
    raised = _reduced(apply("^", base.expr, times), scale)
    if times == exponent.expr:
        return raised
    # The exponent is negative.
    return arithmetic("/", Term(constant(1)), raised)


def square_root(term: Term) -> Term:
    expect(NUMBER, term)
    # sqrt(x / s) = sqrt(x * s * p^2) / (s * p), where p is the precision.
    inside = apply("*", term.expr, constant(term.scale * _PRECISION**2))
    return _reduced(apply("isqrt", inside), term.scale * _PRECISION)


def comparable(*terms: Term) -> list[Expr]:
    """Returns the terms as expressions that can be compared, or raises if their types differ.

    Numbers get a common denominator. Beside a letter, a one-letter string counts as that letter.
    """
    if any(term.type == LETTER for term in terms):
        terms = tuple(map(_as_letter, terms))
    if terms[0].type == NUMBER and all(term.type != TEXT for term in terms):
        return aligned(*terms)[0]
    wanted = terms[0].type
    if wanted == NUMBER:
        wanted = TEXT  # A string is among them, so the error should be about the number.
    expect(wanted, *terms)
    return [term.expr for term in terms]


def _as_letter(term: Term) -> Term:
    """Converts a one-letter string or a one-digit number to a letter. Leaves any other term."""
    if term.expr.op == "constant" and term.scale == 1 and term.type != CONDITION:
        value = term.expr.value
        if isinstance(value, str):
            is_one_letter = len(value) == 1
        else:
            is_one_letter = 0 <= value <= 9
        if is_one_letter:
            return Term(constant(ord(str(value))), LETTER)
    return term


def compare(sign: str, left: Term, right: Term) -> Term:
    if sign in (">", ">="):
        return compare(sign.replace(">", "<"), right, left)
    return Term(apply(sign, *comparable(left, right)), CONDITION)
