"""Finds the simplest layout that reads every sample to its end, by uniform-cost search.

Each construct has a cost, lower for what statements use more often (candidates.py), and partial
layouts are extended cheapest first. The work is counted in steps, so the result never depends on
the clock.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from harness.inputs.draft.candidates import (
    REPEAT_COST,
    Costed,
    counts_of_tests,
    simple_items,
)
from harness.inputs.draft.layout import Field, Item, Layout, Line, Repeat, Row, Size
from harness.inputs.draft.place import Place
from harness.inputs.draft.reading import Reader

_STEPS = 250_000
"""The search's budget. Reading one row of one sample is a step."""
_STEPS_PER_ROW = 5
"""Added to the budget for each row, so that long samples can still be read several times."""
_MOST_ARRIVALS = 4
"""How many layouts that have read the same rows are extended.

More than one is, as they may differ in the counts that they offer to later lines.
"""
_MOST_BODIES = 80
"""How many bodies are tried for one repeat of several lines."""
_MOST_ITEMS = 20
"""The most items in a layout, or in the body of a repeat."""

# The steps that are charged for listing the items that may follow a partial layout.
_STEPS_PER_EXTENSION = 500
_STEPS_PER_EXTENDED_SAMPLE = 100


@dataclass(frozen=True)
class _Partial:
    """A layout of the first rows of the samples, its cost, and where it stops."""

    cost: float
    layout: Layout
    place: Place


def find_layout(samples: Sequence[Sequence[Row]], steps: int = _STEPS) -> Layout:
    """Returns the cheapest layout of the samples, which must have no blank rows.

    If the budget runs out first, it returns a layout of any number of lines of any length.
    """
    search = _Search(steps + _STEPS_PER_ROW * sum(map(len, samples)))
    for partial in search.layouts(Place(tuple(map(Reader, samples))), is_top_level=True):
        if not partial.place.rows_left:
            return partial.layout
    return (Repeat(None, (Line((Field(Size.rest_of_line()),)),)),)


class _Search:
    def __init__(self, steps: int) -> None:
        self._steps_left = steps

    def layouts(self, start: Place, is_top_level: bool) -> Iterator[_Partial]:
        """Yields the layouts that read on from `start` in every sample, the cheapest first.

        Only a top-level search proposes repeats of several lines, so those do not nest.
        """
        # Each entry is the next candidate of one iterator. Its successor is queued only when it is
        # popped, so candidates that cost more than the result are never read against the samples.
        queue: list[tuple[float, int, Item, _Partial, Iterator[Costed[Item]]]] = []
        order = count()  # Breaks ties in cost, since items cannot be compared.
        arrivals: Counter[tuple[int, ...]] = Counter()

        def offer_next(partial: _Partial, items: Iterator[Costed[Item]]) -> None:
            for cost, item in islice(items, 1):
                heapq.heappush(queue, (partial.cost + cost, next(order), item, partial, items))

        def extend(partial: _Partial) -> None:
            sample_count = len(partial.place.readers)
            self._steps_left -= _STEPS_PER_EXTENSION + _STEPS_PER_EXTENDED_SAMPLE * sample_count
            offer_next(partial, iter(simple_items(partial.place, partial.layout)))
            if is_top_level:
                for cost, stop in counts_of_tests(partial.place, partial.layout):
                    offer_next(partial, self._tests(partial.place, cost, Repeat(stop, ())))

        extend(_Partial(0, (), start))
        while queue and self._steps_left > 0:
            cost, _, item, before, items = heapq.heappop(queue)
            offer_next(before, items)
            place = self._after(before.place, item)
            if place is None or arrivals[place.rows_read] == _MOST_ARRIVALS:
                continue
            arrivals[place.rows_read] += 1
            partial = _Partial(cost, (*before.layout, item), place)
            yield partial
            if len(partial.layout) < _MOST_ITEMS:
                extend(partial)

    def _tests(self, place: Place, cost: float, empty_repeat: Repeat) -> Iterator[Costed[Item]]:
        """Yields repeats of several lines. Each body is found by a search of the first round."""
        body_place = place.entering(empty_repeat.stop)
        if not body_place.readers:
            return
        bodies = self.layouts(body_place.forgetting(empty_repeat.stop), is_top_level=False)
        for body in islice(bodies, _MOST_BODIES):
            # `simple_items` already offers the repeats of a single line.
            if len(body.layout) > 1 or not isinstance(body.layout[0], Line):
                yield cost + REPEAT_COST + body.cost, Repeat(empty_repeat.stop, body.layout)

    def _after(self, place: Place, item: Item) -> Place | None:
        """Returns the place after `item`, or None if it misfits a sample or reads no row at all."""
        readers = []
        for before in place.readers:
            reader = before.copy()
            readers.append(reader)
            fits = reader.read(item)
            self._steps_left -= 1 + reader.at - before.at
            if not fits:
                return None
        after = Place(tuple(readers))
        if after.rows_left < place.rows_left:
            return after
        return None
