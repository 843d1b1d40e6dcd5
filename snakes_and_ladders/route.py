"""A best route, roll by roll."""

from collections import deque
from dataclasses import dataclass

from snakes_and_ladders.board import DIE, GOAL, START, Board


@dataclass(frozen=True, slots=True)
class Move:
    """One roll: from `origin` onto `landing`, coming to `rest` after any jump."""

    origin: int
    landing: int
    rest: int

    @property
    def roll(self) -> int:
        return self.landing - self.origin


def best_route(board: Board) -> tuple[Move, ...] | None:
    """A route with the fewest rolls, large rolls preferred, or None if 100 cannot be reached."""
    ends = dict(board.jumps)
    routes: dict[int, tuple[Move, ...]] = {START: ()}
    queue = deque([START])
    while queue and GOAL not in routes:
        cell = queue.popleft()
        for landing in (cell + roll for roll in reversed(DIE) if cell + roll <= GOAL):
            rest = ends.get(landing, landing)
            if rest not in routes:
                routes[rest] = (*routes[cell], Move(cell, landing, rest))
                queue.append(rest)
    return routes.get(GOAL)
