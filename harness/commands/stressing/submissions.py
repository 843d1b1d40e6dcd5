"""Finding the programs that a run is about."""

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
    """The programs at or below the given paths, and the other files, which are skipped."""
    found: list[Submission] = []
    skipped: list[str] = []
    for name in names:
        if name == str(STDIN) or not os.path.isdir(name):
            found.append(Submission(Path(name), name, language=language, options=options, own=True))
            continue
        programs, others = _sorted_out(name)
        if not programs:
            raise UsageError(f"{name}: holds no programs; check the folder and the extensions")
        skipped += others
        unusable = unusable_entries(name, programs, others)
        for file in sorted([*programs, *unusable], key=natural_order):
            if file in unusable:
                found.append(Submission(Path(file), file, unusable=unusable[file]))
                continue
            implied = language_of(Path(file))
            chosen = language if implied and _same_files(language, implied.file) else None
            found.append(Submission(Path(file), file, language=chosen, options=options))
    return found, tuple(skipped)


def as_declared(submissions: Sequence[Submission], problem: Problem) -> list[Submission]:
    """A package's own solutions as it means them: in their language, and a folder as one."""
    if not problem.is_package:
        return list(submissions)
    parts = (*problem.references, *problem.accepted, *(w.part for w in problem.known_wrong))
    by_path = {part.home.resolve(): part for part in parts if isinstance(part, ProgramPart)}
    declared: list[Submission] = []
    for submission in (_as_its_part(each, by_path) for each in submissions):
        if (
            submission.unusable
            and problem.root
            and problem.root in submission.path.resolve().parents
        ):
            continue  # The package's reader has named what it leaves out.
        if submission.own or submission not in declared[-1:]:  # A folder's files come in a row.
            declared.append(submission)
    return declared


def _as_its_part(submission: Submission, by_path: Mapping[Path, ProgramPart]) -> Submission:
    """The solution that it is, or that it was found in. Unchanged if there is none."""
    path, name = Path(os.path.realpath(submission.path)), submission.name
    for place in [path] if submission.own else [path, *path.parents]:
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
    """The problem's contenders, and then its known-wrong programs."""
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
