"""Infers a layout from the samples alone, when the described layout does not read them."""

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
"""The most parts of the described layout that are kept before a catch-all for the rest."""
_STEPS = 30_000
"""The search's budget. A longer search seldom finds a layout that the statement's names fit."""


def fit_from_samples(samples: Samples, described: Layout) -> Fit:
    """Returns the layout that the samples suggest, with the statement's names where they fit.

    If that fails or leaves a list uncounted, it keeps as much of the described layout as it can,
    and lets the rest of the input be anything.
    """
    found = fit(_named_layout(samples, described), samples)
    if found.reads(samples) and not any(variable.count == "?" for variable in found.values):
        return found

    any_line = Line((Variable("rest", count="?", is_named=False),), is_guess=True)
    rest = Repeat("until end", (any_line,))
    for size in reversed(range(min(len(described), _MOST_LINES_KEPT) + 1)):
        found = fit((*described[:size], rest), samples)
        if found.reads(samples):
            break
    return found


def _named_layout(samples: Samples, described: Layout) -> Layout:
    """Searches the samples for a layout, and names its variables after the described ones."""
    rows = [
        [line.split() for line in sample.splitlines() if line.strip()]
        for sample in samples.values()
    ]
    found = find_layout(rows, _STEPS)
    columns = columns_of(found, rows)
    preferred_names = name_fields(columns, list(graphs_in(columns)))
    return _Naming(described, preferred_names).layout(found)


class _Naming:
    """Converts a layout of `inputs.draft` to this package's model.

    Each line takes the names of the next described line with the same shape. Other fields get the
    names in `preferred_names`.
    """

    def __init__(self, described: Layout, preferred_names: dict[drafted.Field, str]) -> None:
        self._unused_lines = [line.variables for line, *_ in lines_of(described)]
        self._taken_names = {
            variable.base.lower() for line in self._unused_lines for variable in line
        }
        self._preferred_names = preferred_names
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
        described_variables = self._take_described(line)
        for number, field in enumerate(line.fields):
            if described_variables:
                variable = described_variables[number]
            else:
                variable = Variable(self._free_name(self._preferred_names[field]))
            count = ""
            if field.size:
                count = self._count(field.size) or "?"
            self._variables[field] = replace(variable, count=count)
        variables = (self._variables[field] for field in line.fields)
        return Line((*key, *variables), is_guess=True)

    def _take_described(self, line: drafted.Line) -> list[Variable]:
        """Consumes the described lines up to the first of this shape, and returns its variables."""
        shape = [bool(field.size) for field in line.fields]
        for number, variables in enumerate(self._unused_lines):
            if [bool(variable.count) for variable in variables] == shape:
                del self._unused_lines[: number + 1]
                return variables
        return []

    def _free_name(self, name: str) -> str:
        """Returns `name`, lengthened until it is a name that is not already taken."""
        while name.lower() in self._taken_names:
            name += name[0]
        self._taken_names.add(name.lower())
        return name

    def _count(self, stop: drafted.Stop) -> str:
        if isinstance(stop, drafted.Size):
            variables = (self._variables[field] for field in stop.fields)
            return stop.template.format(*(variable.spelling for variable in variables), row="i")
        if not stop:
            return "until end"
        return "until " + " ".join(map(_sentinel_word, stop))


def _sentinel_word(word: str) -> str:
    if re.fullmatch(r"-?\d+", word):
        return word
    return f'"{word}"'
