"""The predicate of a shrink: whether the submission fails on a candidate in the same way."""

from dataclasses import replace

from harness.errors import ProblemFault
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.jury.references import SMALL_CASE_SECONDS
from harness.results.verdict import Verdict
from harness.settings.limits import MB, Limits

_LOWERED_SHARE = 1 / 30
"""The share of the time limit at which a candidate counts as a TLE."""
_LEAST_LOWERED_SECONDS = 0.02
"""A floor on that lowered limit."""
_TIMES_THE_USUAL = 10
"""Another floor, as a multiple of the median case's time, so that ordinary runs stay below it."""


class FailurePredicate:
    """Says whether the submission fails on an input in the same way as it did before.

    A TLE or an OLE is judged by a far lower limit, as each real one costs seconds.
    """

    def __init__(self, evaluator: Evaluator, failure: Outcome, usual_seconds: float) -> None:
        self._evaluator = evaluator
        self._failure = failure
        self._limits = _lowered_limits(evaluator.limits, failure, usual_seconds)
        self.trail: list[Case] = []
        """The latest failing case or, for a TLE, MLE or OLE, all of them in the order found.

        Those are judged by a lowered limit, so the last may pass the real one.
        """

    def __call__(self, input: bytes) -> bool | None:
        """Returns whether `input` fails. None if it is invalid, or breaks a part of the problem."""
        evaluator = self._evaluator
        is_costly = self._failure.verdict.is_costly
        needs_answer = self._failure.verdict is Verdict.WA
        try:
            case = evaluator.case_for(input, patient=needs_answer)
            if case is None:
                return None
            case = case._replace(hash_seed=self._failure.case.hash_seed)
            (seen,) = evaluator.quick([case], self._limits)
            if seen.verdict is Verdict.RE and is_costly and not seen.cold:
                seen = evaluator.cold(case, self._limits)  # Only error output tells RE from MLE.
            if evaluator.jury.problem.sets_cases_aside and seen.fails_like(self._failure):
                evaluator.jury.references.require_agreement(case.input, SMALL_CASE_SECONDS)
        except ProblemFault:
            return None

        fails = seen.fails_like(self._failure)
        if fails:
            if is_costly:
                self.trail = [*self.trail, case]
            else:
                self.trail = [case]
        return fails


def _lowered_limits(real_limits: Limits, failure: Outcome, usual_seconds: float) -> Limits:
    """Returns the limits for the candidates, low enough that a failing one costs little."""
    if failure.verdict is Verdict.OLE:
        # Far more than the answer needs, and yet quickly reached by a flood.
        enough_bytes = MB + 4 * len(failure.case.answer or b"")
        return replace(real_limits, output_bytes=min(real_limits.output_bytes, enough_bytes))
    if not failure.verdict.is_blow_up:
        return failure.limits_for_similar(real_limits)

    seconds = max(real_limits.cpu_seconds * _LOWERED_SHARE, _LEAST_LOWERED_SECONDS)
    seconds = min(real_limits.cpu_seconds, max(seconds, _TIMES_THE_USUAL * usual_seconds))
    if failure.timed_out_idle:
        # A program that waits uses no CPU time, so the wall-clock limit must come down too.
        return real_limits.with_time(seconds, None)
    return real_limits.with_time(seconds, real_limits.wall_seconds)
