"""Picks the likeliest guess at what each number counts, as resizing cannot try them all."""

from itertools import islice
from typing import NamedTuple

from harness.inputs.text.cuts import Rows
from harness.inputs.text.document import Place
from harness.inputs.text.layouts import Across, Counter
from harness.inputs.text.outline import Outline

_MOST_HEADERS = 6
"""How many lines, from the top, are searched for counts."""
_LEAST_ACROSS = 3
"""The least count of tokens along a line. Too many lines have one or two by chance."""


class Counted(NamedTuple):
    """The lists whose length one number gives."""

    length: int
    across: list[Across]
    """The lists that run along a line."""
    rows: list[Rows]
    """The lists that run down the lines."""


def likeliest_counts(outline: Outline) -> dict[Place, Counted]:
    """Returns the numbers near the top that seem to count something, with their lists."""
    found: dict[Place, Counted] = {}
    counters = []
    listed: set[int] = set()
    """The lines that are already explained, and so hold no further count."""
    if outline.tests:
        tests = len(outline.tests) - 1
        found[Place(0, 0)] = Counted(tests, [], [Rows(outline.tests, tests)])
        listed.add(0)

    lone_lines = (run.start for run in outline.runs() if len(run) == 1)
    for line in islice(lone_lines, _MOST_HEADERS):
        if line in listed:
            continue
        for place in outline.counters(line):
            if place.column and line in listed:
                break
            counter = Counter(outline, place)
            across = _across(counter)
            listed.update(other for cut in across for other in cut.lines)
            found[place] = Counted(counter.count, across, [])
            counters.append(counter)

    for place, rows in _blocks(outline, counters).items():
        found[place].rows.append(rows)
    return {place: lists for place, lists in found.items() if lists.across or lists.rows}


def _across(counter: Counter) -> list[Across]:
    if counter.count >= _LEAST_ACROSS:
        for name in ("all", "own line", "own word"):
            if name in counter.across:
                return counter.across[name]
    return []


def _blocks(outline: Outline, counters: list[Counter]) -> dict[Place, Rows]:
    """Assigns a block of equally wide lines to each counter that has one, without overlaps.

    The end of any block fits a smaller number, so the longest is assigned first. Between n vertices
    and m = n - 1 edges, the number that fits exactly wins.
    """
    widths = outline.document.widths
    offers = [(counter.place, rows) for counter in counters for rows in counter.blocks.values()]
    offers.sort(key=lambda offer: (-len(offer[1].lines), offer[1].count))

    assigned: dict[Place, Rows] = {}
    for place, rows in offers:
        start, stop = rows.lines.start, rows.lines.stop
        is_block = stop - start > 1 and widths[start] and len(set(widths[start:stop])) == 1
        is_free = all(stop <= o.lines.start or o.lines.stop <= start for o in assigned.values())
        if is_block and is_free and place not in assigned:
            assigned[place] = rows
    return assigned
