"""Assembles a solution's problem from the flags, and from the files that lie beside it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from harness.errors import UsageError
from harness.problem.cases import given_cases
from harness.problem.comparison import FIRST_LINE
from harness.problem.discovery.folder import Folder
from harness.problem.discovery.names import PartKind
from harness.problem.discovery.samples import Samples, samples_for
from harness.problem.discovery.solution import last_edited, problem_folder_of
from harness.problem.statement import Statement, statement_in
from harness.problem.tools import tool_files
from harness.problem.tools.tool_file import ToolFile
from harness.settings.named_files import NamedFiles
from harness.settings.options import ProblemOptions


@dataclass(frozen=True)
class Discovery:
    """A solution, and the options that lead to its problem. Finding them runs nobody's code."""

    solution: Path
    options: ProblemOptions
    samples: Samples
    statement: Statement
    warnings: tuple[str, ...] = ()
    tools: tuple[ToolFile, ...] = ()

    @property
    def has_cphs_checker(self) -> bool:
        """Whether the checker is the one that a CPH file names, even if a flag gave its path."""
        checker = self.options.checker
        names = [PureWindowsPath(tool.checker).name for tool in self.tools if tool.checker]
        return checker is not None and checker.name in names


def solution_at(path: Path) -> Path:
    """Returns `path` if it is a file. For a folder, returns the solution that was edited last."""
    if os.path.isdir(path):
        return last_edited(path)
    if not os.path.exists(path):
        raise UsageError(f"{path}: no such file; check the path")
    return path


def discover(solution: Path, given: ProblemOptions, case_paths: Sequence[Path] = ()) -> Discovery:
    """Finds the solution's samples, parts and limits. What is `given` is not looked for."""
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

    kinds = _kinds_to_look_for(given)
    parts = Folder(solution.parent).parts_for(solution, kinds)
    tools = tool_files(solution)
    statement = _statement_of(solution, tools)
    if statement.interactive and not case_paths:
        samples = Samples()  # They are dialogues, and no interactor's input.

    def found_part(kind: PartKind) -> Path | None:
        paths = parts.paths.get(kind)
        if not paths:
            return None
        return paths[0]

    checker, tolerance = given.checker, given.tolerance
    if PartKind.CHECKER in kinds:
        checkers = filter(None, (_checker_of(tool, solution) for tool in tools))
        checker = next(checkers, None) or found_part(PartKind.CHECKER)
        _require_a_rule(tools, solution, checker)
    if not checker and given.compare in (None, FIRST_LINE):
        tolerance = tolerance or statement.tolerance

    spec = found_part(PartKind.SPEC)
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
        validator=given.validator or found_part(PartKind.VALIDATOR),
        completer=given.completer or found_part(PartKind.COMPLETER),
        interactor=given.interactor or found_part(PartKind.INTERACTOR),
        checker=checker,
        tolerance=tolerance,
        judge=given.judge or statement.known_judge,
        input_file=given.input_file or named_files.input,
        output_file=given.output_file or named_files.output,
        time_limit=given.time_limit or statement.time_limit,
        memory_limit_mb=given.memory_limit_mb or statement.memory_limit_mb,
    )
    return Discovery(solution, options, samples, statement, warnings, tools)


def _kinds_to_look_for(given: ProblemOptions) -> list[PartKind]:
    """Returns the kinds of part that no flag has settled."""
    settled = {
        PartKind.REFERENCE: given.references or given.no_references,
        PartKind.GENERATOR: given.generators,
        PartKind.SPEC: given.spec,
        PartKind.CHECKER: given.checker or given.compare or given.tolerance or given.ignore_case,
        PartKind.VALIDATOR: given.validator,
        PartKind.COMPLETER: given.completer,
        PartKind.INTERACTOR: given.interactor,
    }
    return [kind for kind, is_settled in settled.items() if not is_settled]


def _statement_of(solution: Path, tools: Sequence[ToolFile]) -> Statement:
    """Merges statement.yaml and the tools' files. For each field, the first to state it wins."""
    found = (statement_in(solution.parent), *(tool.statement for tool in tools))
    merged = Statement()
    for statement in reversed([*filter(None, found)]):
        stated = {key: value for key, value in vars(statement).items() if value}
        merged = replace(merged, **stated)
    return merged


def _checker_of(tool: ToolFile, solution: Path) -> Path | None:
    """Returns the checker that a tool's file names, or None if there is no such file.

    The stored path may be from before a move, so its bare name is also tried beside the solution.
    """
    if tool.checker is None:
        return None
    folder = solution.parent
    paths = (folder / tool.checker, folder / PureWindowsPath(tool.checker).name)
    return next(filter(os.path.isfile, paths), None)


def _require_a_rule(tools: Sequence[ToolFile], solution: Path, checker: Path | None) -> None:
    """Raises UsageError if a tool's file asks for a way of judging that is not available.

    Plain comparison in its place could accuse a right program.
    """
    for tool in tools:
        if tool.checker and not _checker_of(tool, solution):
            raise UsageError(
                f"{tool.path}: its checker {tool.checker} is gone; name it with --checker"
            )
        if tool.unknown_judge and not checker:
            raise UsageError(
                f"{tool.path}: {tool.unknown_judge}, which ojstress cannot follow; "
                "give --checker, or --compare tokens if only one answer is right"
            )
