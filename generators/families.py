"""Every family of boards, with its share of the case stream."""

from collections.abc import Callable

from generators import random_boards
from harness.hooks import Family, Rng
from snakes_and_ladders.board import Board, Jump


def _family(shape: Callable[[Rng], list[Jump]], weight: int, description: str) -> Family:
    return Family(shape.__name__, description, lambda rng: str(Board.of(shape(rng))), weight)


FAMILIES = (
    _family(random_boards.uniform, 4, "1 to 15 ladders and 1 to 15 snakes, anywhere"),
    _family(random_boards.smallest, 1, "one ladder and one snake"),
    _family(random_boards.largest, 1, "15 ladders and 15 snakes"),
)
