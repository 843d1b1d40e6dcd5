"""The state of one shrink: the best input so far, what has been tried, and the budget."""

import hashlib
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from harness.inputs.shrinking.searches import Attempt
from harness.settings.limits import MB


class Spent(Exception):
    """Raised when a shrink's budget or time runs out. The best input so far is kept."""


class ShrinkBudget(NamedTuple):
    """A shrink's limits. They count work, not time, so that a seed always gives the same result."""

    runs: int
    """Runs of the submission."""
    candidates: int
    """Candidates made, including those that are invalid or no smaller, and so are never run."""
    bytes: int = 256 * MB
    """The total size of all candidates."""
    seconds: float = math.inf
    """A fallback limit on wall time, which only a slow program reaches."""


LARGE_BYTES = 50_000
"""Above this size, one method of shrinking could take all the time, so a stalled one is stopped."""
_PROGRESS_RATIO = 0.9
"""An input has made progress once it is below this share of its size at the last progress."""

SHORTENING_BUDGET = ShrinkBudget(runs=1200, candidates=4000)
"""The budget for making the input shorter."""
POLISHING_BUDGET = ShrinkBudget(runs=200, candidates=400, bytes=16 * MB)
"""The budget for lowering values. It is small, as values that trade off would take ages."""
LEAST_BUDGET = ShrinkBudget(runs=1200, candidates=2000, bytes=MB, seconds=4)
"""The budget for the searches of `least.py`. They mostly find nothing, so they must be cheap."""


def size_of(input: bytes) -> tuple[int, int]:
    """Returns (tokens, bytes). Counting separators needs no memory, unlike splitting."""
    return input.count(b" ") + input.count(b"\n"), len(input)


def tries_for(input: bytes) -> int:
    """Returns how many random tries at a shorter input to make. A tiny input has little to gain."""
    return min(400, 15 * len(input))


class Reduction:
    """One shrink in progress. `test` returns whether an input fails, or None if it is invalid."""

    def __init__(self, start: bytes, test: Callable[[bytes], Attempt], deadline: float) -> None:
        self.best = start
        self.timed_out = False
        self._test = test
        self._deadline = deadline
        self._stall_seconds = self._budget_ends = math.inf
        # The time of the last progress, and the input's size then.
        self._progress = (time.monotonic(), len(start))
        self._outcomes: dict[bytes, Attempt] = {_digest(start): True}
        self._runs_left = self._candidates_left = self._bytes_left = 0

    @contextmanager
    def within(self, budget: ShrinkBudget) -> Iterator[None]:
        """Runs the block on a fresh budget, and ends it quietly when that or the time is spent."""
        self._runs_left, self._candidates_left, self._bytes_left, seconds = budget
        self._budget_ends = time.monotonic() + seconds
        with suppress(Spent):
            yield

    @contextmanager
    def while_progressing(self, seconds: float) -> Iterator[None]:
        """Within the block, ends a budget once a large input has barely shrunk for `seconds`."""
        self._stall_seconds = seconds
        self._progress = (time.monotonic(), len(self.best))
        try:
            yield
        finally:
            self._stall_seconds = math.inf

    def spend(self, candidates: int = 1, bytes: int = 0) -> None:
        """Charges the budget for making a candidate. Raises `Spent` if it was already used up."""
        now = time.monotonic()
        progress_time, progress_size = self._progress
        if len(self.best) < _PROGRESS_RATIO * progress_size:
            self._progress = (now, len(self.best))
        elif now - progress_time > self._stall_seconds and len(self.best) > LARGE_BYTES:
            raise Spent

        self.timed_out = now > self._deadline
        if self.timed_out or now > self._budget_ends:
            raise Spent
        if min(self._runs_left, self._candidates_left, self._bytes_left) <= 0:
            raise Spent

        self._candidates_left -= candidates
        self._bytes_left -= bytes

    def has_tried(self, candidate: bytes) -> bool:
        return _digest(candidate) in self._outcomes

    def attempt(self, candidate: bytes) -> Attempt:
        """Makes `candidate` the best input if it is valid and fails. Outcomes are cached.

        The caller must have checked that it is simpler than the current best.
        """
        digest = _digest(candidate)
        if digest in self._outcomes:
            self.spend(candidates=0, bytes=len(candidate))
        else:
            self.spend(candidates=1, bytes=len(candidate))
            self._outcomes[digest] = self._test(candidate)
            if self._outcomes[digest] is not None:
                self._runs_left -= 1

        outcome = self._outcomes[digest]
        if outcome:
            self.best = candidate
        return outcome


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
