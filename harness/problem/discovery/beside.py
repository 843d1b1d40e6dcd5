"""All that is known of a solution's problem: from the flags, and else from what lies beside it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from harness.errors import UsageError
from harness.named_files import NamedFiles
from harness.options import ProblemOptions
from harness.problem.cases import given_cases
from harness.problem.cph import CphProblem, cph_files, read_cph
from harness.problem.discovery.folder import Folder
from harness.problem.discovery.names import PartKind
from harness.problem.discovery.samples import Samples, samples_for
from harness.problem.discovery.solution import last_edited, problem_folder_of
from harness.problem.statement import Statement, statement_in


@dataclass(frozen=True)
class Discovery:
    """A solution, and the options that lead to its problem. Finding them runs nobody's code."""

    solution: Path
    options: ProblemOptions
    samples: Samples
    statement: Statement
    warnings: tuple[str, ...] = ()


def solution_at(path: Path) -> Path:
    """A file is the solution. Of a folder, it is the one that was edited last."""
    if os.path.isdir(path):
        return last_edited(path)
    if not os.path.exists(path):
        raise UsageError(f"{path}: no such file; check the path")
    return path


def discover(solution: Path, given: ProblemOptions, case_paths: Sequence[Path] = ()) -> Discovery:
    """What is `given` wins, and is not looked for."""
    around = problem_folder_of(solution)
    folder = given.folder or around
    samples = Samples()
    if case_paths:
        named = given_cases(case_paths)
        samples = Samples(named.cases, named.warnings)
    elif not around:
        samples = samples_for(solution)
    if folder:
        return Discovery(
            solution, replace(given, folder=folder), samples, Statement(), samples.warnings
        )
    kinds = _kinds_wanted(given)
    parts = Folder(solution.parent).parts_for(solution, kinds)
    cph = read_cph(files[0]) if (files := cph_files(solution)) else None
    statement = statement_in(solution.parent) or _statement_of(cph)
    if statement.interactive and not case_paths:
        samples = Samples()  # They are dialogues, and no interactor's input.

    def one(kind: PartKind) -> Path | None:
        return next(iter(parts.paths.get(kind, ())), None)

    checker, tolerance = given.checker, given.tolerance
    if PartKind.CHECKER in kinds:
        checker = (cph and _checker_of(cph, solution)) or one(PartKind.CHECKER)
    if not (checker or given.compare):
        tolerance = tolerance or statement.tolerance
    spec = one(PartKind.SPEC)
    warnings = (*samples.warnings, *parts.warnings)
    try:
        named_files = NamedFiles(statement.input_file, statement.output_file)
    except UsageError as error:  # The names come from a web page.
        named_files = NamedFiles()
        warnings += (f"{statement.path}: {error}. Until then, neither file is used",)
    options = replace(
        given,
        references=given.references or parts.paths.get(PartKind.REFERENCE, ()),
        generators=given.generators or tuple(map(str, parts.paths[PartKind.GENERATOR])),
        spec=str(spec) if spec else given.spec,
        validator=given.validator or one(PartKind.VALIDATOR),
        interactor=given.interactor or one(PartKind.INTERACTOR),
        checker=checker,
        tolerance=tolerance,
        judge=given.judge or statement.known_judge,
        input_file=given.input_file or named_files.input,
        output_file=given.output_file or named_files.output,
        time_limit=given.time_limit or statement.time_limit,
        memory_limit_mb=given.memory_limit_mb or statement.memory_limit_mb,
    )
    return Discovery(solution, options, samples, statement, warnings)


def _kinds_wanted(given: ProblemOptions) -> list[PartKind]:
    settled = {
        PartKind.REFERENCE: given.references or given.no_references,
        PartKind.GENERATOR: given.generators,
        PartKind.SPEC: given.spec,
        PartKind.CHECKER: given.checker or given.compare or given.tolerance or given.ignore_case,
        PartKind.VALIDATOR: given.validator,
        PartKind.INTERACTOR: given.interactor,
    }
    return [kind for kind, is_settled in settled.items() if not is_settled]


def _statement_of(cph: CphProblem | None) -> Statement:
    if cph is None:
        return Statement()
    return Statement(
        url=cph.url,
        time_limit=cph.time_limit_seconds,
        memory_limit_mb=cph.memory_limit_mb,
        interactive=cph.interactive,
        path=cph.path,
    )


def _checker_of(cph: CphProblem, solution: Path) -> Path | None:
    """CPH runs one on the input and the output, as we do. Its path may be from before a move."""
    if cph.checker is None:
        return None
    folder = solution.parent
    for path in (folder / cph.checker, folder / PureWindowsPath(cph.checker).name):
        if os.path.isfile(path):
            return path
    raise UsageError(f"{cph.path}: its checker {cph.checker} is gone; name it with --checker")
