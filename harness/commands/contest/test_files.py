"""The files that a run of `test` would read, for `--watch`."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from harness.commands.contest.watch import Uses
from harness.commands.preparing.build_settings import (
    BuildSettings,
    files_of_part,
    files_of_submission,
)
from harness.commands.stressing.request import Request
from harness.errors import UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import NO_JUDGE, language_of
from harness.judging.evaluation.submission import Submission
from harness.problem.discovery.beside import Discovery, discover, solution_at
from harness.problem.discovery.solution import levels_below
from harness.problem.generator_commands import split_command
from harness.problem.model import Problem, ProgramPart
from harness.problem.user_defaults import defaults_path

_MOST_FILES = 5000
_DEEPEST_FOLDER = 4
_DATA_SUFFIXES = (".yaml", ".spec", ".in", ".out", ".ans", ".a", ".h", ".hpp")
"""Not all files of a problem folder count, or writing a report there would start the next run."""


def files_used(request: Request) -> Uses:
    """It raises nothing: while a run would only complain, what counts is the complaint."""
    start = Path(*request.paths)
    folders, files = {start.parent}, {defaults_path()}
    if os.path.isdir(start):
        folders = {folder for level in islice(levels_below(start), 2) for folder in level}
    try:
        files.add(solution := solution_at(start))
        found = discover(solution, request.problem, request.case_paths)
        files.update(_programs(found, request.with_user_defaults()), _data(found))
        complaints = found.warnings
    except (UsageError, OSError) as error:
        complaints = (str(error),)
    return Uses(frozenset(files), frozenset(folders), complaints)


def _programs(found: Discovery, request: Request) -> Iterator[Path]:
    options = found.options
    bare = Problem("", "", judge=options.judge, include=options.include)
    settings = BuildSettings(request, bare, NO_JUDGE)
    include = settings.problem.include
    build = BuildOptions(request.compiler_flags or ())
    solution = Submission(found.solution, "", language=request.language, options=build, own=True)
    yield from files_of_submission(settings.applied(solution), include)
    generators = (Path(split_command(command)[0]) for command in options.generators)
    others = filter(
        None, (options.checker, options.completer, options.validator, options.interactor)
    )
    for path in (*options.references, *generators, *others):
        yield from files_of_part(ProgramPart(path), include)


def _data(found: Discovery) -> Iterator[Path]:
    options = found.options
    yield from found.samples.files
    yield from (tool.path for tool in found.tools)
    if found.statement.path:
        yield found.statement.path
    if options.spec and os.path.isfile(options.spec):
        yield Path(options.spec)
    if options.folder:
        if options.folder.is_dir():
            folder = options.folder
        else:
            folder = options.folder.parent
        yield from islice(_files_under(folder, _DEEPEST_FOLDER), _MOST_FILES)


def _files_under(folder: Path, depth: int) -> Iterator[Path]:
    for path in sorted(folder.glob("[!.#]*")):
        if os.path.isdir(path):
            yield from _files_under(path, depth - 1) if depth else ()
        elif path.suffix in _DATA_SUFFIXES or path.name.isdigit() or language_of(path):
            yield path
