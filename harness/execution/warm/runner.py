"""Runs jobs on a warm server, and restarts the server whenever it dies."""

from collections.abc import Sequence
from importlib import import_module

from harness.execution.build import Program
from harness.execution.builder import BuildFailed
from harness.execution.server import Job, Refused, Server, ServerLost, is_portable
from harness.execution.warm.plan import Plan
from harness.results.verdict import Run
from harness.settings.limits import Limits

# The time to wait for a reply beyond the wall limit, as the server may first have to start.
_START_SECONDS = 10
LOST = Run(-9, False, 0, 0, 0, 0, b"", b"")
"""Stands for a run that took its server down. Only a cold run can say why."""


def plan_for(program: Program, limits: Limits, argument_count: int = 0) -> Plan:
    """Builds the server for `program`. Raises Refused, with the reason, if it must run cold."""
    if program.language.warm is None:
        raise Refused(f"there is no warm runner for {program.language.title} programs")
    if is_portable():
        raise Refused("warm runners need Linux")
    module = import_module(f"{__package__}.{program.language.warm}")
    try:
        plan: Plan = module.plan(program, limits, argument_count)
    except BuildFailed:
        raise Refused("its warm server does not build") from None
    return plan


class WarmRunner:
    """Runs one program's jobs on one warm server, which it starts when that is needed."""

    def __init__(self, plan: Plan, limits: Limits) -> None:
        self._plan = plan
        self._limits = limits
        self._server: Server | None = None
        self._single_jobs_left = 0
        """How many more jobs are sent singly, after the server has died on a batch."""

    def run(self, jobs: Sequence[Job], limits: Limits | None = None) -> list[Run]:
        """Returns the runs of the first few jobs: at least one. Raises Refused if it cannot."""
        limits = limits or self._limits
        if self._single_jobs_left:
            self._single_jobs_left -= 1
            jobs = jobs[:1]
        if self._server is None:
            plan = self._plan
            self._server = Server(
                "keep", plan.command, plan.environment, self._limits, plan.overhead_bytes
            )
        try:
            runs = self._server.exchange(jobs, limits, limits.wall_seconds + _START_SECONDS)
        except Refused:
            self.close()
            raise
        except ServerLost:
            self.close()
            if len(jobs) == 1:
                return [LOST]
            self._single_jobs_left = len(jobs)  # To find the job that killed it.
            return self.run(jobs, limits)
        if runs[-1].timed_out:
            self.close()
        return runs

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
