"""The stage that makes a submission's two other builds side by side, once it has earned them."""

import time
from collections.abc import Iterator

from harness.judging.cases.case import Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.stress.clock import Allowance
from harness.stress.search import Search
from harness.stress.stages import ranking, sanitizers


def for_ranking(search: Search) -> bool:
    return ranking.applies(search)


def for_later_stages(search: Search) -> bool:
    counts = search.measures_work and search.clock.seconds_left > 0
    return (counts or sanitizers.applies(search)) and not search.has_built


def run(search: Search, _: Allowance) -> Iterator[Outcome]:
    began, workers = time.monotonic(), search.workers
    if search.measures_work:
        counting = workers.submit(_build_counting)
    else:
        counting = bool
    sanitized = workers.submit(_build_sanitized) if sanitizers.applies(search) else None
    search.counts_work = counting()
    if sanitized and not sanitized():
        search.notes.append(
            "it was not checked for overflows, as it does not build with the sanitizers; "
            "--sanitize says why"
        )
    search.has_built = True
    search.clock.waited_for_builds(time.monotonic() - began)
    return iter(())


def _build_counting(evaluator: Evaluator) -> bool:
    return evaluator.work.is_exact


def _build_sanitized(evaluator: Evaluator) -> bool:
    return evaluator.sanitized.is_available
