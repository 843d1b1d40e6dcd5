"""Tells an output's verdict lines from its witnesses, for the comparison `first-line`.

A verdict is the part of an answer that is unique, such as YES or an optimum. A witness follows it,
such as the path that achieves it, and may differ between right programs.

The first line is a verdict. Nothing marks where a later answer starts, and to take a witness for a
verdict would accuse a right program. So later lines count only where their form leaves no doubt.
"""

import re
from itertools import zip_longest
from typing import NamedTuple

_FIRST = re.compile(rb"\S.*")
_LETTER = re.compile(rb"[A-Za-z]")
_COUNT = re.compile(rb"\s*(\d{1,9})[ \t\r]*\n")
_NO = rb"no|impossible|nie|ne"
_REFUSAL = re.compile(rb"-1\s*$|(?:%b)\b" % _NO, re.IGNORECASE)
"""A verdict that says there is no solution, and so has no witness."""


def _line_pattern(pattern: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"^[ \t]*(%b)[ \t\r]*$" % pattern, re.IGNORECASE | re.MULTILINE)


_NUMBERED = _line_pattern(rb"(?:case|test|scenario) #?\d+:.*")
_NUMBER = _line_pattern(rb"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|(?:no|impossible)\b.*")
# The families are apart because a word of one may be a witness after a word of another.
_WORD_FAMILIES = [
    _line_pattern(rb"(?:%b)\b.*" % words)
    for words in (
        rb"yes|no|possible|impossible",
        rb"tak|nie",
        rb"da|ne",
        rb"alice|bob|draw",
        rb"first|second|draw",
    )
]


class Line(NamedTuple):
    """A verdict line, and its offset in the output."""

    text: bytes
    start: int


def verdict_pairs(
    tests: int | None, output: bytes, answer: bytes
) -> list[tuple[Line | None, Line | None]]:
    """Pairs each verdict of the output with that of the answer. None marks a missing one.

    `tests` is the input's count of tests, if it may have one.
    """
    got, want = _first_line(output), _first_line(answer)
    if got is None or want is None:
        return [(got, want)]

    # The answer's first line shows which form the verdicts have.
    for form in (_NUMBERED, *_WORD_FAMILIES, _NUMBER):
        if form.match(want.text):
            break
    else:
        return [(got, want)]
    if not form.match(got.text):
        return [(got, want)]
    given, wanted = _Split.of(form, output), _Split.of(form, answer)
    if not _are_all_verdicts(form, given, wanted, tests):
        return [(got, want)]
    return list(zip_longest(given.verdicts, wanted.verdicts))


def is_verdict_word(line: bytes) -> bool:
    """Whether it starts with a word such as YES."""
    return any(family.match(line) for family in _WORD_FAMILIES)


def is_verdict_like(line: bytes) -> bool:
    """Whether it is a lone number, or starts with a word such as YES or with `Case #1:`."""
    return bool(_NUMBER.match(line) or _NUMBERED.match(line)) or is_verdict_word(line)


def count_of_tests(input: bytes) -> int | None:
    """Returns the number that is alone on the first line. It may also be one test's size."""
    match = _COUNT.match(input)
    if not match:
        return None
    return int(match[1])


class _Split(NamedTuple):
    """An output, cut at each line of one form."""

    verdicts: list[Line]
    witnesses: list[bytes]
    """The text that follows each verdict."""

    @classmethod
    def of(cls, form: re.Pattern[bytes], data: bytes) -> "_Split":
        matches = list(form.finditer(data))
        ends = [*(match.start() for match in matches[1:]), len(data)]
        return cls(
            [Line(match[1].rstrip(), match.start(1)) for match in matches],
            [data[match.end() : end].strip() for match, end in zip(matches, ends, strict=False)],
        )

    def alternates(self) -> bool:
        """Whether a witness follows each verdict, unless that says there is none."""
        for verdict, witness in zip(self.verdicts, self.witnesses, strict=True):
            # At the start, a 0 may be an optimum, and the next line the size of its witness.
            is_later_zero = verdict.text == b"0" and verdict is not self.verdicts[0]
            if not (witness or is_later_zero or _REFUSAL.match(verdict.text)):
                return False
        return True


def _are_all_verdicts(
    form: re.Pattern[bytes], given: _Split, wanted: _Split, tests: int | None
) -> bool:
    """Whether every line of this form is surely a verdict, and none is part of a witness."""
    if form is _NUMBERED:
        return True
    if form is not _NUMBER:
        witnesses = b"".join([*given.witnesses, *wanted.witnesses])
        if not witnesses:  # They may be one YES, and then a yes or a no for each item.
            return len(wanted.verdicts) == tests
        if not _LETTER.search(witnesses):
            return True

    # A witness may look like a verdict here, so the input must confirm how many there are.
    if len(wanted.verdicts) != tests or not (wanted.alternates() and given.alternates()):
        return False
    if not any([*given.witnesses[1:], *wanted.witnesses[1:]]):
        return False  # A last 0 or -1 may be a part of the first witness.
    if len(given.verdicts) != tests:
        is_short = len(given.verdicts) < tests
        return is_short and tests > 2 and all(wanted.witnesses)
    if tests == 2 and form is _NUMBER:
        # One test of size 2 may have an optimum, an array, a count of steps, and the steps.
        return any(_REFUSAL.match(line.text) for line in (*given.verdicts, *wanted.verdicts))
    return True


def _first_line(data: bytes) -> Line | None:
    match = _FIRST.search(data)
    if not match:
        return None
    return Line(match[0].rstrip(), match.start())
