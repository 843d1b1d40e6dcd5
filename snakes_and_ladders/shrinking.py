"""The shrinker for boards: proposes simpler ones in place of one that a program fails on.

Every candidate costs a run, and the search starts over after each success. So the passes that are
short, or that offer the same boards each time, come first. The long ones are reached only once
nothing else helps, which is how the search leaves a board on which every jump is needed.

A jump is *decisive* if the answer changes without it, and *idle* otherwise. To *frame* a jump is to
put it on a route of sixes, with a ladder before and after it if need be.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, islice, pairwise, permutations

from harness.rng import Rng
from snakes_and_ladders.board import ENDPOINTS, GOAL, START, Board, Jump
from snakes_and_ladders.courses import SIX, courses, legal_board
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.route import best_route
from snakes_and_ladders.workload import shortest_routes, untested_jumps

Jumps = Sequence[Jump]

# A legal board has at least a ladder and a snake.
_MIN_JUMPS = 2
# How many ready-made boards are tried, by their number of jumps.
_FRESH_STARTS = {2: 24, 3: 120}
# A board this small is readable already, so little is spent on making it smaller.
_SMALL_BOARD_JUMPS = 3
# How many candidates `_reworks` offers, and how many draws it spends on finding each.
_REWORKS_WHEN_SMALL = 20
_REWORKS_WHEN_LARGE = 400
_DRAWS_PER_REWORK = 25
# Limits the pairs that `_merges` tries, of which a full board has 870.
_MAX_MERGES = 100
# With more jumps than this, taking them one at a time costs more runs than it is worth.
_FEW_JUMPS = 6
# If a careless search makes more queue entries than this, that may be why the program failed.
_HEAVY_WORKLOAD = 10**6
_ROLLS_WITHOUT_JUMPS = 17


def complexity(board: Board) -> tuple[int, int, bool, int]:
    """Returns a sort key: fewer jumps, then a shorter best route, sorted pairs, shorter jumps."""
    jumps = board.jumps
    return (
        len(jumps),
        fewest_rolls(jumps) or 0,
        board != Board.of(sorted(jumps)),
        sum(abs(end - start) for start, end in jumps),
    )


def simpler(text: str) -> Iterator[str]:
    """Yields distinct legal boards of lower `complexity`, the most promising first."""
    board = Board.parse(text)
    jumps = board.jumps
    bound = complexity(board)
    seen = {board}
    short_passes = (
        _known_extremes(board),
        _drops(board),
        _isolations(board),
        _fresh_starts(jumps),
        _tidyings(jumps),
    )
    long_passes = []
    if len(jumps) > _MIN_JUMPS:
        long_passes = [_merges(jumps), _reframings(jumps), _reworks(jumps)]
    # A board that was merely tidier would have the long passes run all over again.
    escapes = (other for other in _legal(long_passes) if len(other.jumps) < len(jumps))
    for candidate in chain(_legal(short_passes), escapes):
        if candidate not in seen and complexity(candidate) < bound:
            seen.add(candidate)
            yield str(candidate)


def _legal(passes: Iterable[Iterator[Jumps]]) -> Iterator[Board]:
    """Yields the candidates of each pass in turn, as boards, without the illegal ones."""
    return filter(None, map(legal_board, chain(*passes)))


def _known_extremes(board: Board) -> Iterator[Jumps]:
    """Yields the smallest boards known to be extreme in the same way as this one, if it is.

    Such a board needs all its jumps, and after a timeout there is time for few steps.
    """
    if untested_jumps(board).total() > _HEAVY_WORKLOAD:
        yield [(98, 99), (5, 2), (6, 3), (7, 4)]
    if shortest_routes(board).total() > _HEAVY_WORKLOAD:
        # The heaviest first: if a lighter one proves too light at the real limit, these remain.
        yield [(14, 19), (38, 43), (56, 62), (86, 90), (68, 67)]
        yield [(20, 26), (51, 58), (77, 81), (76, 75)]
        yield [(32, 37), (62, 68), (96, 95)]
    if len(best_route(board) or ()) > _ROLLS_WITHOUT_JUMPS:
        yield [(98, 99), *((head, head - 4) for head in range(10, 14))]


def _drops(board: Board) -> Iterator[Jumps]:
    """Yields the board without some jumps: first all that look idle, then ever smaller chunks."""
    jumps = board.jumps
    route = best_route(board) or ()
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


def _isolations(board: Board) -> Iterator[Jumps]:
    """Yields one jump at a time, on a route that it alone decides."""
    decisive = _decisive(board.jumps)
    if len(board.jumps) > _MIN_JUMPS and len(decisive) <= _FEW_JUMPS:
        for move in best_route(board) or ():
            if move.rest > move.landing:
                yield [(START + move.roll, move.rest)]
        for jump in decisive:
            yield from _framings(jump)


def _framings(jump: Jump) -> Iterator[Jumps]:
    """Yields the jump, last in the list, on a route of sixes. Its start may move a little."""
    cell, end = jump
    for start in cell - (cell - START) % SIX, cell + (GOAL - cell) % SIX, cell:
        # Ladders to and from the start, unless sixes alone lead there.
        ladders = []
        if (start - START) % SIX:
            ladders.append((START + SIX, start - SIX))
        if (GOAL - start) % SIX:
            ladders.append((start + SIX, GOAL - SIX))
        yield [*ladders, (start, end)]


def _fresh_starts(jumps: Jumps) -> Iterator[Jumps]:
    """Yields tiny boards that many faults show on. Being always the same, they are run once."""
    for size in _FRESH_STARTS:
        if size < len(jumps):
            yield from _tiny_boards(size)


@cache
def _tiny_boards(size: int) -> tuple[Jumps, ...]:
    """Returns fixed boards of `size` jumps, of which at most one is idle."""
    sized = (board.jumps for board in courses(seed=size) if len(board.jumps) == size)
    sharp = (jumps for jumps in sized if len(_decisive(jumps)) >= size - 1)
    return tuple(islice(sharp, _FRESH_STARTS[size]))


def _tidyings(jumps: Jumps) -> Iterator[Jumps]:
    """Yields boards with as many jumps, but easier to follow by hand."""
    yield sorted(jumps)
    yield from sorted(_squeezes(jumps), key=lambda squeezed: fewest_rolls(squeezed) or GOAL)
    if len(jumps) > _FEW_JUMPS:
        return
    for index, (start, end) in enumerate(jumps):
        if start < end:
            # A longer ladder shortens the route. Moving its top by sixes keeps the slack.
            furthest = end + (GOAL - 1 - end) // SIX * SIX
            new_ends = [ENDPOINTS[-1], furthest, start + 1]
        else:
            new_ends = [start - 1]
        for new_end in new_ends:
            yield [*jumps[:index], (start, new_end), *jumps[index + 1 :]]


def _squeezes(jumps: Jumps) -> Iterator[Jumps]:
    """Yields boards with the empty stretches gathered into one, which a ladder may skip.

    They move in sixes, so each stretch keeps the slack that it had.
    """
    marks = sorted([START, GOAL, *chain(*jumps)])
    gaps = [(after - before - 1) % SIX + 1 for before, after in pairwise(marks)]
    spare = GOAL - START - sum(gaps)
    for wide in range(len(gaps)):
        widths = [*gaps[:wide], gaps[wide] + spare, *gaps[wide + 1 :]]
        moved = dict(zip(marks, accumulate(widths, initial=START), strict=True))
        yield [(moved[start], moved[end]) for start, end in jumps]


def _merges(jumps: Jumps) -> Iterator[Jumps]:
    """Yields boards with two jumps merged: from the start of one to the end of the other."""
    for first, second in islice(permutations(jumps, 2), _MAX_MERGES):
        merged = (first[0], second[1])
        kept = [jump for jump in jumps if jump != second]
        yield [merged if jump == first else jump for jump in kept]


def _reframings(jumps: Jumps) -> Iterator[Jumps]:
    """Yields one decisive jump framed, and the idle ones kept: their count or order may matter."""
    decisive = _decisive(jumps)
    for chosen in decisive[:_FEW_JUMPS]:
        kept = [jump for jump in jumps if jump == chosen or jump not in decisive]
        for *ladders, framed in _framings(chosen):
            yield [*ladders, *(framed if jump == chosen else jump for jump in kept)]


def _reworks(jumps: Jumps) -> Iterator[Jumps]:
    """Yields boards with fewer jumps, some moved at random to make up for the loss.

    Every second one drops and moves only decisive jumps, and leaves the idle ones alone.
    """
    rng = Rng(sum(chain(*jumps)))
    decisive = _decisive(jumps)
    if len(jumps) <= _SMALL_BOARD_JUMPS:
        turns = _REWORKS_WHEN_SMALL
    else:
        turns = _REWORKS_WHEN_LARGE

    for turn in range(turns):
        group = jumps
        if turn % 2 and len(decisive) > 1:
            group = decisive
        if rng.chance(0.5):
            size = len(group) - 1
        else:
            size = rng.randint(1, len(group) - 1)

        # A wrong answer needs jumps that bear on the answer; a blow-up or a crash does not.
        must_be_decisive = size <= _SMALL_BOARD_JUMPS and rng.chance(0.8)
        for _ in range(_DRAWS_PER_REWORK):
            kept = rng.sample(group, size)
            moved = _moved(rng, kept)
            if legal_board(moved) and (not must_be_decisive or _decisive(moved) == moved):
                places = dict(zip(kept, moved, strict=True))
                yield [
                    places.get(jump, jump) for jump in jumps if jump in kept or jump not in group
                ]
                break


def _moved(rng: Rng, jumps: Jumps) -> list[Jump]:
    """Returns the jumps with a run of cells shifted, or the first moved. They may be illegal."""
    cells = [*chain(*jumps)]
    if rng.chance(0.4):
        low, high = sorted((rng.choice(cells), rng.choice(cells)))
        step = rng.choice((-1, 1)) * rng.randint(1, rng.choice((2, SIX, GOAL // 2)))
        shifted = {cell: cell + step for cell in cells if low <= cell <= high}
        return [(shifted.get(start, start), shifted.get(end, end)) for start, end in jumps]
    (start, end), *others = jumps
    # On a route without slack, the cells that matter lie whole sixes apart.
    anchor = rng.choice((START, GOAL, *cells))
    in_step = ENDPOINTS[(anchor - ENDPOINTS[0]) % SIX :: SIX]
    here = rng.choice(in_step)
    anywhere = rng.choice(ENDPOINTS)
    return [rng.choice(((here, end), (start, here), (here, anywhere), (anywhere, here))), *others]


def _decisive(jumps: Jumps) -> list[Jump]:
    """Returns each jump whose removal, by itself, changes the answer."""
    rolls = fewest_rolls(jumps)
    return [jump for jump in jumps if fewest_rolls(set(jumps) - {jump}) != rolls]
