"""The stages of a search, and their order. To add one, write its function and list it below."""

import time
from collections.abc import Iterator

from harness.judging.case import Case, Outcome
from harness.judging.evaluator import Evaluator
from harness.stress.cost.guided_stage import guided_search
from harness.stress.cost.large_cases import large_cases, steepest_cases
from harness.stress.cost.mixed_cases import mixed_cases
from harness.stress.cost.ranking import prepare_counting
from harness.stress.mutants import mutated_cases
from harness.stress.overflows import overflow_check
from harness.stress.run_batch import case_result
from harness.stress.search import Search, Stage
from harness.stress.thresholds import most_threshold_cases, threshold_cases

_FIRST_CASES = 1000
_FIRST_SECONDS = 0.5
_SECONDS_BESIDE_LARGE = 4
_LEAST_CASES = 1500
_BACKSTOP_SECONDS = 20
_SHARE_BEFORE_THE_REST = 1 / 4


def fixed_cases(search: Search) -> Iterator[Outcome]:
    """Saved failures and the corpus, however long they take."""
    return search.run_stream(len(search.stream.fixed))


def first_generated_cases(search: Search) -> Iterator[Outcome]:
    """Most wrong answers show here, before anything is built for measuring work."""
    end = min(len(search.stream.fixed) + _FIRST_CASES, search.planned // 2)
    seconds = min(_FIRST_SECONDS, _SHARE_BEFORE_THE_REST * search.budget.cap_seconds)
    if search.measures_work:
        yield from search.run_stream(end, time.monotonic() + seconds)


def generated_cases(search: Search) -> Iterator[Outcome]:
    """Cases from each family in turn. It leaves time, and cases, for the stages after it."""
    budget, end = search.budget, search.planned
    if budget.seconds is not None:
        deadline = time.monotonic() + _SHARE_BEFORE_THE_REST * budget.seconds
    elif budget.is_default and search.stream.large:
        deadline = time.monotonic() + _SECONDS_BESIDE_LARGE
    else:
        deadline = search.began + budget.cap_seconds
    if budget.cases is not None:
        end -= search.most_large + most_threshold_cases(search)
    if search.measures_work and search.stream.generators and search.workers.size > 1:
        yield from search.run_stream(min(end, search.planned // 3), deadline)
        search.workers.submit(prepare_counting)  # The other workers go on meanwhile.
    yield from search.run_stream(end, deadline)
    are_quick = search.stats.baseline.cpu_seconds * _LEAST_CASES < _SECONDS_BESIDE_LARGE
    if budget.is_default and search.stream.large and are_quick:  # It is the machine that is slow.
        yield from search.run_stream(_LEAST_CASES, time.monotonic() + _BACKSTOP_SECONDS)


def more_generated_cases(search: Search) -> Iterator[Outcome]:
    """Use up what is left of `--time` or `--cases`."""
    deadline = search.began + search.budget.cap_seconds
    if not search.budget.is_default and time.monotonic() < deadline:
        yield from search.run_stream(search.planned - search.stats.others.total(), deadline)


def slowest_again(search: Search) -> Iterator[Outcome]:
    """Run the slowest pass again, cold: for a judge's figures, and as one last audit."""
    slowest = search.stats.slowest
    if not (search.trust.is_warm and slowest and (case := search.case_of(slowest))):
        return
    outcome = search.workers.submit(_run_cold, case)()
    search.stats.slowest = None if outcome.failed else case_result(outcome, slowest.number)
    if outcome.failed:
        yield outcome


def _run_cold(evaluator: Evaluator, case: Case) -> Outcome:
    return evaluator.cold(case)


JUDGE_STAGES: tuple[Stage, ...] = (fixed_cases,)
STRESS_STAGES: tuple[Stage, ...] = (
    fixed_cases,
    first_generated_cases,
    steepest_cases,
    generated_cases,
    mutated_cases,
    threshold_cases,
    large_cases,
    mixed_cases,
    guided_search,
    more_generated_cases,
    slowest_again,
    overflow_check,
)
