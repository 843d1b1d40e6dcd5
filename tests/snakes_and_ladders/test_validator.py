import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from generators.strategies import boards
from harness.hooks import InvalidInput
from snakes_and_ladders.board import Board
from snakes_and_ladders.validator import validate

SIX_HEADS = "1 6\n2 3\n" + "".join(f"{head} {head - 10}\n" for head in range(50, 56))


@given(boards())
def test_legal_boards_pass(board):
    validate(str(board))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("0 1\n9 4\n", 1, "N is 0"),
        ("1 0\n4 9\n", 1, "M is 0"),
        ("16 1\n", 1, "N is 16"),
        ("1 16\n", 1, "M is 16"),
        ("2 1\n4 9\n8 5\n", 4, "promises 2 + 1 = 3 jumps, not 2"),
        ("1 1\n4 9\n8 5\n7 6\n", 4, "promises 1 + 1 = 2 jumps, not 3"),
        ("1 1\n9 4\n8 5\n", 2, "ladder 9 → 4 goes down"),
        ("1 1\n4 9\n30 65\n", 3, "snake 30 → 65 goes up; a snake's head must be above its tail"),
        ("1 1\n4 4\n8 5\n", 2, "goes nowhere"),
        ("1 1\n4 9\n5 5\n", 3, "goes nowhere"),
        ("1 1\n1 9\n8 5\n", 2, "touches cell 1;"),
        ("1 1\n4 100\n8 5\n", 2, "touches cell 100"),
        ("1 1\n4 9\n100 5\n", 3, "touches cell 100"),
        ("1 1\n4 9\n8 1\n", 3, "touches cell 1;"),
        ("1 1\n4 999999999\n8 5\n", 2, "touches cell 999999999"),
        ("1 1\n4 9\n9 5\n", 3, "shares cell 9 with line 2"),
        ("1 1\n4 9\n8 4\n", 3, "shares cell 4 with line 2"),
        ("2 1\n4 9\n5 9\n8 6\n", 3, "shares cell 9 with line 2"),
        ("2 1\n4 9\n4 7\n8 6\n", 3, "shares cell 4 with line 2"),
        (SIX_HEADS, None, "100 cannot be reached"),
        ("", 1, "empty"),
        ("1 1\n\n4 9\n8 5\n", 2, "blank"),
        ("1 1\n4 9\n8 5\n\n", 4, "blank"),
        ("1 1\n4 9\n8 5", 3, "does not end with a line break"),
        ("1 1\r\n4 9\r\n8 5\r\n", 1, "carriage return"),
        ("1 1\n4 9 \n8 5\n", 2, "one space"),
        ("1 1\n4\t9\n8 5\n", 2, "one space"),
        ("1 1\n4\n8 5\n", 2, "exactly two numbers"),
        ("1 1 4 9 8 5\n", 1, "exactly two numbers"),
        ("1 1\n04 9\n8 5\n", 2, "leading zero"),
        ("1 1\n+4 9\n8 5\n", 2, "'+4' is not a number"),
        ("1 1\n4 1_0\n8 5\n", 2, "is not a number"),
        ("1 1\n4 ９\n8 5\n", 2, "is not a number"),
        ("\ufeff1 1\n4 9\n8 5\n", 1, r"'\ufeff1' is not a number"),
        ("1 1\n4 \x1b[2J\n8 5\n", 2, r"'\x1b[2J' is not a number"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, words):
    with pytest.raises(InvalidInput) as caught:
        validate(text)
    assert caught.value.line == line
    assert words in caught.value.rule


@pytest.mark.parametrize("filler", ["9", "x", "1 ", "1 1\n"])
def test_a_huge_input_gets_a_short_message(filler):
    with pytest.raises(InvalidInput) as caught:
        validate("1 1\n4 " + filler * 200_000 + "\n")
    assert len(caught.value.rule) < 120


@given(boards(), st.integers(0, 200), st.integers(0, 2), st.text("019 \n\r-²x", max_size=2))
@example(Board.of([(4, 9), (8, 5)]), 6, 0, "1")
def test_an_edited_board_is_refused_or_else_is_exactly_a_printed_board(board, place, cut, typed):
    text = str(board)
    place %= len(text)
    text = text[:place] + typed + text[place + cut :]
    try:
        validate(text)
    except InvalidInput:
        return
    assert str(Board.of(Board.parse(text).jumps)) == text
