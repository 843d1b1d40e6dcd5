"""The stage that searches by cost, and how much effort it gets."""

import math
import time
from collections.abc import Iterator, Sequence

from harness.folders import scratch_folder
from harness.judging.case import Outcome
from harness.judging.evaluator import Evaluator
from harness.stress.cost.guided import LARGEST_BYTES, Effort, search_by_cost
from harness.stress.search import Search
from harness.stress.stats import share_of_limits

_DEFAULT_SECONDS = 10
_PROMISING_SECONDS = 90
_DEFAULT_PATIENCE_SECONDS = 0.5
_BACKSTOP_SECONDS = 120
_CASES_PER_PATIENT_RUN = 10
_LEAST_PATIENCE_RUNS = 100
_SHARE_OF_TIME_AS_PATIENCE = 1 / 16
_STANDS_OUT = 3
"""How many times the median a case must cost to be a start of its own."""
_LONG_SECONDS = 0.005
_MARGINS = (1.1, 2)
"""If a case that was only just too slow passes when it is run again, the search goes on from it."""


def guided_search(search: Search) -> Iterator[Outcome]:
    """Mutate the inputs that do the most work toward a TLE or an MLE, on every worker."""
    problem, budget, workers = search.problem, search.budget, search.workers
    if problem.interactor or not search.stream.generators:
        return
    patience_runs = search.planned / _CASES_PER_PATIENT_RUN
    slowest = search.stats.slowest
    starts = [case.input for case in search.stats.outliers(_STANDS_OUT)]
    if not problem.mutator:
        starts = [input for input in starts if len(input) <= LARGEST_BYTES]
    starts += [outcome.case.input for outcome in search.short_large]
    if not search.measures_work:
        if not (problem.mutator and starts and slowest and slowest.cpu_seconds > _LONG_SECONDS):
            return
        patience_runs = _LEAST_PATIENCE_RUNS
    if time.monotonic() >= search.began + (budget.seconds or math.inf):
        return
    search.progress(0, None, "probing the costliest cases")
    # Waited for here, as a slow build must not use up the search's time.
    is_exact = workers.submit(_is_counted)()
    for margin in _MARGINS:
        times = _times(search, is_exact)
        with scratch_folder() as folder:
            outcomes = _search(search, starts, Effort(patience_runs, *times, margin, folder))
        for outcome in (outcome for outcome in outcomes if not outcome.failed):
            search.note_costly(outcome)
        if not (failures := [outcome for outcome in outcomes if outcome.failed]):
            return
        alarms = len(search.false_alarms)
        proven = next((each for each in failures if each.failed_outright), None)
        worst = proven or max(failures, key=lambda each: share_of_limits(each.run, search.limits))
        yield worst
        if len(search.false_alarms) == alarms:
            return
        starts = [worst.case.input]


def _times(search: Search, is_exact: bool) -> tuple[float, float, float]:
    """The patience in seconds and the two deadlines of an `Effort` that starts now."""
    now, budget = time.monotonic(), search.budget
    if budget.seconds is not None:
        end = search.began + budget.seconds
        return _SHARE_OF_TIME_AS_PATIENCE * budget.seconds / (1 if is_exact else 4), end, end
    if budget.is_default:
        return _DEFAULT_PATIENCE_SECONDS, now + _DEFAULT_SECONDS, now + _PROMISING_SECONDS
    return math.inf, now + _BACKSTOP_SECONDS, now + _BACKSTOP_SECONDS


def _search(search: Search, starts: Sequence[bytes], effort: Effort) -> list[Outcome]:
    workers = search.workers
    tasks = [workers.submit(search_by_cost, starts, n, effort) for n in range(workers.size)]
    return [outcome for task in tasks if (outcome := task())]


def _is_counted(evaluator: Evaluator) -> bool:
    """If not, CPU time is the guide. On small inputs that is mostly noise, and earns less time."""
    return evaluator.work.is_exact
