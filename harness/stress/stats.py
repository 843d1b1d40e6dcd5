"""The statistics of a search, in memory that does not grow with the number of cases."""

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

_SLOW_OUTLIERS = 12
"""How many of the slowest passes are kept, as starts for the stage `costliest`."""
_MEMORY_OUTLIERS = 4
"""The same, for the passes with the most memory."""
_FIRST_CASES = 600
"""How many generated cases are kept in `first_cases`."""
_FIRST_FIXED_CASES = 100
"""The most fixed cases that are kept there, so that a large corpus does not crowd them out."""
_NEAR_TIME_SHARE = 1 / 2
"""The share of the time limit from which a pass is near it."""
_NEAR_MEMORY_SHARE = 3 / 4
"""The same, for the memory limit."""
_LEAST_MEDIAN_SECONDS = 1e-4
"""A floor on the median time as a divisor, since it may be measured as 0."""
_BUCKETS_PER_E = 50
"""How many of `_Median`'s buckets span a factor of e. Each is 2% wide."""


class Baseline(NamedTuple):
    """What the median case costs."""

    cpu_seconds: float
    peak_bytes: int

    def ratio(self, cpu_seconds: float, peak_bytes: int) -> float:
        """Returns how many times the median a run cost, in time or memory, whichever is more."""
        memory_ratio: float = 0
        if self.peak_bytes:
            memory_ratio = peak_bytes / self.peak_bytes
        return max(cpu_seconds / max(self.cpu_seconds, _LEAST_MEDIAN_SECONDS), memory_ratio)


def share_of_limits(run: Run | CaseResult, limits: Limits) -> float:
    """Returns the share that a run used of the time or the memory limit, whichever is more."""
    return max(run.cpu_seconds / limits.cpu_seconds, run.peak_bytes / limits.memory_bytes)


def is_near_limits(run: Run | CaseResult, limits: Limits) -> bool:
    """Whether a passing run came near enough to a limit for its author to be told."""
    return (
        run.cpu_seconds >= _NEAR_TIME_SHARE * limits.cpu_seconds
        or run.peak_bytes >= _NEAR_MEMORY_SHARE * limits.memory_bytes
    )


@dataclass
class LargeStats:
    """The measurements and runs of a spec's large families."""

    trends: list[Trend] = field(default_factory=list)
    """One for each family that has been measured at small sizes, the steepest first."""
    tried: set[str] = field(default_factory=set)
    """The families that have been tried at full size."""
    refused: set[str] = field(default_factory=set)
    """The tried families that the validator has refused at that size."""
    near_limit: set[str] = field(default_factory=set)
    """The families whose case has taken much of the time limit."""
    trends_run: set[Recipe] = field(default_factory=set)
    """The shapes that `ranking` has picked to run without an answer, so that none runs twice."""
    has_full_size: bool = False
    """Whether the validator has taken any case at full size."""
    has_lead: bool = False
    """Whether a shape is projected to exceed the time limit, and no run has ruled that out."""
    mixed_recipes: list[Recipe] = field(default_factory=list)
    """The costliest combinations of shapes that have been found, best first."""
    passes: list[Case] = field(default_factory=list)
    """A few large cases that passed, for the sanitizers to run again in this order."""


class _Median:
    """The median of any number of positive values, to within 2%, by a logarithmic histogram."""

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()

    def add(self, value: float, count: int) -> None:
        if value > 0:
            self._counts[round(math.log(value) * _BUCKETS_PER_E)] += count

    def __float__(self) -> float:
        remaining = self._counts.total() / 2
        for bucket, count in sorted(self._counts.items()):
            remaining -= count
            if remaining <= 0:
                return math.exp(bucket / _BUCKETS_PER_E)
        return 0.0


class SearchStats:
    """How many cases have run, what the median one costs, and the cases that later stages reuse."""

    def __init__(self, fixed_count: int, limits: Limits) -> None:
        self.position = 0
        """How far the stream has got: the index of its next case."""
        self.others: Counter[str] = Counter()
        """How many cases from outside the stream have run, by family."""
        self.reach = Reach()
        self.streamed_compared = 0
        """How many of the stream's cases had an answer to compare with."""
        self.reference_flaw: str | None = None
        self.forgiven_layout: str | None = None
        self.fixed_passes: list[CaseResult] = []
        self.slowest: CaseResult | None = None
        self.slowest_case: Case | None = None
        self.longest_case: Case | None = None
        """The longest of the stream's cases that passed."""
        self.costliest: Outcome | None = None
        """The pass from outside the stream that came nearest to a limit."""
        self.first_cases: list[Case] = []
        """The stream's first short cases, for the stages that vary them or run them again."""
        self.usual_answer: UsualAnswer | None = None
        """Set if nearly all the generated ones of `first_cases` have the same answer."""
        self.grown: list[bytes] = []
        """The best inputs of the stage `mutants`, for the stage `enlarged` to repeat."""
        self.large = LargeStats()
        self._fixed_count = fixed_count
        self._limits = limits
        self._cpu, self._peak = _Median(), _Median()
        self._outliers: list[tuple[float, int, Case]] = []
        """(CPU seconds, peak bytes, case) of the costliest passes in the stream."""

    @property
    def baseline(self) -> Baseline:
        return Baseline(float(self._cpu), int(float(self._peak)))

    @property
    def generated(self) -> int:
        """How many cases the stream has generated, including those that the validator refused."""
        return max(0, self.position - self._fixed_count)

    @property
    def total(self) -> int:
        """How many cases have run."""
        return self.position - self.reach.dropped.total() + self.others.total()

    @property
    def wants_first_cases(self) -> bool:
        return len(self.first_cases) < _FIRST_CASES + min(self._fixed_count, _FIRST_FIXED_CASES)

    def add(self, batch: BatchResult) -> None:
        """Adds the stream's next batch. Batches must come in order."""
        self.position = batch.done.stop
        self.reach.add(batch.reach)
        self.forgiven_layout = self.forgiven_layout or batch.forgiven_layout
        self.streamed_compared += batch.reach.compared
        longest = filter(None, (self.longest_case, batch.longest))
        self.longest_case = max(longest, key=lambda case: len(case.input), default=None)
        self.reference_flaw = self.reference_flaw or batch.reference_flaw
        self.fixed_passes += batch.fixed_passes

        passes = len(batch.done)
        if batch.failure:
            passes -= 1
        if passes:
            self._cpu.add(batch.median_cpu_seconds, passes)
            self._peak.add(batch.median_peak_bytes, passes)
        if batch.slowest:
            self.note_pass(*batch.slowest)

        for case in batch.short_cases:
            is_surplus_fixed = _FIRST_FIXED_CASES <= (case.position or 0) < self._fixed_count
            if self.wants_first_cases and not is_surplus_fixed:
                self.first_cases.append(case)

        candidates = (*self._outliers, *batch.costliest)
        # An input is kept only once.
        costs = {case.input: (cpu, peak, case) for cpu, peak, case in candidates}.values()
        by_memory = heapq.nlargest(_MEMORY_OUTLIERS, costs, key=itemgetter(1))
        by_time = heapq.nlargest(_SLOW_OUTLIERS, costs, key=itemgetter(0))
        self._outliers = [*by_time, *by_memory]

    def note_usual_answer(self) -> None:
        generated = [case for case in self.first_cases if (case.position or 0) >= self._fixed_count]
        self.usual_answer = usual_answer(generated)

    def rewind(self) -> None:
        """Goes back to the first generated case, for when the references can at last answer it."""
        self.position = self._fixed_count
        self.first_cases = [
            case for case in self.first_cases if (case.position or 0) < self._fixed_count
        ]
        self.reach.unanswered = 0
        self.reach.dropped.clear()

    def add_other(self, outcome: Outcome, family: str | None) -> None:
        """Records a case from outside the stream. With no `family`, it is not counted."""
        if family is not None:
            self.others[family] += 1
        self.reach.add(Reach.of([outcome.case]))
        if not outcome.failed:
            self.note_uncounted_pass(outcome)

    def note_pass(self, result: CaseResult, case: Case) -> None:
        """Keeps a pass if it is the slowest so far."""
        if self.slowest is None or result.cpu_seconds > self.slowest.cpu_seconds:
            self.slowest, self.slowest_case = result, case

    def note_uncounted_pass(self, passed: Outcome) -> None:
        """Records the time and memory of a pass, without counting it as a case."""
        self.note_pass(case_result(passed, self.total), passed.case)
        share = share_of_limits(passed.run, self._limits)
        if self.costliest is None or share > share_of_limits(self.costliest.run, self._limits):
            self.costliest = passed

    def outliers(self, least_ratio: float, least_seconds: float) -> list[Case]:
        """Returns the cases that cost at least `least_ratio` times the median, costliest first."""
        ratio = self.baseline.ratio
        ranked = sorted(self._outliers, key=lambda cost: -ratio(cost[0], cost[1]))
        by_input = {
            case.input: case
            for cpu, peak, case in ranked
            if ratio(cpu, peak) >= least_ratio and cpu >= least_seconds
        }
        return [*by_input.values()]
