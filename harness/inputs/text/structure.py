"""The mutators' `Structure` of an input, guessed from its bare text."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise
from operator import add
from typing import Any, NamedTuple

from harness.inputs.description import Part, describe
from harness.inputs.mutation.lists import Join, concatenated, picked, with_endings
from harness.inputs.mutation.patterns import continued
from harness.inputs.text.counts import CountedLists, likeliest_counts
from harness.inputs.text.cuts import Layout, Rows
from harness.inputs.text.document import Document, Draft, Place, integers, numerals
from harness.inputs.text.labels import WIDEST_RECORD
from harness.inputs.text.lanes import Lane, cuts_of, read_lanes, write_lanes
from harness.inputs.text.outline import Outline, like_lines
from harness.inputs.view import Changes, Column, Extend, Pair, likely_pairs
from harness.settings.limits import INPUT_LIMIT_BYTES
from harness.text import as_text, counted

_DESCRIBED_RUNS = 4
"""How many runs of equally wide lines a description takes apart, before it sums up the rest."""


class _Span(NamedTuple):
    """The tokens at some columns of some lines, or the letters of those tokens."""

    lines: tuple[int, ...]
    columns: range
    of_letters: bool = False

    @classmethod
    def at(cls, place: Place) -> "_Span":
        return cls((place.line,), range(place.column, place.column + 1))

    @property
    def start(self) -> Place:
        return Place(self.lines[0], self.columns[0])

    def holds(self, place: Place | None) -> bool:
        return place is not None and place.line in self.lines and place.column in self.columns


class TextStructure:
    """A `Lists` structure whose candidates are texts, for a validator to vet.

    An edit returns None if it cannot be made, as when the text would be too large.
    """

    def __init__(self, text: bytes) -> None:
        self._document = Document(text)
        self._outline = Outline(self._document)

    @cached_property
    def columns(self) -> list[Column]:
        found: list[Column] = []
        for lines in map(tuple, like_lines(self._rows)):
            width = len(self._rows[lines[0]])
            if len(lines) == 1 and not self._is_header(lines[0]):
                found += self._columns_at(_Span(lines, range(width)), table=None)
                continue
            table = lines[0] if len(lines) > 1 else None
            for column in range(width):
                found += self._columns_at(_Span(lines, range(column, column + 1)), table)
        return found

    @property
    def pairs(self) -> list[Pair]:
        return likely_pairs(self.columns)

    @cached_property
    def counts(self) -> list[Column]:
        return list(self._lists_by_count)

    def edited(self, changes: Changes) -> bytes:
        return self._draft(changes).text()

    def resized(self, changes: Changes, extend: Extend) -> bytes | None:
        draft = self._draft(changes)
        changed_lists = [
            (self._lists_by_count[c], changes[c][0]) for c in self.counts if c in changes
        ]
        # A matrix gets its width first, so that the rows that are added have it too.
        for lists, count in changed_lists:
            for cut in lists.across:
                cut.resize(draft, count, extend)
        for lists, count in changed_lists:
            for rows in lists.rows:
                if count * len(b" ".join(draft.tokens(rows.lines[0]))) > INPUT_LIMIT_BYTES:
                    return None
                rows.resize(draft, count, extend)
        return draft.text()

    def grown(self, count: Column, lengths: Sequence[int]) -> bytes | None:
        return self.resized({count: lengths}, continued)

    def without(self, count: Column, row: int, gone: range) -> bytes:
        lists = self._lists_by_count[count]
        layout = Layout(self._document, count.place.start, lists.length, cuts_of(lists))
        return layout.without(gone.start, gone.stop)

    def listed_by(self, count: Column) -> list[Column]:
        lines = {line for cut in cuts_of(self._lists_by_count[count]) for line in cut.lines}
        return [column for column in self.columns if lines.intersection(column.place.lines)]

    def labelled_by(self, column: Column) -> Column | None:
        """Returns the count that a column's values may be labels of, if none of them exceeds it.

        That is the first count that opens a line, other than the number of tests.
        """
        opening_counts = (c for c in self.counts if c.place.start.column == 0)
        count = next((c for c in opening_counts if not c.counts_tests), None)
        if count is None or column.domain or column.low < 0 or column.high > count.values[0]:
            return None
        return count

    def rearranged(self, count: Column, row: int, picks: Sequence[int]) -> "TextStructure":
        draft = self._draft({count: [len(picks)]})
        cuts = cuts_of(self._lists_by_count[count])
        for cut, lanes in zip(cuts, self._lanes(count), strict=True):
            write_lanes(draft, cut, [picked(lane.items, count.values[0], picks) for lane in lanes])
        return TextStructure(draft.text())

    def joined(self, parts: Sequence["TextStructure"], join: Join) -> bytes | None:
        if len(parts) * len(self._document.text) > INPUT_LIMIT_BYTES:
            return None
        draft, lists = self._draft(join.changes), []
        for count in join.counts:
            place = self.counts.index(count)
            draft.put(count.place.start, sum(part.counts[place].values[0] for part in parts))
            cuts = cuts_of(self._lists_by_count[count])
            lanes = {part: part._lanes(part.counts[place]) for part in set(parts)}
            if len({part._layout(part.counts[place]) for part in lanes}) > 1:
                return None
            for at, cut in enumerate(cuts):
                matching_lanes = zip(*[lanes[part][at] for part in parts], strict=True)
                lists.append(
                    (cut, [_end_to_end(lanes_to_join, join) for lanes_to_join in matching_lanes])
                )

        # Rows replace whole lines, so they come last.
        for cut, items in sorted(lists, key=lambda entry: isinstance(entry[0], Rows)):
            write_lanes(draft, cut, items)
        return draft.text()

    def parts(self) -> Iterator[Part]:
        """Yields the parts to describe: the first few runs of equally wide lines, then the rest."""
        rest = range(len(self._document.lines))
        for run in islice(self._outline.runs(), _DESCRIBED_RUNS):
            yield from self._parts_of(run)
            rest = range(run.stop, rest.stop)
        if rest:
            lines = [as_text(line) for line in self._document.lines[rest.start :]]
            yield Part(f"{_lines_named(rest)}:", Column(rest, lines))

    @cached_property
    def _rows(self) -> list[list[bytes]]:
        return [line.split() for line in self._document.lines]

    @cached_property
    def _lists_by_count(self) -> dict[Column, CountedLists]:
        found = {}
        for place, lists in likeliest_counts(self._outline).items():
            count = Column(_Span.at(place), [lists.length], high=INPUT_LIMIT_BYTES)
            count.counts_tests = place.line == 0 and bool(self._outline.tests)
            found[count] = lists
        return found

    def _lanes(self, count: Column) -> list[list[Lane]]:
        """Returns the lanes of each of a count's cuts."""
        return [read_lanes(self._document, cut) for cut in cuts_of(self._lists_by_count[count])]

    def _layout(self, count: Column) -> tuple[object, ...]:
        """Returns a key that is equal for the counts of two inputs whose lists can be joined."""
        cuts = zip(cuts_of(self._lists_by_count[count]), self._lanes(count), strict=True)
        return tuple((type(cut), *(lane.start is None for lane in lanes)) for cut, lanes in cuts)

    def _is_header(self, line: int) -> bool:
        """Whether a line that is in no group is a few separate numbers, rather than a list."""
        width = len(self._rows[line])
        if line == 0:
            return width <= WIDEST_RECORD
        return width <= 2 and line < len(self._rows) - 1

    def _tokens(self, span: _Span) -> list[bytes]:
        rows = self._rows
        if len(span.lines) == 1:
            return rows[span.lines[0]][span.columns.start : span.columns.stop]
        column = span.columns.start
        return [rows[line][column] for line in span.lines]

    def _columns_at(self, span: _Span, table: int | None) -> Iterator[Column]:
        """Yields a span's column of numbers, or else the columns of its words and their letters."""
        tokens = self._tokens(span)
        if numbers := integers(tokens):
            low, high = min(1, min(numbers)), max(numbers)
            may_count = len(numbers) == 1
            yield Column(
                span, numbers, low, high, table=table, has_guessed_bounds=True, is_minor=may_count
            )
            return
        if len(tokens) > 1:
            yield Column(span, tokens, domain=sorted(set(tokens)), table=table)
        letters = b"".join(tokens)
        if len(letters) > len(tokens) or len(tokens) == 1:
            yield Column(span._replace(of_letters=True), letters, domain=sorted(set(letters)))

    def _draft(self, changes: Changes) -> Draft:
        draft = Draft(self._document)
        for column, values in changes.items():
            span = column.place
            tokens: Sequence[bytes] = values
            if span.of_letters:
                borders = accumulate(map(len, self._tokens(span)), initial=0)
                tokens = [bytes(values[start:stop]) for start, stop in pairwise(borders)]
            elif not column.domain:
                tokens = numerals(values)
            if len(span.lines) == 1:
                draft.tokens(span.lines[0])[span.columns.start : span.columns.stop] = tokens
                continue
            for line, old, new in zip(span.lines, self._tokens(span), tokens, strict=True):
                if new != old:
                    draft.tokens(line)[span.columns.start] = new
        return draft

    def _parts_of(self, run: range) -> Iterator[Part]:
        rows = [self._document.tokens(line) for line in run]
        name, width = _lines_named(run), len(rows[0])
        if len(run) == 1 and width <= WIDEST_RECORD:
            yield Part(f"{name}:", Column(run, [as_text(b" ".join(rows[0]))]))
        elif width > WIDEST_RECORD:
            tokens = [token for row in rows for token in row]
            yield Part(f"{name}: {counted(width, 'token')},", _column_to_describe(run, tokens))
        else:
            for number, column in enumerate(zip(*rows, strict=False), 1):
                yield Part(f"{name}, column {number}:", _column_to_describe(run, column))


def _end_to_end(lanes: Sequence[Lane], join: Join) -> list[Any]:
    """Concatenates lanes, and renames or shifts their items as `join` asks.

    The first lane is of the input whose columns `join` names.
    """
    items = concatenated([lane.items for lane in lanes], None)
    if join.renames and lanes[0].start and not integers(items):
        names = with_endings([[item.decode("latin-1") for item in lane.items] for lane in lanes])
        return [name.encode("latin-1") for name in names]
    for column, offsets in join.offsets.items():
        if not column.place.holds(lanes[0].start):
            continue
        if numbers := integers(items):
            moves = []
            for lane, offset in zip(lanes, offsets, strict=True):
                moves += [offset] * len(lane.items)
            return numerals(map(add, numbers, moves))
    return items


def describe_text(text: bytes) -> list[str]:
    return describe(TextStructure(text).parts())


def _column_to_describe(run: range, tokens: Sequence[bytes]) -> Column:
    return Column(run, integers(tokens) or list(map(as_text, tokens)))


def _lines_named(lines: range) -> str:
    if len(lines) == 1:
        return f"line {lines.stop:,}"
    return f"lines {lines.start + 1:,} to {lines.stop:,}"
