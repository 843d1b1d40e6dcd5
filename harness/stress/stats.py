"""What the batches have shown so far, in memory that does not grow with the number of cases."""

import heapq
import math
from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from harness.judging.cases.case import Case, Outcome, Recipe
from harness.judging.cases.reach import Reach
from harness.judging.sanity.variety import UsualAnswer, usual_answer
from harness.results.stress import CaseResult
from harness.results.verdict import Run
from harness.settings.limits import Limits
from harness.stress.cost.trend import Trend
from harness.stress.run_batch import BatchResult, case_result

_OUTLIERS = 12
_FIRST_CASES = 600
_FIRST_FIXED_CASES = 100
_NEAR_TIME = 1 / 2
_NEAR_MEMORY = 3 / 4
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


def is_near_limits(run: Run | CaseResult, limits: Limits) -> bool:
    """Whether the author of a program that passes should know of this run."""
    return (
        run.cpu_seconds >= _NEAR_TIME * limits.cpu_seconds
        or run.peak_bytes >= _NEAR_MEMORY * limits.memory_bytes
    )


@dataclass
class LargeStats:
    """What is known of a spec's large families."""

    trends: list[Trend] = field(default_factory=list)
    """One for each family that has been measured at small sizes, the steepest first."""
    tried: set[str] = field(default_factory=set)
    """Those that have been made at full size."""
    refused: set[str] = field(default_factory=set)
    """Those of them that the validator has refused at that size."""
    near_limit: set[str] = field(default_factory=set)
    """Those whose case has taken much of the time limit."""
    run_unanswered: set[Recipe] = field(default_factory=set)
    """The shapes that have been run, or suspected, for their projected time."""
    has_full_size: bool = False
    """Whether the validator has taken any case at full size."""
    has_lead: bool = False
    """Whether a shape is projected to pass the time limit, and no run has ruled that out."""
    mixed_recipes: list[Recipe] = field(default_factory=list)
    """The costliest that have been found, best first."""
    passes: list[Case] = field(default_factory=list)
    """The first few."""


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
    """How many cases have run, what the usual one costs, and those worth coming back to."""

    def __init__(self, fixed: int, limits: Limits) -> None:
        self.cases = 0
        """The position that the stream has got to."""
        self.others: Counter[str] = Counter()
        """How many cases from outside the stream have run, by family."""
        self.reach = Reach()
        self.streamed_compared = 0
        self.reference_flaw: str | None = None
        self.forgiven_layout: str | None = None
        self.fixed_passes: list[CaseResult] = []
        self.slowest: CaseResult | None = None
        self.slowest_case: Case | None = None
        self.longest_case: Case | None = None
        """Of the stream's passes."""
        self.costliest: Outcome | None = None
        """Of the passes that are not of the stream, the nearest to a limit."""
        self.first_cases: list[Case] = []
        """The stream's first short cases, for the stages that vary them or run them again."""
        self.usual_answer: UsualAnswer | None = None
        """Set if nearly all of those that were generated have one answer."""
        self.grown: list[bytes] = []
        """The best of the mutants, which keep a promise that few generated cases keep."""
        self.large = LargeStats()
        self._fixed = fixed
        self._limits = limits
        self._cpu, self._peak = _Median(), _Median()
        self._outliers: list[tuple[float, int, Case]] = []

    @property
    def baseline(self) -> Baseline:
        return Baseline(float(self._cpu), int(float(self._peak)))

    @property
    def generated(self) -> int:
        """How many of the stream's cases have been made, also if the validator refused them."""
        return max(0, self.cases - self._fixed)

    @property
    def total(self) -> int:
        """How many cases have run."""
        return self.cases - self.reach.dropped.total() + self.others.total()

    @property
    def wants_first_cases(self) -> bool:
        return len(self.first_cases) < _FIRST_CASES + min(self._fixed, _FIRST_FIXED_CASES)

    def add(self, batch: BatchResult) -> None:
        self.cases = batch.done.stop
        self.reach.add(batch.reach)
        self.forgiven_layout = self.forgiven_layout or batch.forgiven_layout
        self.streamed_compared += batch.reach.compared
        longest = filter(None, (self.longest_case, batch.longest))
        self.longest_case = max(longest, key=lambda case: len(case.input), default=None)
        self.reference_flaw = self.reference_flaw or batch.reference_flaw
        self.fixed_passes += batch.passes
        if passes := len(batch.done) - bool(batch.failure):
            self._cpu.add(batch.median_cpu_seconds, passes)
            self._peak.add(batch.median_peak_bytes, passes)
        if batch.slowest:
            self.note_pass(*batch.slowest)
        for case in batch.short_cases:
            is_surplus = _FIRST_FIXED_CASES <= (case.position or 0) < self._fixed
            if self.wants_first_cases and not is_surplus:
                self.first_cases.append(case)
        costs = {cost[2].input: cost for cost in (*self._outliers, *batch.costliest)}.values()
        by_memory = heapq.nlargest(_OUTLIERS // 3, costs, key=itemgetter(1))
        self._outliers = [*heapq.nlargest(_OUTLIERS, costs, key=itemgetter(0)), *by_memory]

    def note_usual_answer(self) -> None:
        generated = [case for case in self.first_cases if (case.position or 0) >= self._fixed]
        self.usual_answer = usual_answer(generated)

    def rewind(self) -> None:
        """Go back to the first generated case, as the references can now answer it."""
        self.cases = self._fixed
        self.first_cases = [c for c in self.first_cases if (c.position or 0) < self._fixed]
        self.reach.unanswered = 0
        self.reach.dropped.clear()

    def add_other(self, outcome: Outcome, family: str | None) -> None:
        """A case from outside the stream. With no `family`, it is not counted."""
        if family is not None:
            self.others[family] += 1
        self.reach.add(Reach.of([outcome.case]))
        if not outcome.failed:
            self.note_uncounted_pass(outcome)

    def note_pass(self, result: CaseResult, case: Case) -> None:
        if self.slowest is None or result.cpu_seconds > self.slowest.cpu_seconds:
            self.slowest, self.slowest_case = result, case

    def note_uncounted_pass(self, passed: Outcome) -> None:
        """A run that only looked for a failure by time or memory."""
        self.note_pass(case_result(passed, self.total), passed.case)
        share = share_of_limits(passed.run, self._limits)
        if self.costliest is None or share > share_of_limits(self.costliest.run, self._limits):
            self.costliest = passed

    def outliers(self, least_ratio: float, least_seconds: float) -> list[Case]:
        """The cases that seemed to cost that many times the median, the costliest first."""
        ratio = self.baseline.ratio
        ranked = sorted(self._outliers, key=lambda cost: -ratio(cost[0], cost[1]))
        by_input = {
            case.input: case
            for cpu, peak, case in ranked
            if ratio(cpu, peak) >= least_ratio and cpu >= least_seconds
        }
        return [*by_input.values()]
