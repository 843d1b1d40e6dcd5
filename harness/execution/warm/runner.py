"""A warm server that is started again whenever it is lost."""

from collections.abc import Sequence
from importlib import import_module

from harness.execution.build import Program
from harness.execution.builder import BuildFailed
from harness.execution.server import Job, Refused, Server, ServerLost, is_portable
from harness.execution.warm.plan import Plan
from harness.results.verdict import Run
from harness.settings.limits import Limits

_START_SECONDS = 10
LOST = Run(-9, False, 0, 0, 0, 0, b"", b"")
"""Stands for a run that took its server down. Only a cold run can say why."""


def plan_for(program: Program, limits: Limits, argument_count: int = 0) -> Plan:
    """Build the server for `program`. Raises Refused, with the reason, if it must run cold."""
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
        self._one_by_one = 0

    def run(self, jobs: Sequence[Job], limits: Limits | None = None) -> list[Run]:
        """The runs of the first few jobs: at least one. Raises Refused if they must run cold."""
        limits = limits or self._limits
        if self._one_by_one:
            self._one_by_one -= 1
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
            self._one_by_one = len(jobs)  # To find the job that it was lost on.
            return self.run(jobs, limits)
        if runs[-1].timed_out:
            self.close()
        return runs

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
