"""An edit, and the source that it makes."""

from typing import NamedTuple


class Change(NamedTuple):
    """A new text for a stretch of the source."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """One idea for mending a program. Most have one change."""

    row: str
    """The name of the row of the table that made it."""
    changes: tuple[Change, ...]
    """In the order of the source. They do not overlap."""

    def line_in(self, source: str) -> int:
        return 1 + source.count("\n", 0, self.changes[0].start)

    def applied_to(self, source: str) -> str:
        """A line of which nothing is left goes whole."""
        for start, end, text in reversed(self.changes):
            if not text:
                start, end = _whole_lines_if_alone(source, start, end)
            source = source[:start] + text + source[end:]
        return source


def _whole_lines_if_alone(source: str, start: int, end: int) -> tuple[int, int]:
    line_start = source.rfind("\n", 0, start) + 1
    line_end = source.find("\n", end) + 1 or len(source)
    if source[line_start:start].strip() or source[end:line_end].strip():
        return start, end
    return line_start, line_end
