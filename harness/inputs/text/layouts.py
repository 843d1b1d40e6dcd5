"""Guesses what a number counts: tokens, letters, lines, tests, or the vertices of a graph."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

from harness.inputs.text.cuts import Bounded, Columns, Cut, Layout, Letters, Rows
from harness.inputs.text.document import Place
from harness.inputs.text.labels import Labels, Naming, label_columns
from harness.inputs.text.outline import Outline

Guess = tuple[Hashable, Layout]
"""A layout, and a name by which the same guess is found again after a deletion."""

Across = Columns | Letters
"""A list that runs along lines, and not down them."""

_Cuts = dict[Hashable, Sequence[Cut]]
_MOST_BORDERS = 6
"""The most changes of width to try as a block's start, and the most words of a line to cut."""


class Counter:
    """A positive number, and what it may count. The plainest guesses come first."""

    def __init__(self, outline: Outline, place: Place) -> None:
        self._outline = outline
        self._document = outline.document
        self.place = place
        self.count = self._document.number(place) or 0
        self._after = range(place.line + 1, outline.scope(place.line).stop)

    def guesses(self) -> Iterator[Guess]:
        for name, cuts in self._all_cuts():
            yield name, Layout(self._document, self.place, self.count, cuts)

    def _all_cuts(self) -> Iterator[tuple[Hashable, Sequence[Cut]]]:
        """Yields each guess as a name and the cuts that delete its elements."""
        if self.place.line == 0 and self._outline.tests:
            yield "tests", [Rows(self._outline.tests, self.count)]

        plain: _Cuts = {**self.across, **{name: [rows] for name, rows in self.blocks.items()}}
        if "all" in self.across:
            plain |= {("both", n): [*self.across["all"], rows] for n, rows in self.blocks.items()}
        for name, cuts in plain.items():
            yield name, [Bounded(self._parameters, self.count), *cuts]

        # A number equal to the count passes for a count too, but it may just be at its bound.
        twins = [p for p in self._neighbours if self._document.number(p) == self.count]
        if twins:
            for name, cuts in plain.items():
                yield ("twins", name), [Bounded([*twins, *self._parameters], self.count), *cuts]
        if self._outline.opens(self.place.line) and self.count <= len(self._document.text) * 100:
            yield from self._with_labels(plain)

    @cached_property
    def across(self) -> dict[Hashable, list[Across]]:
        """The guesses that it counts the tokens or letters along some lines, by name."""
        document, count = self._document, self.count
        own = self.place.line
        rest = document.tokens(own)[self.place.column + 1 :]
        found: dict[Hashable, list[Across]] = {}
        if len(rest) == count:
            found["own line"] = [Columns([own], count)]
        if rest and len(rest[-1]) == count:
            found["own word"] = [Letters([own])]

        exact = [line for line in self._after if document.widths[line] == count]
        short = [line for line in self._after if document.widths[line] == count - 1 > 0]
        short = [line for line in short if not self._is_word(line)]
        double = [line for line in self._after if document.widths[line] == 2 * count]
        words = [line for line in self._after if self._is_word(line)]

        if exact or words:
            found["all"] = [Columns(exact, count), Letters(words)]
        for kind, lines in (("tokens", exact), ("short", short), ("letters", words)):
            for which, picked in _selections(lines):
                if kind == "letters":
                    found[kind, which] = [Letters(picked)]
                else:
                    found[kind, which] = [Columns(picked, count)]
        if short and (exact or words):
            found["with short"] = [Columns([short[0]], count), *found["all"]]
        if double:
            found["pairs"] = [Columns(double[:1], count, 2)]
        return found

    def _is_word(self, line: int) -> bool:
        """Whether the line is one token of exactly `count` letters."""
        document = self._document
        return document.widths[line] == 1 and len(document.lines[line].strip()) == self.count > 1

    @cached_property
    def blocks(self) -> dict[Hashable, Rows]:
        """The guesses that it counts lines: so many, or one fewer, between likely borders."""
        after, widths = self._after, self._document.widths
        changes = (line for line in after if widths[line] != widths[line - 1])
        borders = list(islice(changes, _MOST_BORDERS))
        others = [self._document.number(place) or 0 for place in self._neighbours]
        ends = {after.stop, after.stop - 1, *(after.stop - other for other in others)}

        found: dict[Hashable, Rows] = {}
        for length in (self.count, self.count - 1):
            starts: dict[int, Hashable] = {after.start: "next", after.stop - length: "last"}
            starts |= {line: at for at, line in enumerate(borders) if line not in starts}
            starts[after.start] = "next"
            for start, name in starts.items():
                stop = start + length
                fits = length > 0 and start in after and stop <= after.stop
                if fits and (stop in ends or widths[stop] != widths[stop - 1]):
                    rows = Rows(range(start, stop + 1), self.count)
                    found["lines", name, self.count - length] = rows
        return found

    @cached_property
    def _neighbours(self) -> list[Place]:
        """The other numbers of its line that may be counts."""
        return [place for place in self._outline.counters(self.place.line) if place != self.place]

    @cached_property
    def _parameters(self) -> list[Place]:
        """The other numbers of the line that do not seem to count anything."""
        if self.across.keys() & {"own line", "own word"}:
            return []
        others = {place: Counter(self._outline, place) for place in self._neighbours}
        return [place for place, other in others.items() if not (other.blocks or other.across)]

    def _with_labels(self, plain: _Cuts) -> Iterator[tuple[Hashable, Sequence[Cut]]]:
        """Yields the guesses in which other numbers name its elements, as edges name vertices."""
        document, count = self._document, self.count
        lists = dict(self._other_lists())
        counting = {place.line for place, _ in lists.values()}
        lines = [line for line in self._after if line not in counting]
        own = tuple(p.column for p in self._parameters if (document.number(p) or 0) <= count)
        bases: _Cuts = {"alone": [], **plain}
        # The edges of a tree are lines too, so a vertex has at most a column besides.
        columns_only: _Cuts = {name: bases[name] for name in ("alone", "all") if name in bases}

        seen = []
        for naming in Naming:
            columns = label_columns(document, lines, count, naming)
            if not columns or columns in seen:
                continue
            seen.append(dict(columns))
            if own:
                columns[self.place.line] = own
            for base, cuts in columns_only.items():
                for name, rows in self.blocks.items():
                    labels = Labels(document, columns, count, rows.lines)
                    yield (naming, base, "tree", name), [labels, *cuts]
                for name, (place, rows) in lists.items():
                    for contracting in (True, False):
                        labels = Labels(document, columns, count, rows.lines, place, contracting)
                        yield (naming, base, name, contracting), [labels, *cuts]
            for base, cuts in bases.items():
                yield (naming, base), [Labels(document, columns, count), *cuts]

    def _other_lists(self) -> Iterator[tuple[Hashable, tuple[Place, Rows]]]:
        """Yields the blocks of lines that have a count of their own, as a graph's edges do."""
        lone = (line for line in self._after if self._document.widths[line] == 1)
        later = [place for line in islice(lone, 2) for place in self._outline.counters(line)]
        for at, place in enumerate([*self._neighbours, *later]):
            other = Counter(self._outline, place)
            for name, rows in other.blocks.items():
                if len(rows.lines) == other.count:
                    yield (at, name), (place, rows)


def _selections(lines: list[int]) -> Iterator[tuple[str, list[int]]]:
    """Yields subsets of the lines: the first run of adjacent ones, the first, and the last.

    Where two counts are equal, not every line of the right length belongs to this one.
    """
    if lines:
        adjacent = takewhile(lambda pair: pair[1] == pair[0], enumerate(lines, lines[0]))
        yield "run", [line for _, line in adjacent]
        yield "first", lines[:1]
        yield "last", lines[-1:]


def uncounted(outline: Outline, line: int | None) -> Iterator[Guess]:
    """Yields guesses at lists that have no count: in one line, or for None in the whole input."""
    document = outline.document
    if line is None:
        for name, borders in (
            ("tests", outline.uncounted_tests),
            ("lines", range(len(document.lines) + 1)),
        ):
            count = len(borders) - 1
            if count > 1:
                yield name, Layout(document, None, count, [Rows(borders, count)])
        return

    if line >= len(document.lines):
        return
    tokens = document.tokens(line)
    if len(tokens) > 1:
        yield "tokens", Layout(document, None, len(tokens), [Columns([line], len(tokens))])
    for column, token in enumerate(tokens[:_MOST_BORDERS]):
        if len(token) > 1:
            yield column, Layout(document, None, len(token), [Letters([line], column)])
