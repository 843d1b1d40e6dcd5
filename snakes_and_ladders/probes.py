"""The boards on which a program must behave exactly like a mistake before it is told so."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, tee

from harness.rng import Rng
from snakes_and_ladders.board import ENDPOINTS, MAX_PER_KIND, Board
from snakes_and_ladders.courses import courses
from snakes_and_ladders.oracle import fewest_rolls

Variation = Callable[[Board], int | None]
"""The answer of a program with some mistake, or None where that depends on the program."""

_SHOWING = 36
_HIDING = 10
_SEARCHED = 5000
# The numbers of ladders and snakes that every third probe is filled up to.
_COUNTS = ((MAX_PER_KIND, MAX_PER_KIND), (3, 4), (MAX_PER_KIND, 2), (1, MAX_PER_KIND), (7, 6))
_WALLS = (*range(51, 56), *range(58, 63), *range(65, 70))
# A second bug is likeliest at a limit, so on each of these boards a limit decides the answer.
_LIMITS = (
    # The outermost cells and the longest jumps.
    Board(((2, 99),), ((4, 3),)),
    Board(((13, 99),), ((7, 2),)),
    Board(((7, 88),), ((94, 2),)),
    Board(((19, 92),), tuple((head, head - 40) for head in range(94, 99))),
    # The shortest jumps.
    Board(((7, 8), (14, 94)), ((3, 2),)),
    Board(((7, 88),), ((94, 93),)),
    # A wall of six ladders, which only a short snake gets behind.
    Board((*((foot, foot + 8) for foot in range(3, 9)), (10, 94)), ((17, 9),)),
    # A needed snake that is one roll long, and one in the last row.
    Board(((3, 50), (47, 99)), ((52, 46),)),
    Board(((3, 90), (41, 99)), tuple((head, head - 56) for head in range(91, 97))),
    # The only snake, then the last pairs of a full board.
    Board(((3, 70), (40, 94)), ((74, 36),)),
    Board(
        (*((foot, foot + 1) for foot in range(8, 34, 2)), (3, 70), (40, 94)),
        (*((head, head - 1) for head in (*range(43, 69, 2), 90)), (74, 36)),
    ),
    # More rolls than an empty board takes.
    Board(((98, 99),), tuple((head, head - 40) for head in _WALLS)),
)


def probes_for(variation: Variation, rivals: Sequence[Variation]) -> list[str]:
    """Boards that show `variation`, boards that hide it, and one that parts it from each rival.

    An unknown bug that resembles the variation is ruled out by the first sort if it is narrower,
    and by the second if it is wider.
    """

    def shows(board: Board) -> bool:
        return variation(board) != fewest_rolls(board.jumps)

    played = ((board, variation(board)) for board in islice(courses(seed=1), _SEARCHED))
    first, second, *for_rivals = tee((pair for pair in played if pair[1]), 2 + len(rivals))
    showing = (board for board, got in first if got != fewest_rolls(board.jumps))
    # Some mistakes never hide, so the search for that is short.
    hiding = (board for board, got in islice(second, 150) if got == fewest_rolls(board.jumps))
    parting = [
        board
        for rival, pairs in zip(rivals, for_rivals, strict=True)
        for board in islice((board for board, got in pairs if rival(board) not in (got, None)), 1)
    ]
    boards = [*islice(showing, _SHOWING), *islice(hiding, _HIDING)]

    rng = Rng(0)
    for turn, index in enumerate(range(2, len(boards), 3)):
        plain, counts = boards[index], _COUNTS[turn % len(_COUNTS)]
        # The jumps that matter come last, first or in the middle.
        fillings = (
            _filled(rng, plain, *counts, share_before=(1, 0, 0.5)[turn % 3]) for _ in range(3)
        )
        alike = (board for board in fillings if variation(board) and shows(board) == shows(plain))
        boards[index] = next(alike, plain)
    chosen = dict.fromkeys([boards[0], *parting, *boards, *_LIMITS])
    return [str(board) for board in chosen if variation(board)]


def _filled(rng: Rng, board: Board, ladders: int, snakes: int, share_before: float) -> Board:
    """The board with more jumps around its own, up to about these counts, and the same answer."""
    jumps, rolls = list(board.jumps), fewest_rolls(board.jumps)
    taken = set(chain(*jumps))
    free = [cell for cell in ENDPOINTS if cell not in taken]
    for step in [1] * (ladders - len(board.ladders)) + [-1] * (snakes - len(board.snakes)):
        for low, high in islice(_pairs(rng, free, short=step > 0), 8):
            if step > 0:
                jump = (low, high)
            else:
                jump = (high, low)
            if fewest_rolls([*jumps, jump]) == rolls:
                jumps.append(jump)
                free.remove(low)
                free.remove(high)
                break
    added = jumps[len(board.jumps) :]
    rng.shuffle(added)
    cut = round(len(added) * share_before)
    return Board.of([*added[:cut], *board.jumps, *added[cut:]])


def _pairs(rng: Rng, cells: list[int], *, short: bool) -> Iterator[tuple[int, int]]:
    """Endless rising pairs of `cells`. A ladder has to be short to leave the answer alone."""
    while True:
        low = rng.randint(0, len(cells) - 2)
        high = rng.randint(low + 1, min(low + 4 if short else len(cells), len(cells) - 1))
        yield cells[low], cells[high]
