"""The cases of a run, in order: fixed ones, then generated ones. Each can be made alone."""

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


def chosen_seed(given: int | None) -> int:
    """A run's seed. A new one is short enough to type, and has the usual `large_seed`."""
    if given is not None:
        return given
    return _LARGE_SEEDS * random.SystemRandom().randrange(10**5)


@dataclass(frozen=True)
class Stream:
    """A numbered sequence of cases, each of which follows from the seed and its number alone."""

    corpus: tuple[FixedCase, ...] = ()
    generators: tuple[Generator, ...] = ()
    seed: int = 0
    remembered: tuple[FixedCase, ...] = ()

    @cached_property
    def fixed(self) -> tuple[FixedCase, ...]:
        return self.remembered + self.corpus

    @cached_property
    def large(self) -> tuple[Generator, ...]:
        """The families that are left to a stage of their own. None is, if all are large."""
        large = tuple(generator for generator in self.generators if generator.large)
        if len(large) < len(self.generators):
            return large
        return ()

    @cached_property
    def first_seed(self) -> int:
        """Scattered, so that runs with neighbouring seeds share no cases."""
        return int.from_bytes(hashlib.sha256(b"%d" % self.seed).digest()[:8]) % SEEDS

    @property
    def large_seed(self) -> int:
        """The first seed of each large family.

        It is the same in all runs that were given no seed, so that they can share the cases.
        """
        return self.seed % _LARGE_SEEDS

    def further_seeds(self, count: int) -> list[int]:
        """Those that follow the first, for trying a large family again."""
        return [(self.first_seed + 1 + step) % SEEDS for step in range(count)]

    def family_named(self, name: str) -> Generator:
        """Between processes, a family goes by its name."""
        return next(family for family in self.generators if family.name == name)

    def family_of(self, recipe: Recipe) -> Generator:
        return self.family_named(recipe.family).changed(recipe.changes)

    def length(self, generated: int) -> int:
        """How many cases there are if that many are to be generated."""
        return len(self.fixed) + (generated if self.generators else 0)

    def order(self, position: int) -> Order:
        """The generator, and the seed for it, of a generated case."""
        number = position - len(self.fixed)
        generator, earlier = self._rotation.turn(number)
        if generator.count:
            return generator, earlier % generator.count
        return generator, (self.first_seed + number) % SEEDS

    def origin(self, position: int) -> str:
        if position < len(self.fixed):
            return self.fixed[position].name
        return origin_of(*self.order(position))

    def families(self, count: int) -> Counter[str]:
        """How many of the first `count` cases each generator made."""
        return self._rotation.counts(max(0, count - len(self.fixed)))

    def cases(self, jury: Jury, positions: range, hurried: bool = False) -> list[Case]:
        """Generated ones that turn out not to be legal are left out."""
        fixed = []
        for position in range(positions.start, min(positions.stop, len(self.fixed))):
            if position < len(self.remembered):
                load = load_saved_case
            else:
                load = load_case
            case = load(jury, self.fixed[position])
            extent = case.extent or jury.extent_of(case.input)
            fixed.append(case._replace(position=position, extent=extent))
        if not (rest := positions[len(fixed) :]):
            return fixed
        orders = [*map(self.order, rest)]
        return fixed + generated_cases(jury, orders, rest, hurried)

    def fixed_case(self, case: Case) -> FixedCase | None:
        """The file that `case` was read from, if any."""
        is_fixed = case.position is not None and case.position < len(self.fixed)
        if not is_fixed:
            return None
        return self.fixed[case.position or 0]

    def is_of_corpus(self, case: Case) -> bool:
        """Whether somebody has vouched for it. A remembered failure was once generated."""
        return case.position in range(len(self.remembered), len(self.fixed))

    @cached_property
    def _rotation(self) -> Rotation:
        return Rotation([each for each in self.generators if each not in self.large])


def selected(
    generators: Sequence[Generator], only: Sequence[str] = (), skip: Sequence[str] = ()
) -> tuple[Generator, ...]:
    """The families that the names or shell-style patterns pick, or else all that are offered.

    A pattern picks a family that is not offered only if it matches no other.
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

    wanted = set() if only else set(offered)
    for found in matches(only):
        wanted |= (found & offered) or found
    for found in matches(skip):
        wanted -= found
    return tuple(generator for generator in generators if generator.name in wanted)
