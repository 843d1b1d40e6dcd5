"""The search for failures: the stream's cases in order, and a climb from the costliest."""

import math
import time
from collections.abc import Iterator

from harness.bench import Bench, Observation, Suspicion
from harness.effort import ENDLESS, Budget, Progress
from harness.jury.stream import Stream
from harness.results import CaseResult
from harness.search.batches import batches
from harness.search.climb import WORTH_CLIMBING, Summit, climb
from harness.search.sweep import case_result, sweep
from harness.search.tally import Tally
from harness.workers import Crew

_DEFAULT_CLIMB_SECONDS = 5
_STREAM_SHARE_BEFORE_CLIMB = 1 / 4


class WentCold(Exception):
    """Warm runs have proved unreliable for this program, so their passes count for nothing."""


class Search:
    def __init__(
        self, crew: Crew[Bench], stream: Stream, budget: Budget, default_cases: int, warm: bool
    ) -> None:
        self.tally = Tally()
        self.passes: list[CaseResult] = []
        self.summit: Summit | None = None
        self.why_cold: str | None = None
        self.planned = stream.length(budget.count(default_cases))
        self._crew = crew
        self._stream = stream
        self._budget = budget
        self._warm = warm

    def suspicions(self, climbing: bool, progress: Progress) -> Iterator[Suspicion]:
        """Possible failures, lowest index first. The search goes on only if the caller does."""
        began, seconds = time.monotonic(), self._budget.cap_seconds
        fixed_end = len(self._stream.fixed)
        timed = self._budget.seconds is not None
        pause = began + seconds * (_STREAM_SHARE_BEFORE_CLIMB if timed and climbing else 1)
        yield from self._sweep(fixed_end, math.inf, progress)
        yield from self._sweep(self.planned, pause, progress)
        if climbing and self._stream.generators:
            progress(0, None, "probing the costliest cases")
            yield from self._climb(began + seconds if timed else self._climb_deadline(began))
        if timed and time.monotonic() < began + seconds:
            yield from self._sweep(self.planned, began + seconds, progress)

    def slowest_cold(self) -> Iterator[Suspicion]:
        """Run the slowest pass again, cold: for a judge's figures, and as one last audit."""
        slowest = self.tally.slowest
        if not (self._warm and slowest and slowest.number <= self.tally.cases):
            return
        observation, self.tally.slowest = self._crew.submit(_run_cold, slowest.number - 1)()
        if observation.failed:
            self.tally.slowest = None
            yield self._suspicion(observation, slowest.number - 1, cold=True)

    def _climb_deadline(self, began: float) -> float:
        deadline = time.monotonic() + _DEFAULT_CLIMB_SECONDS
        return deadline if self._warm else min(deadline, began + self._budget.cap_seconds + 2)

    def _sweep(self, end: int, deadline: float, progress: Progress) -> Iterator[Suspicion]:
        for batch in batches(self._crew, sweep, range(self.tally.cases, end), deadline):
            if self._warm and batch.why_cold:
                self.why_cold = batch.why_cold
                if batch.failure is None:
                    raise WentCold(batch.why_cold)
            self.tally.add(batch)
            self.passes += batch.passes
            progress(self.tally.cases, self.planned if self.planned < ENDLESS else None, "case")
            if batch.failure:
                self._crew.hold()
                yield self._suspicion(batch.failure, batch.done[-1], cold=bool(self.why_cold))

    def _climb(self, deadline: float) -> Iterator[Suspicion]:
        if starts := self.tally.outliers(WORTH_CLIMBING):
            self.summit = self._crew.submit(climb, starts, self.tally.baseline, deadline)()
            if self.summit.observation.failed:
                yield self._suspicion(self.summit.observation, None, cold=False)

    def _suspicion(self, observation: Observation, index: int | None, cold: bool) -> Suspicion:
        fixed = self._stream.fixed
        case = fixed[index] if index is not None and index < len(fixed) else None
        usual = self.tally.baseline.cpu_seconds
        return Suspicion(observation, index, case, usual, cold)


def _run_cold(bench: Bench, index: int) -> tuple[Observation, CaseResult]:
    observation = bench.cold(bench.cases(range(index, index + 1))[0])
    return observation, case_result(bench, index, observation)
