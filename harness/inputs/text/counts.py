"""The likeliest guess at what each number counts, for resizing, which cannot try them all."""

from itertools import islice
from typing import NamedTuple

from harness.inputs.text.cuts import Rows
from harness.inputs.text.document import Place
from harness.inputs.text.layouts import Across, Counter
from harness.inputs.text.outline import Outline

_MOST_HEADERS = 6
_LEAST_ACROSS = 3
"""Too many lines have one or two tokens by chance."""


class Counted(NamedTuple):
    """The lists whose length one number gives."""

    length: int
    across: list[Across]
    rows: list[Rows]


def likeliest_counts(outline: Outline) -> dict[Place, Counted]:
    """The numbers near the top that seem to count something."""
    found: dict[Place, Counted] = {}
    counters = []
    listed: set[int] = set()
    if outline.tests:
        tests = len(outline.tests) - 1
        found[Place(0, 0)] = Counted(tests, [], [Rows(outline.tests, tests)])
        listed.add(0)
    lone_lines = (run.start for run in outline.runs() if len(run) == 1)
    for line in islice(lone_lines, _MOST_HEADERS):
        for place in outline.counters(line) if line not in listed else ():
            if place.column and line in listed:
                break
            counter = Counter(outline, place)
            across = _across(counter)
            listed.update(other for cut in across for other in cut.lines)
            found[place] = Counted(counter.count, across, [])
            counters.append(counter)
    for place, rows in _blocks(outline, counters).items():
        found[place].rows.append(rows)
    return {place: each for place, each in found.items() if each.across or each.rows}


def _across(counter: Counter) -> list[Across]:
    if counter.count >= _LEAST_ACROSS:
        for name in ("all", "own line", "own word"):
            if name in counter.across:
                return counter.across[name]
    return []


def _blocks(outline: Outline, counters: list[Counter]) -> dict[Place, Rows]:
    """A block of equally wide lines for each counter that has one. No two of them overlap.

    The end of any block fits a smaller number, so the longest is dealt first. Between n vertices
    and m = n - 1 edges, the number that fits exactly wins.
    """
    widths = outline.document.widths
    offers = [(counter.place, rows) for counter in counters for rows in counter.blocks.values()]
    offers.sort(key=lambda offer: (-len(offer[1].lines), offer[1].count))
    dealt: dict[Place, Rows] = {}
    for place, rows in offers:
        start, stop = rows.lines.start, rows.lines.stop
        is_block = stop - start > 1 and widths[start] and len(set(widths[start:stop])) == 1
        is_free = all(stop <= o.lines.start or o.lines.stop <= start for o in dealt.values())
        if is_block and is_free and place not in dealt:
            dealt[place] = rows
    return dealt
