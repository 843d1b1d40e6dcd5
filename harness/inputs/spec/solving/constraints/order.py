"""Constraints that put the values of a list in order, or keep neighbours close."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_expr
from harness.inputs.spec.expressions.polynomials import Poly
from harness.inputs.spec.model import Expr
from harness.inputs.spec.solving.constraints.base import Constraint, Subject
from harness.inputs.spec.solving.constraints.places import compile_row_pairs, is_a_place
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Draft
from harness.inputs.spec.table import Column, Rows


class _Neighbours(NamedTuple):
    """The inequality `own_factor * a[i] + previous_factor * a[i-1] + rest >= 0`."""

    inequality: Inequality
    own_factor: int
    previous_factor: int
    rest: Poly

    @property
    def gap(self) -> int | None:
        """The least difference between neighbours if this is a plain order, or else None."""
        gap = P.value_of(P.negated(self.rest))
        if (
            self.own_factor == -self.previous_factor
            and abs(self.own_factor) == 1
            and gap is not None
            and gap >= 0
        ):
            return gap
        return None


def _between_neighbours(subject: Subject) -> Iterator[_Neighbours]:
    """Yields the subject's inequalities that are linear in two adjacent values of the field."""
    field = subject.field
    for inequality in subject.inequalities:
        offsets = [P.offset(atom) for atom in P.atoms(inequality.poly) if field in atom.fields()]
        if inequality.scope is not field.scope or len(offsets) != 2:
            continue
        if set(offsets) not in ({-1, 0}, {0, 1}):
            continue

        # An inequality on a[i] and a[i+1] is rewritten as one on a[i-1] and a[i].
        shift = -1 if 1 in offsets else 0
        poly = P.shifted(inequality.poly, field.scope, shift)
        if not poly:
            continue
        by_before = P.split(poly, P.neighbour(field, -1))
        if not by_before:
            continue
        by_own = P.linear(by_before[1], field)
        if not by_own:
            continue
        own_factor, previous_factor = P.value_of(by_own[0]), P.value_of(by_before[0])
        if own_factor and previous_factor:
            yield _Neighbours(inequality, own_factor, previous_factor, by_own[1])


class StepSize(Constraint):
    """Meets `|a[i] - a[i+1]| <= 1` and `2 * a[i] <= a[i+1]`, from left to right.

    A value outside the bounds that the previous one gives it is drawn again within them.
    """

    is_certain = True

    def __init__(self, subject: Subject, limits: Sequence[_Neighbours]) -> None:
        # It keeps to a plain order too, but leaves that to `Sorted`, which knows what it implies.
        super().__init__(subject, *(limit.inequality for limit in limits if limit.gap is None))
        self._limits = [
            (n.own_factor, n.previous_factor, compile_expr(P.expression(n.rest))) for n in limits
        ]

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        limits = list(_between_neighbours(subject))
        directions = {limit.own_factor for limit in limits}
        if len(directions) > 1 or any(limit.gap is None for limit in limits):
            yield cls(subject, limits)

    def repair(self, draft: Draft) -> Sequence[int]:
        scope, column, bad = self.field.scope, draft.column, []
        rows = Rows(draft.table, scope)
        limits = [
            (own_factor, previous_factor, rows.listed(rest(rows)))
            for own_factor, previous_factor, rest in self._limits
        ]
        for start, stop in draft.table.spans(scope, scope.parent or scope):
            for row in range(start + 1, stop):
                low, high = draft.bounds(row)
                for own_factor, previous_factor, rests in limits:
                    reach = (previous_factor * column[row - 1] + rests[row]) // abs(own_factor)
                    if own_factor > 0:
                        low = max(low, -reach)
                    else:
                        high = min(high, reach)
                if low > high:
                    bad.append(row - 1)  # It is the previous value that leaves no room.
                elif not low <= column[row] <= high:
                    column[row] = draft.dice.between(low, high)
        return bad


class Sorted(Constraint):
    """Meets `a[i] < a[i+1]` and `a[i] >= a[i+1] + 2`, by sorting and spacing the values out."""

    is_certain = True

    def __init__(self, subject: Subject, limits: Sequence[_Neighbours]) -> None:
        """The limits all have one direction."""
        super().__init__(subject, *(limit.inequality for limit in limits))
        strictest = max(limits, key=lambda limit: limit.gap or 0)
        self._gap, self._rules = strictest.gap or 0, strictest.inequality.rules
        self._outer = self.field.scope.parent or self.field.scope
        self._is_descending = strictest.own_factor < 0
        self.step.order = strictest.own_factor
        self.step.is_distinct |= self._gap > 0

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        orders = [limit for limit in _between_neighbours(subject) if limit.gap is not None]
        for direction in (1, -1):
            if limits := [limit for limit in orders if limit.own_factor == direction]:
                yield cls(subject, limits)

    def implies(self) -> Iterator[Inequality]:
        """Yields that the range is wide enough: a list of n values spans `gap * (n - 1) + 1`."""
        if self._gap:
            gaps = P.summed(P.number(self._gap), self.field.scope, self._outer)
            span = P.add(gaps, P.number(1 - self._gap))
            for values, rules in self.subject.bounds.capacities(self._outer):
                yield Inequality(P.add(values, span, -1), self._outer, self._rules + rules)

    def repair(self, draft: Draft) -> Sequence[int]:
        column, bad = draft.column, []
        for start, stop in draft.table.spans(self.field.scope, self._outer):
            column[start:stop] = sorted(column[start:stop], reverse=self._is_descending)
            has_bounds_by_row = type(draft.low) is list or type(draft.high) is list
            if self._gap or has_bounds_by_row:
                rows = range(start, stop)
                if self._is_descending:
                    rows = rows[::-1]
                bad += space_out(draft, rows, self._gap)
        return bad


def space_out(draft: Draft, rows: Sequence[int], gap: int) -> list[int]:
    """Pushes values up until they are `gap` apart, and then down until they are within bounds.

    The rows come from the least value to the greatest. Returns those that have no room.
    """
    column, bad = draft.column, []
    if not rows:
        return []

    # These loops run for each value of a largest case, so they call nothing.
    low, high = draft.low, draft.high
    lows = low if type(low) is list else None
    highs = high if type(high) is list else None

    least = column[rows[0]]
    for row in rows:
        if lows:
            low = lows[row]
        if least < low:
            least = low
        if column[row] < least:
            column[row] = least
        least = column[row] + gap

    most = column[rows[-1]]
    for row in reversed(rows):
        if lows:
            low = lows[row]
        if highs:
            high = highs[row]
        if most > high:
            most = high
        if column[row] > most:
            column[row] = most
        if column[row] < low:
            bad.append(row)
        most = column[row] - gap
    return bad


class OrderedPlaces(Constraint):
    """Meets an order between places that are not adjacent: `a[i][j] < a[i+1][j]`, `a[i//2] < a[i]`.

    It raises each greater value as far as it may, and then lowers the lesser ones.
    """

    def __init__(
        self, subject: Subject, inequality: Inequality, lesser: Expr, greater: Expr
    ) -> None:
        super().__init__(subject, inequality)
        self._gap = -inequality.poly.get(P.ONE, 0)
        self._pairs = compile_row_pairs(self.field, lesser, greater)

    @classmethod
    def recognise(cls, subject: Subject) -> Iterator[Self]:
        field = subject.field
        for inequality in subject.inequalities:
            poly = inequality.poly
            places = {
                poly.get(P.monomial(atom)): atom
                for atom in P.atoms(poly)
                if is_a_place(atom, field)
            }
            has_two_terms = len(poly.keys() - {P.ONE}) == 2
            if has_two_terms and places.keys() == {1, -1} and inequality.scope is field.scope:
                yield cls(subject, inequality, places[-1], places[1])

    def repair(self, draft: Draft) -> Sequence[int]:
        column, gap, pairs = draft.column, self._gap, self._pairs(draft.table)
        if all(column[greater] >= column[lesser] + gap for lesser, greater in pairs):
            return ()

        # A value is settled before it is used as the lesser one.
        first_lesser, first_greater = pairs[0]
        pairs.sort(reverse=first_lesser > first_greater)
        if not self.step.by_row:
            _sort_chains(column, pairs)
        for lesser, greater in pairs:
            if column[greater] < column[lesser] + gap:
                column[greater] = min(column[lesser] + gap, draft.bounds(greater)[1])
        for lesser, greater in reversed(pairs):
            if column[greater] < column[lesser] + gap:
                column[lesser] = max(column[greater] - gap, draft.bounds(lesser)[0])
        return ()


def _sort_chains(column: Column, pairs: Sequence[tuple[int, int]]) -> None:
    """Sorts each chain of rows, such as a column of a matrix.

    Only raising one value after another would leave nearly all of them at the upper bound.
    """
    chains: list[list[int]] = []
    chain_of: dict[int, list[int]] = {}
    for lesser, greater in pairs:
        if greater in chain_of:
            continue
        if lesser not in chain_of:
            chain_of[lesser] = [lesser]
            chains.append(chain_of[lesser])
        rows = chain_of[lesser]
        if rows[-1] == lesser and lesser != greater:
            rows.append(greater)
            chain_of[greater] = rows
    for rows in chains:
        for row, value in zip(rows, sorted(column[row] for row in rows), strict=True):
            column[row] = value
