from itertools import count, islice
from statistics import median

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from generators.families import FAMILIES
from generators.strategies import boards
from harness.hooks import Rng
from snakes_and_ladders.board import Board
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.shrinking import complexity, simpler
from snakes_and_ladders.validator import validate
from snakes_and_ladders.variations import greedy, play
from snakes_and_ladders.workload import untested_jumps


def wrong(solve):
    return lambda board: solve(board) != fewest_rolls(board.jumps)


def overlooks(is_overlooked):
    return wrong(lambda board: play(j for j in board.jumps if not is_overlooked(j, board)))


def out_of_order(jump, board):
    return jump in board.ladders and jump < max(board.ladders[: board.ladders.index(jump) + 1])


optional_ladders = wrong(lambda board: play(board.snakes, optional=board.ladders))

# Each fault, with the fewest jumps that can show it.
FAULTS = {
    "optional snakes": (wrong(lambda board: play(board.ladders, optional=board.snakes)), 2),
    "no snake helps": (wrong(lambda board: play(board.ladders, walls=board.snakes)), 3),
    "greedy": (wrong(greedy), 3),
    "a foot on 2": (overlooks(lambda jump, _: jump[0] == 2), 2),
    "a tail on 2": (overlooks(lambda jump, _: jump[1] == 2), 2),
    "a head on 50": (overlooks(lambda jump, _: jump[1] < jump[0] == 50), 3),
    "the last snake": (overlooks(lambda jump, board: jump == board.snakes[-1]), 2),
    "unsorted ladders": (overlooks(out_of_order), 3),
    "the 15th ladder": (overlooks(lambda jump, board: jump in board.ladders[14:]), 16),
    "more than 17 rolls": (lambda board: fewest_rolls(board.jumps) > 17, 5),
}


def shrink(board, fails):
    """The engine's loop. Gives every board that was accepted in turn, and the number of runs."""
    accepted, tried = [board], set()
    while True:
        for text in simpler(str(accepted[-1])):
            if text not in tried:
                tried.add(text)
                if fails(Board.parse(text)):
                    accepted.append(Board.parse(text))
                    break
        else:
            return accepted, len(tried)


def failing_boards(fails, how_many):
    generated = (FAMILIES[seed % len(FAMILIES)].generate(Rng(seed)) for seed in count())
    found = list(islice(filter(fails, map(Board.parse, islice(generated, 20_000))), how_many))
    assert len(found) == how_many
    return found


@settings(max_examples=25)
@given(boards())
def test_candidates_are_valid_distinct_and_strictly_simpler(board):
    candidates = list(islice(simpler(str(board)), 250))
    assert len(set(candidates)) == len(candidates)
    for text in candidates:
        validate(text)
        assert complexity(Board.parse(text)) < complexity(board)


@settings(max_examples=20)
@given(boards(), st.data())
def test_shrinking_ends_on_a_valid_board_that_still_fails(board, data):
    needed = data.draw(st.sampled_from(board.jumps))
    assume(len(board.jumps) > 2)
    accepted, _ = shrink(board, lambda candidate: needed in candidate.jumps)
    validate(str(accepted[-1]))
    assert needed in accepted[-1].jumps
    assert len(accepted[-1].jumps) == 2


def test_optional_ladders_shrink_to_three_jumps_in_few_runs():
    results = [shrink(board, optional_ladders) for board in failing_boards(optional_ladders, 40)]
    assert {len(accepted[-1].jumps) for accepted, _ in results} == {3}
    assert median(runs for _, runs in results) <= 120


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_shrinks_to_the_fewest_jumps_that_show_it(name):
    fails, least = FAULTS[name]
    for board in failing_boards(fails, 2):
        accepted, _ = shrink(board, fails)
        assert len(accepted[-1].jumps) == least


def test_a_blow_up_shrinks_in_one_step():
    board = Board(((90, 91), (60, 62)), ((12, 8), (13, 9), (14, 10), (15, 11), (50, 30)))
    accepted, _ = shrink(board, lambda candidate: untested_jumps(candidate).total() > 10**8)
    assert [len(step.jumps) for step in accepted] == [7, 4]


def test_a_long_walk_is_cut_out_and_the_pairs_are_sorted():
    board = Board(((55, 76), (49, 57)), ((30, 4),))
    accepted, _ = shrink(board, optional_ladders)
    assert fewest_rolls(board.jumps) > 10
    assert fewest_rolls(accepted[-1].jumps) == 4
    assert accepted[-1].ladders == tuple(sorted(accepted[-1].ladders))
