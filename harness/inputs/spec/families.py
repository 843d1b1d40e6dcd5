"""The named families of a spec's inputs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial

from harness.inputs.dice import Dice, HashSteps
from harness.inputs.spec.measuring import Ranges, compile_ranges
from harness.inputs.spec.sampling import mixing
from harness.inputs.spec.sampling.generator import Built, Generator
from harness.inputs.spec.sampling.largest import Recipe
from harness.inputs.spec.sampling.recipes import recipes
from harness.inputs.spec.sampling.tiny import TinyInputs
from harness.inputs.spec.sampling.varied import Scale
from harness.inputs.spec.table import Table
from harness.rng import Rng


class Tier(Enum):
    """How a family is meant to be run."""

    TINY = "tiny"
    """Once through: a seed is a position."""
    SMALL = "small"
    """By the thousand, in rotation by weight."""
    LARGE = "large"
    """A few times each, in the order listed."""


@dataclass(frozen=True)
class SpecFamily:
    """Inputs of one kind."""

    name: str
    description: str
    tier: Tier
    weight: int
    _make: Callable[[int, int | None], Built]
    _ranges_of: Callable[[Table], Ranges]
    _count: Callable[[], int] | None = None
    neighbour: Callable[[int, Rng], int] | None = None
    """Gives a seed whose input is much like that of the given one."""
    is_offered: bool = True
    """False if it means nothing for this spec, or repeats another. It then has to be named."""

    @property
    def count(self) -> int | None:
        """How many inputs it has, if it is a list."""
        return self._count() if self._count else None

    def generate(self, seed: int, size: int | None = None) -> bytes:
        """Always valid, and the same for the same arguments. No count is much above `size`."""
        return self._make(seed, size)[1]

    def measured(self, seed: int, size: int | None = None) -> tuple[bytes, Ranges]:
        """What `generate` gives, and what `Spec.measure` would say of it, without reading it."""
        table, data = self._make(seed, size)
        return data, self._ranges_of(table)


_SMALL = [Scale(size, reach) for size in range(3, 9) for reach in (1, 2, 3, 5, 5, 10, 10, 20, 100)]
_WIDE = [Scale(size, reach) for size in (2, 3, 4, 6, 8) for reach in (1000, None, None, None)]
_WIDE += [Scale(size, None, is_mixed=True) for size in (3, 4, 6, 8, 8) * 2]
_MEDIUM = [
    Scale(size, reach)
    for size in (10, 12, 16, 20, 20, 30, 50, 100, 300)
    for reach in (2, 5, size, size, 10 * size, 1000, None, None)
]
_MEDIUM += [Scale(size, None, is_mixed=True) for size in (10, 12, 20, 50) * 3]
_EDGES = [
    Scale(size, reach, at_corners=True) for size in (1, 2, 2, 3, 4, 8, 16) for reach in (3, None)
]
_SMALL_FAMILIES = (
    ("small", "a few small values, with other habits in each case", 8, _SMALL),
    ("small-wide", "a few values of any magnitude", 3, _WIDE),
    ("edges", "values at bounds, at zero and at the limits of machine types", 3, _EDGES),
    ("medium", "tens to hundreds of values", 3, _MEDIUM),
)


def families(generator: Generator, tiny: TinyInputs, hash_steps: HashSteps) -> list[SpecFamily]:
    def listed(seed: int, size: int | None) -> Built:
        if not tiny.inputs:
            return generator.example
        return generator.read(tiny.inputs[seed % len(tiny.inputs)])

    def varied(scales: list[Scale], salt: int, seed: int, size: int | None) -> Built:
        if size:
            scales = [scale._replace(size=min(scale.size, size)) for scale in scales]
        return generator.varied(Dice(seed * 8 + salt), scales)

    def largest(name: str, recipe: Recipe, seed: int, size: int | None) -> Built:
        return generator.largest(Dice(f"{name} {seed}", hash_steps), recipe, size)

    def mixed(seed: int, size: int | None) -> Built:
        recipe = mixing.mixed_recipe(generator.plan, offered, seed)
        return generator.largest(Dice(mixing.shared_part(seed), hash_steps), recipe, size)

    named = recipes(generator.plan)
    offered = [each for each in named if each.is_offered]
    family = partial(SpecFamily, _ranges_of=compile_ranges(generator.plan.model))
    text = "every tiny input in order of size, over a few values for each name"
    found = [family("tiny", text, Tier.TINY, 1, listed, _count=lambda: len(tiny.inputs) or 1)]
    for salt, (name, text, weight, scales) in enumerate(_SMALL_FAMILIES):
        found.append(family(name, text, Tier.SMALL, weight, partial(varied, scales, salt)))
    for _, name, text, recipe, is_offered in named:
        make = partial(largest, name, recipe)
        found.append(family(name, f"largest: {text}", Tier.LARGE, 1, make, is_offered=is_offered))
    text = "largest: two shapes at once, and each number in a range of its own"
    return [*found, family("mixed", text, Tier.LARGE, 1, mixed, neighbour=mixing.neighbour)]
