"""Generators, validators and checkers that are Python hooks, in the roles of roles.py."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.errors import CheckerFault, ProblemFault
from harness.hooks import InvalidInput, Rng
from harness.judging.parts.hook_calls import from_hook, guarded, to_hook
from harness.problem.hook_import import describe
from harness.problem.model import HookPart
from harness.text import visible

CHECKER_SUMMARY = "a checker hook must return why the output is wrong, and None only to accept it"


@dataclass(frozen=True)
class HookGenerator:
    """A function from an Rng to an input."""

    part: HookPart

    def __call__(self, seeds: Sequence[int]) -> list[bytes]:
        inputs = []
        with guarded("a generator") as call:
            for seed in seeds:
                call.who = f"the generator {self.part.name}, on seed {seed},"
                inputs.append(from_hook(self.part.function(Rng(seed))))
        return inputs


@dataclass(frozen=True)
class HookValidator:
    """A function that raises InvalidInput for an input that breaks a rule."""

    part: HookPart

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[InvalidInput | None]:
        objections: list[InvalidInput | None] = []
        with guarded(f"the validator {self.part.name}") as call:
            # Assigning to `call.input` lets an error name the input that caused it.
            for call.input in inputs:
                try:
                    if self.part.function(to_hook(call.input)) is False:
                        raise InvalidInput(f"{self.part.name} returned False")
                    objections.append(None)
                except InvalidInput as objection:
                    objections.append(objection)
                except AssertionError as error:  # A failed `assert` refuses, as in a program.
                    objections.append(InvalidInput(f"{self.part.name} says: {describe(error)}"))
        return objections

    def seems_valid(self, input: bytes) -> bool:
        return self([input], cold=False) == [None]


@dataclass(frozen=True)
class HookChecker:
    """A function from an input, an output and the answer to the reason why the output is wrong."""

    part: HookPart

    def __call__(
        self, attempts: Sequence[tuple[bytes, bytes, bytes]], cold: bool
    ) -> list[str | None]:
        return [self._check(*attempt) for attempt in attempts]

    def _check(self, input: bytes, output: bytes, answer: bytes) -> str | None:
        try:
            with guarded(f"the checker {self.part.name}"):
                reason = self.part.function(to_hook(input), to_hook(output), to_hook(answer))
                if reason is None:
                    return None
                return visible(from_hook(reason)) or "it is wrong"
        except ProblemFault as fault:
            message = f"{fault}; {CHECKER_SUMMARY}"
            raise CheckerFault(message, input, {"output": output, "answer": answer}) from None
