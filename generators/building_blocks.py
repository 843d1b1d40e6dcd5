"""The parts from which shapes are built: walks, chains of ladders, and ways in and out.

A *walk* is a distance covered by rolling alone. Its *slack* is the number of cells by which its
rolls could have gone further. A walk without slack is *tight*: one lost cell costs a roll. That
is how a small feature comes to decide the answer.
"""

from collections.abc import Sequence
from itertools import pairwise
from operator import sub

from harness.hooks import Rng
from snakes_and_ladders.board import GOAL, MAX_ROLL, START, Jump

LADDER_ROOM = MAX_ROLL + 1
"""The least distance in which a ladder can be needed: a full roll, and one cell gained."""

MAX_SLACK = MAX_ROLL - 1

_LAST_EXIT = GOAL - LADDER_ROOM - MAX_ROLL


def rolls_for(walk: int) -> int:
    return -(-walk // MAX_ROLL)


def shifted(jumps: list[Jump], by: int) -> list[Jump]:
    return [(start + by, end + by) for start, end in jumps]


def split(rng: Rng, total: int, parts: int) -> list[int]:
    """`parts` numbers, none negative, that add up to `total`."""
    if parts == 1:
        return [total]
    cuts = [rng.randint(0, total) for _ in range(parts - 1)]
    cuts.sort()
    return list(map(sub, [*cuts, total], [0, *cuts]))


def any_slack(rng: Rng) -> int:
    """Mostly an extreme, where one cell more or one fewer changes the number of rolls."""
    return rng.choice((0, 0, 0, 1, 2, 3, 4, 5, 5))


def chain(rng: Rng, origin: int, target: int, walks: list[int]) -> list[Jump]:
    """A ladder after each walk but the last, such that the fastest way to `target` takes all.

    Each is longer than the slack of the walks on its two sides, so none can be skipped for free.
    The distance must be at least 6 a roll, plus 1 a ladder, plus the slack of the inner walks.
    """
    least = [-before % MAX_ROLL + -after % MAX_ROLL + 1 for before, after in pairwise(walks)]
    extras = split(rng, target - origin - sum(walks) - sum(least), len(least))
    ladders = []
    for walk, length, extra in zip(walks, least, extras, strict=False):
        foot = origin + walk
        origin = foot + length + extra
        ladders.append((foot, origin))
    return ladders


def random_walks(rng: Rng, distance: int, ladders: int) -> list[int]:
    """Walks for a `chain` of so many ladders, with any number of rolls that fits the distance."""
    spare_rolls, spare = divmod(distance - ladders * LADDER_ROOM - MAX_ROLL, MAX_ROLL)
    extra_rolls = rng.randint(0, spare_rolls)
    spare += (spare_rolls - extra_rolls) * MAX_ROLL
    walks = [MAX_ROLL * (1 + extra) for extra in split(rng, extra_rolls, ladders + 1)]
    for index in range(ladders + 1):
        slack = any_slack(rng)
        if 0 < index < ladders:
            slack = min(slack, spare)
            spare -= slack
        walks[index] -= slack
    return walks


def way_in(rng: Rng, entry: int, *, lead: int = 0) -> list[Jump]:
    """Ladders after which `entry` is the furthest resting cell. Empty if there is no room.

    At that time, every other route is more than `lead` cells behind.
    """
    target = entry - lead
    most = min(2, (target - START) // LADDER_ROOM)
    if not most:
        return []
    *walks, _ = random_walks(rng, target - START + MAX_ROLL, rng.randint(1, most))
    *earlier, (last_foot, _) = chain(rng, START, target, [*walks, 0])
    return [*earlier, (last_foot, entry)]


def way_out(rng: Rng, exit_cell: int, *, slack: int = 0) -> list[Jump]:
    """A ladder that makes the walk from `exit_cell` have this slack. Empty if there is no room."""
    if exit_cell > _LAST_EXIT:
        return []
    first, last = random_walks(rng, GOAL - exit_cell, 1)
    return chain(rng, exit_cell, GOAL, [rolls_for(first) * MAX_ROLL - slack, last])


def any_entry(rng: Rng, width: int, *, allow_start: bool = True) -> int:
    """Where a stretch of this width may begin so that both its ways, in and out, are tight."""
    lowest = START + LADDER_ROOM + MAX_SLACK
    if allow_start and (rng.chance(0.2) or lowest + width > _LAST_EXIT):
        return START
    if rng.chance(0.15):
        return GOAL - MAX_ROLL - width
    return rng.randint(lowest, _LAST_EXIT - width)


def embed(rng: Rng, stretch: list[Jump], width: int) -> tuple[int, list[Jump]]:
    """Put a stretch, given in cells from its entry, between tight ways in and out.

    Returns the entry and all the jumps.
    """
    entry = any_entry(rng, width)
    ladders_in = way_in(rng, entry, lead=MAX_SLACK) if entry > START else []
    return entry, ladders_in + shifted(stretch, entry) + way_out(rng, entry + width)


def snakes_at(rng: Rng, heads: Sequence[int], below: int, jumps: list[Jump]) -> list[Jump]:
    """A snake on each head, with its tail on a cell under `below` that no jump uses."""
    taken = set(heads).union(*jumps)
    tails = rng.sample([cell for cell in range(START + 1, below) if cell not in taken], len(heads))
    return list(zip(heads, tails, strict=True))
