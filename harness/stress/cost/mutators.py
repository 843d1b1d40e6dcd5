"""`Mutator`, which edits, enlarges and resizes inputs by the best means that the problem offers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple, TypeVar

from harness.inputs.choices.recording import (
    MOST_RESIZED_CHOICES,
    Hung,
    Orders,
    Recording,
    Replay,
    Script,
)
from harness.inputs.dice import Dice
from harness.inputs.mutation.joining import enlarged
from harness.inputs.mutation.lists import Lists
from harness.inputs.mutation.resize import resizings
from harness.inputs.mutation.structural import structural_mutant
from harness.inputs.normalize import as_a_judge_gives
from harness.inputs.view import Structure, StructureEdit
from harness.judging.jury.jury import Jury
from harness.judging.parts.generator_replay import replaying
from harness.judging.parts.hook_calls import from_hook, guarded, to_hook
from harness.problem.model import Generator
from harness.rng import Rng
from harness.stress.cost.growth import Shape, admit_if_obeys_spec

C = TypeVar("C")

_MOST_SEED = (1 << 32) - 1
_MOST_MUTATED_CHOICES = 4000
"""The most random choices that a generator may make in replaying a mutant."""
_FRESH_STARTS = 12
"""How many small cases `fresh_candidates` asks of a generator."""
_SPREADS = (0, 20, 60)
"""How far a fresh case's choices may stray from their simplest values. 0 sets no bound."""


class Candidate(NamedTuple):
    """An input, with the generator's choices that made it if those are known."""

    input: bytes
    recording: Recording | None = None


class Mutator:
    """Mutates by the problem's hook, or else its spec, or else a generator's choices or the text.

    A mutant is valid if the problem's validator, where there is one, accepts it.
    """

    def __init__(self, jury: Jury, replay: Replay | None) -> None:
        self._jury = jury
        self._problem = problem = jury.problem
        self._replay = replay
        self.takes_any_input = bool(problem.mutator or problem.is_validated)
        """Whether it can mutate an input without the generator's choices that made it."""

    def fresh_candidates(self, rng: Rng) -> list[Candidate]:
        """Returns small cases of the generator, with their choices."""
        candidates = (
            self._run_script({}, rng, spread=rng.choice(_SPREADS)) for _ in range(_FRESH_STARTS)
        )
        return list(filter(None, candidates))

    def mutate(self, parent: Candidate, rng: Rng) -> Candidate | None:
        """Returns a random mutant of `parent`, or None if this try gave none."""
        problem = self._problem
        input: bytes | None
        if problem.mutator:
            with guarded("the mutator", parent.input):
                input = from_hook(problem.mutator(to_hook(parent.input), rng))
        elif problem.spec:
            input = problem.spec.mutate(parent.input, rng)
        elif parent.recording and not (problem.is_validated and rng.chance(0.5)):
            # With a validator to check them, half of the mutants edit the text instead.
            script = _random_mutant(self._choices_structure(parent.recording), rng)
            return self._run_script(script, rng)
        else:
            input = _random_mutant(_text_structure(parent.input), rng)
        if not input:
            return None
        return Candidate(as_a_judge_gives(input))

    def structural_mutant(self, input: bytes, mate: bytes, rng: Rng) -> bytes | None:
        """Mutates by an edit that may keep a symmetry or a total, or by joining with `mate`."""
        dice = Dice(rng.randint(0, _MOST_SEED))
        if spec := self._problem.spec:
            return spec.structural_mutant(input, mate, dice)
        mutant = structural_mutant(_text_structure(input), _text_structure(mate), dice)
        if not mutant:
            return None
        return as_a_judge_gives(mutant)

    def enlarged(self, input: bytes, seed: int, size: int) -> bytes | None:
        """Repeats `input` up to `size`, in a way that `seed` chooses."""
        if spec := self._problem.spec:
            return spec.enlarged(input, size, Dice(seed))
        return enlarged(_text_structure(input), size, Dice(seed))

    def shapes(self, candidate: Candidate) -> Iterator[tuple[int, Shape]]:
        """Yields (present size, shape) for each way of resizing the candidate's pattern."""
        input, recording = candidate
        if self._problem.mutator:
            return  # Its own steps reach every size.
        if spec := self._problem.spec:
            yield from spec.resizings(input, self._legal_input)
        elif self.takes_any_input:
            yield from resizings(_text_structure(input), self._legal_input)
        if recording:
            # A replay at full size is slow, so it gets only the likeliest way.
            structure = self._choices_structure(recording)
            yield from resizings(structure, self._legal_input_from_script)[:1]

    def apply_edit(self, parent: Candidate, edit: StructureEdit, rng: Rng) -> Candidate | None:
        """As `mutate`, but by one given edit."""
        dice = Dice(rng.randint(0, _MOST_SEED))
        if parent.recording:
            script = edit(self._choices_structure(parent.recording), dice)
            if not script:
                return None
            return self._run_script(script, rng)
        if spec := self._problem.spec:
            input = spec.edited(parent.input, edit, dice)
        else:
            input = edit(_text_structure(parent.input), dice)
        if not input:
            return None
        return Candidate(as_a_judge_gives(input))

    def _choices_structure(self, recording: Recording) -> Structure[Script]:
        from harness.inputs.choices.structure import ChoicesStructure  # Slow to import.

        def replay(script: Script) -> Recording | None:
            candidate = self._run_script(script, Rng(0))
            if not candidate:
                return None
            return candidate.recording

        return ChoicesStructure(recording, replay)

    def _legal_input(self, input: bytes | None) -> bytes | None:
        if not input:
            return None
        return admit_if_obeys_spec(self._jury, input)

    def _legal_input_from_script(self, script: Script) -> bytes | None:
        candidate = self._run_script(script, Rng(0), MOST_RESIZED_CHOICES)
        if not candidate:
            return None
        return self._legal_input(candidate.input)

    def _run_script(
        self, script: Script, rng: Rng, most_choices: int = _MOST_MUTATED_CHOICES, spread: int = 0
    ) -> Candidate | None:
        """Replays the generator with the choices in `script`. None if it fails or is absent."""
        orders = Orders(script, most_choices, rng.randint(0, 1 << 30), spread)
        if not self._replay:
            return None
        try:
            recording = self._replay(orders)
        except Hung:
            return None
        if not recording:
            return None
        return Candidate(as_a_judge_gives(recording.output), recording)


def _text_structure(input: bytes) -> Lists[bytes | None]:
    from harness.inputs.text.structure import TextStructure  # Slow to import.

    return TextStructure(input)


def _random_mutant(structure: Structure[C], rng: Rng) -> C:
    from harness.inputs.mutation.mutate import mutate  # The shapes are slow to import.

    return mutate(structure, Dice(rng.randint(0, _MOST_SEED)))


@contextmanager
def open_mutator(jury: Jury, generator: Generator | None, seed: int) -> Iterator[Mutator]:
    """Opens a `Mutator`, which replays `generator` if the problem has no mutator hook or spec."""
    with ExitStack() as stack:
        replay = None
        if generator and not (jury.problem.mutator or jury.problem.spec):
            replay = stack.enter_context(replaying(jury.built, generator.part, seed))
        yield Mutator(jury, replay)
