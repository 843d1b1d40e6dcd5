"""Expressions as polynomials, so that a rule can be solved for one of its names."""

from collections import Counter
from collections.abc import Callable

from harness.inputs.spec.expressions.operators import COMPARISONS
from harness.inputs.spec.expressions.terms import apply, folded
from harness.inputs.spec.model import Expr, Field, Scope, constant

Monomial = frozenset[tuple[Expr, int]]
"""A product of powers of atoms: fields, and whatever else is not a sum or a product."""
Poly = dict[Monomial, int]
"""A map from each monomial to its coefficient, which is never 0."""

ONE: Monomial = frozenset()
_MOST_TERMS = 40
"""Products are expanded only up to this many terms, since the number can grow exponentially."""


def number(value: int) -> Poly:
    if not value:
        return {}
    return {ONE: value}


def monomial(atom: Expr) -> Monomial:
    return frozenset({(atom, 1)})


def add(a: Poly, b: Poly, times: int = 1) -> Poly:
    """Returns `a + times * b`."""
    total = dict(a)
    for term, coefficient in b.items():
        total[term] = total.get(term, 0) + times * coefficient
    return {term: coefficient for term, coefficient in total.items() if coefficient}


def negated(a: Poly) -> Poly:
    return add({}, a, -1)


def multiply(a: Poly, b: Poly) -> Poly:
    product: Poly = {}
    for left, x in a.items():
        for right, y in b.items():
            term = left or right
            if left and right:
                powers = Counter(dict(left)) + Counter(dict(right))
                term = frozenset(powers.items())
            product[term] = product.get(term, 0) + x * y
    return {term: coefficient for term, coefficient in product.items() if coefficient}


def poly(expr: Expr) -> Poly:
    """Expands an expression into a polynomial. A product with too many terms stays one atom."""
    if expr.op == "constant":
        return number(int(expr.value))
    if expr.op in ("+", "-", "*"):
        a, b = map(poly, expr.args)
        if expr.op == "+":
            return add(a, b)
        if expr.op == "-":
            return add(a, b, -1)
        if len(a) * len(b) <= _MOST_TERMS:
            return multiply(a, b)
    elif expr.op == "^" and expr.args[1] in (constant(2), constant(3)):
        result = base = poly(expr.args[0])
        if len(base) <= 3:
            for _ in range(1, int(expr.args[1].value)):
                result = multiply(result, base)
            return result
    return {monomial(expr): 1}


def expression(a: Poly) -> Expr:
    """Converts a polynomial back into an expression."""
    parts = []
    for term, coefficient in a.items():
        factors = [constant(coefficient)]
        for atom, power in term:
            if power == 1:
                factors.append(atom)
            else:
                factors.append(apply("^", atom, constant(power)))
        parts.append(folded("*", factors))
    if not parts or parts[0].op in COMPARISONS:
        parts.append(constant(0))  # Alone, a comparison would be written as True or False.
    return folded("+", parts)


def value_of(a: Poly) -> int | None:
    """Returns the value of a constant polynomial, or None for any other."""
    if a.keys() <= {ONE}:
        return a.get(ONE, 0)
    return None


def atoms(a: Poly) -> set[Expr]:
    return {atom for term in a for atom, _ in term}


def fields(a: Poly) -> set[Field]:
    return {field for atom in atoms(a) for field in atom.fields()}


def split(a: Poly, atom: Expr) -> tuple[Poly, Poly] | None:
    """Writes `a` as `slope * atom + rest`, and returns the two. None if the atom has a power."""
    slope: Poly = {}
    rest: Poly = {}
    for term, coefficient in a.items():
        if (atom, 1) in term:
            slope[term - {(atom, 1)}] = coefficient
        elif any(other == atom for other, _ in term):
            return None
        else:
            rest[term] = coefficient
    return slope, rest


def linear(a: Poly, field: Field) -> tuple[Poly, Poly] | None:
    """Writes `a` as `slope * field + rest`, and returns the two.

    Returns None if the slope is 0, or if either part still depends on the field.
    """
    parts = split(a, field.ref)
    if not parts:
        return None
    slope, rest = parts
    if not slope or field in fields(slope) | fields(rest):
        return None
    return parts


def substituted(a: Poly, replace: Callable[[Expr], Poly | None]) -> Poly:
    """Returns `a` with each atom replaced by `replace(atom)`, except where that is None."""
    total: Poly = {}
    for term, coefficient in a.items():
        product = number(coefficient)
        for atom, power in term:
            other = replace(atom)
            if other is None:
                other = {monomial(atom): 1}
            if power > 3 or len(product) * len(other) ** power > _MOST_TERMS:
                # Too large to expand, so the power becomes one atom.
                other = {monomial(apply("^", expression(other), constant(power))): 1}
                power = 1
            for _ in range(power):
                product = multiply(product, other)
        total = add(total, product)
    return total


def summed(a: Poly, scope: Scope, outer: Scope) -> Poly:
    """Returns the sum of `a` over the rows of `scope`, for each row of `outer`."""
    if scope is outer or not (scope.parent and scope.count):
        return a
    # Terms that vary with the row go into one `sum`. The rest are multiplied by the count.
    own = {term: x for term, x in a.items() if any(atom.scope is scope for atom, _ in term)}
    rest = summed(multiply(add(a, own, -1), poly(scope.count)), scope.parent, outer)
    if own:
        return add(rest, poly(Expr("sum", (expression(own),), scope=outer)))
    return rest


def offset(atom: Expr) -> int | None:
    """Returns 0 for `a[i]`, 1 for `a[i + 1]`, and None unless the index is `i` plus a constant."""
    if not atom.field or atom.op not in ("field", "at"):
        return None
    if atom.op == "field":
        return 0
    *outer, last = (Expr("place", scope=s) for s in atom.field.scope.chain[-len(atom.args) :])
    if list(atom.args[:-1]) != outer:
        return None
    return value_of(add(poly(atom.args[-1]), poly(last), -1))


def neighbour(field: Field, distance: int) -> Expr:
    """Returns the expression `field[i + distance]`."""
    place = apply("+", Expr("place", scope=field.scope), constant(distance))
    if distance:
        return Expr("at", (place,), field=field, scope=field.scope)
    return field.ref


def shifted(a: Poly, scope: Scope, distance: int) -> Poly | None:
    """Returns `a` with `i + distance` in place of `i`.

    Returns None if it depends on the scope other than through `i` and values like `a[i + 1]`.
    """
    moved: dict[Expr, Poly] = {}
    for atom in atoms(a):
        if atom.op == "place" and atom.scope is scope:
            moved[atom] = add(poly(atom), number(distance))
        elif atom.scope is scope:
            old = offset(atom)
            if old is None or not atom.field or atom.field.scope is not scope:
                return None
            moved[atom] = poly(neighbour(atom.field, old + distance))
    return substituted(a, moved.get)
