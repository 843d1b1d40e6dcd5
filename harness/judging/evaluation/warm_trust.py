"""Whether a submission's warm runs are believed."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from harness.execution.runner import Runnable, Runner


class _Fallback(NamedTuple):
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
        self._size = 0
        self._read: list[_Fallback] = []
        file.touch()

    @property
    def is_warm(self) -> bool:
        return len(self._reasons()) < len(self._plans)

    @property
    def is_intact(self) -> bool:
        """Nothing speaks against warm runs, whether or not any has been made."""
        return self._allowed and not self._why_cold and not self._reasons()

    @property
    def note(self) -> str | None:
        """Why the submission did not run in the fastest way, if it did not."""
        reasons = self._reasons() if self._plans else []
        if not self.is_warm:
            why = reasons[-1] if reasons else self._why_cold
            return why and f"ran cold: {why}"
        why = reasons[-1] if reasons else self._plans[0].why_slower
        return why and f"ran with a fork for each case: {why}"

    def contradictions(self, before: float) -> int:
        """How many servers have been proved wrong on earlier cases. Their passes are void."""
        places = ((each.server, each.contradicted_at) for each in self._fallbacks())
        return len({server for server, at in places if at is not None and at < before})

    def report(self, runner: Runner) -> None:
        """Tell the others which servers have refused `runner`. It stays on the one that it has."""
        for server in range(len(self._reasons()), len(runner.fallbacks)):
            self._write(_Fallback(server, runner.fallbacks[server], None))

    def share(self, runner: Runner) -> None:
        """Report, and give up what the others have. Not while runs of `runner` await a verdict."""
        self.report(runner)
        for reason in self._reasons()[len(runner.fallbacks) :]:
            runner.fall_back(reason)

    def contradict(self, runner: Runner, reason: str, position: int | None) -> None:
        """Give up the server that `runner` is on, as a cold run has proved it wrong."""
        self._write(_Fallback(len(runner.fallbacks), reason, position or 0))
        runner.fall_back(reason)

    def give_up(self, reason: str) -> None:
        """Run cold from now on."""
        for server in range(len(self._reasons()), len(self._plans)):
            self._write(_Fallback(server, reason, 0))

    def _reasons(self) -> list[str]:
        first = {each.server: each.reason for each in reversed(self._fallbacks())}
        return [first[server] for server in sorted(first)]

    def _fallbacks(self) -> list[_Fallback]:
        if os.stat(self._file).st_size != self._size:
            data = Path(self._file).read_bytes()
            lines = data.split(b"\n")[:-1]
            self._size, self._read = len(data), [_Fallback(*json.loads(line)) for line in lines]
        return self._read

    def _write(self, fallback: _Fallback) -> None:
        with open(self._file, "a", encoding="ascii") as file:
            file.write(json.dumps(fallback) + "\n")
