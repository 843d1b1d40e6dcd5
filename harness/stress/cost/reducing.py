"""Making a case that blows up smaller, without ever waiting for a run to reach a limit."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from harness.inputs.normalize import as_a_judge_gives
from harness.inputs.shrinking.reduction import Reduction, Spent
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.results.stress import Growth
from harness.results.verdict import Verdict
from harness.stress.cost.growth import if_valid, predicted_work
from harness.stress.cost.profile import READABLE_BYTES
from harness.stress.cost.scaling import Scaling, scaling_of
from harness.stress.shrinking import shrink, shrink_failure

_CAP_SHARES = (1 / 1000, 1 / 100, 1 / 16)
"""Of the time limit. What is left after shrinking to each cap is checked against the next."""
_MOST_CAP = 15 * 10**7
_TIMES_THE_USUAL = 10
_WORK_PER_CAP = 10**8
_WORK_PER_RUN = 10**5
_SAFETY = 3
"""How many times the limit a smaller size must be expected to take."""


class Reduced(NamedTuple):
    """Smaller cases, which no run at the real limits has seen yet, and what was learnt."""

    trail: Sequence[Case]
    """The simplest comes last."""
    growth: Growth | None = None
    notes: tuple[str, ...] = ()


def reduce_blow_up(
    evaluator: Evaluator, seen: Outcome, usual_seconds: float, seconds: float
) -> Reduced:
    """A cost that grows smoothly needs its size, so only that is lowered. Any other is shrunk."""
    deadline = time.monotonic() + seconds
    scaling = scaling_of(evaluator, seen.case)
    growth = scaling.growth if scaling else None
    if scaling and growth and len(seen.case.input) > READABLE_BYTES:
        trusted = scaling.family or evaluator.jury.problem.is_validated
        timed_out = seen.verdict is Verdict.TLE
        return Reduced(_at_lower_size(evaluator, scaling) if trusted and timed_out else [], growth)
    start = seen.case
    if scaling and scaling.family and scaling.points and scaling.points[-1].work.capped:
        start = scaling.case_at(scaling.points[-1].size) or start
    if evaluator.work.is_exact and (
        reduced := _by_counts(evaluator, start, usual_seconds, deadline)
    ):
        earlier = [] if start is seen.case else [start]
        return Reduced([*earlier, *reduced.trail], growth, reduced.notes)
    trail, notes = shrink_failure(evaluator, seen, usual_seconds, deadline - time.monotonic())
    return Reduced(trail, growth, notes)


def _at_lower_size(evaluator: Evaluator, scaling: Scaling) -> list[Case]:
    assert scaling.trend is not None
    small, large = scaling.trend
    if not (measured := scaling.case_at(large.size)):
        return []
    (outcome,) = evaluator.quick([measured])
    # Starting up may be most of that time, so a step is never taken for slower than is usual.
    seconds_per_work = min(outcome.run.cpu_seconds / large.work.total, 1 / NANOSECONDS)
    needed = _SAFETY * evaluator.limits.cpu_seconds
    size = large.size
    while (size := 2 * size) <= scaling.size // 2:
        if seconds_per_work * sum(predicted_work(small, large, size).values()) >= needed:
            return list(filter(None, [scaling.case_at(_rounded(size))]))
    return []


def _rounded(size: int) -> int:
    """Up, to two digits."""
    unit: int = 10 ** max(0, len(str(size)) - 2)
    return -(-size // unit) * unit


def _by_counts(
    evaluator: Evaluator, start: Case, usual_seconds: float, deadline: float
) -> Reduced | None:
    """None if the counts do not show what is wrong with `start`."""
    limit, least = evaluator.limits.cpu_seconds, _TIMES_THE_USUAL * usual_seconds
    caps = {min(_MOST_CAP, round(max(least, share * limit) * NANOSECONDS)) for share in _CAP_SHARES}
    trail: list[Case] = []
    notes: tuple[str, ...] = ()
    for done, cap in enumerate(sorted(caps)):
        predicate = _ReachesCap(evaluator, cap)
        if not (done or predicate.reaches(start.input)):
            return None
        length = len(trail)
        while trail and not predicate.reaches(trail[-1].input):
            trail.pop()
        if not done or len(trail) < length:
            if trail:
                best = trail[-1]
            else:
                best = start
            notes = shrink(evaluator, best, Reduction(best.input, predicate, deadline), costly=True)
            trail += predicate.trail
    return Reduced(trail, None, notes)


class _ReachesCap:
    """Says whether the submission's work on an input reaches a cap, until its budget is spent."""

    def __init__(self, evaluator: Evaluator, cap: int) -> None:
        self._evaluator = evaluator
        self._cap = cap
        self._work_left = _WORK_PER_CAP + 2 * cap
        self.trail: list[Case] = []

    def __call__(self, input: bytes) -> bool | None:
        if self._work_left <= 0:
            raise Spent
        if (legal := if_valid(self._evaluator.jury, as_a_judge_gives(input))) is None:
            return None
        if capped := self.reaches(legal):
            self.trail.append(Case(legal, None))
        return capped

    def reaches(self, input: bytes) -> bool:
        (work,) = self._evaluator.work.measure([input], self._cap)
        self._work_left -= _WORK_PER_RUN + min(work.total, self._cap)
        return work.capped
