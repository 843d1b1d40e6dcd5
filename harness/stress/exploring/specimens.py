"""`Specimen`, the item that an exploration archives, and the mutations that make new ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from harness.inputs.choices.recording import Recording
from harness.judging.cases.case import Case, Recipe
from harness.judging.cases.generating import admitted_case, origin_of
from harness.judging.cases.stream import SEEDS
from harness.judging.evaluation.evaluator import Evaluator
from harness.rng import Rng
from harness.stress.cost.growth import ROUND_SIZES, largest_valid
from harness.stress.cost.mutators import Candidate, Mutator, open_mutator

_FRESH_CHANCE = 0.3
"""The chance that `Enlarge` or `Reshape` draws afresh, rather than varying its parent."""
_STRUCTURAL_CHANCE = 0.7
"""The chance that `_grow` makes a structural edit, rather than an ordinary one.

Symmetries, brackets and lists of names all grew faster at 0.5 to 0.8 than without such edits.
"""
_OWN_MATE_CHANCE = 0.3
"""The chance that a structural edit gets the input itself as the mate to join it to."""
_LONGEST_PART_BYTES = 2000
"""The most that the small input of an `Enlargement` may grow to."""


class Enlargement(NamedTuple):
    """How a large input was made from a small one."""

    part: bytes
    """The small input that is repeated."""
    seed: int
    """Chooses the way of repeating it."""
    size: int | None
    """None for the largest valid size."""


class Specimen(NamedTuple):
    """An input, with what a mutation needs to know of how it was made."""

    case: Case
    """The input, without an answer."""
    recording: Recording | None = None
    """The random choices by which a generator made it, if they are known."""
    family: str | None = None
    """The generator whose choices were recorded."""
    enlargement: Enlargement | None = None
    is_admitted: bool = False
    """Whether the mutation has already validated it. On a large case that is too slow to repeat."""


BLANK = Specimen(Case(b"", None))
"""A placeholder parent, to seed the archive for a mutation that can start from nothing."""


class Mutation(Protocol):
    """Makes a mutant of a specimen.

    It runs in a worker, and is a pure function of its arguments.
    """

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen | None:
        """Returns a mutant, or None if this try gave none.

        The mutant obeys the spec, if there is one, but may be illegal: the loop validates it.
        """


@dataclass(frozen=True)
class Edit:
    """Edits the input itself, or the choices that a generator made for it."""

    origin: str
    longest_bytes: int

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen | None:
        candidate = Candidate(parent.case.input, parent.recording)
        child = mutator_for(evaluator, parent.family).mutate(candidate, rng)
        if child is None or len(child.input) > self.longest_bytes:
            return None
        return Specimen(Case(child.input, None, self.origin), child.recording, parent.family)


@dataclass(frozen=True)
class Grow:
    """Edits an input, often in a way that keeps its structure, or joins it to another."""

    origin: str
    longest_bytes: int
    mates: Sequence[bytes]

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen | None:
        input = _grow(evaluator, parent.case.input, self.mates, rng)
        if input is None or len(input) > self.longest_bytes:
            return None
        return Specimen(Case(input, None, self.origin))


@dataclass(frozen=True)
class Enlarge:
    """Repeats a small input up to `size`, mutating that input or the way of repeating it.

    A parent that was enlarged to another size is only brought to this one. A parent with no
    enlargement is replaced by one of `parts`.
    """

    origin: str
    size: int | None
    parts: Sequence[bytes]

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen | None:
        enlargement = self._next_enlargement(evaluator, parent.enlargement, rng)
        if enlargement is None:
            return None
        mutator = mutator_for(evaluator, None)
        spec = evaluator.jury.problem.spec

        def legal_at(size: int) -> Case | None:
            input = mutator.enlarged(enlargement.part, enlargement.seed, size)
            if not input:
                return None
            return admitted_case(evaluator.jury, Case(input, None, self.origin))

        if self.size is not None:
            case = legal_at(self.size)
        elif spec:
            lower_sizes = [size for size in ROUND_SIZES if size < spec.largest_size]
            case = legal_at(spec.largest_size) or largest_valid(legal_at, lower_sizes)
        else:
            case = largest_valid(legal_at, ROUND_SIZES)
        if not case:
            return None
        return Specimen(case, enlargement=enlargement, is_admitted=True)

    def _next_enlargement(
        self, evaluator: Evaluator, enlargement: Enlargement | None, rng: Rng
    ) -> Enlargement | None:
        """Returns the parent's enlargement at this size, or else a fresh or a mutated one."""
        if enlargement and enlargement.size != self.size:
            return enlargement._replace(size=self.size)
        seed = rng.randint(0, SEEDS - 1)
        if enlargement is None or rng.chance(_FRESH_CHANCE):
            return Enlargement(rng.choice(self.parts), seed, self.size)
        if rng.chance(_FRESH_CHANCE):
            return enlargement._replace(seed=seed)
        part = _grow(evaluator, enlargement.part, self.parts, rng)
        if part is None or len(part) > _LONGEST_PART_BYTES:
            return None
        return enlargement._replace(part=part)


@dataclass(frozen=True)
class Reshape:
    """Mutates one entry in the recipe of a family that mixes shapes, at a fixed size.

    A parent of another size is only brought to this one. A parent with no recipe gets a fresh one.
    """

    family: str
    size: int

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen:
        recipe = parent.case.recipe
        if recipe and recipe.size != self.size:
            recipe = recipe._replace(size=self.size)
        elif recipe is None or rng.chance(_FRESH_CHANCE):
            recipe = Recipe(self.family, rng.randint(0, SEEDS - 1), self.size)
        else:
            mutate = evaluator.stream.family_named(self.family).mutate
            assert mutate is not None
            recipe = recipe._replace(changes=mutate(recipe.seed, recipe.changes, rng))
        family = evaluator.stream.family_of(recipe)
        assert family.sized is not None
        origin = origin_of(family, recipe.seed, self.size)
        return Specimen(Case(family.sized(recipe.seed, self.size), None, origin, recipe=recipe))


def _grow(evaluator: Evaluator, input: bytes, mates: Sequence[bytes], rng: Rng) -> bytes | None:
    """Returns a structural or an ordinary mutant. A problem's mutator hook always has priority."""
    mutator = mutator_for(evaluator, None)
    if rng.chance(_STRUCTURAL_CHANCE) and not evaluator.jury.problem.mutator:
        if rng.chance(_OWN_MATE_CHANCE):
            mate = input
        else:
            mate = rng.choice(mates)
        return mutator.structural_mutant(input, mate, rng)
    child = mutator.mutate(Candidate(input), rng)
    return child.input if child else None


def recorded_specimens(evaluator: Evaluator, family: str, origin: str) -> Iterator[Specimen]:
    """Yields small cases of a generator with their choices, if the generator can be replayed."""
    mutator = mutator_for(evaluator, family)
    for candidate in mutator.fresh_candidates(Rng(evaluator.stream.first_seed)):
        yield Specimen(Case(candidate.input, None, origin), candidate.recording, family)


def mutator_for(evaluator: Evaluator, family: str | None) -> Mutator:
    """Returns the worker's `Mutator` for `family`.

    It is kept open, as replaying takes a process.
    """
    key = ("mutator", family)
    if key not in evaluator.opened:
        generator = evaluator.stream.family_named(family) if family else None
        opening = open_mutator(evaluator.jury, generator, evaluator.stream.first_seed)
        evaluator.opened[key] = evaluator.resources.enter_context(opening)
    mutator: Mutator = evaluator.opened[key]
    return mutator
