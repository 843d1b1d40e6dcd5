"""A weighted round-robin over the generator families.

In each round a family gets as many turns as its weight. With weights A = 2 and B = 1, the turns are
A B A, A B A, and so on. Any turn can be computed without those before it.
"""

from collections import Counter
from collections.abc import Sequence

from harness.problem.model import Generator


class Rotation:
    """Maps the number of a turn to its family. Each family comes once before any repeats.

    A family with only so many cases drops out after the round in which it has made them all.
    """

    def __init__(self, generators: Sequence[Generator]) -> None:
        # A slot is a family and the index of its turn in a round. Sorting spreads them evenly.
        slots = [(family, turn) for family in generators for turn in range(family.weight)]
        self._early_round = sorted(slots, key=lambda slot: slot[1] / slot[0].weight)
        """One round of all the families."""
        endless = [(family, turn) for family, turn in self._early_round if not family.count]
        self._late_round = endless or self._early_round
        """One round after the finite families have dropped out."""
        self._late_start = 0
        """The number of the first turn that uses the later round."""
        if endless:
            rounds_needed = [
                -(-family.count // family.weight)  # Rounds up.
                for family in generators
                if family.count
            ]
            self._late_start = max(rounds_needed, default=0) * len(self._early_round)

    def turn(self, number: int) -> tuple[Generator, int]:
        """Returns that turn's family and, for a finite family, how many turns it had before."""
        if number < self._late_start:
            turns, start = (self._early_round, 0)
        else:
            turns, start = (self._late_round, self._late_start)
        rounds, rest = divmod(number - start, len(turns))
        generator, turn = turns[rest]
        return generator, rounds * generator.weight + turn

    def counts(self, total: int) -> Counter[str]:
        """How many of the first `total` turns each family has had."""
        counts: Counter[str] = Counter()
        early = min(total, self._late_start)
        for turns, number in ((self._early_round, early), (self._late_round, total - early)):
            rounds, rest = divmod(number, len(turns) or 1)
            for place, (generator, _) in enumerate(turns):
                counts[generator.name] += rounds
                if place < rest:
                    counts[generator.name] += 1
        return +counts  # Drops the zeros.
