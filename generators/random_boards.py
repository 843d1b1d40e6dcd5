"""Boards whose jumps fall at random. Each family fixes only how many there are, and where."""

from collections.abc import Sequence

from generators.building_blocks import MAX_SLACK, any_entry, way_in, way_out
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import ENDPOINTS, GOAL, MAX_PER_KIND, MAX_ROLL, START, Jump
from snakes_and_ladders.oracle import fewest_rolls, waves


def uniform(rng: Rng) -> list[Jump]:
    return _scatter(rng, rng.randint(1, MAX_PER_KIND), rng.randint(1, MAX_PER_KIND))


def smallest(rng: Rng) -> list[Jump]:
    return _scatter(rng, 1, 1)


def largest(rng: Rng) -> list[Jump]:
    return _scatter(rng, MAX_PER_KIND, MAX_PER_KIND)


def short_jumps(rng: Rng) -> list[Jump]:
    """A board whose jumps are all short: at most 6 to 18 cells."""
    longest = rng.randint(MAX_ROLL, 3 * MAX_ROLL)
    while True:
        ladders, snakes = rng.randint(1, MAX_PER_KIND), rng.randint(1, MAX_PER_KIND)
        taken: set[int] = set()
        jumps: list[Jump] = []
        while len(jumps) < ladders + snakes:
            low = rng.choice(ENDPOINTS)
            high = low + rng.randint(1, longest)
            if high < GOAL and low not in taken and high not in taken:
                taken.update((low, high))
                if len(jumps) < ladders:
                    jumps.append((low, high))
                else:
                    jumps.append((high, low))
        if fewest_rolls(jumps):
            return jumps


def crowded_start(rng: Rng) -> list[Jump]:
    return _tangle(rng, START, _tangle_width(rng))


def crowded_middle(rng: Rng) -> list[Jump]:
    width = _tangle_width(rng)
    return _tangle(rng, any_entry(rng, width + MAX_ROLL, allow_start=False), width)


def crowded_finish(rng: Rng) -> list[Jump]:
    width = _tangle_width(rng)
    return _tangle(rng, ENDPOINTS[-1] - width, width)


def _tangle_width(rng: Rng) -> int:
    return rng.randint(MAX_ROLL + 1, 4 * MAX_ROLL)


def _tangle(rng: Rng, entry: int, width: int) -> list[Jump]:
    """Returns a board with jumps on half or more of the `width` cells after `entry`."""
    last = entry + width
    count = rng.randint(-(-width // 4), width // 2)
    ladders = rng.randint(1, count - 1)
    jumps = _scatter(rng, ladders, count - ladders, range(entry + 1, last + 1))
    jumps += way_in(rng, entry)

    # The way out starts at the furthest cell of the first BFS wave to get through the tangle.
    furthest = GOAL
    for wave in waves(jumps):
        if wave >> last:
            furthest = wave.bit_length() - 1
            break
    # With no slack, a program that loses a cell in the tangle shows it; with most, one that gains.
    return surround(rng, jumps + way_out(rng, furthest, slack=rng.choice((0, MAX_SLACK))))


def _scatter(rng: Rng, ladders: int, snakes: int, cells: Sequence[int] = ENDPOINTS) -> list[Jump]:
    """Returns so many ladders and snakes on random `cells`, such that 100 can be reached."""
    while True:
        ends = iter(rng.sample(cells, 2 * (ladders + snakes)))
        jumps = []
        for index, (one, other) in enumerate(zip(ends, ends, strict=True)):
            should_rise = index < ladders
            if (one < other) == should_rise:
                jumps.append((one, other))
            else:
                jumps.append((other, one))
        # It takes six heads in a row to cut the board in two.
        if snakes < MAX_ROLL or fewest_rolls(jumps):
            return jumps
