"""What goes into an evaluation, and what comes out of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from harness.results.dialogue import Dialogue
from harness.results.verdict import Run, Verdict
from harness.settings.limits import Limits

_LEAST_PATIENCE_SECONDS = 0.4
_TIMES_AS_LONG = 10


Extent = Mapping[str, tuple[Any, Any]]
"""The least and the greatest value of each name of a spec."""


class Recipe(NamedTuple):
    """Names the recipe of a large case, as the arguments of `gen` do."""

    family: str
    seed: int
    size: int | None = None
    """None for the full size."""
    changes: str = ""
    """What the search has changed in the seed's recipe."""


class Case(NamedTuple):
    """A valid input, with its answer if one is known."""

    input: bytes
    answer: bytes | None
    origin: str = ""
    """Where it came from, as a report says it."""
    position: int | None = None
    """Its place in the stream, if it came from there."""
    extent: Extent | None = None
    """Known if the problem has a spec."""
    recipe: Recipe | None = None
    """Of a large case, which is not of the stream."""
    draft: bytes | None = None
    """What the problem's completer made it from, if that was another input."""
    hash_seed: int | None = None
    """Set once it has been run by a Python program that may depend on PYTHONHASHSEED."""


class Outcome(NamedTuple):
    """One run of a submission on one case, with its verdict."""

    case: Case
    run: Run
    verdict: Verdict
    reason: str | None
    """For WA: why the output is wrong."""
    cold: bool
    """Whether the run was in a new process. Only such a run can prove a failure."""
    dialogue: Dialogue | None = None
    """Of an interactive problem."""
    suspected: bool = False
    """For TLE: no run has reached the time limit yet. One was stopped early, or is projected to."""

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.AC

    @property
    def failed_outright(self) -> bool:
        """It failed, and not by time or memory, which are slow to repeat and confirmed apart."""
        return self.failed and not self.verdict.is_blow_up

    @property
    def has_slept(self) -> bool:
        """It ran out of time by waiting, not by working."""
        idle = self.run.timed_out and self.run.cpu_seconds < self.run.wall_seconds / 20
        return idle or (self.dialogue is not None and self.dialogue.deadlocked)

    def fails_like(self, other: "Outcome") -> bool:
        if (
            self.dialogue
            and other.dialogue
            and self.dialogue.deadlocked != other.dialogue.deadlocked
        ):
            return False
        if other.verdict.is_blow_up:
            return self.verdict.is_blow_up
        same_ending = self.verdict is not Verdict.RE or self.run.status == other.run.status
        return self.verdict is other.verdict and same_ending

    def limits_for_similar(self, real: Limits) -> Limits:
        """A lower time limit for cases like this one, so that a run that hangs costs little."""
        patience = max(_LEAST_PATIENCE_SECONDS, _TIMES_AS_LONG * self.run.cpu_seconds)
        return real.with_time(min(real.cpu_seconds, patience), real.wall_seconds)
