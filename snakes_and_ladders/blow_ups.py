"""The known mistakes that give right answers, but let a queue grow without bound."""

from collections.abc import Callable, Iterable

from harness.hooks import Mistake
from snakes_and_ladders.board import GOAL, MAX_ROLL, Board, Jump
from snakes_and_ladders.oracle import answer
from snakes_and_ladders.workload import shortest_routes, untested_jumps


def _knot(first: int, snakes: int) -> list[Jump]:
    """Returns snakes with a row of tails right under a row of heads, which feed each other."""
    return [(tail + snakes, tail) for tail in range(first, first + snakes)]


def _ties(*tops: int) -> list[Jump]:
    """Returns ladders by which a route that wasted five cells catches up with a run of sixes."""
    return [(top - MAX_ROLL + 1, top) for top in tops]


def _blow_up(
    name: str, work: Callable[[Board], int], probes: Iterable[list[Jump]], text: str
) -> Mistake:
    """Returns a Mistake that answers correctly, but takes about `work(board)` steps."""
    boards = [str(Board.of(jumps)) for jumps in probes]
    return Mistake(name, text, answer, lambda: boards, lambda case: work(Board.parse(case)))


_MANY_TIES = (
    [*_ties(19, 37, 55, 73, 91), (99, 98)],
    [*_ties(13, 25, 37, 49, 61, 73, 85), (99, 2)],
)
_LATE_KNOT = [*_knot(78, 5), (7, 67)]

# The quick probes look like the slow ones, or are slow for a search that is careless in other ways.
BLOW_UPS = (
    _blow_up(
        "jump-end-untested",
        lambda board: GOAL + untested_jumps(board).total(),
        (*_MANY_TIES, _LATE_KNOT, [*_knot(2, 4), (98, 99)], [*_knot(8, 5), (97, 98)]),
        "A jump's end is queued without a test for a visit: only the cell rolled onto is tested, "
        "and a jump's start is never marked. Follow the jump first, then test and mark the cell "
        "where it ends.",
    ),
    _blow_up(
        "queued-once-per-route",
        lambda board: shortest_routes(board).total(),
        (
            [(7, 49), *_ties(91), (99, 98)],
            _LATE_KNOT,
            [*_knot(2, 5), (50, 86)],
            *_MANY_TIES,
        ),
        "A cell is queued once for each shortest route to it: it is marked only when it leaves "
        "the queue, or an equal count queues it again. Mark it as you queue it, and compare "
        "with <, not <=.",
    ),
)
