"""Finds the pairs of fields that are edges or ranges, and what their rules imply for the sizes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.model import Expr, Field, Kind, Rule
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Pair, Step

_MOST_VERTICES = 10**7
_MENDED = ("tree", "connected", "forest", "simple", "acyclic")
"""The graph rules that edges are made to obey. Any other is checked like any other rule."""


def _end(expr: Expr) -> tuple[Field, int] | None:
    """For `u + 1`: the field, and the label of the first vertex."""
    for field in expr.fields()[:1]:
        shift = P.value_of(P.add(P.poly(expr), P.poly(field.ref), -1))
        if shift is not None:
            return field, 1 - shift
    return None


def declared_pairs(rules: Sequence[Rule]) -> list[Pair]:
    pairs: list[Pair] = []
    for rule in rules:
        if rule.condition.op in _MENDED:
            count, tail, head = rule.condition.args[0], *map(_end, rule.condition.args[1:])
            if not tail or not head or tail[1] != head[1] or tail[0] is head[0]:
                continue
            ends = {tail[0], head[0]}
            pair = next((pair for pair in pairs if ends & {pair.tail, pair.head}), None)
            if not pair:
                pairs.append(pair := Pair(tail[0], head[0], count, tail[1], is_graph=True))
            if ends == {pair.tail, pair.head} and count == pair.count:
                pair.kinds.add(rule.condition.op)
    return pairs


def implied_by_graph(rule: Rule) -> Iterator[Inequality]:
    """How many edges there can be; and for a list of parents, an order that makes it a tree."""
    kind, (count, tail, head) = rule.condition.op, rule.condition.args
    assert tail.scope
    n, m = P.poly(count), P.summed(P.number(1), tail.scope, rule.scope)
    beyond_tree = P.add(P.add(m, n, -1), P.number(1))
    if kind in ("tree", "connected"):
        yield Inequality(beyond_tree, rule.scope, (rule,))
    if kind in ("tree", "forest"):
        yield Inequality(P.negated(beyond_tree), rule.scope, (rule,))
    if kind == "simple":
        yield Inequality(P.add(P.add(P.multiply(n, n), n, -1), m, -2), rule.scope, (rule,))
    for parent, child in ((tail, head), (head, tail)):
        if parent.fields() and not child.fields():
            gap = P.add(P.add(P.poly(child), P.poly(parent), -1), P.number(-1))
            yield Inequality(gap, tail.scope, (rule,))


def likely_pairs(fields: Sequence[Field], ones: Sequence[Inequality]) -> list[Pair]:
    """Neighbours in a list that both run from 0 or 1 to the same earlier number."""
    pairs: list[Pair] = []
    numbers = [f for f in fields if f.kind is Kind.NUMBER and not f.decimals]
    for scope in dict.fromkeys(field.scope for field in numbers):
        if not scope.repeat.parent or scope.repeat.is_tests:
            continue
        for tail, head in pairwise(field for field in numbers if field.scope is scope):
            if pairs and pairs[-1].head is tail:
                continue
            gap = P.add(P.poly(head.ref), P.poly(tail.ref), -1)
            order = _order(gap, ones)
            firsts = [_limit(field, ones, 1) for field in (tail, head)]
            lasts = [_limit(field, ones, -1) for field in (tail, head)]
            if "ascending" in order:
                firsts, lasts = firsts[:1], lasts[1:]
            elif "descending" in order:
                firsts, lasts = firsts[1:], lasts[:1]
            if (
                firsts[0] is not None
                and lasts[0]
                and firsts[0] == firsts[-1]
                and lasts[0] == lasts[-1]
            ):
                first = -(P.value_of(firsts[0]) or 0)
                count = P.expression(P.add(lasts[0], P.number(1 - first)))
                pairs += [Pair(tail, head, count, first)] * (first in (0, 1))
    return pairs


def _limit(field: Field, ones: Sequence[Inequality], sign: int) -> P.Poly | None:
    """Minus a constant lower bound, or an upper bound that one earlier number gives."""
    for one in ones:
        if (parts := P.linear(one.poly, field)) and parts[0] == P.number(sign):
            atoms = P.atoms(parts[1])
            outside = all(a.op == "field" and a.scope in field.scope.outer.chain for a in atoms)
            if outside and len(atoms) == (sign < 0):
                return parts[1]
    return None


def _order(gap: P.Poly, ones: Sequence[Inequality]) -> set[str]:
    kinds = set()
    for one in ones:
        for name, sign in (("ascending", -1), ("descending", 1)):
            if (slack := P.value_of(P.add(one.poly, gap, sign))) is not None and slack <= 0:
                kinds |= {name, "no loops"} if slack else {name}
    return kinds


def describe_pair(pair: Pair, rules: Sequence[Rule], ones: Sequence[Inequality]) -> list[Rule]:
    """Notes in the pair what its other rules ask. Gives the rules that mending its edges meets."""
    ends, met = {pair.tail.ref, pair.head.ref}, []
    pair.kinds |= _order(P.add(P.poly(pair.head.ref), P.poly(pair.tail.ref), -1), ones)
    for rule in rules:
        op, args = rule.condition.op, rule.condition.args
        if op == "!=" and set(args) == ends:
            pair.kinds.add("no loops")
        elif op == "distinct" and len(args) == 1 and set(args[0].args) == ends:
            if args[0].op != "tuple" or rule.scope is not pair.tail.scope.outer:
                continue
            pair.kinds.add("unique")
        elif (
            op not in pair.kinds
            or args[0] != pair.count
            or {_end(args[1]), _end(args[2])} != {(pair.tail, pair.first), (pair.head, pair.first)}
        ):
            continue
        met.append(rule)
    return met


def implied_by_pair(pair: Pair, rules: Sequence[Rule]) -> Iterator[Inequality]:
    """No more edges than there are to choose from."""
    scope, n = pair.tail.scope, P.poly(pair.count)
    m = P.summed(P.number(1), scope, scope.outer)
    if "unique" in pair.kinds:
        one_way = pair.kinds & {"ascending", "descending", "acyclic"}
        loops = -1 if pair.kinds & {"no loops", "acyclic"} else 1 if one_way else 0
        room = P.add(P.add(P.multiply(n, n), n, loops), m, -2 if one_way else -1)
        yield Inequality(room, scope.outer, tuple(rules))
    if pair.kinds & {"no loops", "acyclic"} and rules:
        yield Inequality(P.add(n, P.number(-2)), scope, tuple(rules))


def counts_vertices(pair: Pair, step: Step) -> bool:
    return step.field in pair.count.fields() and (pair.is_graph or step.most <= _MOST_VERTICES)
