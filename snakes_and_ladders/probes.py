"""Chooses the *probes* of a known mistake.

These are the boards on which a program must behave exactly like the mistake before it is told that
it makes it. A board *shows* a mistake if that gives a wrong answer on it, and otherwise *hides* it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, tee

from harness.rng import Rng
from snakes_and_ladders.board import ENDPOINTS, MAX_PER_KIND, Board
from snakes_and_ladders.courses import courses
from snakes_and_ladders.oracle import fewest_rolls

Variation = Callable[[Board], int | None]
"""The answer of a program with some mistake, or None where that depends on the program."""

# How many probes show the mistake, and how many hide it.
_SHOWING_PROBES = 36
_HIDING_PROBES = 10
# How many generated boards are searched for them. Some mistakes never hide, so the search for
# that is short.
_BOARDS_SEARCHED = 5000
_BOARDS_SEARCHED_FOR_HIDING = 150
# How often a probe is padded anew, until the padding leaves the mistake's effect as it was.
_PADDING_TRIES = 3
# How many places are tried for each jump of the padding.
_PLACES_TRIED = 8
# The numbers of ladders and snakes that every third probe is padded to.
_COUNTS = ((MAX_PER_KIND, MAX_PER_KIND), (3, 4), (MAX_PER_KIND, 2), (1, MAX_PER_KIND), (7, 6))
_WALLS = (*range(51, 56), *range(58, 63), *range(65, 70))
# A second bug is likeliest at a limit, so on each of these boards a limit decides the answer.
_BOUNDARY_BOARDS = (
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
    """Returns boards that show `variation`, boards that hide it, and one to tell each rival apart.

    An unknown bug that resembles the variation is ruled out by the first sort if it is narrower,
    and by the second if it is wider.
    """

    def shows(board: Board) -> bool:
        return variation(board) != fewest_rolls(board.jumps)

    # Each search reads its own copy of one lazy stream, so a board is played at most once.
    played = ((board, variation(board)) for board in islice(courses(seed=1), _BOARDS_SEARCHED))
    answered = ((board, got) for board, got in played if got)
    for_showing, for_hiding, *for_rivals = tee(answered, 2 + len(rivals))

    distinguishing = []
    for rival, pairs in zip(rivals, for_rivals, strict=True):
        for board, got in pairs:
            if rival(board) not in (got, None):
                distinguishing.append(board)
                break

    showing = (board for board, got in for_showing if got != fewest_rolls(board.jumps))
    first_few = islice(for_hiding, _BOARDS_SEARCHED_FOR_HIDING)
    hiding = (board for board, got in first_few if got == fewest_rolls(board.jumps))
    boards = [*islice(showing, _SHOWING_PROBES), *islice(hiding, _HIDING_PROBES)]

    rng = Rng(0)
    for turn, index in enumerate(range(2, len(boards), 3)):
        plain = boards[index]
        ladders, snakes = _COUNTS[turn % len(_COUNTS)]
        # The jumps that matter come last, first or in the middle.
        share_before = (1, 0, 0.5)[turn % 3]
        for _ in range(_PADDING_TRIES):
            padded = _padded(rng, plain, ladders, snakes, share_before)
            if variation(padded) and shows(padded) == shows(plain):
                boards[index] = padded
                break

    chosen = dict.fromkeys([boards[0], *distinguishing, *boards, *_BOUNDARY_BOARDS])
    return [str(board) for board in chosen if variation(board)]


def _padded(rng: Rng, board: Board, ladders: int, snakes: int, share_before: float) -> Board:
    """Returns the board with more jumps, up to about these counts, and the same answer.

    `share_before` of the new jumps are listed before the board's own.
    """
    jumps = list(board.jumps)
    rolls = fewest_rolls(board.jumps)
    taken = set(chain(*jumps))
    free = [cell for cell in ENDPOINTS if cell not in taken]

    missing_ladders = ladders - len(board.ladders)
    missing_snakes = snakes - len(board.snakes)
    for is_ladder in [True] * missing_ladders + [False] * missing_snakes:
        # A ladder has to be short to leave the answer alone.
        for low, high in islice(_rising_pairs(rng, free, short=is_ladder), _PLACES_TRIED):
            if is_ladder:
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


def _rising_pairs(rng: Rng, cells: list[int], *, short: bool) -> Iterator[tuple[int, int]]:
    """Endlessly yields random (lower, higher) pairs of `cells`, close together if `short`."""
    while True:
        low = rng.randint(0, len(cells) - 2)
        highest = len(cells) - 1
        if short:
            highest = min(low + 4, highest)
        high = rng.randint(low + 1, highest)
        yield cells[low], cells[high]
