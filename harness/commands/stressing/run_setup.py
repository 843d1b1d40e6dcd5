"""Prepares a run from its request: the problem, the submissions, the cases and the sandbox."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.commands.preparing.build_settings import BuildSettings
from harness.commands.preparing.select_problem import problem_for
from harness.commands.stressing.request import Request
from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.stressing.submissions import as_declared, find_submissions, own_solutions
from harness.errors import UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import language_named
from harness.execution.sandbox import Sandbox
from harness.judging.cases.stream import Stream, selected
from harness.judging.evaluation.submission import Submission
from harness.judging.jury.jury import Jury
from harness.problem.discovery.statement_files import offer_for
from harness.problem.loading import Chosen
from harness.problem.model import Problem
from harness.results.stress import DefaultsUsed


@dataclass(frozen=True)
class Setup:
    """The problem and the programs of a run, with the judge and the user's defaults applied."""

    problem: Problem
    submissions: list[Submission]
    skipped: tuple[str, ...]
    """The files in the given folders that are not programs."""
    defaults_used: DefaultsUsed | None


def set_up(request: Request, load_problem: Callable[[], Problem], usual_judge: str) -> Setup:
    """Finds the programs and loads the problem, in that order, since loading may be slow."""
    if request.language:
        language_named(request.language)  # Raises UsageError for an unknown name.
    build = BuildOptions(request.compiler_flags or (), request.sanitize)
    submissions, skipped = find_submissions(request.paths, request.language, build)
    settings = BuildSettings(request, load_problem(), usual_judge)
    problem = settings.problem
    submissions = as_declared(submissions, problem) or own_solutions(problem, build)
    submissions = list(map(settings.applied, submissions))
    return Setup(problem, submissions, skipped, settings.defaults_used)


def requested_problem(request: Request, timed: Callable[[Problem], Problem]) -> Chosen:
    """Returns the problem that the request's options choose. `timed` settles its time limit."""
    options = request.problem
    has_cases = options.generators or options.spec or options.folder or request.case_paths
    if options.references and not has_cases:
        if request.judging:
            source = "--case FOLDER"
        else:
            source = "--gen GENERATOR, --spec SPEC"
        lines = [f"--ref needs cases to answer; add {source} or --problem DIR"]
        if not request.judging:
            lines += _spec_drafting_advice(request.paths)
        raise UsageError("\n".join(lines))

    chosen = problem_for(options, [*map(Path, request.paths)], request.case_paths, timed)
    if not (request.paths or chosen.problem.root or options.references):
        raise UsageError("name the program to test, as in `ojstress stress sol.cpp …`")
    return chosen


def _spec_drafting_advice(paths: Sequence[str]) -> list[str]:
    """Returns advice on drafting a spec, if a statement lies beside the first program."""
    programs = [Path(path) for path in paths[:1] if os.path.isfile(path)]
    return list(filter(None, map(offer_for, programs)))


def requested_stream(request: Request, problem: Problem, seed: int) -> Stream:
    """Returns the fixed cases and the families to run. Raises UsageError if there are none."""
    generators = selected(problem.generators, request.families, request.skipped_families)
    if request.judging or request.budget.cases == 0:
        generators = ()
    corpus = problem.corpus if request.corpus else ()
    stream = Stream(corpus, generators, seed)
    if not (stream.corpus or stream.generators):
        if request.judging:
            fix = "name some with --case"
        else:
            fix = "allow some, or add a generator"
        raise UsageError(f"with these options, {problem.name} has no cases to run; {fix}")
    return stream


def requested_sandbox(request: Request, jury: Jury) -> tuple[Sandbox | None, tuple[str, ...]]:
    """Returns a sandbox that hides the programs and the user's cases, and warnings about it."""
    private = [*map(Path, request.paths), *request.case_paths]
    answers = (case.answer for case in jury.problem.corpus if case.users)
    private += [answer for answer in answers if isinstance(answer, Path)]
    strangers = any(map(os.path.isdir, request.paths))
    return sandbox_for(jury.built, request.sandbox, private, strangers)
