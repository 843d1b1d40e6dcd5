"""A problem's programs, built once, each with the limits of its role."""

from dataclasses import dataclass
from pathlib import Path

from harness.execution.runner import Runnable
from harness.execution.workshop import Workshop
from harness.jury.parts import prepare_part
from harness.limits import INPUT_LIMIT_BYTES, MB, Limits
from harness.problem.model import Problem, ProgramPart
from harness.workers import in_parallel

_PART_MEMORY_BYTES = 2000 * MB
GENERATOR_LIMITS = Limits(10, _PART_MEMORY_BYTES, INPUT_LIMIT_BYTES)
_HELPER_LIMITS = Limits(20, _PART_MEMORY_BYTES)
_LEAST_REFERENCE_SECONDS = 30


@dataclass(frozen=True)
class Panel:
    """A problem with its programs built. Each process opens its own Jury on it."""

    problem: Problem
    scratch: Path
    runnables: dict[ProgramPart, Runnable]

    @classmethod
    def prepare(cls, problem: Problem, scratch: Path, warm: bool, jobs: int = 1) -> "Panel":
        solver_limits = Limits(reference_seconds(problem), _PART_MEMORY_BYTES)
        wanted: list[tuple[object, Limits, bool, int]] = [
            *((generator.part, GENERATOR_LIMITS, warm, 1) for generator in problem.generators),
            *((case.source, solver_limits, False, 0) for case in problem.corpus),
            *((part, solver_limits, warm, 0) for part in (*problem.references, problem.oracle)),
            (problem.validator, _HELPER_LIMITS, warm, 0),
            (problem.checker, _HELPER_LIMITS, warm, 3),
        ]
        programs = {want[0]: want[1:] for want in wanted if isinstance(want[0], ProgramPart)}

        def prepare(part: ProgramPart) -> Runnable:
            return prepare_part(part, problem, Workshop(scratch), *programs[part])

        built = in_parallel(prepare, list(programs), jobs)
        return cls(problem, scratch, dict(zip(programs, built, strict=True)))


def reference_seconds(problem: Problem) -> float:
    generous = max(_LEAST_REFERENCE_SECONDS, 10 * problem.limits.cpu_seconds)
    return problem.reference_seconds or generous
