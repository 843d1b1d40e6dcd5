"""A few sentences on a board, and on a program's failure on it.

Each states a computed fact. One board proves no cause: that is left to the known mistakes.
"""

import re
from collections.abc import Iterator, Sequence

from snakes_and_ladders.board import ENDPOINTS, GOAL, MAX_PER_KIND, START, Board
from snakes_and_ladders.drawing import label
from snakes_and_ladders.features import Feature, features, named
from snakes_and_ladders.route import Move, best_route
from snakes_and_ladders.variations import greedy, landings
from snakes_and_ladders.workload import shortest_routes, untested_jumps

_MOST_FACTS = 4
_MOST_FEATURES = 3
_MOST_MATCHES = 2
_MOST_NAMED_JUMPS = 4
# A sound BFS queues at most 100 cells. A hundred times that is worth a remark.
_HEAVY = 100 * GOAL
# Even an empty board has some 100,000 shortest routes, so only far more is the jumps' doing.
_TIMES_THE_EMPTY_BOARD = 20
# Words that a language prints for "no value" or for an initial infinity.
_NO_VALUE = r"(?i:-?inf(inity)?|nan|none|null|undefined|\d(\.\d+)?e\+?\d+)"


def explain(text: str, verdict: str | None, output: str | None) -> list[str]:
    """The best route, then at most four sentences. They never quote `output`."""
    board = Board.parse(text)
    route = best_route(board) or ()
    match verdict:
        case None:
            facts = [*map(_sentence, _most_telling(features(board, route))), *_jump_loops(board)]
        case "WA":
            facts = _wrong_answer(board, route, output or "")
        case "TLE" | "MLE":
            facts = [*_blow_ups(board)]
        case "RE":
            facts = _dead_ends(board, route) or [*_extremes(board)]
        case _:
            facts = []
    return [f"best route: {route_text(route)} ({len(route)} rolls)", *facts[:_MOST_FACTS]]


def route_text(route: Sequence[Move]) -> str:
    """A route as `1 → 6 → 12 → 13 ↑ 99 → 100`."""
    steps = [str(START)]
    for move in route:
        steps.append(f"→ {move.landing}")
        if move.rest != move.landing:
            steps.append(f"{'↑' if move.rest > move.landing else '↓'} {move.rest}")
    return " ".join(steps)


def _wrong_answer(board: Board, route: Sequence[Move], output: str) -> list[str]:
    if flaw := _not_a_count(output.strip(), len(route)):
        return [flaw]
    got, found = int(output.strip()), features(board, route)
    too_short = got < len(route)
    if too_short:
        comparison = "No legal route is as short as the program's answer."
    else:
        comparison = f"That route is legal, and {_rolls(got - len(route))} shorter than claimed."
    if exact := _leading_to(got, found):
        return [comparison, *map(_sentence, exact)]
    relevant = [f for f in found if ((f.rolls or GOAL) < len(route)) == too_short]
    return [comparison, *map(_sentence, _most_telling(relevant))]


def _not_a_count(output: str, answer: int) -> str | None:
    """Why stripped output cannot be taken for a wrong count of rolls, if it cannot."""
    if not output:
        return "Nothing was printed: perhaps 100 was never reached, or output was not flushed."
    if re.search(r"\s", output):
        if re.search(rf"(?<![\w.-]){answer}$", output[-8:]) or re.match(rf"{answer}\s", output):
            return "The right answer comes with other output: perhaps debugging or a prompt."
        return "The output should be one number, but there is more: perhaps debugging or a prompt."
    if re.fullmatch(rf"\+?0*{answer}(\.0*)?", output):
        return "The value is right, but it must be written as plain digits."
    # No search that visits a cell once counts to 100.
    if re.fullmatch(r"[1-9][0-9]?", output):
        return None
    if re.fullmatch(rf"0|-?[1-9][0-9]*|{_NO_VALUE}", output):
        return "The answer looks like an initial value: perhaps 100 was never reached."
    return "The output is not a plain whole number."


def _most_telling(found: Sequence[Feature]) -> list[Feature]:
    unusual = [feature for feature in found if not feature.ordinary]
    return _one_per_kind(unusual or found[:1])[:_MOST_FEATURES]


def _leading_to(rolls: int | None, found: Sequence[Feature]) -> list[Feature]:
    """The likeliest changes that give this result. Here even an ordinary one is evidence."""
    exact = [feature for feature in found if feature.rolls == rolls]
    exact.sort(key=lambda feature: (feature.incidental, feature.ordinary))
    return _one_per_kind(exact)[:_MOST_MATCHES]


def _one_per_kind(found: Sequence[Feature]) -> list[Feature]:
    """The first feature of each kind, so that a board's several lessons all get a line."""
    first: dict[str, Feature] = {}
    for feature in found:
        first.setdefault(feature.kind, feature)
    return [*first.values()]


def _sentence(feature: Feature) -> str:
    if feature.rolls is None:
        return f"{feature.change}, 100 would be out of reach."
    return f"{feature.change}, the best would be {_rolls(feature.rolls)}."


def _blow_ups(board: Board) -> Iterator[str]:
    routes, taken = shortest_routes(board), untested_jumps(board).total()
    if taken >= _HEAVY:
        yield from _jump_loops(board)
        yield f"A BFS that queues a jump's end untested takes {taken:,} jumps here."
    usual = shortest_routes(Board((), ())).total()
    if routes.total() >= max(_TIMES_THE_EMPTY_BOARD * usual, taken // 100):
        cell, count = routes.most_common(1)[0]
        yield f"Equally short routes multiply: {count:,} of them lead to cell {cell}."
        yield f"A BFS that queues a cell once per route queues {routes.total():,} cells."
    if greedy(board) is None:
        yield "Always taking the roll that ends furthest goes round in circles here."


def _jump_loops(board: Board) -> Iterator[str]:
    """Names the busiest jumps that lead straight back to jumps, if they are busy at all."""
    taken = untested_jumps(board)
    if taken.total() < _HEAVY:
        return
    busy = [jump for jump, count in taken.most_common() if 100 * count >= taken.total()]
    while idle := [jump for jump in busy if not any(to in landings(jump[1]) for to, _ in busy)]:
        busy = [jump for jump in busy if jump not in idle]
    if len(busy) > 1:
        names = ", ".join(map(label, sorted(busy[:_MOST_NAMED_JUMPS])))
        more = f" and {len(busy) - _MOST_NAMED_JUMPS} more" * (len(busy) > _MOST_NAMED_JUMPS)
        yield f"Jumps {names}{more} feed each other: each ends within a roll of a start."


def _dead_ends(board: Board, route: Sequence[Move]) -> list[str]:
    """What 100 cannot be reached without. Few programs are ready for a search that finds no way."""
    vital = _leading_to(None, features(board, route))
    sequel = "A search that goes wrong in that way empties its queue before it reaches 100."
    if not vital:
        return []
    return [*map(_sentence, vital), sequel]


def _extremes(board: Board) -> Iterator[str]:
    """Limits that the board touches, where an array one too small would show."""
    for kind, jumps in ("ladders", board.ladders), ("snakes", board.snakes):
        if len(jumps) == MAX_PER_KIND:
            yield f"The board has {MAX_PER_KIND} {kind}, the most that is allowed."
    for jump in board.jumps:
        if ENDPOINTS[-1] in jump:
            yield f"The {named(jump)} touches {ENDPOINTS[-1]}, the last cell that a jump may use."


def _rolls(count: int) -> str:
    return f"{count} roll{'s' * (count != 1)}"
