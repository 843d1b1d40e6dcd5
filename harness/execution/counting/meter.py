"""Measures the work of runs: by counted steps where the language allows, and else by CPU time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from harness.errors import MissingToolchain
from harness.execution.build import Program
from harness.execution.builder import BuildFailed
from harness.execution.counting import native, python
from harness.execution.counting.records import COUNT, counts_in
from harness.execution.counting.work import NANOSECONDS, UNCOUNTED, Work
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.results.verdict import Run
from harness.settings.limits import Limits

_MAX_STEP_SLOWDOWN = 8
"""A counted step can take this many times its usual time. Any more is work that was not counted."""
_NOISE_NANOSECONDS = 4_000_000
"""Up to this much CPU time that the counts do not explain is ignored."""
_TIMED_SLOWDOWN = 3
"""Where counts alone cannot stop a run, its CPU limit is this many times its cap."""
_SPARE_SECONDS = 0.25
"""Added to each CPU limit, so that a small cap still leaves time to start."""


@dataclass(frozen=True)
class CountingBuild:
    """A build of a program that counts its own steps. Each process opens its own Meter on it."""

    runnable: Runnable
    step_nanoseconds: int
    hides_work: bool
    """Whether a single step can take any length of time."""


def counting_build(program: Program, limits: Limits, warm: bool) -> CountingBuild | None:
    """Returns a build that counts its steps, or None if this program's cannot be counted."""
    is_python = program.language.name == "python"
    if not (is_python or program.language.sanitizable):
        return None
    backend = python if is_python else native
    try:
        counted = backend.counting(keeping_stdout(program))
    except (BuildFailed, MissingToolchain):
        return None
    runnable = Runnable.prepare(counted, limits, warm, argument_count=2)
    return CountingBuild(runnable, backend.STEP_NANOSECONDS, is_python)


def keeping_stdout(program: Program) -> Program:
    """Returns the program set to keep its standard output, even if the judge reads a file.

    Counts go to descriptor 1, which the program may or may not have redirected to that file.
    """
    return program.with_files(replace(program.options.files, keeps_stdout=True))


class Meter:
    """Measures runs of a counting build or, without one, of the program that `plain` runs."""

    def __init__(self, build: CountingBuild | None, plain: Runner) -> None:
        self._build = build
        if build:
            self._runner = Runner(build.runnable)
        else:
            self._runner = plain

    def measure(self, inputs: Sequence[bytes], cap: int) -> Iterator[Work]:
        """Lazily yields the work on each input. A run is stopped once its work reaches `cap`."""
        build = self._build
        arguments: tuple[str, ...] = ()
        if build:
            max_steps = -(-cap // build.step_nanoseconds)  # Rounded up.
            arguments = (str(max_steps), COUNT)

        if build and not build.hides_work:
            slowdown = _MAX_STEP_SLOWDOWN
        else:
            slowdown = _TIMED_SLOWDOWN
        seconds = _SPARE_SECONDS + slowdown * cap / NANOSECONDS
        limits = self._runner.limits
        # Waiting for a core is no work, so the wall limit is a generous one.
        limits = limits.with_time(seconds, limits.wall_seconds + _MAX_STEP_SLOWDOWN * seconds)

        for run in self._runner.quick([Job(input, arguments) for input in inputs], limits):
            hit_a_limit = (
                run.timed_out
                or run.peak_bytes > limits.memory_bytes
                or run.output_bytes > limits.output_bytes
            )
            total, by_location = self._work(run)
            if hit_a_limit:
                total = max(total, cap)
            capped = total >= cap
            yield Work(total, by_location, capped, crashed=run.status != 0 and not capped)

    def close(self) -> None:
        if self._build:
            self._runner.close()

    def _work(self, run: Run) -> tuple[int, dict[int, int]]:
        """Returns a run's total work and the work at each location, in nanoseconds."""
        cpu = round(run.cpu_seconds * NANOSECONDS)
        if self._build is None:
            return cpu, {UNCOUNTED: cpu}
        counts = counts_in(run.stdout)
        if counts is None:
            return cpu, {UNCOUNTED: cpu}

        step = self._build.step_nanoseconds
        if step != 1:
            counts = {location: steps * step for location, steps in counts.items()}
        total = sum(counts.values())
        if self._build.hides_work and cpu > _MAX_STEP_SLOWDOWN * total + _NOISE_NANOSECONDS:
            return cpu, {**counts, UNCOUNTED: cpu - total}
        return total, counts
