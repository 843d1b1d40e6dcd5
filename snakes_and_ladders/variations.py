"""Wrong solvers, which imitate known mistakes. Each returns None if it never reaches the goal."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter

from snakes_and_ladders.board import DIE, GOAL, START, Board, Jump

Cells = dict[int, int]
"""A map from cells to numbers: where each one's jump ends, or the rolls that reached it."""


def play(
    forced: Iterable[Jump] = (),
    *,
    optional: Iterable[Jump] = (),
    walls: Iterable[Jump] = (),
    die: Iterable[int] = DIE,
    start: int = START,
    goal: int = GOAL,
    jump_takes_a_turn: bool = False,
) -> int | None:
    """Returns the fewest turns under changed rules, by BFS, or None if the goal is out of reach.

    A `forced` jump must be taken and an `optional` one may be. The start of a jump in `walls` is
    never landed on.
    """
    # Sets of cells are bit masks: choosing the probes of one mistake plays hundreds of boards.
    exits = {1 << cell: 1 << end for cell, end in forced}
    forced_starts = sum(exits)
    exits.update({1 << cell: 1 << end for cell, end in optional})
    jump_starts = sum(exits)
    open_cells = (2 << goal) - 1 - sum(1 << cell for cell, _ in walls)

    def carried_from(cells: int) -> int:
        """Returns the ends of the jumps that start on `cells`."""
        cells &= jump_starts
        if not cells:
            return 0
        return sum(end for cell, end in exits.items() if cell & cells)

    seen = cells = 1 << start
    turns = 0
    while cells and not cells >> goal & 1:
        rolling = cells & ~forced_starts
        landed = 0
        for roll in die:
            landed |= rolling << roll
        landed &= open_cells
        if jump_takes_a_turn:
            carried = carried_from(cells)
        else:
            carried = carried_from(landed)
        cells = (landed | carried) & ~seen
        seen |= cells
        turns += 1
    if not cells:
        return None
    return turns


def greedy(board: Board) -> int | None:
    """Always takes the roll that ends furthest."""
    return _walk(board, max)


def only_sixes(board: Board) -> int | None:
    """Always takes the largest roll that is allowed."""
    return _walk(board, itemgetter(-1))


def first_found(board: Board) -> int | None:
    """A recursive search, small rolls first, that visits each cell once."""
    ends = dict(board.jumps)
    rolls: dict[int, int] = {}

    def visit(cell: int, count: int) -> None:
        rolls[cell] = count
        for landing in landings(cell):
            rest = ends.get(landing, landing)
            if rest not in rolls:
                visit(rest, count + 1)

    visit(START, 0)
    return rolls.get(GOAL)


def stack_search(board: Board) -> int | None:
    """A BFS that takes the newest cell from its queue, not the oldest."""

    def expand(cell: int, ends: Cells, rolls: Cells) -> Iterator[tuple[int, int]]:
        rests = (ends.get(landing, landing) for landing in landings(cell))
        return ((rest, rolls[cell] + 1) for rest in rests if rest not in rolls)

    return _search(board, expand, take=deque.pop)


def stays_if_end_seen(board: Board) -> int | None:
    """A BFS that leaves the token on a jump's start if the jump's end has been visited."""

    def expand(cell: int, ends: Cells, rolls: Cells) -> Iterator[tuple[int, int]]:
        for landing in landings(cell):
            rest = ends.get(landing, landing)
            if rest not in rolls:
                yield rest, rolls[cell] + 1
            elif landing not in rolls:
                yield landing, rolls[cell] + 1

    return _search(board, expand)


def overwrites_end(board: Board) -> int | None:
    """A BFS that tests only the cell rolled onto, then stores a count for the jump's end."""

    def expand(cell: int, ends: Cells, rolls: Cells) -> Iterator[tuple[int, int]]:
        for landing in landings(cell):
            if landing not in rolls:
                rolls[landing] = rolls[cell] + 1
                yield ends.get(landing, landing), rolls[landing]

    return _search(board, expand)


def jumps_when_dequeued(board: Board) -> int | None:
    """A BFS in which a jump is a free move, yet goes to the back of the queue like any other."""

    def expand(cell: int, ends: Cells, rolls: Cells) -> Iterator[tuple[int, int]]:
        if cell in ends:
            targets, cost = [ends[cell]], 0
        else:
            targets, cost = [*landings(cell)], 1
        return ((target, rolls[cell] + cost) for target in targets if target not in rolls)

    return _search(board, expand)


def _search(
    board: Board,
    expand: Callable[[int, Cells, Cells], Iterator[tuple[int, int]]],
    take: Callable[[deque[int]], int] = deque.popleft,
) -> int | None:
    """Runs the queue loop that the faulty searches share.

    `expand(cell, ends, rolls)` yields the cells to queue, each with its count of rolls.
    """
    ends = dict(board.jumps)
    rolls = {START: 0}
    queue = deque([START])
    while queue and GOAL not in rolls:
        for cell, count in expand(take(queue), ends, rolls):
            rolls[cell] = count
            queue.append(cell)
    return rolls.get(GOAL)


def _walk(board: Board, choose: Callable[[list[int]], int]) -> int | None:
    """Returns the rolls of one route, or None if it loops. `choose` picks each resting cell."""
    ends = dict(board.jumps)
    cell = START
    visited = set()
    while cell != GOAL:
        if cell in visited:
            return None
        visited.add(cell)
        cell = choose([ends.get(landing, landing) for landing in landings(cell)])
    return len(visited)


def landings(cell: int) -> range:
    """Returns the cells that a roll from `cell` may land on."""
    return range(cell + DIE.start, min(cell + DIE.stop, GOAL + 1))
