"""With no full fix: the lines on which an edit mends most of the failing cases."""

from collections.abc import Mapping

from harness.edits.edit import Edit
from harness.results.stress import FixHint

_MOST_HINTS = 3
_FEWEST_FAILURES = 3
"""Of fewer, almost any edit mends most."""


def hints_from(scores: Mapping[Edit, int], failing: int, source: str) -> tuple[FixHint, ...]:
    """`scores` has how many of `failing` cases each edit mends. Ties keep their order."""
    if failing < _FEWEST_FAILURES:
        return ()
    lines = source.split("\n")
    hints: dict[int, FixHint] = {}
    for edit, mended in sorted(scores.items(), key=lambda item: -item[1]):
        if 2 * mended > failing:
            line = edit.line_in(source)
            hints.setdefault(line, FixHint(line, lines[line - 1], mended, failing))
    return tuple(hints.values())[:_MOST_HINTS]
