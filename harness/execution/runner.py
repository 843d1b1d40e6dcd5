"""One program's cold and warm runs, behind one object."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.execution.build import Program
from harness.execution.cold import ColdRunner
from harness.execution.server import Job, Refused
from harness.execution.warm.plan import Plan
from harness.execution.warm.runner import LOST, WarmRunner, plan_for
from harness.limits import Limits
from harness.verdict import Run


@dataclass(frozen=True)
class Runnable:
    """All that is prepared once for a program. Each process opens its own Runner on it."""

    program: Program
    limits: Limits
    plan: Plan | None
    why_cold: str | None
    """Set if it was meant to run warm, and cannot."""

    @classmethod
    def prepare(
        cls, program: Program, limits: Limits, warm: bool, argument_count: int = 0
    ) -> "Runnable":
        try:
            plan = plan_for(program, limits, argument_count) if warm else None
        except Refused as reason:
            return cls(program, limits, None, str(reason))
        return cls(program, limits, plan, None)


class Runner:
    """Starts its processes when they are first needed, so it may be used again after `close`."""

    def __init__(self, runnable: Runnable) -> None:
        program, limits = runnable.program, runnable.limits
        self.program = program
        self.limits = limits
        self.why_cold = runnable.why_cold
        self.cold_seconds = 0.0
        """The wall time that the program itself has taken in cold runs."""
        self._cold = ColdRunner(program.command(limits), program.setting, limits)
        self._warm = WarmRunner(runnable.plan, limits) if runnable.plan else None

    @property
    def is_warm(self) -> bool:
        return self._warm is not None

    def cold(self, job: Job, limits: Limits | None = None) -> Run:
        run = self._cold.run(job, limits)
        self.cold_seconds += run.wall_seconds
        return run

    def quick(self, jobs: Sequence[Job], limits: Limits | None = None) -> Iterator[Run]:
        """A run for each job, warm where that can be done. Stopping early saves the rest."""
        done = 0
        while done < len(jobs):
            server = self._warm
            for run in self._warm_runs(jobs[done:], limits) or [self.cold(jobs[done], limits)]:
                done += 1
                yield run
                if server is not self._warm:
                    break  # It has gone cold, so the rest would be taken for cold runs.

    def warm_up(self) -> None:
        """Start running warm after all, if that can be done."""
        if self._warm is None and self.why_cold is None:
            later = Runnable.prepare(self.program, self.limits, warm=True)
            self._warm = WarmRunner(later.plan, self.limits) if later.plan else None

    def go_cold(self, reason: str) -> None:
        if self._warm:
            self._warm.close()
            self._warm, self.why_cold = None, reason

    def close(self) -> None:
        self._cold.close()
        if self._warm:
            self._warm.close()

    def _warm_runs(self, jobs: Sequence[Job], limits: Limits | None) -> list[Run]:
        if self._warm is None:
            return []
        try:
            runs = self._warm.run(jobs, limits)
        except Refused as reason:
            self.go_cold(str(reason))
            return []
        if runs[0] is not LOST:
            return runs
        run = self.cold(jobs[0], limits)
        if run.status == 0:
            self.go_cold("its warm server ended on a case that a cold run gets through")
        return [run]
