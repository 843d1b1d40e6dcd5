"""One submission, set up for testing in one process."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.execution.runner import Runner
from harness.execution.server import Job
from harness.jury.jury import Case, Jury
from harness.jury.spool import Spool
from harness.jury.stream import Stream
from harness.limits import Limits
from harness.problem.model import FixedCase
from harness.verdict import Run, Verdict, verdict_of

_LEAST_PATIENCE_SECONDS = 0.4
_TIMES_AS_LONG = 10


class Observation(NamedTuple):
    """One run on one case, judged."""

    case: Case
    run: Run
    verdict: Verdict
    difference: str | None
    """For WA: why the output is wrong."""

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.AC

    @property
    def failed_outright(self) -> bool:
        """A TLE or an MLE is costly to repeat, and is settled in its own way."""
        return self.failed and not self.verdict.is_blow_up

    def impatient(self, real: Limits) -> Limits:
        """Limits for runs like this one, of which those that hang are not worth a whole limit."""
        patience = max(_LEAST_PATIENCE_SECONDS, _TIMES_AS_LONG * self.run.cpu_seconds)
        return real.with_time(min(real.cpu_seconds, patience), real.wall_seconds)

    def fails_like(self, other: "Observation") -> bool:
        if other.verdict.is_blow_up:
            return self.verdict.is_blow_up
        same_ending = self.verdict is not Verdict.RE or self.run.status == other.run.status
        return self.verdict is other.verdict and same_ending


@dataclass(frozen=True)
class Suspicion:
    observation: Observation
    index: int | None
    """Its place in the stream, if it came from there."""
    fixed: FixedCase | None
    usual_seconds: float
    """What the median case costs."""
    cold: bool
    """Warm runs of this program are not to be believed, or not wanted."""


@dataclass(frozen=True)
class Bench:
    jury: Jury
    runner: Runner
    stream: Stream
    spool: Spool | None = None

    def cases(self, indices: range) -> list[Case]:
        if self.spool:
            return self.spool.cases(self.stream, self.jury, indices)
        return self.stream.cases(self.jury, indices)

    def case_for(self, input: bytes) -> Case | None:
        """None if the input is not valid."""
        if self.jury.objections([input]) != [None]:
            return None
        return Case(input, self.jury.answers([input])[0])

    def quick(self, cases: Sequence[Case], limits: Limits | None = None) -> Iterator[Observation]:
        """Warm where that can be done, so a failure here is only a suspicion."""
        runs = self.runner.quick([Job(case.input) for case in cases], limits)
        for case, run in zip(cases, runs, strict=True):
            yield self.judged(case, run, limits)

    def cold(self, case: Case, limits: Limits | None = None) -> Observation:
        return self.judged(case, self.runner.cold(Job(case.input), limits), limits)

    def checked(self, quick: Observation) -> Observation:
        """What a cold run makes of a quick one. If the two differ, the bench goes cold."""
        if not self.runner.is_warm:
            return quick
        cold = self.cold(quick.case)
        if quick.failed != cold.failed and not cold.verdict.is_blow_up:
            self.runner.go_cold(f"a warm run gave {quick.verdict}, a cold run {cold.verdict}")
        # A pass keeps its warm costs, which compare with those of the other cases.
        return cold if quick.failed or cold.failed else quick

    def judged(self, case: Case, run: Run, limits: Limits | None = None) -> Observation:
        verdict = verdict_of(run, limits or self.runner.limits)
        if verdict is not Verdict.AC or run.stdout == case.answer:
            return Observation(case, run, verdict, None)
        difference = self.jury.rejection(case.input, run.stdout, case.answer)
        return Observation(case, run, Verdict.WA if difference else verdict, difference)
