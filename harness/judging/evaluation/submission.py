"""Describes a program under test, builds it, and opens evaluators on it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.errors import UsageError
from harness.execution.blame import check_blame
from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder, BuildFailed
from harness.execution.languages import language_named, language_of
from harness.execution.program_folder import language_of_folder
from harness.execution.runner import Runnable, Runner
from harness.execution.sandbox import Sandbox
from harness.execution.source import read_source
from harness.judging.cases.cache import CaseCache
from harness.judging.cases.case import Outcome
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.interactive_evaluator import InteractiveEvaluator
from harness.judging.evaluation.warm_trust import WarmTrust
from harness.judging.jury.jury import Jury
from harness.problem.model import Problem
from harness.results.error_output import compiler_excerpt, error_excerpt
from harness.results.stress import Result, Role
from harness.results.verdict import Run, Verdict
from harness.settings.budget import SearchBudget

_INTERACTIVE_CASES = 500
"""The default for an interactive problem, each of whose cases starts two processes."""


@dataclass(frozen=True)
class Submission:
    """A program to test, and the verdicts that it should get."""

    path: Path
    name: str
    role: Role = Role.SUBMISSION
    expected: frozenset[Verdict] = frozenset({Verdict.AC})
    language: str | None = None
    options: BuildOptions = field(default_factory=BuildOptions)
    own: bool = False
    """Whether the user named this very program, which may then use the files around it."""
    unusable: str | None = None
    """Why it cannot be judged, if it is a placeholder for a student's unusable hand-in."""
    edited_text: str | None = None
    """The source to build in place of the file's, when a candidate fix is tested."""

    @property
    def should_explain(self) -> bool:
        """Whether a failure should be explained and saved: not for known-wrong or edited code."""
        return self.role is not Role.KNOWN_WRONG and self.edited_text is None

    @property
    def blank_result(self) -> Result:
        return Result(self.name, self.role, self.expected)

    @property
    def language_title(self) -> str:
        if self.language:
            return language_named(self.language).title
        if os.path.isdir(self.path):
            language = language_of_folder(self.path)
        else:
            language = language_of(self.path)
        if not language:
            return ""
        return language.title


@dataclass(frozen=True)
class RunOptions:
    """The options that all the submissions of a run share."""

    stream: Stream
    budget: SearchBudget = field(default_factory=SearchBudget)
    sandbox: Sandbox | None = None
    warm: bool = True
    judging: bool = False
    """Whether to run only fixed cases, cold, and list each. Nothing is then shrunk or saved."""
    fresh: bool = False
    """Whether to leave out the failures that earlier runs saved."""
    keep_going: bool = False
    pictures: bool = False
    """Whether a report will show a picture of each failing input."""
    shrinks: bool = True
    spent_seconds: float = 0
    """The part of the budget already spent on sanity checks of the problem's parts."""


class CompileError(Exception):
    """A submission does not compile."""

    def __init__(self, compiler_output: str) -> None:
        super().__init__(compiler_output)
        self.excerpt = tuple(compiler_excerpt(compiler_output))


class BuiltSubmission:
    """A submission that is ready to run. Each process opens its own evaluator on it."""

    def __init__(
        self, submission: Submission, problem: Problem, options: RunOptions, scratch: Path
    ) -> None:
        if submission.unusable:
            raise UsageError(submission.unusable)

        language = language_named(submission.language) if submission.language else None
        may_use_nearby_files = submission.own or submission.role is not Role.SUBMISSION
        source = read_source(submission.path, language, problem.include, may_use_nearby_files)
        if submission.edited_text is not None:
            source = replace(source, content=submission.edited_text.encode())
        build_options = replace(submission.options, files=problem.solution_files)
        try:
            self.program = build(source, build_options, Builder(scratch, options.sandbox))
        except BuildFailed as failure:
            raise CompileError(str(failure)) from None

        self.limits = self.program.allowed(problem.limits)
        self.default_cases = self.program.language.default_cases
        if problem.interactor:
            self.default_cases = _INTERACTIVE_CASES

        warm = options.warm and not (options.judging or problem.interactor)
        self._runnable = Runnable.prepare(self.program, self.limits, warm)
        fallback_file = Path(tempfile.mkdtemp(dir=scratch), "fallbacks")
        self.trust = WarmTrust(self._runnable, fallback_file, options.warm)

    @contextmanager
    def evaluator(
        self,
        jury: Jury,
        stream: Stream,
        cache: CaseCache | None = None,
        kind: type[Evaluator] | None = None,
    ) -> Iterator[Evaluator]:
        """Opens an evaluator in this process.

        `kind` overrides the class that the problem implies.
        """
        if kind is None:
            if jury.problem.interactor:
                kind = InteractiveEvaluator
            else:
                kind = Evaluator
        with (
            closing(Runner(self._runnable)) as runner,
            closing(kind(jury, runner, self.trust, stream, cache)) as evaluator,
        ):
            yield evaluator

    def raise_if_machine_at_fault(self, outcome: Outcome, first_case: bool = True) -> None:
        """Raises UsageError if a failure, of any kind, may be the fault of the machine.

        Only for a failure on the program's `first_case` does it run anything to find that out.
        """
        check_blame(self.program, self.limits, outcome.run, first_case)

    def error_lines(self, run: Run) -> tuple[str, ...]:
        """Returns the useful part of a run's error output, with the user's own file names."""
        stderr = run.stderr.decode(errors="backslashreplace")
        return tuple(error_excerpt(self.program.with_user_file_names(stderr)))
