"""What the sweeps have shown so far, in memory that does not grow with the number of cases."""

import heapq
import math
from collections import Counter

from harness.jury.jury import Case
from harness.results import CaseResult
from harness.search.climb import Baseline
from harness.search.sweep import Sweep

_STARTS = 12
_STEPS_PER_E = 50


class _Median:
    """Of any number of values, to within 2%."""

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def add(self, value: float, count: int) -> None:
        if value > 0:
            self._counts[round(math.log(value) * _STEPS_PER_E)] += count

    def __float__(self) -> float:
        left = self._counts.total() / 2
        for step, count in sorted(self._counts.items()):
            if (left := left - count) <= 0:
                return math.exp(step / _STEPS_PER_E)
        return 0.0


class Tally:
    def __init__(self) -> None:
        self.cases = 0
        self.slowest: CaseResult | None = None
        self._cpu, self._peak = _Median(), _Median()
        self._costliest: list[tuple[float, int, Case]] = []

    @property
    def baseline(self) -> Baseline:
        return Baseline(float(self._cpu), int(float(self._peak)))

    def add(self, sweep: Sweep) -> None:
        self.cases = sweep.done.stop
        if passes := len(sweep.done) - bool(sweep.failure):
            self._cpu.add(sweep.median_cpu_seconds, passes)
            self._peak.add(sweep.median_peak_bytes, passes)
        if sweep.slowest:
            self.note_pass(sweep.slowest)
        costs = {*self._costliest, *sweep.costliest}
        by_memory = heapq.nlargest(_STARTS // 3, costs, key=lambda cost: cost[1])
        self._costliest = [*heapq.nlargest(_STARTS, costs), *by_memory]

    def note_pass(self, case: CaseResult) -> None:
        if self.slowest is None or case.cpu_seconds > self.slowest.cpu_seconds:
            self.slowest = case

    def outliers(self, least_ratio: float) -> list[Case]:
        """The cases that seemed to cost that many times the median, the costliest first."""
        ratio = self.baseline.ratio
        ranked = sorted(
            ((ratio(cpu, peak), case) for cpu, peak, case in self._costliest), reverse=True
        )
        return list(dict.fromkeys(case for seen, case in ranked if seen >= least_ratio))
