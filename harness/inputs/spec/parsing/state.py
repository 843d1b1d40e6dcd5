"""`Parsing`, the state that all the stages of parsing one spec share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec


class SpecWarning(NamedTuple):
    """A warning of how something was read, and of how to write its other meaning."""

    line: int
    message: str


class Parsing:
    """The line that is being parsed, and the warnings so far."""

    def __init__(self, at_face_value: bool = False) -> None:
        self.at_face_value = at_face_value
        """Whether to ignore ranges and first subscripts, and take each comma in the simplest way.

        This is a fallback. A stored spec must keep opening, and one may rely on that reading for a
        bound.
        """
        self.line = 1
        self._warnings: dict[SpecWarning, None] = {}

    @property
    def warnings(self) -> list[SpecWarning]:
        return sorted(self._warnings, key=lambda warning: warning.line)

    def warn(self, message: str, line: int | None = None) -> None:
        self._warnings[SpecWarning(line or self.line, message)] = None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Attaches `line` to each warning in the block, and to any `BadSpec` that has none."""
        self.line = line
        try:
            yield
        except BadSpec as error:
            error.line = error.line or line
            raise
