"""The stage that makes a submission's counting build and its sanitized build, in parallel.

It comes after the first cases, so that a program that fails those never waits for these builds.
"""

import time
from collections.abc import Iterator

from harness.judging.cases.case import Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.stress.clock import Allowance
from harness.stress.search import Search
from harness.stress.stages import ranking, sanitizers


def for_ranking(search: Search) -> bool:
    """Whether to build early, because `ranking` will run."""
    return ranking.applies(search)


def for_later_stages(search: Search) -> bool:
    """Whether a later stage needs one of the builds, and they have not been made yet."""
    needs_counting = search.measures_work and search.clock.seconds_left > 0
    return (needs_counting or sanitizers.applies(search)) and not search.has_built


def run(search: Search, _: Allowance) -> Iterator[Outcome]:
    began = time.monotonic()
    counting_task = sanitized_task = None
    if search.measures_work:
        counting_task = search.workers.submit(_build_counting)
    if sanitizers.applies(search):
        sanitized_task = search.workers.submit(_build_sanitized)

    search.counts_work = counting_task is not None and counting_task()
    if sanitized_task and not sanitized_task():
        search.notes.append(
            "it was not checked for overflows, as it does not build with the sanitizers; "
            "--sanitize says why"
        )
    search.has_built = True
    search.clock.waited_for_builds(time.monotonic() - began)
    return iter(())  # A stage returns its failures, and this one runs no case.


def _build_counting(evaluator: Evaluator) -> bool:
    """Makes the counting build, as a side effect of asking. Returns whether there is one."""
    return evaluator.work.is_exact


def _build_sanitized(evaluator: Evaluator) -> bool:
    """Makes the sanitized build, as a side effect of asking. Returns whether there is one."""
    return evaluator.sanitized.is_available
