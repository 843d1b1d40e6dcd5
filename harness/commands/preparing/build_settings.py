"""Decides how programs are built: by the flags, else the problem, else the user's defaults."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from harness.commands.stressing.request import Request
from harness.errors import UsageError
from harness.execution.languages import judge_named, language_named, language_of
from harness.execution.source import files_used, read_source
from harness.judging.evaluation.submission import Submission
from harness.problem.model import Problem, ProgramPart
from harness.results.stress import DefaultsUsed, Role


class BuildSettings:
    """Applies the judge and the user's defaults, and records which defaults made a difference."""

    def __init__(self, request: Request, problem: Problem, usual_judge: str) -> None:
        self._request = request
        self._defaults = defaults = request.defaults
        self._effects: list[str] = []
        self.judge = judge_named(problem.judge or defaults.judge or usual_judge)
        if not problem.judge and self.judge.name != usual_judge:
            self._effects.append(f"judge {self.judge.name}")
        self._default_includes = [
            folder for folder in defaults.include if folder not in problem.include
        ]
        include = (*problem.include, *self._default_includes)
        self.problem = replace(problem, judge=self.judge.name, include=include)
        if self._default_includes:
            for part in program_parts(problem):
                self._note_includes_used(files_of_part(part, include))

    @property
    def defaults_used(self) -> DefaultsUsed | None:
        path = self._defaults.path
        effects = tuple(dict.fromkeys(self._effects))
        if path and effects:
            return DefaultsUsed(path, effects)
        return None

    def applied(self, submission: Submission) -> Submission:
        """Returns the program with the judge set and, if it is the user's, with their defaults."""
        submission = replace(submission, options=replace(submission.options, judge=self.judge.name))
        if submission.role is not Role.SUBMISSION:
            return submission
        submission = self._with_flags(self._with_language(submission))
        if self._default_includes:
            self._note_includes_used(files_of_submission(submission, self.problem.include))
        return submission

    def _with_language(self, submission: Submission) -> Submission:
        """Chooses the interpreter for a Python file: the user's default, or else the judge's."""
        if submission.language or language_of(submission.path) is not language_named("python"):
            return submission
        usual = self.judge.language_of(submission.path) or language_named("python")
        name = self._defaults.python or usual.name
        if name != usual.name:
            self._effects.append(f"python {name}")
        if name == "python":
            return submission
        return replace(submission, language=name)

    def _with_flags(self, submission: Submission) -> Submission:
        """Adds the user's default compiler flags, unless `--cflags` was given."""
        named = submission.language
        language = language_named(named) if named else language_of(submission.path)
        if not language:
            return submission
        flags = self._defaults.cflags.get(language.name)
        if not flags or self._request.compiler_flags is not None:
            return submission
        self._effects.append(f"cflags {' '.join(flags)}")
        return replace(submission, options=replace(submission.options, flags=flags))

    def _note_includes_used(self, files: Iterable[Path]) -> None:
        """Records each default include folder that supplies one of a program's `files`."""
        _, *companions = files
        for folder in self._default_includes:
            if any(file.is_relative_to(folder.resolve()) for file in companions):
                self._effects.append(f"include {folder}")


def program_parts(problem: Problem) -> Iterator[ProgramPart]:
    """Yields the problem's parts that are programs rather than hooks."""
    parts = (*problem.references, *(generator.part for generator in problem.generators))
    for part in (
        *parts,
        *problem.validators,
        problem.completer,
        problem.checker,
        problem.interactor,
    ):
        if isinstance(part, ProgramPart):
            yield part


def files_of_part(part: ProgramPart, include: Iterable[Path]) -> tuple[Path, ...]:
    """Returns the program's source file, followed by its headers and modules."""
    return _files(part.path, part.language, part.flags, include, own=True)


def files_of_submission(submission: Submission, include: Iterable[Path]) -> tuple[Path, ...]:
    flags = submission.options.flags
    return _files(submission.path, submission.language, flags, include, submission.own)


def _files(
    path: Path, language: str | None, flags: tuple[str, ...], include: Iterable[Path], own: bool
) -> tuple[Path, ...]:
    with suppress(UsageError):  # The run itself will say why it cannot be read.
        chosen = language_named(language) if language else None
        source = read_source(path, chosen, [*include], own)
        return files_used(source, flags)
    return (path,)
