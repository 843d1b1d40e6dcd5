"""The search is checked by the work that it reaches, which is exact, and never by a clock."""

import math
from contextlib import ExitStack
from pathlib import Path

import pytest

from harness.judging.cases.case import Case, Outcome, Recipe
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.submission import BuiltSubmission, RunOptions, Submission
from harness.judging.jury.jury import open_jury
from harness.problem.manifest import load_manifest
from harness.problem.model import Problem
from harness.problem.with_spec import with_spec
from harness.results.verdict import Run, Verdict
from harness.settings.limits import MB, Limits
from harness.stress.cost.growth import SMALL_WORK
from harness.stress.cost.reducing import reduce_blow_up
from harness.stress.cost.trend import Trend, extended
from snakes_and_ladders.board import Board

ROOT = Path(__file__).parents[2]
BLANK = Problem("test", "test", limits=Limits(1, 256 * MB))
VALUES = "n; a[n]; 1 <= n <= 200000; 1 <= a <= 10^9"
TIMED_OUT = Run(-9, True, 1, 1, 0, 0, b"", b"")
SCAN = Path(__file__).with_name("scan.c").read_text()

pytestmark = pytest.mark.needs("c")


@pytest.fixture
def evaluator_for(tmp_path_factory):
    with ExitStack() as stack:

        def evaluator_for(path, problem):
            jury, stream = (
                stack.enter_context(open_jury(problem)),
                Stream((), problem.generators, 1),
            )
            scratch = tmp_path_factory.mktemp("scratch")
            built = BuiltSubmission(Submission(path, "it"), problem, RunOptions(stream), scratch)
            return stack.enter_context(built.evaluator(jury, stream))

        yield evaluator_for


def reaches(evaluator, input, cap):
    return next(evaluator.work.measure([input], cap)).capped


def blow_up(case):
    return Outcome(case, TIMED_OUT, Verdict.TLE, None, False)


@pytest.mark.needs("cpp")
def test_uniform_boards_lead_to_a_blow_up(ojstress):
    words = ("--family", "uniform", "--no-corpus", "--fresh", "--no-shrink", "--seed", 1)
    words += ("--time-limit", 0.5, "--judge", "none", "-j", 1)
    program = ROOT / "solutions/wrong/jump_end_unchecked.cpp"
    result = ojstress.result("stress", program, *words, "--cases", 10000, code=1)
    assert (result["verdict"] in ("TLE", "MLE"), result["found_by"]) == (True, "costliest")


@pytest.mark.needs("cpp")
def test_a_blow_up_is_shrunk_by_its_counts(evaluator_for):
    evaluator = evaluator_for(ROOT / "solutions/wrong/jump_end_unchecked.cpp", load_manifest(ROOT))
    mesh = Case((ROOT / "cases/queue-snake-knot.in").read_bytes(), None)
    simplest = reduce_blow_up(evaluator, blow_up(mesh), 0, math.inf).trail[-1].input
    assert len(Board.parse(simplest.decode()).jumps) == 4
    assert reaches(evaluator, simplest, 10**8)


def test_a_quadratic_loop_is_projected_while_reading_still_dwarfs_it(evaluator_for, write):
    evaluator = evaluator_for(write("scan.c", SCAN), with_spec(BLANK, VALUES))
    falling, rising = (
        extended(evaluator, Trend(Recipe(f"values-{way}", 1)), 2, SMALL_WORK, math.inf)
        for way in ("falling", "rising")
    )
    assert falling.last.size == 400
    assert falling.expected_work > 10**10 > 10**7 > rising.expected_work


def test_a_time_limit_report_says_what_is_slow_and_how_to_make_the_input(ojstress, write):
    # At this size it would run for half an hour, so no machine is fast enough to pass.
    write("scan.py", "n = int(input())\nfor i in range(n):\n    for j in range(i): i += j\n")
    problem = ("--spec", VALUES)
    words = ("--no-ref", "--time-limit", 0.1, "--judge", "codeforces", "--family", "largest")
    result = ojstress.result("stress", "scan.py", *problem, *words, "-j", 1, code=1)
    profile = result["counterexample"]["profile"]
    assert (result["verdict"], profile["hot_lines"][0]["number"]) == ("TLE", 3)
    assert profile["growth"]["factor"] == pytest.approx(4, rel=0.05)
    made = ojstress(*profile["made_by"].split(), *problem).stdout
    assert f"n = {int(made.split()[0]):,}" in profile["description"]
    assert made.startswith(result["counterexample"]["input"][:1000])


def test_a_pass_near_the_memory_limit_is_profiled_too(ojstress, write):
    lines = ["#include <string.h>", "char table[54 << 20];", "int main(void) {"]
    write("fill.c", "\n".join([*lines, "memset(table, 1, sizeof table);", "}"]))
    write("cases/long.in", "600\n" + "7 " * 599 + "7\n")
    write("cases/long.out", "")
    limits = ("--memory-limit", 64, "--time-limit", 20)
    costly = ojstress.result("judge", "fill.c", "--case", "cases", "--no-ref", *limits)["costly"]
    assert costly["profile"]["hot_lines"][0]["number"] == 4
    assert costly["profile"]["description"] == ["line 1: 600", "line 2: 600 tokens, all 7"]
