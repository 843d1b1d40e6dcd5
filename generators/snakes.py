"""Boards whose best route goes down snakes, to a ladder that is slow to reach in any other way.

All are stacks of *lanes*. The token enters the top lane by ladder and walks to its end, where a
snake drops it at the beginning of the lane below. The bottom lane ends at the ladder to the finish.
"""

from itertools import pairwise
from typing import NamedTuple

from generators.building_blocks import any_slack, split
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, GOAL, MAX_PER_KIND, MAX_ROLL, START, Jump
from snakes_and_ladders.oracle import fewest_rolls

MOST_NEEDED_SNAKES = MAX_PER_KIND - (MAX_ROLL - 1)
"""The most snakes on a best route. The other five complete the wall before the finish."""

# The cells that a switchback needs besides its lanes: the two walls, the tops of the first, and one
# each for the start, a gap, the exit and the goal.
_WALLED_CELLS = 3 * MAX_ROLL + 4

# A *hurdle* is a ladder's foot that slows the walk along a lane by a cell. Each choice has the
# number of hurdles in some lanes. A switchback leaves 8 ladders to spare.
_HURDLES = ((), (), (2,), (5,), (3, 2), (4, 4), (5, 3))


class _Lane(NamedTuple):
    begin: int
    end: int


def _stack(bottom: int, walks: list[int], gaps: list[int]) -> tuple[list[_Lane], list[Jump]]:
    """Returns lanes from the bottom up, each a gap above the last, and the snakes between."""
    lanes = []
    for walk, gap in zip(walks, gaps, strict=True):
        lanes.append(_Lane(bottom + gap, bottom + gap + walk))
        bottom += gap + walk + 1
    return lanes, [(upper.end, lower.begin) for lower, upper in pairwise(lanes)]


def zigzag(rng: Rng, snakes: int, extra_rolls: int) -> list[Jump]:
    """Returns a stack without walls: the ladder in, the ladder out, then up to 5 needed snakes.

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
    """A board whose answer gets worse without its snakes."""
    while True:
        core = zigzag(rng, rng.choice((1, 1, 1, 2, 2, 3, 4)), rng.randint(0, 5))
        jumps = surround(rng, core)
        # Without the snakes their heads are plain cells, from which noise can, rarely, keep up.
        without_snakes = fewest_rolls([jump for jump in jumps if jump[0] < jump[1]])
        if without_snakes != fewest_rolls(core):
            return jumps


def snake_staircase(rng: Rng) -> list[Jump]:
    """A board whose best route needs each of 1 to 10 snakes."""
    # Both draws are clamped to favour an extreme: one snake, as long as the board allows.
    snakes = max(1, rng.randint(-1, MOST_NEEDED_SNAKES))
    skipped_share = min(1, 1.5 * rng.random())
    return surround(rng, _switchback(rng, _plan(rng, snakes, (), skipped_share)))


def long_detour(rng: Rng) -> list[Jump]:
    """A board whose walls force a detour of 19 to 25 rolls."""
    # Clamped to favour the most snakes, which the longest answers need.
    snakes = min(rng.randint(3, MOST_NEEDED_SNAKES + 3), MOST_NEEDED_SNAKES)
    return surround(rng, _switchback(rng, _plan(rng, snakes, rng.choice(_HURDLES), 0)))


class _Plan(NamedTuple):
    """The measurements of a *switchback*, which is a stack of lanes between two walls."""

    first_foot: int
    walks: list[int]
    hurdles: list[int]
    """The number of hurdles in each lane but the top one."""
    top_gap: int
    """Free cells under the top lane."""
    exit_gap: int
    """Cells between the wall of heads and the top of the ladder to the finish."""


def _plan(rng: Rng, snakes: int, hurdles: tuple[int, ...], skipped_share: float) -> _Plan:
    """Chooses the measurements of a switchback with so many needed snakes.

    Every walk is one cell longer than a whole number of rolls, so it wastes all that it can. The
    cells left over lengthen the walks a roll at a time, but for the `skipped_share` that ladders
    skip.
    """
    counts = [*hurdles] + [0] * (snakes - len(hurdles))
    order = rng.sample(range(snakes), snakes)
    # A lane needs two more rolls to hold hurdles, and the top one must hold their ladders' tops.
    least = [2 if count else 0 for count in counts]
    top_least = 2 if sum(hurdles) > 2 else 1

    spare = GOAL - _WALLED_CELLS - 2 * snakes + sum(hurdles) - MAX_ROLL * (sum(least) + top_least)
    rolls = int(spare * (1 - skipped_share)) // MAX_ROLL
    skipped = spare - rolls * MAX_ROLL
    if rng.chance(0.5):
        shift, top_gap, exit_gap = split(rng, skipped, 3)
    else:
        shift, top_gap, exit_gap = 0, skipped, 0
    approach, top_rolls, _final, *added = rng.sample(split(rng, rolls, snakes + 3), snakes + 3)

    walks = [1 + MAX_ROLL * (least[lane] + added[lane]) - counts[lane] for lane in order]
    return _Plan(
        first_foot=START + 1 + MAX_ROLL * approach + shift % MAX_ROLL,
        walks=[*walks, 1 + MAX_ROLL * (1 + top_least + top_rolls)],
        hurdles=[counts[lane] for lane in order],
        top_gap=MAX_ROLL - 1 + top_gap,
        exit_gap=exit_gap + shift - shift % MAX_ROLL,
    )


def _switchback(rng: Rng, plan: _Plan) -> list[Jump]:
    """Builds a switchback: six feet carry the token over the stack, and six heads end it."""
    feet = range(plan.first_foot, plan.first_foot + MAX_ROLL)
    (*lanes, top), links = _stack(feet.stop, plan.walks, [0] * len(plan.hurdles) + [plan.top_gap])
    entries = rng.sample(range(top.begin - MAX_ROLL + 1, top.begin + 1), MAX_ROLL)
    ladder_out = (lanes[0].end, top.end + 1 + plan.exit_gap)

    # The hurdles, and all of the wall but its last head, only lead back into the top lane.
    wall = range(top.end - MAX_ROLL + 1, top.end)
    futile = [*wall]
    for lane, count in zip(lanes, plan.hurdles, strict=True):
        futile += [lane.begin + roll for roll in DIE[MAX_ROLL - count :]]
    ends = rng.sample(range(top.begin + 1, wall.start), len(futile))
    return [*links, ladder_out, *zip(feet, entries, strict=True), *zip(futile, ends, strict=True)]
