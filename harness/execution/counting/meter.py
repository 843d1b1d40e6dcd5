"""Measuring the work of runs: by counts where the language allows, and else by CPU time."""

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

_SLOWEST_STEP = 8
"""A counted step can take this many times its usual time. Any more is work that was not counted."""
_NOISE_NANOSECONDS = 4_000_000
_SPARE_SECONDS = 0.25


@dataclass(frozen=True)
class CountingBuild:
    """A build of a program that counts its own steps. Each process opens its own Meter on it."""

    runnable: Runnable
    step_nanoseconds: int
    hides_work: bool
    """Whether a single step can take any length of time."""


def counting_build(program: Program, limits: Limits, warm: bool) -> CountingBuild | None:
    """None for a language, a toolchain or a program whose work cannot be counted."""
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
    """Counts go to descriptor 1, which the program may or may not have turned into its file."""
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
        """The work on each input. Stopping early saves the rest."""
        build, limits = self._build, self._runner.limits
        arguments = (str(-(-cap // build.step_nanoseconds)), COUNT) if build else ()
        seconds = (
            _SPARE_SECONDS
            + (_SLOWEST_STEP if build and not build.hides_work else 3) * cap / NANOSECONDS
        )
        # Waiting for a core is no work, so the wall limit is a far one.
        limits = limits.with_time(seconds, limits.wall_seconds + _SLOWEST_STEP * seconds)
        for run in self._runner.quick([Job(input, arguments) for input in inputs], limits):
            stopped = run.timed_out or run.peak_bytes > limits.memory_bytes
            stopped = stopped or run.output_bytes > limits.output_bytes
            total, by_location = self._work(run)
            if stopped:
                total = max(total, cap)
            else:
                total = total
            yield Work(total, by_location, total >= cap, run.status != 0 and total < cap)

    def close(self) -> None:
        if self._build:
            self._runner.close()

    def _work(self, run: Run) -> tuple[int, dict[int, int]]:
        cpu = round(run.cpu_seconds * NANOSECONDS)
        if self._build is None or (counts := counts_in(run.stdout)) is None:
            return cpu, {UNCOUNTED: cpu}
        if (step := self._build.step_nanoseconds) != 1:
            counts = {location: steps * step for location, steps in counts.items()}
        total = sum(counts.values())
        if self._build.hides_work and cpu > _SLOWEST_STEP * total + _NOISE_NANOSECONDS:
            return cpu, {**counts, UNCOUNTED: cpu - total}
        return total, counts
