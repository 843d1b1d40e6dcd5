from hypothesis import given
from hypothesis import strategies as st

from generators.strategies import boards
from snakes_and_ladders.oracle import answer, fewest_rolls, waves


def test_the_empty_board_takes_17_rolls():
    assert fewest_rolls([]) == 17


def test_five_heads_in_a_row_can_be_passed_but_six_cannot():
    snakes = [(head, head - 10) for head in range(94, 100)]
    assert fewest_rolls(snakes[1:]) == 17
    assert fewest_rolls(snakes) is None


def test_a_wave_holds_the_ends_of_jumps_and_not_their_starts():
    cells = [[cell for cell in range(101) if wave >> cell & 1] for wave in waves([(4, 95), (6, 2)])]
    assert cells == [[1], [2, 3, 5, 7, 95]]


def test_each_text_gets_its_own_answer():
    texts = ["1 1\n2 99\n4 3\n", "1 1\n2 93\n4 3\n", "1 1\n2 99\n4 3\n"]
    assert [answer(text) for text in texts] == ["2\n", "3\n", "2\n"]


@given(boards(), st.data())
def test_the_order_of_pairs_does_not_matter(board, data):
    assert fewest_rolls(data.draw(st.permutations(board.jumps))) == fewest_rolls(board.jumps)
