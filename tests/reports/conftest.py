import shutil
from pathlib import Path

import pytest

from harness.commands.stressing import stress
from harness.results.stress import CaseResult, Counterexample, ProblemName, Result
from harness.results.verdict import Verdict
from harness.settings.budget import SearchBudget

SOLUTIONS = Path(__file__).parents[2] / "solutions"
BOARD = b"2 1\n7 20\n13 99\n3 2\n"


@pytest.fixture(scope="session")
def judged_class(tmp_path_factory):
    """The report of a real run: a pass, one mistake made twice, a crash and a compile error."""
    folder = tmp_path_factory.mktemp("class")
    shutil.copy(SOLUTIONS / "naive_bfs.py", folder / "김민준.py")
    shutil.copy(SOLUTIONS / "wrong/optional_ladders.py", folder / "student2.py")
    shutil.copy(SOLUTIONS / "wrong/optional_ladders.py", folder / "student10.py")
    (folder / "crash.py").write_text("raise KeyError('lost')\n")
    (folder / "typo.py").write_text("print(\n")
    case = tmp_path_factory.mktemp("cases") / "board.in"
    case.write_bytes(BOARD)
    report = stress.run(
        stress.Request((str(folder),), case_paths=(case,), budget=SearchBudget(0), pictures=True)
    )
    assert report.first_error is None
    return report


@pytest.fixture(scope="session")
def shrunk_board(judged_class):
    """The lines of the input on which the class's two wrong answers were given."""
    (input,) = {r.counterexample.input for r in judged_class.results if r.verdict is Verdict.WA}
    return input.decode().splitlines()


@pytest.fixture(scope="session")
def problem():
    return ProblemName("Baekjoon 16928 (snakes and ladders)")


@pytest.fixture(scope="session")
def wrong():
    """wrong(name, **fields of its counterexample) is the result of a wrong answer."""

    def wrong(name="a.py", **fields):
        found = CaseResult(1, "sample", Verdict.WA, 0.01, 0)
        usual = {"input": BOARD, "expected": b"4\n", "actual": b"3\n", "whole": True}
        example = Counterexample(**usual | fields, found=found, size="3 jumps")
        return Result(name, verdict=Verdict.WA, cases=1, failures=1, counterexample=example)

    return wrong
