"""What is known of the cases that a reference cannot answer quickly."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

Size = Mapping[str, float]
"""How large a case is in each respect: by each name of a spec, or else just in bytes."""

_DECAY = 0.7
_LEAST_SHARE = 0.2
_NEARLY = 0.8
_FREE_SECOND_CHANCES = 6
_WINS_PER_LOSS = 4


class TooLarge(NamedTuple):
    """A case that a reference did not answer, and how long it was given."""

    size: Size
    seconds: float
    """Infinite if more time would not have helped."""


@dataclass(frozen=True)
class Pace:
    """The sizes that a reference has answered, and those that it has not.

    Two paces add up to the same in either order. So it does not matter which worker learnt what.
    """

    answered: Size = field(default_factory=dict)
    """The greatest value of each name."""
    too_large: tuple[TooLarge, ...] = ()
    second_chances_won: int = 0
    second_chances_lost: int = 0
    least_seconds: float = 0
    """What it needs even for a short input, if that is more than it usually gets."""
    has_refused: bool = False
    """Whether it has said of any input that it is not legal."""

    @classmethod
    def hopeless(cls) -> "Pace":
        """That of a reference which is to be spared every case."""
        return cls(too_large=(TooLarge({}, math.inf),))

    def __add__(self, other: "Pace") -> "Pace":
        answered = dict(self.answered)
        for name, value in other.answered.items():
            answered[name] = max(value, answered.get(name, value))
        return Pace(
            answered,
            self.too_large + other.too_large,
            self.second_chances_won + other.second_chances_won,
            self.second_chances_lost + other.second_chances_lost,
            max(self.least_seconds, other.least_seconds),
            self.has_refused or other.has_refused,
        )

    @property
    def failures(self) -> int:
        return len(self.too_large) + self.second_chances_lost

    @property
    def gives_second_chances(self) -> bool:
        """Whether a case that is spared still gets a brief try, as most such tries succeed.

        Size is only a guess at what makes a case slow. If a reference hangs on one short input,
        sparing it all longer ones would leave nearly nothing compared.
        """
        if any(case.seconds == math.inf for case in self.too_large):
            return False  # Beyond a crash or an overflow, a quick answer may be a wrong one.
        allowed = _FREE_SECOND_CHANCES + self.second_chances_won / _WINS_PER_LOSS
        return self.second_chances_lost < allowed

    def patience(self, seconds: float) -> float:
        """How long to wait in place of `seconds`. Each wait that was in vain shortens the next."""
        shortest = seconds * _LEAST_SHARE
        timeouts = sum(shortest <= case.seconds < math.inf for case in self.too_large)
        return max(seconds * _DECAY**timeouts, shortest) + 2 * self.least_seconds

    def is_record(self, size: Size) -> bool:
        """Whether it is larger, in some respect, than every case that was answered."""
        return any(value > self.answered.get(name, -1) for name, value in size.items())

    def edges(self, seconds: float, counts: Collection[str]) -> list[Size]:
        """The least sizes that are taken to need more than `seconds`.

        `counts` are the names that say how many items a case has.
        """
        return [self._edge(case.size, counts) for case in self.too_large if case.seconds >= seconds]

    def _edge(self, size: Size, counts: Collection[str]) -> Size:
        """If the case was beyond all answered ones in some respects, those are to blame.

        The edge is then put half-way, and moves up with each answer, as in a binary search.
        Otherwise it is the combination that is slow.
        """
        edge = {}
        for name, value in size.items():
            if value > self.answered.get(name, 0):
                edge[name] = math.sqrt(max(self.answered.get(name, 1), 1) * value)
        if edge:
            return edge
        for name, value in size.items():
            if name in counts:
                edge[name] = _NEARLY * value
            else:
                edge[name] = math.sqrt(value)
        return edge


def is_beyond(size: Size, edge: Size) -> bool:
    return all(size.get(name, 0) >= least for name, least in edge.items())
