"""Boards on which the way that looks best is not, or is best but not allowed."""

from generators.building_blocks import LADDER_ROOM, MAX_SLACK, chain, embed, rolls_for, shifted
from generators.noise import surround
from harness.hooks import Rng
from snakes_and_ladders.board import DIE, GOAL, MAX_PER_KIND, MAX_ROLL, START, Jump

_WIDEST = 74
"""The widest stretch that `embed` can put anywhere but at the start."""


def tempting_ladder(rng: Rng) -> list[Jump]:
    """A board on which the nearest ladder loses to one further on."""
    walk = rng.randint(MAX_ROLL + 1, 5 * MAX_ROLL)
    return _duel(rng, [walk], rival_lead=-rng.randint(1, 2 * MAX_ROLL))


def more_jumps_win(rng: Rng) -> list[Jump]:
    """A board on which several ladders narrowly beat a single one."""
    return _duel(rng, _hops(rng), rival_lead=-rng.choice(DIE))


def fewer_jumps_win(rng: Rng) -> list[Jump]:
    """A board on which a single ladder narrowly beats several."""
    return _duel(rng, _hops(rng), rival_lead=rng.choice(DIE[:-1]))


def _hops(rng: Rng) -> list[int]:
    """Returns two to four walks of one roll each."""
    return [rng.choice(DIE) for _ in range(rng.randint(2, 4))]


def _duel(rng: Rng, walks: list[int], rival_lead: int) -> list[Jump]:
    """Returns a board with two routes: a ladder after each walk, or one rival ladder.

    The rival is a roll away, and passes all the others' feet. When those have been climbed, the
    rival's route is `rival_lead` cells ahead of theirs.
    """
    rolls = sum(map(rolls_for, walks))
    last_foot = walks[0]
    ladders = []
    if len(walks) > 1:
        last_foot = (LADDER_ROOM + MAX_SLACK) * (len(walks) - 1) + rng.choice(DIE)
        ladders = chain(rng, 0, last_foot, walks)

    walked_on = MAX_ROLL * (rolls - 1)
    lowest_top = last_foot + 1 + max(0, rival_lead)
    highest_top = _WIDEST - walked_on + min(0, rival_lead)
    rival_top = rng.randint(lowest_top, max(lowest_top, highest_top))
    rival_foot = rng.choice([roll for roll in DIE[:-1] if roll != walks[0]])
    last_top = rival_top + walked_on - rival_lead
    ladders.append((last_foot, last_top))

    rival = [(rival_foot, rival_top)]
    if rival_lead > 0:
        winner, loser = rival, ladders
    else:
        winner, loser = ladders, rival
    entry, core = embed(rng, loser, last_top + max(0, rival_lead))
    return surround(rng, core, key=shifted(winner, entry))


def ladder_in_the_way(rng: Rng) -> list[Jump]:
    """The only tight walk to a good ladder would have to decline a poor one."""
    rolls_before, rolls_between = rng.randint(1, 3), rng.randint(1, 3)
    poor_foot = MAX_ROLL * rolls_before
    good_foot = poor_foot + MAX_ROLL * rolls_between
    poor_top = good_foot + rng.randint(1, 3 * MAX_ROLL)
    good_top = rng.randint(poor_top + MAX_ROLL * rolls_between + 1, _WIDEST)
    entry, core = embed(rng, [(good_foot, good_top)], good_top)
    return surround(rng, core, key=shifted([(poor_foot, poor_top)], entry))


def row_in_the_way(rng: Rng) -> list[Jump]:
    """A jump starts on the only cell that is a roll from both the entry and a good ladder.

    The larger rolls are no way round it: they all land on poor ladders, which pass the good one.
    """
    roll = rng.choice(DIE[1:])
    good_foot = roll + MAX_ROLL
    good_top = rng.randint(good_foot + 2 * MAX_ROLL + 1, _WIDEST)
    poor_top, *poor_tops = rng.sample(
        range(good_foot + 1, good_top - MAX_ROLL), MAX_ROLL + 1 - roll
    )
    if rng.chance(0.7):
        blocker = (roll, rng.randint(1, roll - 1))  # A snake.
    else:
        blocker = (roll, poor_top)
    stretch = [(good_foot, good_top), *zip(DIE[roll:], poor_tops, strict=True)]
    entry, core = embed(rng, stretch, good_top)
    return surround(rng, core, key=shifted([blocker], entry))


def ladder_fan(rng: Rng) -> list[Jump]:
    """Early ladders spread the search over the board, and the token that stayed behind wins."""
    rolls = rng.randint(2, 4)
    foot = START + MAX_ROLL * rolls - rng.choice(DIE) + 1
    if rng.chance(0.5):
        top = rng.randint(GOAL - MAX_ROLL, GOAL - 1)
        wall = range(0)
        decoy_ends = range(foot + 1, GOAL - MAX_ROLL * rolls)
    else:
        top = GOAL - 1
        wall = range(GOAL - 1 - MAX_ROLL, GOAL - 1)
        decoy_ends = range(foot + 1, wall.start)

    # The decoys leave free the cells that a run of sixes lands on.
    feet = [cell for cell in range(START + 1, foot) if (cell - START) % MAX_ROLL]
    feet = feet[: rng.randint(len(DIE) - 1, MAX_PER_KIND - 1)]
    ends = rng.sample(decoy_ends, len(feet) + len(wall))
    return surround(rng, [(foot, top), *zip([*feet, *wall], ends, strict=True)])
