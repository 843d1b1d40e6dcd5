"""The `verify` command: checks that a problem folder is sound.

The corpus must match its recipe, the cases must be valid and obey their groups, the references must
agree, declared scores must hold, and every known-wrong program must be caught.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace

from harness.commands.corpora import corpus
from harness.commands.preparing.select_problem import load_problem
from harness.commands.stressing.run_submissions import run_submissions
from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.stressing.submissions import own_solutions
from harness.commands.verifying.cross_check import cross_check
from harness.commands.verifying.group_checks import empty_groups, rule_checks
from harness.commands.verifying.solution_runs import SolutionRuns
from harness.commands.verifying.stated_scores import score_check, scoring_runs
from harness.commands.verifying.verify_package import verify_package
from harness.errors import MissingToolchain
from harness.execution.build import BuildOptions
from harness.judging.cases.stream import Stream, selected
from harness.judging.evaluation.submission import (
    BuiltSubmission,
    CompileError,
    RunOptions,
    Submission,
)
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury, jury_with, open_jury
from harness.judging.sanity.checker import try_checker
from harness.judging.sanity.validator import try_validators
from harness.judging.sanity.variety import check_variety
from harness.problem.groups import open_rules
from harness.problem.model import Problem, ProgramPart
from harness.problem.recipe import RECIPE, read_recipe
from harness.problem.solutions import ANY_FAILURE
from harness.results.stress import Result, Role
from harness.results.verdict import Verdict
from harness.results.verify import Catch, Check, Verification
from harness.settings.budget import Progress, SearchBudget, Warn
from harness.settings.options import ProblemOptions
from harness.system.workers import Pool
from harness.text import counted

MOST_CORPUS_CASES = 100
"""The largest corpus that `verify` accepts from a recipe."""
LEAST_CATCHES = 2
"""How many cases of a recipe must catch each known-wrong program, so none rests on one case."""
_CROSS_CHECK_BUDGET = SearchBudget(cases=200, seconds=10)


def verify(
    chosen: ProblemOptions, sandbox: str, jobs: int, progress: Progress, warn: Warn
) -> Verification:
    """Runs all the checks, on a problem folder or a package.

    Raises ProblemFault if a part misbehaves, since nothing that rests on it could be checked.
    """
    problem = load_problem(chosen, warn)
    if problem.is_package:
        return verify_package(problem, sandbox, jobs, progress, warn)
    for warning in open_rules(problem):
        warn(warning)
    has_recipe = bool(problem.corpus_folder and (problem.corpus_folder / RECIPE).exists())
    stream = Stream(problem.corpus, selected(problem.generators))
    with open_jury(problem, jobs=jobs) as jury:
        checks: list[Check] = []
        if has_recipe:
            checks += _recipe_checks(jury)
            if not checks[0].passed:  # The corpus itself is wrong, and all else would use it.
                return Verification(problem.name, tuple(checks), ())

        group_checks = [*empty_groups(problem), *rule_checks(jury, warn)]
        checks += group_checks
        checks += [Check(False, flaw) for flaw in check_variety(jury, problem.generators)]
        for warning in (*try_validators(jury), *try_checker(jury, stream)):
            warn(warning)

        jury.close()
        cases = cross_check(jury.built, stream, _CROSS_CHECK_BUDGET, jobs, progress)
        checks.append(Check(cases > 0, _cross_check_summary(problem, cases)))

        box, _ = sandbox_for(jury.built, sandbox, (), strangers=False)
        options = RunOptions(stream, SearchBudget(), box)
        own = own_solutions(problem, BuildOptions())
        wrong = [program for program in own if program.role is Role.KNOWN_WRONG]
        scored: dict[ProgramPart, SolutionRuns] = {}
        if all(check.passed for check in group_checks):  # Or a score would blame the program.
            scored = scoring_runs(jury.built, _solutions_with_scores(problem), box, jobs, progress)
        for part, runs in scored.items():
            checks.append(score_check(problem, runs, problem.expected_scores[part.path]))

        if has_recipe:
            earlier = {runs.name: runs for runs in scored.values()}
            catches = tuple(_catches_by_corpus(jury.built, wrong, earlier, options, jobs, progress))
        else:
            catches = tuple(_catches_by_any_case(jury, wrong, options, jobs, progress))
    return Verification(problem.name, tuple(checks), catches)


def _solutions_with_scores(problem: Problem) -> list[ProgramPart]:
    references = [part for part in problem.references if isinstance(part, ProgramPart)]
    parts = (*references, *problem.accepted, *(wrong.part for wrong in problem.known_wrong))
    return [part for part in parts if part.path in problem.expected_scores]


def _cross_check_summary(problem: Problem, cases: int) -> str:
    fixed = len(problem.corpus)
    made = f"{counted(fixed, 'fixed case')} and {cases - fixed:,} generated"
    if problem.is_validated:
        valid = "are valid"
    else:
        valid = "are not validated, as there is no validator"
    count = len(problem.references)
    if not count:
        return f"{made} {valid}"
    if count > 1:
        agree = f"the {count} references agree on them"
    else:
        agree = "the reference answers them"
    return f"{made} {valid}, and {agree}"


def _recipe_checks(jury: Jury) -> Iterator[Check]:
    """Yields the checks of a recipe. The first is that the corpus passes `corpus check`."""
    _, findings = corpus.findings(jury)
    yield Check(not findings, "\n".join(findings) or "the corpus is what its recipe makes")

    cases = jury.problem.corpus
    size = f"the corpus has {counted(len(cases), 'case')}, of at most {MOST_CORPUS_CASES}"
    yield Check(len(cases) <= MOST_CORPUS_CASES, size)

    entries = read_recipe(corpus.recipe_path(jury.problem))
    lacking = ", ".join(entry.name for entry in entries if not entry.why)
    if lacking:
        yield Check(False, f"the recipe records no `why` for {lacking}")
    else:
        yield Check(True, "each case of the recipe has a reason")


def _catches_by_any_case(
    jury: Jury,
    submissions: Sequence[Submission],
    options: RunOptions,
    jobs: int,
    progress: Progress,
) -> Iterator[Catch]:
    """Checks that some case, fixed or generated, catches each program.

    For a folder with no recipe.
    """
    results: list[Result] = []
    run_submissions(submissions, options, jury, jobs, progress, results)
    for result in results:
        if result.verdict is None:
            yield Catch(result.submission, result.is_excused, remark=f"not judged: {result.error}")
        elif result.counterexample and result.as_expected:
            origin = result.counterexample.found.origin
            yield Catch(result.submission, True, (origin,), str(result.verdict))
        else:
            remark = f"{result.verdict.meaning} after {counted(result.cases, 'case')}"
            yield Catch(result.submission, result.as_expected, remark=remark)


def _catches_by_corpus(
    built: BuiltProblem,
    submissions: Sequence[Submission],
    earlier: Mapping[str, SolutionRuns],
    options: RunOptions,
    jobs: int,
    progress: Progress,
) -> Iterator[Catch]:
    """Checks that LEAST_CATCHES cases of the corpus catch each program.

    `earlier` has the runs that were already made for a score, by the program's name.
    """
    with closing(Pool(jobs, lambda: jury_with(built, options))) as pool:
        tasks = [
            pool.submit(_judge_wrong_program, each, earlier.get(each.name)) for each in submissions
        ]
        for done, task in enumerate(tasks):
            progress(done, len(submissions), "program")
            yield task()


def _catch_from_earlier_runs(submission: Submission, runs: SolutionRuns) -> Catch | None:
    """Returns a catch if the scoring runs had enough costly failures, which are slow to repeat."""
    caught = [c for c in runs.cases if c.verdict in submission.expected and c.verdict.is_costly]
    if len(caught) < LEAST_CATCHES:
        return None
    verdicts = "/".join(sorted({case.verdict for case in caught}))
    return Catch(submission.name, True, tuple(case.origin for case in caught), verdicts)


def _judge_wrong_program(
    state: tuple[Jury, RunOptions], submission: Submission, earlier: SolutionRuns | None
) -> Catch:
    """Runs a known-wrong program on the corpus, in a worker, and lists the cases that catch it."""
    if earlier:
        known = _catch_from_earlier_runs(submission, earlier)
        if known:
            return known

    jury, options = state
    try:
        built = BuiltSubmission(submission, jury.problem, options, jury.built.scratch)
    except MissingToolchain as error:
        return Catch(submission.name, True, remark=f"not judged: {error}")
    except CompileError:
        return Catch(submission.name, Verdict.CE in submission.expected, remark=Verdict.CE.meaning)

    caught: dict[str, Verdict] = {}
    with built.evaluator(jury, options.stream) as evaluator:
        for index, fixed in enumerate(options.stream.fixed):
            (outcome,) = evaluator.quick(evaluator.cases(range(index, index + 1)))
            if outcome.failed and len(caught) < LEAST_CATCHES:
                outcome = evaluator.confirm(outcome)
            if outcome.verdict in submission.expected:
                caught[fixed.name] = outcome.verdict
                if outcome.verdict.is_costly and len(caught) >= LEAST_CATCHES:
                    break

    verdicts = "/".join(sorted(set(caught.values()) or submission.expected))
    catch = Catch(submission.name, len(caught) >= LEAST_CATCHES, tuple(caught), verdicts)
    if catch.passed:
        return catch
    if submission.expected == ANY_FAILURE:
        which = "it fails"
    else:
        which = f"give {verdicts}"
    lack = f"needs {LEAST_CATCHES} cases that {which}; `ojstress corpus harden` looks for some"
    return replace(catch, remark=lack)
