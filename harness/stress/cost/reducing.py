"""Shrinks a TLE or an MLE, without ever waiting for a run to reach a limit.

If the work grows smoothly with the size, only the size is lowered. Otherwise the input is shrunk
for as long as its counted work reaches a cap, which is far below the limit.
"""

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
from harness.stress.cost.growth import admit_if_obeys_spec, predicted_work
from harness.stress.cost.profile import READABLE_BYTES
from harness.stress.cost.scaling import Scaling, scaling_of
from harness.stress.shrinking import shrink, shrink_failure

_CAP_SHARES = (1 / 1000, 1 / 100, 1 / 16)
"""The caps on work, as shares of the time limit. Each result is checked against the next cap.

A low cap makes each try cheap, but may shrink the case until it is no longer slow. The higher caps
then take back the steps that went too far.
"""
_MOST_CAP = 15 * 10**7
"""The highest cap, whatever the time limit."""
_TIMES_THE_USUAL = 10
"""A floor on the caps, as a multiple of the median case's time.

An ordinary run must stay below them, or any input would seem slow.
"""
_WORK_PER_CAP = 10**8
"""The budget of work for shrinking to one cap, beyond two capped runs."""
_WORK_PER_RUN = 10**5
"""What each run is charged on top of its own work, so that the budget also ends quick runs."""
_SAFETY_FACTOR = 3
"""How many times the limit a smaller size must be expected to take.

That time is only extrapolated, and the smaller case is of no use unless it really fails.
"""


class Reduced(NamedTuple):
    """Smaller cases, which no run at the real limits has seen yet, and what was learnt."""

    trail: Sequence[Case]
    """Ever simpler cases, with the simplest last."""
    growth: Growth | None = None
    notes: tuple[str, ...] = ()


def reduce_blow_up(
    evaluator: Evaluator, seen: Outcome, usual_seconds: float, seconds: float
) -> Reduced:
    """Looks for smaller cases that should also blow up, for at most `seconds`."""
    deadline = time.monotonic() + seconds
    scaling = scaling_of(evaluator, seen.case)
    growth = scaling.growth if scaling else None

    # A cost that grows smoothly needs its size, so only that is lowered.
    if scaling and growth and len(seen.case.input) > READABLE_BYTES:
        is_legal_when_resized = scaling.family or evaluator.jury.problem.is_validated
        if is_legal_when_resized and seen.verdict is Verdict.TLE:
            return Reduced(_at_lower_size(evaluator, scaling), growth)
        return Reduced([], growth)

    # If a smaller size of the same family already reached the cap, shrink from there.
    start = seen.case
    if scaling and scaling.family and scaling.points and scaling.points[-1].work.capped:
        start = scaling.case_at(scaling.points[-1].size) or start

    if evaluator.work.is_exact:
        reduced = _shrink_by_counts(evaluator, start, usual_seconds, deadline)
        if reduced:
            earlier = [] if start is seen.case else [start]
            return Reduced([*earlier, *reduced.trail], growth, reduced.notes)

    trail, notes = shrink_failure(evaluator, seen, usual_seconds, deadline - time.monotonic())
    return Reduced(trail, growth, notes)


def _at_lower_size(evaluator: Evaluator, scaling: Scaling) -> list[Case]:
    """Returns the case at the first doubled size that should still be far too slow, if any."""
    assert scaling.trend is not None
    small, large = scaling.trend
    measured = scaling.case_at(large.size)
    if not measured:
        return []
    (outcome,) = evaluator.quick([measured])
    # Start-up may be most of that time, so a unit of work is charged a nanosecond at most.
    seconds_per_work = min(outcome.run.cpu_seconds / large.work.total, 1 / NANOSECONDS)
    needed_seconds = _SAFETY_FACTOR * evaluator.limits.cpu_seconds

    size = 2 * large.size
    while size <= scaling.size // 2:
        if seconds_per_work * sum(predicted_work(small, large, size).values()) >= needed_seconds:
            case = scaling.case_at(_round_up(size))
            return [case] if case else []
        size *= 2
    return []


def _round_up(size: int) -> int:
    """Rounds up to two significant digits."""
    unit: int = 10 ** max(0, len(str(size)) - 2)
    return (size + unit - 1) // unit * unit


def _shrink_by_counts(
    evaluator: Evaluator, start: Case, usual_seconds: float, deadline: float
) -> Reduced | None:
    """Shrinks to inputs whose work reaches each of a few rising caps.

    Returns None if `start` does not reach even the lowest, so that counts do not show what is
    wrong.
    """
    limit_seconds = evaluator.limits.cpu_seconds
    least_seconds = _TIMES_THE_USUAL * usual_seconds
    caps = {
        min(_MOST_CAP, round(max(least_seconds, share * limit_seconds) * NANOSECONDS))
        for share in _CAP_SHARES
    }
    trail: list[Case] = []
    notes: tuple[str, ...] = ()
    for index, cap in enumerate(sorted(caps)):
        is_first = index == 0
        predicate = _ReachesCap(evaluator, cap)
        if is_first and not predicate.reaches(start.input):
            return None

        # Drop the cases that were shrunk too far for this cap, and shrink again from what is left.
        length_before = len(trail)
        while trail and not predicate.reaches(trail[-1].input):
            trail.pop()
        if is_first or len(trail) < length_before:
            if trail:
                best = trail[-1]
            else:
                best = start
            notes = shrink(
                evaluator, best, Reduction(best.input, predicate, deadline), is_costly=True
            )
            trail += predicate.trail
    return Reduced(trail, None, notes)


class _ReachesCap:
    """A shrink's predicate: whether the work reaches a cap. Raises Spent once over its budget."""

    def __init__(self, evaluator: Evaluator, cap: int) -> None:
        self._evaluator = evaluator
        self._cap = cap
        self._work_left = _WORK_PER_CAP + 2 * cap
        self.trail: list[Case] = []

    def __call__(self, input: bytes) -> bool | None:
        if self._work_left <= 0:
            raise Spent
        legal_input = admit_if_obeys_spec(self._evaluator.jury, as_a_judge_gives(input))
        if legal_input is None:
            return None
        capped = self.reaches(legal_input)
        if capped:
            self.trail.append(Case(legal_input, None))
        return capped

    def reaches(self, input: bytes) -> bool:
        (work,) = self._evaluator.work.measure([input], self._cap)
        self._work_left -= _WORK_PER_RUN + min(work.total, self._cap)
        return work.capped
