"""Mutates a board into a nearby one, for the search by cost.

No step knows what makes any program slow. Small ones tune a board; bold ones repeat, move or
remove whole parts of it, because a cost that grows by multiplication is built of repeated parts.
"""

from collections.abc import Callable

from generators.building_blocks import shifted
from harness.hooks import Rng
from snakes_and_ladders.board import ENDPOINTS, MAX_PER_KIND, MAX_ROLL, Board, Jump
from snakes_and_ladders.oracle import fewest_rolls


def mutate(text: str, rng: Rng) -> str:
    """Returns a valid board that differs from the given one by one step or by a few."""
    original = Board.parse(text)
    while True:
        jumps = list(original.jumps)
        for _ in range(rng.choice((1, 2, 2, 4, 4))):
            step = rng.choice(_STEPS)
            # A step that leaves no jump is skipped.
            jumps = _without_clashes(step(rng, jumps)) or jumps
        board = _with_both_kinds(rng, jumps)
        if board != original and fewest_rolls(board.jumps):
            return str(board)


def _without_clashes(jumps: list[Jump]) -> list[Jump]:
    """Returns the jumps that fit on one board. Of two that share a cell, the later one stays."""
    taken: set[int] = set()
    kept = []
    for jump in reversed(jumps):
        start, end = jump
        if start != end and start in ENDPOINTS and end in ENDPOINTS and taken.isdisjoint(jump):
            taken.update(jump)
            kept.append(jump)
    return kept[::-1]


def _with_both_kinds(rng: Rng, jumps: list[Jump]) -> Board:
    """Returns a board with legal counts. A missing kind gets a short jump, which changes least."""
    while True:
        board = Board.of(jumps)
        # Cut first: jumps of one kind could take every cell, and leave the other kind no room.
        board = Board(board.ladders[-MAX_PER_KIND:], board.snakes[-MAX_PER_KIND:])
        if board.ladders and board.snakes:
            return board
        jumps = _without_clashes([_short_jump(rng, rng.choice(ENDPOINTS)), *board.jumps])


def _offset(rng: Rng, most: int = MAX_ROLL) -> int:
    """Returns a random distance from 1 to `most`, in either direction."""
    return rng.randint(1, most) * rng.choice((-1, 1))


def _short_jump(rng: Rng, start: int) -> Jump:
    return start, start + _offset(rng)


def _neighbourhood(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    """Returns a random jump, and those that start near it."""
    centre = rng.choice(jumps)[0]
    radius = rng.randint(0, 2 * MAX_ROLL)
    return [jump for jump in jumps if abs(jump[0] - centre) <= radius]


def _add_anywhere(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    return [*jumps, (rng.choice(ENDPOINTS), rng.choice(ENDPOINTS))]


def _add_short(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    return [*jumps, _short_jump(rng, rng.choice(ENDPOINTS))]


def _add_beside(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    """Adds a short jump that starts within a roll of either end of another."""
    return [*jumps, _short_jump(rng, rng.choice(rng.choice(jumps)) + _offset(rng))]


def _drop(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    return rng.sample(jumps, len(jumps) - 1)


def _nudge(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    """Moves one jump's start, its end, or both, by up to three cells."""
    (start, end), *others = rng.sample(jumps, len(jumps))
    by = _offset(rng, 3)
    return [*others, rng.choice(((start + by, end), (start, end + by), (start + by, end + by)))]


def _drop_long(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    longest = rng.randint(MAX_ROLL // 2, 3 * MAX_ROLL)
    return [(start, end) for start, end in jumps if abs(end - start) <= longest]


def _drop_one_kind(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    board = Board.of(jumps)
    return list(rng.choice((board.ladders, board.snakes)))


def _move_part(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    part = _neighbourhood(rng, jumps)
    rest = [jump for jump in jumps if jump not in part]
    return rest + shifted(part, _offset(rng, rng.choice((MAX_ROLL, len(ENDPOINTS) // 2))))


def _repeat_part(rng: Rng, jumps: list[Jump]) -> list[Jump]:
    """Adds copies of a cluster at equal distances: side by side, or whole sixes apart."""
    part = _neighbourhood(rng, jumps)
    stride = _offset(rng, 3) * rng.choice((1, MAX_ROLL))
    copies = range(1, rng.choice((1, 2, MAX_PER_KIND)) + 1)
    return jumps + [jump for copy in copies for jump in shifted(part, copy * stride)]


_STEPS: tuple[Callable[[Rng, list[Jump]], list[Jump]], ...] = (
    _add_anywhere,
    _add_short,
    _add_beside,
    _drop,
    _nudge,
    _drop_long,
    _drop_one_kind,
    _move_part,
    _repeat_part,
    _repeat_part,  # Twice, as it gains the most for the time that its boards take to run.
)
