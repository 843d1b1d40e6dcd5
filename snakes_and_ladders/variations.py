"""Ways to solve a board wrongly. Each gives None where it would never arrive."""

from collections import deque
from collections.abc import Callable, Iterable
from operator import itemgetter

from snakes_and_ladders.board import DIE, GOAL, START, Board, Jump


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
    """The fewest turns under house rules. The start of a jump in `walls` is never landed on."""
    # Sets of cells are bit masks: choosing the probes of one mistake plays hundreds of boards.
    exits = {1 << cell: 1 << end for cell, end in forced}
    slippery = sum(exits)
    exits.update({1 << cell: 1 << end for cell, end in optional})
    entrances = sum(exits)
    open_cells = (2 << goal) - 1 - sum(1 << cell for cell, _ in walls)

    def carried_from(cells: int) -> int:
        cells &= entrances
        return sum(end for cell, end in exits.items() if cell & cells) if cells else 0

    seen = cells = 1 << start
    turns = 0
    while cells and not cells >> goal & 1:
        rolling, landed = cells & ~slippery, 0
        for roll in die:
            landed |= rolling << roll
        landed &= open_cells
        cells = (landed | carried_from(cells if jump_takes_a_turn else landed)) & ~seen
        seen |= cells
        turns += 1
    return turns if cells else None


def greedy(board: Board) -> int | None:
    """Always takes the roll that ends furthest."""
    return _walk(board, max)


def only_sixes(board: Board) -> int | None:
    """Always takes the largest roll that is allowed."""
    return _walk(board, itemgetter(-1))


def stack_search(board: Board) -> int | None:
    """A BFS that takes the newest cell from its queue, not the oldest."""
    ends = dict(board.jumps)
    rolls, stack = {START: 0}, [START]
    while stack and GOAL not in rolls:
        cell = stack.pop()
        for landing in landings(cell):
            if (rest := ends.get(landing, landing)) not in rolls:
                rolls[rest] = rolls[cell] + 1
                stack.append(rest)
    return rolls.get(GOAL)


def first_found(board: Board) -> int | None:
    """A recursive search, small rolls first, that visits each cell once."""
    ends = dict(board.jumps)
    rolls: dict[int, int] = {}

    def visit(cell: int, count: int) -> None:
        rolls[cell] = count
        for landing in landings(cell):
            if (rest := ends.get(landing, landing)) not in rolls:
                visit(rest, count + 1)

    visit(START, 0)
    return rolls.get(GOAL)


def stays_if_end_seen(board: Board) -> int | None:
    """A BFS that leaves the token on a jump's start if the jump's end has been visited."""
    ends = dict(board.jumps)
    rolls, queue = {START: 0}, deque([START])
    while queue and GOAL not in rolls:
        cell = queue.popleft()
        for landing in landings(cell):
            rest = ends.get(landing, landing)
            if (rest := landing if rest in rolls else rest) not in rolls:
                rolls[rest] = rolls[cell] + 1
                queue.append(rest)
    return rolls.get(GOAL)


def overwrites_end(board: Board) -> int | None:
    """A BFS that tests only the cell rolled onto, then stores a count for the jump's end."""
    ends = dict(board.jumps)
    rolls, queue = {START: 0}, deque([START])
    while queue and GOAL not in rolls:
        cell = queue.popleft()
        for landing in landings(cell):
            if landing not in rolls:
                rest = ends.get(landing, landing)
                rolls[landing] = rolls[rest] = rolls[cell] + 1
                queue.append(rest)
    return rolls.get(GOAL)


def _walk(board: Board, choose: Callable[[list[int]], int]) -> int | None:
    """Follows one route, choosing among the cells where the rolls come to rest."""
    ends = dict(board.jumps)
    cell, left = START, set()
    while cell != GOAL:
        if cell in left:
            return None
        left.add(cell)
        cell = choose([ends.get(landing, landing) for landing in landings(cell)])
    return len(left)


def landings(cell: int) -> range:
    """The cells that a roll from `cell` may land on."""
    return range(cell + DIE.start, min(cell + DIE.stop, GOAL + 1))
