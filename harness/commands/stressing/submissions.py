"""Finds the programs to test: the user's files and folders, or the problem's own solutions."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harness.commands.stressing.handed_in import unusable_entries
from harness.errors import UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import language_named, language_of
from harness.judging.evaluation.submission import Submission
from harness.problem.case_names import natural_order
from harness.problem.model import Problem, ProgramPart
from harness.results.stress import Role
from harness.system.files import STDIN

_NOT_SUBMISSIONS = frozenset({"__pycache__", "node_modules", "__MACOSX"})


def find_submissions(
    names: Sequence[str], language: str | None, options: BuildOptions
) -> tuple[list[Submission], tuple[str, ...]]:
    """Returns the programs at or below the given paths, and the other files, which are skipped."""
    found: list[Submission] = []
    skipped: list[str] = []
    for name in names:
        if name == str(STDIN) or not os.path.isdir(name):
            found.append(Submission(Path(name), name, language=language, options=options, own=True))
            continue

        programs, others = _split_programs_and_others(name)
        if not programs:
            raise UsageError(f"{name}: holds no programs; check the folder and the extensions")
        skipped += others
        unusable = unusable_entries(name, programs, others)
        for file in sorted([*programs, *unusable], key=natural_order):
            if file in unusable:
                found.append(Submission(Path(file), file, unusable=unusable[file]))
                continue
            # In a folder, `--lang pypy` is meant for the Python files alone.
            implied = language_of(Path(file))
            chosen = None
            if implied and _uses_source_name(language, implied.file):
                chosen = language
            found.append(Submission(Path(file), file, language=chosen, options=options))
    return found, tuple(skipped)


def as_declared(submissions: Sequence[Submission], problem: Problem) -> list[Submission]:
    """Adjusts the submissions that are a package's own solutions to what the package declares.

    Each gets its declared language, and the files of a solution that is a folder become one
    submission.
    """
    if not problem.is_package:
        return list(submissions)
    parts = (*problem.references, *problem.accepted, *(w.part for w in problem.known_wrong))
    by_path = {part.home.resolve(): part for part in parts if isinstance(part, ProgramPart)}
    declared: list[Submission] = []
    for submission in (_as_package_solution(each, by_path) for each in submissions):
        if (
            submission.unusable
            and problem.root
            and problem.root in submission.path.resolve().parents
        ):
            continue  # The package's reader has already warned of what it leaves out.
        # The files of one folder are adjacent, and have all become the same submission.
        if submission.own or submission not in declared[-1:]:
            declared.append(submission)
    return declared


def _as_package_solution(submission: Submission, by_path: Mapping[Path, ProgramPart]) -> Submission:
    """Returns the package's solution that the submission is or lies in, or else the submission."""
    path = Path(os.path.realpath(submission.path))
    name = submission.name
    places = [path]
    if not submission.own:  # It was found by walking a folder, and not named by the user.
        places += path.parents
    for place in places:
        if part := by_path.get(place):
            language = submission.language or part.language
            if part.original:
                source = part.path
            else:
                source = Path(name)
            return replace(submission, path=source, name=name, language=language)
        name = os.path.normpath(os.path.join(name, os.pardir))
    return submission


def own_solutions(problem: Problem, options: BuildOptions) -> list[Submission]:
    """Returns the problem's accepted solutions other than references, then its known-wrong ones."""
    name = problem.name_of
    found = [
        Submission(
            part.path,
            name(part),
            Role.CONTENDER,
            language=part.language,
            options=replace(options, flags=part.flags or options.flags),
        )
        for part in problem.accepted
    ]
    for wrong in problem.known_wrong:
        part = wrong.part
        own = replace(options, flags=part.flags, sanitize=options.sanitize or wrong.sanitize)
        found.append(
            Submission(part.path, name(part), Role.KNOWN_WRONG, wrong.verdicts, part.language, own)
        )
    return found


def _split_programs_and_others(folder: str) -> tuple[list[str], list[str]]:
    """Returns (programs, other files). An unreadable folder counts as a program, to get a row."""
    programs: list[str] = []
    others: list[str] = []
    for parent, folders, files in os.walk(folder, onerror=lambda e: programs.append(e.filename)):
        folders[:] = [n for n in folders if not n.startswith(".") and n not in _NOT_SUBMISSIONS]
        others += filter(os.path.islink, (os.path.join(parent, name) for name in folders))
        for file in (os.path.join(parent, name) for name in files):
            if _is_program(Path(file), Path(folder)):
                programs.append(file)
            else:
                others.append(file)
    return sorted(programs, key=natural_order), sorted(others, key=natural_order)


def _is_program(path: Path, folder: Path) -> bool:
    # A link out of the folder would show a private file's lines in the compiler's errors.
    inside = Path(os.path.realpath(path)).is_relative_to(folder.resolve())
    plain = os.path.isfile(path) or not os.path.lexists(path)
    return inside and plain and not path.name.startswith(".") and bool(language_of(path))


def _uses_source_name(language: str | None, file: str) -> bool:
    """Returns whether `language` calls its source `file` in a build, as Python and PyPy both do."""
    return language is not None and language_named(language).file == file
