"""What makes one input better than another, and how a worker finds that out."""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from harness.errors import Refusal
from harness.hooks import InvalidInput
from harness.judging.case import Case, Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.references import SMALL_CASE_SECONDS
from harness.judging.work import NANOSECONDS
from harness.stress.exploring.archive import Scores
from harness.stress.stats import share_of_limits

_PLACES_PER_SIZE = 4
_LONG_ENOUGH_BYTES = 1000
_TIME, _MEMORY = 0, 1
_WALL_FACTOR = 4


class Trial(NamedTuple):
    """What came of one input."""

    scores: Scores | None
    """None if it is not worth keeping."""
    cost: int = 0
    """Of the run, in units of work."""
    outcome: Outcome | None = None
    """Set if the unmodified program was run."""


class Feedback(Protocol):
    """Runs valid inputs, and scores each under some keys."""

    @property
    def runs_per_round(self) -> int: ...

    @property
    def goal(self) -> float:
        """The total at which it can tell no more inputs apart."""

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        """One for each case, lazily."""


class Validity:
    """Any valid input is good, and is judged against its answer. Keys are classes of size.

    The newest input wins its class, so the exploration is a random walk that stays at all sizes.
    The total is the length, as a promise is easily kept by a trivial input.
    """

    runs_per_round = 8
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        jury = evaluator.jury
        for case in cases:
            (extent,) = jury.measure([case.input])
            if isinstance(extent, InvalidInput):
                yield Trial(None)
                continue
            (answer,) = jury.references.answers_within([case.input], SMALL_CASE_SECONDS, [extent])
            if isinstance(answer, Refusal):
                yield Trial(None)
                continue
            (outcome,) = evaluator.evaluate([case._replace(answer=answer, extent=extent)])
            length, place = len(case.input), zlib.crc32(case.input) % _PLACES_PER_SIZE
            key = _PLACES_PER_SIZE * length.bit_length() + place
            yield Trial(Scores(min(length, _LONG_ENOUGH_BYTES), {key: 1 + round}), outcome=outcome)


@dataclass(frozen=True)
class CountedWork:
    """The more work, the better. Keys are the locations in the program."""

    goal: int
    runs_per_round: int = 8

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        works = evaluator.work.measure([case.input for case in cases], self.goal)
        for case, work in zip(cases, works, strict=True):
            if work.crashed:
                yield Trial(None, work.total, run_unanswered(evaluator, case))
            else:
                yield Trial(Scores(work.total, work.by_location), work.total)


class TimeAndMemory:
    """The nearer the unmodified program comes to a limit, the better. There is a key for each."""

    runs_per_round = 1
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        limits = evaluator.limits
        for case in cases:
            outcome = run_unanswered(evaluator, case)
            run = outcome.run
            total = int(share_of_limits(run, limits) * limits.cpu_seconds * NANOSECONDS)
            cost = int(run.cpu_seconds * NANOSECONDS)
            yield Trial(Scores(total, {_TIME: cost, _MEMORY: run.peak_bytes}), cost, outcome)


def run_unanswered(evaluator: Evaluator, case: Case) -> Outcome:
    """The unmodified program's run. Without an answer, it costs the references nothing."""
    real = evaluator.limits
    # On a busy machine a warm run can pass the wall limit, and that must not look like a find.
    patient = real.with_time(real.cpu_seconds, _WALL_FACTOR * real.wall_seconds)
    return next(evaluator.evaluate([case], patient))
