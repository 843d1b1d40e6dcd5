"""The `test` command: runs a solution's samples, then stress-tests it with the files beside it.

The caller drives the steps, so that it can print between them: `plan`, `run_samples`, then
`run_search` if `should_search`, and `run_fixes` for `--fix`.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from harness.commands.stressing import fix, stress
from harness.commands.stressing.request import Request
from harness.commands.verifying.time_limit import with_least_time_limit
from harness.errors import UsageError
from harness.execution.languages import NO_JUDGE, judge_named
from harness.problem.discovery.beside import Discovery, discover, solution_at
from harness.problem.discovery.statement_files import offer_for, spec_to_draft, statement_beside
from harness.problem.loading import load_folder, overridden
from harness.problem.model import FixedCase, Problem, ProgramPart
from harness.results.stress import Report, Result, Taken
from harness.results.verdict import Verdict
from harness.settings.budget import Progress, Warn
from harness.text import counted

_MAX_SAMPLES_TO_KEEP_GOING = 20
"""Up to this many samples are all run.

More would not fit on a screen, so a failure ends the run.
"""


@dataclass(frozen=True)
class Plan:
    """What `test` will run: first the samples, which need no other program, and then the search."""

    request: Request
    found: Discovery
    problem: Problem
    samples: tuple[FixedCase, ...]
    searches: bool
    """Whether any cases are left to run after the samples."""
    warnings: tuple[str, ...]

    @property
    def taken(self) -> Taken:
        """A summary, for the report, of the files and settings that were picked up."""
        found = self.found
        options = found.options
        solution = found.solution
        folder = solution.parent

        def names(*paths: Path | str | None) -> tuple[str, ...]:
            return tuple(str(path).removeprefix(f"{folder}/") for path in paths if path)

        if not options.spec or os.path.isfile(options.spec):
            spec = options.spec
        else:
            spec = "the spec"  # It was given as text.
        others = (options.checker, options.completer, options.validator, options.interactor)
        samples = tuple(_file_of(case, found) for case in self.problem.corpus if _is_sample(case))

        judge = self.problem.judge or self.request.defaults.judge or NO_JUDGE
        judge_title = None
        if judge != NO_JUDGE:
            judge_title = judge_named(judge).title

        spec_path = spec_to_draft(solution)
        statement = None
        if not (spec or options.folder):
            statement = statement_beside(solution)

        return Taken(
            solution,
            samples,
            options.folder,
            parts=names(*options.references, *options.generators, spec, *others),
            lacks_generator=not (options.generators or spec),
            lacks_reference=not (options.references or options.no_references or options.interactor),
            judge=judge_title,
            limits=self.problem.limits,
            spec_to_draft=spec_path,
            statement=statement,
        )


def plan(request: Request) -> Plan:
    """Finds the solution and the files beside it, and decides what to run.

    Raises UsageError if there is nothing to test the solution with.
    """
    found = discover(solution_at(Path(*request.paths)), request.problem, request.case_paths)
    problem = with_least_time_limit(_build_problem(found, request))
    if request.case_paths:
        problem = replace(problem, corpus=found.samples.cases)
    else:
        problem = replace(problem, corpus=found.samples.cases + problem.corpus)

    corpus = problem.corpus if request.corpus else ()
    # A sample without an answer is left to the search if a reference can answer it there.
    samples = tuple(
        case for case in corpus if _is_sample(case) and (case.answer or not problem.references)
    )

    # As in `stress`, a generator alone is not enough: its user may just have misnamed brute.py.
    can_judge = problem.references or problem.interactor or problem.spec or problem.root
    can_generate = bool(problem.generators and (can_judge or found.options.no_references))
    generates = can_generate and request.budget.cases != 0
    if not (corpus or generates):
        raise _nothing_to_run(found, problem, request)
    if not can_generate:
        problem = replace(problem, generators=())

    warnings = (*found.warnings, *problem.warnings)
    request = replace(request, paths=(str(found.solution),))
    searches = generates or samples != corpus
    return Plan(request, found, problem, samples, searches, warnings)


def run_samples(plan: Plan, progress: Progress, warn: Warn) -> Report:
    """Judges the solution on its samples. The report has no results if there are none."""
    if not plan.samples:
        return Report("test", None, warnings=plan.warnings)

    has_few_samples = len(plan.samples) <= _MAX_SAMPLES_TO_KEEP_GOING
    request = replace(
        plan.request,
        judging=True,
        keep_going=has_few_samples or plan.request.keep_going,
        families=(),
        skipped_families=(),
    )
    # Parts that the samples do not need are dropped, so that the run waits for none of them.
    bare = replace(plan.problem, references=(), oracle=None, generators=(), corpus=plan.samples)
    bare = replace(bare, validators=(), completer=None, spec=None)
    report = _run(plan, request, bare, progress, warn)

    unanswered = sum(not case.answer for case in plan.samples)
    if unanswered and not (plan.problem.checker or plan.problem.interactor):
        note = f"{counted(unanswered, 'sample')} had no answer, so any output would pass there"
        results = (replace(result, notes=(*result.notes, note)) for result in report.results)
        report = replace(report, results=tuple(results))
    return replace(report, warnings=plan.warnings + report.warnings)


def should_search(plan: Plan, samples: Report) -> bool:
    """Returns whether the samples all passed and there is more to run."""
    passed = all(result.verdict is Verdict.AC for result in samples.results)
    return plan.searches and passed and not (samples.first_error or samples.interrupted)


def run_search(plan: Plan, samples: Report, progress: Progress, warn: Warn) -> Report:
    """Runs the stress search, and returns one report for it and the samples.

    The samples are counted once, because the search runs them again first.
    """

    def warn_once(warning: str) -> None:
        if warning not in samples.warnings:
            warn(warning)

    def with_samples(result: Result) -> Result:
        passes = (case for each in samples.results for case in each.case_results)
        return replace(result, case_results=(*passes, *result.case_results))

    report = _run(plan, plan.request, plan.problem, progress, warn_once)
    warnings = tuple(dict.fromkeys(samples.warnings + report.warnings))
    return replace(report, results=tuple(map(with_samples, report.results)), warnings=warnings)


def run_fixes(plan: Plan, report: Report, progress: Progress, warn: Warn) -> Report:
    """Searches for fixes. A fix must pass the whole problem, even if only samples have been run."""
    found = replace(plan.request, problem=plan.found.options)
    return fix.run(found, report, progress, warn, plan.problem, usual_judge=NO_JUDGE)


def _run(plan: Plan, request: Request, problem: Problem, progress: Progress, warn: Warn) -> Report:
    """Calls `stress.run`, and relabels its report as one of `test`, without marks."""
    found = replace(request, problem=plan.found.options)
    report = stress.run(found, progress, warn, problem, usual_judge=NO_JUDGE)
    cases = (("--case", str(path)) for path in request.case_paths)
    flags = (*request.flags, *cases)
    unmarked = tuple(replace(result, marks=None) for result in report.results)
    return replace(report, command="test", flags=flags, results=unmarked, marked_cases=())


def _build_problem(found: Discovery, request: Request) -> Problem:
    """Loads the problem folder that was found, or assembles a problem from the loose files."""
    options = found.options
    if options.folder:
        return overridden(load_folder(options.folder), options)
    if found.statement.interactive and not options.interactor:
        raise UsageError(
            f"{found.statement.path}: the problem is interactive, so its samples are no tests; "
            "add interactor.py and a generator for it, or give --interactor"
        )

    name = found.statement.name or f"the problem of {found.solution.name}"
    problem = Problem(name, "beside")
    for tool in reversed(found.tools):  # In reverse, so that the first tool's settings win.
        limits = tool.default_limits or problem.limits
        problem = replace(problem, limits=limits, comparison=tool.comparison or problem.comparison)
    problem = overridden(problem, options)
    if options.checker and found.has_cphs_checker:
        problem = replace(problem, checker=ProgramPart(options.checker, convention="cph"))
    if request.problem.generators:
        return problem
    # Saved failures are kept by solution and generator, so mending the reference loses none.
    return replace(problem, identity="beside")


def _is_sample(case: FixedCase) -> bool:
    return case.sample or case.users


def _file_of(case: FixedCase, found: Discovery) -> Path:
    """Returns the file that holds a sample: its own, or that of the editor tool that lists it."""
    if isinstance(case.source, Path):
        return case.source
    for tool in found.tools:
        if case in tool.cases:
            return tool.path
    return Path(str(case.source))


def _nothing_to_run(found: Discovery, problem: Problem, request: Request) -> UsageError:
    """Returns the error that says which files or options are missing."""
    if problem.corpus or request.budget.cases == 0:
        lack = "with these options there are no cases to run; allow some"
    elif problem.generators:
        lack = "no samples or reference lie beside it; add brute.py, or give --no-ref"
    elif problem.references or problem.interactor:
        lack = "no samples, generator or spec lie beside it; add gen.py or input.spec"
    else:
        lack = (
            "found nothing to test it with; add samples such as 1.in and 1.out, or brute.py and "
            "gen.py. `ojstress listen` gets samples from a browser"
        )
    lines = [f"{found.solution}: {lack}", *found.warnings]
    if not problem.spec:
        offer = offer_for(found.solution)
        if offer:
            lines.append(offer)
    return UsageError("\n".join(lines))
