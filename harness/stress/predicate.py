"""The question that a shrink keeps asking: does the submission fail on this input as well?"""

from dataclasses import replace

from harness.errors import ProblemFault
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.jury.references import SMALL_CASE_SECONDS
from harness.results.verdict import Verdict
from harness.settings.limits import MB, Limits

_LOWERED_SHARE = 1 / 30
_LEAST_LOWERED_SECONDS = 0.02
_TIMES_THE_USUAL = 10


class FailurePredicate:
    """Says whether the submission fails on an input in the same way as it did before.

    A TLE or an OLE is judged by a far lower limit, as each real one costs seconds.
    """

    def __init__(self, evaluator: Evaluator, failure: Outcome, usual_seconds: float) -> None:
        self._evaluator = evaluator
        self._failure = failure
        self._limits = _lowered(evaluator.limits, failure, usual_seconds)
        self.trail: list[Case] = []
        """Failing cases in the order found: the latest, and for a costly failure all of them."""

    def __call__(self, input: bytes) -> bool | None:
        """None if the input is not valid, or if the problem's parts cannot cope with it."""
        evaluator, costly = self._evaluator, self._failure.verdict.is_costly
        patient = self._failure.verdict is Verdict.WA
        try:
            if (case := evaluator.case_for(input, patient=patient)) is None:
                return None
            case = case._replace(hash_seed=self._failure.case.hash_seed)
            (seen,) = evaluator.quick([case], self._limits)
            if seen.verdict is Verdict.RE and costly and not seen.cold:
                seen = evaluator.cold(case, self._limits)  # Only error output tells RE from MLE.
            if evaluator.jury.problem.sets_cases_aside and seen.fails_like(self._failure):
                evaluator.jury.references.require_agreement(case.input, SMALL_CASE_SECONDS)
        except ProblemFault:
            return None
        if fails := seen.fails_like(self._failure):
            if costly:
                self.trail = [*self.trail, case]
            else:
                self.trail = [case]
        return fails


def _lowered(real: Limits, failure: Outcome, usual_seconds: float) -> Limits:
    if failure.verdict is Verdict.OLE:
        enough = MB + 4 * len(failure.case.answer or b"")
        return replace(real, output_bytes=min(real.output_bytes, enough))
    if not failure.verdict.is_blow_up:
        return failure.limits_for_similar(real)
    seconds = max(real.cpu_seconds * _LOWERED_SHARE, _LEAST_LOWERED_SECONDS)
    seconds = min(real.cpu_seconds, max(seconds, _TIMES_THE_USUAL * usual_seconds))
    return real.with_time(seconds, None if failure.has_slept else real.wall_seconds)
