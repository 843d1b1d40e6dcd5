"""Boards whose best route only goes up, and depends on particular ladders."""

from generators.building_blocks import LADDER_ROOM, chain, embed, random_walks, way_in, way_out
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, ENDPOINTS, GOAL, MAX_ROLL, START, Jump

MOST_NEEDED_LADDERS = (GOAL - START - MAX_ROLL) // LADDER_ROOM
_ALWAYS_NEEDED_LENGTH = 2 * MAX_ROLL - 1
"""A lone ladder this long outruns any slack in the walks before and after it."""


def ladder_chain(rng: Rng) -> list[Jump]:
    ladders = rng.randint(1, rng.choice((3, MOST_NEEDED_LADDERS, MOST_NEEDED_LADDERS)))
    return surround(rng, chain(rng, START, GOAL, random_walks(rng, GOAL - START, ladders)))


def ladder_hops(rng: Rng) -> list[Jump]:
    walks = [rng.choice(DIE) for _ in range(rng.randint(2, 8))]
    return surround(rng, chain(rng, START, GOAL, walks))


def decisive_ladder(rng: Rng) -> list[Jump]:
    length = rng.randint(1, ENDPOINTS[-1] - ENDPOINTS[0])
    if length < _ALWAYS_NEEDED_LENGTH:
        _, core = embed(rng, [(MAX_ROLL, MAX_ROLL + length)], MAX_ROLL + length)
        return surround(rng, core)
    foot = rng.randint(ENDPOINTS[0], ENDPOINTS[-1] - length)
    return surround(rng, _through(rng, foot, foot + length))


def edge_ladder(rng: Rng) -> list[Jump]:
    first, last = ENDPOINTS[0], ENDPOINTS[-1]
    top = rng.randint(first + _ALWAYS_NEEDED_LENGTH, last)
    foot = rng.randint(first, last - _ALWAYS_NEEDED_LENGTH)
    ladder = rng.choice(((first, top), (first, top), (foot, last), (foot, last), (first, last)))
    return surround(rng, _through(rng, *ladder))


def _through(rng: Rng, foot: int, top: int) -> list[Jump]:
    core = [(foot, top)]
    if rng.chance(0.5):
        core += way_in(rng, max(START, foot - rng.choice(DIE)))
    if rng.chance(0.5):
        core += way_out(rng, top)
    return core
