"""When an output counts as the answer, for problems without a checker."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import chain, islice, zip_longest

from harness.problem.verdict_lines import Line, count_of_tests, is_verdict_word, verdict_pairs
from harness.text import clipped, suggestion, visible

FIRST_LINE = "first-line"
"""Only the verdict line of each answer is compared, by its tokens."""
RULES = ("tokens", "lines", "exact", FIRST_LINE)
SPACED = "spaced"
"""The rule of testcase.ac: `lines`, except that a line break may stand for a space."""
WHITESPACE = "whitespace"
"""ICPC's `space_change_sensitive`: tokens, and exactly the same whitespace between them."""

_NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_SPACE = re.compile(rb"\s|\Z")
_TOKEN = re.compile(rb"\S+")
_TOKEN_OR_SPACE = re.compile(rb"\S+|\s+")
_CHUNK_BYTES = 1 << 16
_MOST_LAYOUT_LINES = 10_000
_ICPC_TOLERANCES = {
    "float_tolerance": "tolerance",
    "float_absolute_tolerance": "absolute_tolerance",
    "float_relative_tolerance": "relative_tolerance",
}


@dataclass(frozen=True)
class Comparison:
    """A rule for comparing an output with the answer."""

    rule: str = "tokens"
    tolerance: float | None = None
    """If set, tokens are compared, and numbers may be off by this much: absolute or relative."""
    ignore_case: bool = False
    """Of ASCII letters only, as on the judges."""
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    is_stated: bool = field(default=False, compare=False)
    """The user or the problem has named the rule, so what it forgives is no news."""
    is_one_test: bool = field(default=False, compare=False)
    """The spec has no tests, so an input's first number does not count the verdicts."""

    def difference(self, output: bytes, answer: bytes, input: bytes = b"") -> str | None:
        """None if `output` is right; else where it first differs.

        The input tells `first-line` how many answers there may be.
        """
        if self.rule == FIRST_LINE:
            if (unlike := self._unlike_verdict(output, answer, input)) is None:
                return None
            index, *lines = unlike
            got, want = (line.text if line else None for line in lines)
            return f"verdict {index + 1}: expected {_quoted(want)}, got {_quoted(got)}"
        if (found := self._first_unlike(output, answer)) is None:
            return None
        index, got, want = found
        unit = "token" if self._by_token else "line"
        return f"{unit} {index + 1}: expected {_quoted(want)}, got {_quoted(got)}"

    def locate(self, output: bytes, answer: bytes, input: bytes = b"") -> tuple[int, int] | None:
        """None if `output` is right; else the offsets, in each, at which they first differ."""
        if self.rule == FIRST_LINE:
            if (unlike := self._unlike_verdict(output, answer, input)) is None:
                return None
            _, given, wanted = unlike
            return given.start if given else len(output), wanted.start if wanted else len(answer)
        if (found := self._first_unlike(output, answer)) is None:
            return None
        index, got, want = found
        same = 0 if self._by_token else _shared_length(got or b"", want or b"")

        def offset(data: bytes, part: bytes | None) -> int:
            if part is None:
                return len(data)
            return next(islice(self._starts(data), index, None), len(data)) + same

        return offset(output, got), offset(answer, want)

    def only_case_differs(self, output: bytes, answer: bytes, input: bytes = b"") -> bool:
        """Whether a wrong output would be right if upper and lower case were the same."""
        lenient = replace(self, ignore_case=True)
        is_wrong = bool(self.difference(output, answer, input))
        return is_wrong and not lenient.difference(output, answer, input)

    def forgiven_layout(self, output: bytes, answer: bytes) -> str | None:
        """For a right output: where only a comparison of tokens lets its whitespace through.

        Hardly any judge minds whitespace at the end of a line, or of the output.
        """
        if output == answer or self.is_stated or self.rule != "tokens":
            return None
        rows = zip(BytesIO(output), BytesIO(answer), strict=False)
        for number, row in enumerate(islice(rows, _MOST_LAYOUT_LINES), 1):
            got, want = map(bytes.rstrip, row)
            if got != want and _TOKEN.sub(b"x", got) != _TOKEN.sub(b"x", want):
                return f"line {number}: expected {_quoted(want)}, got {_quoted(got)}"
        return None

    def for_checker(self, output: bytes) -> bytes:
        """The checkers of testcase.ac count on getting no whitespace at the end of a line."""
        if self.rule != SPACED:
            return output
        return b"\n".join(line.rstrip() for line in output.rstrip().split(b"\n"))

    @property
    def is_tolerant(self) -> bool:
        return (self.tolerance, self.absolute_tolerance, self.relative_tolerance) != (None,) * 3

    @property
    def _by_token(self) -> bool:
        return self.is_tolerant or self.rule in ("tokens", SPACED, WHITESPACE)

    def _unlike_verdict(
        self, output: bytes, answer: bytes, input: bytes
    ) -> tuple[int, Line | None, Line | None] | None:
        by_tokens = replace(self, rule="tokens")
        if not by_tokens.difference(output, answer):
            return None  # The lines may be broken in other places.
        tests = None if self.is_one_test else count_of_tests(input)
        for index, (got, want) in enumerate(verdict_pairs(tests, output, answer)):
            if got is None or want is None:
                return index, got, want
            text = got.text
            if text != want.text and want.text.isalpha() and is_verdict_word(want.text):
                text = text.split()[0]  # The witness may be on the same line.
            if by_tokens.difference(text, want.text):
                return index, got, want
        return None

    def _first_unlike(
        self, output: bytes, answer: bytes
    ) -> tuple[int, bytes | None, bytes | None] | None:
        end_matters = self.rule in ("exact", WHITESPACE)
        if output == answer or (not end_matters and output.rstrip() == answer.rstrip()):
            return None
        for index, (got, want) in enumerate(zip_longest(*map(self._split, (output, answer)))):
            if got != want and not self._alike(got, want):
                return index, got, want
        return None

    def _starts(self, data: bytes) -> Iterator[int]:
        """The offset of each piece of `_split`."""
        if self.rule == WHITESPACE or self.is_tolerant or self.rule == "tokens":
            if self.rule == WHITESPACE:
                pattern = _TOKEN_OR_SPACE
            else:
                pattern = _TOKEN
            yield from (match.start() for match in pattern.finditer(data))
            return
        start = 0
        for line in data.splitlines(keepends=True):
            yield start
            if self.rule == SPACED:
                yield from (start + space.end() for space in re.finditer(b" ", line.rstrip()))
            start += len(line)

    def _split(self, data: bytes) -> Iterable[bytes]:
        if self.rule == WHITESPACE:
            return (match[0] for match in _TOKEN_OR_SPACE.finditer(data))
        if self.is_tolerant or self.rule == "tokens":
            return chain.from_iterable(chunk.split() for chunk in _chunks(data))
        if self.rule == "exact":
            return data.splitlines(keepends=True)
        lines = (line.rstrip() for line in data.rstrip().splitlines())
        if self._by_token:
            return (word for line in lines for word in line.split(b" "))
        return lines

    def _alike(self, got: bytes | None, want: bytes | None) -> bool:
        if got is None or want is None:
            return False
        if self.ignore_case and got.lower() == want.lower():
            return True
        if not (self.is_tolerant and _NUMBER.fullmatch(got) and _NUMBER.fullmatch(want)):
            return False
        value, target = float(got), float(want)
        absolute = self.absolute_tolerance or self.tolerance or 0
        relative = self.relative_tolerance or self.tolerance or 0
        # The margin keeps a difference of exactly the tolerance from failing by rounding.
        allowed = max(absolute, relative * abs(target)) * (1 + 1e-9)
        return math.isfinite(target) and abs(value - target) <= allowed


def icpc_comparison(arguments: Sequence[str]) -> Comparison:
    """What ICPC's default checker does with these arguments. Raises ValueError for a bad one."""
    rule, ignore_case, tolerances = "tokens", True, {}
    words = iter(arguments)
    for word in words:
        if word == "case_sensitive":
            ignore_case = False
        elif word == "space_change_sensitive":
            rule = WHITESPACE
        elif word not in _ICPC_TOLERANCES:
            known = ("case_sensitive", "space_change_sensitive", *_ICPC_TOLERANCES)
            raise ValueError(f"the default checker takes no {word!r}; {suggestion(word, known)}")
        elif _NUMBER.fullmatch((value := next(words, "")).encode()) and float(value) >= 0:
            tolerances[_ICPC_TOLERANCES[word]] = float(value)
        else:
            raise ValueError(f"{word} is followed by {value!r}; write a number, such as 1e-6")
    return Comparison(
        rule, ignore_case=ignore_case, is_stated=True, is_one_test=False, **tolerances
    )


def _chunks(data: bytes) -> Iterator[bytes]:
    """Pieces that split no token, so that a long output's tokens never all exist at once."""
    start = 0
    while start < len(data):
        space = _SPACE.search(data, min(start + _CHUNK_BYTES, len(data)))
        if space:
            end = space.end()
        else:
            end = len(data)
        yield data[start:end]
        start = end


def _shared_length(first: bytes, second: bytes) -> int:
    unlike = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))


def _quoted(part: bytes | None) -> str:
    if part is None:
        return "nothing more"
    return f"'{clipped(visible(part[:200]), 40)}'"
