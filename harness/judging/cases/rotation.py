"""The order in which families take turns."""

from collections import Counter
from collections.abc import Sequence

from harness.problem.model import Generator


class Rotation:
    """Each family as often as its weight, evenly spread, and each once before any repeats.

    A family with only so many cases drops out after the round in which it has made them all.
    """

    def __init__(self, generators: Sequence[Generator]) -> None:
        slots = [
            (turn / each.weight, each, turn) for each in generators for turn in range(each.weight)
        ]
        self._first = [slot[1:] for slot in sorted(slots, key=lambda slot: slot[0])]
        self._later = [slot for slot in self._first if not slot[0].count] or self._first
        rounds = max(
            (-(-each.count // each.weight) for each in generators if each.count), default=0
        )
        self._switch = rounds * len(self._first) if self._later is not self._first else 0

    def turn(self, number: int) -> tuple[Generator, int]:
        """Whose turn that is and, for a family with a count, how many it has had before."""
        if number < self._switch:
            turns, start = (self._first, 0)
        else:
            turns, start = (self._later, self._switch)
        rounds, rest = divmod(number - start, len(turns))
        generator, turn = turns[rest]
        return generator, rounds * generator.weight + turn

    def counts(self, total: int) -> Counter[str]:
        """How many of the first `total` turns each family has had."""
        counts: Counter[str] = Counter()
        early = min(total, self._switch)
        for turns, number in ((self._first, early), (self._later, total - early)):
            rounds, rest = divmod(number, len(turns) or 1)
            for place, (generator, _) in enumerate(turns):
                counts[generator.name] += rounds + (place < rest)
        return +counts
