"""How each program of a run is built: by the flags, else the problem, else the user's defaults."""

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
    """Applies a run's judge and its user's defaults, and notes which defaults made a difference."""

    def __init__(self, request: Request, problem: Problem, usual_judge: str) -> None:
        self._request = request
        self._defaults = defaults = request.defaults
        self._effects: list[str] = []
        self.judge = judge_named(problem.judge or defaults.judge or usual_judge)
        if not problem.judge and self.judge.name != usual_judge:
            self._effects.append(f"judge {self.judge.name}")
        self._folders = [folder for folder in defaults.include if folder not in problem.include]
        include = (*problem.include, *self._folders)
        self.problem = replace(problem, judge=self.judge.name, include=include)
        for part in program_parts(problem) if self._folders else ():
            self._note_folders(files_of_part(part, include))

    @property
    def defaults_used(self) -> DefaultsUsed | None:
        path, effects = self._defaults.path, tuple(dict.fromkeys(self._effects))
        if path and effects:
            return DefaultsUsed(path, effects)
        return None

    def applied(self, submission: Submission) -> Submission:
        submission = replace(submission, options=replace(submission.options, judge=self.judge.name))
        if submission.role is not Role.SUBMISSION:
            return submission
        submission = self._with_flags(self._with_language(submission))
        if self._folders:
            self._note_folders(files_of_submission(submission, self.problem.include))
        return submission

    def _with_language(self, submission: Submission) -> Submission:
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
        named = submission.language
        language = language_named(named) if named else language_of(submission.path)
        flags = self._defaults.cflags.get(language.name) if language else None
        if not flags or self._request.compiler_flags is not None:
            return submission
        self._effects.append(f"cflags {' '.join(flags)}")
        return replace(submission, options=replace(submission.options, flags=flags))

    def _note_folders(self, files: Iterable[Path]) -> None:
        _, *companions = files
        for folder in self._folders:
            if any(file.is_relative_to(folder.resolve()) for file in companions):
                self._effects.append(f"include {folder}")


def program_parts(problem: Problem) -> Iterator[ProgramPart]:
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
    """The program, and then its headers and modules."""
    return _files(part.path, part.language, part.flags, include, own=True)


def files_of_submission(submission: Submission, include: Iterable[Path]) -> tuple[Path, ...]:
    flags = submission.options.flags
    return _files(submission.path, submission.language, flags, include, submission.own)


def _files(
    path: Path, language: str | None, flags: tuple[str, ...], include: Iterable[Path], own: bool
) -> tuple[Path, ...]:
    with suppress(UsageError):  # The run itself will say why it cannot be read.
        source = read_source(path, language_named(language) if language else None, [*include], own)
        return files_used(source, flags)
    return (path,)
