"""Guesses where an input's tests begin, and which of its lines hold counts."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, groupby, product

from harness.inputs.text.document import Document, Place
from harness.inputs.text.labels import WIDEST_RECORD

_MOST_FIXED_LINES = 5
"""The most lines that a test is guessed to have, beside those that its numbers count."""
_OPENING_LINES = 2
"""Lines up to this index may hold counts even if they look like their neighbours."""


class Outline:
    """A guess at a document's structure: its tests, and the lines that hold counts."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def tests(self) -> Sequence[int]:
        """The first line of each test, and then the end. Empty unless line 0 counts tests."""
        count = self.document.number(Place(0, 0)) or 0
        if self.document.widths[0] != 1 or count < 2:
            return ()
        return self._test_borders(1, len(self.document.lines), count)

    @cached_property
    def uncounted_tests(self) -> Sequence[int]:
        """The same borders, for tests that go on until a closing line or the end of the input."""
        end = len(self.document.lines)
        return self._test_borders(0, end - 1, None) or self._test_borders(0, end, None)

    def runs(self) -> Iterator[range]:
        """Yields the runs of equally wide lines. The first line is a run of its own."""
        yield range(1)
        start = 1
        for _, run in groupby(self.document.widths[1:]):
            stop = start + len(list(run))
            yield range(start, stop)
            start = stop

    def scope(self, line: int) -> range:
        """Returns the lines of the test that `line` is in."""
        if line == 0 or not self.tests:
            return range(len(self.document.lines))
        after = bisect_right(self.tests, line)
        return range(self.tests[after - 1], self.tests[after])

    def opens(self, line: int) -> bool:
        """Whether the line is among the first of the input, or the first of a test."""
        return line <= _OPENING_LINES or line == self.scope(line).start

    def counters(self, line: int) -> list[Place]:
        """Returns the places of the numbers in a line that may count something."""
        document = self.document
        width = document.widths[line]
        stands_out = self.opens(line) or document.shape(line) != document.shape(line - 1)
        if width <= WIDEST_RECORD and stands_out:
            places = [Place(line, column) for column in range(width)]
            return [place for place in places if (document.number(place) or 0) > 0]
        first = Place(line, 0)
        if width > 1 and document.number(first) == width - 1:
            return [first]
        return []

    def _test_borders(self, start: int, end: int, count: int | None) -> Sequence[int]:
        """Returns the borders that split these lines into `count` tests, or any number for None.

        It tries each formula for a test's number of lines: a constant, plus up to two numbers of
        its first line, plus maybe a count on a later line. It returns () if none fits.
        """
        if start >= end:
            return ()
        width = self.document.widths[start]
        if width > WIDEST_RECORD:
            return ()
        column_sets = [columns for size in range(3) for columns in combinations(range(width), size)]
        formulas = product((False, True), column_sets, range(_MOST_FIXED_LINES + 1))
        for has_later_count, columns, fixed_lines in formulas:
            if not (has_later_count or columns) and fixed_lines < 2:
                continue  # Tests of one line are an ordinary list, which other guesses cover.
            borders = [start]
            while borders[-1] < end and len(borders) <= (count or end):
                following = self._end_of_test(borders[-1], columns, fixed_lines, has_later_count)
                if following is None:
                    break
                borders.append(following)
                if following < end and self.document.widths[following] != width:
                    break
            if borders[-1] == end and len(borders) > 2 and count in (None, len(borders) - 1):
                return borders
        return ()

    def _end_of_test(
        self, start: int, columns: Sequence[int], fixed_lines: int, has_later_count: bool
    ) -> int | None:
        """Returns the line after a test by one formula, or None if that does not apply."""
        end = start + fixed_lines
        for column in columns:
            number = self.document.number(Place(start, column))
            if number is None or number < 0:
                return None
            end += number
        if has_later_count:
            number = self.document.number(Place(end, 0))
            if number is None or number < 0:
                return None
            end += 1 + number
        if end <= start:
            return None
        return end


def like_lines(rows: Sequence[Sequence[bytes]]) -> list[list[int]]:
    """Groups the lines that have tokens, so that a group's columns likely mean one thing each.

    Narrow lines of one width are a group. The first line and each long list stand alone.
    """
    # The key is (width, line) for a line that stands alone, and (width, -1) for a shared group.
    groups: dict[tuple[int, int], list[int]] = {}
    for line, tokens in enumerate(rows):
        width = len(tokens)
        if width > WIDEST_RECORD or (width and line == 0):
            groups[width, line] = [line]
        elif width:
            groups.setdefault((width, -1), []).append(line)
    return list(groups.values())
