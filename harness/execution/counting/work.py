"""What a measured run tells."""

from typing import NamedTuple

NANOSECONDS = 10**9
UNCOUNTED = -1
"""The location of work that shows only in CPU time."""


class Work(NamedTuple):
    """What one run cost. The unit is about a nanosecond of the unmodified program's time."""

    total: int
    by_location: dict[int, int]
    """Exact, but for UNCOUNTED."""
    capped: bool
    """It reached the cap, and was stopped."""
    crashed: bool


class Profile(NamedTuple):
    """Where a run was, from its start to its end."""

    samples: list[tuple[int, int]]
    """A weight, and the innermost line of the user's source, or 0 if there is none."""
    cut_short: bool
