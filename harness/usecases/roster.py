"""Finding the programs that a run is about."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import language_named, language_of
from harness.files import STDIN
from harness.problem.cases import natural_order
from harness.problem.model import Problem, ProgramPart
from harness.results import Role
from harness.trials.entrant import Entrant

_NOT_SUBMISSIONS = frozenset({"__pycache__", "node_modules", "__MACOSX"})


def submissions(
    names: Sequence[str], language: str | None, options: BuildOptions
) -> tuple[list[Entrant], tuple[str, ...]]:
    """The programs at or below the given paths, and the other files, which are skipped."""
    entrants: list[Entrant] = []
    skipped: list[str] = []
    for name in names:
        if name == str(STDIN) or not os.path.isdir(name):
            entrants.append(Entrant(Path(name), name, language=language, options=options))
            continue
        programs, others = _sorted_out(name)
        if not programs:
            raise UsageError(f"{name}: holds no programs; check the folder and the extensions")
        skipped += others
        for file in programs:
            implied = language_of(Path(file))
            chosen = language if implied and _same_files(language, implied.file) else None
            entrants.append(Entrant(Path(file), file, language=chosen, options=options))
    return entrants, tuple(skipped)


def own_solutions(problem: Problem, options: BuildOptions) -> list[Entrant]:
    """The problem's contenders, and then its known-wrong programs."""
    name = problem.name_of
    entrants = [
        Entrant(path, name(ProgramPart(path)), Role.CONTENDER, options=options)
        for path in problem.contenders
    ]
    for wrong in problem.known_wrong:
        part = wrong.part
        own = replace(options, flags=part.flags, sanitize=options.sanitize or wrong.sanitize)
        entrants.append(
            Entrant(part.path, name(part), Role.KNOWN_WRONG, wrong.verdicts, part.language, own)
        )
    return entrants


def _sorted_out(folder: str) -> tuple[list[str], list[str]]:
    """Programs, and other files. What cannot be read counts as a program, so that it gets a row."""
    programs: list[str] = []
    others: list[str] = []
    for parent, folders, files in os.walk(folder, onerror=lambda e: programs.append(e.filename)):
        folders[:] = [n for n in folders if not n.startswith(".") and n not in _NOT_SUBMISSIONS]
        others += filter(os.path.islink, (os.path.join(parent, name) for name in folders))
        for file in (os.path.join(parent, name) for name in files):
            (programs if _is_program(Path(file), Path(folder)) else others).append(file)
    return sorted(programs, key=natural_order), sorted(others, key=natural_order)


def _is_program(path: Path, folder: Path) -> bool:
    # A link out of the folder would show a private file's lines in the compiler's errors.
    inside = Path(os.path.realpath(path)).is_relative_to(folder.resolve())
    plain = os.path.isfile(path) or not os.path.lexists(path)
    return inside and plain and not path.name.startswith(".") and bool(language_of(path))


def _same_files(language: str | None, file: str) -> bool:
    """In a folder, `--lang pypy` is meant for the Python files alone."""
    return language is not None and language_named(language).file == file
