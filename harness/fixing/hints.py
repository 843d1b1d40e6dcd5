"""Finds the lines on which an edit fixes most failing cases, for when there is no full fix."""

from collections.abc import Mapping

from harness.edits.edit import Edit
from harness.results.stress import FixHint

_MOST_HINTS = 3
_FEWEST_FAILURES = 3
"""With fewer failing cases there are no hints, as almost any edit would fix most."""


def hints_from(scores: Mapping[Edit, int], failing: int, source: str) -> tuple[FixHint, ...]:
    """Returns the best lines. `scores` has how many of the `failing` cases each edit fixes."""
    if failing < _FEWEST_FAILURES:
        return ()
    lines = source.split("\n")
    hints: dict[int, FixHint] = {}
    for edit, mended in sorted(scores.items(), key=lambda item: -item[1]):
        if 2 * mended > failing:
            line = edit.line_in(source)
            hints.setdefault(line, FixHint(line, lines[line - 1], mended, failing))
    return tuple(hints.values())[:_MOST_HINTS]
