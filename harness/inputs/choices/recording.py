"""The data of a replay: the choices that a generator made, and the script that it is to follow."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from harness.inputs.choices.guest import FRACTION
from harness.inputs.shrinking.reduction import size_of

MOST_CHOICES = 150_000
"""The most choices in a replay, as more take seconds. Beyond it, new small cases are drawn."""
MOST_RESIZED_CHOICES = 700_000
"""The limit for a case that is scaled up or cut to one test, which takes only a few replays."""

_WIDE_RANGE = 10**5
"""Two equal draws from a range wider than this are unlikely to come about by chance."""

Script = dict[int, list[int]]
"""For each site, the values that it gets, in order."""


class Choice(NamedTuple):
    """One random number that a generator asked for, with its range and the call that asked."""

    site: int
    """Identifies the call in the generator's code, with its callers."""
    kind: int
    """`NUMBER`, `FRACTION` or `RANK`, of `guest.py`."""
    low: int
    high: int
    value: int
    place: int
    """How many choices the same call made before it."""

    @property
    def simplest(self) -> int:
        return min(self.high, max(self.low, 0))

    @property
    def distance(self) -> int:
        """The distance from the simplest value.

        A fraction is often a coin flip, as in `random() < p`, so it is simple at either end.
        """
        if self.kind == FRACTION:
            return min(self.value, self.high - self.value + 1)
        return abs(self.value - self.simplest)

    def at(self, value: int) -> "Choice":
        return self._replace(value=value)


@dataclass(frozen=True)
class Recording:
    """The choices that one run of a generator made, and the input that it printed."""

    choices: list[Choice]
    output: bytes

    @cached_property
    def complexity(self) -> tuple[int, ...]:
        """A key that is lower for simpler recordings: tokens, bytes, choices, then distance."""
        distance = sum(choice.distance for choice in self.choices)
        return *size_of(self.output), len(self.choices), distance

    @cached_property
    def sites(self) -> dict[int, list[int]]:
        """The indices of each site's choices. The sites are in order of first use."""
        indices = defaultdict(list)
        for index, choice in enumerate(self.choices):
            indices[choice.site].append(index)
        return dict(indices)

    @cached_property
    def bounds(self) -> dict[int, tuple[int, int]]:
        """The widest (low, high) that each site has."""
        bounds = {}
        for site, indices in self.sites.items():
            choices = [self.choices[index] for index in indices]
            bounds[site] = min(c.low for c in choices), max(c.high for c in choices)
        return bounds

    @property
    def has_unlikely_ties(self) -> bool:
        """Whether two draws from wide ranges are equal. Many generators assume that none are."""
        values = [c.value for c in self.choices if c.high - c.low > _WIDE_RANGE]
        return len(set(values)) < len(values)

    def changed(self, values: dict[int, int]) -> Script:
        """Returns the script of this recording, with other values at some indices."""
        choices = self.choices
        return {
            site: [values.get(index, choices[index].value) for index in indices]
            for site, indices in self.sites.items()
        }


class Orders(NamedTuple):
    """The instructions for one replay, which are the arguments of a `Tape` (`guest.py`)."""

    script: Script | None
    most_choices: int = MOST_CHOICES
    salt: int = 0
    """Seeds the values that the script lacks."""
    spread: int = 0
    """If not 0, most of those values stay within this distance of their simplest."""


class Hung(Exception):
    """The generator did not end, and was stopped."""


Replay = Callable[[Orders], Recording | None]
"""Runs the generator. Returns None if it crashed or wanted too many choices. May raise `Hung`."""


def script_of(choices: Iterable[Choice]) -> Script:
    script = defaultdict(list)
    for choice in choices:
        script[choice.site].append(choice.value)
    return dict(script)
