"""What a failure's report shows, and what it keeps quiet about."""

import pytest

from harness.problem.loading import BUNDLED

pytestmark = pytest.mark.usefixtures("one_worker")


@pytest.fixture
def judged(ojstress, write):
    """judged(code, answer) is the report on that program, or its counterexample as JSON."""

    def judged(code, answer, *flags, as_json=False):
        write("t/1.in", "5\n"), write("t/1.out", answer), write("a.py", code)
        words = ("judge", "a.py", "--case", "t", *flags)
        if as_json:
            return ojstress.result(*words, code=1)["counterexample"]
        return ojstress(*words, code=1).stdout

    return judged


def test_error_output_is_shown_for_a_wrong_answer_too(judged):
    code = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()"
    shown = judged(code, "5\n")
    assert "input:\n5\n\nexpected 5, got nothing\nerror output:\n" in shown
    assert "ZeroDivisionError" in shown


def test_json_has_the_signal_and_the_error_output(judged):
    code = "import os\nos.write(2, b'debug')\nos.kill(os.getpid(), 11)"
    example = judged(code, "5\n", as_json=True)
    assert (example["signal"], example["exit_code"], example["stderr"]) == (
        "SIGSEGV",
        None,
        "debug",
    )


def test_the_lines_that_differ_are_numbered_with_their_neighbours(judged, ojstress):
    answer = "".join(f"Case {n}: {n}\n" for n in range(1, 101))
    code = "for n in range(1, 101): print(f'Case {n}:', n + (n == 71))"
    shown = judged(code, answer, "--html", "r.html")
    lines = ["    69 │ Case 69: 69", "    70 │ Case 70: 70", "  → 71 │ Case 71: 72"]
    assert "\n".join(["got:", *lines, "    72 │ Case 72: 72"]) in shown
    assert "Case 1:" not in shown
    assert "→ 71 │ Case 71: 71" in (ojstress.folder / "r.html").read_text()


def test_a_time_limit_gets_no_comparison(judged):
    code = "print(1000, flush=True)\nwhile True: pass"
    assert "expected" not in judged(code, "1000\n", "--time-limit", 0.2, "--judge", "none")


def test_a_program_with_a_reference_beside_it_is_led_to_test_each_time(ojstress, write):
    write("a.py", "print(int(input()) % 100)"), write("brute.py", "")
    for _ in range(2):  # The second run starts with the saved failure, not with the sample.
        shown = ojstress("stress", "a.py", "-j", 1, "--no-shrink", code=1).stdout
        assert shown.startswith("try `ojstress test a.py`")
        assert "best route" not in shown
        assert " 99 " not in shown


@pytest.mark.parametrize(
    ("code", "doubted"), [("print(sum(map(int, input().split())))", True), ("[0][101]", False)]
)
def test_the_problem_is_doubted_only_with_a_sign(ojstress, write, code, doubted):
    notes = ojstress.result("judge", write("a.py", code), code=1)["notes"]
    assert any("for another problem" in note for note in notes) == doubted


@pytest.mark.parametrize("text", ["3\n1 2 3\n", pytest.param("1 2\n" * 10**5, id="large")])
def test_another_problems_input_gets_no_word_of_boards(ojstress, write, text):
    said = ojstress("judge", write("a.py", ""), "--case", write("big.in", text), code=2).stderr
    assert "has no answer" in said


def test_a_mistyped_board_is_still_told_as_one(ojstress, write):
    board = write("b.in", "1 1\n6 98\n2 3\n")
    words = ("judge", BUNDLED / "solutions/naive_bfs.py", "--case", board)
    assert "snake" in ojstress(*words, code=2).stderr
