"""The clock of a search, and the allowances that its stages get from it.

A search has a planned end. A *lead*, which is a sign that the program may be too slow, can push the
deadline past it, but only in a default run and only up to a latest end.
"""

import math
import time
from dataclasses import dataclass

from harness.settings.budget import SearchBudget

_LONGEST_DEFAULT_SECONDS = 52
"""The latest end of a default run. It leaves time to confirm a failure within a minute."""
_MOST_SHARE_FOR_BUILDS = 1 / 6
"""The most of the search's time that waiting for builds is charged. The rest is given back.

Otherwise a slow compiler could use up the search's time.
"""
_MOST_RESERVED_SHARE = 1 / 3
"""The most of the search's time that `reserve` keeps back, so that the stages still get some."""
_PATIENCE_SHARE = 1 / 16
"""The share of the search's time that a search by mutation goes on without progress."""


class Clock:
    """Keeps a search's deadline. Under `--cases` alone there is none, and only counts decide."""

    def __init__(self, budget: SearchBudget, spent_seconds: float = 0) -> None:
        began = time.monotonic() - spent_seconds
        self.seconds = budget.cap_seconds
        """The search's planned length. Infinite if there is no deadline."""
        self._reserved_seconds = 0.0
        self.leads: list[str] = []
        """The reasons for which the search has gone on past its time."""
        self._end = began + self.seconds
        self._is_set_by_user = budget.seconds is not None
        self._lead: str | None = None
        self._lead_end = 0.0
        if budget.is_default:
            self._latest_end = began + _LONGEST_DEFAULT_SECONDS
        else:
            self._latest_end = self._end

    @property
    def has_deadline(self) -> bool:
        return self.seconds < math.inf

    @property
    def deadline(self) -> float:
        """When the stages must stop, in monotonic time, which all processes share."""
        return max(self._end, self._lead_end) - self._reserved_seconds

    @property
    def overtime_lead(self) -> str | None:
        """The lead for which the search is in overtime, or None if it is not."""
        if self._end < min(time.monotonic(), self._lead_end):
            return self._lead
        return None

    @property
    def seconds_left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    @property
    def patience_seconds(self) -> float:
        """How long a search by mutation goes on without progress."""
        return _PATIENCE_SHARE * self.seconds

    def allows(self, run_seconds: float, time_limit: float) -> bool:
        """Whether a run of `run_seconds` would end within one time limit of the user's `--time`."""
        ends_in_time = time.monotonic() + run_seconds <= self._end + time_limit
        return ends_in_time or not self._is_set_by_user

    def keep_at_least(self, share: float) -> None:
        """Postpones the end, if need be, so that `share` of the whole time is left."""
        if self.has_deadline:
            self._postpone(max(0, time.monotonic() + share * self.seconds - self.deadline))

    def waited_for_builds(self, seconds: float) -> None:
        """Gives back the part of a wait for builds that is not charged to the search."""
        self._postpone(max(0, seconds - _MOST_SHARE_FOR_BUILDS * self.seconds))

    def follow(self, lead: str, seconds: float) -> None:
        """Extends the deadline for a lead so that `seconds` are left, up to the latest end.

        The extension lasts until `drop_lead`.
        """
        end = min(time.monotonic() + seconds + self._reserved_seconds, self._latest_end)
        if end > self._lead_end:
            self._lead, self._lead_end = lead, end

    def make_up_for(self, lead: str, seconds: float) -> None:
        """Gives the other stages back the `seconds` that a lead has taken, up to the latest end."""
        end = min(self._end + seconds, self._latest_end)
        if end > self._end:
            self._end = end
            self.leads = list(dict.fromkeys([*self.leads, lead]))

    def reserve(self, seconds: float) -> None:
        """Keeps time back for what must follow the search. It replaces any earlier reservation."""
        self._reserved_seconds = min(seconds, _MOST_RESERVED_SHARE * self.seconds)

    def drop_lead(self) -> None:
        """Ends the extension from `follow`, so that no other stage gets what the lead left."""
        lead = self.overtime_lead
        if lead and lead not in self.leads:
            self.leads.append(lead)
        self._lead = None
        self._lead_end = 0.0

    def _postpone(self, seconds: float) -> None:
        self._end += seconds
        self._latest_end += seconds


@dataclass(frozen=True)
class Allowance:
    """What one stage may spend. It ends at the deadline or the count, whichever comes first."""

    deadline: float
    cases: int

    def has_time_for(self, seconds: float = 0) -> bool:
        return time.monotonic() + seconds < self.deadline

    def first(self, share: float) -> "Allowance":
        """Returns a copy with only the first `share` of the time that is left."""
        now = time.monotonic()
        return Allowance(now + share * (self.deadline - now), self.cases)
