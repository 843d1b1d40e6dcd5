"""Explains a board, and a program's failure on it, in a few sentences.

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

# These keep an explanation short. They limit its sentences, the features described, those that give
# the program's very answer, and the jumps listed in one sentence.
_MAX_SENTENCES = 4
_MAX_FEATURES = 3
_MAX_MATCHES = 2
_MAX_NAMED_JUMPS = 4
# A correct BFS queues at most 100 cells. A hundred times that is worth a remark.
_HEAVY_WORKLOAD = 100 * GOAL
# Even an empty board has some 100,000 shortest routes, so only far more is the jumps' doing.
_TIMES_THE_EMPTY_BOARD = 20
# Words that a language prints for "no value" or for an initial infinity.
_NO_VALUE = r"(?i:-?inf(inity)?|nan|none|null|undefined|\d(\.\d+)?e\+?\d+)"


def explain(text: str, verdict: str | None, output: str | None) -> list[str]:
    """Returns a line with the best route, then at most four sentences. None quotes `output`."""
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
    return [f"best route: {route_text(route)} ({len(route)} rolls)", *facts[:_MAX_SENTENCES]]


def route_text(route: Sequence[Move]) -> str:
    """Formats a route as `1 → 6 → 12 → 13 ↑ 99 → 100`."""
    steps = [str(START)]
    for move in route:
        steps.append(f"→ {move.landing}")
        if move.rest > move.landing:
            steps.append(f"↑ {move.rest}")
        elif move.rest < move.landing:
            steps.append(f"↓ {move.rest}")
    return " ".join(steps)


def _wrong_answer(board: Board, route: Sequence[Move], output: str) -> list[str]:
    """Compares the output with the answer, and names changes that would account for it."""
    if flaw := _format_flaw(output.strip(), len(route)):
        return [flaw]

    got = int(output.strip())
    found = features(board, route)
    too_short = got < len(route)
    if too_short:
        comparison = "No legal route is as short as the program's answer."
    else:
        difference = _rolls_text(got - len(route))
        comparison = f"That route is legal, and {difference} shorter than claimed."
    if exact := _features_giving(got, found):
        return [comparison, *map(_sentence, exact)]

    # Failing that, the changes that move the answer in the same direction.
    relevant = []
    for feature in found:
        shortens = (feature.rolls or GOAL) < len(route)
        if shortens == too_short:
            relevant.append(feature)
    return [comparison, *map(_sentence, _most_telling(relevant))]


def _format_flaw(output: str, answer: int) -> str | None:
    """Returns why the stripped `output` is no plausible count of rolls, or None if it is one."""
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
    """Returns a few unusual features of different kinds, or else the first ordinary one."""
    unusual = [feature for feature in found if not feature.ordinary]
    return _one_per_kind(unusual or found[:1])[:_MAX_FEATURES]


def _features_giving(rolls: int | None, found: Sequence[Feature]) -> list[Feature]:
    """Returns the likeliest changes whose answer is `rolls`. Even an ordinary one counts here."""
    exact = [feature for feature in found if feature.rolls == rolls]
    exact.sort(key=lambda feature: (feature.incidental, feature.ordinary))
    return _one_per_kind(exact)[:_MAX_MATCHES]


def _one_per_kind(found: Sequence[Feature]) -> list[Feature]:
    """Returns the first feature of each kind, so that each of a board's lessons gets a line."""
    first: dict[str, Feature] = {}
    for feature in found:
        first.setdefault(feature.kind, feature)
    return [*first.values()]


def _sentence(feature: Feature) -> str:
    if feature.rolls is None:
        return f"{feature.change}, 100 would be out of reach."
    return f"{feature.change}, the best would be {_rolls_text(feature.rolls)}."


def _blow_ups(board: Board) -> Iterator[str]:
    """Yields sentences on what would make a careless search slow on this board."""
    routes = shortest_routes(board)
    taken = untested_jumps(board).total()
    if taken >= _HEAVY_WORKLOAD:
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
    """Yields a sentence on the busiest jumps that lead straight to each other, if any do."""
    taken = untested_jumps(board)
    if taken.total() < _HEAVY_WORKLOAD:
        return

    # A busy jump has at least 1% of the total. Those that lead to no busy jump are peeled off.
    busy = [jump for jump, count in taken.most_common() if 100 * count >= taken.total()]
    while True:
        starts = {start for start, _ in busy}
        feeding = [(start, end) for start, end in busy if not starts.isdisjoint(landings(end))]
        if feeding == busy:
            break
        busy = feeding
    if len(busy) > 1:
        names = ", ".join(map(label, sorted(busy[:_MAX_NAMED_JUMPS])))
        if len(busy) > _MAX_NAMED_JUMPS:
            names += f" and {len(busy) - _MAX_NAMED_JUMPS} more"
        yield f"Jumps {names} feed each other: each ends within a roll of a start."


def _dead_ends(board: Board, route: Sequence[Move]) -> list[str]:
    """Returns sentences on the changes that would put 100 out of reach.

    They may explain a crash, as few programs are ready for a search that finds no way.
    """
    vital = _features_giving(None, features(board, route))
    sequel = "A search that goes wrong in that way empties its queue before it reaches 100."
    if not vital:
        return []
    return [*map(_sentence, vital), sequel]


def _extremes(board: Board) -> Iterator[str]:
    """Yields sentences on the limits that the board touches, where too small an array shows."""
    for kind, jumps in ("ladders", board.ladders), ("snakes", board.snakes):
        if len(jumps) == MAX_PER_KIND:
            yield f"The board has {MAX_PER_KIND} {kind}, the most that is allowed."
    for jump in board.jumps:
        if ENDPOINTS[-1] in jump:
            yield f"The {named(jump)} touches {ENDPOINTS[-1]}, the last cell that a jump may use."


def _rolls_text(count: int) -> str:
    if count == 1:
        return "1 roll"
    return f"{count} rolls"
