"""Learning which cases a reference answers quickly, so that a brute force wastes little time."""

import math
from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from harness.errors import PartTooSlow, ProblemFault
from harness.judging.parts import Solve

Size = Mapping[str, float]
"""How large a case is in each respect: by each name of a spec, or else just in bytes."""

_LEAST_SHARE = 0.2
_DECAY = 0.7
_NEARLY = 0.8
_BRIEF_SECONDS = 0.05
_BRIEF_FAILURES = 6
_ANSWERS_PER_BRIEF_FAILURE = 4


class Question(NamedTuple):
    """An input for which an answer is welcome, but not needed."""

    input: bytes
    size: Size


class _TooLarge(NamedTuple):
    size: Size
    bytes: int
    seconds: float


class PacedSolver:
    """A reference that is given up on a case after a while, and is spared the larger ones.

    `counts` are the names in a spec that say how many items a case has. None if there is no spec.
    With a `stand_in`, a crash is no fault: that one is asked, and the case may go unanswered.
    """

    def __init__(
        self, solve: Solve, counts: Collection[str] | None, stand_in: Solve | None = None
    ) -> None:
        self._solve = solve
        self._stand_in = stand_in
        self._has_spec = counts is not None
        self._counts = ("bytes",) if counts is None else counts
        self._brief_failures_left: float = _BRIEF_FAILURES
        self._answered: dict[str, float] = {}
        self._too_large: list[_TooLarge] = []
        self._edges: list[Size] | None = None
        self._timeouts: Counter[float] = Counter()

    def __call__(self, questions: Sequence[Question], seconds: float) -> list[bytes | None]:
        """With a spec, a crash on a case larger than any so far counts as being too slow."""
        answers = self._ask(questions, seconds)
        has_failed_outright = any(seen.seconds == math.inf for seen in self._too_large)
        if None in answers and not has_failed_outright:
            self._ask_briefly(questions, answers)
        return answers

    def give_up(self, question: Question, seconds: float = math.inf) -> None:
        """Spare the reference this case, and those that are as large."""
        self._too_large.append(_TooLarge(question.size, len(question.input), seconds))
        self._edges = None

    def _ask(self, questions: Sequence[Question], seconds: float) -> list[bytes | None]:
        answers: list[bytes | None] = [None] * len(questions)
        waiting = list(range(len(questions)))
        while True:
            # The more time has been lost to waiting, the less is risked.
            patience = max(seconds * _DECAY ** self._timeouts[seconds], seconds * _LEAST_SHARE)
            if self._too_large:
                waiting = [
                    n for n in waiting if not self._is_too_large(questions[n], seconds, patience)
                ]
            if not waiting:
                return answers
            results = self._solve.within([questions[n].input for n in waiting], patience)
            done = 0
            for place, result in zip(waiting, results, strict=True):
                done, question = done + 1, questions[place]
                if isinstance(result, PartTooSlow):
                    self._timeouts[seconds] += 1
                    self.give_up(question, patience)
                    break
                if isinstance(result, ProblemFault):
                    if self._stand_in:
                        second = next(self._stand_in.within([question.input], patience))
                        answers[place] = second if isinstance(second, bytes) else None
                        continue
                    if self._has_spec and self._answered and self._is_record(question.size):
                        self.give_up(question)
                        break
                    (result,) = self._solve([question.input], cold=False)  # Raises, with evidence.
                answers[place] = result
                self._note_answered(question.size)
            del waiting[:done]

    def _ask_briefly(self, questions: Sequence[Question], answers: list[bytes | None]) -> None:
        """Fill in `answers`, for as long as that mostly works.

        Size is only a guess at what makes a case slow. If a reference hangs on one short input,
        sparing it all longer ones would leave nearly nothing compared.
        """
        waiting = deque(place for place, answer in enumerate(answers) if answer is None)
        while waiting and self._brief_failures_left > 0:
            for result in self._solve.within([questions[n].input for n in waiting], _BRIEF_SECONDS):
                place = waiting.popleft()
                if isinstance(result, ProblemFault):
                    self._brief_failures_left -= 1
                    break
                answers[place] = result
                earned = self._brief_failures_left + 1 / _ANSWERS_PER_BRIEF_FAILURE
                self._brief_failures_left = min(earned, _BRIEF_FAILURES)

    def _note_answered(self, size: Size) -> None:
        answered = self._answered
        for name, value in size.items():
            if value > answered.get(name, -1):
                answered[name], self._edges = value, None

    def _is_record(self, size: Size) -> bool:
        return any(value > self._answered.get(name, -1) for name, value in size.items())

    def _is_too_large(self, question: Question, seconds: float, patience: float) -> bool:
        if self._edges is None:
            self._edges = [self._edge(seen.size) for seen in self._too_large]
        size = question.size
        # Timeouts after a shorter wait count for larger cases only once a long wait has failed too.
        length = len(question.input) if self._timeouts[seconds] else 0
        return any(
            all(size.get(name, 0) >= least for name, least in edge.items())
            for seen, edge in zip(self._too_large, self._edges, strict=True)
            # With more patience than then, a linear reference may still get through.
            if seen.seconds * max(1, length / (seen.bytes or 1)) >= patience
        )

    def _edge(self, size: Size) -> Size:
        """The least size at which a case is taken to be as slow as one of `size`.

        If that was beyond all answered cases in some respects, those are to blame, and the edge
        is put half-way, so that it moves up with each answer. Else it is the combination.
        """
        answered = self._answered
        records = {name: n for name, n in size.items() if n > answered.get(name, 0)}
        if records:
            return {
                name: math.sqrt(max(answered.get(name, 1), 1) * n) for name, n in records.items()
            }
        return {name: _NEARLY * n if name in self._counts else n**0.5 for name, n in size.items()}
