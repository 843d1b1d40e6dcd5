"""What an exploration keeps of an input, and the two ways to get from one to another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from harness.inputs.choices.recording import Recording
from harness.judging.case import Case, Recipe
from harness.judging.evaluator import Evaluator
from harness.judging.generating import origin_of
from harness.judging.stream import SEEDS
from harness.rng import Rng
from harness.stress.cost.mutators import Candidate, Mutator, open_mutator

_FRESH_SHAPES = 0.3


class Specimen(NamedTuple):
    """An input, with what made it if that is known."""

    case: Case
    """It has no answer."""
    recording: Recording | None = None
    family: str | None = None
    """The generator whose choices were recorded."""


class Mutation(Protocol):
    """Makes a specimen that is near another. It is a pure function of its arguments."""

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen | None:
        """The result obeys the spec, if there is one, but no validator has seen it."""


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
class Reshape:
    """Changes one entry of the recipe of a family that mixes shapes, at one size.

    A parent of another size is only brought to this one. One with no recipe gets a new one.
    """

    family: str
    size: int

    def __call__(self, evaluator: Evaluator, parent: Specimen, rng: Rng) -> Specimen:
        recipe = parent.case.recipe
        if recipe and recipe.size != self.size:
            recipe = recipe._replace(size=self.size)
        elif recipe is None or rng.chance(_FRESH_SHAPES):
            recipe = Recipe(self.family, rng.randint(0, SEEDS - 1), self.size)
        else:
            mutate = evaluator.stream.family_named(self.family).mutate
            assert mutate is not None
            recipe = recipe._replace(changes=mutate(recipe.seed, recipe.changes, rng))
        family = evaluator.stream.family_of(recipe)
        assert family.sized is not None
        origin = origin_of(family, recipe.seed, self.size)
        return Specimen(Case(family.sized(recipe.seed, self.size), None, origin, recipe=recipe))


def recorded_specimens(evaluator: Evaluator, family: str, origin: str) -> Iterator[Specimen]:
    """Small cases of a generator, with its choices. There are none unless it can be replayed."""
    for each in mutator_for(evaluator, family).fresh(Rng(evaluator.stream.first_seed)):
        yield Specimen(Case(each.input, None, origin), each.recording, family)


def mutator_for(evaluator: Evaluator, family: str | None) -> Mutator:
    """A worker keeps it open, as replaying a generator takes a process."""
    key = ("mutator", family)
    if key not in evaluator.opened:
        generator = evaluator.stream.family_named(family) if family else None
        opening = open_mutator(evaluator.jury, generator, evaluator.stream.first_seed)
        evaluator.opened[key] = evaluator.resources.enter_context(opening)
    mutator: Mutator = evaluator.opened[key]
    return mutator
