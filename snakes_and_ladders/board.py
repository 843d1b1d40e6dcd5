"""The board, and its text form."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

START = 1
GOAL = 100
MAX_ROLL = 6
DIE = range(1, MAX_ROLL + 1)
# The cells on which a jump may start or end.
ENDPOINTS = range(START + 1, GOAL)
# The most ladders on a board, and the most snakes.
MAX_PER_KIND = 15

Jump = tuple[int, int]
"""A ladder or a snake: the cell that triggers it, and the cell where it ends."""


class _Lines(dict[Jump, str]):
    """Caches each pair's line of text, as thousands of boards a second share them."""

    def __missing__(self, pair: Jump) -> str:
        line = self[pair] = f"{pair[0]} {pair[1]}\n"
        _PAIRS[line] = pair
        return line


_LINES = _Lines()
_PAIRS: dict[str, Jump] = {}
"""The inverse of _LINES, by which a board that we have written is parsed quickly."""


@dataclass(frozen=True, slots=True)
class Board:
    """Ladders and snakes in input order. A Board need not be legal: the validator decides that."""

    ladders: tuple[Jump, ...]
    snakes: tuple[Jump, ...]

    @classmethod
    def of(cls, jumps: Sequence[Jump]) -> "Board":
        """Returns the board with these jumps: rising ones are its ladders, the rest its snakes."""
        ladders: list[Jump] = []
        snakes: list[Jump] = []
        for jump in jumps:
            if jump[0] < jump[1]:
                ladders.append(jump)
            else:
                snakes.append(jump)
        return cls(tuple(ladders), tuple(snakes))

    @staticmethod
    @lru_cache(maxsize=1)  # The validator and the oracle share the parse.
    def parse(text: str) -> "Board":
        """Parses a text that holds pairs of integers, the counts first. It does not validate."""
        try:
            pairs = tuple(map(_PAIRS.__getitem__, text.splitlines(keepends=True)))
        except KeyError:  # A line that we have not written before.
            numbers = map(int, text.split())
            pairs = tuple(zip(numbers, numbers, strict=True))
        first_snake = 1 + pairs[0][0]
        return Board(pairs[1:first_snake], pairs[first_snake:])

    @property
    def jumps(self) -> tuple[Jump, ...]:
        return self.ladders + self.snakes

    def __str__(self) -> str:
        pairs = ((len(self.ladders), len(self.snakes)), *self.jumps)
        return "".join(map(_LINES.__getitem__, pairs))
