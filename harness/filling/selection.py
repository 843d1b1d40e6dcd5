"""Chooses tests by greedy set cover: each next one is the case that meets the most open aims.

An aim is open until enough tests meet it. Taking the most useful case first also suits a set whose
room may run out at any point.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from harness.filling.candidates import Candidate
from harness.judging.cases.case import Case

_MOST_UNFIT = 5
"""An aim is given up once this many of its cases are unfit, as the others likely are too."""


class Aim(NamedTuple):
    """Something that a test should do, such as to reach a bound or to kill a mutant."""

    text: str
    cases: Collection[int]
    """The numbers of the candidates that meet it."""
    weight: float = 1


Reason = Callable[[Sequence[Aim]], str]
"""Returns the words for why a case is kept, from the open aims that it meets, weightiest first."""

Keep = Callable[[Case, str], bool]
"""Stores a case with its reason. False if it turns out to be unfit for a test."""


class Selection:
    """The tests of one group. Each is stored as soon as it is chosen."""

    def __init__(
        self, present: Sequence[Case], candidates: Sequence[Candidate], room: int, keep: Keep
    ) -> None:
        self.candidates = [Candidate(case, "") for case in present]
        """A candidate's number is its place here. Of two equally good ones, the first is chosen."""
        self.chosen = set(range(len(present)))
        self.room = room
        self._keep = keep
        self._unfit: set[int] = set()
        self._numbers = {case.input: number for number, case in enumerate(present)}
        for candidate in candidates:
            self.number_of(candidate)

    @property
    def cases(self) -> list[Case]:
        return [candidate.case for candidate in self.candidates]

    def tests_first(self) -> list[int]:
        """Returns the numbers of all the candidates, with the chosen ones first."""
        return sorted(range(len(self.candidates)), key=lambda number: number not in self.chosen)

    def number_of(self, candidate: Candidate) -> int:
        """Returns a candidate's number, adding it unless one with the same input is there."""
        number = self._numbers.setdefault(candidate.case.input, len(self.candidates))
        if number == len(self.candidates):
            self.candidates.append(candidate)
        return number

    def times_met(self, aim: Aim) -> int:
        return len(self.chosen.intersection(aim.cases))

    def cover(self, aims: Sequence[Aim], reason: Reason, times: int = 1) -> None:
        """Adds tests until each aim is met by `times` of them, or no room or candidate is left."""
        while self.room > 0:
            open_aims = [aim for aim in aims if self._is_open(aim, times)]
            best = self._best_for(open_aims)
            if best is None:
                return
            met = [aim for aim in open_aims if best in aim.cases]
            met.sort(key=lambda aim: aim.weight, reverse=True)
            if self._keep(self.candidates[best].case, reason(met)):
                self.chosen.add(best)
                self.room -= 1
            else:
                self._unfit.add(best)

    def _is_open(self, aim: Aim, times: int) -> bool:
        is_given_up = len(self._unfit.intersection(aim.cases)) >= _MOST_UNFIT
        return self.times_met(aim) < times and not is_given_up

    def _best_for(self, aims: Sequence[Aim]) -> int | None:
        """Returns the unused candidate whose aims have the greatest total weight, if any."""
        gains: defaultdict[int, float] = defaultdict(float)
        for aim in aims:
            for number in aim.cases:
                gains[number] += aim.weight
        # Sorted, so that `max` gives a tie to the earliest candidate.
        unused = sorted(gains.keys() - self.chosen - self._unfit)
        return max(unused, key=gains.__getitem__, default=None)
