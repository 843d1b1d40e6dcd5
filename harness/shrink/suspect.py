"""The question that a shrink keeps asking: does the submission fail on this input as well?"""

from dataclasses import replace

from harness.bench import Bench, Observation
from harness.errors import ProblemFault
from harness.jury.jury import Case
from harness.limits import MB, Limits
from harness.problem.tidying import as_a_judge_gives
from harness.verdict import Verdict

_STAND_IN_SHARE = 1 / 30
_LEAST_STAND_IN_SECONDS = 0.02
_TIMES_THE_USUAL = 10


class Suspect:
    """A TLE or an OLE is judged by a far lower stand-in limit, as each real one costs seconds."""

    def __init__(self, bench: Bench, failure: Observation, usual_seconds: float) -> None:
        self._bench = bench
        self._failure = failure
        self._limits = _stand_in(bench.runner.limits, failure, usual_seconds)
        self.trail: list[Case] = []
        """Failing cases in the order found: the latest, and for a costly failure all of them."""

    @property
    def is_costly(self) -> bool:
        return self._failure.verdict.is_costly

    def fails_on(self, input: bytes) -> bool | None:
        """None if the input is not valid, or if the problem's parts cannot cope with it."""
        bench, input = self._bench, as_a_judge_gives(input)
        try:
            if not bench.jury.seems_valid(input):
                return None
            case = Case(input, bench.jury.answers([input])[0])
            (seen,) = bench.quick([case], self._limits)
            if seen.verdict is Verdict.RE and self.is_costly and bench.runner.is_warm:
                seen = bench.cold(case, self._limits)  # Only its error output tells RE from MLE.
        except ProblemFault:
            return None
        if fails := seen.fails_like(self._failure):
            self.trail = [*self.trail, case] if self.is_costly else [case]
        return fails


def _stand_in(real: Limits, failure: Observation, usual_seconds: float) -> Limits:
    run = failure.run
    if failure.verdict is Verdict.OLE:
        return replace(real, output_bytes=min(real.output_bytes, MB + 4 * len(failure.case.answer)))
    if not failure.verdict.is_blow_up:
        return failure.impatient(real)
    seconds = max(real.cpu_seconds * _STAND_IN_SHARE, _LEAST_STAND_IN_SECONDS)
    seconds = min(real.cpu_seconds, max(seconds, _TIMES_THE_USUAL * usual_seconds))
    slept = run.timed_out and run.cpu_seconds < real.cpu_seconds / 10
    return real.with_time(seconds, None if slept else real.wall_seconds)
