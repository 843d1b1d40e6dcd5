"""An edit to a source text, and how it is applied."""

from typing import NamedTuple


class Change(NamedTuple):
    """Replaces `source[start:end]` with `text`."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """One candidate fix or mutant: changes that are applied together. Most have just one."""

    row: str
    """The name of the row of `table.TABLE` that proposed it."""
    changes: tuple[Change, ...]
    """In source order, and not overlapping."""

    def line_in(self, source: str) -> int:
        """Returns the 1-based line number of the first change."""
        return 1 + source.count("\n", 0, self.changes[0].start)

    def applied_to(self, source: str) -> str:
        """Returns the edited source. A line that a deletion would leave blank is removed."""
        for start, end, text in reversed(self.changes):
            if not text:
                start, end = _whole_lines_if_alone(source, start, end)
            source = source[:start] + text + source[end:]
        return source


def _whole_lines_if_alone(source: str, start: int, end: int) -> tuple[int, int]:
    """Widens a span to whole lines if those hold nothing else but whitespace."""
    line_start = source.rfind("\n", 0, start) + 1
    line_end = source.find("\n", end) + 1 or len(source)
    if source[line_start:start].strip() or source[end:line_end].strip():
        return start, end
    return line_start, line_end
