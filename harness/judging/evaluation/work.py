"""Measuring how much work a submission does, and where. Nothing here gives a verdict."""

import fcntl
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from harness.execution.counting.work import NANOSECONDS, UNCOUNTED, Work
from harness.execution.runner import Runner
from harness.results.stress import HotLine

if TYPE_CHECKING:
    from harness.execution.counting.meter import CountingBuild, Meter

__all__ = ["NANOSECONDS", "UNCOUNTED", "Work", "WorkMeter"]

_MOST_LINES = 3
_LEAST_SHARE = 0.1
"""A line is reported as hot only if it does this share of the work."""


class WorkMeter:
    """Measures one submission's work, in one process. It builds nothing until it is used."""

    def __init__(self, runner: Runner, warm: bool) -> None:
        self._runner = runner
        self._warm = warm
        self._meter: Meter | None = None

    @property
    def is_exact(self) -> bool:
        """Whether work is counted by an instrumented build. If not, CPU time stands in for it."""
        return self._build is not None

    @property
    def sees_all(self) -> bool:
        """Whether the counts include all the work. If not, some shows only in longer runs."""
        return self._build is not None and not self._build.hides_work

    def measure(self, inputs: Sequence[bytes], cap: int) -> Iterator[Work]:
        """Yields the work on each input lazily. Each run is stopped at `cap`."""
        from harness.execution.counting.meter import Meter

        self._meter = self._meter or Meter(self._build, self._runner)
        return self._meter.measure(inputs, cap)

    def hot_lines(self, input: bytes, cap: int) -> tuple[HotLine, ...]:
        """Returns the few source lines that do the most work on `input`."""
        from harness.execution.counting.hot_lines import line_shares

        program = self._runner.program
        shares = line_shares(program, self._build, input, cap, self._runner.limits)
        lines = program.source.text.split("\n")
        return tuple(
            HotLine(number, share, lines[number - 1].strip().expandtabs(1))
            for number, share in list(shares.items())[:_MOST_LINES]
            if share >= _LEAST_SHARE and number <= len(lines)
        )

    def close(self) -> None:
        if self._meter:
            self._meter.close()

    @cached_property
    def _build(self) -> "CountingBuild | None":
        from harness.execution.counting.meter import counting_build

        program = self._runner.program
        with (program.builder.scratch / "counting.lock").open("w") as lock:
            # One worker compiles; the others find it in the cache.
            fcntl.flock(lock, fcntl.LOCK_EX)
            return counting_build(program, self._runner.limits, self._warm)
