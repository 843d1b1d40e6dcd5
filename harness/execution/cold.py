"""Cold runs: each in a new process, as on a judge. The client of servers/launcher.py."""

from collections.abc import Sequence

from harness.execution.server import Job, Refused, RunEnvironment, Server, ServerLost
from harness.results.verdict import Run
from harness.settings.limits import Limits
from harness.system.inherited import limits_in_force

# We wait for a reply for this many wall limits, plus _PATIENCE_SECONDS. The launcher enforces the
# limits, and may stretch the wall limit tenfold on a busy machine. So this only catches a launcher
# that was itself stopped.
_PATIENCE_FACTOR = 11
_PATIENCE_SECONDS = 30
_SIGKILL_STATUS = -9


class ColdRunner:
    """Runs a command in a new process for each job. Raises Refused if it cannot be started."""

    def __init__(self, command: Sequence[str], environment: RunEnvironment, limits: Limits) -> None:
        self._command = command
        self._environment = environment
        self._limits = limits
        self._server: Server | None = None

    def run(self, job: Job, limits: Limits | None = None) -> Run:
        try:
            return self._run(job, limits or self._limits)
        except (Refused, OSError) as error:
            if limit := limits_in_force():
                raise Refused(f"{error}, under {limit}") from None
            raise

    def _run(self, job: Job, limits: Limits) -> Run:
        if self._server is None:
            self._server = Server("serve", self._command, self._environment, self._limits)
        patience_seconds = _PATIENCE_FACTOR * limits.wall_seconds + _PATIENCE_SECONDS
        try:
            return self._server.exchange([job], limits, patience_seconds)[0]
        except ServerLost as lost:
            self.close()
            if str(lost):
                raise Refused(str(lost).splitlines()[-1]) from None
            # The launcher died without a word, so it was killed, perhaps by the program.
            message = b"the process that started the program was killed\n"
            return Run(_SIGKILL_STATUS, False, 0, 0, 0, 0, b"", message)

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
