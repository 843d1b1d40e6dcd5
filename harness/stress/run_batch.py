"""Runs a submission on one batch of the stream's cases, in a worker, up to its first failure."""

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
"""The longest input that counts as short: it may be kept for later stages, or suspected of TLE."""

_MOST_COLD_SECONDS = 1
"""A batch of cold runs ends after this long. It may have been sized for far quicker warm ones."""
_SLOWEST_STARTS = 3
"""How many of a batch's slowest passes are offered as starts for the search by cost."""
_LARGEST_START_BYTES = 64 << 10
"""The longest input that is offered as a start for the search by cost."""


@dataclass(frozen=True)
class BatchResult(Batch):
    """A summary of a batch's outcomes, small enough to send from a worker."""

    failure: Outcome | None
    """The last case done, if it failed. A cold run has shown it, unless it is a TLE or an MLE."""
    median_cpu_seconds: float
    median_peak_bytes: int
    slowest: tuple[CaseResult, Case] | None
    """The pass that took the most CPU time."""
    longest: Case | None
    """The pass with the longest input."""
    costliest: list[tuple[float, int, Case]]
    """(CPU seconds, peak bytes, case) of the passes from which a search by cost might start."""
    fixed_passes: list[CaseResult]
    """The passes on fixed cases."""
    short_cases: list[Case]
    """The short cases that passed, if `Terms.keeps_cases` asked for them."""
    reach: Reach
    lessons: Paces
    """What the batch has shown of the sizes that each reference can answer."""
    reference_flaw: str | None
    forgiven_layout: str | None
    """The first place where a pass's spaces or line breaks differ from its answer's."""


class Terms(NamedTuple):
    """How a batch is to be run."""

    deadline: float = math.inf
    """The batch ends after the first case that finishes past this monotonic time."""
    hurried: bool = False
    """Whether the references get little time, also where a case may be large."""
    suspect_seconds: float | None = None
    """A short input that takes longer is not run to the time limit, but is suspected of TLE."""
    keeps_cases: bool = False
    """Whether to send back the short cases that pass."""


def run_batch(evaluator: Evaluator, positions: range, terms: Terms) -> BatchResult:
    """Runs the cases at `positions`, and summarises them.

    It stops early at a failure, at the deadline, or after a second if it is running cold.
    """
    began = time.monotonic()
    cases = evaluator.cases(positions, terms.hurried)
    outcomes: list[Outcome] = []
    for outcome in _evaluate(evaluator, cases, terms.suspect_seconds):
        outcomes.append(outcome)
        now = time.monotonic()
        is_overlong = outcome.cold and now > began + _MOST_COLD_SECONDS
        if outcome.failed or now > terms.deadline or is_overlong:
            break

    failure = None
    passed = outcomes
    if outcomes and outcomes[-1].failed:
        failure = outcomes[-1]
        passed = outcomes[:-1]

    done = positions
    if len(outcomes) < len(cases) or failure:
        stopped_at = outcomes[-1].case.position
        if stopped_at is not None:
            done = range(positions.start, stopped_at + 1)

    reach = Reach.of([outcome.case for outcome in outcomes])
    if len(outcomes) < len(done):
        # A position with no outcome had its case refused as illegal.
        dropped = set(done) - {outcome.case.position for outcome in outcomes}
        orders = map(evaluator.stream.order, dropped)
        reach.dropped.update(family.name for family, _seed in orders)
    reach.has_output = any(_is_references_output(evaluator, outcome.case) for outcome in outcomes)

    times = [outcome.run.cpu_seconds for outcome in outcomes]
    fixed_count = max(0, len(evaluator.stream.fixed) - positions.start)
    slowest = max(passed, key=lambda outcome: outcome.run.cpu_seconds, default=None)
    kept = passed if terms.keeps_cases else []
    return BatchResult(
        done=done,
        # This sizes the next batch, which need not have an audit.
        seconds=time.monotonic() - began - evaluator.take_audit_seconds(),
        size_bytes=sum([len(case.input) + len(case.answer or b"") for case in cases]),
        failure=failure,
        median_cpu_seconds=_median(times),
        median_peak_bytes=int(_median([outcome.run.peak_bytes for outcome in outcomes])),
        slowest=(case_result(slowest), slowest.case) if slowest else None,
        longest=max(
            (outcome.case for outcome in passed), key=lambda case: len(case.input), default=None
        ),
        costliest=_costliest(passed),
        fixed_passes=[*map(case_result, passed[:fixed_count])],
        short_cases=[outcome.case for outcome in kept if len(outcome.case.input) <= SHORT_BYTES],
        reach=reach,
        lessons=evaluator.jury.references.lessons,
        reference_flaw=evaluator.reference_flaw,
        forgiven_layout=_forgiven_layout(evaluator.jury.problem, passed),
    )


def case_result(outcome: Outcome, number: int = 0) -> CaseResult:
    """Summarises an outcome for the reports. `number` is used if the case is not of the stream."""
    case, run = outcome.case, outcome.run
    if case.position is not None:
        number = case.position + 1
    marks = share_of(outcome.reason), reported_points(outcome.reason)
    return CaseResult(number, case.origin, outcome.verdict, run.cpu_seconds, run.peak_bytes, *marks)


def _evaluate(
    evaluator: Evaluator, cases: Sequence[Case], suspect_seconds: float | None
) -> Iterator[Outcome]:
    """Yields the outcomes. If all cases are short, each is stopped at `suspect_seconds`."""
    if suspect_seconds is None or any(len(case.input) > SHORT_BYTES for case in cases):
        yield from evaluator.evaluate(cases)
        return
    for outcome in evaluator.evaluate(cases, evaluator.limits.with_time(suspect_seconds)):
        if outcome.verdict is Verdict.TLE:
            yield outcome._replace(suspected=True)
        else:
            yield outcome


def _is_references_output(evaluator: Evaluator, case: Case) -> bool:
    """Whether the case has an answer that is not blank, and came from a reference, not a file."""
    fixed = evaluator.stream.fixed_case(case)
    return bool(case.answer and case.answer.strip()) and not (fixed and fixed.answer)


def _forgiven_layout(problem: Problem, passed: Sequence[Outcome]) -> str | None:
    """Returns the first place where a passing output's whitespace differs from the answer's."""
    if problem.checker or problem.interactor:
        return None
    for case, run, *_ in passed:
        if not case.answer:
            continue
        if place := problem.comparison.forgiven_layout(run.stdout, case.answer):
            return f"{case.origin}, {place}"
    return None


def _median(values: Sequence[float]) -> float:
    if not values:
        return 0
    return sorted(values)[len(values) // 2]


def _costliest(passed: list[Outcome]) -> list[tuple[float, int, Case]]:
    """Returns the few slowest passes and the one with the most memory, of those short enough."""
    costs = [
        (outcome.run.cpu_seconds, outcome.run.peak_bytes, outcome.case)
        for outcome in passed
        if len(outcome.case.input) <= _LARGEST_START_BYTES
    ]
    by_time = heapq.nlargest(_SLOWEST_STARTS, costs, itemgetter(0))
    by_memory = heapq.nlargest(1, costs, itemgetter(1))
    return by_time + by_memory
