"""The fast answer, for the bulk of the cases. The references confirm every reported failure."""

from collections.abc import Iterable
from functools import lru_cache

from snakes_and_ladders.board import GOAL, START, Board, Jump

_BIT = [1 << cell for cell in range(GOAL + 1)]


def fewest_rolls(jumps: Iterable[Jump]) -> int | None:
    """The answer, or None if 100 cannot be reached: a BFS whose sets of cells are bit masks."""
    ends = {_BIT[start]: _BIT[end] for start, end in jumps}
    starts = sum(ends)
    frontier, never_landed_on, rolls = _BIT[START], 2 * _BIT[GOAL] - 1, 0
    while frontier:
        rolls += 1
        low_rolls = frontier << 1 | frontier << 2 | frontier << 3
        landings = (low_rolls | low_rolls << 3) & never_landed_on
        if landings >> GOAL:
            return rolls
        never_landed_on ^= landings
        jumping = landings & starts
        frontier = landings ^ jumping
        while jumping:
            start = jumping & -jumping
            frontier |= ends[start]
            jumping ^= start
    return None


@lru_cache(maxsize=1)  # The validator has just asked the same, to see that 100 can be reached.
def fewest_rolls_in(text: str) -> int | None:
    return fewest_rolls(Board.parse(text).jumps)


def answer(text: str) -> str:
    return f"{fewest_rolls_in(text)}\n"
