"""Running the mutants of one schema on many cases, in a worker.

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
"""A case's steps are known only as the first of these with which the unedited program ends."""
_TIMES_AS_MUCH = 20
"""A mutant that needs so many times the steps or the time of its original is killed."""
_SPARE_FUEL = 20_000
_FIRST_BATCH = 8
_LARGEST_BATCH = 256

# The rest guard the time, as a step may hide any work: a comprehension, say, or a macro's loop.
_SHARE_OF_TIME_LIMIT = 1 / 3
"""A schema is not optimised. On a case that takes it longer, any mutant might time out."""
_UNDERRATED = 10
"""A case, or all cases together, may take the unedited program so many times what is expected."""
_NOISE_SECONDS = 0.02
_LEAST_TIME_LIMIT = 1
_TIMES_THE_TOTAL = 3
"""A mutant that has taken so many times as long on all its cases gets no more."""


class Speed(NamedTuple):
    """Roughly what a warm run of a schema takes."""

    run_seconds: float
    steps_per_second: float
    bytes_per_second: float = 10e6

    def seconds(self, case: Case, steps: int) -> float:
        reading = (len(case.input) + len(case.answer or b"")) / self.bytes_per_second
        return self.run_seconds + reading + steps / self.steps_per_second


_INTERPRETED = Speed(run_seconds=200e-6, steps_per_second=6e6)
_COMPILED = Speed(run_seconds=100e-6, steps_per_second=200e6)


class Original(NamedTuple):
    """A right program, of which mutants are made."""

    name: str
    built: BuiltSubmission
    sites: Sites


class Terms(NamedTuple):
    """How far a trial goes."""

    enough_kills: int
    """A mutant that so many cases have killed is run no more."""
    seconds: float
    """What one mutant may be expected to spend on the cases of each fuel."""
    longest_bytes: float = math.inf
    """Of the inputs that it is run on."""


@dataclass
class Kills:
    """What a trial showed. Cases go by their numbers."""

    killers: dict[Edit, list[int]] = field(default_factory=dict)
    """For each mutant that builds, if the unedited program gets any case right."""
    runs: dict[Edit, int] = field(default_factory=dict)
    """How many cases each was run on."""
    ran_out_of_time: bool = False


def try_mutants(
    jury: Jury, original: Original, edits: Sequence[Edit], cases: Sequence[Case], terms: Terms
) -> Kills:
    program, limits = original.built.program, original.built.limits
    try:
        build = SharedBuild(program, original.sites, edits, limits, math.inf)
    except BuildFailed:
        return Kills()
    with closing(build):
        return _Trial(jury, original, build, cases, terms).run()


class _Trial:
    def __init__(
        self,
        jury: Jury,
        original: Original,
        build: SharedBuild,
        cases: Sequence[Case],
        terms: Terms,
    ) -> None:
        self._judge = RunJudge(jury)
        self._build = build
        self._cases = cases
        self._terms = terms
        self._limits = original.built.limits
        if original.sites.code.dialect is PYTHON:
            self._speed = _INTERPRETED
        else:
            self._speed = _COMPILED
        self._kills = Kills()

    def run(self) -> Kills:
        fuels, seconds = self._measure_unedited()
        if not fuels:
            return self._kills
        time_limit = max(_LEAST_TIME_LIMIT, _TIMES_AS_MUCH * max(seconds))
        if time_limit < self._limits.cpu_seconds:
            self._limits = self._limits.with_time(time_limit, self._limits.wall_seconds)
        patience = _TIMES_THE_TOTAL * (sum(seconds) + self._terms.seconds)
        for edit in self._build.edits:
            self._try(edit, fuels, deadline=time.monotonic() + patience)
        return self._kills

    def _measure_unedited(self) -> tuple[dict[int, int], list[float]]:
        """The fuel and the seconds for each case that can be afforded, and that it gets right."""
        deadline = time.monotonic() + _UNDERRATED * self._terms.seconds
        passes: dict[int, tuple[int, float]] = {}
        for number, fuel, run in self._climb(passes):
            if self._is_right(number, run):
                passes[number] = fuel, run.cpu_seconds
            if time.monotonic() > deadline:
                self._kills.ran_out_of_time = True
                break
        start_up = min((seconds for _, seconds in passes.values()), default=0)
        fuels, times = {}, []
        for number, (fuel, seconds) in passes.items():
            expected = self._speed.seconds(self._cases[number], fuel)
            is_as_expected = seconds <= 2 * start_up + _UNDERRATED * expected + _NOISE_SECONDS
            if is_as_expected and seconds < _SHARE_OF_TIME_LIMIT * self._limits.cpu_seconds:
                fuels[number] = fuel
                times.append(seconds)
        return fuels, times

    def _climb(self, done: Collection[int]) -> Iterator[tuple[int, int, Run]]:
        """Runs of the unedited program with ever more fuel, on the cases that are not `done`."""
        for fuel in _FUELS:
            trials = dict.fromkeys(self._affordable(fuel, without=done), fuel)
            for number, run in self._runs(UNEDITED, trials):
                yield number, fuel, run

    def _affordable(self, fuel: int, without: Collection[int]) -> Iterator[int]:
        seconds_left = self._terms.seconds
        for number, case in enumerate(self._cases):
            seconds = self._speed.seconds(case, fuel)
            is_open = number not in without and len(case.input) <= self._terms.longest_bytes
            if is_open and seconds <= seconds_left:
                seconds_left -= seconds
                yield number

    def _try(self, edit: Edit, fuels: dict[int, int], deadline: float) -> None:
        killers = self._kills.killers[edit] = []
        roomier = {number: _TIMES_AS_MUCH * fuel + _SPARE_FUEL for number, fuel in fuels.items()}
        for count, (number, run) in enumerate(self._runs(edit, roomier), 1):
            self._kills.runs[edit] = count
            if not self._is_right(number, run):
                killers.append(number)
            has_enough = len(killers) >= self._terms.enough_kills
            if has_enough or verdict_of(run, self._limits).is_costly or time.monotonic() > deadline:
                return

    def _runs(self, edit: Edit, fuels: dict[int, int]) -> Iterator[tuple[int, Run]]:
        """In the order of the cases. The first batches are short, as most mutants die early."""
        waiting, size = sorted(fuels), _FIRST_BATCH
        while waiting:
            numbers, waiting = waiting[:size], waiting[size:]
            orders = [Order(edit, self._cases[number].input, fuels[number]) for number in numbers]
            yield from zip(numbers, self._build.runs(orders, self._limits), strict=True)
            size = min(2 * size, _LARGEST_BATCH)

    def _is_right(self, number: int, run: Run) -> bool:
        return self._judge.is_right(self._cases[number], run, self._limits)
