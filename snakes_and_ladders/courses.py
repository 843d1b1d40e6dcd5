"""Small boards built around a route with no roll to spare, so that a slip changes the answer.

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
    """An endless stream of legal boards of 2 to about 10 jumps, the same for the same seed."""
    rng = Rng(seed)
    while True:
        jumps, landings = _route(rng, rng.choice(_PLANS))
        last_foot = jumps[-1][0]
        for _ in range(rng.choice((0, 1, 1, 1, 1, 1, 2))):
            jumps += _obstacle(rng, rng.choice(landings), last_foot)
        rng.shuffle(jumps)
        if board := completed(jumps):
            yield board


def completed(jumps: Sequence[Jump]) -> Board | None:
    """The legal board with these jumps, if any. A missing kind is put where it does least."""
    cells = {cell for jump in jumps for cell in jump}
    if len(cells) < 2 * len(jumps) or not all(_LOWEST <= cell <= _HIGHEST for cell in cells):
        return None
    board = Board.of(tuple(jumps))
    if not board.snakes:
        tail, head, *_ = (cell for cell in ENDPOINTS if cell not in cells)
        return completed([*jumps, (head, tail)])
    if not board.ladders:
        *_, foot, top = (cell for cell in ENDPOINTS if cell not in cells)
        return completed([*jumps, (foot, top)])
    fits = max(len(board.ladders), len(board.snakes)) <= MAX_PER_KIND
    return board if fits and fewest_rolls(jumps) else None


def _route(rng: Rng, plan: str) -> tuple[list[Jump], list[int]]:
    """The planned jumps, and the plain cells that the route lands on. They may be illegal."""
    jumps: list[Jump] = []
    landings: list[int] = []
    cell = furthest = START
    for index, kind in enumerate(plan):
        sixes = rng.randint(0, rng.choice((3, 14)) if len(plan) == 1 else 5 // len(plan))
        start = cell + SIX * sixes + (SIX if rng.chance(0.6) else rng.choice(DIE))
        landings += range(cell + SIX, start, SIX)
        furthest = max(furthest, start)
        if kind == "S":
            # Back into the stretch that the first ladder skipped, where the last one starts.
            cell = _between(rng, jumps[0][0] + 1, jumps[0][1] - 2)
        elif index + 1 < len(plan):
            cell = start + rng.randint(*((8, 80) if "S" in plan else (1, 35)))
        else:
            cell = _between(rng, _HIGHEST, min(furthest + 1, _HIGHEST))
            cell -= (cell - GOAL) % SIX if rng.chance(0.6) else 0
        jumps.append((start, cell))
    return jumps, [*landings, *range(cell + SIX, GOAL, SIX)] or [START + SIX]


def _obstacle(rng: Rng, landing: int, last_foot: int) -> list[Jump]:
    """A jump from `landing`, a wall of them just before it, or a short jump onto it."""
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
    """A cell from `near` to `far`, more often close to `near`."""
    return near + round((far - near) * rng.random() * rng.choice((0.2, 1)))
