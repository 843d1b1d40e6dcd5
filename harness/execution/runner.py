"""Runs one program on the fastest warm server that suits it, or cold.

A `Runnable` is prepared once, and each worker process opens its own `Runner` on it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from harness.execution.build import Program
from harness.execution.cold import ColdRunner
from harness.execution.party import Party
from harness.execution.server import Job, Refused
from harness.execution.warm.plan import Plan
from harness.execution.warm.runner import LOST, WarmRunner, plan_for
from harness.results.verdict import Run
from harness.settings.limits import Limits


@dataclass(frozen=True)
class Runnable:
    """A built program with its limits and warm servers, from which a Runner is made."""

    program: Program
    limits: Limits
    plan: Plan | None
    why_cold: str | None
    """The reason why it cannot run warm, if it was meant to."""

    @classmethod
    def prepare(
        cls, program: Program, limits: Limits, warm: bool, argument_count: int = 0
    ) -> "Runnable":
        """Builds the program's warm server if `warm`. Jobs will have `argument_count` arguments."""
        if not warm:
            return cls(program, limits, None, None)
        try:
            plan = plan_for(program, limits, argument_count)
        except Refused as reason:
            return cls(program, limits, None, str(reason))
        return cls(program, limits, plan, None)

    @property
    def plans(self) -> list[Plan]:
        """Its warm servers, the fastest first."""
        plans = []
        plan = self.plan
        while plan:
            plans.append(plan)
            plan = plan.fallback
        return plans


class Runner:
    """Runs one program, cold or on the fastest warm server that it has not given up.

    It starts its processes when they are first needed, so it may be used again after `close`.
    """

    def __init__(self, runnable: Runnable) -> None:
        program, limits = runnable.program, runnable.limits
        self.program = program
        self.limits = limits
        self.fallbacks: list[str] = []
        """For each warm server that it has given up, the reason."""
        launch = (program.command(limits), program.environment, limits)
        self.party = Party(*launch)
        """Runs the program as one side of an interactive run."""
        self._cold = ColdRunner(*launch)
        self._warm = [WarmRunner(plan, limits) for plan in runnable.plans]

    @property
    def is_warm(self) -> bool:
        return bool(self._warm)

    def cold(self, job: Job, limits: Limits | None = None) -> Run:
        """Runs one job in a new process."""
        return self._cold.run(job, limits)

    def quick(self, jobs: Sequence[Job], limits: Limits | None = None) -> Iterator[Run]:
        """Lazily yields a run for each job, warm where that can be done."""
        done = 0
        while done < len(jobs):
            runs = self.next_runs(jobs[done:], limits)
            server_count = len(self._warm)
            for run in runs:
                done += 1
                yield run
                if server_count != len(self._warm):
                    break  # The caller has given up the server that made the rest.

    def next_runs(self, jobs: Sequence[Job], limits: Limits | None = None) -> list[Run]:
        """Runs one batch, and returns the runs of the first few jobs: at least one."""
        while self._warm:
            try:
                runs = self._warm[0].run(jobs, limits)
            except Refused as reason:
                self.fall_back(str(reason))
                continue
            if runs[0] is not LOST:
                return runs
            # The server died on this job. A cold run shows whether the program is to blame.
            run = self.cold(jobs[0], limits)
            if run.status == 0:
                self.fall_back("its warm server ended on a case that a cold run gets through")
            return [run]
        return [self.cold(jobs[0], limits)]

    @contextmanager
    def warmed(self) -> Iterator[None]:
        """Runs warm within the `with` block if possible, even if prepared to run cold."""
        if self._warm or self.fallbacks:
            yield
            return
        plans = Runnable.prepare(self.program, self.limits, warm=True).plans
        self._warm = [WarmRunner(plan, self.limits) for plan in plans]
        try:
            yield
        finally:
            while self._warm:
                self._warm.pop().close()

    def fall_back(self, reason: str) -> None:
        """Gives up the current warm server for the next one, or else for cold runs."""
        if self._warm:
            self._warm.pop(0).close()
            self.fallbacks.append(reason)

    def close(self) -> None:
        self.party.close()
        self._cold.close()
        for server in self._warm:
            server.close()
