"""Lists a spec's families: its named generators of tiny, small and large inputs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial

from harness.inputs.dice import Dice, HashSteps
from harness.inputs.spec.sampling.generator import Generator, ValidInput
from harness.inputs.spec.sampling.mixed_recipes import mixed_recipe, mutated
from harness.inputs.spec.sampling.named_recipes import named_recipes
from harness.inputs.spec.sampling.notation import Notation
from harness.inputs.spec.sampling.packing import packed
from harness.inputs.spec.sampling.recipe import Recipe
from harness.inputs.spec.sampling.small_recipes import Scale
from harness.inputs.spec.sampling.tiny import TinyInputs
from harness.inputs.spec.table import Table
from harness.inputs.spec.validating.measuring import Ranges, compile_ranges
from harness.rng import Rng


class Tier(Enum):
    """How a family is meant to be run."""

    TINY = "tiny"
    """Enumerated once, in order: a seed is an index into the list."""
    SMALL = "small"
    """Run by the thousand, in rotation by weight."""
    LARGE = "large"
    """Run a few times each, in the order listed."""


@dataclass(frozen=True)
class SpecFamily:
    """A named generator of one kind of input."""

    name: str
    description: str
    tier: Tier
    weight: int
    _make: Callable[[int, int | None, str], ValidInput]
    _ranges_of: Callable[[Table], Ranges]
    _count: Callable[[], int] | None = None
    mutate: Callable[[int, str, Rng], str] | None = None
    """Takes a seed and changes to its recipe, and returns those changes with one more."""
    is_offered: bool = True
    """False if it is pointless for this spec, or repeats another. It then runs only by name."""
    needs_answer: bool = False
    """True if it is aimed at a wrong answer that no smaller case shows."""

    @property
    def count(self) -> int | None:
        """The number of inputs in an enumerated family, or None for a random one."""
        if not self._count:
            return None
        return self._count()

    def generate(self, seed: int, size: int | None = None, changes: str = "") -> bytes:
        """Returns a valid input, the same for the same arguments. No count is much above `size`.

        A large family takes `changes` to its recipe, in the notation of `sampling/notation.py`.
        """
        return self._make(seed, size, changes)[1]

    def measured(
        self, seed: int, size: int | None = None, changes: str = ""
    ) -> tuple[bytes, Ranges]:
        """Returns the input of `generate` and the ranges of `Spec.measure`, without parsing it."""
        table, data = self._make(seed, size, changes)
        return data, self._ranges_of(table)


# Each small case draws one scale from its family's list, so a repeated entry is more likely.
_SMALL = [Scale(size, reach) for size in range(3, 9) for reach in (1, 2, 3, 5, 5, 10, 10, 20, 100)]
_WIDE = [Scale(size, reach) for size in (2, 3, 4, 6, 8, 8) for reach in (1000, *[None] * 5)]
_MEDIUM = [
    Scale(size, reach)
    for size in (10, 12, 12, 16, 20, 20, 30, 50, 100, 300)
    for reach in (2, 5, size, size, 10 * size, 1000, None, None, None)
]
_EDGES = [
    Scale(size, reach, at_corners=True) for size in (1, 2, 2, 3, 4, 8, 16) for reach in (3, None)
]
_RUNS = [
    Scale(size, reach, in_runs=True)
    for size in (6, 8, 8, 12, 12, 20, 20, 30, 50, 100, 300)
    for reach in (3, 10, 100, None)
]
_PACKED = [Scale(size, reach) for size in (2, 3, 4, 5, 6, 6) for reach in (1, 2, 5, 10, 100, None)]
_SALTS = 8
"""A small family seeds its dice with `seed * _SALTS + salt`, so that no two share a stream."""
_PACKED_SALT, _RUNS_SALT = 4, 5
# Rows of (name, description, weight, scales). A row's index is its salt.
_SMALL_FAMILIES = (
    ("small", "a few small values, with a random shape and range for each column", 8, _SMALL),
    ("small-wide", "a few values of any magnitude", 3, _WIDE),
    ("edges", "values at bounds, at zero and at the limits of machine types", 3, _EDGES),
    ("medium", "tens to hundreds of values", 3, _MEDIUM),
)


def _no_larger(scales: list[Scale], size: int | None) -> list[Scale]:
    if not size:
        return scales
    return [scale._replace(size=min(scale.size, size)) for scale in scales]


def families(generator: Generator, tiny: TinyInputs, hash_steps: HashSteps) -> list[SpecFamily]:
    """Returns all the families of a spec: the tiny one, the small ones, and the large ones."""
    plan = generator.plan
    notation = Notation(plan)
    named = named_recipes(plan)
    offered = [row.recipe for row in named if row.is_offered and not row.needs_answer]

    def tiny_input(seed: int, size: int | None, changes: str) -> ValidInput:
        if not tiny.inputs:
            return generator.example
        return generator.read(tiny.inputs[seed % len(tiny.inputs)])

    def small(
        scales: list[Scale], salt: int, seed: int, size: int | None, changes: str
    ) -> ValidInput:
        return generator.small_case(Dice(seed * _SALTS + salt), _no_larger(scales, size))

    def many_tests(seed: int, size: int | None, changes: str) -> ValidInput:
        return packed(generator, Dice(seed * _SALTS + _PACKED_SALT), _no_larger(_PACKED, size))

    def large(name: str, recipe: Recipe, seed: int, size: int | None, changes: str) -> ValidInput:
        dice = Dice(f"{name} {seed}", hash_steps)
        return generator.large_case(dice, recipe | notation.read(changes), size)

    def mixed(seed: int, size: int | None, changes: str) -> ValidInput:
        return large("mixed", mixed_recipe(plan, offered, Dice(seed)), seed, size, changes)

    def mutate(seed: int, changes: str, rng: Rng) -> str:
        drawn = mixed_recipe(plan, offered, Dice(seed))
        dice = Dice(rng.randint(0, 1 << 30))
        recipe = mutated(plan, offered, drawn | notation.read(changes), dice)
        return notation.write({key: entry for key, entry in recipe.items() if entry != drawn[key]})

    family = partial(SpecFamily, _ranges_of=compile_ranges(plan.model))
    text = "every tiny input in order of size, over a few values for each name"
    found = [family("tiny", text, Tier.TINY, 1, tiny_input, _count=lambda: len(tiny.inputs) or 1)]

    for salt, (name, text, weight, scales) in enumerate(_SMALL_FAMILIES):
        found.append(family(name, text, Tier.SMALL, weight, partial(small, scales, salt)))
    if plan.tests and plan.tests.most > 1:
        text = "many tiny tests of different sizes and shapes"
        found.append(family("packed", text, Tier.SMALL, 1, many_tests))
    if plan.query_lists:
        text = "queries in runs of one kind, on few values"
        found.append(family("runs", text, Tier.SMALL, 3, partial(small, _RUNS, _RUNS_SALT)))

    for _, name, text, recipe, is_offered, needs_answer in named:
        if needs_answer:
            description = text
        else:
            description = f"largest: {text}"
        large_family = family(name, description, Tier.LARGE, 1, partial(large, name, recipe))
        found.append(replace(large_family, is_offered=is_offered, needs_answer=needs_answer))
    text = "largest: two shapes at once, and each number in a range of its own"
    return [*found, family("mixed", text, Tier.LARGE, 1, mixed, mutate=mutate)]
