"""Edits of a generator's recorded choices. What it prints for them is valid, as it made it."""

from harness.inputs.choices.guest import NUMBER
from harness.inputs.choices.recording import Choice, Recording, Script
from harness.inputs.mutation.sequences import continued, reshaped
from harness.rng import Rng

_MOST_PER_ITEM = 4


def mutate_choices(recording: Recording, rng: Rng) -> Script:
    """Its script, with the choices of one site or two changed."""
    script = recording.changed({})
    for site in rng.sample(list(script), min(len(script), rng.choice((1, 1, 2)))):
        choices = [recording.choices[index] for index in recording.sites[site]]
        low, high = min(each.low for each in choices), max(each.high for each in choices)
        if choices[0] in _counts(recording):
            high = min(high, 3 * choices[0].value)  # A far larger case would only be thrown away.
        script[site] = reshaped(script[site], low, high, rng)
    return script


def size_of_choices(recording: Recording) -> int:
    """The largest choice that seems to count others. 0 if there is none."""
    return max((count.value for count in _counts(recording)), default=0)


def resized_choices(recording: Recording, size: int) -> Script:
    """Its script with each count at `size`, or at its bound, and each list continued to match."""
    script, counts = recording.changed({}), _counts(recording)
    for site, values in script.items():
        for count in counts:
            if each := _per_item(len(values), count.value):
                script[site] = continued(values, each * min(size, count.high))
    return script | {count.site: [size] for count in counts}


def _counts(recording: Recording) -> list[Choice]:
    lengths = [*map(len, recording.sites.values())]
    lone = [
        recording.choices[indices[0]] for indices in recording.sites.values() if not indices[1:]
    ]
    return [
        choice
        for choice in lone
        if choice.kind == NUMBER and any(_per_item(length, choice.value) for length in lengths)
    ]


def _per_item(length: int, count: int) -> int:
    """How many of `length` choices go to each of `count` items, or to all but one. Else 0."""
    fitting = (
        each
        for each in range(1, _MOST_PER_ITEM + 1)
        if length in (each * count, each * (count - 1))
    )
    return next(fitting, 0) if length > 1 else 0
