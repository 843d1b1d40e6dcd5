"""Boards that fill the queue of a correct BFS, so that a queue with too few slots loses cells."""

from generators.building_blocks import split
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, GOAL, MAX_ROLL, START, Jump

_BLOCK = 1 + MAX_ROLL
"""The cells taken up by a hub (a jump's end), and the six that it reaches."""

_LAST_ROLL = range(GOAL - MAX_ROLL, GOAL)
"""The cells from which one roll reaches the goal."""


def wide_frontier(rng: Rng) -> list[Jump]:
    """Jumps to 8 to 12 hubs, which are queued first and each add six new cells: 46 to 66 wait.

    One of those cells is the top of the only ladder that reaches 100 in time. There is no noise,
    because a jump to a cell that is already queued narrows the frontier.
    """
    count = MAX_ROLL + rng.choice((2, 3, 4, 5, 6, 6, 6))
    cell = START + _BLOCK
    hubs = []
    for gap in split(rng, _LAST_ROLL[0] - cell - count * _BLOCK, count + 1)[:count]:
        hubs.append(cell + gap)
        cell += gap + _BLOCK

    # The outermost hubs wait for the second roll: the lowest so that there is a snake, and the
    # highest so that a walk from it is too late.
    lowest, *inner, highest = hubs
    rng.shuffle(inner)
    second = [lowest, highest, *inner[MAX_ROLL:]]
    rng.shuffle(second)
    hubs = inner[:MAX_ROLL] + second

    # Most programs try the rolls upwards. The landings are listed in the order of their queue.
    if rng.chance(0.8):
        rolls = DIE
    else:
        rolls = DIE[::-1]
    landings = [hub + roll for hub in (START, *hubs) for roll in rolls]
    jumps = list(zip(landings, hubs, strict=False))

    # A full ring loses its oldest cells, and a capped queue its newest.
    waiting = landings[count:]
    feet = rng.choice((waiting[:MAX_ROLL], waiting[-MAX_ROLL:], waiting, waiting))
    jumps.append((rng.choice(feet), rng.choice(_LAST_ROLL)))
    rng.shuffle(jumps)
    return jumps
