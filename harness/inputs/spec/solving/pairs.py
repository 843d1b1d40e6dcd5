"""Finds the pairs of fields that are edges or ranges, and what their rules imply for the sizes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.model import Expr, Field, Kind, Rule
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Pair, Step

_MOST_VERTICES = 10**7
"""Unless a graph rule says so, a larger bound on a pair is not taken for a number of vertices."""
_MENDED_RULES = ("tree", "connected", "forest", "simple", "acyclic")
"""The graph rules that edges are made to obey. Any other is checked like any other rule."""


class _End(NamedTuple):
    """One end of an edge, as a graph rule names it."""

    field: Field
    first: int
    """The label of the first vertex: 0 for the end `u + 1`."""


def _end(expr: Expr) -> _End | None:
    """Reads an expression as a field plus a constant. Returns None if it has another form."""
    fields = expr.fields()
    if not fields:
        return None
    shift = P.value_of(P.add(P.poly(expr), P.poly(fields[0].ref), -1))
    if shift is None:
        return None
    return _End(fields[0], 1 - shift)


def declared_pairs(rules: Sequence[Rule]) -> list[Pair]:
    """Returns the pairs that graph rules such as `tree(n, u, v)` name. No two share a field."""
    pairs: list[Pair] = []
    for rule in rules:
        if rule.condition.op not in _MENDED_RULES:
            continue
        count, *ends = rule.condition.args
        tail, head = map(_end, ends)
        if not tail or not head or tail.first != head.first or tail.field is head.field:
            continue

        fields = {tail.field, head.field}
        for pair in pairs:
            if fields & {pair.tail, pair.head}:
                break
        else:
            pair = Pair(tail.field, head.field, count, tail.first, is_graph=True)
            pairs.append(pair)
        if fields == {pair.tail, pair.head} and count == pair.count:
            pair.properties.add(rule.condition.op)
    return pairs


def implied_by_graph(rule: Rule) -> Iterator[Inequality]:
    """Yields the limits that a graph rule puts on the number of edges.

    For a list of parents it also yields `parent < child`, which makes the list a tree.
    """
    op = rule.condition.op
    count, tail, head = rule.condition.args
    assert tail.scope
    n, m = P.poly(count), P.summed(P.number(1), tail.scope, rule.scope)
    beyond_tree = P.add(P.add(m, n, -1), P.number(1))  # m - (n - 1)
    if op in ("tree", "connected"):
        yield Inequality(beyond_tree, rule.scope, (rule,))
    if op in ("tree", "forest"):
        yield Inequality(P.negated(beyond_tree), rule.scope, (rule,))
    if op == "simple":
        # n * (n - 1) >= 2 * m
        yield Inequality(P.add(P.add(P.multiply(n, n), n, -1), m, -2), rule.scope, (rule,))
    for parent, child in ((tail, head), (head, tail)):
        if parent.fields() and not child.fields():
            gap = P.add(P.add(P.poly(child), P.poly(parent), -1), P.number(-1))
            yield Inequality(gap, tail.scope, (rule,))


def likely_pairs(fields: Sequence[Field], inequalities: Sequence[Inequality]) -> list[Pair]:
    """Guesses pairs: adjacent columns that both run from 0 or 1 to the same earlier number."""
    pairs: list[Pair] = []
    numbers = [f for f in fields if f.kind is Kind.NUMBER and not f.decimals]
    for scope in dict.fromkeys(field.scope for field in numbers):
        if not scope.repeat.parent or scope.repeat.is_tests:
            continue
        for tail, head in pairwise(field for field in numbers if field.scope is scope):
            if pairs and pairs[-1].head is tail:
                continue
            if pair := _as_pair(tail, head, inequalities):
                pairs.append(pair)
    return pairs


def _as_pair(tail: Field, head: Field, inequalities: Sequence[Inequality]) -> Pair | None:
    # In `1 <= l <= r <= n`, each bound is stated for one end only.
    order = _order_properties(tail, head, inequalities)
    lower, upper = [tail, head], [tail, head]
    if "ascending" in order:
        lower, upper = [tail], [head]
    elif "descending" in order:
        lower, upper = [head], [tail]

    lows = [_stated_limit(field, inequalities, sign=1) for field in lower]
    highs = [_stated_limit(field, inequalities, sign=-1) for field in upper]
    # Both bounds must be stated, and the same for both ends. A lower bound of 0 is the empty `{}`.
    if lows[0] is None or not highs[0] or lows[0] != lows[-1] or highs[0] != highs[-1]:
        return None
    first = -(P.value_of(lows[0]) or 0)
    if first not in (0, 1):
        return None
    return Pair(tail, head, P.expression(P.add(highs[0], P.number(1 - first))), first)


def _stated_limit(field: Field, inequalities: Sequence[Inequality], sign: int) -> P.Poly | None:
    """Returns the `rest` of the first suitable inequality `sign * field + rest >= 0`, if any.

    For sign 1, that is minus a constant lower bound. For sign -1, it is an upper bound that names
    one number from outside the list.
    """
    wanted_atoms = 1 if sign < 0 else 0
    for inequality in inequalities:
        parts = P.linear(inequality.poly, field)
        if not parts or parts[0] != P.number(sign):
            continue
        atoms = P.atoms(parts[1])
        are_outside = all(a.op == "field" and a.scope in field.scope.outer.chain for a in atoms)
        if are_outside and len(atoms) == wanted_atoms:
            return parts[1]
    return None


def _order_properties(tail: Field, head: Field, inequalities: Sequence[Inequality]) -> set[str]:
    """Returns the properties that follow from an order: `u < v` is ascending, with no loops."""
    gap = P.add(P.poly(head.ref), P.poly(tail.ref), -1)
    properties = set()
    for inequality in inequalities:
        for name, sign in (("ascending", -1), ("descending", 1)):
            slack = P.value_of(P.add(inequality.poly, gap, sign))
            if slack is not None and slack <= 0:
                properties.add(name)
                if slack < 0:
                    properties.add("no loops")
    return properties


def describe_pair(
    pair: Pair, rules: Sequence[Rule], inequalities: Sequence[Inequality]
) -> list[Rule]:
    """Adds to `pair.properties` what the rules ask. Returns the rules that mended edges meet."""
    pair.properties |= _order_properties(pair.tail, pair.head, inequalities)
    met = []
    for rule in rules:
        if name := _property_of(rule, pair):
            pair.properties.add(name)
            met.append(rule)
    return met


def _property_of(rule: Rule, pair: Pair) -> str | None:
    """Returns the entry of `Pair.properties` that a rule stands for, or None if it has none."""
    op, args = rule.condition.op, rule.condition.args
    ends = {pair.tail.ref, pair.head.ref}
    if op == "!=" and set(args) == ends:
        return "no loops"
    if op == "distinct" and len(args) == 1 and rule.scope is pair.tail.scope.outer:
        if args[0].op == "tuple" and set(args[0].args) == ends:
            return "unique"
    elif op in pair.properties and args[0] == pair.count:
        own = {_End(pair.tail, pair.first), _End(pair.head, pair.first)}
        if set(map(_end, args[1:])) == own:
            return op
    return None


def implied_by_pair(pair: Pair, rules: Sequence[Rule]) -> Iterator[Inequality]:
    """Yields the inequalities that ensure enough vertices for the pair's edges."""
    scope, n = pair.tail.scope, P.poly(pair.count)
    m = P.summed(P.number(1), scope, scope.outer)
    if "unique" in pair.properties:
        is_one_way = not pair.properties.isdisjoint(("ascending", "descending", "acyclic"))
        # There are n * n ordered pairs, or n * (n - 1) without loops. If only one direction counts,
        # there are half of n * (n + 1), or of n * (n - 1).
        choices = P.multiply(n, n)
        if pair.properties & {"no loops", "acyclic"}:
            choices = P.add(choices, n, -1)
        elif is_one_way:
            choices = P.add(choices, n)
        if is_one_way:
            room = P.add(choices, m, -2)
        else:
            room = P.add(choices, m, -1)
        yield Inequality(room, scope.outer, tuple(rules))
    if pair.properties & {"no loops", "acyclic"} and rules:
        # If there is an edge at all, it needs two vertices.
        yield Inequality(P.add(n, P.number(-2)), scope, tuple(rules))


def counts_vertices(pair: Pair, step: Step) -> bool:
    """Whether the step's field is the pair's number of vertices, or a part of it."""
    return step.field in pair.count.fields() and (pair.is_graph or step.most <= _MOST_VERTICES)
