"""When an output counts as the answer, for problems without a checker."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

from harness.text import clipped, visible

RULES = ("tokens", "lines", "exact")
SPACED = "spaced"
"""The rule of testcase.ac: `lines`, except that a line break may stand for a space."""

_NUMBER = re.compile(rb"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_SPACE = re.compile(rb"\s|\Z")
_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True)
class Comparison:
    rule: str = "tokens"
    tolerance: float | None = None
    """If set, tokens are compared, and numbers may be off by this much: absolute or relative."""

    def difference(self, output: bytes, answer: bytes) -> str | None:
        """None if `output` is right; else where it first differs."""
        if output == answer or (self.rule != "exact" and output.rstrip() == answer.rstrip()):
            return None
        unit = "token" if self._by_token else "line"
        for number, (got, want) in enumerate(zip_longest(*map(self._split, (output, answer))), 1):
            if got != want and not self._near(got, want):
                return f"{unit} {number}: expected {_quoted(want)}, got {_quoted(got)}"
        return None

    def for_checker(self, output: bytes) -> bytes:
        """The checkers of testcase.ac count on getting no whitespace at the end of a line."""
        if self.rule != SPACED:
            return output
        return b"\n".join(line.rstrip() for line in output.rstrip().split(b"\n"))

    @property
    def _by_token(self) -> bool:
        return self.tolerance is not None or self.rule in ("tokens", SPACED)

    def _split(self, data: bytes) -> Iterable[bytes]:
        if self.tolerance is not None or self.rule == "tokens":
            return chain.from_iterable(chunk.split() for chunk in _chunks(data))
        if self.rule == "exact":
            return data.splitlines(keepends=True)
        lines = (line.rstrip() for line in data.rstrip().splitlines())
        return (word for line in lines for word in line.split(b" ")) if self._by_token else lines

    def _near(self, got: bytes | None, want: bytes | None) -> bool:
        if self.tolerance is None or not all(_NUMBER.fullmatch(x or b"") for x in (got, want)):
            return False
        value, target = float(got or 0), float(want or 0)
        # The margin keeps a difference of exactly the tolerance from failing by rounding.
        allowed = self.tolerance * max(1, abs(target)) * (1 + 1e-9)
        return math.isfinite(target) and abs(value - target) <= allowed


def _chunks(data: bytes) -> Iterator[bytes]:
    """Pieces that split no token, so that a long output's tokens never all exist at once."""
    start = 0
    while start < len(data):
        space = _SPACE.search(data, min(start + _CHUNK_BYTES, len(data)))
        end = space.end() if space else len(data)
        yield data[start:end]
        start = end


def _quoted(part: bytes | None) -> str:
    return "nothing more" if part is None else f"'{clipped(visible(part[:200]), 40)}'"
