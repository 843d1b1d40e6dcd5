"""How much searching a user has asked for, and how a run reports its progress."""

import math
from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_SECONDS = 8.5
"""With starting and ending, a default run then stays within 10 s of its builds."""
ENDLESS = 1 << 60

Progress = Callable[[int, int | None, str], None]
"""Told how many are done, how many there are in all if that is known, and of what.

Work with nothing to count is told as 0, None and what is being done.
"""

Warn = Callable[[str], None]
"""Told of something that the user should know at once."""


@dataclass(frozen=True)
class SearchBudget:
    """How many cases to generate, and for how long. Fixed cases always run."""

    cases: int | None = None
    seconds: float | None = None

    def count(self, default: int) -> int:
        if self.cases is not None:
            return self.cases
        return default if self.seconds is None else ENDLESS

    @property
    def is_default(self) -> bool:
        return self.cases is None and self.seconds is None

    @property
    def cap_seconds(self) -> float:
        if self.is_default:
            return DEFAULT_SECONDS
        return self.seconds or math.inf
