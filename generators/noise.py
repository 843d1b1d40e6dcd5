"""Adds *noise* to a built shape: random jumps, placed so that the shape decides the answer."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, filterfalse, starmap
from operator import lt, or_

from harness.hooks import Rng
from snakes_and_ladders.board import ENDPOINTS, GOAL, MAX_PER_KIND, MAX_ROLL, Jump
from snakes_and_ladders.oracle import waves

# Sets of cells are bit masks, as in oracle.waves. This has a membership test for each cell.
_CONTAINS_CELL = [(1 << cell).__and__ for cell in range(GOAL + 1)]
# For each cell, the mask of the six cells before it.
_ONE_ROLL_BEFORE = [((1 << MAX_ROLL) - 1) << cell >> MAX_ROLL for cell in range(GOAL + 1)]

# Each board draws its limit on noise from these. Little noise is the commonest, because noise can
# also hide a wrong program's false route.
_MOST_PER_KIND = (0, 0, 0, 2, 2, 5, 5, MAX_PER_KIND)


def surround(rng: Rng, core: list[Jump], key: Sequence[Jump] = ()) -> list[Jump]:
    """Returns a valid board's jumps, in any order: the core, the key jumps, and some noise.

    The built jumps must include a ladder. A route that would be best but for the key jumps is left
    free as well, for a wrong program to take.
    """
    jumps = [*core, *key]
    ladders = _count_ladders(jumps)
    snakes = len(jumps) - ladders
    most = rng.choice(_MOST_PER_KIND)
    more_ladders = min(rng.randint(0, most), MAX_PER_KIND - ladders)
    more_snakes = 0
    if most:
        more_snakes = min(rng.randint(0, most), MAX_PER_KIND - snakes)
    if more_ladders or more_snakes or not snakes:
        clear: Sequence[int] = ()
        if key:
            clear = _resting_cells(core, waves(core))
        # A valid board needs at least one snake.
        jumps += noise(rng, jumps, more_ladders, max(more_snakes, 1 - snakes), clear)
        while not snakes and _count_ladders(jumps) == len(jumps):
            jumps += noise(rng, jumps, 0, 1, clear)

    if rng.chance(0.25):
        jumps.sort(reverse=rng.chance(0.5))
    else:
        rng.shuffle(jumps)
    return jumps


def noise(
    rng: Rng,
    jumps: list[Jump],
    ladders: int,
    snakes: int,
    clear: Sequence[int] = (),
    persistence: int = 2,
) -> list[Jump]:
    """Returns up to so many more ladders and snakes, which leave the answer as it is.

    They open no new best route and leave an old one free: each either ends where the token could
    have been sooner, or starts too late to matter. They avoid the cells in `clear`. Each jump that
    is asked for adds `persistence` draws to the budget.
    """
    fronts = waves(jumps)
    reached = list(accumulate(fronts, or_))
    taken = set(clear).union(_resting_cells(jumps, fronts), *jumps)
    free = list(filterfalse(taken.__contains__, ENDPOINTS))

    added = []
    draw, left = rng.random, len(free)
    for attempt in range(persistence * (ladders + snakes + 1)):
        first = int(draw() * left)
        # Every third draw is for a short jump, which two free draws would seldom give.
        if attempt % 3 < 2:
            second = int(draw() * left)
        else:
            second = first - 1 - int(draw() * MAX_ROLL)
        start, end = free[first], free[second % left]

        # The fewest rolls that reach each cell. A jump must lead from the later to the earlier.
        start_rolls = bisect_left(reached, 1, key=_CONTAINS_CELL[start])
        end_rolls = bisect_left(reached, 1, key=_CONTAINS_CELL[end])
        if start_rolls == end_rolls < len(fronts):
            continue
        if start_rolls < end_rolls:
            start, end = end, start

        if start < end and ladders:
            ladders -= 1
        elif start > end and snakes:
            snakes -= 1
        else:
            continue
        added.append((start, end))
        if not ladders and not snakes:
            break
        free.remove(start)
        free.remove(end)
        left -= 2
    return added


def _count_ladders(jumps: list[Jump]) -> int:
    return sum(starmap(lt, jumps))


def _resting_cells(jumps: list[Jump], fronts: list[int]) -> list[int]:
    """Returns the cells of one best route, traced back from the goal through the BFS waves."""
    start_of = {end: start for start, end in jumps}
    cell = GOAL
    cells = [cell]
    for front in reversed(fronts):
        origins = front & _ONE_ROLL_BEFORE[cell]
        if not origins:  # The token came here by a jump.
            origins = front & _ONE_ROLL_BEFORE[start_of[cell]]
        cell = origins.bit_length() - 1
        cells.append(cell)
    return cells
