"""The clock, and what must not depend on it."""

import math
import time

import pytest

from harness.settings.budget import SearchBudget
from harness.stress.clock import Allowance, Clock

READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
STOPS_AT_40 = READ + "while n > 40: pass\nprint(sum(a))\n"


def test_a_lead_moves_a_default_runs_end_by_less_than_a_minute():
    clock = Clock(SearchBudget())
    end = clock.deadline
    clock.follow("early", 0)
    assert clock.deadline == end
    clock.follow("it grows", 1000)
    assert 30 < clock.deadline - end < 50
    clock.drop_lead()
    assert (clock.deadline, clock.leads) == (end, [])


def test_a_lead_is_told_only_if_the_search_went_on_for_it():
    clock = Clock(SearchBudget(), spent_seconds=20)
    clock.follow("it grows", 1000)
    assert (clock.overtime_lead, clock.seconds_left > 0) == ("it grows", True)
    clock.drop_lead()
    assert (clock.leads, clock.seconds_left) == (["it grows"], 0)


def test_no_lead_moves_the_end_that_the_user_has_set():
    clock = Clock(SearchBudget(seconds=4))
    end = clock.deadline
    clock.follow("it grows", 1000)
    assert (clock.deadline, clock.leads) == (end, [])


def test_only_a_long_wait_for_builds_is_made_up_for():
    clock = Clock(SearchBudget(seconds=6))
    end = clock.deadline
    clock.waited_for_builds(0.9)
    assert clock.deadline == end
    clock.waited_for_builds(5)
    assert clock.deadline == pytest.approx(end + 4, abs=1e-3)


def test_a_count_alone_sets_no_deadline():
    clock = Clock(SearchBudget(cases=5))
    clock.keep_at_least(1 / 4)
    clock.waited_for_builds(100)
    assert Allowance(time.monotonic() + clock.seconds_left, 5).first(1 / 3).deadline == math.inf


def without_times(result):
    stages = [(stage["name"], stage["cases"]) for stage in result["stages"]]
    origins = [case["origin"] for case in result["case_results"]]
    example = result["counterexample"] and result["counterexample"]["input"]
    same = ("verdict", "cases", "families", "coverage", "doubts", "found_by")
    return stages, origins, example, [result[field] for field in same]


def test_mutants_are_the_same_at_any_j(stress, write):
    write("valid.py", READ + "exit(n > 1 and a[0] != 123456)\n")
    write("t/1.in", "3\n123456 5 5\n")
    solution = READ + "print(sum(a) + (n > 4 and a[1] > a[2] > a[3]))\n"
    words = ("--validator", "valid.py", "--case", "t", "--no-shrink", "-j")
    results = [stress(solution, SUM, *words, jobs, cases=900, code=1) for jobs in (1, 3)]
    first, second = map(without_times, results)
    assert first == second


@pytest.mark.parametrize(
    ("reference", "words", "cases"),
    [(SUM, (), 1000), (STOPS_AT_40, ("--ref-time-limit", 0.1), 50)],
    ids=["quick", "stalling"],
)
def test_a_pass_is_the_same_at_any_j(stress, reference, words, cases):
    first, second = (stress(SUM, reference, *words, "-j", jobs, cases=cases) for jobs in (1, 3))
    assert without_times(first) == without_times(second)


def test_a_reference_that_is_slow_on_every_case_is_waited_for(stress):
    slow = burning(1.1)
    result = stress(READ + "print(0)\n", slow + READ + "print(1)\n", "--no-shrink", cases=1, code=1)
    assert (result["verdict"], result["cases"]) == ("WA", 1)


def test_a_reference_that_never_answers_does_not_hold_up_a_timed_run(stress):
    result = stress(SUM, "import time\ntime.sleep(1000)\n", "--time", 3, cases=None)
    assert result["doubts"][0].startswith("the reference answered only 0 of ")


def test_a_slow_case_that_stays_within_the_limit_is_suspected_and_cleared(stress, write):
    write("t/1.in", "1\n1\n")
    for number in range(2, 9):
        write(f"t/{number}.in", f"1\n{number}\n")
    write("t/9.in", "1\n123456\n")
    slow = "import time\nwhile a == [123456] and time.process_time() < 1.3: pass\n"
    words = ("--case", "t", "--time-limit", 4, "--judge", "none", "--cold")
    result = stress(READ + slow + "print(sum(a))\n", SUM, *words, cases=5)
    assert (result["verdict"], result["slowest"]["cpu_seconds"] >= 1.3) == ("AC", True)
    assert not any("hit a limit" in note for note in result["notes"])


@pytest.mark.parametrize(("quick_cases", "limit"), [(8, 2), (0, 3)])
def test_a_time_out_is_run_to_the_limit_only_once(stress, write, tmp_path, quick_cases, limit):
    for number in range(1, 1 + quick_cases):
        write(f"t/{number}.in", f"1\n{number}\n")
    write("t/9.in", "1\n123456\n")
    log = tmp_path / "log"
    hang = (
        f"import time\nif a == [123456]:\n    while time.process_time() < {limit - 0.5}: pass\n"
        f"    with open({str(log)!r}, 'a') as log: log.write('x')\n    while True: pass\n"
    )
    words = ("--case", "t", "--time-limit", limit, "--judge", "none", "--cold", "--no-shrink")
    words += ("--sandbox", "off")
    result = stress(READ + hang + "print(sum(a))\n", SUM, *words, code=1)
    assert (result["verdict"], log.read_text()) == ("TLE", "x")


def test_a_terminal_hears_early_that_the_small_cases_agree(on_terminal, words_for):
    shown = on_terminal(*words_for(SUM, SUM), "--cases", 300)
    assert " small cases agree; trying the largest cases…" in shown.partition("✓")[0]


@pytest.fixture
def package(write, tmp_path):
    """A package with no time limit, and the file that appears once its solutions are timed."""
    timed = tmp_path / "timed"
    write("p/problem.yaml", "name: Sum\n")
    write("p/data/sample/1.in", "1\n7\n")
    write("p/data/sample/1.ans", "7\n")
    write("p/submissions/accepted/a.py", SUM)
    write("p/submissions/accepted/b.py", SUM)
    burn = "import time\nwhile time.process_time() < 0.7: pass\n"
    write("p/submissions/accepted/slow.py", f"{burn}open({str(timed)!r}, 'w')\n{SUM}")
    return ("--problem", "p", "--spec", "n; a[n]; 1 <= n <= 9; 1 <= a <= 9", "--cases", 20), timed


@pytest.mark.parametrize(("solution", "code"), [(READ + "print(a[0])\n", 1), (SUM, 0)])
def test_a_packages_solutions_are_not_timed_for_a_verdict_that_needs_no_limit(
    ojstress, write, package, solution, code
):
    words, timed = package
    result = ojstress.result("stress", write("sol.py", solution), *words, code=code)
    assert not timed.exists()
    assert any("at least 1 s" in note for note in result["notes"]) == (code == 0)


def test_a_program_that_nears_the_least_limit_gets_the_packages_own(on_terminal, write, package):
    words, timed = package
    slow = "import time\nwhile a == [7] and time.process_time() < 1.2: pass\n"
    write("sol.py", READ + slow + "print(sum(a))\n")
    shown = on_terminal("stress", "sol.py", *words[:2], "--cold")
    assert (timed.exists(), "/3 timed solutions" in shown, "✓ sol.py" in shown) == (True,) * 3


def burning(seconds):
    start = f"import time\nend = time.process_time() + {seconds}\n"
    return start + "while time.process_time() < end: pass\n"


def test_generated_cases_get_their_turn_after_stored_ones_that_used_up_the_time(stress, write):
    write("t/1.in", "1\n123456\n")
    # The work makes the search reserve all the time that it may. Sleep uses up the rest.
    slow = "import time\nwhile a == [123456] and time.process_time() < 1.5: pass\n"
    slow += "if a == [123456]: time.sleep(2.5)\n"
    words = ("--case", "t", "--time", 4, "--time-limit", 7, "--judge", "none", "--cold")
    solution = READ + slow + "assert a == [123456]\nprint(123456)\n"
    assert stress(solution, SUM, *words, "--no-shrink", cases=None, code=1)["found_by"] == "small"


def test_each_of_several_submissions_gets_the_answers_of_a_slow_reference(
    ojstress, words_for, write
):
    command, solution, *words = words_for("print(0)\n", burning(1.1) + "print(1)\n")
    programs = (solution, write("other.py", "print(2)\n"))
    words += ["--cases", 1, "--no-shrink"]
    results = ojstress.json(command, *programs, *words, code=1)["results"]
    assert [result["verdict"] for result in results] == ["WA", "WA"]


def test_a_brute_force_need_not_answer_if_only_large_families_are_wanted(stress):
    words = ("--family", "largest", "--ref-time-limit", 0.3)
    assert stress(SUM, STOPS_AT_40, *words, cases=1)["verdict"] == "AC"


def test_what_a_lead_has_taken_is_given_back_only_to_a_default_run():
    default, timed = Clock(SearchBudget()), Clock(SearchBudget(seconds=4))
    ends = default.deadline, timed.deadline
    for clock in (default, timed):
        clock.make_up_for("it is steep", 3)
    assert (default.deadline - ends[0], timed.deadline) == (pytest.approx(3), ends[1])
    assert (default.leads, timed.leads) == (["it is steep"], [])


def test_only_a_time_that_the_user_has_set_rules_out_a_last_run():
    default, timed = (Clock(SearchBudget(seconds=s), spent_seconds=10) for s in (None, 9))
    assert [timed.allows(seconds, time_limit=3) for seconds in (1, 2.5)] == [True, False]
    assert default.allows(2.5, time_limit=1)


def test_a_slow_program_is_not_run_again_once_the_set_time_is_over(stress, tmp_path):
    log = tmp_path / "log"
    solution = burning(1.6) + f"with open({str(log)!r}, 'a') as log: log.write('x')\n" + SUM
    words = ("--time", 0.5, "--time-limit", 2.5, "--judge", "none", "--sandbox", "off")
    result = stress(solution, SUM, *words, cases=None)
    assert (result["verdict"], log.read_text()) == ("AC", "x")


def test_a_program_that_is_slow_on_every_case_still_meets_a_large_one(stress):
    solution = READ + "assert n < 3000\n" + burning(2.6) + "print(sum(a))\n"
    words = ("--time-limit", 4, "--judge", "none", "--no-shrink")
    assert stress(solution, SUM, *words, cases=None, code=1)["found_by"] == "largest"
