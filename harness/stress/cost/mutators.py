"""The ways to get from one input to a nearby one, from what the problem offers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from harness.inputs.choices.recording import Hung, Orders, Recording, Replay, Script
from harness.inputs.mutation import choices, text
from harness.inputs.mutation.sequences import continued, magnified, stretched
from harness.inputs.normalize import as_a_judge_gives
from harness.judging.generator_replay import replaying
from harness.judging.hook_calls import from_hook, guarded, to_hook
from harness.judging.jury import Jury
from harness.problem.model import Generator
from harness.rng import Rng
from harness.stress.cost.growth import Shape, if_valid

_MOST_MUTATED_CHOICES = 4000
_MOST_RESIZED_CHOICES = 700_000
_FRESH_STARTS = 12
_SPREADS = (0, 20, 60)
_RESIZINGS = ((False, continued), (False, magnified), (False, stretched), (True, continued))


class Candidate(NamedTuple):
    """An input, with the generator's choices that made it if those are known."""

    input: bytes
    recording: Recording | None = None


class Mutator:
    """Uses the problem's hook, or else its spec, or else a generator's choices and the bare text.

    Its inputs are valid if the problem's validator, where there is one, accepts them.
    """

    def __init__(self, jury: Jury, replay: Replay | None) -> None:
        self._jury = jury
        self._problem = problem = jury.problem
        self._replay = replay
        self.takes_any_input = bool(problem.mutator or problem.is_validated)

    def fresh(self, rng: Rng) -> list[Candidate]:
        """Small cases of the generator, with their choices."""
        made = (self._replayed({}, rng, spread=rng.choice(_SPREADS)) for _ in range(_FRESH_STARTS))
        return list(filter(None, made))

    def mutate(self, parent: Candidate, rng: Rng) -> Candidate | None:
        problem = self._problem
        if problem.mutator:
            with guarded("the mutator", parent.input):
                input = from_hook(problem.mutator(to_hook(parent.input), rng))
        elif problem.spec:
            input = problem.spec.mutate(parent.input, rng)
        elif parent.recording and not (problem.is_validated and rng.chance(0.5)):
            return self._replayed(choices.mutate_choices(parent.recording, rng), rng)
        else:
            input = text.mutate_text(parent.input, rng)
        return Candidate(as_a_judge_gives(input)) if input else None

    def shapes(self, candidate: Candidate) -> Iterator[tuple[int, Shape]]:
        """Ways to have the candidate's pattern at other sizes, each with its present size."""
        input, recording = candidate
        if self._problem.mutator:
            return  # Its own steps reach every size.
        if self.takes_any_input and (size := text.size_of_text(input)):
            for evenly, extend in _RESIZINGS:
                yield size, partial(self._resized_text, input, evenly, extend)
        if recording and (size := choices.size_of_choices(recording)):
            yield size, lambda size: self._resized(recording, size)

    def _resized_text(
        self, input: bytes, evenly: bool, extend: text.Extend, size: int
    ) -> bytes | None:
        return if_valid(self._jury, text.resized_text(input, size, evenly, extend))

    def _resized(self, recording: Recording, size: int) -> bytes | None:
        script = choices.resized_choices(recording, size)
        made = self._replayed(script, Rng(0), _MOST_RESIZED_CHOICES)
        return made and if_valid(self._jury, made.input)

    def _replayed(
        self, script: Script, rng: Rng, most_choices: int = _MOST_MUTATED_CHOICES, spread: int = 0
    ) -> Candidate | None:
        orders = Orders(script, most_choices, rng.randint(0, 1 << 30), spread)
        try:
            recording = self._replay(orders) if self._replay else None
        except Hung:
            return None
        return Candidate(as_a_judge_gives(recording.output), recording) if recording else None


@contextmanager
def open_mutator(jury: Jury, generator: Generator | None, seed: int) -> Iterator[Mutator]:
    with ExitStack() as stack:
        replay = None
        if generator and not (jury.problem.mutator or jury.problem.spec):
            replay = stack.enter_context(replaying(jury.built, generator.part, seed))
        yield Mutator(jury, replay)
