"""An input's columns and counts, guessed from its bare text."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from harness.inputs.description import Part, describe
from harness.inputs.mutation.patterns import continued
from harness.inputs.text.counts import Counted, likeliest_counts
from harness.inputs.text.cuts import Layout
from harness.inputs.text.document import Document, Draft, Place, integers, numerals
from harness.inputs.text.labels import NARROW
from harness.inputs.text.outline import Outline, like_lines
from harness.inputs.view import Changes, Column, Extend, Pair, likely_pairs
from harness.limits import INPUT_LIMIT_BYTES
from harness.text import as_text, counted

_DESCRIBED_RUNS = 4


class _Span(NamedTuple):
    """The tokens at some columns of some lines, or the letters of those tokens."""

    lines: tuple[int, ...]
    columns: range
    of_letters: bool = False

    @classmethod
    def at(cls, place: Place) -> "_Span":
        return cls((place.line,), range(place.column, place.column + 1))


class TextStructure:
    """A `Structure` whose candidates are texts, for a validator to vet. None is one too large."""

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
        return list(self._counted)

    def edited(self, changes: Changes) -> bytes:
        return self._draft(changes).text()

    def resized(self, changes: Changes, extend: Extend) -> bytes | None:
        draft = self._draft(changes)
        changed = [(self._counted[c], changes[c][0]) for c in self.counts if c in changes]
        # A matrix gets its width first, so that the rows that are added have it too.
        for lists, count in changed:
            for cut in lists.across:
                cut.resize(draft, count, extend)
        for lists, count in changed:
            for rows in lists.rows:
                if count * len(b" ".join(draft.tokens(rows.lines[0]))) > INPUT_LIMIT_BYTES:
                    return None
                rows.resize(draft, count, extend)
        return draft.text()

    def grown(self, count: Column, lengths: Sequence[int]) -> bytes | None:
        return self.resized({count: lengths}, continued)

    def without(self, count: Column, row: int, gone: range) -> bytes:
        lists = self._counted[count]
        counter = Place(count.place.lines[0], count.place.columns[0])
        layout = Layout(self._document, counter, lists.length, [*lists.across, *lists.rows])
        return layout.without(gone.start, gone.stop)

    def parts(self) -> Iterator[Part]:
        """What to describe: the first few runs of equally wide lines, and then the rest."""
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
    def _counted(self) -> dict[Column, Counted]:
        found = {}
        for place, lists in likeliest_counts(self._outline).items():
            count = Column(_Span.at(place), [lists.length], high=INPUT_LIMIT_BYTES)
            count.counts_tests = place.line == 0 and bool(self._outline.tests)
            found[count] = lists
        return found

    def _is_header(self, line: int) -> bool:
        """Whether a line that has no like is a few separate numbers, and not a list."""
        width = len(self._rows[line])
        if line == 0:
            return width <= NARROW
        return width <= 2 and line < len(self._rows) - 1

    def _tokens(self, span: _Span) -> list[bytes]:
        rows = self._rows
        if len(span.lines) == 1:
            return rows[span.lines[0]][span.columns.start : span.columns.stop]
        column = span.columns.start
        return [rows[line][column] for line in span.lines]

    def _columns_at(self, span: _Span, table: int | None) -> Iterator[Column]:
        """Numbers, or else words and their letters."""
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
        if len(run) == 1 and width <= NARROW:
            yield Part(f"{name}:", Column(run, [as_text(b" ".join(rows[0]))]))
        elif width > NARROW:
            tokens = [token for row in rows for token in row]
            yield Part(f"{name}: {counted(width, 'token')},", _shown(run, tokens))
        else:
            for number, column in enumerate(zip(*rows, strict=False), 1):
                yield Part(f"{name}, column {number}:", _shown(run, column))


def describe_text(text: bytes) -> list[str]:
    return describe(TextStructure(text).parts())


def _shown(run: range, tokens: Sequence[bytes]) -> Column:
    return Column(run, integers(tokens) or list(map(as_text, tokens)))


def _lines_named(lines: range) -> str:
    if len(lines) == 1:
        return f"line {lines.stop:,}"
    return f"lines {lines.start + 1:,} to {lines.stop:,}"
