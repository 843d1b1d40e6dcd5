"""The transcript of an interactive run, between a solution and an interactor."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from harness.text import clipped, counted, visible

KEPT_LINES = 40
"""How many lines of the end of a dialogue are kept."""
KEPT_LINE_BYTES = 400
"""How much of each line is kept."""


class Line(NamedTuple):
    """One line of a dialogue, without its line end. Only the start of a long one is kept."""

    by_solution: bool
    text: bytes


class Dialogue(NamedTuple):
    """The last lines of the exchange on one case."""

    lines: tuple[Line, ...]
    omitted: int
    """How many lines came before these."""
    deadlocked: bool = False
    """It was stopped because each side was waiting for the other."""
    stalled: bool = False
    """It ran out of time in what looked like a deadlock, though that could not be proved."""

    def shown(self, most: int = KEPT_LINES, width: int = 100) -> Iterator[str]:
        """Yields the last lines, escaped. As in ICPC's files, `<` is read and `>` is printed."""
        omitted = self.omitted + max(0, len(self.lines) - most)
        if omitted:
            yield f"… {counted(omitted, 'earlier line')}"
        for by_solution, text in self.lines[-most:]:
            arrow = ">" if by_solution else "<"
            yield f"{arrow} {clipped(visible(text), width)}"


class Transcript:
    """Collects a dialogue of any length, from pieces that need not be whole lines."""

    def __init__(self) -> None:
        self._lines: deque[tuple[bool, bytearray]] = deque(maxlen=KEPT_LINES)
        self._unfinished: dict[bool, bytearray] = {}
        self._count = 0
        self._turn_start = 0
        """The line count when the interactor last spoke."""
        self._turn_bytes = 0
        """How much the solution has printed since then."""

    def add(self, by_solution: bool, data: bytes) -> None:
        self._add(by_solution, data)
        if by_solution:
            self._turn_bytes += len(data)
        else:
            self._turn_start, self._turn_bytes = self._count, 0

    def retract(self, unread_bytes: int) -> None:
        """Leave out the solution's last turn, if the interactor has read none of it."""
        lines = self._count - self._turn_start
        if unread_bytes >= self._turn_bytes and lines < len(self._lines):
            self._count -= lines
            for _ in range(lines):
                self._lines.pop()

    def dialogue(self, deadlocked: bool = False, stalled: bool = False) -> Dialogue:
        lines = tuple(Line(who, bytes(text).removesuffix(b"\r")) for who, text in self._lines)
        return Dialogue(lines, self._count - len(lines), deadlocked, stalled)

    def _add(self, by_solution: bool, data: bytes) -> None:
        line = self._unfinished.get(by_solution)
        if line is not None:
            rest, line_end, data = data.partition(b"\n")
            line += rest[: KEPT_LINE_BYTES - len(line)]
            if line_end:
                del self._unfinished[by_solution]
        if not data:
            return

        text = data.removesuffix(b"\n")
        self._count += text.count(b"\n") + 1
        for piece in text.rsplit(b"\n", KEPT_LINES):
            self._lines.append((by_solution, bytearray(piece[:KEPT_LINE_BYTES])))
        # Without a final newline, this side's next piece continues the line.
        if len(text) == len(data):
            self._unfinished[by_solution] = self._lines[-1][1]
