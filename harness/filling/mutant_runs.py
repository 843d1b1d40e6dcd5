"""Runs the mutants of one schema on many cases, in a worker, to see which cases kill them.

How many cases they get follows from counted steps and not from the clock, so that a seed gives the
same tests on every machine. The clock only ends a trial that the counts have badly underrated.
"""

import math
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.edits.dialects import PYTHON
from harness.edits.edit import Edit
from harness.edits.sites import Sites
from harness.judging.cases.case import Case
from harness.judging.evaluation.edited_builds import UNEDITED, BuildFailed, Order, SharedBuild
from harness.judging.evaluation.edited_runs import RunJudge
from harness.judging.evaluation.submission import BuiltSubmission
from harness.judging.jury.jury import Jury
from harness.results.verdict import Run, verdict_of

_FUELS = [500 * 8**power for power in range(7)]
"""The step limits that are tried in turn. A case's cost is the first that is enough for it."""
_KILLING_COST_FACTOR = 20
"""A mutant that needs this multiple of the original's steps or time counts as killed."""
_SPARE_FUEL = 20_000
"""Added to each mutant's step limit."""
_FIRST_BATCH = 8
_LARGEST_BATCH = 256

# The constants below limit time rather than steps, as one counted step may hide any amount of work:
# a comprehension, say, or a macro's loop.
_SHARE_OF_TIME_LIMIT = 1 / 3
"""A case is skipped if the unoptimised schema needs this share of the time limit for it.

On such a case any mutant might time out, and so seem to be killed.
"""
_TIMES_THE_ESTIMATE = 10
"""The unedited program may take this multiple of its estimate, on one case or on all."""
_NOISE_SECONDS = 0.02
"""Added to that allowance for one case, for the noise in a short run's time."""
_LEAST_TIME_LIMIT = 1
"""A floor, in seconds, on a mutant's time limit when it is lowered from the real one."""
_TIMES_THE_TOTAL = 3
"""A mutant gets no more cases after this multiple of the time expected for them all."""


class Speed(NamedTuple):
    """A rough model of the time that a warm run of a schema takes."""

    run_seconds: float
    steps_per_second: float
    bytes_per_second: float = 10e6

    def seconds(self, case: Case, steps: int) -> float:
        io_seconds = (len(case.input) + len(case.answer or b"")) / self.bytes_per_second
        return self.run_seconds + io_seconds + steps / self.steps_per_second


_INTERPRETED = Speed(run_seconds=200e-6, steps_per_second=6e6)
_COMPILED = Speed(run_seconds=100e-6, steps_per_second=200e6)


class Original(NamedTuple):
    """A right program, of which mutants are made."""

    name: str
    built: BuiltSubmission
    sites: Sites


class TrialLimits(NamedTuple):
    """The limits of one trial of mutants."""

    enough_kills: int
    """A mutant is run no more once this many cases have killed it."""
    seconds: float
    """The estimated time that one mutant may spend on the cases of each level of `_FUELS`."""
    longest_bytes: float = math.inf
    """Longer inputs are skipped."""


@dataclass
class Kills:
    """The result of a trial. Cases are given by their indices."""

    killers: dict[Edit, list[int]] = field(default_factory=dict)
    """The cases that kill each mutant that builds. Empty if the original passes no case."""
    runs: dict[Edit, int] = field(default_factory=dict)
    """How many cases each mutant was run on."""
    ran_out_of_time: bool = False


def try_mutants(
    jury: Jury,
    original: Original,
    edits: Sequence[Edit],
    cases: Sequence[Case],
    trial_limits: TrialLimits,
) -> Kills:
    """Builds `edits` into one schema, and runs each on the cases that `trial_limits` can afford."""
    program = original.built.program
    limits = original.built.limits
    try:
        build = SharedBuild(program, original.sites, edits, limits, math.inf)
    except BuildFailed:
        return Kills()
    with closing(build):
        return _Trial(jury, original, build, cases, trial_limits).run()


class _Trial:
    def __init__(
        self,
        jury: Jury,
        original: Original,
        build: SharedBuild,
        cases: Sequence[Case],
        trial_limits: TrialLimits,
    ) -> None:
        self._judge = RunJudge(jury)
        self._build = build
        self._cases = cases
        self._trial_limits = trial_limits
        self._limits = original.built.limits
        if original.sites.code.dialect is PYTHON:
            self._speed = _INTERPRETED
        else:
            self._speed = _COMPILED
        self._kills = Kills()

    def run(self) -> Kills:
        fuels, times = self._measure_unedited()
        if not fuels:
            return self._kills
        time_limit = max(_LEAST_TIME_LIMIT, _KILLING_COST_FACTOR * max(times))
        if time_limit < self._limits.cpu_seconds:
            self._limits = self._limits.with_time(time_limit, self._limits.wall_seconds)
        mutant_seconds = _TIMES_THE_TOTAL * (sum(times) + self._trial_limits.seconds)
        for edit in self._build.edits:
            self._try_mutant(edit, fuels, deadline=time.monotonic() + mutant_seconds)
        return self._kills

    def _measure_unedited(self) -> tuple[dict[int, int], list[float]]:
        """Returns ({case: fuel}, times) for the affordable cases that the original passes."""
        deadline = time.monotonic() + _TIMES_THE_ESTIMATE * self._trial_limits.seconds
        passes: dict[int, tuple[int, float]] = {}
        # `passes` grows as the runs come in, so a case that has passed is not run again.
        for number, fuel, run in self._runs_with_growing_fuel(passes):
            if self._is_right(number, run):
                passes[number] = fuel, run.cpu_seconds
            if time.monotonic() > deadline:
                self._kills.ran_out_of_time = True
                break

        # Keep only the cases whose steps account for their time, apart from start-up.
        start_up = min((seconds for _, seconds in passes.values()), default=0)
        fuels, times = {}, []
        for number, (fuel, seconds) in passes.items():
            expected = self._speed.seconds(self._cases[number], fuel)
            is_as_expected = (
                seconds <= 2 * start_up + _TIMES_THE_ESTIMATE * expected + _NOISE_SECONDS
            )
            if is_as_expected and seconds < _SHARE_OF_TIME_LIMIT * self._limits.cpu_seconds:
                fuels[number] = fuel
                times.append(seconds)
        return fuels, times

    def _runs_with_growing_fuel(self, done: Collection[int]) -> Iterator[tuple[int, int, Run]]:
        """Yields (case, fuel, run) for the original at each fuel, skipping cases in `done`."""
        for fuel in _FUELS:
            fuels = dict.fromkeys(self._affordable(fuel, without=done), fuel)
            for number, run in self._runs(UNEDITED, fuels):
                yield number, fuel, run

    def _affordable(self, fuel: int, without: Collection[int]) -> Iterator[int]:
        """Yields the cases, other than `without`, that fit the time budget at this fuel."""
        seconds_left = self._trial_limits.seconds
        for number, case in enumerate(self._cases):
            seconds = self._speed.seconds(case, fuel)
            is_eligible = (
                number not in without and len(case.input) <= self._trial_limits.longest_bytes
            )
            if is_eligible and seconds <= seconds_left:
                seconds_left -= seconds
                yield number

    def _try_mutant(self, edit: Edit, fuels: dict[int, int], deadline: float) -> None:
        """Runs one mutant until it has enough killers, blows a limit or reaches the deadline."""
        killers = self._kills.killers[edit] = []
        mutant_fuels = {
            number: _KILLING_COST_FACTOR * fuel + _SPARE_FUEL for number, fuel in fuels.items()
        }
        for count, (number, run) in enumerate(self._runs(edit, mutant_fuels), 1):
            self._kills.runs[edit] = count
            if not self._is_right(number, run):
                killers.append(number)
            has_enough = len(killers) >= self._trial_limits.enough_kills
            if has_enough or verdict_of(run, self._limits).is_costly or time.monotonic() > deadline:
                return

    def _runs(self, edit: Edit, fuels: dict[int, int]) -> Iterator[tuple[int, Run]]:
        """Yields (case, run) in the cases' order.

        Batches start short, as most mutants die early.
        """
        waiting = sorted(fuels)
        size = _FIRST_BATCH
        while waiting:
            numbers, waiting = waiting[:size], waiting[size:]
            orders = [Order(edit, self._cases[number].input, fuels[number]) for number in numbers]
            yield from zip(numbers, self._build.runs(orders, self._limits), strict=True)
            size = min(2 * size, _LARGEST_BATCH)

    def _is_right(self, number: int, run: Run) -> bool:
        return self._judge.is_right(self._cases[number], run, self._limits)
