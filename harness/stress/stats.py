"""What the batches have shown so far, in memory that does not grow with the number of cases."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from harness.judging.case import Case, Outcome
from harness.judging.reach import Reach
from harness.limits import Limits
from harness.results import CaseResult
from harness.stress.run_batch import BatchResult
from harness.verdict import Run

_STARTS = 12
_STEPS_PER_E = 50


class Baseline(NamedTuple):
    """What the median case costs."""

    cpu_seconds: float
    peak_bytes: int

    def ratio(self, cpu_seconds: float, peak_bytes: int) -> float:
        memory = peak_bytes / self.peak_bytes if self.peak_bytes else 0
        return max(cpu_seconds / max(self.cpu_seconds, 1e-4), memory)


def share_of_limits(run: Run | CaseResult, limits: Limits) -> float:
    """How near it came to the time limit or the memory limit, whichever is nearer."""
    return max(run.cpu_seconds / limits.cpu_seconds, run.peak_bytes / limits.memory_bytes)


def costliest(outcomes: Iterable[Outcome], limits: Limits) -> Outcome | None:
    """The first failure, or else the pass that came nearest to a limit."""
    return max(
        outcomes,
        key=lambda each: math.inf if each.failed else share_of_limits(each.run, limits),
        default=None,
    )


class _Median:
    """The median of any number of values, to within 2%."""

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


class SearchStats:
    """How many cases have run, what the usual one costs, and which cost the most."""

    def __init__(self) -> None:
        self.cases = 0
        """The position that the stream has got to."""
        self.others: Counter[str] = Counter()
        """How many cases from outside the stream have run, by family."""
        self.reach = Reach()
        self.reference_flaw: str | None = None
        self.slowest: CaseResult | None = None
        self._cpu, self._peak = _Median(), _Median()
        self._costliest: list[tuple[float, int, Case]] = []

    @property
    def baseline(self) -> Baseline:
        return Baseline(float(self._cpu), int(float(self._peak)))

    @property
    def total(self) -> int:
        """How many cases have run."""
        return self.cases - self.reach.dropped.total() + self.others.total()

    def add(self, batch: BatchResult) -> None:
        self.cases = batch.done.stop
        self.reach.add(batch.reach)
        self.reference_flaw = self.reference_flaw or batch.reference_flaw
        if passes := len(batch.done) - bool(batch.failure):
            self._cpu.add(batch.median_cpu_seconds, passes)
            self._peak.add(batch.median_peak_bytes, passes)
        if batch.slowest:
            self.note_pass(batch.slowest)
        costs = {cost[2].input: cost for cost in (*self._costliest, *batch.costliest)}.values()
        by_memory = heapq.nlargest(_STARTS // 3, costs, key=lambda cost: cost[1])
        self._costliest = [*heapq.nlargest(_STARTS, costs, key=itemgetter(0)), *by_memory]

    def note_pass(self, case: CaseResult) -> None:
        if self.slowest is None or case.cpu_seconds > self.slowest.cpu_seconds:
            self.slowest = case

    def outliers(self, least_ratio: float) -> list[Case]:
        """The cases that seemed to cost that many times the median, the costliest first."""
        ratio = self.baseline.ratio
        ranked = sorted(
            ((ratio(cpu, peak), case) for cpu, peak, case in self._costliest),
            key=itemgetter(0),
            reverse=True,
        )
        return [*{case.input: case for seen, case in ranked if seen >= least_ratio}.values()]
