"""Feedbacks: the rules by which an exploration runs inputs and scores them.

The `Feedback` protocol says what a new one needs, and the package's docstring how to put it to use.
"""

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

_SLOTS_PER_CLASS = 2
"""How many inputs `Validity` keeps of one class. A checksum picks an input's slot."""
_RICH_ENOUGH = 400
"""The cap on `Validity`'s total, in compressed bytes. Richer inputs rank no higher."""
_TIME, _MEMORY = 0, 1
"""The keys of `TimeAndMemory`."""
_POSITIVE, _NEGATIVE = 0, 1
"""The keys of `AnswerSize`."""
_WALL_FACTOR = 4
"""How many times the usual wall-clock limit `run_submission` allows."""
_INTEGER_PART = re.compile(rb"(?<!\S)-?\d{1,40}(?!\d)")
"""The integer at the start of a token, such as -12 in `-12.5`."""


class Trial(NamedTuple):
    """The result of running and scoring one input."""

    scores: Scores | None
    """None if the input is not to be archived."""
    cost: int = 0
    """The run's cost in units of work, which counts against the exploration's patience."""
    outcome: Outcome | None = None
    """Set if the unmodified program was run. The exploration yields it if it is a failure."""


class Feedback(Protocol):
    """Runs valid inputs and scores them. The exploration seeks ever higher scores.

    A feedback is pickled and sent to a worker with each round, so it cannot keep state between
    rounds. The `Archive` remembers the best scores for it.
    """

    @property
    def runs_per_round(self) -> int:
        """How many inputs go to a worker in one task: many if runs are quick, and few if slow."""

    @property
    def goal(self) -> float:
        """The total score at which the exploration stops. `math.inf` if there is none."""

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        """Yields exactly one `Trial` for each case, in order. It is called in a worker.

        It should be lazy, as the caller stops at a failure, the goal or the deadline. The cases are
        valid, and have no answers yet. `round` is a number that rises with each task.
        """


@dataclass(frozen=True)
class Validity:
    """Keeps a varied set of valid inputs, and checks the submission's output on each.

    The keys are classes of inputs. The newest input wins its class, so the exploration is a random
    walk that stays at all sizes. The total is the input's richness (its compressed length), as a
    promise of the statement is easily kept by a trivial input.
    """

    usual: UsualAnswer | None = None
    """The answer of nearly all cases, if any. An input then scores by how far its own differs."""

    runs_per_round = 8
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        return _judge_and_score(evaluator, cases, partial(self._scores, round=round))

    def _scores(self, case: Case, round: int) -> Scores:
        """Scores by class: the merit and the longest token's length, each to a factor of two."""
        merit = int(richness(case.input) * unusual_share(case.answer, self.usual))
        if not merit:
            # It is kept as a last resort: one step from it may lead to another answer.
            return Scores(0, {})

        longest_token = max(map(len, case.input.split()), default=0)
        slot = zlib.crc32(case.input) % _SLOTS_PER_CLASS
        key = hash((merit.bit_length(), longest_token.bit_length(), slot))
        # Scoring by the round lets the newest input win its class. The 1 keeps it positive.
        return Scores(min(merit, _RICH_ENOUGH), {key: 1 + round})


class AnswerSize:
    """Scores an input by the number in its answer that is furthest from zero.

    Each sign has a key, so that the greatest and the most negative answers are both pursued.
    """

    runs_per_round = 8
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        return _judge_and_score(evaluator, cases, self.scores)

    @staticmethod
    def scores(case: Case) -> Scores:
        # The 0 is the score on a side where the answer has no number.
        numbers = [0, *map(int, _INTEGER_PART.findall(case.answer or b""))]
        above, below = max(numbers), -min(numbers)
        return Scores(max(above, below), {_POSITIVE: above, _NEGATIVE: below})


class Length:
    """Scores an input by its length, without running anything.

    It stands in for `CountedWork` where there is no counting build. Keys are classes of richness.
    """

    runs_per_round = 8
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        for case in cases:
            length = len(case.input)
            yield Trial(Scores(length, {richness(case.input).bit_length(): length}))


@dataclass(frozen=True)
class CountedWork:
    """Scores an input by the submission's work on it. Keys are locations in the program."""

    goal: int
    """Also the cap on work, at which a run is stopped."""
    runs_per_round: int = 8

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        works = evaluator.work.measure([case.input for case in cases], self.goal)
        for case, work in zip(cases, works, strict=True):
            if work.crashed:
                # A measuring run gives no verdict, so the unmodified program has to show the crash.
                yield Trial(None, work.total, run_submission(evaluator, case))
            else:
                yield Trial(Scores(work.total, work.by_location), work.total)


@dataclass(frozen=True)
class TimeAndMemory:
    """Scores an input by how near the unmodified program comes to the time or the memory limit.

    Time and memory each have a key. The total is the larger share of a limit, scaled so that the
    whole limit scores the time limit in nanoseconds.
    """

    answer_seconds: float = 0
    """How long the references get for an answer. With 0, only crashes and limits are judged."""

    runs_per_round = 1
    goal = math.inf

    def trials(self, evaluator: Evaluator, cases: Sequence[Case], round: int) -> Iterator[Trial]:
        limits = evaluator.limits
        for case in cases:
            to_run: Case | None = case
            if self.answer_seconds:
                # A large case took long to make, so it is run even if no time is left to answer it.
                with suppress(OutOfTime):
                    to_run = _with_answer(evaluator, case, self.answer_seconds)
            if to_run is None:
                yield Trial(None)
                continue
            outcome = run_submission(evaluator, to_run)
            run = outcome.run
            total = int(share_of_limits(run, limits) * limits.cpu_seconds * NANOSECONDS)
            cost = int(run.cpu_seconds * NANOSECONDS)
            yield Trial(Scores(total, {_TIME: cost, _MEMORY: run.peak_bytes}), cost, outcome)


def _judge_and_score(
    evaluator: Evaluator, cases: Sequence[Case], scores: Callable[[Case], Scores]
) -> Iterator[Trial]:
    """Gets each case's answer, judges the submission on it, and scores the answered case."""
    for case in cases:
        answered = _with_answer(evaluator, case, SMALL_CASE_SECONDS)
        if answered is None:
            yield Trial(None)
            continue
        (outcome,) = evaluator.evaluate([answered])
        yield Trial(scores(answered), outcome=outcome)


def _with_answer(evaluator: Evaluator, case: Case, seconds: float) -> Case | None:
    """Returns the case, with its answer if that takes at most `seconds`. None if it is illegal."""
    jury = evaluator.jury
    (extent,) = jury.measure([case.input])
    if isinstance(extent, InvalidInput):
        return None
    return answered_case(jury, case._replace(extent=extent), seconds)


def run_submission(evaluator: Evaluator, case: Case) -> Outcome:
    """Runs the unmodified program on the case, and checks the output only if it has an answer.

    The references are not asked for one.
    """
    real_limits = evaluator.limits
    # On a busy machine a warm run can pass the wall limit, and that must not look like a find.
    relaxed_limits = real_limits.with_time(
        real_limits.cpu_seconds, _WALL_FACTOR * real_limits.wall_seconds
    )
    return next(evaluator.evaluate([case], relaxed_limits))
