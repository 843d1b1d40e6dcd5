"""The known mistakes, each as a variation of the rules that can be played on any board."""

from collections.abc import Iterable
from functools import cache

from harness.hooks import Mistake
from snakes_and_ladders import variations
from snakes_and_ladders.blow_ups import BLOW_UPS
from snakes_and_ladders.board import GOAL, START, Board, Jump
from snakes_and_ladders.probes import Variation, probes_for
from snakes_and_ladders.variations import play

# The variations of all mistakes, which the probes of each must tell apart.
_VARIATIONS: list[Variation] = []


def _mistake(name: str, variation: Variation, text: str) -> Mistake:
    """Registers `variation`, and returns its Mistake. The probes are chosen on first use."""
    _VARIATIONS.append(variation)

    def solve(case: str) -> str | None:
        rolls = variation(Board.parse(case))
        if rolls is None:
            return None
        return f"{rolls}\n"

    @cache
    def probes() -> list[str]:
        return probes_for(variation, [other for other in _VARIATIONS if other is not variation])

    return Mistake(name, text, solve, probes)


def _reversed(jumps: Iterable[Jump]) -> tuple[Jump, ...]:
    return tuple((end, start) for start, end in jumps)


def _miscounted(error: int) -> Variation:
    """Returns a variation whose answer is always off by `error`."""

    def miscount(board: Board) -> int | None:
        rolls = play(board.jumps)
        if rolls is None:
            return None
        return rolls + error

    return miscount


def _goal_at_99(board: Board) -> int | None:
    """Ends the game on cell 99. With a snake's head there, the result depends on the program."""
    if GOAL - 1 in dict(board.snakes):
        return None
    return play(board.jumps, goal=GOAL - 1)


MISREADINGS = (
    _mistake(
        "optional-ladders",
        lambda board: play(board.snakes, optional=board.ladders),
        "Ladders are treated as optional: the program may stay on a ladder's foot and roll from "
        "there. Landing on a foot forces the climb, so record and queue only the top.",
    ),
    _mistake(
        "optional-snakes",
        lambda board: play(board.ladders, optional=board.snakes),
        "Snakes are treated as optional: the program may stay on a snake's head and roll from "
        "there. Landing on a head forces the slide, so record and queue only the tail.",
    ),
    _mistake(
        "optional-jumps",
        lambda board: play(optional=board.jumps),
        "Both ladders and snakes are treated as optional. A jump is forced, so record and queue "
        "only its end, not the cell rolled onto as well.",
    ),
    _mistake(
        "stays-if-end-visited",
        variations.stays_if_end_seen,
        "A jump is taken only if its end is unvisited; otherwise the token stays on its start. "
        "Follow the jump first, and test for a visit afterwards.",
    ),
    _mistake(
        "snakes-ignored",
        lambda board: play(board.ladders),
        "Snakes have no effect: they are left out as useless, or reading stops when the ladders "
        "run out (`and` where `or` is meant). Read all N + M pairs, and follow every one.",
    ),
    _mistake(
        "snakes-as-walls",
        lambda board: play(board.ladders, walls=board.snakes),
        "No route goes down a snake: heads are avoided, or a single left-to-right pass never "
        "returns to a tail. A snake can lead to a better ladder, so follow snakes in a BFS.",
    ),
    _mistake(
        "ladders-ignored",
        lambda board: play(board.snakes),
        "Ladders have no effect, though snakes do. Check that the first N pairs are stored, and "
        "that landing on a foot moves the token to the top.",
    ),
    _mistake(
        "jumps-ignored",
        lambda board: play(),
        "The answer is always 17, as on an empty board. Check that the pairs are stored, and that "
        "the search goes on from a jump's end.",
    ),
    _mistake(
        "optional-ladders-no-snakes",
        lambda board: play(optional=board.ladders),
        "Ladders are optional and snakes have no effect, as in a single left-to-right DP pass. "
        "Both kinds of jump are forced, and snakes lead back, so use a BFS.",
    ),
    _mistake(
        "single-pass-from-0",
        lambda board: play(optional=board.ladders, start=START - 1),
        "A single left-to-right DP pass leaves out the snakes, makes ladders optional, and takes "
        "cell 7 to be two rolls away. Use a BFS from cell 1, in which every jump is forced.",
    ),
    _mistake(
        "too-few-pairs",
        lambda board: play(board.jumps[: min(len(board.ladders), len(board.snakes))]),
        "Reading stops after min(N, M) pairs, as in `while (n-- && m--)`. Read all N + M pairs.",
    ),
    _mistake(
        "jumps-reversed",
        lambda board: play(_reversed(board.jumps)),
        "Jumps lead from their end to their start. In a pair `x y`, landing on x moves the token "
        "to y: swap the two where they are stored.",
    ),
    _mistake(
        "snakes-reversed",
        lambda board: play(board.ladders + _reversed(board.snakes)),
        "Snakes are climbed like ladders. In a snake's pair `u v`, landing on u moves the token "
        "down to v: store it as it is given.",
    ),
    _mistake(
        "jump-costs-a-roll",
        lambda board: play(board.jumps, jump_takes_a_turn=True),
        "A jump is counted as a roll. It is part of the roll that lands on its start, so give its "
        "end that same count.",
    ),
    _mistake(
        "jump-as-seventh-move",
        lambda board: play(optional=board.jumps, jump_takes_a_turn=True),
        "A jump is one more move to choose from: it costs a roll and may be declined. It is free "
        "and forced, so let the roll that lands on its start lead straight to its end.",
    ),
    _mistake(
        "starts-at-0",
        lambda board: play(board.jumps, start=START - 1),
        "The token starts on cell 0. Start it on cell 1.",
    ),
    _mistake(
        "goal-at-99",
        _goal_at_99,
        "The game ends on cell 99. Make room for 101 cells, allow a roll onto 100, and stop there.",
    ),
    _mistake(
        "goal-past-100",
        lambda board: play(board.jumps, goal=GOAL + 1),
        "The game ends only beyond cell 100. Stop as soon as the token is on 100.",
    ),
    _mistake(
        "cells-from-0",
        lambda board: play(board.jumps, start=START - 1, goal=GOAL - 1),
        "Cells are numbered 0 to 99, but the pairs are used as given. Subtract 1 from both "
        "numbers of each pair, or play from 1 to 100.",
    ),
    _mistake(
        "die-without-6",
        lambda board: play(board.jumps, die=range(1, 6)),
        "A 6 is never rolled: the loop runs over 1..5 or 0..5. Try every roll from 1 to 6.",
    ),
    _mistake(
        "die-without-1",
        lambda board: play(board.jumps, die=range(2, 7)),
        "A 1 is never rolled, as in a loop from 6 down that stops early. Try every roll from 1 "
        "to 6.",
    ),
    _mistake(
        "die-with-7",
        lambda board: play(board.jumps, die=range(1, 8)),
        "The die goes up to 7. Try only the rolls from 1 to 6.",
    ),
    _mistake(
        "only-sixes",
        variations.only_sixes,
        "Every roll but the last is a 6. The player chooses each roll, so try all from 1 to 6.",
    ),
    _mistake(
        "one-too-many",
        _miscounted(+1),
        "The answer is always one too many: cells are counted rather than rolls, or the count "
        "starts at 1. Cell 1 takes 0 rolls.",
    ),
    _mistake(
        "one-too-few",
        _miscounted(-1),
        "The answer is always one too few: the first or the last roll is not counted. Print the "
        "count of cell 100, not that of the cell before it.",
    ),
    _mistake(
        "greedy",
        variations.greedy,
        "The program always takes the roll that ends furthest. A smaller gain now can lead to a "
        "better ladder later, so try every roll in a BFS.",
    ),
    _mistake(
        "stack-for-queue",
        variations.stack_search,
        "The search takes the newest cell first, so its first route to 100 need not be the "
        "shortest. Take cells from the front of the queue (`popleft` or `shift`, not `pop`).",
    ),
    _mistake(
        "first-found",
        variations.first_found,
        "A depth-first search keeps the first count that it finds for each cell, which need not "
        "be the least. Use a BFS, or visit a cell again whenever its count improves.",
    ),
    _mistake(
        "jump-waits-in-queue",
        variations.jumps_when_dequeued,
        "A jump is followed only when its start leaves the queue, so its end waits behind cells "
        "that took more rolls. Follow the jump as soon as a roll lands on its start.",
    ),
    _mistake(
        "count-overwritten",
        variations.overwrites_end,
        "A jump overwrites the count of its end, even if that was reached in fewer rolls. Follow "
        "the jump first, and store a count only if the cell where it ends is unvisited.",
    ),
)
MISTAKES = (*MISREADINGS, *BLOW_UPS)
