"""How much work a legal board makes for a careless search. The work is counted, not done."""

from collections import Counter

from snakes_and_ladders.board import GOAL, START, Board, Jump
from snakes_and_ladders.variations import landings


def untested_jumps(board: Board) -> Counter[Jump]:
    """How often each jump is taken by a BFS that marks plain cells, but never a jump.

    Counted up to the roll that reaches 100.
    """
    ends = dict(board.jumps)
    taken: Counter[Jump] = Counter()
    queued, marked = Counter([START]), {START}
    while GOAL not in marked:
        level, queued = queued, Counter()
        for cell, copies in level.items():
            for landing in landings(cell):
                if landing in ends:
                    queued[ends[landing]] += copies
                    taken[landing, ends[landing]] += copies
                elif landing not in marked:
                    marked.add(landing)
                    queued[landing] += 1
    return taken


def shortest_routes(board: Board) -> Counter[int]:
    """The number of shortest routes to each cell that is no further than 100 is."""
    ends = dict(board.jumps)
    routes, level = Counter([START]), Counter([START])
    while GOAL not in routes:
        previous, level = level, Counter()
        for cell, count in previous.items():
            for rest in (ends.get(landing, landing) for landing in landings(cell)):
                if rest not in routes:
                    level[rest] += count
        routes += level
    return routes
