"""The use cases `stress` and `judge`: submissions in, a report out."""

import os
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.effort import Budget, Progress
from harness.errors import UsageError, as_our_error
from harness.execution.build import BuildOptions
from harness.execution.languages import language_named
from harness.execution.sandbox import Sandbox
from harness.jury.jury import Jury
from harness.jury.stream import Stream, selected
from harness.jury.variety import check_variety
from harness.problem.choice import Choice
from harness.problem.model import Problem, ProgramPart
from harness.results import Report, Result, Role
from harness.trials.crosscheck import cross_check
from harness.trials.entrant import Terms
from harness.trials.field import Field
from harness.usecases.intent import problem_for, with_doubt
from harness.usecases.roster import own_solutions, submissions
from harness.usecases.venue import open_jury, sandbox_for
from harness.verdict import Verdict

_RANDOM_SEEDS = 10**6


@dataclass(frozen=True)
class Request:
    paths: tuple[str, ...]
    """With none, the run is about the problem's own solutions."""
    choice: Choice = field(default_factory=Choice)
    language: str | None = None
    build: BuildOptions = field(default_factory=BuildOptions)
    jobs: int = 1
    sandbox: str = "auto"
    keep_going: bool = False
    cold: bool = False

    judging: bool = False
    case_paths: tuple[Path, ...] = ()

    budget: Budget = field(default_factory=Budget)
    seed: int | None = None
    families: tuple[str, ...] = ()
    skipped_families: tuple[str, ...] = ()
    corpus: bool = True
    fresh: bool = False


def run(
    request: Request,
    progress: Progress = lambda *_: None,
    warn: Callable[[str], None] = lambda _: None,
) -> Report:
    """An error or an interruption is part of the report, beside what was found before it."""
    return _Run(request, progress, warn).report()


class _Run:
    def __init__(self, request: Request, progress: Progress, warn: Callable[[str], None]) -> None:
        self._tell = warn
        self._request = request
        self._progress = progress
        seed = (
            random.SystemRandom().randrange(_RANDOM_SEEDS) if request.seed is None else request.seed
        )
        self._report = Report("judge", None) if request.judging else Report("stress", None, seed)
        self._field: Field | None = None
        self._guessed = False

    def report(self) -> Report:
        try:
            self._run()
        except KeyboardInterrupt:
            self._report = replace(self._report, interrupted=True)
        except Exception as error:
            self._report = replace(self._report, error=as_our_error(error))
        tried = self._field.results if self._field else []
        if self._guessed and not self._request.build.sanitize:
            tried = list(map(with_doubt, tried))
        return replace(self._report, results=(*self._report.results, *tried))

    def _run(self) -> None:
        request = self._request
        if request.language:
            language_named(request.language)
        entrants, skipped = submissions(request.paths, request.language, request.build)
        problem = self._problem()
        stream = self._stream(problem)
        entrants = entrants or own_solutions(problem, request.build)
        self._report = replace(self._report, problem=problem, skipped=skipped)
        warm = not (request.cold or request.judging)
        needed = replace(problem, generators=stream.generators, corpus=stream.corpus)
        self._progress(0, None, "building")
        with open_jury(needed, warm, request.jobs) as jury:
            programs = [g for g in stream.generators if isinstance(g.part, ProgramPart)]
            self._warn(tuple(check_variety(jury, programs)))
            terms = Terms(
                stream, request.budget, None, not request.cold, request.judging, request.fresh
            )
            terms = replace(terms, sandbox=self._sandbox(jury), keep_going=request.keep_going)
            if not request.paths:
                self._cross_check(jury, stream)
            self._field = Field(entrants, terms)
            self._field.run(jury, request.jobs, self._progress)

    def _problem(self) -> Problem:
        request = self._request
        if request.choice.references and not (
            request.choice.generators or request.choice.folder or request.case_paths
        ):
            source = "--case FOLDER" if request.judging else "--gen GENERATOR"
            raise UsageError(f"--ref needs cases to answer; add {source} or --problem DIR")
        chosen = problem_for(request.choice, [*map(Path, request.paths)], request.case_paths)
        self._guessed = chosen.by_default and bool(request.paths) and not request.case_paths
        self._warn(chosen.warnings)
        return chosen.problem

    def _stream(self, problem: Problem) -> Stream:
        request = self._request
        generators = selected(problem.generators, request.families, request.skipped_families)
        if request.judging or request.budget.cases == 0:
            generators = ()
        stream = Stream(
            problem.corpus if request.corpus else (), generators, self._report.seed or 0
        )
        if not (stream.corpus or stream.generators):
            fix = "name some with --case" if request.judging else "allow some, or add a generator"
            raise UsageError(f"with these options, {problem.name} has no cases to run; {fix}")
        return stream

    def _sandbox(self, jury: Jury) -> Sandbox | None:
        request = self._request
        private = [*map(Path, request.paths), *request.case_paths]
        private += [case.answer for case in jury.problem.corpus if case.users and case.answer]
        strangers = any(map(os.path.isdir, request.paths))
        sandbox, warnings = sandbox_for(jury.panel, request.sandbox, private, strangers)
        self._warn(warnings)
        self._report = replace(self._report, sandboxed=sandbox is not None)
        return sandbox

    def _warn(self, warnings: tuple[str, ...]) -> None:
        """At once, while there is still time for Ctrl-C."""
        self._report = replace(self._report, warnings=self._report.warnings + warnings)
        for warning in warnings:
            self._tell(warning)

    def _cross_check(self, jury: Jury, stream: Stream) -> None:
        request, problem = self._request, jury.problem
        jury.close()
        cases = cross_check(jury.panel, stream, request.budget, request.jobs, self._progress)
        agreed = Result("", Role.REFERENCE, verdict=Verdict.AC, cases=cases)
        agreed = replace(agreed, families=stream.families(cases))
        names = map(problem.name_of, problem.references)
        results = tuple(replace(agreed, submission=name) for name in names)
        self._report = replace(self._report, results=results)
