"""Quotes a line of a submission for a report."""

from harness.execution.source import Source
from harness.text import clipped, visible

_WIDTH = 80


def quoted_line(source: Source, number: int) -> str:
    """Returns the line's place and text, as in "a.cpp:5 `sum += a[i];`"."""
    place = f"{visible(source.path.name)}:{number}"
    lines = source.text.split("\n")
    if not 1 <= number <= len(lines):
        return place  # A `#line` directive has changed the numbers.
    text = " ".join(lines[number - 1].split())
    return f"{place} `{clipped(visible(text), _WIDTH)}`"
