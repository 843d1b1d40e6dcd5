"""Runs in a new process each, as a judge makes them."""

from collections.abc import Sequence

from harness.execution.server import Job, Refused, Server, ServerLost, Setting
from harness.limits import Limits
from harness.verdict import Run

# The launcher enforces the limits. This only catches a launcher that was itself stopped.
_PATIENCE_FACTOR = 11
_PATIENCE_SECONDS = 30
_KILLED = -9


class ColdRunner:
    """Runs `command`, plus each job's arguments. Raises Refused if it cannot be started."""

    def __init__(self, command: Sequence[str], setting: Setting, limits: Limits) -> None:
        self._command = command
        self._setting = setting
        self._limits = limits
        self._server: Server | None = None

    def run(self, job: Job, limits: Limits | None = None) -> Run:
        limits = limits or self._limits
        if self._server is None:
            self._server = Server("serve", self._command, self._setting, self._limits)
        patience = _PATIENCE_FACTOR * limits.wall_seconds + _PATIENCE_SECONDS
        try:
            return self._server.exchange([job], limits, patience)[0]
        except ServerLost as lost:
            self.close()
            if str(lost):
                raise Refused(str(lost).splitlines()[-1]) from None
            message = b"the process that started the program was killed\n"
            return Run(_KILLED, False, 0, 0, 0, 0, b"", message)

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
