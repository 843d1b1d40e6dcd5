"""Generates *courses*: small boards whose route has no roll to spare, so a slip changes the answer.

On a uniform board most jumps do not matter and most routes have slack. Here the route is planned
first, mostly in sixes, and further jumps start on the very cells that it lands on.
"""

from collections.abc import Iterator, Sequence

from harness.rng import Rng
from snakes_and_ladders.board import DIE, ENDPOINTS, GOAL, MAX_PER_KIND, START, Board, Jump
from snakes_and_ladders.oracle import fewest_rolls

SIX = DIE[-1]
_LOWEST, _HIGHEST = ENDPOINTS[0], ENDPOINTS[-1]
# The jumps that a route takes in turn: L is a ladder and S a snake.
_PLANS = ("L", "L", "L", "L", "LL", "LL", "LLL", "LSL", "LSL", "LSL", "LSSL")


def courses(seed: int) -> Iterator[Board]:
    """Endlessly yields legal boards of 2 to about 10 jumps, the same for the same seed."""
    rng = Rng(seed)
    while True:
        jumps, landings = _route(rng, rng.choice(_PLANS))
        last_foot = jumps[-1][0]
        for _ in range(rng.choice((0, 1, 1, 1, 1, 1, 2))):
            jumps += _obstacle(rng, rng.choice(landings), last_foot)
        rng.shuffle(jumps)
        if board := legal_board(jumps):
            yield board


def legal_board(jumps: Sequence[Jump]) -> Board | None:
    """Returns a legal board with these jumps, or None if there is none.

    If there is no snake or no ladder, a short one is added where it matters least.
    """
    cells = {cell for jump in jumps for cell in jump}
    if len(cells) < 2 * len(jumps) or not all(_LOWEST <= cell <= _HIGHEST for cell in cells):
        return None

    board = Board.of(tuple(jumps))
    if not board.snakes:
        tail, head, *_ = (cell for cell in ENDPOINTS if cell not in cells)
        return legal_board([*jumps, (head, tail)])
    if not board.ladders:
        *_, foot, top = (cell for cell in ENDPOINTS if cell not in cells)
        return legal_board([*jumps, (foot, top)])
    fits = max(len(board.ladders), len(board.snakes)) <= MAX_PER_KIND
    if fits and fewest_rolls(jumps):
        return board
    return None


def _route(rng: Rng, plan: str) -> tuple[list[Jump], list[int]]:
    """Returns the jumps of `plan`, which may be illegal, and the plain cells that it lands on."""
    jumps: list[Jump] = []
    landings: list[int] = []
    cell = furthest = START
    for index, jump_kind in enumerate(plan):
        # The walk to the jump's start: some sixes, and a last roll.
        if len(plan) == 1:
            max_sixes = rng.choice((3, 14))
        else:
            max_sixes = 5 // len(plan)
        sixes = rng.randint(0, max_sixes)
        if rng.chance(0.6):
            last_roll = SIX
        else:
            last_roll = rng.choice(DIE)
        start = cell + SIX * sixes + last_roll
        landings += range(cell + SIX, start, SIX)
        furthest = max(furthest, start)

        if jump_kind == "S":
            # Back into the stretch that the first ladder skipped, where the last one starts.
            cell = _between(rng, jumps[0][0] + 1, jumps[0][1] - 2)
        elif index + 1 < len(plan):
            if "S" in plan:
                cell = start + rng.randint(8, 80)  # A snake will lead back into this stretch.
            else:
                cell = start + rng.randint(1, 35)
        else:
            cell = _between(rng, _HIGHEST, min(furthest + 1, _HIGHEST))
            if rng.chance(0.6):
                cell -= (cell - GOAL) % SIX  # Whole sixes from the goal.
        jumps.append((start, cell))

    landings += range(cell + SIX, GOAL, SIX)
    return jumps, landings or [START + SIX]


def _obstacle(rng: Rng, landing: int, last_foot: int) -> list[Jump]:
    """Returns a jump from `landing`, a wall of jumps that ends there, or a short jump onto it."""
    if rng.chance(0.15):
        return [(landing + rng.choice((-1, 1, 1)) * rng.choice(DIE), landing)]
    width = rng.choice((1, 1, 1, 1, 1, 1, 2, 5))
    if landing < last_foot and rng.chance(0.7):
        # A ladder is in the way only if it overshoots a better one.
        end = _between(rng, last_foot + width, _HIGHEST)
    else:
        end = _between(rng, landing - width, _LOWEST)
    return [(landing - offset, end - offset) for offset in range(width)]


def _between(rng: Rng, near: int, far: int) -> int:
    """Returns a random cell from `near` to `far`, more often close to `near`."""
    return near + round((far - near) * rng.random() * rng.choice((0.2, 1)))
