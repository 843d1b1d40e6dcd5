"""The state that the stages of a search share."""

import math
import time
from collections.abc import Callable
from operator import add
from typing import Concatenate, ParamSpec, TypeVar

from harness.errors import ProblemFault
from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.submission import BuiltSubmission
from harness.judging.jury.pace import Pace
from harness.judging.jury.references import Paces, bulk_solvers
from harness.judging.sanity.silent_reference import require_output
from harness.problem.model import Problem
from harness.results.stress import CaseResult, Doubt, StageCost
from harness.settings.budget import ENDLESS, Progress, SearchBudget
from harness.stress.clock import Clock
from harness.stress.stats import SearchStats, is_near_limits
from harness.system.workers import Workers
from harness.text import counted

P = ParamSpec("P")
R = TypeVar("R")

_CASES_WORTH_COUNTING = 1000
"""A run of fewer cases is meant to be quick, and waits for no counting build."""
_PROFILING_SECONDS = 1
"""The time that is reserved to profile a pass that came near a limit."""
_PROGRESS_INTERVAL_SECONDS = 0.2
"""The least time between two updates of the progress line."""
_SMALL_BYTES = 64 << 10
"""The progress line speaks of "small cases" until one is longer than this."""


class Search:
    """One search for a submission's failures: its workers, its clock and what it has seen."""

    def __init__(
        self,
        workers: Workers[Evaluator],
        problem: Problem,
        built: BuiltSubmission,
        stream: Stream,
        budget: SearchBudget,
        clock: Clock,
        progress: Progress,
    ) -> None:
        self.workers = workers
        self.problem = problem
        self.program = built.program
        self.limits = built.limits
        self.trust = built.trust
        self.default_cases = built.default_cases
        self.stream = stream
        self.budget = budget
        self.clock = clock
        self.progress = progress
        self.stats = SearchStats(len(stream.fixed), built.limits)
        self.paces: Paces = tuple(Pace() for _ in bulk_solvers(problem))
        """For each reference, the sizes that it has answered in time and those that it has not."""
        self.round_size = 2
        """How many of the stream's cases are run before `paces` is next updated."""
        self.costs: list[StageCost] = []
        self.has_built = False
        """Whether the stage `builds` has run."""
        self.counts_work = False
        """Whether there is a counting build. If not, work is measured by CPU time."""
        self.suspects_early = True
        """Whether a likely TLE is investigated before any run has reached the limit."""
        self.false_alarms: list[CaseResult] = []
        """Cases that hit a limit once, but passed when they were run again."""
        self.set_aside: tuple[str, ProblemFault] | None = None
        """The origin of the first failure that the references could not settle, and why not."""
        self.notes: list[str] = []
        self.doubts: list[Doubt] = []
        self.undefined_cases: list[Case] = []
        """The cases that passed, but on which a sanitizer found something."""
        self._contradictions_at_start = built.trust.contradictions(math.inf)
        self._last_progress = ("", 0.0)
        """The activity that the progress line last showed, and when."""

    @property
    def planned_cases(self) -> int | None:
        """The most cases that will be run, or None if only the clock limits them."""
        count = self.stream.length(self.budget.count(self.default_cases))
        if count >= ENDLESS:
            return None
        return count

    @property
    def measures_work(self) -> bool:
        """Whether this search measures work, so that a counting build is worth the wait."""
        is_long = self.budget.count(self.default_cases) >= _CASES_WORTH_COUNTING
        return bool(self.stream.generators) and is_long and not self.problem.interactor

    def submit(
        self, function: Callable[Concatenate[Evaluator, P], R], /, *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], R]:
        """Queues a call to a worker, in which the references obey the paces and the deadline.

        Calling the result waits for the call, and returns its value.
        """
        return self.workers.submit(
            _call_at_pace, self.paces, self.clock.deadline, function, *args, **kwargs
        )

    def learn(self, lessons: Paces) -> None:
        """Adds what a worker has found out about the references' speed to `paces`."""
        self.paces = tuple(map(add, self.paces, lessons))

    def starts(self, longest_bytes: int) -> tuple[list[bytes], list[bytes]]:
        """Returns valid inputs to mutate, as (the samples and the user's own, generated ones).

        The former keep every promise of the statement, and are made to be interesting.
        """
        given, generated = [], []
        for case in self.stats.first_cases:
            # A case has no extent if the spec refuses it, and then the spec cannot edit it.
            is_outside_spec = self.problem.spec and case.extent is None
            if len(case.input) > longest_bytes or is_outside_spec:
                continue
            fixed = self.stream.fixed_case(case)
            if fixed is None:
                generated.append(case.input)
            elif fixed.sample or fixed.users:
                given.append(case.input)
        return given, generated

    def reserve_time(self) -> None:
        """Reserves time to rerun the slowest pass, and to profile it if it is near a limit."""
        slowest = self.stats.slowest
        if slowest is None:
            return
        seconds = slowest.cpu_seconds
        if is_near_limits(slowest, self.limits):
            seconds += _PROFILING_SECONDS
        self.clock.reserve(seconds)

    def can_rerun_slowest(self) -> bool:
        slowest = self.stats.slowest
        return bool(slowest and self.clock.allows(slowest.cpu_seconds, self.limits.cpu_seconds))

    def require_output(self) -> None:
        """Raises UsageError if the references print nothing, whatever the case."""
        reach = self.stats.reach
        if reach.compared and not reach.has_output:
            self.workers.submit(_require_output)()
            reach.has_output = True

    def is_void(self, before: float = math.inf) -> bool:
        """Whether a warm server has been proved wrong, so that the search must start again.

        The passes that it gave can then not be trusted. Only cases at positions below `before`
        count.
        """
        return self.trust.contradictions(before) > self._contradictions_at_start

    def tell(self, activity: str | None = None) -> None:
        """Updates the progress line. With no `activity`, the last one is shown again."""
        last_activity, last_time = self._last_progress
        if activity is None and time.monotonic() < last_time + _PROGRESS_INTERVAL_SECONDS:
            return
        activity = activity or last_activity
        self._last_progress = activity, time.monotonic()
        if lead := self.clock.overtime_lead:
            activity = f"going on, as {lead}"
        if self.stats.total:
            activity = f"{self._tally()}; {activity}"
        self.progress(0, None, activity)

    def _tally(self) -> str:
        """Returns how the cases have fared, such as "120 small cases agree"."""
        stats = self.stats
        count, verb = stats.total, "pass"
        if stats.streamed_compared:
            count, verb = stats.streamed_compared, "agree"
        is_long = stats.longest_case and len(stats.longest_case.input) > _SMALL_BYTES
        noun = "case" if is_long else "small case"
        if count == 1:
            verb = {"pass": "passes", "agree": "agrees"}[verb]
        return f"{counted(count, noun)} {verb}"


def _call_at_pace(
    evaluator: Evaluator,
    paces: Paces,
    deadline: float,
    function: Callable[Concatenate[Evaluator, P], R],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> R:
    references = evaluator.jury.references
    with references.at_pace(paces), references.until(deadline):
        return function(evaluator, *args, **kwargs)


def _require_output(evaluator: Evaluator) -> None:
    require_output(evaluator.jury, evaluator.stream)
