"""Picks the likeliest guess at what each number counts, as resizing cannot try them all."""

from itertools import islice
from typing import NamedTuple

from harness.inputs.text.cuts import Rows
from harness.inputs.text.document import Place
from harness.inputs.text.layouts import Counter, ListAcross
from harness.inputs.text.outline import Outline

_MOST_HEADERS = 6
"""How many lines, from the top, are searched for counts."""
_LEAST_ACROSS = 3
"""The least count of tokens along a line. Too many lines have one or two by chance."""


class CountedLists(NamedTuple):
    """The lists whose length one number gives."""

    length: int
    across: list[ListAcross]
    """The lists that run along a line."""
    rows: list[Rows]
    """The lists that run down the lines."""


def likeliest_counts(outline: Outline) -> dict[Place, CountedLists]:
    """Returns the numbers near the top that seem to count something, with their lists."""
    found: dict[Place, CountedLists] = {}
    counters = []
    explained_lines: set[int] = set()  # These hold no further count.
    if outline.tests:
        tests = len(outline.tests) - 1
        found[Place(0, 0)] = CountedLists(tests, [], [Rows(outline.tests, tests)])
        explained_lines.add(0)

    lone_lines = (run.start for run in outline.runs() if len(run) == 1)
    for line in islice(lone_lines, _MOST_HEADERS):
        if line in explained_lines:
            continue
        for place in outline.counters(line):
            # An earlier number of this line may have turned out to count the rest of it.
            if place.column > 0 and line in explained_lines:
                break
            counter = Counter(outline, place)
            across = _across(counter)
            explained_lines.update(other for cut in across for other in cut.lines)
            found[place] = CountedLists(counter.count, across, [])
            counters.append(counter)

    for place, rows in _blocks(outline, counters).items():
        found[place].rows.append(rows)
    return {place: lists for place, lists in found.items() if lists.across or lists.rows}


def _across(counter: Counter) -> list[ListAcross]:
    if counter.count >= _LEAST_ACROSS:
        for name in ("all", "own line", "own word"):
            if name in counter.across:
                return counter.across[name]
    return []


def _blocks(outline: Outline, counters: list[Counter]) -> dict[Place, Rows]:
    """Assigns a block of equally wide lines to each counter that has one, without overlaps.

    A smaller number would also fit the last lines of a block, so the longest offer is taken first.
    If both n and m = n - 1 could count a block of m edges, m wins, as it fits exactly.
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
