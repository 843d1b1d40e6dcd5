import re
from collections import deque

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from generators.strategies import boards
from snakes_and_ladders.board import Board
from snakes_and_ladders.explanation import explain
from snakes_and_ladders.oracle import fewest_rolls
from snakes_and_ladders.workload import shortest_routes, untested_jumps

LADDER_IN_THE_WAY = "2 1\n7 20\n13 99\n3 2\n"
HELPFUL_SNAKE = "2 1\n2 60\n35 98\n65 30\n"
FEEDING_SNAKES = "1 3\n98 99\n5 2\n6 3\n7 4\n"
SHORT_LADDERS = "4 1\n20 25\n44 49\n62 66\n79 86\n61 60\n"
ONLY_BY_SNAKE = (
    "6 8\n10 18\n11 27\n12 25\n13 28\n14 30\n17 99\n"
    "9 4\n19 16\n44 35\n45 36\n46 39\n47 38\n48 41\n49 21\n"
)
VERDICTS = st.sampled_from([None, "WA", "TLE", "MLE", "RE", "OLE"])


def facts(text, verdict, output=None):
    return "\n".join(explain(text, verdict, output)[1:])


def test_an_answer_that_is_too_small_is_traced_to_the_declined_ladder():
    assert explain(LADDER_IN_THE_WAY, "WA", "3\n") == [
        "best route: 1 → 6 → 12 → 13 ↑ 99 → 100 (4 rolls)",
        "No legal route is as short as the program's answer.",
        "If the ladder 7 ↑ 20 could be declined, the best would be 3 rolls.",
    ]


def test_an_answer_that_is_too_large_is_traced_to_the_snake():
    told = facts(HELPFUL_SNAKE, "WA", "7")
    assert "3 rolls shorter" in told
    assert "Without the snake 65 ↓ 30, the best would be 7 rolls." in told


def test_a_missed_ladder_is_offered_before_the_roll_that_it_makes_necessary():
    assert explain("2 1\n7 8\n14 98\n3 2\n", "WA", "4")[2:] == [
        "Without the ladder 7 ↑ 8, the best would be 4 rolls.",
        "Without a roll of 2, the best would be 4 rolls.",
    ]


def test_the_telling_features_are_told_for_an_answer_that_none_gives():
    told = facts(HELPFUL_SNAKE, "WA", "41")
    assert "snake 65 ↓ 30" in told


def test_without_a_program_the_features_of_the_board_are_told():
    assert explain(LADDER_IN_THE_WAY, None, None)[1:] == [
        "If the ladder 7 ↑ 20 could be declined, the best would be 3 rolls.",
        "If a ladder in reach could never be passed by, the best would be 15 rolls.",
        "Without a roll of 1, the best would be 15 rolls.",
    ]


@pytest.mark.parametrize(
    ("outputs", "phrase"),
    [
        (["-1", "0", "101", "999\n", "2147483647", "inf", "None", "1e+09", "9" * 9999], "never"),
        (["", " \r\n", None], "Nothing was printed"),
        (["queue: 1 2\n4\n", "answer: 4", "4\n[0, 1]"], "right answer comes with other"),
        (["3 5", "x 14", "x -4", "44 x"], "should be one number"),
        (["4.0", "04", "+4"], "value is right"),
        (["four", "٤", "3.5", "\x1b[2J", "\udcff"], "not a plain whole number"),
    ],
)
def test_output_that_is_no_count_of_rolls_is_described(outputs, phrase):
    for output in outputs:
        assert phrase in facts(LADDER_IN_THE_WAY, "WA", output), output


@given(boards(), VERDICTS, st.text() | st.integers(-2, 30).map(str))
@example(Board.parse(HELPFUL_SNAKE), "WA", "\x1f7\x1f")
def test_any_output_gives_a_few_short_lines(board, verdict, output):
    route, *lines = explain(str(board), verdict, output)
    assert route.endswith(f"100 ({fewest_rolls(board.jumps)} rolls)")
    assert len(lines) <= 4
    assert all(line.isprintable() and len(line) <= 100 for line in lines)


@given(VERDICTS, st.text())
def test_output_is_never_quoted(verdict, noise):
    assert "QUOTED" not in facts(HELPFUL_SNAKE, verdict, f"{noise}QUOTED")


@given(boards(), st.integers(1, 20))
def test_a_claim_about_a_missing_jump_is_true(board, got):
    claims = re.findall(
        r"Without the \w+ (\d+) . (\d+), the best would be (\d+)", facts(str(board), "WA", str(got))
    )
    for start, end, rolls in claims:
        assert fewest_rolls(set(board.jumps) - {(int(start), int(end))}) == int(rolls)


@pytest.mark.parametrize("verdict", ["TLE", "MLE"])
def test_each_blow_up_is_told_only_on_a_board_that_has_it(verdict):
    assert "5↓2, 6↓3, 7↓4 feed each other" in facts(FEEDING_SNAKES, verdict)
    assert "multiply" not in facts(FEEDING_SNAKES, verdict)
    assert "multiply" in facts(SHORT_LADDERS, verdict)
    assert "feed" not in facts(SHORT_LADDERS, verdict)
    assert facts(LADDER_IN_THE_WAY, verdict) == ""


@pytest.mark.parametrize("text", ["1 1\n98 99\n3 2\n", "1 1\n32 35\n3 2\n"])
def test_routes_are_not_said_to_multiply_unless_they_far_outnumber_an_empty_boards(text):
    assert shortest_routes(Board.parse(text)).total() > 100_000
    assert facts(text, "TLE") == ""


def test_a_trap_for_greedy_walkers_is_told():
    wall = tuple((head, head - 10) for head in range(20, 26))
    assert "circles" in facts(str(Board(((3, 17), (2, 5), (4, 6), (9, 30)), wall)), "TLE")


def test_a_crash_is_told_what_100_cannot_be_reached_without():
    assert explain(ONLY_BY_SNAKE, "RE", "")[1:] == [
        "Without the snake 19 ↓ 16, 100 would be out of reach.",
        "Without the ladder 17 ↑ 99, 100 would be out of reach.",
        "A search that goes wrong in that way empties its queue before it reaches 100.",
    ]


def test_a_crash_is_otherwise_told_which_limits_the_board_touches():
    assert "13 ↑ 99 touches 99" in facts(LADDER_IN_THE_WAY, "RE")
    assert facts(HELPFUL_SNAKE, "RE") == ""


def test_the_counted_jumps_are_those_of_a_real_careless_search():
    board = Board(((20, 80),), ((5, 2), (6, 3), (7, 4)))
    ends, rolls = dict(board.jumps), fewest_rolls(board.jumps)
    queue, marked, taken = deque([(1, 0)]), set(), 0
    while queue[0][1] < rolls:
        cell, count = queue.popleft()
        for to in set(range(cell + 1, min(cell + 6, 100) + 1)) - marked:
            if to in ends:
                taken += 1
            else:
                marked.add(to)
            queue.append((ends.get(to, to), count + 1))
    assert untested_jumps(board).total() == taken > 1000


def test_shortest_routes_are_counted():
    # Two rolls reach 8 in six ways, 9 in five and 13 in one; so does the ladder from 13.
    routes = shortest_routes(Board(((13, 99),), ((50, 40),)))
    assert [routes[cell] for cell in (7, 8, 9, 99, 100)] == [1, 6, 5, 1, 1]
