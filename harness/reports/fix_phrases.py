"""The wording about `--fix` that all report formats share. All results are escaped for display."""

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
    """Returns a sentence on how the search for a fix ended."""
    if fix := search.fix:
        text = f"one edit mends it, and the result passes {counted(fix.cases, 'case')}"
        if fix.doubts:
            text += f", with {counted(len(fix.doubts), 'doubt')}"
        return text
    if search.obstacle:
        return f"no search for a fix: {visible(search.obstacle)}"
    return f"no fix among {counted(search.edits, 'edit')}"


def hints(result: Result, search: FixSearch) -> list[tuple[str, str, str]]:
    """Returns a row for each hint: (file:line, how many failing cases it mends, source text)."""
    return [
        (
            f"{phrases.name(result)}:{hint.line}",
            f"{hint.mended:,} of {hint.failing:,}",
            clipped(visible(hint.text.strip().replace("\t", " ")), _HINT_WIDTH),
        )
        for hint in search.hints
    ]


def changes(result: Result, fix: Fix) -> list[tuple[str, list[str]]]:
    """Returns (file:line, diff lines with their - or +) for each place that a fix changes."""
    places: list[tuple[str, list[str]]] = []
    next_number = None
    for number, line in _changed_lines(fix.diff):
        if number != next_number:
            places.append((f"{phrases.name(result)}:{number}", []))
        sign = line[0]
        text = line[1:].removeprefix("\ufeff").removesuffix("\r")
        places[-1][1].append(sign + visible(text, keep="\t").expandtabs(_TAB_WIDTH))
        if sign == "-":
            next_number = number + 1
        else:
            next_number = number
    return places


def _changed_lines(diff: str) -> Iterator[tuple[int, str]]:
    """Yields each - and + line, with the number of the old line that it removes or precedes."""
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
