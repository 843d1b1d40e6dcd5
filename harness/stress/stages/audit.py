"""The stage that reruns the slowest pass cold, to time it as a judge would and to audit it."""

from collections.abc import Iterator

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.stress.clock import Allowance
from harness.stress.run_batch import case_result
from harness.stress.search import Search


def applies(search: Search) -> bool:
    return search.trust.is_warm and search.can_rerun_slowest()


def run(search: Search, _: Allowance) -> Iterator[Outcome]:
    stats = search.stats
    assert stats.slowest and stats.slowest_case
    outcome = search.workers.submit(_run_cold, stats.slowest_case)()
    if outcome.failed:
        stats.slowest = None
        yield outcome
    else:
        stats.slowest = case_result(outcome, stats.slowest.number)


def _run_cold(evaluator: Evaluator, case: Case) -> Outcome:
    return evaluator.cold(case)
