"""What a generator chose and printed, and what it can be told to choose."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from harness.inputs.choices.guest import FRACTION
from harness.inputs.shrinking.reduction import size_of

MOST_CHOICES = 150_000
"""A longer recording takes seconds to replay. Smaller cases are then looked for afresh."""
MOST_RESIZED_CHOICES = 700_000
"""For a case that is scaled up to full size, or cut to one test, which takes only a few replays."""

_WIDE = 10**5

Script = dict[int, list[int]]
"""For each site, the values that it gets, in order."""


class Choice(NamedTuple):
    """One random number that a generator asked for, with its range and the call that asked."""

    site: int
    kind: int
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
        """A fraction is often a coin, and either side of it may be the simple one."""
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
            bounds[site] = min(each.low for each in choices), max(each.high for each in choices)
        return bounds

    @property
    def has_unlikely_ties(self) -> bool:
        """Whether draws from wide ranges are equal. Many a generator counts on there being none."""
        values = [each.value for each in self.choices if each.high - each.low > _WIDE]
        return len(set(values)) < len(values)

    def changed(self, values: dict[int, int]) -> Script:
        """The script of this recording, with other values at some indices."""
        choices = self.choices
        return {
            site: [values.get(index, choices[index].value) for index in indices]
            for site, indices in self.sites.items()
        }


class Orders(NamedTuple):
    """The arguments of a Tape."""

    script: Script | None
    most_choices: int = MOST_CHOICES
    salt: int = 0
    spread: int = 0


class Hung(Exception):
    """The generator did not end, and was stopped."""


Replay = Callable[[Orders], Recording | None]
"""None if the generator crashed or wanted too many choices. May raise Hung."""


def script_of(choices: Iterable[Choice]) -> Script:
    script = defaultdict(list)
    for choice in choices:
        script[choice.site].append(choice.value)
    return dict(script)
