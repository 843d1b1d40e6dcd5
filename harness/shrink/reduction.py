"""The state of one shrink: the best input so far, what has been tried, and the budget."""

import hashlib
import time
from collections.abc import Callable


class Spent(Exception):
    """The budget is gone. The best input so far stands."""


class Reduction:
    """Knows nothing of programs. `test` says whether an input fails, or None if it is not valid."""

    def __init__(
        self, start: bytes, test: Callable[[bytes], bool | None], most_runs: int, deadline: float
    ) -> None:
        self.best = start
        self.runs = 0
        self.timed_out = False
        self._test = test
        self._most_runs = most_runs
        self._deadline = deadline
        self._tried = {_digest(start)}

    def attempt(self, candidate: bytes) -> bool:
        """Make `candidate` the best if it is new, valid and fails. The caller deems it simpler."""
        self.timed_out = time.monotonic() > self._deadline
        if self.timed_out or self.runs >= self._most_runs:
            raise Spent
        digest = _digest(candidate)
        if digest in self._tried:
            return False
        self._tried.add(digest)
        fails = self._test(candidate)
        self.runs += fails is not None
        if fails:
            self.best = candidate
        return bool(fails)


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
