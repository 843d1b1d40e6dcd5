"""Holds a rule's range, such as `(2 <= i <= n)`, against the lists that the rule indexes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Scope


@dataclass
class Coverage:
    """How much of its lists a range covers."""

    limits: list[Expr]
    """The conditions of the range that leave out some place. The others would change nothing."""
    firsts: dict[Scope, int] = field(default_factory=dict)
    """For each list that is as long as the range but starts elsewhere: where the range starts."""
    overshoots: bool = False
    """It names a place that a list lacks."""


def coverage(body: Expr, limits: Sequence[Expr]) -> Coverage:
    found = Coverage(list(limits))
    places = [part for limit in limits for part in limit.walk() if part.op == "place"]
    for place in dict.fromkeys(places):
        lows, highs = _ends(place, limits)
        for scope, offsets in _offsets(place, body).items():
            assert scope.count
            # How many places each end of the range leaves out, where that is a constant.
            first = P.number(1 - min(offsets))
            last = P.add(P.poly(scope.count), P.number(-max(offsets)))
            before = _constants(lows, first, 1)
            after = _constants(highs, last, -1)
            left_out = before | after
            found.limits = [limit for limit in found.limits if left_out.get(limit, 1) > 0]
            found.overshoots |= any(count < 0 for count in left_out.values())
            for skipped in before.values():
                if skipped and -skipped in after.values():
                    found.firsts[scope] = 1 + skipped
    return found


def _ends(place: Expr, limits: Sequence[Expr]) -> tuple[dict[Expr, P.Poly], dict[Expr, P.Poly]]:
    """The least place that each lower limit allows, and the greatest that each upper one does."""
    lows, highs = {}, {}
    for limit in limits:
        if limit.op not in ("<", "<="):
            continue
        room = P.add(P.poly(apply("-", *limit.args[::-1])), P.number(-(limit.op == "<")))
        slope, rest = P.split(room, place) or ({}, {})
        if slope == P.number(1):
            lows[limit] = P.negated(rest)
        elif slope == P.number(-1):
            highs[limit] = rest
    return lows, highs


def _constants(ends: dict[Expr, P.Poly], edge: P.Poly, sign: int) -> dict[Expr, int]:
    gaps = {limit: P.value_of(P.add(end, edge, -1)) for limit, end in ends.items()}
    return {limit: sign * gap for limit, gap in gaps.items() if gap is not None}


def _offsets(place: Expr, body: Expr) -> dict[Scope, list[int]]:
    """For each list that the place runs along, how far from it the rule looks: 1 for `a[i + 1]`."""
    assert place.scope
    offsets = {place.scope: [0]}
    for scope, index in _indexes(body):
        offset = P.value_of(P.add(P.poly(index), P.poly(place), -1))
        if offset is not None:
            offsets.setdefault(scope, []).append(offset)
    return offsets


def _indexes(body: Expr) -> Iterator[tuple[Scope, Expr]]:
    for part in body.walk():
        if part.op == "at" and part.field:
            yield from zip(part.field.scope.chain[-len(part.args) :], part.args, strict=True)
