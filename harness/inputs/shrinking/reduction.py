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
    """The budget is gone. The best input so far stands."""


class ShrinkBudget(NamedTuple):
    """A shrink's limits, in work and not time, so that a seed always gives the same result."""

    runs: int
    """Of the submission."""
    candidates: int
    """Also those that are invalid or no smaller, and so are never run."""
    bytes: int = 256 * MB
    """Of all candidates together."""
    seconds: float = math.inf
    """Only a slow program takes so long."""


LARGE_BYTES = 50_000
"""From this size on, one method of shrinking could take all of the time."""

SHORTENING_BUDGET = ShrinkBudget(runs=1200, candidates=4000)
POLISHING_BUDGET = ShrinkBudget(runs=200, candidates=400, bytes=16 * MB)
"""For lowering values once nothing more can be deleted. Values that trade off would take ages."""
LEAST_BUDGET = ShrinkBudget(runs=1200, candidates=2000, bytes=MB, seconds=4)
"""For the values that bisection has passed over. It is mostly in vain, so it must be cheap."""


def size_of(input: bytes) -> tuple[int, int]:
    """Tokens, then bytes. Counting the separators needs no memory, unlike splitting."""
    return input.count(b" ") + input.count(b"\n"), len(input)


def tries_for(input: bytes) -> int:
    """How many random tries at a shorter input are worth while: a tiny one has little to gain."""
    return min(400, 15 * len(input))


class Reduction:
    """One shrink in progress. `test` says whether an input fails, or None if it is not valid."""

    def __init__(self, start: bytes, test: Callable[[bytes], Attempt], deadline: float) -> None:
        self.best = start
        self.timed_out = False
        self._test = test
        self._deadline = deadline
        self._stall_seconds = self._budget_ends = math.inf
        self._progress = (time.monotonic(), len(start))
        self._outcomes: dict[bytes, Attempt] = {_digest(start): True}
        self._runs_left = self._candidates_left = self._bytes_left = 0

    @contextmanager
    def within(self, budget: ShrinkBudget) -> Iterator[None]:
        """The block ends early, and quietly, when this budget or the time is spent."""
        self._runs_left, self._candidates_left, self._bytes_left, seconds = budget
        self._budget_ends = time.monotonic() + seconds
        with suppress(Spent):
            yield

    @contextmanager
    def while_progressing(self, seconds: float) -> Iterator[None]:
        """Within the block, a budget ends once a large input has barely shrunk for `seconds`."""
        self._stall_seconds, self._progress = seconds, (time.monotonic(), len(self.best))
        try:
            yield
        finally:
            self._stall_seconds = math.inf

    def spend(self, candidates: int = 1, bytes: int = 0) -> None:
        """Pay for making a candidate. Raises Spent if nothing was left to pay with."""
        now, (since, size) = time.monotonic(), self._progress
        if len(self.best) < 0.9 * size:
            self._progress = (now, len(self.best))
        elif now - since > self._stall_seconds and len(self.best) > LARGE_BYTES:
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
        """Make `candidate` the best if it is valid and fails. The caller deems it simpler."""
        digest = _digest(candidate)
        known = digest in self._outcomes
        self.spend(candidates=not known, bytes=len(candidate))
        if not known:
            self._outcomes[digest] = self._test(candidate)
            self._runs_left -= self._outcomes[digest] is not None
        if outcome := self._outcomes[digest]:
            self.best = candidate
        return outcome


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()
