"""Repairs an edited input, keeping its values where it can: they are proposed to the builder."""

from collections.abc import Sequence
from itertools import cycle, islice

from harness.inputs.dice import Dice, simplest
from harness.inputs.spec.expressions.evaluation import patterns_of
from harness.inputs.spec.expressions.patterns import matches
from harness.inputs.spec.model import Field, Scope
from harness.inputs.spec.sampling.proposer import Graph
from harness.inputs.spec.sampling.strings import StringSampler
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Table, Values

_NEW = -1
"""The origin of a row that continues no old row."""


def plainest(step: Step) -> int:
    """Returns the value that shrinking aims at: the first letter, or the number nearest to 0."""
    if step.field.string and step.domain:
        return step.domain[0]
    if step.domain:
        return min(step.domain, key=abs)
    return simplest(step.least, step.most)


class KeptValues:
    """A `Proposer` of an existing table's values.

    A list whose count has fallen is cut short, and one whose count has risen is repeated.
    """

    def __init__(self, old: Table, dice: Dice) -> None:
        self.dice = dice
        self._old = old
        self._origins: dict[Scope, Sequence[int]] = {}

    def _origin(self, scope: Scope, table: Table) -> Sequence[int]:
        """Returns, for each row of the new table, the old row whose values it takes."""
        if not scope.parent:
            return range(1)
        if scope not in self._origins:
            parents, counts = self._origin(scope.parent, table), table.counts[scope]
            if scope not in self._old.counts:
                self._origins[scope] = [_NEW] * table.totals[scope]
            elif isinstance(parents, range) and counts == self._old.counts[scope]:
                self._origins[scope] = range(table.totals[scope])
            else:
                spans = self._old.spans(scope, scope.parent)
                rows: list[int] = []
                for parent, count in zip(parents, counts, strict=True):
                    old = range(*spans[parent]) if parent != _NEW else ()
                    if count <= len(old):
                        rows += old[:count]
                    else:
                        rows += islice(cycle(old or [_NEW]), count)
                self._origins[scope] = rows
        return self._origins[scope]

    def _column(self, field: Field, table: Table, default: int | str | None) -> Column:
        """Returns a field's old values on the new rows, with `default` where there is none."""
        old, origin = self._old.columns.get(field, []), self._origin(field.scope, table)
        if isinstance(origin, range) and len(old) == len(origin):
            return list(old)
        return [old[row] if 0 <= row < len(old) else default for row in origin]

    def values(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        return self._column(step.field, table, plainest(step))

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        tails, heads = (self._column(end, table, pair.first) for end in (pair.tail, pair.head))
        shift = 1 - pair.first
        edges = zip(tails, heads, strict=True)
        graphs = []
        for n, m in sizes:
            clamped = [
                (max(1, min(n, a + shift)), max(1, min(n, b + shift))) for a, b in islice(edges, m)
            ]
            graphs.append(Graph(clamped))
        return graphs

    def strings(self, step: Step, table: Table, from_letters: Column | None) -> Column:
        field = step.field
        assert field.length
        if from_letters is not None:
            return from_letters

        sampler = StringSampler(self.dice, variety=1)
        strings = self._column(field, table, None)
        wanted = zip(patterns_of(field, table), table.columns[field.length], strict=True)
        for row, (pattern, length) in enumerate(wanted):
            if strings[row] is None or len(strings[row]) != length:
                start = (strings[row] or "")[:length]
                fits = len(start) == length and matches(pattern, start)
                if fits:
                    strings[row] = start
                else:
                    strings[row] = sampler.sample(pattern, length)
        return strings
