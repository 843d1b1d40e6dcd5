"""What a problem may supply as Python, in place of programs. Inputs and answers are text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from harness.rng import Rng

__all__ = ["Family", "InvalidInput", "Mistake", "Rng"]


class InvalidInput(ValueError):
    """Raised by a validator: the rule that is broken and, if known, the line that breaks it."""

    def __init__(self, rule: str, line: int | None = None) -> None:
        super().__init__(rule)
        self.rule = rule
        self.line = line


@dataclass(frozen=True)
class Family:
    """Inputs of one shape. `generate` must take all its randomness from its argument."""

    name: str
    description: str
    generate: Callable[[Rng], str]
    weight: int = 1
    """This family's share of the generated cases, relative to the others."""


@dataclass(frozen=True)
class Mistake:
    """A known wrong reading of the rules, which a program's behaviour can prove."""

    id: str
    text: str
    """What is wrong, and what to change."""
    solve: Callable[[str], str | None]
    """What a program with this mistake prints, or None where that depends on the program."""
    probes: Callable[[], Sequence[str]]
    """Valid inputs that tell this mistake from the right rules and from every other mistake."""
    work: Callable[[str], float] | None = None
    """For a mistake that makes a program slow: roughly how many steps it takes on an input.

    Some of the probes must then take few steps, and the others thousands of times as many.
    """


Shrinker = Callable[[str], Iterable[str]]
"""Yields strictly simpler inputs, the most promising first. The engine skips invalid ones."""

Mutator = Callable[[str, Rng], str]
"""Returns a nearby input, for the search by cost. The engine skips invalid ones."""

Explainer = Callable[[str, str | None, str | None], Sequence[str]]
"""Takes a valid input, a verdict such as "WA" and the output; returns facts, a sentence each.

Verdict and output are None when no program is involved. The verdict is "TLE" also for a case that
is merely far costlier than the rest.
"""

Renderer = Callable[[str], str]
"""Draws a valid input as plain text, or as an SVG document."""

Sizer = Callable[[str], str]
"""Says how large a valid input is, in the problem's own words: "3 jumps"."""
