"""Boards whose best route goes down snakes, to a ladder that is slow to reach in any other way.

All are stacks of *lanes*. The token enters the top lane by ladder and walks to its end, where a
snake drops it at the beginning of the lane below. The bottom lane ends at the ladder to the finish.
"""

from itertools import pairwise
from typing import NamedTuple

from generators.layout import any_slack, split
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import GOAL, MAX_PER_KIND, MAX_ROLL, START, Jump
from snakes_and_ladders.oracle import fewest_rolls

MOST_NEEDED_SNAKES = MAX_PER_KIND - (MAX_ROLL - 1)
"""The other five snakes complete the wall that keeps the token from walking to the finish."""

# Ladder feet that slow the walk along a lane, a cell each. A switchback leaves 8 ladders to spare.
_HURDLES = ((), (), (2,), (5,), (3, 2), (4, 4), (5, 3))


class _Lane(NamedTuple):
    begin: int
    end: int


def _stack(bottom: int, walks: list[int], gaps: list[int]) -> tuple[list[_Lane], list[Jump]]:
    """Lanes from the bottom up, each a gap above the last, and the snakes that join them."""
    lanes = []
    for walk, gap in zip(walks, gaps, strict=True):
        lanes.append(_Lane(bottom + gap, bottom + gap + walk))
        bottom += gap + walk + 1
    return lanes, [(upper.end, lower.begin) for lower, upper in pairwise(lanes)]


def zigzag(rng: Rng, snakes: int, extra_rolls: int) -> list[Jump]:
    """The ladder in, the ladder out, then up to 5 needed snakes. It needs no walls.

    The stack lies so far from both ends of the board that walking to it or from it is too slow.
    """
    while True:
        rolls = [1 + extra for extra in split(rng, extra_rolls, snakes + 3)]
        rng.shuffle(rolls)
        first_walk, *walks, last_walk = [count * MAX_ROLL - any_slack(rng) for count in rolls]
        lowest = START + 1 + MAX_ROLL * sum(rolls[:-1]) - walks[0]
        highest_entry = GOAL - 1 - MAX_ROLL * sum(rolls[1:])
        spare = highest_entry - lowest - sum(walks[:-1]) - snakes
        if spare >= 0:
            break
        extra_rolls = max(0, extra_rolls - 1)
    if rng.chance(0.3):
        gaps = [rng.randint(0, spare)] + [0] * snakes
    else:
        gaps = split(rng, spare, snakes + 2)[:-1]
    lanes, links = _stack(lowest, walks, gaps)
    return [(START + first_walk, lanes[-1].begin), (lanes[0].end, GOAL - last_walk), *links]


def snake_beneficial(rng: Rng) -> list[Jump]:
    while True:
        core = zigzag(rng, rng.choice((1, 1, 1, 2, 2, 3, 4)), rng.randint(0, 5))
        jumps = surround(rng, core)
        # Without the snakes their heads are plain cells, from which noise can, rarely, keep up.
        without_snakes = fewest_rolls([jump for jump in jumps if jump[0] < jump[1]])
        if without_snakes != fewest_rolls(core):
            return jumps


def snake_staircase(rng: Rng) -> list[Jump]:
    snakes = max(1, rng.randint(-1, MOST_NEEDED_SNAKES))
    return surround(rng, _switchback(rng, snakes, (), skipped_share=min(1, 1.5 * rng.random())))


def long_detour(rng: Rng) -> list[Jump]:
    snakes = min(rng.randint(3, MOST_NEEDED_SNAKES + 3), MOST_NEEDED_SNAKES)
    return surround(rng, _switchback(rng, snakes, rng.choice(_HURDLES), skipped_share=0))


def _switchback(
    rng: Rng, snakes: int, hurdles: tuple[int, ...], skipped_share: float
) -> list[Jump]:
    """A stack between walls: six feet carry the token over it, and six heads end its top lane.

    Every walk starts one cell past a whole number of rolls, so it wastes all it can. The cells
    left over lengthen the walks, a roll at a time, except for the share that ladders skip.
    """
    # The least rolls to add: a lane needs room for its hurdles, the top one for the unused ends.
    extra = [2] * len(hurdles) + [0] * (snakes - len(hurdles))
    order = rng.sample(range(snakes), snakes)
    top_extra = 2 if sum(hurdles) > 2 else 1
    fixed_cells = 3 * MAX_ROLL + 4 + 2 * snakes - sum(hurdles)
    spare = GOAL - fixed_cells - MAX_ROLL * (sum(extra) + top_extra)
    rolls = int(spare * (1 - skipped_share)) // MAX_ROLL
    skipped = spare - rolls * MAX_ROLL
    # What the ladders in skip makes the first snake longer.
    shift, skipped_below, skipped_above = (
        split(rng, skipped, 3) if rng.chance(0.5) else (0, skipped, 0)
    )
    approach, top_rolls, _, *added = rng.sample(split(rng, rolls, snakes + 3), snakes + 3)

    feet_in = [*hurdles] + [0] * (snakes - len(hurdles))
    walks = [1 + MAX_ROLL * (extra[lane] + added[lane]) - feet_in[lane] for lane in order]
    walks.append(1 + MAX_ROLL * (1 + top_extra + top_rolls))
    first_foot = START + 1 + MAX_ROLL * approach + shift % MAX_ROLL
    gaps = [0] * snakes + [MAX_ROLL - 1 + skipped_below]
    lanes, jumps = _stack(first_foot + MAX_ROLL, walks, gaps)
    top = lanes[-1]
    jumps.append((lanes[0].end, top.end + 1 + skipped_above + shift - shift % MAX_ROLL))

    entries = rng.sample(range(top.begin - MAX_ROLL + 1, top.begin + 1), MAX_ROLL)
    jumps += zip(range(first_foot, first_foot + MAX_ROLL), entries, strict=True)
    wall = range(top.end - MAX_ROLL + 1, top.end)
    wasted = [*wall]
    for lane, index in zip(lanes, order, strict=False):
        wasted += range(lane.begin + MAX_ROLL + 1 - feet_in[index], lane.begin + MAX_ROLL + 1)
    ends = rng.sample(range(top.begin + 1, wall.start), len(wasted))
    return [*jumps, *zip(wasted, ends, strict=True)]
