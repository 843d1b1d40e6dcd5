"""The search is checked by the work that it reaches, which is exact, and never by a clock."""

import math
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from harness.stress.cost.ranking import ranked

from harness.budget import SearchBudget
from harness.hooks import InvalidInput
from harness.judging.case import Case, Outcome
from harness.judging.generating import sized_case
from harness.judging.jury import open_jury
from harness.judging.stream import Stream, selected
from harness.judging.submission import BuiltSubmission, RunOptions, Submission
from harness.limits import MB, Limits
from harness.problem.manifest import load_manifest
from harness.problem.model import Generator, HookPart, Problem
from harness.problem.with_spec import with_spec
from harness.stress.cost import guided
from harness.stress.cost.growth import family_named
from harness.stress.cost.reducing import reduce_blow_up
from harness.verdict import Run, Verdict
from harness.workers import InProcess
from snakes_and_ladders.board import Board

ROOT = Path(__file__).parents[2]
BLANK = Problem("test", "test", limits=Limits(1, 256 * MB))
VALUES = "n; a[n]; 1 <= n <= 200000; 1 <= a <= 10^9"
TIMED_OUT = Run(-9, True, 1, 1, 0, 0, b"", b"")
GOAL = 10**6

# Quadratic only where the values fall.
SCAN = """#include <stdio.h>
int n, a[200000];
int main(void) {
    long sum = 0;
    scanf("%d", &n);
    for (int i = 0, j; i < n && scanf("%d", a + i) == 1; i++) {
        for (j = i; j && a[j - 1] > a[i]; j--);
        sum += j;
    }
    printf("%ld\\n", sum);
}
"""
# Exponential in the number of equal neighbours.
BRANCHING = """#include <stdio.h>
int n, a[99];
long ways(int i) { return i >= n ? 1 : ways(i + 1) + (a[i] == a[i - 1] ? ways(i + 1) : 0); }
int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    printf("%ld\\n", ways(1));
}
"""
GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(5, 40)
print(n)
print(*[random.randint(1, 1000) for _ in range(n)])
"""
SMALL = HookPart("small", lambda rng: f"8\n{' '.join(map(str, rng.sample(range(1, 99), 8)))}\n")

pytestmark = pytest.mark.needs("c")


def validator(most):
    def validate(text):
        n, *values = map(int, text.split())
        if not (1 <= n == len(values) <= most and 1 <= min(values) <= max(values) <= 10**9):
            raise InvalidInput("out of bounds")

    return HookPart("validator", validate)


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


@pytest.fixture
def inputs_searched(tmp_path, monkeypatch):
    """The inputs that a search hands to the unmodified program, when it stops at GOAL."""
    monkeypatch.setattr(guided, "COUNTED_WORK", GOAL)
    monkeypatch.setattr(guided, "_MOST_TIMED_WORK", 0)

    def inputs_searched(evaluator):
        handed = []

        def quick(cases, limits):
            handed.extend(case.input for case in cases)
            return [Outcome(cases[0], Run(0, False, 0, 0, 0, 0, b"", b""), Verdict.AC, None, False)]

        monkeypatch.setattr(evaluator, "quick", quick)
        effort = guided.Effort(150, math.inf, math.inf, math.inf, 1, tmp_path)
        guided.search_by_cost(evaluator, [], 0, effort)
        assert evaluator.jury.validate(handed) == [None] * len(handed)
        return handed

    return inputs_searched


def reaches(evaluator, input, cap=GOAL):
    return next(evaluator.work.measure([input], cap)).capped


def blow_up(case):
    return Outcome(case, TIMED_OUT, Verdict.TLE, None, False)


@pytest.mark.needs("cpp")
def test_uniform_boards_lead_to_a_blow_up_which_is_then_shrunk(evaluator_for, inputs_searched):
    problem = load_manifest(ROOT)
    problem = replace(problem, generators=selected(problem.generators, ["uniform"]))
    evaluator = evaluator_for(ROOT / "solutions/wrong/jump_end_unchecked.cpp", problem)
    (found,) = inputs_searched(evaluator)
    assert reaches(evaluator, found)
    mesh = Case((ROOT / "cases/queue-snake-knot.in").read_bytes(), None)
    simplest = reduce_blow_up(evaluator, blow_up(mesh), 0).trail[-1].input
    assert len(Board.parse(simplest.decode()).jumps) == 4
    assert reaches(evaluator, simplest, 10**8)


@pytest.mark.parametrize("way", ["spec", "choices", "text"])
def test_any_problem_is_searched_by_cost(way, evaluator_for, inputs_searched, write, part):
    generator = part("gen.py", GENERATOR) if way == "choices" else SMALL
    problem = replace(BLANK, generators=(Generator("own", "", generator),))
    if way == "spec":
        problem = with_spec(BLANK, "n; a[n]; 1 <= n <= 40; 1 <= a <= 10^9")
    elif way == "text":
        problem = replace(problem, validators=(validator(40),))
    evaluator = evaluator_for(write("branching.c", BRANCHING), problem)
    assert reaches(evaluator, inputs_searched(evaluator)[0])


def test_a_small_pattern_is_scaled_to_the_validators_bound(evaluator_for, inputs_searched, write):
    problem = replace(
        BLANK,
        generators=(Generator("own", "", SMALL),),
        validators=(validator(20_000),),
    )
    evaluator = evaluator_for(write("scan.c", SCAN), problem)
    largest = max(inputs_searched(evaluator), key=len)
    assert largest.startswith(b"20000\n")
    assert reaches(evaluator, largest, 10**7)


def test_the_steepest_shape_comes_first_and_its_growth_is_told(evaluator_for, write):
    evaluator = evaluator_for(write("scan.c", SCAN), with_spec(BLANK, VALUES))
    search = SimpleNamespace(
        workers=InProcess(evaluator), budget=SearchBudget(), stream=evaluator.stream
    )
    first, *_, last = ranked(search)
    assert first.expected_work > 10**10 > 10**7 > last.expected_work
    case = sized_case(evaluator.jury, family_named(evaluator, first.family), first.seed)
    growth = reduce_blow_up(evaluator, blow_up(case._replace(recipe=first[:2])), 0).growth
    assert (growth.factor, growth.size_name) == (pytest.approx(4, rel=0.01), "n")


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
