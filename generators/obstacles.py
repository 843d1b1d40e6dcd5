"""Boards on which the starts of jumps stand in the token's way."""

from bisect import bisect_right

from generators.building_blocks import LADDER_ROOM, MAX_SLACK, any_entry, snakes_at, way_in, way_out
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, ENDPOINTS, GOAL, MAX_ROLL, START, Jump

# The cell from which a 6 reaches the goal.
_LAST_SIX = GOAL - MAX_ROLL

# The cells for a head with a tight way in and a tight way out. Past 94 that takes more heads.
_BLOCKING_HEADS = (7, *range(13, 89), *range(_LAST_SIX, 99))


def blocking_snake(rng: Rng) -> list[Jump]:
    """A board on which a snake of any length costs a roll, as its head is on a run of sixes."""
    length = rng.randint(1, _BLOCKING_HEADS[-1] - ENDPOINTS[0])
    while True:
        high_enough = _BLOCKING_HEADS[bisect_right(_BLOCKING_HEADS, START + length) :]
        head = rng.choice(high_enough)
        entry = head - MAX_ROLL
        if head <= _LAST_SIX and entry > 2 * LADDER_ROOM and rng.chance(0.5):
            entry -= MAX_ROLL
        snake = (head, head - length)
        core = way_in(rng, entry) + way_out(rng, head)
        if head > _LAST_SIX:
            core += snakes_at(rng, range(_LAST_SIX, head), entry, core)
        if not any(snake[1] in jump for jump in core):
            return surround(rng, core, key=[snake])


def narrow_gate(rng: Rng) -> list[Jump]:
    """From a ladder's top, only one roll leads on in time, and it lands on a plain cell."""
    roll = rng.choice(DIE)
    at_finish = rng.chance(0.1)
    if at_finish:
        entry = _LAST_SIX - 1
    else:
        entry = any_entry(rng, roll + MAX_ROLL, allow_start=False)
    if at_finish or roll == MAX_ROLL or rng.chance(0.5):
        closed = DIE
    else:
        closed = DIE[roll:]
    core = way_in(rng, entry, lead=MAX_SLACK) + way_out(rng, entry + roll + MAX_ROLL)
    heads = [entry + other for other in closed if other != roll]
    return surround(rng, core, key=snakes_at(rng, heads, entry, core))


def snake_wall(rng: Rng) -> list[Jump]:
    """A board with six or more heads in a row, which only one ladder clears."""
    thickness = rng.choice((MAX_ROLL, MAX_ROLL, MAX_ROLL + 1, 2 * MAX_ROLL))
    first = rng.randint(thickness + MAX_ROLL, ENDPOINTS[-1] - thickness)
    wall = range(first, first + thickness)
    lure_foot, foot, lure_top = sorted(rng.sample(range(ENDPOINTS[0], first), 3))
    core = [(foot, rng.randint(wall.stop, ENDPOINTS[-1]))]
    if rng.chance(0.5):
        core.append((lure_foot, lure_top))
    return surround(rng, core, key=snakes_at(rng, wall, first, core))


def ladder_wall(rng: Rng) -> list[Jump]:
    return _wall_with_ladders(rng, MAX_ROLL)


def mixed_wall(rng: Rng) -> list[Jump]:
    return _wall_with_ladders(rng, rng.randint(1, MAX_ROLL - 1))


def _wall_with_ladders(rng: Rng, ladders: int) -> list[Jump]:
    """Six starts in a row, and just past them a bait: a good ladder that no roll can land on."""
    first = rng.randint(ENDPOINTS[0] + MAX_ROLL - ladders, ENDPOINTS[-1] - 2 * MAX_ROLL - 1)
    bait_foot = first + MAX_ROLL
    bait_top = rng.randint(max(_LAST_SIX, bait_foot + ladders + 1), ENDPOINTS[-1])
    highest = rng.randint(bait_foot + ladders, bait_top - 1)
    starts = rng.sample(range(first, bait_foot), MAX_ROLL)
    tops = rng.sample(range(bait_foot + 1, highest + 1), ladders)
    core = [(bait_foot, bait_top), *zip(starts[:ladders], tops, strict=True)]
    return surround(rng, core + snakes_at(rng, starts[ladders:], first, core))
