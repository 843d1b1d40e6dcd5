"""A problem's programs, built once, each with the limits of its role."""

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
_LEAST_REFERENCE_SECONDS = 30
_PARTIAL_CREDIT = re.compile(rb"\b_pc\s*\(|partially correct")


@dataclass(frozen=True)
class BuiltProblem:
    """A problem with its programs built. Each process opens its own Jury on it."""

    problem: Problem
    scratch: Path
    runnables: dict[ProgramPart, Runnable]

    @classmethod
    def prepare(cls, problem: Problem, scratch: Path, warm: bool, jobs: int = 1) -> "BuiltProblem":
        uses = dict(_uses(problem, warm))
        # Parts that differ only in their arguments share a build, and a warm server if they can.
        shared = {part: (replace(part, arguments=()), use) for part, use in uses.items()}
        seeded = {program for program, use in shared.values() if use.is_seeded}

        def prepare(program: ProgramPart) -> dict[_Use, Runnable]:
            built = build_part(program, problem, Builder(scratch), program in seeded)
            own = {use for each, use in shared.values() if each == program}
            return {use: _runnable(built, use) for use in own}

        programs = list(dict.fromkeys(program for program, _ in shared.values()))
        ready = dict(zip(programs, in_parallel(prepare, programs, jobs), strict=True))
        return cls(problem, scratch, {part: ready[key][use] for part, (key, use) in shared.items()})


class _Use(NamedTuple):
    """How a program is run."""

    limits: Limits
    warm: bool
    argument_count: int
    is_seeded: bool = False


def _uses(problem: Problem, warm: bool) -> Iterator[tuple[ProgramPart, _Use]]:
    """A program that has two roles is run as the later one says."""

    def each(parts: Iterable[object], use: _Use) -> Iterator[tuple[ProgramPart, _Use]]:
        for part in parts:
            if isinstance(part, ProgramPart):
                yield part, use._replace(argument_count=use.argument_count + len(part.arguments))

    output_bytes = max(OUTPUT_LIMIT_BYTES, problem.limits.output_bytes)
    solver = Limits(reference_seconds(problem), _PART_MEMORY_BYTES, output_bytes)
    checkers = [problem.checker]
    if isinstance(problem.checker, ProgramPart):
        variants = {case.checker_arguments for case in problem.corpus}
        checkers += [replace(problem.checker, arguments=v) for v in variants if v is not None]
    validators = {part for case in problem.corpus for part in case.validators}
    yield from each((case.source for case in problem.corpus), _Use(solver, False, 0))
    yield from each((g.part for g in problem.generators), _Use(GENERATOR_LIMITS, warm, 1, True))
    yield from each([problem.completer], _Use(GENERATOR_LIMITS, warm, 1, True))
    yield from each(
        (*problem.references, problem.oracle), _Use(solver, warm and not problem.interactor, 0)
    )
    yield from each((*validators, *problem.validators), _Use(_HELPER_LIMITS, warm, 0))
    yield from each(checkers, _Use(_HELPER_LIMITS, warm, 3))
    yield from each([problem.interactor], _Use(_HELPER_LIMITS, False, 3))


def _runnable(program: Program, use: _Use) -> Runnable:
    # testlib's `_pc(0)` exits as if it accepted, and only a cold run keeps what it says.
    warm = use.warm and not _PARTIAL_CREDIT.search(program.source.content)
    return Runnable.prepare(program, use.limits, warm, use.argument_count)


def reference_seconds(problem: Problem) -> float:
    generous = max(_LEAST_REFERENCE_SECONDS, 10 * problem.limits.cpu_seconds)
    return problem.reference_seconds or generous
