"""The board, and its text form."""

from dataclasses import dataclass

START = 1
GOAL = 100
DIE = range(1, 7)
ENDPOINTS = range(START + 1, GOAL)
MAX_PER_KIND = 15

Jump = tuple[int, int]
"""A ladder or a snake: the cell that triggers it, and the cell where it ends."""


@dataclass(frozen=True, slots=True)
class Board:
    """Ladders and snakes in input order. A Board need not be legal: the validator decides that."""

    ladders: tuple[Jump, ...]
    snakes: tuple[Jump, ...]

    @classmethod
    def of(cls, jumps: "list[Jump] | tuple[Jump, ...]") -> "Board":
        """The board with these jumps, each filed by its direction."""
        return cls(
            tuple([jump for jump in jumps if jump[0] < jump[1]]),
            tuple([jump for jump in jumps if jump[0] >= jump[1]]),
        )

    @classmethod
    def parse(cls, text: str) -> "Board":
        """The board in a text that the validator has accepted."""
        ladder_count, _, *cells = map(int, text.split())
        jumps = tuple(zip(cells[::2], cells[1::2], strict=True))
        return cls(jumps[:ladder_count], jumps[ladder_count:])

    @property
    def jumps(self) -> tuple[Jump, ...]:
        return self.ladders + self.snakes

    def __str__(self) -> str:
        pairs = ((len(self.ladders), len(self.snakes)), *self.jumps)
        return "".join([f"{first} {second}\n" for first, second in pairs])
