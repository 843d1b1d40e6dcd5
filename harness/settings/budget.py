"""How much searching a user has asked for, and how a run reports its progress."""

import math
from collections.abc import Callable
from dataclasses import dataclass

DEFAULT_SECONDS = 8.5
"""A default search's time. With start-up and ending, a run stays within 10 s of its builds."""
ENDLESS = 1 << 60
"""A number of cases that is never reached, for a search that only time limits."""

Progress = Callable[[int, int | None, str], None]
"""A callback that takes (done, total or None, the name of what is counted).

Work with nothing to count is told as 0, None and what is being done.
"""

Warn = Callable[[str], None]
"""A callback for a warning that the user should see at once."""


@dataclass(frozen=True)
class SearchBudget:
    """How many cases to generate, and for how long. Fixed cases always run."""

    cases: int | None = None
    seconds: float | None = None

    def count(self, default: int) -> int:
        """Returns how many cases to generate. With only a time given, there is no limit."""
        if self.cases is not None:
            return self.cases
        if self.seconds is not None:
            return ENDLESS
        return default

    @property
    def is_default(self) -> bool:
        return self.cases is None and self.seconds is None

    @property
    def cap_seconds(self) -> float:
        if self.is_default:
            return DEFAULT_SECONDS
        return self.seconds or math.inf
