"""Running a submission on one batch of cases, up to its first failure."""

import heapq
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from harness.judging.cases.case import Case, Outcome
from harness.judging.cases.reach import Reach
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.jury.references import Paces
from harness.judging.parts.rulings import reported_points, share_of
from harness.problem.model import Problem
from harness.results.stress import CaseResult
from harness.results.verdict import Verdict
from harness.stress.batches import Batch

SHORT_BYTES = 20_000

_LARGEST_START_BYTES = 64 << 10


@dataclass(frozen=True)
class BatchResult(Batch):
    """A summary of a batch's outcomes, small enough to send from a worker."""

    failure: Outcome | None
    """On the last case done. A cold run has shown it, unless it is a TLE or an MLE."""
    median_cpu_seconds: float
    median_peak_bytes: int
    slowest: tuple[CaseResult, Case] | None
    longest: Case | None
    """Both are of the passes."""
    costliest: list[tuple[float, int, Case]]
    """CPU seconds and peak bytes of the passes from which a search by cost might start."""
    passes: list[CaseResult]
    """Those on fixed cases."""
    short_cases: list[Case]
    """Those that have passed, if they were asked for."""
    reach: Reach
    lessons: Paces
    reference_flaw: str | None
    forgiven_layout: str | None
    """Where the first pass that is laid out unlike its answer differs from it."""


class Terms(NamedTuple):
    """How a batch is to be run."""

    deadline: float = math.inf
    """It ends after the first case that it finishes past this."""
    hurried: bool = False
    """Whether the references get little time, also where a case may be large."""
    suspect_seconds: float | None = None
    """A short input that takes longer is not run to the time limit, but is suspected of TLE."""
    keeps_cases: bool = False


def run_batch(evaluator: Evaluator, positions: range, terms: Terms) -> BatchResult:
    began = time.monotonic()
    cases = evaluator.cases(positions, terms.hurried)
    seen: list[Outcome] = []
    for outcome in _evaluate(evaluator, cases, terms.suspect_seconds):
        seen.append(outcome)
        now = time.monotonic()
        if outcome.failed or now > terms.deadline or (outcome.cold and now > began + 1):
            break
    failure = seen[-1] if seen and seen[-1].failed else None
    if failure:
        passed = seen[:-1]
    else:
        passed = seen
    stopped_at = seen[-1].case.position if len(seen) < len(cases) or failure else None
    if stopped_at is None:
        done = positions
    else:
        done = range(positions.start, stopped_at + 1)
    reach = Reach.of([outcome.case for outcome in seen])
    if len(seen) < len(done):
        dropped = set(done) - {outcome.case.position for outcome in seen}
        reach.dropped.update(evaluator.stream.order(position)[0].name for position in dropped)
    reach.has_output = any(_is_references_output(evaluator, each.case) for each in seen)
    times = [outcome.run.cpu_seconds for outcome in seen]
    fixed = max(0, len(evaluator.stream.fixed) - positions.start)
    slowest = max(passed, key=lambda outcome: outcome.run.cpu_seconds, default=None)
    kept = passed if terms.keeps_cases else []
    return BatchResult(
        done=done,
        seconds=time.monotonic() - began - evaluator.take_audit_seconds(),
        size_bytes=sum([len(case.input) + len(case.answer or b"") for case in cases]),
        failure=failure,
        median_cpu_seconds=_median(times),
        median_peak_bytes=int(_median([each.run.peak_bytes for each in seen])),
        slowest=(case_result(slowest), slowest.case) if slowest else None,
        longest=max((each.case for each in passed), key=lambda c: len(c.input), default=None),
        costliest=_costliest(passed),
        passes=[*map(case_result, passed[:fixed])],
        short_cases=[each.case for each in kept if len(each.case.input) <= SHORT_BYTES],
        reach=reach,
        lessons=evaluator.jury.references.lessons,
        reference_flaw=evaluator.reference_flaw,
        forgiven_layout=_forgiven_layout(evaluator.jury.problem, passed),
    )


def case_result(outcome: Outcome, number: int = 0) -> CaseResult:
    """`number` is for a case that has no position in the stream."""
    case, run = outcome.case, outcome.run
    if case.position is None:
        number = number
    else:
        number = case.position + 1
    marks = share_of(outcome.reason), reported_points(outcome.reason)
    return CaseResult(number, case.origin, outcome.verdict, run.cpu_seconds, run.peak_bytes, *marks)


def _evaluate(
    evaluator: Evaluator, cases: Sequence[Case], suspect_seconds: float | None
) -> Iterator[Outcome]:
    if suspect_seconds is None or any(len(case.input) > SHORT_BYTES for case in cases):
        yield from evaluator.evaluate(cases)
        return
    for outcome in evaluator.evaluate(cases, evaluator.limits.with_time(suspect_seconds)):
        yield outcome._replace(suspected=True) if outcome.verdict is Verdict.TLE else outcome


def _is_references_output(evaluator: Evaluator, case: Case) -> bool:
    fixed = evaluator.stream.fixed_case(case)
    return bool(case.answer and case.answer.strip()) and not (fixed and fixed.answer)


def _forgiven_layout(problem: Problem, passed: Sequence[Outcome]) -> str | None:
    if problem.checker or problem.interactor:
        return None
    for case, run, *_ in passed:
        if case.answer and (place := problem.comparison.forgiven_layout(run.stdout, case.answer)):
            return f"{case.origin}, {place}"
    return None


def _median(values: Sequence[float]) -> float:
    if not values:
        return 0
    return sorted(values)[len(values) // 2]


def _costliest(passed: list[Outcome]) -> list[tuple[float, int, Case]]:
    costs = [
        (each.run.cpu_seconds, each.run.peak_bytes, each.case)
        for each in passed
        if len(each.case.input) <= _LARGEST_START_BYTES
    ]
    return heapq.nlargest(3, costs, itemgetter(0)) + heapq.nlargest(1, costs, itemgetter(1))
