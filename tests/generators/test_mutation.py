from hypothesis import given
from hypothesis import strategies as st

from generators.mutation import mutate
from generators.strategies import boards
from harness.hooks import Rng
from snakes_and_ladders.board import Board
from snakes_and_ladders.oracle import fewest_rolls_in
from snakes_and_ladders.validator import validate

SAMPLE = "3 7\n32 62\n42 68\n12 98\n95 13\n97 25\n93 37\n79 27\n75 19\n49 47\n67 17\n"


@given(boards(), st.integers(0, 2**32))
def test_a_step_gives_another_valid_board_that_depends_only_on_the_seed(board, seed):
    stepped = mutate(str(board), Rng(seed))
    validate(stepped)
    assert stepped != str(board)
    assert stepped == mutate(str(board), Rng(seed))


def test_steps_are_both_small_and_bold():
    jumps = set(Board.parse(SAMPLE).jumps)
    steps = [Board.parse(mutate(SAMPLE, Rng(seed))) for seed in range(200)]
    changes = [len(jumps.symmetric_difference(board.jumps)) for board in steps]
    assert sum(count <= 2 for count in changes) >= 30
    assert sum(count >= 8 for count in changes) >= 20


def test_climbing_on_the_answer_leads_from_a_sample_to_a_long_walk():
    rng, text = Rng(0), SAMPLE
    for _ in range(300):
        text = max(mutate(text, rng), text, key=fewest_rolls_in)
    assert fewest_rolls_in(text) >= 18
