"""The state that the stages of a search share."""

import heapq
import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from harness.budget import ENDLESS, Progress, SearchBudget
from harness.errors import ProblemFault
from harness.judging.case import Case, Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.stream import Stream
from harness.judging.warm_trust import WarmTrust
from harness.limits import Limits
from harness.problem.model import Problem
from harness.results import CaseResult, StageCost
from harness.stress.batches import batches
from harness.stress.run_batch import case_result, run_batch
from harness.stress.stats import SearchStats, costliest
from harness.workers import Workers

Stage = Callable[["Search"], Iterator[Outcome]]
"""One way of looking for failures. It goes on past one only if its caller does."""


_LARGE_SHARE = 10
"""Under `--cases`, at most one case in so many is large."""
_LARGE_ONCE_IN_CASES = 5000
_CASES_WORTH_COUNTING = 1000
_SHORT_BYTES = 24_000
_KEPT_SHORT = 32


class LargeCase(NamedTuple):
    """A case of a large family that is yet to be run."""

    family: str
    seed: int
    size: int | None = None
    """None for the full size."""
    expected_work: float = 0


class Search:
    """One search for a submission's failures: its workers, its budget and what it has seen."""

    def __init__(
        self,
        workers: Workers[Evaluator],
        problem: Problem,
        limits: Limits,
        stream: Stream,
        trust: WarmTrust,
        budget: SearchBudget,
        default_cases: int,
        progress: Progress,
    ) -> None:
        self.workers = workers
        self.problem = problem
        self.limits = limits
        self.stream = stream
        self.trust = trust
        self.budget = budget
        self.progress = progress
        self.planned = stream.length(budget.count(default_cases))
        self.began = time.monotonic()
        self.stats = SearchStats()
        self.fixed_passes: list[CaseResult] = []
        self.false_alarms: list[CaseResult] = []
        """Cases that hit a limit once, but passed when they were run again."""
        self.set_aside: tuple[str, ProblemFault] | None = None
        """The origin of the first failure that the references could not settle, and why not."""
        self.costs: list[StageCost] = []
        self.notes: list[str] = []
        self.costliest: Outcome | None = None
        """Of the passes that are not of the stream, the nearest to a limit."""
        self.slowest_large: Outcome | None = None
        self.short_large: list[Outcome] = []
        """The slowest large passes among those that are short enough to mutate."""
        self.large_queue: deque[LargeCase] = deque()
        self.large_tried = self.large_refused = 0
        """Large cases at full size, and those of them that the validator refused."""
        self._unanswered: list[tuple[int, str, int]] = []
        self._contradictions = trust.contradictions(math.inf)

    @property
    def measures_work(self) -> bool:
        """Whether a counting build is worth the wait. A run of few cases is meant to be quick."""
        return self.planned >= _CASES_WORTH_COUNTING and not self.problem.interactor

    @property
    def most_large(self) -> int:
        """How many large cases may be run. Under `--cases`, they are among that number."""
        if (cases := self.budget.cases) is None:
            return ENDLESS
        rounds = 1 + cases // _LARGE_ONCE_IN_CASES
        return min(cases // _LARGE_SHARE, rounds * len(self.stream.large))

    @property
    def unanswered(self) -> list[tuple[str, int]]:
        """The family and the seed of large cases that ran without an answer, the longest first."""
        return [(family, seed) for _, family, seed in sorted(self._unanswered, reverse=True)]

    def seconds_for(self, default: float, share: float) -> float:
        """A stage's time: `default`, or its `share` of `--time` if that much is left."""
        if self.budget.is_default:
            return default
        whole = self.budget.cap_seconds
        return max(0, min(share * whole, self.began + whole - time.monotonic()))

    def note_unanswered(self, large: LargeCase, size_bytes: int) -> None:
        self._unanswered.append((size_bytes, large.family, large.seed))

    def note_costly(self, outcome: Outcome) -> None:
        self.costliest = costliest(filter(None, (self.costliest, outcome)), self.limits)

    def note_large_pass(self, outcome: Outcome) -> None:
        self.note_costly(outcome)
        if len(outcome.case.input) <= _SHORT_BYTES:
            passes = [*self.short_large, outcome]
            self.short_large = heapq.nlargest(
                _KEPT_SHORT, passes, lambda each: each.run.cpu_seconds
            )
        self.stats.note_pass(result := case_result(outcome, self.stats.total))
        if self.stats.slowest is result:
            self.slowest_large = outcome

    def case_of(self, passed: CaseResult) -> Case | None:
        """The case behind the slowest pass. None for a false alarm from outside the stream."""
        if self.slowest_large and self.slowest_large.case.origin == passed.origin:
            return self.slowest_large.case
        if (
            passed.number > self.stats.cases
            or self.stream.origin(passed.number - 1) != passed.origin
        ):
            return None
        return self.workers.submit(_case_at, passed.number - 1)()

    def is_void(self, before: float = math.inf) -> bool:
        """Whether a warm server that it used has been proved wrong, so that it must start again."""
        return self.trust.contradictions(before) > self._contradictions

    def failures(self, stages: Iterable[Stage]) -> Iterator[Outcome]:
        """What the stages find, in order. A TLE or an MLE among them is not yet confirmed."""
        for stage in stages:
            if self.is_void():
                return
            self.costs.append(StageCost(stage.__name__, 0, 0))
            began, before = time.monotonic(), self.stats.total
            for outcome in chain(stage(self), [None]):
                seconds = self.costs[-1].seconds + time.monotonic() - began
                self.costs[-1] = StageCost(stage.__name__, seconds, self.stats.total - before)
                if outcome:
                    yield outcome
                began = time.monotonic()

    def run_stream(self, end: int, deadline: float = math.inf) -> Iterator[Outcome]:
        """Run the stream's next cases, up to position `end` or the monotonic `deadline`."""
        total = self.planned if self.planned < ENDLESS else None
        for batch in batches(self.workers, run_batch, range(self.stats.cases, end), deadline):
            self.stats.add(batch)
            self.fixed_passes += batch.passes
            self.progress(self.stats.cases, total, "case")
            if batch.failure:
                self.workers.hold()
                yield batch.failure
            if self.is_void(before=self.stats.cases):
                self.workers.hold()
                return


def _case_at(evaluator: Evaluator, position: int) -> Case:
    return evaluator.cases(range(position, position + 1))[0]
