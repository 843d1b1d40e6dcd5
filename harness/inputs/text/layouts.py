"""Guesses what a number counts: tokens, letters, lines, tests, or the vertices of a graph."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

from harness.inputs.text.cuts import CappedNumbers, Columns, Cut, Layout, Letters, Rows
from harness.inputs.text.document import Place
from harness.inputs.text.labels import Labels, Naming, label_columns
from harness.inputs.text.outline import Outline

Guess = tuple[Hashable, Layout]
"""A layout, and a name by which the same guess is found again after a deletion."""

ListAcross = Columns | Letters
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
        self._later_lines = range(place.line + 1, outline.scope(place.line).stop)

    def guesses(self) -> Iterator[Guess]:
        for name, cuts in self._all_cuts():
            yield name, Layout(self._document, self.place, self.count, cuts)

    def _all_cuts(self) -> Iterator[tuple[Hashable, Sequence[Cut]]]:
        """Yields each guess as a name and the cuts that delete its elements."""
        if self.place.line == 0 and self._outline.tests:
            yield "tests", [Rows(self._outline.tests, self.count)]

        plain_guesses: _Cuts = {
            **self.across,
            **{name: [rows] for name, rows in self.blocks.items()},
        }
        if "all" in self.across:
            plain_guesses |= {
                ("both", n): [*self.across["all"], rows] for n, rows in self.blocks.items()
            }
        for name, cuts in plain_guesses.items():
            yield name, [CappedNumbers(self._parameters, self.count), *cuts]

        # A number equal to the count passes for a count too, but it may just be at its bound.
        twins = [p for p in self._neighbours if self._document.number(p) == self.count]
        if twins:
            for name, cuts in plain_guesses.items():
                yield (
                    ("twins", name),
                    [CappedNumbers([*twins, *self._parameters], self.count), *cuts],
                )
        if self._outline.opens(self.place.line) and self.count <= len(self._document.text) * 100:
            yield from self._with_labels(plain_guesses)

    @cached_property
    def across(self) -> dict[Hashable, list[ListAcross]]:
        """The guesses that it counts the tokens or letters along some lines, by name."""
        document, count = self._document, self.count
        own_line = self.place.line
        rest = document.tokens(own_line)[self.place.column + 1 :]
        found: dict[Hashable, list[ListAcross]] = {}
        if len(rest) == count:
            found["own line"] = [Columns([own_line], count)]
        if rest and len(rest[-1]) == count:
            found["own word"] = [Letters([own_line])]

        full_lines = [line for line in self._later_lines if document.widths[line] == count]
        short_lines = [line for line in self._later_lines if document.widths[line] == count - 1 > 0]
        short_lines = [line for line in short_lines if not self._is_word(line)]
        pair_lines = [line for line in self._later_lines if document.widths[line] == 2 * count]
        word_lines = [line for line in self._later_lines if self._is_word(line)]

        if full_lines or word_lines:
            found["all"] = [Columns(full_lines, count), Letters(word_lines)]
        for unit, lines in (
            ("tokens", full_lines),
            ("short", short_lines),
            ("letters", word_lines),
        ):
            for selection, selected_lines in _selections(lines):
                if unit == "letters":
                    found[unit, selection] = [Letters(selected_lines)]
                else:
                    found[unit, selection] = [Columns(selected_lines, count)]
        if short_lines and (full_lines or word_lines):
            found["with short"] = [Columns([short_lines[0]], count), *found["all"]]
        if pair_lines:
            found["pairs"] = [Columns(pair_lines[:1], count, 2)]
        return found

    def _is_word(self, line: int) -> bool:
        """Whether the line is one token of exactly `count` letters."""
        document = self._document
        return document.widths[line] == 1 and len(document.lines[line].strip()) == self.count > 1

    @cached_property
    def blocks(self) -> dict[Hashable, Rows]:
        """The guesses that it counts lines: so many, or one fewer, between likely borders."""
        later_lines, widths = self._later_lines, self._document.widths
        changes = (line for line in later_lines if widths[line] != widths[line - 1])
        borders = list(islice(changes, _MOST_BORDERS))
        other_counts = [self._document.number(place) or 0 for place in self._neighbours]
        # A block may end the test, or be followed by one line, or by another number's block.
        ends = {
            later_lines.stop,
            later_lines.stop - 1,
            *(later_lines.stop - other for other in other_counts),
        }

        found: dict[Hashable, Rows] = {}
        for length in (self.count, self.count - 1):
            starts: dict[int, Hashable] = {
                later_lines.start: "next",
                later_lines.stop - length: "last",
            }
            starts |= {line: at for at, line in enumerate(borders) if line not in starts}
            starts[later_lines.start] = "next"  # If a block is both next and last, this name wins.
            for start, name in starts.items():
                stop = start + length
                fits = length > 0 and start in later_lines and stop <= later_lines.stop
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

    def _with_labels(self, plain_guesses: _Cuts) -> Iterator[tuple[Hashable, Sequence[Cut]]]:
        """Yields the guesses in which other numbers name its elements, as edges name vertices."""
        document, count = self._document, self.count
        lists = dict(self._other_lists())
        counter_lines = {place.line for place, _ in lists.values()}
        lines = [line for line in self._later_lines if line not in counter_lines]
        own_label_columns = tuple(
            p.column for p in self._parameters if (document.number(p) or 0) <= count
        )
        bases: _Cuts = {"alone": [], **plain_guesses}
        # Where lines are edges, `Labels` drops those itself. A vertex may then have a value in
        # some lists across a line, but no line of its own.
        columns_only: _Cuts = {name: bases[name] for name in ("alone", "all") if name in bases}

        seen = []
        for naming in Naming:
            columns = label_columns(document, lines, count, naming)
            if not columns or columns in seen:
                continue
            seen.append(dict(columns))
            if own_label_columns:
                columns[self.place.line] = own_label_columns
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
        single_token_lines = (
            line for line in self._later_lines if self._document.widths[line] == 1
        )
        later_counters = [
            place
            for line in islice(single_token_lines, 2)
            for place in self._outline.counters(line)
        ]
        for at, place in enumerate([*self._neighbours, *later_counters]):
            other = Counter(self._outline, place)
            for name, rows in other.blocks.items():
                if len(rows.lines) == other.count:
                    yield (at, name), (place, rows)


def _selections(lines: list[int]) -> Iterator[tuple[str, list[int]]]:
    """Yields subsets of the lines: the first run of adjacent ones, the first, and the last.

    Where two counts are equal, not every line of the right length belongs to this one.
    """
    if lines:
        # Counting up from the first line agrees with `lines` until the first gap.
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
