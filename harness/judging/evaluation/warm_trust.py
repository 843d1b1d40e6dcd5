"""Tracks which of a submission's warm servers can still be trusted.

A submission has a list of servers, the fastest first. When one refuses the program, or a cold run
contradicts it, the runner falls back to the next, and after the last to cold runs.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple

from harness.execution.runner import Runnable, Runner


class _Fallback(NamedTuple):
    """The record of one server being given up. `server` is its index in the list."""

    server: int
    reason: str
    contradicted_at: int | None
    """The position of the case on which a cold run disagreed. None if the server just refused."""


class WarmTrust:
    """The record of which of a submission's warm servers have been given up, and why.

    It lives in a file, so that what one worker finds holds for all of them and for the search.
    """

    def __init__(self, runnable: Runnable, file: Path, allowed: bool) -> None:
        self._plans = runnable.plans
        self._why_cold = runnable.why_cold
        self._allowed = allowed
        self._file = os.fspath(file)
        self._cached_file_bytes = 0
        self._cached_fallbacks: list[_Fallback] = []
        file.touch()

    @property
    def is_warm(self) -> bool:
        """Whether any warm server is left."""
        return len(self._reasons()) < len(self._plans)

    @property
    def is_intact(self) -> bool:
        """Whether warm runs are allowed and possible, and no server has been given up."""
        return self._allowed and not self._why_cold and not self._reasons()

    @property
    def note(self) -> str | None:
        """Why the submission did not run in the fastest way, if it did not."""
        reasons = []
        if self._plans:
            reasons = self._reasons()

        why: str | None
        if self.is_warm:
            how = "ran with a fork for each case"
            why = self._plans[0].why_slower
        else:
            how = "ran cold"
            why = self._why_cold
        if reasons:
            why = reasons[-1]

        if not why:
            return why
        return f"{how}: {why}"

    def contradictions(self, before: float) -> int:
        """Counts the servers proved wrong at positions below `before`. Their passes are void."""
        servers = {
            server
            for server, _, position in self._fallbacks()
            if position is not None and position < before
        }
        return len(servers)

    def report(self, runner: Runner) -> None:
        """Records the servers that `runner` has given up, without changing its current one."""
        for server in range(len(self._reasons()), len(runner.fallbacks)):
            self._write(_Fallback(server, runner.fallbacks[server], None))

    def share(self, runner: Runner) -> None:
        """Records the servers that `runner` has given up, and makes it drop those that others have.

        Do not call it while runs of `runner` still await their verdicts.
        """
        self.report(runner)
        for reason in self._reasons()[len(runner.fallbacks) :]:
            runner.fall_back(reason)

    def contradict(self, runner: Runner, reason: str, position: int | None) -> None:
        """Give up the server that `runner` is on, as a cold run has proved it wrong."""
        # A case without a position is recorded at 0, since None would mean a mere refusal.
        self._write(_Fallback(len(runner.fallbacks), reason, position or 0))
        runner.fall_back(reason)

    def give_up(self, reason: str) -> None:
        """Gives up all remaining servers, so that every later run is cold."""
        for server in range(len(self._reasons()), len(self._plans)):
            self._write(_Fallback(server, reason, 0))

    def _reasons(self) -> list[str]:
        """Returns the first recorded reason for each server given up, in the servers' order."""
        first_reasons: dict[int, str] = {}
        for fallback in self._fallbacks():
            first_reasons.setdefault(fallback.server, fallback.reason)
        return [first_reasons[server] for server in sorted(first_reasons)]

    def _fallbacks(self) -> list[_Fallback]:
        """Returns the file's records. It is only appended to, so its size shows any change."""
        if os.stat(self._file).st_size != self._cached_file_bytes:
            data = Path(self._file).read_bytes()
            lines = data.split(b"\n")[:-1]  # The last line is empty, or still being written.
            self._cached_fallbacks = [_Fallback(*json.loads(line)) for line in lines]
            self._cached_file_bytes = len(data)
        return self._cached_fallbacks

    def _write(self, fallback: _Fallback) -> None:
        with open(self._file, "a", encoding="ascii") as file:
            file.write(json.dumps(fallback) + "\n")
