"""Bounds that several fields share, such as `h * w <= 1000` or `sum(n + m) <= 1000`."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.model import Expr, Field
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.steps import Step

_HUGE_TOTAL = 1 << 60
"""`even_size` bisects a `range` up to the total, whose length must fit in a machine word."""


class SharedBound(NamedTuple):
    """`term <= total`, or `sum(term) <= total`, for a term that grows with each of its sizes."""

    term: P.Poly
    total: int
    is_a_sum: bool
    sizes: dict[Field, Step]

    def even_size(self, rows: int) -> int:
        """Returns the greatest value that all the sizes can have at once, on `rows` rows."""
        if self.is_a_sum:
            room = self.total // rows
        else:
            room = self.total
        values = range(1, 1 + min(self.total, max(step.most for step in self.sizes.values())))
        return max(1, bisect_right(values, room, key=self._term_at))

    def _term_at(self, value: int) -> int:
        """Returns the term's value with every size at `value`, or at its own bound if lower."""
        at = {field.ref: min(value, step.most) for field, step in self.sizes.items()}
        return sum(
            factor * math.prod(at[atom] ** power for atom, power in monomial)
            for monomial, factor in self.term.items()
        )


def shared_bounds(
    inequalities: Iterable[Inequality], step_of: Mapping[Field, Step]
) -> Iterator[SharedBound]:
    """Yields the inequalities that bound an increasing function of several sizes by a constant."""
    for inequality in inequalities:
        total = inequality.poly.get(P.ONE, 0)
        summed = P.add(P.number(total), inequality.poly, -1)
        term = P.substituted(summed, _term_inside_sum)
        sizes = {field: step_of[field] for field in P.fields(term) if step_of[field].is_size}
        has_only_sizes = P.atoms(term) == {field.ref for field in sizes}
        if len(sizes) > 1 and has_only_sizes and min(term.values()) > 0 and total < _HUGE_TOTAL:
            yield SharedBound(term, total, is_a_sum=term != summed, sizes=sizes)


def _term_inside_sum(atom: Expr) -> P.Poly | None:
    """Returns what a `sum` adds up, through nested sums. Returns None for any other atom."""
    if atom.op != "sum":
        return None
    return P.substituted(P.poly(atom.args[0]), _term_inside_sum)
