"""The cases of a run, in order: fixed ones, then generated ones. Each can be made alone."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from harness.errors import ProblemFault, UsageError
from harness.jury.inputs import load_case
from harness.jury.jury import Case, Jury
from harness.problem.model import FixedCase, Generator, ProgramPart
from harness.text import suggestion

SEEDS = 10**9
"""Generators of testcase.ac are promised a seed below this."""


@dataclass(frozen=True)
class Stream:
    corpus: tuple[FixedCase, ...] = ()
    generators: tuple[Generator, ...] = ()
    seed: int = 0
    remembered: tuple[FixedCase, ...] = ()

    @cached_property
    def fixed(self) -> tuple[FixedCase, ...]:
        return self.remembered + self.corpus

    def length(self, generated: int) -> int:
        """How many cases there are if that many are to be generated."""
        return len(self.fixed) + (generated if self.generators else 0)

    def order(self, index: int) -> tuple[Generator, int]:
        """The generator, and the seed for it, of a generated case."""
        position = index - len(self.fixed)
        return self._turns[position % len(self._turns)], (self._first_seed + position) % SEEDS

    def origin(self, index: int) -> str:
        if index < len(self.fixed):
            return self.fixed[index].name
        generator, seed = self.order(index)
        if isinstance(generator.part, ProgramPart):
            return f"{generator.part.name} {seed}"
        return f"gen {generator.name} --seed {seed}"

    def families(self, count: int) -> Counter[str]:
        """How many of the first `count` cases each generator made."""
        rounds, rest = divmod(max(0, count - len(self.fixed)), len(self._turns) or 1)
        counts = Counter({each.name: rounds * each.weight for each in self.generators})
        return counts + Counter(generator.name for generator in self._turns[:rest])

    def cases(self, jury: Jury, indices: range) -> list[Case]:
        fixed = [load_case(jury, case) for case in self.fixed[indices.start : indices.stop]]
        inputs = valid_inputs(jury, [self.order(index) for index in indices[len(fixed) :]])
        return fixed + list(map(Case, inputs, jury.answers(inputs) if inputs else []))

    @cached_property
    def _first_seed(self) -> int:
        """Scattered, so that runs with neighbouring seeds share no cases."""
        return int.from_bytes(hashlib.sha256(b"%d" % self.seed).digest()[:8]) % SEEDS

    @cached_property
    def _turns(self) -> list[Generator]:
        """Each family as often as its weight, evenly spread, and each once before any repeats."""
        slots = [
            (turn / each.weight, each) for each in self.generators for turn in range(each.weight)
        ]
        return [generator for _, generator in sorted(slots, key=lambda slot: slot[0])]


def valid_inputs(jury: Jury, orders: Sequence[tuple[Generator, int]]) -> list[bytes]:
    inputs = jury.generate(orders)
    for (generator, seed), data, objection in zip(
        orders, inputs, jury.objections(inputs), strict=True
    ):
        if objection:
            line = f"line {objection.line}: " if objection.line else ""
            raise ProblemFault(
                f"the generator {generator.part.name} made an invalid case on seed {seed}: "
                f"{line}{objection.rule}",
                data,
            )
    return inputs


def selected(
    generators: Sequence[Generator], only: Sequence[str] = (), skip: Sequence[str] = ()
) -> tuple[Generator, ...]:
    """The families that the names or shell-style patterns pick."""

    def matching(patterns: Sequence[str]) -> set[str]:
        names = [generator.name for generator in generators]
        matched: set[str] = set()
        for pattern in (word.strip() for group in patterns for word in group.split(",")):
            found = {name for name in names if fnmatchcase(name, pattern.replace("-", "[-_]"))}
            if not found:
                raise UsageError(f"there is no family {pattern!r}; {suggestion(pattern, names)}")
            matched |= found
        return matched

    wanted, unwanted = matching(only), matching(skip)
    return tuple(g for g in generators if (not only or g.name in wanted) and g.name not in unwanted)
