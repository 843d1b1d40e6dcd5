"""Simpler boards to try in place of one that a program fails on.

Every candidate costs a run, and the search starts over after each success. So the passes are
ordered by what a failure of theirs costs: the one whose candidates are many, and new after every
step, comes last.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, islice, pairwise, permutations

from harness.rng import Rng
from snakes_and_ladders.board import ENDPOINTS, GOAL, MAX_PER_KIND, START, Board, Jump
from snakes_and_ladders.courses import SIX, completed, courses
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.route import best_route

Jumps = Sequence[Jump]

# How many ready-made boards of each size are tried.
_FRESH_STARTS = {2: 24, 3: 120}
# A board this small is readable already, so little is spent on making it smaller.
_SMALL = 3
_REWORKS_WHEN_SMALL = 20
_REWORKS_WHEN_LARGE = 400
_DRAWS_PER_REWORK = 25


def complexity(board: Board) -> tuple[int, int, bool, int]:
    """The order of simplicity: fewer jumps, a shorter best route, sorted pairs, shorter jumps."""
    jumps = board.jumps
    return (
        len(jumps),
        fewest_rolls(jumps) or 0,
        board != Board.of(sorted(jumps)),
        sum(abs(end - start) for start, end in jumps),
    )


def simpler(text: str) -> Iterator[str]:
    """Distinct legal boards of lower `complexity`, the most promising first."""
    board = Board.parse(text)
    jumps, bound, seen = board.jumps, complexity(board), {board}
    passes = (_drops(board), _fresh_starts(jumps), _tidyings(jumps), _reworks(jumps))
    for candidate in filter(None, map(completed, chain(*passes))):
        fits = max(len(candidate.ladders), len(candidate.snakes)) <= MAX_PER_KIND
        if fits and candidate not in seen and complexity(candidate) < bound:
            seen.add(candidate)
            yield str(candidate)


def _drops(board: Board) -> Iterator[Jumps]:
    """The board without some jumps: first all that look idle, then ever smaller chunks."""
    jumps, route = board.jumps, best_route(board) or ()
    landed_on = {move.landing for move in route}
    in_reach = {move.origin + roll for move in route for roll in range(1, SIX + 1)}
    yield [jump for jump in jumps if jump[0] in landed_on]
    yield [jump for jump in jumps if jump[0] in in_reach]
    yield board.ladders
    yield board.snakes
    # Jumps that act together tend to be neighbours, and those that act at all near the route.
    suspects = sorted(jumps, key=lambda jump: (jump[0] in landed_on, jump[0] in in_reach, -jump[0]))
    size = len(jumps)
    while size > 1:
        size //= 2
        for first in range(0, len(jumps), size):
            chunk = suspects[first : first + size]
            yield [jump for jump in jumps if jump not in chunk]


def _fresh_starts(jumps: Jumps) -> Iterator[Jumps]:
    """Tiny boards that many faults show on. Being always the same, they are run only once."""
    for size in _FRESH_STARTS:
        if size < len(jumps):
            yield from _tiny_boards(size)


@cache
def _tiny_boards(size: int) -> tuple[Jumps, ...]:
    sized = (board.jumps for board in courses(seed=size) if len(board.jumps) == size)
    return tuple(islice((jumps for jumps in sized if _idle_count(jumps) < 2), _FRESH_STARTS[size]))


def _tidyings(jumps: Jumps) -> Iterator[Jumps]:
    """As many jumps, but easier to follow by hand."""
    yield sorted(jumps)
    yield from sorted(_squeezes(jumps), key=lambda squeezed: fewest_rolls(squeezed) or GOAL)
    if len(jumps) > 2 * _SMALL:
        return
    for index, (start, end) in enumerate(jumps):
        furthest = end + (GOAL - 1 - end) // SIX * SIX
        nearest = start + (1 if start < end else -1)
        for other in (ENDPOINTS[-1], furthest, nearest) if start < end else (nearest,):
            yield [*jumps[:index], (start, other), *jumps[index + 1 :]]


def _squeezes(jumps: Jumps) -> Iterator[Jumps]:
    """The empty stretches gathered into one, which a ladder may skip.

    They move in sixes, so each stretch keeps the slack that it had.
    """
    marks = sorted([START, GOAL, *chain(*jumps)])
    gaps = [(after - before - 1) % SIX + 1 for before, after in pairwise(marks)]
    spare = GOAL - START - sum(gaps)
    for wide in range(len(gaps)):
        widths = [*gaps[:wide], gaps[wide] + spare, *gaps[wide + 1 :]]
        moved = dict(zip(marks, accumulate(widths, initial=START), strict=True))
        yield [(moved[start], moved[end]) for start, end in jumps]


def _reworks(jumps: Jumps) -> Iterator[Jumps]:
    """Fewer jumps, with the others moved to make up for the loss."""
    if len(jumps) == 2:
        return
    rng = Rng(sum(chain(*jumps)))
    for first, second in islice(permutations(jumps, 2), _REWORKS_WHEN_LARGE // 4):
        yield [(first[0], second[1]) if jump == first else jump for jump in jumps if jump != second]
    for turn in range(_REWORKS_WHEN_SMALL if len(jumps) <= _SMALL else _REWORKS_WHEN_LARGE):
        size = len(jumps) - 1 if turn % 2 else rng.randint(2, len(jumps) - 1)
        draws = (_reworked(rng, jumps, size) for _ in range(_DRAWS_PER_REWORK))
        boards = (board.jumps for board in map(completed, draws) if board)
        smaller = (drawn for drawn in boards if len(drawn) < len(jumps))
        # A wrong answer needs jumps that bear on the answer; a blow-up or a crash does not.
        if size <= _SMALL and turn % 4 < 3:
            smaller = (drawn for drawn in smaller if not _idle_count(drawn))
        yield from islice(smaller, 1)


def _reworked(rng: Rng, jumps: Jumps, size: int) -> Jumps:
    """`size` of the jumps, with a run of cells shifted or one jump moved. It may be illegal."""
    kept = [jumps[index] for index in sorted(rng.sample(range(len(jumps)), size))]
    if rng.chance(0.4):
        low, high = sorted(rng.choice(rng.choice(kept)) for _ in range(2))
        step = rng.choice((-1, 1)) * rng.randint(1, rng.choice((2, SIX, GOAL // 2)))
        moved = {cell: cell + step * (low <= cell <= high) for cell in chain(*kept)}
        return [(moved[start], moved[end]) for start, end in kept]
    index = rng.randint(0, size - 1)
    start, end = kept[index]
    # Only a cell that is whole sixes away from another can cost the route a roll.
    anchor = rng.choice((START, GOAL, *chain(*kept)))
    here, there = (rng.choice(ENDPOINTS[(anchor - ENDPOINTS[0]) % SIX :: SIX]) for _ in range(2))
    anywhere = rng.choice(ENDPOINTS)
    kept[index] = rng.choice(((here, end), (start, there), (here, anywhere), (anywhere, there)))
    return kept


def _idle_count(jumps: Jumps) -> int:
    """How many of the jumps could each be left out without changing the answer."""
    rolls = fewest_rolls(jumps)
    return sum(fewest_rolls(set(jumps) - {jump}) == rolls for jump in jumps)
