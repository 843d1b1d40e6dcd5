"""What makes one input better than another, and how a worker finds that out."""

import math
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from harness.errors import OutOfTime
from harness.hooks import InvalidInput
from harness.judging.cases.case import Case, Outcome
from harness.judging.cases.generating import answered_case
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.judging.jury.references import SMALL_CASE_SECONDS
from harness.judging.sanity.variety import UsualAnswer, richness, unusual_share
from harness.stress.exploring.archive import Scores
from harness.stress.stats import share_of_limits

_PLACES_PER_CLASS = 2
_RICH_ENOUGH = 400
_TIME, _MEMORY = 0, 1
_POSITIVE, _NEGATIVE = 0, 1
_WALL_FACTOR = 4
_WHOLE_PART = re.compile(rb"(?<!\S)-?\d{1,40}(?!\d)")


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


@dataclass(frozen=True)
class Validity:
    """Any valid input is good, and is judged against its answer. Keys are classes of inputs.

    The newest input wins its class, so the exploration is a random walk that stays at all sizes.
    The total is the input's richness, as a promise is easily kept by a trivial input.
    """

    usual: UsualAnswer | None = None
    """If nearly all cases have this answer, an input counts as far as it has another."""

    runs_per_round = 8
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        return _judged(evaluator, cases, partial(self._scores, round=round))

    def _scores(self, case: Case, round: int) -> Scores:
        """A class is a richness and a longest token, each to within a factor of two."""
        merit = int(richness(case.input) * unusual_share(case.answer, self.usual))
        if not merit:
            # It is kept as a last resort: one step from it may lead to another answer.
            return Scores(0, {})
        magnitude = max(map(len, case.input.split()), default=0)
        place = zlib.crc32(case.input) % _PLACES_PER_CLASS
        key = hash((merit.bit_length(), magnitude.bit_length(), place))
        return Scores(min(merit, _RICH_ENOUGH), {key: 1 + round})


class AnswerSize:
    """The further from zero a number of the answer is, the better. Each sign has a key."""

    runs_per_round = 8
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        return _judged(evaluator, cases, self.scores)

    @staticmethod
    def scores(case: Case) -> Scores:
        numbers = [0, *map(int, _WHOLE_PART.findall(case.answer or b""))]
        above, below = max(numbers), -min(numbers)
        return Scores(max(above, below), {_POSITIVE: above, _NEGATIVE: below})


class Length:
    """The longer, the better: a guess at the cost where work is not counted. Nothing is run."""

    runs_per_round = 8
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        for case in cases:
            length = len(case.input)
            yield Trial(Scores(length, {richness(case.input).bit_length(): length}))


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


@dataclass(frozen=True)
class TimeAndMemory:
    """The nearer the unmodified program comes to a limit, the better. There is a key for each."""

    answer_seconds: float = 0
    """How long the references get. With none, only crashes and limits are judged."""

    runs_per_round = 1
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        limits = evaluator.limits
        for case in cases:
            asked: Case | None = case
            if self.answer_seconds:
                # A large case took long to make, so it is run even if no time is left to answer it.
                with suppress(OutOfTime):
                    asked = _answered(evaluator, case, self.answer_seconds)
            if asked is None:
                yield Trial(None)
                continue
            outcome = run_unanswered(evaluator, asked)
            run = outcome.run
            total = int(share_of_limits(run, limits) * limits.cpu_seconds * NANOSECONDS)
            cost = int(run.cpu_seconds * NANOSECONDS)
            yield Trial(Scores(total, {_TIME: cost, _MEMORY: run.peak_bytes}), cost, outcome)


def _judged(
    evaluator: Evaluator, cases: Sequence[Case], scores: Callable[[Case], Scores]
) -> Iterator[Trial]:
    """Each legal case is run against its answer, and scored with it."""
    for case in cases:
        if (answered := _answered(evaluator, case, SMALL_CASE_SECONDS)) is None:
            yield Trial(None)
            continue
        (outcome,) = evaluator.evaluate([answered])
        yield Trial(scores(answered), outcome=outcome)


def _answered(evaluator: Evaluator, case: Case, seconds: float) -> Case | None:
    """With its answer, if that takes at most `seconds`. None if it is not legal."""
    jury = evaluator.jury
    (extent,) = jury.measure([case.input])
    if isinstance(extent, InvalidInput):
        return None
    return answered_case(jury, case._replace(extent=extent), seconds)


def run_unanswered(evaluator: Evaluator, case: Case) -> Outcome:
    """The unmodified program's run. Without an answer, it costs the references nothing."""
    real = evaluator.limits
    # On a busy machine a warm run can pass the wall limit, and that must not look like a find.
    patient = real.with_time(real.cpu_seconds, _WALL_FACTOR * real.wall_seconds)
    return next(evaluator.evaluate([case], patient))
