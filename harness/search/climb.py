"""The search by cost: from the cases that cost far more than the rest, toward a TLE or an MLE."""

import heapq
import time
from collections.abc import Sequence
from dataclasses import dataclass

from harness.bench import Bench, Observation
from harness.jury.guard import from_hook, guarded, to_hook
from harness.jury.jury import Case
from harness.rng import Rng

WORTH_CLIMBING = 3
"""How many times the median a case must cost, in time or in memory, for a search to start."""

_PARENTS = 4
_PATIENCE_RUNS = 400
_PROGRESS = 1.25
_STEADY_SECONDS = 0.1


@dataclass(frozen=True)
class Baseline:
    """What the median case costs."""

    cpu_seconds: float
    peak_bytes: int

    def ratio(self, cpu_seconds: float, peak_bytes: int) -> float:
        memory = peak_bytes / self.peak_bytes if self.peak_bytes else 0
        return max(cpu_seconds / max(self.cpu_seconds, 1e-4), memory)


@dataclass(frozen=True)
class Summit:
    observation: Observation
    """A failure, or else the costliest pass."""
    ratio: float


def climb(bench: Bench, starts: Sequence[Case], baseline: Baseline, deadline: float) -> Summit:
    return _Climb(bench, baseline, deadline).run(starts)


class _Climb:
    def __init__(self, bench: Bench, baseline: Baseline, deadline: float) -> None:
        self._bench = bench
        self._baseline = baseline
        self._deadline = deadline
        self._rng = Rng(bench.stream.seed)
        self._parents: list[tuple[float, Observation]] = []
        self._failure: Observation | None = None
        self._tried: set[int] = set()

    def run(self, starts: Sequence[Case]) -> Summit:
        for case in starts:
            self._consider(case)
            if self._is_over():
                break
        record, stale = 0.0, 0
        while not self._is_over() and stale < _PATIENCE_RUNS:
            best = self._parents[0][0]
            if best < WORTH_CLIMBING:
                break
            record, stale = (best, 0) if best > record * _PROGRESS else (record, stale + 1)
            if child := self._child():
                self._consider(child)
        if self._failure:
            return Summit(self._failure, 0)
        ratio, costliest = self._parents[0]
        return Summit(costliest, ratio)

    def _is_over(self) -> bool:
        return self._failure is not None or time.monotonic() > self._deadline

    def _child(self) -> Case | None:
        mutate = self._bench.jury.problem.mutator
        assert mutate is not None
        # Squaring favours the costliest parent.
        _, parent = self._parents[int(self._rng.random() ** 2 * len(self._parents))]
        with guarded("the mutator", parent.case.input):
            data = from_hook(mutate(to_hook(parent.case.input), self._rng))
        return None if hash(data) in self._tried else self._bench.case_for(data)

    def _consider(self, case: Case) -> None:
        self._tried.add(hash(case.input))
        bar = self._parents[-1][0] if len(self._parents) == _PARENTS else 0
        ratio, observation = self._measure(case)
        # Noise only ever adds cost, so the least of a few runs is the truth.
        for _ in range(2):
            if ratio > bar and observation.run.cpu_seconds < _STEADY_SECONDS and not self._failure:
                ratio, observation = min((ratio, observation), self._measure(case), key=_ratio_of)
        self._parents = heapq.nlargest(_PARENTS, [*self._parents, (ratio, observation)], _ratio_of)

    def _measure(self, case: Case) -> tuple[float, Observation]:
        (observation,) = self._bench.quick([case])
        if observation.failed_outright:
            observation = self._bench.checked(observation)
        if observation.failed:
            self._failure = observation
        run = observation.run
        return self._baseline.ratio(run.cpu_seconds, run.peak_bytes), observation


def _ratio_of(entry: tuple[float, Observation]) -> float:
    return entry[0]
