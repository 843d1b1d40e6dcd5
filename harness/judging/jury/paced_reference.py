"""Runs a reference with a short time limit, and skips cases that its `Pace` says are too large."""

import math
import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from harness.errors import OutOfTime, PartTooSlow, ProblemFault, Refusal
from harness.judging.cases.case import Extent
from harness.judging.jury.pace import Pace, Size, TooLarge, is_beyond
from harness.judging.parts.roles import Solve
from harness.judging.parts.solvers import Answer

_SECOND_CHANCE_SECONDS = 0.05
"""The time limit of the brief try that a spared case still gets, in case its size misleads."""
_LARGE_VALUES_SECONDS = 0.5
"""The time limit for a case of few items but large values, which may be too much for a brute force
that loops over the values."""
_LARGEST_FLOAT = 1e100
"""Sizes are capped at this, as a spec's integers may be too large for a float."""

Reply = bytes | Refusal | None
"""An answer, a Refusal of the input as not legal, or None if the reference is too slow."""


class Question(NamedTuple):
    """An input to ask a paced reference about, with the size that decides whether it is skipped."""

    input: bytes
    size: Size

    @classmethod
    def of(cls, input: bytes, extent: Extent | None) -> "Question":
        """Sizes the input by the greatest magnitude of each name, or in bytes with no extent."""
        if not extent:
            return cls(input, {"bytes": len(input)})
        size = {name: min(max(-low, high), _LARGEST_FLOAT) for name, (low, high) in extent.items()}
        return cls(input, size)


class PacedSolver:
    """Asks one reference for answers, and learns its `Pace` as it goes.

    `counts` are the names in a spec that say how many items a case has, or None with no spec. With
    a `stand_in`, a crash is no fault: the stand-in is asked, and the case may go unanswered.
    """

    def __init__(
        self, solve: Solve, counts: Collection[str] | None, stand_in: Solve | None = None
    ) -> None:
        self._solve = solve
        self._stand_in = stand_in
        self._has_spec = counts is not None
        self._counts = ("bytes",) if counts is None else counts
        self.pace = Pace()
        self.lessons: Pace | None = None
        """If set, what is learnt is collected here, and `pace` stays as it is.

        The search merges the workers' lessons between rounds, so that `-j` changes no case.
        """
        self.deadline = math.inf

    def __call__(self, questions: Sequence[Question], seconds: float) -> list[Reply]:
        """Returns a reply to each question, waiting about `seconds` for each.

        With a spec, a crash on a case larger than any answered so far counts as being too slow.
        """
        answers: dict[int, Reply] = {}
        waiting = list(range(len(questions)))
        # Each timeout changes the pace, so the waiting cases are filtered again after it.
        while waiting := self._not_spared(questions, waiting, seconds):
            self._ask(questions, waiting, self.pace.patience(seconds), answers)
            waiting = [place for place in waiting if place not in answers]

        spared = [place for place in range(len(questions)) if place not in answers]
        while spared and self.pace.gives_second_chances:
            self._give_second_chances(questions, spared, answers)
            spared = [place for place in spared if place not in answers]
        return [*map(answers.get, range(len(questions)))]

    def timed(self, input: bytes, seconds: float) -> Answer | None:
        """Runs once, whatever the pace. Returns None on a timeout or crash. Raises Refusal."""
        reply = next(self._replies([input], seconds))
        if isinstance(reply, Refusal):
            raise reply
        if isinstance(reply, Answer):
            return reply
        if isinstance(reply, PartTooSlow):
            return None
        return self._from_stand_in(input, seconds)

    def try_large_values(self, question: Question) -> Answer | None:
        """Runs once on a case of few items but large values, unless a similar one timed out."""
        seconds = _LARGE_VALUES_SECONDS + self.pace.extra_wait_seconds
        if any(is_beyond(question.size, edge) for edge in self.pace.edges(seconds, self._counts)):
            return None
        answer = self.timed(question.input, seconds)
        if answer is None:
            self.learn(Pace(too_large=(TooLarge(question.size, seconds),)))
        return answer

    def learn(self, lesson: Pace) -> None:
        """Adds an observation to `lessons` if those are being collected, and else to `pace`."""
        if self.lessons is None:
            self.pace += lesson
        else:
            self.lessons += lesson

    def _not_spared(
        self, questions: Sequence[Question], places: list[int], seconds: float
    ) -> list[int]:
        """Returns those of `places` whose questions are not beyond any edge."""
        for edge in self.pace.edges(self.pace.patience(seconds), self._counts):
            places = [place for place in places if not is_beyond(questions[place].size, edge)]
        return places

    def _ask(
        self,
        questions: Sequence[Question],
        places: Sequence[int],
        seconds: float,
        answers: dict[int, Reply],
    ) -> None:
        """Asks the questions at `places` up to the first fault, and fills in `answers`."""
        largest_answered: dict[str, float] = {}
        replies = self._replies([questions[place].input for place in places], seconds)
        for place, reply in zip(places, replies, strict=True):
            if isinstance(reply, Refusal):
                answers[place] = reply
                continue
            if isinstance(reply, ProblemFault):
                self.learn(Pace(answered=largest_answered))
                answers[place] = self._after_fault(questions[place], reply, seconds)
                return
            answers[place] = reply.output
            for name, value in questions[place].size.items():
                if value > largest_answered.get(name, -1):
                    largest_answered[name] = value
        self.learn(Pace(answered=largest_answered))

    def _after_fault(self, question: Question, fault: ProblemFault, seconds: float) -> bytes | None:
        """Handles a timeout or a crash: learns from it, asks the stand-in, or raises."""
        if isinstance(fault, PartTooSlow):
            self.learn(Pace(too_large=(TooLarge(question.size, seconds),)))
            return None
        if self._stand_in:
            answer = self._from_stand_in(question.input, seconds)
            return answer.output if answer else None
        # A brute force may be sized for small cases, so a crash on the largest yet is put down to
        # its size.
        if self._has_spec and self.pace.answered and self.pace.exceeds_answered(question.size):
            self.learn(Pace(too_large=(TooLarge(question.size, math.inf),)))
            return None
        return self._solve([question.input], cold=False)[0]  # Raises, with the evidence.

    def _from_stand_in(self, input: bytes, seconds: float) -> Answer | None:
        if self._stand_in is None:
            return None
        reply = next(self._stand_in.within([input], seconds, self.deadline))
        if not isinstance(reply, Answer):
            return None
        return reply

    def _give_second_chances(
        self, questions: Sequence[Question], places: Sequence[int], answers: dict[int, Reply]
    ) -> None:
        """Briefly tries spared questions up to the first fault, and fills in `answers`."""
        inputs = [questions[place].input for place in places]
        for place, reply in zip(places, self._replies(inputs, _SECOND_CHANCE_SECONDS), strict=True):
            if isinstance(reply, Refusal):
                answers[place] = reply
                continue
            if isinstance(reply, ProblemFault):
                answers[place] = None
                self.learn(Pace(second_chances_lost=1))
                return
            answers[place] = reply.output
            self.learn(Pace(second_chances_won=1))

    def _replies(self, inputs: Sequence[bytes], seconds: float) -> Iterator[Answer | ProblemFault]:
        """Yields the reference's replies. Raises OutOfTime at the deadline.

        A run that the deadline cuts short says nothing about the pace, so it is not yielded.
        """
        if time.monotonic() >= self.deadline:
            raise OutOfTime
        for reply in self._solve.within(inputs, seconds, self.deadline):
            if time.monotonic() >= self.deadline:
                raise OutOfTime
            if isinstance(reply, Refusal) and not self.pace.has_refused:
                self.learn(Pace(has_refused=True))
            yield reply
