"""Finds what a board's answer depends on, by solving it again with one thing changed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from snakes_and_ladders.board import DIE, GOAL, START, Board, Jump
from snakes_and_ladders.route import Move
from snakes_and_ladders.variations import play


@dataclass(frozen=True, slots=True)
class Feature:
    """A change to a board or to the rules, and the answer that it leads to."""

    change: str
    """The opening of a sentence, such as "Without the snake 65 ↓ 30"."""
    rolls: int | None
    """The answer after that change, or None if 100 is then out of reach."""
    kind: str
    """Features of one kind teach the same lesson."""
    ordinary: bool = False
    """True of most boards, and so worth telling only if it accounts for a wrong answer."""
    incidental: bool = False
    """Often a side effect of another feature: a route through a jump needs certain rolls."""


def features(board: Board, route: Sequence[Move]) -> list[Feature]:
    """Returns the changes that alter the answer, most telling first. `route` is a best route."""
    changes = (*_optional_jumps(board), *_removed_jumps(board, route), *_restricted_moves(board))
    return [feature for feature in changes if feature.rolls != len(route)]


def named(jump: Jump) -> str:
    """Formats a jump as `ladder 13 ↑ 99` or `snake 65 ↓ 30`."""
    start, end = jump
    if start < end:
        return f"ladder {start} ↑ {end}"
    return f"snake {start} ↓ {end}"


def _optional_jumps(board: Board) -> Iterator[Feature]:
    """Yields the effect of making each jump optional, and then whole kinds of jump."""
    rolls = play(board.jumps)
    singly = [
        Feature(
            f"If the {named(jump)} could be declined",
            play(set(board.jumps) - {jump}, optional=[jump]),
            "declined",
        )
        for jump in board.jumps
    ]
    yield from singly

    # A whole kind is mentioned only if its answer differs from that of the best single jump.
    best = min(feature.rolls or GOAL for feature in singly)
    for kind, jumps in ("ladders", board.ladders), ("snakes", board.snakes), ("jumps", board.jumps):
        fewer = play(set(board.jumps) - set(jumps), optional=jumps)
        if fewer and fewer not in (rolls, best):
            yield Feature(f"If {kind} could be declined", fewer, "declined", ordinary=best != rolls)


def _removed_jumps(board: Board, route: Sequence[Move]) -> Iterator[Feature]:
    """Yields the effect of removing each jump of `route`, snakes first, and then all snakes."""
    taken = [(move.landing, move.rest) for move in route if move.landing != move.rest]
    for jump in sorted(taken, key=lambda jump: jump in board.ladders):
        is_ladder = jump in board.ladders
        kind = "ladder" if is_ladder else "snake"
        rolls = play(set(board.jumps) - {jump})
        yield Feature(f"Without the {named(jump)}", rolls, kind, ordinary=is_ladder)
    yield Feature("Without any snake", play(board.ladders), "all snakes", ordinary=True)


def _restricted_moves(board: Board) -> Iterator[Feature]:
    """Yields the effect of a greedy rule for ladders, and of losing each value of the die."""
    yield Feature(
        "If a ladder in reach could never be passed by",
        _never_passing_a_ladder(board),
        "greed",
    )
    for value in DIE:
        yield Feature(
            f"Without a roll of {value}",
            play(board.jumps, die=[roll for roll in DIE if roll != value]),
            "roll",
            ordinary=value == DIE[-1],
            incidental=True,
        )


def _never_passing_a_ladder(board: Board) -> int | None:
    """Returns the answer if a token with any ladder's foot in reach must roll onto one."""
    ends = dict(board.jumps)
    feet = {foot for foot, _ in board.ladders}
    cells = {START}
    seen = {START}
    rolls = 0
    while cells and GOAL not in cells:
        following: set[int] = set()
        for cell in cells:
            in_reach = {min(cell + roll, GOAL) for roll in DIE}
            allowed = (in_reach & feet) or in_reach
            following.update(ends.get(landing, landing) for landing in allowed)
        cells = following - seen
        seen |= cells
        rolls += 1
    if not cells:
        return None
    return rolls
