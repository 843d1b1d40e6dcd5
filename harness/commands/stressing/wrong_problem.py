"""Signs that a program, tested on the bundled problem for want of any other, is not for it."""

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
from harness.system.files import decode, read_limited

_LEAST_TELLING_NUMBER = 20
_SLACK = 0.1
"""Programs size their arrays a little above a problem's bound."""


def with_wrong_problem_advice(
    result: Result, problem: Problem, fails_first_sample: Callable[[], bool]
) -> Result:
    """`fails_first_sample` is asked only if a saved failure ran ahead of that sample."""
    example, solution = result.counterexample, Path(result.submission)
    if example is None or result.diagnosis or not problem.corpus:
        return result
    on_sample = example.found.origin == problem.corpus[0].name
    if not (on_sample or example.found.number == 1):
        return result
    part, commands = _part_beside(solution), [shlex.join(["ojstress", "test", result.submission])]
    if not part and (part := _statement_beside(solution)):
        commands.insert(0, draft_command(part, spec_to_draft(solution)))
    if part and (on_sample or fails_first_sample()):
        advice = (
            f"try `{'`, then `'.join(commands)}`: it fails the first sample of {problem.name}, "
            f"and the {part.name} beside it suggests that it is for another problem"
        )
        plain = replace(example, facts=(), drawing=None, picture=None)
        return replace(result, advice=advice, counterexample=plain)
    if example.found.number == 1 and _lacks_the_constants(solution, problem):
        doubt = "if it is for another problem, use `ojstress test`, or give --ref or --problem"
        return replace(result, notes=(*result.notes, doubt))
    return result


def doubts_about_a_class(results: Sequence[Result], problem: Problem) -> tuple[str, ...]:
    """A warning if each of several programs fails at once, and for no known reason."""
    failed = [(each, each.counterexample) for each in results if each.counterexample]
    at_once = all(example.found.number == 1 and not each.diagnosis for each, example in failed)
    if not (failed[1:] and at_once) or any(each.as_expected for each in results):
        return ()
    return (
        f"no program passes the first case of {problem.name}, the built-in problem; "
        "if they are for another, give --case FOLDER or --problem DIR",
    )


def _part_beside(solution: Path) -> Path | None:
    with suppress(UsageError):
        kinds = (PartKind.REFERENCE, PartKind.GENERATOR, PartKind.SPEC)
        found = Folder(solution.parent).parts_for(solution, kinds)
        return next((path for paths in found.paths.values() for path in paths), None)
    return None


def _statement_beside(solution: Path) -> Path | None:
    with suppress(UsageError):
        return statement_beside(solution)
    return None


def _lacks_the_constants(solution: Path, problem: Problem) -> bool:
    """Whether it has no number near any of the larger ones in the problem's references."""
    references = (part.path for part in problem.references if isinstance(part, ProgramPart))
    try:
        constants = {n for path in references for n in _numbers(path) if n >= _LEAST_TELLING_NUMBER}
        own = _numbers(solution)
    except UsageError:
        return False
    return not any(abs(n - constant) <= _SLACK * constant for n in own for constant in constants)


def _numbers(source: Path) -> set[int]:
    text = decode(read_limited(source, SOURCE_LIMIT_BYTES, "a source file"))[0]
    return set(map(int, re.findall(r"(?<![\w.])[0-9]{1,9}(?![0-9])", text)))
