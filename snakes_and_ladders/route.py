"""Finds a best route, roll by roll, for explanations and drawings."""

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


Route = tuple[Move, ...]


def best_route(board: Board) -> Route | None:
    """Returns a route with the fewest rolls, or None if 100 cannot be reached.

    Among those it takes the fewest jumps, so that none looks needed that is not, and then prefers
    large rolls.
    """
    ends = dict(board.jumps)
    # A BFS by levels. Each cell of a level has its best route, and the number of jumps on that.
    level: dict[int, tuple[int, Route]] = {START: (0, ())}
    reached: set[int] = set()
    while level and GOAL not in level:
        reached |= level.keys()
        following: dict[int, tuple[int, Route]] = {}
        for cell, (jumps, route) in level.items():
            for roll in reversed(DIE):
                landing = cell + roll
                rest = ends.get(landing, landing)
                if landing > GOAL or rest in reached:
                    continue
                taken = jumps
                if rest != landing:
                    taken += 1
                if rest not in following or taken < following[rest][0]:
                    following[rest] = (taken, (*route, Move(cell, landing, rest)))
        level = following
    if not level:
        return None
    return level[GOAL][1]
