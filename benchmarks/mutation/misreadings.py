"""Invented faults that solve the wrong board rightly."""

from collections.abc import Callable, Iterator
from functools import partial

from snakes_and_ladders.board import ENDPOINTS, GOAL, MAX_PER_KIND, Board, Jump
from snakes_and_ladders.oracle import fewest_rolls

Fault = tuple[str, Callable[[Board], int | None]]
"""A name, and what a program with that fault would print."""

_Reading = Callable[[Board], tuple[Jump, ...]]

_READINGS: dict[str, _Reading] = {
    "reads N snakes": lambda b: b.ladders + b.snakes[: len(b.ladders)],
    "keeps M ladders": lambda b: b.ladders[: len(b.snakes)] + b.snakes,
    "drops the last line": lambda b: b.jumps[:-1],
    "drops the last ladder": lambda b: b.ladders[:-1] + b.snakes,
    "has room for 15 jumps": lambda b: b.jumps[:15],
    "has room for 20 jumps": lambda b: b.jumps[:20],
    "has room for 29 jumps": lambda b: b.jumps[:29],
    "turns snakes into ladders": lambda b: tuple((min(j), max(j)) for j in b.jumps),
    "slides down ladders too": lambda b: b.jumps + tuple((top, foot) for foot, top in b.ladders),
    "climbs snakes too": lambda b: b.jumps + tuple((tail, head) for head, tail in b.snakes),
    "keeps the longest ladder": lambda b: (max(b.ladders, key=lambda j: j[1] - j[0]), *b.snakes),
    "keeps one jump a row": lambda b: tuple({(j[0] - 1) // 10: j for j in b.jumps}.values()),
    "ignores jumps within a row": lambda b: tuple(
        (start, end) for start, end in b.jumps if (start - 1) // 10 != (end - 1) // 10
    ),
    "ignores jumps within a column": lambda b: tuple(j for j in b.jumps if (j[0] - j[1]) % 10),
    "drops a ladder inside another": lambda b: (
        *(j for j in b.ladders if not any(o[0] < j[0] and j[1] < o[1] for o in b.ladders)),
        *b.snakes,
    ),
    "drops a snake with no foot under it": lambda b: (
        *b.ladders,
        *(j for j in b.snakes if any(j[1] < foot < j[0] for foot, _ in b.ladders)),
    ),
    "drops a jump that starts beside another": lambda b: tuple(
        j for j in b.jumps if j[0] - 1 not in dict(b.jumps)
    ),
}

_MEASURES: dict[str, tuple[Callable[[int, Jump], int], range]] = {
    "in place": (lambda index, _: index + 1, range(1, MAX_PER_KIND + 1)),
    "of length": (lambda _, jump: abs(jump[1] - jump[0]), range(1, len(ENDPOINTS))),
    "from cell": (lambda _, jump: jump[0], ENDPOINTS),
    "to cell": (lambda _, jump: jump[1], ENDPOINTS),
}
# No ladder starts on the last endpoint or ends on the first, and the reverse holds for snakes.
_IMPOSSIBLE = {
    ("ladder", "from cell", GOAL - 1),
    ("ladder", "to cell", ENDPOINTS[0]),
    ("snake", "from cell", ENDPOINTS[0]),
    ("snake", "to cell", GOAL - 1),
}


def misreadings() -> Iterator[Fault]:
    for name, reading in _READINGS.items():
        yield name, partial(_solve, reading)


def blind_spots() -> Iterator[Fault]:
    """The narrowest faults that there are: each overlooks one length, one cell or one place."""
    for kind in ("ladder", "snake"):
        for words, (measure, values) in _MEASURES.items():
            for value in values:
                if (kind, words, value) not in _IMPOSSIBLE:
                    reading = partial(_overlooking, kind, measure, value)
                    yield f"misses the {kind} {words} {value}", partial(_solve, reading)


def _solve(reading: _Reading, board: Board) -> int | None:
    return fewest_rolls(reading(board))


def _overlooking(
    kind: str, measure: Callable[[int, Jump], int], value: int, board: Board
) -> tuple[Jump, ...]:
    these, those = board.ladders, board.snakes
    if kind == "snake":
        these, those = those, these
    return (*[jump for index, jump in enumerate(these) if measure(index, jump) != value], *those)
