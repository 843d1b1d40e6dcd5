"""A problem's parts as callables, whether each is a program, a hook or a comparison.

Each works on a batch, and raises ProblemFault if the part misbehaves. With `cold`, a program runs
in a new process for each item. A new kind of part is a class with one of these signatures, and a
line in the function below that makes its role.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from harness.errors import ProblemFault
from harness.hooks import InvalidInput
from harness.inputs.normalize import as_a_judge_gives
from harness.judging.jury.built_problem import reference_seconds
from harness.judging.parts import hook_parts, program_parts
from harness.judging.parts.completers import HookCompleter, ProgramCompleter
from harness.judging.parts.interactor import InteractiveSolver, Interactor
from harness.judging.parts.program_checker import Attempt, ProgramChecker
from harness.judging.parts.programs import PartRunners
from harness.judging.parts.solvers import Answer, HookSolver, ProgramSolver
from harness.problem.comparison import Comparison, icpc_comparison
from harness.problem.model import HookPart, Part, Problem
from harness.settings.limits import INPUT_LIMIT_BYTES
from harness.system.files import read_limited
from harness.system.hashing import key_of

Generate = Callable[[Sequence[int]], list[bytes]]
"""Makes an input of each seed."""


class Validate(Protocol):
    """Gives, for each input, the rule that it breaks or None."""

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> Sequence[InvalidInput | None]: ...

    def seems_valid(self, input: bytes) -> bool:
        """A quick check whose refusal is not confirmed, for an input that can be dropped."""


class Complete(Protocol):
    """Turns an input of the spec into one that keeps the problem's promises, or raises Refusal."""

    def __call__(self, input: bytes) -> bytes: ...

    def try_complete(self, input: bytes) -> bytes | None:
        """Like a call, but returns None if the completer refuses the input or takes long."""


class Solve(Protocol):
    """Gives the answer to each input."""

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[bytes]: ...

    def within(
        self, inputs: Sequence[bytes], seconds: float, deadline: float = math.inf
    ) -> Iterator[Answer | ProblemFault]:
        """Like a call, but yields a fault for each input that crashes or exceeds `seconds`."""


class Check(Protocol):
    """Gives, for each output, why it is wrong, or else None or an empty `Scored`."""

    def __call__(self, attempts: Sequence[Attempt], cold: bool) -> list[str | None]: ...


def generator_of(part: Part, runners: PartRunners) -> Generate:
    if isinstance(part, HookPart):
        return hook_parts.HookGenerator(part)
    return program_parts.ProgramGenerator(part, runners)


def validators_of(problem: Problem, runners: PartRunners) -> list[Validate]:
    return [validator_of(part, runners) for part in problem.validators]


def validator_of(part: Part, runners: PartRunners) -> Validate:
    if isinstance(part, HookPart):
        return hook_parts.HookValidator(part)
    return program_parts.ProgramValidator(part, runners)


def completer_of(problem: Problem, runners: PartRunners) -> Complete | None:
    part = problem.completer
    if part is None:
        return None
    if isinstance(part, HookPart):
        return HookCompleter(part)
    return ProgramCompleter(runners[part])


def solver_of(part: Part, problem: Problem, runners: PartRunners) -> Solve:
    if isinstance(part, HookPart):
        return HookSolver(part, reference_seconds(problem))
    if problem.interactor:
        return InteractiveSolver(Interactor(problem.interactor, runners), runners[part])
    return ProgramSolver(runners[part])


def checker_with(
    problem: Problem, runners: PartRunners, arguments: tuple[str, ...] | None
) -> Check:
    """Returns the checker with a case's own `arguments`, or with its usual ones for None."""
    if problem.interactor and not problem.checker:
        return _interactor_has_ruled
    part = problem.checker
    if part is None:
        if arguments is None:
            return _Compare(problem.comparison)
        return _Compare(icpc_comparison(arguments))
    if isinstance(part, HookPart):
        return hook_parts.HookChecker(part)
    if arguments is not None:
        part = replace(part, arguments=arguments)
    return ProgramChecker(part, runners, problem.comparison)


def checker_of(problem: Problem, runners: PartRunners) -> Check:
    """Returns the problem's checker, which uses a corpus case's own arguments on its input."""
    usual = checker_with(problem, runners, None)
    checks_by_file = {
        case.source: checker_with(problem, runners, case.checker_arguments)
        for case in problem.corpus
        if case.checker_arguments is not None and isinstance(case.source, Path)
    }
    if checks_by_file:
        return _CheckByInput(usual, checks_by_file)
    return usual


@dataclass(frozen=True)
class _CheckByInput:
    """Picks the checker by the input's hash, as some of a package's cases have their own."""

    usual: Check
    by_file: Mapping[Path, Check]

    def __call__(self, attempts: Sequence[Attempt], cold: bool) -> list[str | None]:
        checks = (self._by_key.get(key_of(input), self.usual) for input, _, _ in attempts)
        return [check([attempt], cold)[0] for check, attempt in zip(checks, attempts, strict=True)]

    @cached_property
    def _by_key(self) -> dict[str, Check]:
        return {
            key_of(as_a_judge_gives(read_limited(path, INPUT_LIMIT_BYTES, "an input file"))): check
            for path, check in self.by_file.items()
        }


def _interactor_has_ruled(attempts: Sequence[Attempt], cold: bool) -> list[str | None]:
    """Accepts everything: with no checker, the interactor's ruling is final."""
    return [None] * len(attempts)


class _Compare(NamedTuple):
    """The `Check` of a problem with no checker, which compares each output with the answer."""

    comparison: Comparison

    def __call__(self, attempts: Sequence[Attempt], cold: bool) -> list[str | None]:
        difference = self.comparison.difference
        return [
            None if output == answer else difference(output, answer, input)
            for input, output, answer in attempts
        ]
