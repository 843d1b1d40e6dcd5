import pytest

from harness.budget import SearchBudget
from harness.problem.model import FixedCase
from harness.stress import stages
from harness.stress.search import Search
from harness.workers import InProcess

WRONG_ON_7 = "print('no' if input() == '7' else 'ok')"


@pytest.fixture
def search_of(evaluator_of, write):
    """search_of(solution, its fixed inputs) is a search of 60 generated digits."""

    def search_of(solution, *fixed):
        corpus = tuple(FixedCase(name, write(f"{name}.in", f"{name}\n")) for name in fixed)
        evaluator = evaluator_of(solution, lambda rng: f"{rng.randint(0, 9)}\n", corpus=corpus)
        state = (evaluator.jury.problem, evaluator.limits, evaluator.stream, evaluator.trust)
        return Search(InProcess(evaluator), *state, SearchBudget(60), 0, lambda *_: None)

    return search_of


def test_judging_runs_the_fixed_cases_alone(search_of):
    search = search_of(WRONG_ON_7, "1", "7", "2")
    assert [each.case.origin for each in search.failures(stages.JUDGE_STAGES)] == ["7"]
    assert [case.origin for case in search.fixed_passes] == ["1", "2"]
    assert search.stats.total == 3


def test_stressing_goes_on_to_generated_cases_and_finds_failures_in_order(search_of):
    search = search_of(WRONG_ON_7, "7")
    found = [outcome.case for outcome in search.failures(stages.STRESS_STAGES)]
    everything = search.workers.submit(lambda evaluator: evaluator.cases(range(61)))()
    assert found == [case for case in everything if case.input == b"7\n"]
    assert (len(found) > 1, search.stats.total) == (True, 61)


def test_a_search_ends_when_its_caller_stops(search_of):
    search = search_of(WRONG_ON_7, "7", "1")
    next(search.failures(stages.STRESS_STAGES))
    assert search.stats.total == 1


def test_the_slowest_pass_is_run_again_cold(search_of, write):
    switch = write("switch", "ok")
    search = search_of(f"print(open({str(switch)!r}).read())")
    assert not list(search.failures([stages.generated_cases]))
    switch.write_text("no")
    (outcome,) = search.failures([stages.slowest_again])
    assert (outcome.failed, outcome.cold) == (True, True)


def test_no_stage_starts_once_the_warm_passes_are_void(search_of):
    search = search_of(WRONG_ON_7, "7")
    search.trust.give_up("they differ")
    assert (list(search.failures(stages.STRESS_STAGES)), search.is_void()) == ([], True)
