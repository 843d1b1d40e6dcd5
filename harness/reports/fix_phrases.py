"""What every kind of report says of a search for a fix. All that is returned is safe to show."""

import re
from collections.abc import Iterator

from harness.reports import phrases
from harness.results.stress import Fix, FixSearch, Result
from harness.text import clipped, counted, visible

_HUNK_HEADER = re.compile(r"@@ -(\d+)(?:,(\d+))? ")
_TAB_WIDTH = 4
_HINT_WIDTH = 60

HINT_HEADING = "a hint, not a fix: an edit on such a line mends some of the failing cases"


def outcome(search: FixSearch) -> str:
    if fix := search.fix:
        doubts = f", with {counted(len(fix.doubts), 'doubt')}" if fix.doubts else ""
        return f"one edit mends it, and the result passes {counted(fix.cases, 'case')}{doubts}"
    if search.obstacle:
        return f"no search for a fix: {visible(search.obstacle)}"
    return f"no fix among {counted(search.edits, 'edit')}"


def hints(result: Result, search: FixSearch) -> list[tuple[str, str, str]]:
    """For each, its place, how many cases an edit there mends, and its text."""
    return [
        (
            f"{phrases.name(result)}:{hint.line}",
            f"{hint.mended:,} of {hint.failing:,}",
            clipped(visible(hint.text.strip().replace("\t", " ")), _HINT_WIDTH),
        )
        for hint in search.hints
    ]


def changes(result: Result, fix: Fix) -> list[tuple[str, list[str]]]:
    """For each place that the fix changes, its name, and its lines with their - or +."""
    places: list[tuple[str, list[str]]] = []
    next_number = None
    for number, line in _changed_lines(fix.diff):
        if number != next_number:
            places.append((f"{phrases.name(result)}:{number}", []))
        sign, text = line[0], line[1:].removeprefix("\ufeff").removesuffix("\r")
        places[-1][1].append(sign + visible(text, keep="\t").expandtabs(_TAB_WIDTH))
        if sign == "-":
            next_number = number + 1
        else:
            next_number = number
    return places


def _changed_lines(diff: str) -> Iterator[tuple[int, str]]:
    """The - and + lines, each with the number of the old line that it removes or goes before."""
    number = 0
    for line in diff.split("\n")[2:]:  # The first two name the file.
        if header := _HUNK_HEADER.match(line):
            number = int(header[1])
            if header[2] == "0":  # A hunk without old lines goes by the line before it.
                number += 1
        if line.startswith(("-", "+")):
            yield number, line
        if line.startswith(("-", " ")):
            number += 1
