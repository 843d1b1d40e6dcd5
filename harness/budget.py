"""How much searching a run may do, and how it reports its progress."""

import math
from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_CAP_SECONDS = 10
ENDLESS = 1 << 60

Progress = Callable[[int, int | None, str], None]
"""Told how many are done, how many there are in all if that is known, and of what.

A stage with nothing to count is told as 0, None and its name.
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

    def less(self, spent_seconds: float) -> "SearchBudget":
        """What is left for a second attempt, which always gets a fair share."""
        seconds = self.seconds and max(self.seconds - spent_seconds, self.seconds / 4)
        return SearchBudget(self.cases, seconds)

    @property
    def is_default(self) -> bool:
        return self.cases is None and self.seconds is None

    @property
    def cap_seconds(self) -> float:
        return DEFAULT_CAP_SECONDS if self.is_default else self.seconds or math.inf
