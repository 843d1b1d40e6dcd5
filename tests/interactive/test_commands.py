import shutil
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "guess_number"
RIGHT = EXAMPLE / "solutions/binary_search.py"
WRONG = EXAMPLE / "solutions/wrong/never_reaches_n.py"
INTERACTOR = ("--interactor", EXAMPLE / "interactor.py", "-j", 1)
SPEC = ("--spec", EXAMPLE / "secret.spec", "--seed", 1)


def test_a_spec_and_an_interactor_are_enough_to_find_and_shrink_a_failure(ojstress):
    example = ojstress.result("stress", WRONG, *INTERACTOR, *SPEC, code=1)["counterexample"]
    assert (example["input"], example["difference"]) == ("2 2\n", "30 guesses did not find 2")
    assert example["dialogue"]["lines"][-2:] == [
        {"from": "solution", "text": "? 1"},
        {"from": "interactor", "text": "higher"},
    ]


def test_a_right_solution_passes_on_a_generators_cases(ojstress, write):
    generator = write("gen.py", "import sys\nprint(1000, int(sys.argv[1]) % 1000 + 1)")
    result = ojstress.result("stress", RIGHT, *INTERACTOR, "--gen", generator, "--cases", 5)
    assert (result["verdict"], result["cases"], result["notes"]) == ("AC", 5, [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows who waits")
def test_a_deadlock_shows_the_dialogue_and_how_to_flush(ojstress, write):
    solution = write("sol.py", "import sys\ninput()\nprint('? 1')\nsys.stdin.readline()")
    shown = ojstress("judge", solution, "--problem", EXAMPLE, "-j", 1, code=1).stdout
    assert "time limit exceeded" in shown
    assert "  < 100\n" in shown
    assert "flush=True" in shown
    assert "asleep" not in shown


def test_an_output_that_breaks_the_interactor_costs_no_other_submission_its_verdict(
    ojstress, write
):
    write("class/broken.py", "print('hello')")
    write("class/right.py", "print(1)")
    judge = ("--interactor", write("judge.py", "exit(int(input()) - 1)"), "-j", 1)
    case = write("1.in", "1\n")
    broken, right = ojstress.json("judge", "class", *judge, "--case", case, code=3)["results"]
    assert "the interactor judge.py crashed" in broken["error"]
    assert right["verdict"] == "AC"


def test_test_finds_the_interactor_beside_the_solution(ojstress, tmp_path):
    shutil.copy(WRONG, tmp_path / "sol.py")
    shutil.copy(EXAMPLE / "interactor.py", tmp_path)
    shutil.copy(EXAMPLE / "secret.spec", tmp_path / "input.spec")
    assert "  > ? 1\n" in ojstress("test", "sol.py", "-j", 1, code=1).stdout
