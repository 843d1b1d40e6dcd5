"""What real programs for the built-in problem are told of their failures."""

import pytest

from harness.problem.loading import BUNDLED

KNOT = "1 4\n98 99\n6 2\n7 3\n8 4\n9 5\n"
TIES = "5 1\n14 19\n32 37\n50 55\n68 73\n86 91\n99 98\n"
READ = """
from collections import deque
numbers = list(map(int, open(0).read().split()))
jump = dict(zip(numbers[2::2], numbers[3::2]))
"""
NEVER_MARKS = (
    READ
    + """
queue = deque([(1, 0)])
while queue[0][0] != 100:
    cell, rolls = queue.popleft()
    queue += [(jump.get(to, to), rolls + 1) for to in range(cell + 1, min(cell + 6, 100) + 1)]
print(queue[0][1])
"""
)
HANGS_ON_FOUR_SNAKES = READ + "while numbers[1] >= 4: pass\nprint(17)\n"
# Ladders are optional, and the count is one too high on boards of a size that no probe has.
RARE_SECOND_BUG = (
    READ
    + """
cells, rolls = {1}, 0
while 100 not in cells:
    landed = {to for cell in cells for to in range(cell + 1, min(cell + 6, 100) + 1)}
    cells = {jump.get(to, to) for to in landed} | {to for to in landed if jump.get(to, to) > to}
    rolls += 1
print(rolls + (numbers[:2] == [13, 1]))
"""
)
LATE_FREE_MOVES = (
    READ
    + """
rolls, queue = {1: 0}, deque([1])
while queue[0] != 100:
    cell = queue.popleft()
    ends = [jump[cell]] if cell in jump else range(cell + 1, min(cell + 6, 100) + 1)
    for end in ends:
        if (count := rolls[cell] + (cell not in jump)) < rolls.get(end, 100):
            rolls[end] = count
            queue.append(end)
print(rolls[100])
"""
)


@pytest.fixture
def name_on(ojstress, write):
    def name_on(program, board):
        words = ("--case", write("board.txt", board), "--time-limit", 0.25, "--judge", "none")
        result = ojstress.result("judge", program, *words, "-j", 1, code=1)
        assert result["verdict"] in ("TLE", "MLE")
        return result["diagnosis"] and result["diagnosis"]["id"]

    return name_on


@pytest.mark.needs("cpp")
@pytest.mark.parametrize(
    ("file", "board", "name"),
    [
        ("jump_end_unchecked.cpp", KNOT, "jump-end-untested"),
        ("marked_on_pop.cpp", TIES, "queued-once-per-route"),
        ("relaxes_on_ties.cpp", TIES, "queued-once-per-route"),
    ],
)
def test_a_blow_up_is_named(name_on, file, board, name):
    assert name_on(BUNDLED / "solutions/wrong" / file, board) == name


@pytest.mark.parametrize("source", [NEVER_MARKS, HANGS_ON_FOUR_SNAKES], ids=["unmarked", "hangs"])
def test_a_program_that_is_slow_for_another_reason_gets_no_name(name_on, write, source):
    assert name_on(write("slow.py", source), KNOT) is None


def test_a_name_must_hold_on_generated_boards_too(ojstress, write):
    result = ojstress.result("stress", write("two.py", RARE_SECOND_BUG), "--no-shrink", code=1)
    assert result["diagnosis"] is None
    facts = " ".join(result["counterexample"]["facts"])
    assert "like the mistake optional-ladders, and something more" in facts


def test_no_cause_is_guessed_from_one_board(ojstress, write):
    result = ojstress.result("stress", write("late.py", LATE_FREE_MOVES), "--seed", 1, code=1)
    told = f"{result['diagnosis']} {result['counterexample']['facts']}"
    assert "perhaps" not in told
    assert "snakes-" not in told
