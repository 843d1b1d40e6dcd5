from hypothesis import given

from generators.strategies import boards
from snakes_and_ladders.board import Board


def test_the_counts_divide_the_pairs_into_ladders_and_snakes():
    assert Board.parse("2 1\n7 20\n13 99\n3 2\n") == Board(((7, 20), (13, 99)), ((3, 2),))


def test_jumps_are_filed_by_direction_and_keep_their_order():
    board = Board.of([(9, 4), (30, 50), (3, 2), (10, 20)])
    assert str(board) == "2 2\n30 50\n10 20\n9 4\n3 2\n"


@given(boards())
def test_a_board_survives_printing_and_parsing(board):
    assert Board.parse(str(board)) == board
