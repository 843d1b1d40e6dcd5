"""The ordered cases of a run: saved failures, then the corpus, then generated cases."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from harness.errors import UsageError
from harness.judging.cases.case import Case, Recipe
from harness.judging.cases.files import load_case, load_saved_case
from harness.judging.cases.generating import Order, generated_cases, origin_of
from harness.judging.cases.rotation import Rotation
from harness.judging.jury.jury import Jury
from harness.problem.model import FixedCase, Generator
from harness.text import suggestion

SEEDS = 10**9
"""Generators of testcase.ac are promised a seed below this."""
_LARGE_SEEDS = 100
"""A run's seed modulo this is the first seed of its large families."""
_RANDOM_SEED_CHOICES = 10**5
"""How many seeds a run picks from. They have at most seven digits, so they are easy to type."""


def chosen_seed(given: int | None) -> int:
    """Returns `given`, or else a random seed that is short to type and has a `large_seed` of 0."""
    if given is not None:
        return given
    return _LARGE_SEEDS * random.SystemRandom().randrange(_RANDOM_SEED_CHOICES)


@dataclass(frozen=True)
class Stream:
    """A numbered sequence of cases, each of which follows from the seed and its number alone."""

    corpus: tuple[FixedCase, ...] = ()
    generators: tuple[Generator, ...] = ()
    seed: int = 0
    remembered: tuple[FixedCase, ...] = ()
    """The failures that earlier runs saved."""

    @cached_property
    def fixed(self) -> tuple[FixedCase, ...]:
        return self.remembered + self.corpus

    @cached_property
    def large(self) -> tuple[Generator, ...]:
        """The large families, which get a stage of their own. Empty if all families are large."""
        large = tuple(generator for generator in self.generators if generator.large)
        if len(large) < len(self.generators):
            return large
        return ()

    @cached_property
    def first_seed(self) -> int:
        """The first generator seed. It is hashed, so that neighbouring runs share no cases."""
        return int.from_bytes(hashlib.sha256(b"%d" % self.seed).digest()[:8]) % SEEDS

    @property
    def large_seed(self) -> int:
        """The first seed of each large family.

        It is the same in all runs that were given no seed, so that they find the slow-to-make
        cases in the disk cache (`large_cache.py`).
        """
        return self.seed % _LARGE_SEEDS

    def further_seeds(self, count: int) -> list[int]:
        """Returns `count` more seeds, for trying a large family again."""
        return [(self.first_seed + 1 + step) % SEEDS for step in range(count)]

    def family_named(self, name: str) -> Generator:
        """Looks up a family. Tasks sent to workers refer to families by name."""
        return next(family for family in self.generators if family.name == name)

    def family_of(self, recipe: Recipe) -> Generator:
        return self.family_named(recipe.family).changed(recipe.changes)

    def length(self, generated: int) -> int:
        """Returns the total number of cases, if `generated` of them are to be generated."""
        if not self.generators:
            return len(self.fixed)
        return len(self.fixed) + generated

    def order(self, position: int) -> Order:
        """Returns the (generator, seed) pair of the generated case at `position`."""
        number = position - len(self.fixed)
        generator, earlier_turns = self._rotation.turn(number)
        if generator.count:
            # A finite family's seeds are the numbers of its cases.
            return generator, earlier_turns % generator.count
        return generator, (self.first_seed + number) % SEEDS

    def origin(self, position: int) -> str:
        if position < len(self.fixed):
            return self.fixed[position].name
        return origin_of(*self.order(position))

    def families(self, count: int) -> Counter[str]:
        """How many of the first `count` cases each generator made."""
        return self._rotation.counts(max(0, count - len(self.fixed)))

    def cases(self, jury: Jury, positions: range, hurried: bool = False) -> list[Case]:
        """Makes the cases at `positions`, leaving out generated ones that are not legal."""
        fixed_cases = []
        for position in range(positions.start, min(positions.stop, len(self.fixed))):
            if position < len(self.remembered):
                load = load_saved_case
            else:
                load = load_case
            case = load(jury, self.fixed[position])
            extent = case.extent or jury.extent_of(case.input)
            fixed_cases.append(case._replace(position=position, extent=extent))

        generated_positions = positions[len(fixed_cases) :]
        if not generated_positions:
            return fixed_cases
        orders = [*map(self.order, generated_positions)]
        return fixed_cases + generated_cases(jury, orders, generated_positions, hurried)

    def fixed_case(self, case: Case) -> FixedCase | None:
        """Returns the fixed case that `case` was loaded from, or None for any other case."""
        if case.position is None or case.position >= len(self.fixed):
            return None
        return self.fixed[case.position]

    def is_of_corpus(self, case: Case) -> bool:
        """Whether `case` is from the corpus. Saved failures are not: they were once generated."""
        return case.position in range(len(self.remembered), len(self.fixed))

    @cached_property
    def _rotation(self) -> Rotation:
        return Rotation([family for family in self.generators if family not in self.large])


def selected(
    generators: Sequence[Generator], only: Sequence[str] = (), skip: Sequence[str] = ()
) -> tuple[Generator, ...]:
    """Returns the families matching `only`, or else all offered ones, less those matching `skip`.

    Each pattern is a name or a shell-style glob, in which "-" also matches "_". A family is not
    offered if it means nothing for the problem's spec, and a pattern picks such a family only if
    it matches no offered one.
    """
    offered = {generator.name for generator in generators if generator.is_offered}

    def matches(patterns: Sequence[str]) -> Iterator[set[str]]:
        names = [generator.name for generator in generators]
        for pattern in (word.strip() for group in patterns for word in group.split(",")):
            found = {name for name in names if fnmatchcase(name, pattern.replace("-", "[-_]"))}
            if not found:
                fix = suggestion(pattern, [name for name in names if name in offered])
                raise UsageError(f"there is no family {pattern!r}; {fix}")
            yield found

    wanted: set[str] = set()
    if not only:
        wanted |= offered
    for found in matches(only):
        wanted |= (found & offered) or found
    for found in matches(skip):
        wanted -= found
    return tuple(generator for generator in generators if generator.name in wanted)
