"""The layout that the samples suggest, for when the statement's words do not read them."""

import re
from dataclasses import replace

from harness.inputs.draft import layout as drafted
from harness.inputs.draft.columns import columns_of
from harness.inputs.draft.names import name_fields
from harness.inputs.draft.rules import graphs_in
from harness.inputs.draft.search import find_layout
from harness.inputs.statement.layouts.fitting import Fit, Samples, fit
from harness.inputs.statement.layouts.model import (
    Layout,
    Line,
    OneOf,
    Part,
    Repeat,
    Variable,
    lines_of,
)

_MOST_LINES_KEPT = 8
_STEPS = 30_000
"""A search that has not ended by then seldom finds a layout that the statement's names fit."""


def fit_from_samples(samples: Samples, described: Layout) -> Fit:
    """Where the samples show no counts either, the described lines go as far as they can."""
    found = fit(_named_layout(samples, described), samples)
    if found.reads(samples) and not any(variable.count == "?" for variable in found.values):
        return found
    rest = Repeat("until end", (Line((Variable("rest", count="?", is_named=False),), True),))
    for size in reversed(range(min(len(described), _MOST_LINES_KEPT) + 1)):
        found = fit((*described[:size], rest), samples)
        if found.reads(samples):
            break
    return found


def _named_layout(samples: Samples, described: Layout) -> Layout:
    """Each line takes the names of the next described line that has its shape."""
    rows = [
        [line.split() for line in sample.splitlines() if line.strip()]
        for sample in samples.values()
    ]
    found = find_layout(rows, _STEPS)
    columns = columns_of(found, rows)
    wishes = name_fields(columns, list(graphs_in(columns)))
    return _Naming(described, wishes).layout(found)


class _Naming:
    def __init__(self, described: Layout, wishes: dict[drafted.Field, str]) -> None:
        self._unused = [line.variables for line, *_ in lines_of(described)]
        self._taken = {variable.base.lower() for line in self._unused for variable in line}
        self._wishes = wishes
        self._variables: dict[drafted.Field, Variable] = {}

    def layout(self, items: drafted.Layout) -> Layout:
        parts: list[Part] = []
        for item in items:
            if isinstance(item, drafted.Line):
                parts.append(self._line(item))
            elif isinstance(item, drafted.OneOf):
                parts.append(OneOf(tuple(self._line(v, key) for key, v in item.options.items())))
            else:
                count = self._count(item.stop)
                parts.append(Repeat(count, self.layout(item.body), is_tests=not item.is_table))
        return tuple(parts)

    def _line(self, line: drafted.Line, *key: str) -> Line:
        described = self._described(line)
        for number, field in enumerate(line.fields):
            if described:
                variable = described[number]
            else:
                variable = Variable(self._free_name(self._wishes[field]))
            count = (self._count(field.size) or "?") if field.size else ""
            self._variables[field] = replace(variable, count=count)
        variables = (self._variables[field] for field in line.fields)
        return Line((*key, *variables), is_guess=True)

    def _described(self, line: drafted.Line) -> list[Variable]:
        shape = [bool(field.size) for field in line.fields]
        for number, variables in enumerate(self._unused):
            if [bool(variable.count) for variable in variables] == shape:
                del self._unused[: number + 1]
                return variables
        return []

    def _free_name(self, wish: str) -> str:
        """One that the statement does not use for something else."""
        while wish.lower() in self._taken:
            wish += wish[0]
        self._taken.add(wish.lower())
        return wish

    def _count(self, stop: drafted.Stop) -> str:
        if isinstance(stop, drafted.Size):
            variables = (self._variables[field] for field in stop.fields)
            return stop.template.format(*(variable.spelling for variable in variables), row="i")
        words = [word if re.fullmatch(r"-?\d+", word) else f'"{word}"' for word in stop or ()]
        return f"until {' '.join(words) or 'end'}"
