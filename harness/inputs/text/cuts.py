"""The places where counted elements may stand in a text, and how to delete or add some."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from harness.inputs.mutation.patterns import repeated
from harness.inputs.sets import set_of
from harness.inputs.text.document import Document, Draft, Place, integer, integers, numerals
from harness.inputs.view import Extend


class Cut(Protocol):
    """A way to delete a range of counted elements from a text."""

    def apply(self, draft: Draft, gone: range) -> None: ...


@dataclass(frozen=True)
class Columns:
    """A list that is the last `count` tokens of each of some lines.

    A line with one token fewer is taken to lack the first element, as the parents `p_2 ... p_n` do.
    """

    lines: Sequence[int]
    count: int
    tokens_each: int = 1

    def apply(self, draft: Draft, gone: range) -> None:
        for line in self.lines:
            tokens = draft.tokens(line)
            base = _permutation_base(tokens)
            first = len(tokens) - self.count * self.tokens_each
            start = max(0, first + gone.start * self.tokens_each)
            del tokens[start : start + len(gone) * self.tokens_each]
            # A permutation stays one, by taking the ranks of what is left.
            if base is not None:
                ranks = {token: rank for rank, token in enumerate(sorted(tokens, key=int), base)}
                tokens[:] = [b"%d" % ranks[token] for token in tokens]

    def resize(self, draft: Draft, count: int, extend: Extend) -> None:
        for line in self.lines:
            old = draft.document.tokens(line)
            first = max(0, len(old) - self.count)
            length = len(old) - first + count - self.count
            draft.tokens(line)[first:] = _extended(old[first:], length, extend)


def _extended(tokens: Sequence[bytes], length: int, extend: Extend) -> list[bytes]:
    if numbers := integers(tokens):
        return numerals(extend(numbers, length))
    return repeated(tokens, length)


def _permutation_base(tokens: list[bytes]) -> int | None:
    """Returns the least value if the tokens are a permutation from 0 or 1, or else None."""
    if not all(
        token.isdigit() and len(token) < 9 and int(token) <= len(tokens) for token in tokens
    ):
        return None
    values = set_of([*map(int, tokens)])
    base = min(values, default=1)
    if values != set(range(base, base + len(tokens))):
        return None
    return base


@dataclass(frozen=True)
class Letters:
    """A list that is the characters of one token, in each of some lines."""

    lines: Sequence[int]
    column: int = -1

    def apply(self, draft: Draft, gone: range) -> None:
        for line in self.lines:
            tokens = draft.tokens(line)
            word = tokens[self.column]
            tokens[self.column] = word[: gone.start] + word[gone.stop :]

    def resize(self, draft: Draft, count: int, extend: Extend) -> None:
        for line in self.lines:
            tokens = draft.tokens(line)
            tokens[self.column] = bytes(repeated(tokens[self.column], count))


@dataclass(frozen=True)
class Rows:
    """A list whose elements are groups of lines, each from one of the `borders` up to the next.

    If there are only `count - 1` groups, the first element is taken to have none.
    """

    borders: Sequence[int]
    count: int

    @property
    def lines(self) -> range:
        return range(self.borders[0], self.borders[-1])

    def apply(self, draft: Draft, gone: range) -> None:
        groups = len(self.borders) - 1
        missing_groups = self.count - groups
        start = max(0, gone.start - missing_groups)
        stop = min(start + len(gone), groups)
        draft.drop(self.borders[start], self.borders[stop])

    def resize(self, draft: Draft, count: int, extend: Extend) -> None:
        """Resizes the list. Single, equally wide lines are extended by column; groups repeat."""
        groups = len(self.borders) - 1
        length = groups + count - self.count
        if len(self.lines) == groups:
            columns = zip(*map(draft.tokens, self.lines), strict=False)
            longer = [_extended(column, length, extend) for column in columns]
            draft.replace(self.lines, zip(*longer, strict=True))
        else:
            tests = repeated([range(*ends) for ends in pairwise(self.borders)], length)
            draft.replace(self.lines, [draft.tokens(line) for test in tests for line in test])


@dataclass(frozen=True)
class CappedNumbers:
    """Numbers that may not exceed the count, as k in "choose k of n"."""

    places: Sequence[Place]
    count: int

    def apply(self, draft: Draft, gone: range) -> None:
        new_count = self.count - len(gone)
        for place in self.places:
            value = integer(draft.tokens(place.line)[place.column]) or 0
            if new_count < value <= self.count:
                draft.put(place, new_count)


@dataclass(frozen=True)
class Layout:
    """One guess at a list: the number at `counter` counts elements that stand in all of `cuts`."""

    document: Document
    counter: Place | None
    count: int
    cuts: Sequence[Cut]

    def without(self, start: int, stop: int) -> bytes:
        """Returns the text without these elements, and with the count lowered."""
        draft = Draft(self.document)
        if self.counter:
            draft.put(self.counter, self.count - (stop - start))
        for cut in self.cuts:
            cut.apply(draft, range(start, stop))
        return draft.text()
