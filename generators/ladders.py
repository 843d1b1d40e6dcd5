"""Boards whose best route only goes up, and depends on particular ladders."""

from generators.building_blocks import LADDER_ROOM, chain, embed, random_walks, way_in, way_out
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, ENDPOINTS, GOAL, MAX_ROLL, START, Jump

MOST_NEEDED_LADDERS = (GOAL - START - MAX_ROLL) // LADDER_ROOM
"""The most ladders that `chain` can fit between the start and the goal."""
_ALWAYS_NEEDED_LENGTH = 2 * MAX_ROLL - 1
"""A lone ladder this long outruns any slack in the walks before and after it."""


def ladder_chain(rng: Rng) -> list[Jump]:
    """A board whose best route needs each of 1 to 13 ladders."""
    ladders = rng.randint(1, rng.choice((3, MOST_NEEDED_LADDERS, MOST_NEEDED_LADDERS)))
    return surround(rng, chain(rng, START, GOAL, random_walks(rng, GOAL - START, ladders)))


def ladder_hops(rng: Rng) -> list[Jump]:
    """A board on which every roll but the last must land on a ladder."""
    walks = [rng.choice(DIE) for _ in range(rng.randint(2, 8))]
    return surround(rng, chain(rng, START, GOAL, walks))


def decisive_ladder(rng: Rng) -> list[Jump]:
    """A board with a needed ladder of any length. A short one needs a tight route around it."""
    length = rng.randint(1, ENDPOINTS[-1] - ENDPOINTS[0])
    if length < _ALWAYS_NEEDED_LENGTH:
        _, core = embed(rng, [(MAX_ROLL, MAX_ROLL + length)], MAX_ROLL + length)
        return surround(rng, core)
    foot = rng.randint(ENDPOINTS[0], ENDPOINTS[-1] - length)
    return surround(rng, _route_through(rng, foot, foot + length))


def edge_ladder(rng: Rng) -> list[Jump]:
    """A board with a needed ladder from cell 2, or to cell 99."""
    first, last = ENDPOINTS[0], ENDPOINTS[-1]
    top = rng.randint(first + _ALWAYS_NEEDED_LENGTH, last)
    foot = rng.randint(first, last - _ALWAYS_NEEDED_LENGTH)
    ladder = rng.choice(((first, top), (first, top), (foot, last), (foot, last), (first, last)))
    return surround(rng, _route_through(rng, *ladder))


def _route_through(rng: Rng, foot: int, top: int) -> list[Jump]:
    """Returns the given ladder, perhaps with further ladders before and after it."""
    core = [(foot, top)]
    if rng.chance(0.5):
        core += way_in(rng, max(START, foot - rng.choice(DIE)))
    if rng.chance(0.5):
        core += way_out(rng, top)
    return core
