"""Compares an output with the answer, for problems without a checker."""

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
"""About how much of an output is split into tokens at a time."""
_MOST_LAYOUT_LINES = 10_000
"""How many lines `forgiven_layout` looks at."""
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
    """Whether case is ignored: of ASCII letters only, as on the judges."""
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    is_stated: bool = field(default=False, compare=False)
    """Whether the user or the problem named the rule, so that what it forgives needs no note."""
    is_one_test: bool = field(default=False, compare=False)
    """Whether the spec has no tests, so that an input's first number is no count of verdicts."""

    def difference(self, output: bytes, answer: bytes, input: bytes = b"") -> str | None:
        """Returns None if `output` is right, or else a sentence on where it first differs.

        The input tells `first-line` how many answers there may be.
        """
        if self.rule == FIRST_LINE:
            wrong_verdict = self._first_wrong_verdict(output, answer, input)
            if wrong_verdict is None:
                return None
            index, given, wanted = wrong_verdict
            got = given.text if given else None
            want = wanted.text if wanted else None
            return f"verdict {index + 1}: expected {_quoted(want)}, got {_quoted(got)}"

        found = self._first_mismatch(output, answer)
        if found is None:
            return None
        index, got, want = found
        unit = "token" if self._by_token else "line"
        return f"{unit} {index + 1}: expected {_quoted(want)}, got {_quoted(got)}"

    def locate(self, output: bytes, answer: bytes, input: bytes = b"") -> tuple[int, int] | None:
        """Returns the offsets in `output` and `answer` of their first difference, or None."""
        if self.rule == FIRST_LINE:
            wrong_verdict = self._first_wrong_verdict(output, answer, input)
            if wrong_verdict is None:
                return None
            _, given, wanted = wrong_verdict
            output_offset = given.start if given else len(output)
            answer_offset = wanted.start if wanted else len(answer)
            return output_offset, answer_offset

        found = self._first_mismatch(output, answer)
        if found is None:
            return None
        index, got, want = found
        # Within a line, point at the first byte that differs. A token is pointed at as a whole.
        same = 0
        if not self._by_token:
            same = _shared_length(got or b"", want or b"")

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
        """Returns the first line of a right output whose whitespace differs from the answer's.

        Only a comparison of tokens lets that through. Whitespace at the end of a line or of the
        output is not reported, as hardly any judge minds it.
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
        """Returns `output` as a checker gets it. Those of testcase.ac expect no trailing spaces."""
        if self.rule != SPACED:
            return output
        return b"\n".join(line.rstrip() for line in output.rstrip().split(b"\n"))

    @property
    def is_tolerant(self) -> bool:
        return (self.tolerance, self.absolute_tolerance, self.relative_tolerance) != (None,) * 3

    @property
    def _by_token(self) -> bool:
        return self.is_tolerant or self.rule in ("tokens", SPACED, WHITESPACE)

    def _first_wrong_verdict(
        self, output: bytes, answer: bytes, input: bytes
    ) -> tuple[int, Line | None, Line | None] | None:
        """Returns (index, the output's line, the answer's line) of the first wrong verdict."""
        by_tokens = replace(self, rule="tokens")
        if not by_tokens.difference(output, answer):
            return None  # The lines may be broken in other places.

        tests = None
        if not self.is_one_test:
            tests = count_of_tests(input)
        for index, (got, want) in enumerate(verdict_pairs(tests, output, answer)):
            if got is None or want is None:
                return index, got, want
            text = got.text
            if text != want.text and want.text.isalpha() and is_verdict_word(want.text):
                text = text.split()[0]  # The witness may be on the same line.
            if by_tokens.difference(text, want.text):
                return index, got, want
        return None

    def _first_mismatch(
        self, output: bytes, answer: bytes
    ) -> tuple[int, bytes | None, bytes | None] | None:
        """Returns (index, the output's piece, the answer's piece) of the first difference.

        A piece is a token or a line, and is None past the end.
        """
        end_matters = self.rule in ("exact", WHITESPACE)
        if output == answer or (not end_matters and output.rstrip() == answer.rstrip()):
            return None
        for index, (got, want) in enumerate(zip_longest(*map(self._split, (output, answer)))):
            if got != want and not self._are_equivalent(got, want):
                return index, got, want
        return None

    def _starts(self, data: bytes) -> Iterator[int]:
        """Yields the offset of each piece of `_split`."""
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
        """Splits `data` into the pieces that the rule compares: tokens or lines."""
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

    def _are_equivalent(self, got: bytes | None, want: bytes | None) -> bool:
        """Whether two unequal pieces count as the same, by case or within the tolerance."""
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
    """Returns the rule of ICPC's default checker. Raises ValueError for a bad argument."""
    rule = "tokens"
    ignore_case = True
    tolerances = {}
    words = iter(arguments)
    for word in words:
        if word == "case_sensitive":
            ignore_case = False
        elif word == "space_change_sensitive":
            rule = WHITESPACE
        elif word not in _ICPC_TOLERANCES:
            known = ("case_sensitive", "space_change_sensitive", *_ICPC_TOLERANCES)
            raise ValueError(f"the default checker takes no {word!r}; {suggestion(word, known)}")
        else:
            value = next(words, "")
            if not (_NUMBER.fullmatch(value.encode()) and float(value) >= 0):
                raise ValueError(f"{word} is followed by {value!r}; write a number, such as 1e-6")
            tolerances[_ICPC_TOLERANCES[word]] = float(value)
    return Comparison(
        rule, ignore_case=ignore_case, is_stated=True, is_one_test=False, **tolerances
    )


def _chunks(data: bytes) -> Iterator[bytes]:
    """Yields chunks that split no token, so that a long output's tokens never all exist at once."""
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
    """Returns the length of the common prefix."""
    differing = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _quoted(part: bytes | None) -> str:
    if part is None:
        return "nothing more"
    return f"'{clipped(visible(part[:200]), 40)}'"
