"""Compares a rule's range, such as `(2 <= i <= n)`, with the lists that the rule indexes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Scope


@dataclass
class Coverage:
    """How much of its lists a range covers."""

    limits: list[Expr]
    """The range's conditions that leave out some index. The others would change nothing."""
    firsts: dict[Scope, int] = field(default_factory=dict)
    """The range's first index, for each list that is as long as it but starts elsewhere."""
    overshoots: bool = False
    """True if the range includes an index that a list lacks."""


def coverage(body: Expr, limits: Sequence[Expr]) -> Coverage:
    """Works out how the range given by `limits` fits each list that `body` indexes."""
    found = Coverage(list(limits))
    places = [part for limit in limits for part in limit.walk() if part.op == "place"]
    for place in dict.fromkeys(places):
        lows, highs = _index_bounds(place, limits)
        for scope, offsets in _offsets(place, body).items():
            assert scope.count
            # The first and the last index at which all the rule's subscripts are in range.
            first = P.number(1 - min(offsets))
            last = P.add(P.poly(scope.count), P.number(-max(offsets)))
            # How many of those each limit leaves out, where that is a constant.
            before = _constant_gaps(lows, first, 1)
            after = _constant_gaps(highs, last, -1)
            left_out = before | after

            found.limits = [limit for limit in found.limits if left_out.get(limit, 1) > 0]
            found.overshoots |= any(count < 0 for count in left_out.values())
            for skipped in before.values():
                # If one end leaves out as many as the other overshoots, the range is only shifted.
                if skipped and -skipped in after.values():
                    found.firsts[scope] = 1 + skipped
    return found


def _index_bounds(
    place: Expr, limits: Sequence[Expr]
) -> tuple[dict[Expr, P.Poly], dict[Expr, P.Poly]]:
    """Returns the least index that each lower limit allows, and the greatest for each upper one."""
    lows, highs = {}, {}
    for limit in limits:
        if limit.op not in ("<", "<="):
            continue
        # The limit, rewritten as `room >= 0`.
        lesser, greater = limit.args
        room = P.poly(apply("-", greater, lesser))
        if limit.op == "<":
            room = P.add(room, P.number(-1))
        slope, rest = P.split(room, place) or ({}, {})
        if slope == P.number(1):
            lows[limit] = P.negated(rest)
        elif slope == P.number(-1):
            highs[limit] = rest
    return lows, highs


def _constant_gaps(ends: dict[Expr, P.Poly], edge: P.Poly, sign: int) -> dict[Expr, int]:
    """Returns `sign * (end - edge)` for each limit where that is a constant."""
    gaps = {limit: P.value_of(P.add(end, edge, -1)) for limit, end in ends.items()}
    return {limit: sign * gap for limit, gap in gaps.items() if gap is not None}


def _offsets(place: Expr, body: Expr) -> dict[Scope, list[int]]:
    """Returns, for each list that `place` indexes, the offsets used: 1 for `a[i + 1]`."""
    assert place.scope
    offsets = {place.scope: [0]}
    for scope, index in _indexes(body):
        offset = P.value_of(P.add(P.poly(index), P.poly(place), -1))
        if offset is not None:
            offsets.setdefault(scope, []).append(offset)
    return offsets


def _indexes(body: Expr) -> Iterator[tuple[Scope, Expr]]:
    """Yields each subscript in the expression, with the scope that it runs over."""
    for part in body.walk():
        if part.op == "at" and part.field:
            yield from zip(part.field.scope.chain[-len(part.args) :], part.args, strict=True)
