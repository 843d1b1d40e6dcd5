"""Changes to a recipe as text, so that `gen --recipe` can make a mutated case again.

Each word is one entry: `n=greatest:500` for a size, `x=rising:1..99` for numbers, `qx=uniform:x~3`
for values within 3 of some x, and `s=palindrome` or `u,v=star` for a shape alone.
"""

from collections import Counter

from harness.errors import UsageError
from harness.inputs.shapes import NUMBERS
from harness.inputs.spec.model import Field
from harness.inputs.spec.numerals import read_number, write_number
from harness.inputs.spec.sampling.recipe import (
    Copy,
    Entry,
    Numbers,
    Recipe,
    Size,
    Words,
    column_entry,
    pair_entry,
)
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Pair, Step
from harness.text import visible


class Notation:
    """Writes and reads the entries that a mutation can make."""

    def __init__(self, plan: AnnotatedPlan) -> None:
        self._plan = plan
        self._labels: dict[Field | Pair, str] = {}
        seen = Counter[str]()
        for field in plan.model.fields:
            if not field.length:
                # A name may stand in several places, such as two kinds of query.
                seen[field.name] += 1
                label = field.name.replace(" ", "-")
                if seen[field.name] > 1:
                    label += f".{seen[field.name]}"
                self._labels[field] = label
        for pair in plan.pairs:
            self._labels[pair] = f"{self._labels[pair.tail]},{self._labels[pair.head]}"
        self._keys = {label: key for key, label in self._labels.items()}

    def write(self, changes: Recipe) -> str:
        return " ".join(self._word(key, entry) for key, entry in changes.items())

    def _word(self, key: Field | Pair, entry: Entry) -> str:
        assert not isinstance(entry, Words)
        word = f"{self._labels[key]}={entry.shape.name}"
        decimals = key.decimals if isinstance(key, Field) else 0
        if isinstance(entry, Size):
            return f"{word}:{entry.most}"
        if isinstance(entry, Copy):
            return f"{word}:{self._labels[entry.source]}~{write_number(entry.reach, decimals)}"
        if isinstance(entry, Numbers) and isinstance(key, Field):
            step = self._plan.step_of(key)
            if (entry.low, entry.high) != (step.least, step.most):
                low, high = write_number(entry.low, decimals), write_number(entry.high, decimals)
                return f"{word}:{low}..{high}"
        return word

    def read(self, text: str) -> Recipe:
        """Parses the text of `write`. Raises `UsageError` for a word that does not apply."""
        changes: Recipe = {}
        for word in text.split():
            label, _, value = word.partition("=")
            try:
                changes[self._keys[label]] = self._entry(self._keys[label], value)
            except (KeyError, ValueError):
                raise UsageError(
                    f"--recipe: {visible(word)} is no column of this spec with a shape and a range "
                    "that suit it; copy the recipe from a report on the same spec"
                ) from None
        return changes

    def _entry(self, key: Field | Pair, value: str) -> Entry:
        """Parses the text after `=`. Raises `KeyError` or `ValueError` if it does not apply."""
        if isinstance(key, Pair):
            return pair_entry(self._plan, key, value)
        step = self._plan.step_of(key)
        shape, _, detail = value.partition(":")
        if step.is_size:
            most = _number(detail, step)
            if most < 0:
                raise ValueError
            return Size(NUMBERS[shape], most)
        if not detail and not step.pair:
            return column_entry(self._plan, step, shape)
        if step not in self._plan.free_numbers:
            raise ValueError

        source, is_copy, reach = detail.partition("~")
        if not is_copy:
            low, high = (_number(end, step) for end in detail.split(".."))
            if low > high:
                raise ValueError
            return Numbers(NUMBERS[shape], low, high)
        relatives = {self._labels[field]: field for field in self._plan.role(step).relatives}
        return Copy(NUMBERS[shape], relatives[source], abs(_number(reach, step)))


def _number(text: str, step: Step) -> int:
    number = read_number(text, step.field.decimals)
    if number is None:
        raise ValueError
    return number
