"""A fast solver, for the bulk of the cases. The references confirm every reported failure."""

from collections.abc import Iterable
from functools import lru_cache

from snakes_and_ladders.board import GOAL, START, Board, Jump

_BIT = [1 << cell for cell in range(GOAL + 1)]


def waves(jumps: Iterable[Jump]) -> list[int]:
    """Returns the levels of a BFS as bit masks of cells, or [] if 100 cannot be reached.

    Wave k holds only cells where the token can rest after k rolls, among them all where it cannot
    rest sooner. The last wave is one roll from 100.
    """
    ends = {_BIT[start]: _BIT[end] for start, end in jumps}
    starts = sum(ends)
    found = []
    wave = _BIT[START]
    never_landed_on = 2 * _BIT[GOAL] - 1
    while wave:
        found.append(wave)
        # Rolls of 4 to 6 are those of 1 to 3, moved three cells on.
        low_rolls = wave << 1 | wave << 2 | wave << 3
        landings = (low_rolls | low_rolls << 3) & never_landed_on
        if landings >> GOAL:
            return found
        never_landed_on ^= landings

        jumping = landings & starts
        wave = landings ^ jumping
        while jumping:
            start = jumping & -jumping  # The lowest set bit.
            wave |= ends[start]
            jumping ^= start
    return []


def fewest_rolls(jumps: Iterable[Jump]) -> int | None:
    """Returns the answer, or None if 100 cannot be reached."""
    return len(waves(jumps)) or None


@lru_cache(maxsize=1024)  # The validator has asked the same of each board in the batch.
def fewest_rolls_in(text: str) -> int | None:
    return fewest_rolls(Board.parse(text).jumps)


def answer(text: str) -> str:
    return f"{fewest_rolls_in(text)}\n"
