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
"""The most slack that a walk can have: its last roll is a 1."""

# The last cell after which there is room for a needed ladder and a final roll.
_LAST_EXIT = GOAL - LADDER_ROOM - MAX_ROLL


def rolls_for(walk: int) -> int:
    """Returns the fewest rolls that cover a walk of this many cells."""
    return -(-walk // MAX_ROLL)


def shifted(jumps: list[Jump], by: int) -> list[Jump]:
    return [(start + by, end + by) for start, end in jumps]


def split(rng: Rng, total: int, parts: int) -> list[int]:
    """Returns `parts` random numbers, none negative, that add up to `total`."""
    if parts == 1:
        return [total]
    cuts = [rng.randint(0, total) for _ in range(parts - 1)]
    cuts.sort()
    return list(map(sub, [*cuts, total], [0, *cuts]))


def any_slack(rng: Rng) -> int:
    """Returns a random slack: mostly an extreme, where one cell changes the number of rolls."""
    return rng.choice((0, 0, 0, 1, 2, 3, 4, 5, 5))


def chain(rng: Rng, origin: int, target: int, walks: list[int]) -> list[Jump]:
    """Returns a ladder after each walk but the last, all needed on the fastest way to `target`.

    Each is longer than the slack of the walks on its two sides, so none can be skipped for free.
    The distance must be at least 6 a roll, plus 1 a ladder, plus the slack of the inner walks.
    """
    # The slack of a walk is `-walk % MAX_ROLL`.
    min_lengths = [-before % MAX_ROLL + -after % MAX_ROLL + 1 for before, after in pairwise(walks)]
    extras = split(rng, target - origin - sum(walks) - sum(min_lengths), len(min_lengths))
    ladders = []
    for walk, length, extra in zip(walks, min_lengths, extras, strict=False):
        foot = origin + walk
        origin = foot + length + extra
        ladders.append((foot, origin))
    return ladders


def random_walks(rng: Rng, distance: int, ladders: int) -> list[int]:
    """Returns walks for a `chain` of so many ladders, with any number of rolls that fits."""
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
    """Returns ladders after which `entry` is the furthest resting cell, or [] if there is no room.

    At that time, every other route is more than `lead` cells behind.
    """
    target = entry - lead
    max_ladders = min(2, (target - START) // LADDER_ROOM)
    if not max_ladders:
        return []
    *walks, _ = random_walks(rng, target - START + MAX_ROLL, rng.randint(1, max_ladders))
    *earlier, (last_foot, _) = chain(rng, START, target, [*walks, 0])
    return [*earlier, (last_foot, entry)]


def way_out(rng: Rng, exit_cell: int, *, slack: int = 0) -> list[Jump]:
    """Returns a ladder to which the walk from `exit_cell` has this slack, or [] if none fits."""
    if exit_cell > _LAST_EXIT:
        return []
    first, last = random_walks(rng, GOAL - exit_cell, 1)
    return chain(rng, exit_cell, GOAL, [rolls_for(first) * MAX_ROLL - slack, last])


def any_entry(rng: Rng, width: int, *, allow_start: bool = True) -> int:
    """Returns a random entry for a stretch of this width, with room for tight ways in and out."""
    lowest = START + LADDER_ROOM + MAX_SLACK
    if allow_start and (rng.chance(0.2) or lowest + width > _LAST_EXIT):
        return START
    if rng.chance(0.15):
        return GOAL - MAX_ROLL - width
    return rng.randint(lowest, _LAST_EXIT - width)


def embed(rng: Rng, stretch: list[Jump], width: int) -> tuple[int, list[Jump]]:
    """Puts a stretch, given in cells from its entry, between tight ways in and out.

    Returns the entry and all the jumps.
    """
    entry = any_entry(rng, width)
    ladders_in = []
    if entry > START:
        ladders_in = way_in(rng, entry, lead=MAX_SLACK)
    return entry, ladders_in + shifted(stretch, entry) + way_out(rng, entry + width)


def snakes_at(rng: Rng, heads: Sequence[int], below: int, jumps: list[Jump]) -> list[Jump]:
    """Returns a snake on each head, with its tail on a cell under `below` that no jump uses."""
    taken = set(heads).union(*jumps)
    tails = rng.sample([cell for cell in range(START + 1, below) if cell not in taken], len(heads))
    return list(zip(heads, tails, strict=True))
