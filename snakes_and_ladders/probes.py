"""The boards on which a program must behave exactly like a mistake before it is told so."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, tee, zip_longest

from harness.rng import Rng
from snakes_and_ladders.board import ENDPOINTS, MAX_PER_KIND, Board
from snakes_and_ladders.courses import courses
from snakes_and_ladders.oracle import fewest_rolls

Variation = Callable[[Board], int | None]
"""The answer of a program with some mistake, or None where that depends on the program."""

_SHOWING = 36
_HIDING = 12
_SEARCHED = 5000
# Ladders and snakes of the probes that are filled up.
_COUNTS = ((MAX_PER_KIND, MAX_PER_KIND), (3, 4), (MAX_PER_KIND, 2), (1, MAX_PER_KIND), (7, 6))


def probes_for(variation: Variation, rivals: Iterable[Variation]) -> list[str]:
    """Boards that show `variation`, boards that hide it, and one against each rival it needs.

    An unknown bug that resembles the variation is ruled out by the first sort if it is narrower,
    and by the second if it is wider.
    """

    def shows(board: Board) -> bool:
        return variation(board) != fewest_rolls(board.jumps)

    defined = (
        (board, answer)
        for board in islice(courses(seed=1), _SEARCHED)
        if (answer := variation(board)) is not None
    )
    rivals = list(rivals)
    for_showing, for_hiding, *for_rivals = tee(defined, 2 + len(rivals))
    showing = [*islice((b for b, got in for_showing if got != fewest_rolls(b.jumps)), _SHOWING)]
    early = islice(for_hiding, 4 * _SHOWING)
    hiding = [*islice((b for b, got in early if got == fewest_rolls(b.jumps)), _HIDING)]
    separating = [
        next(board for board, got in answers if rival(board) not in (got, None))
        for rival, answers in zip(rivals, for_rivals, strict=True)
    ]

    rng = Rng(0)
    for boards in (showing, hiding):
        for turn, index in enumerate(range(2, len(boards), 3)):
            filled = _filled(rng, boards[index], *_COUNTS[turn % len(_COUNTS)])
            if variation(filled) is not None and shows(filled) == shows(boards[index]):
                boards[index] = filled
    mixed = filter(None, chain(*zip_longest(showing, separating, hiding)))
    return [str(board) for board in dict.fromkeys(mixed)]


def _filled(rng: Rng, board: Board, ladders: int, snakes: int) -> Board:
    """The board with about that many jumps of each kind, shuffled, and the same answer."""
    jumps, rolls = list(board.jumps), fewest_rolls(board.jumps)
    taken = set(chain(*jumps))
    free = [cell for cell in ENDPOINTS if cell not in taken]
    for step in [1] * (ladders - len(board.ladders)) + [-1] * (snakes - len(board.snakes)):
        for low, high in islice(_pairs(rng, free, short=step > 0), 8):
            jump = (low, high) if step > 0 else (high, low)
            if fewest_rolls([*jumps, jump]) == rolls:
                jumps.append(jump)
                free.remove(low)
                free.remove(high)
                break
    rng.shuffle(jumps)
    return Board.of(jumps)


def _pairs(rng: Rng, cells: list[int], *, short: bool) -> Iterator[tuple[int, int]]:
    """Endless rising pairs of `cells`. A ladder has to be short to leave the answer alone."""
    while True:
        low = rng.randint(0, len(cells) - 2)
        high = rng.randint(low + 1, min(low + 4 if short else len(cells), len(cells) - 1))
        yield cells[low], cells[high]
