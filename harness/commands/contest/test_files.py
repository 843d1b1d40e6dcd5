"""Lists the files that a run of `test` would read, so that `--watch` can watch them."""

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

# These two bound the scan of a problem folder, which is repeated at every check for changes.
_MOST_FILES = 5000
_DEEPEST_FOLDER = 4
_DATA_SUFFIXES = (".yaml", ".spec", ".in", ".out", ".ans", ".a", ".h", ".hpp")
"""The data files that are watched in a problem folder.

Other files are ignored, or writing a report there would start the next run.
"""


def files_used(request: Request) -> Uses:
    """Returns the files and folders to watch.

    If `test` could not run, its error is returned as a complaint instead of being raised, so that
    mending the cause counts as a change.
    """
    start = Path(*request.paths)
    folders = {start.parent}
    files = {defaults_path()}
    if os.path.isdir(start):
        folders = {folder for level in islice(levels_below(start), 2) for folder in level}
    try:
        solution = solution_at(start)
        files.add(solution)
        found = discover(solution, request.problem, request.case_paths)
        files.update(_program_files(found, request.with_user_defaults()), _data_files(found))
        complaints = found.warnings
    except (UsageError, OSError) as error:
        complaints = (str(error),)
    return Uses(frozenset(files), frozenset(folders), complaints)


def _program_files(found: Discovery, request: Request) -> Iterator[Path]:
    """Yields the sources of the solution and of each part, with their headers and modules."""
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


def _data_files(found: Discovery) -> Iterator[Path]:
    """Yields the samples, editor tools' files, statement, spec and problem folder's files."""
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
            if depth:
                yield from _files_under(path, depth - 1)
        elif path.suffix in _DATA_SUFFIXES or path.name.isdigit() or language_of(path):
            yield path
