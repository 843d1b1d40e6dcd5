"""Counts the work that a legal board makes for a careless BFS, without doing that work."""

from collections import Counter

from snakes_and_ladders.board import GOAL, START, Board, Jump
from snakes_and_ladders.variations import landings


def untested_jumps(board: Board) -> Counter[Jump]:
    """Returns how often each jump is taken by a BFS that marks plain cells, but never a jump.

    The count goes up to the roll that reaches 100. Copies of a cell in the queue are handled
    together.
    """
    ends = dict(board.jumps)
    taken: Counter[Jump] = Counter()
    queued = Counter([START])
    marked = {START}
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
    """Returns the number of shortest routes to each cell that takes no more rolls than 100."""
    ends = dict(board.jumps)
    routes, level = Counter([START]), Counter([START])
    while GOAL not in routes:
        previous, level = level, Counter()
        for cell, count in previous.items():
            for landing in landings(cell):
                rest = ends.get(landing, landing)
                if rest not in routes:
                    level[rest] += count
        routes += level
    return routes
