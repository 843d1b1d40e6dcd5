"""Builds a problem's programs once, and gives each the limits of its role."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from harness.execution.build import Program
from harness.execution.builder import Builder
from harness.execution.runner import Runnable
from harness.judging.parts.programs import build_part
from harness.problem.model import Problem, ProgramPart
from harness.settings.limits import INPUT_LIMIT_BYTES, MB, OUTPUT_LIMIT_BYTES, Limits
from harness.system.workers import in_parallel

_PART_MEMORY_BYTES = 2000 * MB
GENERATOR_LIMITS = Limits(10, _PART_MEMORY_BYTES, INPUT_LIMIT_BYTES)
_HELPER_LIMITS = Limits(20, _PART_MEMORY_BYTES)
"""The limits of validators, checkers and interactors."""
_LEAST_REFERENCE_SECONDS = 30
_REFERENCE_TIME_FACTOR = 10
"""By default a reference gets this multiple of the time limit, as it may be a brute force."""
_PARTIAL_CREDIT = re.compile(rb"\b_pc\s*\(|partially correct")
"""Matches the source of a testlib checker that may give partial credit."""


@dataclass(frozen=True)
class BuiltProblem:
    """A problem with its programs built. Each process opens its own Jury on it."""

    problem: Problem
    scratch: Path
    runnables: dict[ProgramPart, Runnable]

    @classmethod
    def prepare(cls, problem: Problem, scratch: Path, warm: bool, jobs: int = 1) -> "BuiltProblem":
        """Builds all the problem's programs, `jobs` at a time."""
        uses = dict(_uses(problem, warm))
        # Parts that differ only in their arguments share a build, and a warm server if they can.
        builds = {part: (replace(part, arguments=()), use) for part, use in uses.items()}
        seeded_programs = {program for program, use in builds.values() if use.is_seeded}

        def prepare(program: ProgramPart) -> dict[_Use, Runnable]:
            built = build_part(program, problem, Builder(scratch), program in seeded_programs)
            program_uses = {use for other, use in builds.values() if other == program}
            return {use: _runnable(built, use) for use in program_uses}

        programs = list(dict.fromkeys(program for program, _ in builds.values()))
        by_program = dict(zip(programs, in_parallel(prepare, programs, jobs), strict=True))
        runnables = {part: by_program[program][use] for part, (program, use) in builds.items()}
        return cls(problem, scratch, runnables)


class _Use(NamedTuple):
    """How a program is run."""

    limits: Limits
    warm: bool
    argument_count: int
    """How many command-line arguments it gets, such as a seed or a checker's three paths."""
    is_seeded: bool = False
    """Whether it takes a seed, as generators and completers do."""


def _uses(problem: Problem, warm: bool) -> Iterator[tuple[ProgramPart, _Use]]:
    """Yields each program with its use. If it has two roles, the later one wins."""

    def programs(parts: Iterable[object], use: _Use) -> Iterator[tuple[ProgramPart, _Use]]:
        for part in parts:
            if isinstance(part, ProgramPart):
                yield part, use._replace(argument_count=use.argument_count + len(part.arguments))

    output_bytes = max(OUTPUT_LIMIT_BYTES, problem.limits.output_bytes)
    solver_limits = Limits(reference_seconds(problem), _PART_MEMORY_BYTES, output_bytes)
    checkers = [problem.checker]
    if isinstance(problem.checker, ProgramPart):
        variants = {case.checker_arguments for case in problem.corpus}
        for arguments in variants:
            if arguments is not None:
                checkers.append(replace(problem.checker, arguments=arguments))
    validators = {part for case in problem.corpus for part in case.validators}

    with_seed = _Use(GENERATOR_LIMITS, warm, argument_count=1, is_seeded=True)
    as_reference = _Use(solver_limits, warm and not problem.interactor, argument_count=0)
    case_sources = (case.source for case in problem.corpus)
    yield from programs(case_sources, _Use(solver_limits, warm=False, argument_count=0))
    yield from programs((generator.part for generator in problem.generators), with_seed)
    yield from programs([problem.completer], with_seed)
    yield from programs((*problem.references, problem.oracle), as_reference)
    yield from programs(
        (*validators, *problem.validators), _Use(_HELPER_LIMITS, warm, argument_count=0)
    )
    yield from programs(checkers, _Use(_HELPER_LIMITS, warm, argument_count=3))
    yield from programs([problem.interactor], _Use(_HELPER_LIMITS, warm=False, argument_count=3))


def _runnable(program: Program, use: _Use) -> Runnable:
    # testlib's `_pc(0)` has the exit code of an accepted output. Only its message on stderr tells
    # the two apart, and only a cold run keeps that.
    warm = use.warm and not _PARTIAL_CREDIT.search(program.source.content)
    return Runnable.prepare(program, use.limits, warm, use.argument_count)


def reference_seconds(problem: Problem) -> float:
    """Returns the references' time limit: the user's, or else a generous default."""
    generous = max(_LEAST_REFERENCE_SECONDS, _REFERENCE_TIME_FACTOR * problem.limits.cpu_seconds)
    return problem.reference_seconds or generous
