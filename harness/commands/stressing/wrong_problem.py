"""Detects programs that were tested on the bundled problem by default, but are for another one."""

import re
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.problem.discovery.folder import Folder
from harness.problem.discovery.names import PartKind
from harness.problem.discovery.statement_files import draft_command, spec_to_draft, statement_beside
from harness.problem.model import Problem, ProgramPart
from harness.results.stress import Result
from harness.settings.limits import SOURCE_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import read_limited

_MIN_DISTINCTIVE_CONSTANT = 20
"""Smaller numbers occur in any program, so they say nothing about its problem."""
_CONSTANT_TOLERANCE = 0.1
"""The relative tolerance for matching a constant. Arrays are sized a little above a bound."""


def with_wrong_problem_advice(
    result: Result, problem: Problem, fails_first_sample: Callable[[], bool]
) -> Result:
    """Adds advice or a note to a result that fails at once, if it seems for another problem.

    `fails_first_sample` reruns the program. It is called only if a saved failure ran ahead of that
    sample.
    """
    example = result.counterexample
    solution = Path(result.submission)
    if example is None or result.diagnosis or not problem.corpus:
        return result
    on_sample = example.found.origin == problem.corpus[0].name
    if not (on_sample or example.found.number == 1):
        return result

    commands = [shlex.join(["ojstress", "test", result.submission])]
    clue = _part_beside(solution)
    if not clue:
        clue = _statement_beside(solution)
        if clue:
            commands.insert(0, draft_command(clue, spec_to_draft(solution)))
    if clue and (on_sample or fails_first_sample()):
        advice = (
            f"try `{'`, then `'.join(commands)}`: it fails the first sample of {problem.name}, "
            f"and the {clue.name} beside it suggests that it is for another problem"
        )
        plain = replace(example, facts=(), drawing=None, picture=None)
        return replace(result, advice=advice, counterexample=plain)

    if example.found.number == 1 and _lacks_the_constants(solution, problem):
        doubt = "if it is for another problem, use `ojstress test`, or give --ref or --problem"
        return replace(result, notes=(*result.notes, doubt))
    return result


def doubts_about_a_class(results: Sequence[Result], problem: Problem) -> tuple[str, ...]:
    """Returns a warning if several programs all fail the first case, with no known mistake."""
    failed = [(result, result.counterexample) for result in results if result.counterexample]
    at_once = all(example.found.number == 1 and not result.diagnosis for result, example in failed)
    if len(failed) < 2 or not at_once or any(result.as_expected for result in results):
        return ()
    return (
        f"no program passes the first case of {problem.name}, the built-in problem; "
        "if they are for another, give --case FOLDER or --problem DIR",
    )


def _part_beside(solution: Path) -> Path | None:
    """Returns a reference, generator or spec that lies beside the solution, if there is one."""
    with suppress(UsageError):
        kinds = (PartKind.REFERENCE, PartKind.GENERATOR, PartKind.SPEC)
        found = Folder(solution.parent).parts_for(solution, kinds)
        for paths in found.paths.values():
            for path in paths:
                return path
    return None


def _statement_beside(solution: Path) -> Path | None:
    with suppress(UsageError):
        return statement_beside(solution)
    return None


def _lacks_the_constants(solution: Path, problem: Problem) -> bool:
    """Returns whether the source has no number near any distinctive constant of the references."""
    references = (part.path for part in problem.references if isinstance(part, ProgramPart))
    try:
        constants: set[int] = set()
        for path in references:
            constants |= {n for n in _numbers(path) if n >= _MIN_DISTINCTIVE_CONSTANT}
        own = _numbers(solution)
    except UsageError:
        return False
    for constant in constants:
        if any(abs(n - constant) <= _CONSTANT_TOLERANCE * constant for n in own):
            return False
    return True


def _numbers(source: Path) -> set[int]:
    """Returns the integer literals of up to nine digits in a source file."""
    text = decode(read_limited(source, SOURCE_LIMIT_BYTES, "a source file")).text
    return set(map(int, re.findall(r"(?<![\w.])[0-9]{1,9}(?![0-9])", text)))
