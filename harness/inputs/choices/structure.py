"""The mutators' `Structure` of an input, as the choices that its generator made."""

from collections.abc import Callable, Sequence
from functools import cached_property

from harness.inputs.choices.counts import Influence, guesses, influence_of
from harness.inputs.choices.guest import NUMBER, SEED_SITE
from harness.inputs.choices.recording import MOST_RESIZED_CHOICES, Recording, Script
from harness.inputs.view import Changes, Column, Extend, Pair, likely_pairs

_MOST_GROWTH = 3
"""A count may be at most so many times the number of choices: a larger case would be dropped."""


class ChoicesStructure:
    """A `Structure` whose places are sites. Its candidates are scripts, to be replayed.

    Finding what a count controls takes a `replay`, so that is done only when the count changes.
    """

    def __init__(self, recording: Recording, replay: Callable[[Script], Recording | None]) -> None:
        self._recording = recording
        self._replay = replay
        self._script = recording.changed({})
        self._influences: dict[int, Influence | None] = {}

    @cached_property
    def columns(self) -> list[Column]:
        columns = {site: self._column(site) for site in self._script}
        for count in self.counts:
            column = columns[count.place]
            column.is_minor = True  # It mostly changes as a count, together with its lists.
            column.high = min(column.high, _MOST_GROWTH * len(self._recording.choices))
        if SEED_SITE in columns:
            columns[SEED_SITE].is_minor = True  # Few generators do more with it than to seed.
        return list(columns.values())

    @property
    def pairs(self) -> list[Pair]:
        return likely_pairs(self.columns)

    @cached_property
    def counts(self) -> list[Column]:
        """The numbers that are drawn once, if there are enough later choices for them to count."""
        choices, found = self._recording.choices, []
        for site, indices in self._recording.sites.items():
            choice = choices[indices[0]]
            later_choices = len(choices) - indices[0] - 1
            is_lone_number = len(indices) == 1 and choice.kind == NUMBER and site != SEED_SITE
            if is_lone_number and 0 <= choice.value <= later_choices + 1:
                found.append(self._column(site))
        return found

    def edited(self, changes: Changes) -> Script:
        return self._script | {column.place: list(values) for column, values in changes.items()}

    def resized(self, changes: Changes, extend: Extend) -> Script:
        script = self.edited(changes)
        for count in self.counts:
            if count not in changes:
                continue
            influence = self._influence(count)
            if influence is None:
                continue
            (old,), (new,) = count.values, changes[count]
            for site in influence.loop_sites & script.keys():
                length = len(script[site])
                choices_per_element = max(1, round(length / max(1, old)))
                length = max(
                    1, min(MOST_RESIZED_CHOICES, length + choices_per_element * (new - old))
                )
                script[site] = extend(script[site], length)
        return script

    def grown(self, count: Column, lengths: Sequence[int]) -> Script:
        """Sets a greater count. The replay draws the choices that the script lacks afresh."""
        return self.edited({count: lengths})

    def without(self, count: Column, row: int, gone: range) -> Script:
        """Deletes some counted elements. If they cannot be found, it only lowers the count."""
        if influence := self._influence(count):
            (index,) = self._recording.sites[count.place]
            for guess in guesses(self._recording, index, influence):
                if script := guess.without(gone.start, gone.stop):
                    return script
        return self.edited({count: [count.values[row] - len(gone)]})

    def _column(self, site: int) -> Column:
        values = self._script[site]
        # Sites that are used equally often are most likely in one loop.
        table = len(values) if len(values) > 1 else None
        return Column(site, values, *self._recording.bounds[site], table=table)

    def _influence(self, count: Column) -> Influence | None:
        (index,) = self._recording.sites[count.place]
        if index not in self._influences:
            self._influences[index] = influence_of(self._recording, index, self._replay)
        return self._influences[index]
