"""`Case` and `Outcome`: the input and the result of judging one run."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from harness.results.dialogue import Dialogue
from harness.results.verdict import Run, Verdict
from harness.settings.limits import Limits

_MIN_SIMILAR_SECONDS = 0.4
_SIMILAR_TIME_FACTOR = 10
"""A similar case gets this multiple of an outcome's CPU time, but at least the minimum above.

A case like one that ended quickly has probably hung by then, and need not run to the real limit.
"""

_IDLE_WALL_TO_CPU_RATIO = 20
"""A timed-out run whose wall time exceeds this multiple of its CPU time was waiting."""

Extent = Mapping[str, tuple[Any, Any]]
"""The (min, max) pair of each of a spec's names in one input, as in {"n": (5, 5), "a": (1, 9)}."""


class Recipe(NamedTuple):
    """The arguments of `gen` that reproduce a large case."""

    family: str
    seed: int
    size: int | None = None
    """None for the full size."""
    changes: str = ""
    """The search's changes to the seed's recipe, as `gen --recipe` takes them."""


class Case(NamedTuple):
    """A valid input, with its answer if one is known."""

    input: bytes
    answer: bytes | None
    origin: str = ""
    """Where the case came from, in the words of a report."""
    position: int | None = None
    """Its index in the stream, if it came from there."""
    extent: Extent | None = None
    """The ranges of its values. Set only if the problem has a spec."""
    recipe: Recipe | None = None
    """Set for a large family's case, which has no position in the stream."""
    draft: bytes | None = None
    """The input before the problem's completer changed it. None if it was not changed."""
    hash_seed: int | None = None
    """Its PYTHONHASHSEED. Set once a Python program that may depend on that has run it."""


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
    """The exchange with the interactor, if the problem is interactive."""
    suspected: bool = False
    """True for a TLE that is only predicted: the run was stopped early, or extrapolated."""

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.AC

    @property
    def failed_outright(self) -> bool:
        """Whether it failed other than by TLE or MLE, which are slow and confirmed separately."""
        return self.failed and not self.verdict.is_blow_up

    @property
    def timed_out_idle(self) -> bool:
        """Whether it ran out of time by waiting rather than by computing."""
        idle = (
            self.run.timed_out
            and self.run.cpu_seconds < self.run.wall_seconds / _IDLE_WALL_TO_CPU_RATIO
        )
        return idle or (self.dialogue is not None and self.dialogue.deadlocked)

    def fails_like(self, other: "Outcome") -> bool:
        """Whether both failed in the same way. Two REs must have the same exit code or signal.

        TLE and MLE count as the same, since one bug may hit either limit first.
        """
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
        """Returns a lower time limit for cases like this one, so that a hang costs little."""
        patience = max(_MIN_SIMILAR_SECONDS, _SIMILAR_TIME_FACTOR * self.run.cpu_seconds)
        return real.with_time(min(real.cpu_seconds, patience), real.wall_seconds)
