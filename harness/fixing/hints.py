"""Finds the lines on which an edit fixes most failing cases, for when there is no full fix."""

from collections.abc import Mapping

from harness.edits.edit import Edit
from harness.results.stress import FixHint

_MOST_HINTS = 3
_FEWEST_FAILURES = 3
"""With fewer failing cases there are no hints, as almost any edit would fix most."""


def hints_from(scores: Mapping[Edit, int], failure_count: int, source: str) -> tuple[FixHint, ...]:
    """Returns the best lines. `scores` has how many of the failing cases each edit fixes."""
    if failure_count < _FEWEST_FAILURES:
        return ()
    lines = source.split("\n")
    hints: dict[int, FixHint] = {}
    for edit, mended in sorted(scores.items(), key=lambda item: -item[1]):
        mends_most = 2 * mended > failure_count
        if mends_most:
            line = edit.line_in(source)
            hints.setdefault(line, FixHint(line, lines[line - 1], mended, failure_count))
    return tuple(hints.values())[:_MOST_HINTS]
