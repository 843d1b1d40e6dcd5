"""The mutation that plants a constant from the programs' sources in an input.

A bug that needs one value, such as m = 10^9 + 7, is out of reach of random cases. That value is
often written in the submission or in a reference.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from harness.inputs.constants import Constants
from harness.inputs.dice import Dice
from harness.judging.cases.case import Case
from harness.judging.evaluation.evaluator import Evaluator
from harness.rng import Rng
from harness.stress.cost.mutators import Candidate, Mutator
from harness.stress.exploring.specimens import Specimen, mutator_for
from harness.text import clipped

LONGEST_PARENT_BYTES = 600
"""A longer parent is replaced by one of the starts."""

_RESTART_CHANCE = 0.5
"""The chance of mutating a start, and not the parent that the archive picked.

A parent that has gathered large values may be too hard for the reference.
"""
_AS_SIZE_CHANCE = 0.06
"""The chance that a number is planted as a length, and not as a value."""
_MOST_SIZE = 5000
"""The largest number that is planted as a length."""
_SIZE_FACTORS = (1, 1, 1, 2)
"""One multiplies a planted length. Repeats are weights."""
_SIZE_OFFSETS = (0, 0, 1, 1, -1, 2)
"""One is added to a planted length, to try both sides of it. Repeats are weights."""
_SPARE_LETTERS = (0, 0, 1, 2, 5)
"""One is added to a word's length, when the input is resized to hold the word."""
_SHOWN_WIDTH = 40
"""How many characters of the constant a report shows."""


@dataclass(frozen=True)
class Plant:
    """Puts one constant, or a value derived from it, into an input's values or lengths."""

    constants: Constants
    starts: Sequence[Specimen]

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen | None:
        if len(parent.case.input) > LONGEST_PARENT_BYTES or rng.chance(_RESTART_CHANCE):
            parent = rng.choice(self.starts)
        mutator = mutator_for(evaluator, parent.family)
        candidate = Candidate(parent.case.input, parent.recording)

        choices: list[int | str] = [*self.constants.numbers, *self.constants.words]
        constant = rng.choice(choices)
        if isinstance(constant, str):
            child = self._with_word(mutator, candidate, constant, rng)
        else:
            child = _with_number(mutator, candidate, constant, rng)

        # Many generators count on wide random draws being distinct, so a tie may be illegal.
        if child is None or (child.recording and child.recording.has_unlikely_ties):
            return None
        origin = f"a case made around the constant {clipped(repr(constant), _SHOWN_WIDTH)}"
        return Specimen(Case(child.input, None, origin), child.recording, parent.family)

    def _with_word(
        self, mutator: Mutator, parent: Candidate, word: str, rng: Rng
    ) -> Candidate | None:
        """Plants `word` or a variant of it. Half of the time, the input is first resized to fit."""
        from harness.inputs.mutation import planting  # The shapes are slow to import.

        word = planting.near_word(word, self.constants.words, Dice(rng.randint(0, 1 << 30)))
        if rng.chance(0.5):
            size = len(word) + rng.choice(_SPARE_LETTERS)
            resized = mutator.apply_edit(parent, partial(planting.with_size, size=size), rng)
            parent = resized or parent
        return mutator.apply_edit(parent, partial(planting.with_word, word=word), rng)


def _with_number(mutator: Mutator, parent: Candidate, number: int, rng: Rng) -> Candidate | None:
    """Plants `number` among the values or, now and then, as a length near it or its double."""
    from harness.inputs.mutation import planting

    if number <= _MOST_SIZE and rng.chance(_AS_SIZE_CHANCE):
        size = number * rng.choice(_SIZE_FACTORS) + rng.choice(_SIZE_OFFSETS)
        return mutator.apply_edit(parent, partial(planting.with_size, size=size), rng)
    return mutator.apply_edit(parent, partial(planting.with_number, constant=number), rng)
