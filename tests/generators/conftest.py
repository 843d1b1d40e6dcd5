import pytest

from snakes_and_ladders.board import DIE, GOAL, START


def _needed(board, counts):
    ends = dict(board.jumps)
    seen, layer = {START}, {START: 0}
    while GOAL not in layer:
        following = {}
        for cell, so_far in layer.items():
            for landing in (cell + roll for roll in DIE if cell + roll <= GOAL):
                rest = ends.get(landing, landing)
                if rest not in seen:
                    total = so_far + counts(cell, landing, rest)
                    following[rest] = min(total, following.get(rest, total))
        assert following, "the goal cannot be reached"
        seen.update(following)
        layer = following
    return layer[GOAL]


@pytest.fixture(scope="session")
def needed():
    """For a board and `counts`, the least sum of counts(cell, landing, rest) on a best route."""
    return _needed
