"""Parses and matches the regular expressions of `matches`, a subset of the usual syntax.

The matcher never backtracks. As in an NFA simulation, it carries the set of all positions in the
text that the pattern so far can reach.
"""

import re
import string
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from harness.inputs.spec.errors import MOST_NESTING, BadSpec

_PRINTABLE = "".join(map(chr, range(33, 127)))
_ESCAPES = {
    "d": string.digits,
    "w": string.ascii_letters + string.digits + "_",
    "s": " ",
    "S": _PRINTABLE,
}
_REPEATS = {"*": ("0", None), "+": ("1", None), "?": ("0", "1")}
_MOST_LETTERS = 20_000
"""The size limit of a character class, once its ranges are expanded."""
_STEPS_PER_LETTER = 200
"""The matcher's budget for each letter of the text, which keeps matching linear."""

Count = int | str
"""A number, or the text of an expression that is still to be worked out."""


class Pattern(NamedTuple):
    """A node of a parsed pattern. Its `kind` is "letters", "sequence", "choice" or "repeat"."""

    kind: str
    letters: str = ""
    parts: tuple["Pattern", ...] = ()
    least: Count = 1
    most: Count | None = 1

    @property
    def alphabet(self) -> str:
        """Every letter that can occur, in the order written."""
        return "".join(dict.fromkeys(self.letters + "".join(p.alphabet for p in self.parts)))

    @property
    def is_plain(self) -> bool:
        """True if any string of its alphabet matches, given the right length, as for `[a-z]+`."""
        if self.kind == "repeat":
            return self.parts[0].kind == "letters"
        return self.kind == "letters"

    def counts(self) -> list[str]:
        """Returns the repeat counts that are still text, here and in all the parts."""
        own = [count for count in (self.least, self.most) if isinstance(count, str)]
        return own + [count for part in self.parts for count in part.counts()]

    def with_counts(self, value: Callable[[str], Count]) -> "Pattern":
        """Returns the pattern with each count that is still text replaced by `value(count)`."""
        parts = tuple(part.with_counts(value) for part in self.parts)
        least, most = self.least, self.most
        if isinstance(least, str):
            least = value(least)
        if isinstance(most, str):
            most = value(most)
        return self._replace(parts=parts, least=least, most=most)


def parse_pattern(text: str) -> Pattern:
    # A pattern always matches the whole string, so the anchors ^ and $ are dropped.
    parser = _Parser(re.sub(r"^\^|(?<!\\)\$$", "", text))
    pattern = parser.choice(0)
    if parser.rest:
        raise BadSpec(r"the pattern has a ')' too many; write \) for the character")
    return pattern


class _Parser:
    """A recursive-descent parser. `rest` is the text that it has yet to read."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest):
            self.rest = self.rest[found.end() :]
        return found

    def choice(self, depth: int) -> Pattern:
        if depth > MOST_NESTING:
            raise BadSpec(f"brackets may nest {MOST_NESTING} deep; simplify the pattern")
        options = [self._sequence(depth)]
        while self._take(r" *\| *"):
            options.append(self._sequence(depth))
        if all(option.kind == "letters" for option in options):
            return _letters("".join(option.letters for option in options))
        if len(options) == 1:
            return options[0]
        return Pattern("choice", parts=tuple(options))

    def _sequence(self, depth: int) -> Pattern:
        parts = []
        while not re.match(r"$|\)| *\|", self.rest):
            part = self._single(depth)
            if found := self._take(r"[*+?]"):
                part = Pattern("repeat", "", (part,), *_REPEATS[found[0]])
            elif found := self._take(r"\{([^{}]*)\}"):
                part = Pattern("repeat", "", (part,), *_split_counts(found[1]))
            parts.append(part)
        if len(parts) == 1:
            return parts[0]
        return Pattern("sequence", parts=tuple(parts))

    def _single(self, depth: int) -> Pattern:
        if self._take(r"\((\?:)?"):
            inner = self.choice(depth + 1)
            if not self._take(r"\)"):
                raise BadSpec(r"the pattern lacks a ')'; write \( for the character")
            return inner
        if found := self._take(r"\[(\^?)((?:\\.|[^\]\\])+)\]"):
            inside = _letters(_expand_class(found[2])).letters
            is_negated = found[1]
            if is_negated:
                return _letters("".join(c for c in _PRINTABLE if c not in inside))
            return _letters(inside)
        if self._take(r"\."):
            return _letters(_PRINTABLE)
        if found := self._take(r"\\.|[^\[*+?{\\]"):
            return _letters(_expand_class(found[0]))
        sign = self.rest[0]
        raise BadSpec(f"the pattern cannot have {sign!r} here; write \\{sign} for the character")


def _split_counts(text: str) -> tuple[str, str | None]:
    """Splits the inside of `{least,most}` at its first comma outside brackets."""
    depth = 0
    for at, sign in enumerate(text):
        if sign == "(":
            depth += 1
        elif sign == ")":
            depth -= 1
        elif sign == "," and not depth:
            return text[:at].strip() or "0", text[at + 1 :].strip() or None
    return text, text


def _expand_class(text: str) -> str:
    """Expands the ranges and escapes of a character class into its letters."""
    letters = ""
    for found in re.finditer(r"([^\\])-([^\\])|\\(.)|.", text):
        first, last, escaped = found.groups()
        if first:
            if not 0 <= ord(last) - ord(first) < _MOST_LETTERS - len(letters):
                raise BadSpec(f"the range {found[0]} is backwards or too wide; write it like a-z")
            letters += "".join(map(chr, range(ord(first), ord(last) + 1)))
        elif not escaped:
            letters += found[0]
        elif escaped.isalnum() and escaped not in _ESCAPES:
            raise BadSpec(f"patterns have no {found[0]}; list the letters, as in [a-z]")
        else:
            letters += _ESCAPES.get(escaped, escaped)
    return letters


def _letters(letters: str) -> Pattern:
    if not letters or not letters.isprintable():
        raise BadSpec("a pattern needs printable letters; list them, as in [a-z]")
    return Pattern("letters", "".join(dict.fromkeys(letters)))


class Run(NamedTuple):
    """A stretch of a string, in which each letter could be any of these."""

    letters: str
    length: int


_Trail = tuple["_Trail", Run] | None
"""The runs that lead to a place in the text, as a linked list from the last."""
_Places = dict[int, _Trail]
"""The reachable positions in the text, each with one way to reach it."""


def matches(pattern: Pattern, text: str) -> bool:
    """Returns whether the whole text matches. The pattern's counts must be numbers.

    A match that would take more than linear work counts as none.
    """
    return len(text) in _Matcher(text).ends(pattern, {0: None})


@lru_cache(maxsize=256)
def runs_of(pattern: Pattern, text: str) -> tuple[Run, ...]:
    """Returns one way in which the text matches, as runs of letters. Empty if there is none."""
    trail = _Matcher(text).ends(pattern, {0: None}).get(len(text))
    runs = []
    while trail:
        trail, run = trail
        runs.append(run)
    return tuple(reversed(runs))


@lru_cache(maxsize=256)
def _any_number_of(letters: str) -> re.Pattern[str]:
    return re.compile(f"[{re.escape(letters)}]*")


class _Matcher:
    """Follows every way through a pattern at once, as a set of places in the text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._steps = _STEPS_PER_LETTER * (len(text) + 100)

    def ends(self, pattern: Pattern, starts: _Places) -> _Places:
        """Returns the positions at which the pattern can end, if it starts at any of `starts`."""
        self._steps -= len(starts) + 1
        if not starts or self._steps < 0:
            return {}
        if pattern.kind == "letters":
            text, run = self._text, Run(pattern.letters, 1)
            return {
                at + 1: (trail, run)
                for at, trail in starts.items()
                if at < len(text) and text[at] in run.letters
            }
        if pattern.kind == "choice":
            reached: _Places = {}
            for part in pattern.parts:
                reached |= self.ends(part, starts)
            return reached
        if pattern.kind == "sequence":
            for part in pattern.parts:
                starts = self.ends(part, starts)
            return starts

        least = int(pattern.least)
        if pattern.most is None:
            most = least + len(self._text)
        else:
            most = int(pattern.most)
        if least > most:
            return {}
        if pattern.is_plain and len(starts) == 1:
            return self._one_run(pattern.parts[0].letters, max(0, least), max(0, most), starts)
        return self._repeated(pattern.parts[0], least, most, starts)

    def _one_run(self, letters: str, least: int, most: int, starts: _Places) -> _Places:
        """Matches a repeated class from one start, as in a grid's row, with a single `re` call."""
        ((start, trail),) = starts.items()
        found = _any_number_of(letters).match(self._text, start, start + min(most, len(self._text)))
        longest = 0
        if found:
            longest = len(found[0])
        self._steps -= longest
        return {start + n: (trail, Run(letters, n)) for n in range(least, longest + 1)}

    def _repeated(self, part: Pattern, least: int, most: int, starts: _Places) -> _Places:
        # First the required repetitions, stopping early at a fixed point.
        for _ in range(least):
            before, starts = starts, self.ends(part, starts)
            if starts.keys() == before.keys():
                break

        # Then the optional ones, as a breadth-first search from the new positions.
        reached = dict(starts)
        for _ in range(most - least):
            ends = self.ends(part, starts)
            starts = {at: trail for at, trail in ends.items() if at not in reached}
            if not starts:
                break
            reached |= starts
        return reached
