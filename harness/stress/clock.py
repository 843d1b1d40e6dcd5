"""The one clock of a search, and the allowances that its stages get from it."""

import math
import time
from dataclasses import dataclass

from harness.settings.budget import SearchBudget

_LONGEST_DEFAULT_SECONDS = 52
"""Leaves time, within a minute, to confirm what a lead has led to."""
_CHARGED_FOR_BUILDS = 1 / 6
"""Of the whole time. A longer wait for the compiler is made up for."""
_MOST_RESERVED = 1 / 3
_PATIENCE = 1 / 16


class Clock:
    """When a search ends. Under `--cases` alone it never does, and only counts decide."""

    def __init__(self, budget: SearchBudget, spent_seconds: float = 0) -> None:
        began = time.monotonic() - spent_seconds
        self.seconds = budget.cap_seconds
        self._reserved_seconds = 0.0
        self.leads: list[str] = []
        """Why the search has gone on past its time."""
        self._end = began + self.seconds
        self._is_set_by_user = budget.seconds is not None
        self._lead: str | None = None
        self._lead_end = 0.0
        if budget.is_default:
            self._latest_end = began + _LONGEST_DEFAULT_SECONDS
        else:
            self._latest_end = self._end

    @property
    def is_running(self) -> bool:
        return self.seconds < math.inf

    @property
    def deadline(self) -> float:
        """In monotonic time, which all processes share."""
        return max(self._end, self._lead_end) - self._reserved_seconds

    @property
    def overtime_lead(self) -> str | None:
        """The lead for which the search is now going on past its time, if it is."""
        if self._end < min(time.monotonic(), self._lead_end):
            return self._lead
        return None

    @property
    def seconds_left(self) -> float:
        return max(0, self.deadline - time.monotonic())

    @property
    def patience_seconds(self) -> float:
        """How long a search by mutation goes on without progress."""
        return _PATIENCE * self.seconds

    def allows(self, run_seconds: float, time_limit: float) -> bool:
        """Whether such a run would end within one time limit of the end that the user has set."""
        ends_in_time = time.monotonic() + run_seconds <= self._end + time_limit
        return ends_in_time or not self._is_set_by_user

    def keep_at_least(self, share: float) -> None:
        """See that this share of the whole time is left, after work that had to be done."""
        if self.is_running:
            self._postpone(max(0, time.monotonic() + share * self.seconds - self.deadline))

    def waited_for_builds(self, seconds: float) -> None:
        self._postpone(max(0, seconds - _CHARGED_FOR_BUILDS * self.seconds))

    def follow(self, lead: str, seconds: float) -> None:
        """See that `seconds` are left, as far as the budget lets a search go on for a lead."""
        end = min(time.monotonic() + seconds + self._reserved_seconds, self._latest_end)
        if end > self._lead_end:
            self._lead, self._lead_end = lead, end

    def make_up_for(self, lead: str, seconds: float) -> None:
        """Give the other stages back what a lead has taken, as far as the budget allows."""
        end = min(self._end + seconds, self._latest_end)
        if end > self._end:
            self._end = end
            self.leads = [*dict.fromkeys([*self.leads, lead])]

    def reserve(self, seconds: float) -> None:
        """Keep time back for what must follow the search, but never most of it."""
        self._reserved_seconds = min(seconds, _MOST_RESERVED * self.seconds)

    def drop_lead(self) -> None:
        """The time that a lead did not need goes to nobody else."""
        if (lead := self.overtime_lead) and lead not in self.leads:
            self.leads.append(lead)
        self._lead, self._lead_end = None, 0.0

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
        """The same, but with only that share of the time that is left."""
        now = time.monotonic()
        return Allowance(now + share * (self.deadline - now), self.cases)
