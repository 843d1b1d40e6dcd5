from hypothesis import given
from hypothesis import strategies as st

from generators.noise import noise
from generators.strategies import boards
from harness.hooks import Rng
from snakes_and_ladders.board import Board
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.validator import validate


@given(board=boards(), seed=st.integers(0, 2**32))
def test_noise_keeps_the_answer_and_offers_no_new_best_route(board, seed, needed):
    room = 15 - len(board.ladders), 15 - len(board.snakes)
    added = noise(Rng(seed), list(board.jumps), *room)
    noisy = Board.of([*board.jumps, *added])

    validate(str(noisy))
    assert fewest_rolls(noisy.jumps) == fewest_rolls(board.jumps)
    assert needed(noisy, lambda _, landing, rest: -((landing, rest) in added)) == 0


def test_noise_fills_a_board_but_for_the_cells_to_be_left_clear():
    added = noise(Rng(1), [(2, 99)], 14, 15, clear=range(40, 60), persistence=20)
    assert len(added) == 29
    assert not any(40 <= cell < 60 for jump in added for cell in jump)
