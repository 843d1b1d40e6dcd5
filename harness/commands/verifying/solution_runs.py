"""Runs a problem's own solutions on its fixed cases, and checks their expected verdicts."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.commands.scoring.marks import marks_for
from harness.errors import CheckerFault, MissingToolchain, UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import DEFAULT_JUDGE
from harness.execution.sandbox import Sandbox
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.submission import (
    BuiltSubmission,
    CompileError,
    RunOptions,
    Submission,
)
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury, jury_with
from harness.judging.parts.rulings import reported_points, share_of
from harness.problem.model import Expectation, FixedCase, Problem, ProgramPart
from harness.problem.packages.solutions import ANY
from harness.results.stress import CaseResult, Marks
from harness.results.verdict import Verdict
from harness.settings.budget import Progress
from harness.system.workers import Pool

_WALL_TIME_FACTOR = 10
"""The wall-clock limit as a multiple of the CPU limit, so that a busy machine fakes no TLE."""
_PROGRESS_SECONDS = 0.5
"""The longest wait between two updates of the progress bar."""


class CaseRun(NamedTuple):
    """A solution's result on one case."""

    origin: str
    verdict: Verdict
    reason: str | None
    cpu_seconds: float


@dataclass(frozen=True)
class SolutionRuns:
    """A solution's results on the cases that it was run on, which may not be all."""

    name: str
    cases: tuple[CaseRun, ...] = ()
    error: str | None = None
    """Why it could not be run, or not to the end."""
    is_excused: bool = False
    """Whether the error is a missing toolchain, which is not the package's fault."""
    standard_note: str | None = None
    """A note, if it compiles only in an unusual version of its language."""


def run_solutions(
    built: BuiltProblem,
    solutions: Mapping[ProgramPart, Sequence[Expectation]],
    sandbox: Sandbox | None,
    jobs: int,
    progress: Progress,
    only: Mapping[ProgramPart, Collection[str]] | None = None,
    skips_lost_groups: bool = False,
) -> list[SolutionRuns]:
    """Runs each solution cold until its expectations are settled, or on every case if it has none.

    With `only`, each is run on just the cases named there. With `skips_lost_groups`, it is not run
    on the rest of a group in which it can no longer earn anything.
    """
    everything = {case.name for case in built.problem.corpus}
    names = only or dict.fromkeys(solutions, everything)
    options = RunOptions(Stream(built.problem.corpus), sandbox=sandbox, warm=False, judging=True)
    with closing(Pool(jobs, lambda: jury_with(built, options))) as pool:
        tasks = [
            pool.submit(_run_solution, part, rules, names[part], skips_lost_groups)
            for part, rules in solutions.items()
        ]
        while waiting := [task for task in tasks if task.outcome is None]:
            progress(len(tasks) - len(waiting), len(tasks), "program")
            pool.finish(waiting[:jobs], _PROGRESS_SECONDS)
        return [task() for task in tasks]


def marks_from(problem: Problem, cases: Sequence[CaseRun]) -> Marks:
    """Scores the runs as `judge --keep-going` would. A case that was not run counts as failed."""
    results = {
        run.origin: CaseResult(
            0, run.origin, run.verdict, 0, 0, share_of(run.reason), reported_points(run.reason)
        )
        for run in cases
    }
    judged = [
        results.get(case.name, CaseResult(0, case.name, Verdict.WA, 0, 0))
        for case in problem.corpus
    ]
    return marks_for(judged, problem.corpus, problem.groups)


def first_violation(rule: Expectation, cases: Sequence[CaseRun]) -> CaseRun | None:
    """Returns the first case with a verdict that the rule forbids, or None."""
    for case in _covered_by(rule, cases):
        if case.verdict not in rule.permitted:
            return case
        if rule.until_met and case.verdict in rule.required:
            break
    return None


def is_met(rule: Expectation, cases: Sequence[CaseRun]) -> bool:
    """Returns whether some case that the rule covers has a verdict that it requires."""
    return any(case.verdict in rule.required for case in _covered_by(rule, cases))


def _covered_by(rule: Expectation, cases: Sequence[CaseRun]) -> list[CaseRun]:
    return [case for case in cases if rule.cases is None or case.origin in rule.cases]


def _run_solution(
    state: tuple[Jury, RunOptions],
    part: ProgramPart,
    rules: Sequence[Expectation],
    names: Collection[str],
    skips_lost_groups: bool,
) -> SolutionRuns:
    """Builds one solution and runs it on the cases in `names`, within a worker."""
    jury, options = state
    seconds = jury.problem.limits.cpu_seconds
    # An interactive run's clock leaves out the machine's load already. A folder's judge may
    # multiply a language's time, so there the clock keeps to the rule of `judge`.
    wall_seconds = None
    if jury.problem.is_package and not jury.problem.interactor:
        wall_seconds = _WALL_TIME_FACTOR * seconds
    problem = replace(jury.problem, limits=jury.problem.limits.with_time(seconds, wall_seconds))

    name = problem.name_of(part)
    build = BuildOptions(part.flags, judge=problem.judge or DEFAULT_JUDGE)
    submission = Submission(part.path, name, language=part.language, options=build, own=True)
    cases: list[CaseRun] = []
    try:
        built = BuiltSubmission(submission, problem, options, jury.built.scratch)
        with built.evaluator(jury, options.stream) as evaluator:
            standard_note = evaluator.runner.program.standard_note
            for index, fixed in enumerate(problem.corpus):
                if fixed.name not in names:
                    continue
                (case,) = evaluator.cases(range(index, index + 1))
                outcome = evaluator.cold(case)
                cases.append(
                    CaseRun(case.origin, outcome.verdict, outcome.reason, outcome.run.cpu_seconds)
                )

                if skips_lost_groups and _loses_group(problem, fixed, cases[-1]):
                    lost = {other.name for other in problem.corpus if other.group == fixed.group}
                    names = set(names) - lost
                if outcome.failed and any(first_violation(rule, cases) for rule in rules):
                    break
                if outcome.failed and _is_settled(rules, cases):
                    names = _cases_forbidding_tle(rules).intersection(names)
    except CompileError as error:
        return SolutionRuns(name, error=f"{Verdict.CE.meaning}: {''.join(error.excerpt[:1])}")
    except (UsageError, CheckerFault) as error:
        message = str(error).partition("\n")[0]
        return SolutionRuns(name, tuple(cases), message, isinstance(error, MissingToolchain))
    return SolutionRuns(name, tuple(cases), standard_note=standard_note)


def _loses_group(problem: Problem, fixed: FixedCase, run: CaseRun) -> bool:
    """Whether the case's group now earns nothing, whatever its other cases give."""
    if run.verdict is Verdict.AC or share_of(run.reason) or reported_points(run.reason):
        return False
    return any(group.name == fixed.group and group.is_all_or_nothing for group in problem.groups)


def _is_settled(rules: Sequence[Expectation], cases: Sequence[CaseRun]) -> bool:
    """Returns whether the remaining cases can be skipped.

    All the required verdicts must have occurred. Then a TLE ends the run, since more of them would
    be slow to wait for, and so does any failure if every rule holds only until it is met.
    """
    requirements = [rule for rule in rules if rule.required != ANY]
    if not (rules and all(is_met(rule, cases) for rule in requirements)):
        return False
    return cases[-1].verdict is Verdict.TLE or all(rule.until_met for rule in rules)


def _cases_forbidding_tle(rules: Sequence[Expectation]) -> set[str]:
    """Returns the cases named by a rule that forbids TLE. They are run even after `_is_settled`."""
    strict = (rule for rule in rules if Verdict.TLE not in rule.permitted)
    return {name for rule in strict for name in rule.cases or ()}
