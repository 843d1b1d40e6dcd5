"""The results of measuring a run: its work, and its profile."""

from typing import NamedTuple

# In one second.
NANOSECONDS = 10**9
UNCOUNTED = -1
"""The location of work that shows only in CPU time."""


class Work(NamedTuple):
    """What one run cost. The unit is about a nanosecond of the unmodified program's time."""

    total: int
    by_location: dict[int, int]
    """The work at each counted location. It is exact, except under the key UNCOUNTED."""
    capped: bool
    """Whether the run reached the cap, and was stopped."""
    crashed: bool


class Profile(NamedTuple):
    """Samples of the line that a run was executing, in order of time."""

    samples: list[tuple[int, int]]
    """(weight, line) pairs. The line is the innermost of the user's source, or 0 if none is."""
    cut_short: bool
    """Whether the run was stopped at its cap."""
