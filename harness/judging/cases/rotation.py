"""A weighted round-robin over the generator families.

In each round a family gets as many turns as its weight. With weights A = 2 and B = 1, the turns are
A B A, A B A, and so on. Any turn can be computed without those before it.
"""

from collections import Counter
from collections.abc import Sequence

from harness.problem.model import Generator


class Rotation:
    """Maps the number of a turn to its family. Each family comes once before any repeats.

    A finite family has only `count` cases. The finite families drop out together, after the round
    in which the last of them has made all its cases, unless no other family would be left.
    """

    def __init__(self, generators: Sequence[Generator]) -> None:
        # A slot is a family and the index of its turn in a round. Sorting by index / weight puts
        # every family's first turn at the start, and spreads its other turns evenly.
        slots = [(family, turn) for family in generators for turn in range(family.weight)]
        self._early_round = sorted(slots, key=lambda slot: slot[1] / slot[0].weight)
        """One round of all the families."""
        endless_slots = [(family, turn) for family, turn in self._early_round if not family.count]
        self._late_round = endless_slots or self._early_round
        """One round after the finite families have dropped out."""
        self._late_start = 0
        """The number of the first turn that uses the later round."""
        if endless_slots:
            rounds_needed = [
                -(-family.count // family.weight)  # Rounds up.
                for family in generators
                if family.count
            ]
            self._late_start = max(rounds_needed, default=0) * len(self._early_round)

    def turn(self, number: int) -> tuple[Generator, int]:
        """Returns that turn's family and, for a finite family, how many turns it had before."""
        if number < self._late_start:
            slots = self._early_round
            start = 0
        else:
            slots = self._late_round
            start = self._late_start
        full_rounds, offset = divmod(number - start, len(slots))
        generator, turn = slots[offset]
        return generator, full_rounds * generator.weight + turn

    def counts(self, total: int) -> Counter[str]:
        """How many of the first `total` turns each family has had."""
        counts: Counter[str] = Counter()
        early_turns = min(total, self._late_start)
        phases = ((self._early_round, early_turns), (self._late_round, total - early_turns))
        for slots, turn_count in phases:
            if not slots:
                continue
            full_rounds, extra_turns = divmod(turn_count, len(slots))
            for place, (generator, _) in enumerate(slots):
                counts[generator.name] += full_rounds
                if place < extra_turns:
                    counts[generator.name] += 1
        return +counts  # Drops the zeros.
