"""Running a submission on one batch of cases, up to its first failure."""

import heapq
import time
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from harness.judging.case import Case, Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.reach import Reach
from harness.judging.rulings import Scored
from harness.results import CaseResult
from harness.stress.batches import Batch

_LARGEST_START_BYTES = 64 << 10


@dataclass(frozen=True)
class BatchResult(Batch):
    """A summary of a batch's outcomes, small enough to send from a worker."""

    failure: Outcome | None
    """On the last case done. A cold run has shown it, unless it is a TLE or an MLE."""
    median_cpu_seconds: float
    median_peak_bytes: int
    slowest: CaseResult | None
    """Of the passes."""
    costliest: list[tuple[float, int, Case]]
    """CPU seconds and peak bytes of the passes from which a search by cost might start."""
    passes: list[CaseResult]
    """Those on fixed cases."""
    reach: Reach
    reference_flaw: str | None


def run_batch(evaluator: Evaluator, positions: range) -> BatchResult:
    began = time.monotonic()
    cases = evaluator.cases(positions)
    seen: list[Outcome] = []
    for outcome in evaluator.evaluate(cases):
        seen.append(outcome)
        if outcome.failed or (outcome.cold and time.monotonic() - began > 1):
            break
    failure = seen[-1] if seen and seen[-1].failed else None
    passed = seen[:-1] if failure else seen
    stopped_at = seen[-1].case.position if len(seen) < len(cases) or failure else None
    done = positions if stopped_at is None else range(positions.start, stopped_at + 1)
    reach = Reach.of([outcome.case for outcome in seen])
    if len(seen) < len(done):
        dropped = set(done) - {outcome.case.position for outcome in seen}
        reach.dropped.update(evaluator.stream.order(position)[0].name for position in dropped)
    times = [outcome.run.cpu_seconds for outcome in seen]
    fixed = max(0, len(evaluator.stream.fixed) - positions.start)
    return BatchResult(
        done=done,
        seconds=time.monotonic() - began - evaluator.take_audit_seconds(),
        size_bytes=sum([len(case.input) + len(case.answer or b"") for case in cases]),
        failure=failure,
        median_cpu_seconds=_median(times),
        median_peak_bytes=int(_median([each.run.peak_bytes for each in seen])),
        slowest=case_result(seen[times.index(max(times[: len(passed)]))]) if passed else None,
        costliest=_costliest(passed),
        passes=[*map(case_result, passed[:fixed])],
        reach=reach,
        reference_flaw=evaluator.reference_flaw,
    )


def case_result(outcome: Outcome, number: int = 0) -> CaseResult:
    """`number` is for a case that has no position in the stream."""
    case, run = outcome.case, outcome.run
    number = number if case.position is None else case.position + 1
    share = outcome.reason.points if isinstance(outcome.reason, Scored) else None
    return CaseResult(number, case.origin, outcome.verdict, run.cpu_seconds, run.peak_bytes, share)


def _median(values: Sequence[float]) -> float:
    return sorted(values)[len(values) // 2] if values else 0


def _costliest(passed: list[Outcome]) -> list[tuple[float, int, Case]]:
    costs = [
        (each.run.cpu_seconds, each.run.peak_bytes, each.case)
        for each in passed
        if len(each.case.input) <= _LARGEST_START_BYTES
    ]
    return heapq.nlargest(3, costs, itemgetter(0)) + heapq.nlargest(1, costs, itemgetter(1))
