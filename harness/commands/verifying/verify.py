"""`verify`: is this problem folder sound?"""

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
LEAST_CATCHES = 2
_GENERATED = SearchBudget(cases=200, seconds=10)


def verify(
    chosen: ProblemOptions, sandbox: str, jobs: int, progress: Progress, warn: Warn
) -> Verification:
    """Raises ProblemFault if a part misbehaves, as nothing that rests on it could be checked."""
    problem = load_problem(chosen, warn)
    if problem.is_package:
        return verify_package(problem, sandbox, jobs, progress, warn)
    for warning in open_rules(problem):
        warn(warning)
    has_recipe = bool(problem.corpus_folder and (problem.corpus_folder / RECIPE).exists())
    stream = Stream(problem.corpus, selected(problem.generators))
    with open_jury(problem, jobs=jobs) as jury:
        checks = list(_recipe_checks(jury)) if has_recipe else []
        if not all(check.passed for check in checks[:1]):
            return Verification(problem.name, tuple(checks), ())
        group_checks = [*empty_groups(problem), *rule_checks(jury, warn)]
        checks += group_checks
        checks += [Check(False, flaw) for flaw in check_variety(jury, problem.generators)]
        for warning in (*try_validators(jury), *try_checker(jury, stream)):
            warn(warning)
        jury.close()
        cases = cross_check(jury.built, stream, _GENERATED, jobs, progress)
        checks.append(Check(cases > 0, _agreement(problem, cases)))
        box, _ = sandbox_for(jury.built, sandbox, (), strangers=False)
        options = RunOptions(stream, SearchBudget(), box)
        wrong = [e for e in own_solutions(problem, BuildOptions()) if e.role is Role.KNOWN_WRONG]
        scored: dict[ProgramPart, SolutionRuns] = {}
        if all(check.passed for check in group_checks):  # Or a score would blame the program.
            scored = scoring_runs(jury.built, _stating_a_score(problem), box, jobs, progress)
        for part, runs in scored.items():
            checks.append(score_check(problem, runs, problem.expected_scores[part.path]))
        if has_recipe:
            earlier = {runs.name: runs for runs in scored.values()}
            catches = tuple(_by_corpus(jury.built, wrong, earlier, options, jobs, progress))
        else:
            catches = tuple(_by_any_case(jury, wrong, options, jobs, progress))
    return Verification(problem.name, tuple(checks), catches)


def _stating_a_score(problem: Problem) -> list[ProgramPart]:
    references = [part for part in problem.references if isinstance(part, ProgramPart)]
    parts = (*references, *problem.accepted, *(wrong.part for wrong in problem.known_wrong))
    return [part for part in parts if part.path in problem.expected_scores]


def _agreement(problem: Problem, cases: int) -> str:
    fixed = len(problem.corpus)
    made = f"{counted(fixed, 'fixed case')} and {cases - fixed:,} generated"
    if problem.is_validated:
        valid = "are valid"
    else:
        valid = "are not validated, as there is no validator"
    if not (count := len(problem.references)):
        return f"{made} {valid}"
    if count > 1:
        agree = f"the {count} references agree on them"
    else:
        agree = "the reference answers them"
    return f"{made} {valid}, and {agree}"


def _recipe_checks(jury: Jury) -> Iterator[Check]:
    _, findings = corpus.findings(jury)
    yield Check(not findings, "\n".join(findings) or "the corpus is what its recipe makes")
    cases = jury.problem.corpus
    size = f"the corpus has {counted(len(cases), 'case')}, of at most {MOST_CORPUS_CASES}"
    yield Check(len(cases) <= MOST_CORPUS_CASES, size)
    entries = read_recipe(corpus.recipe_path(jury.problem))
    lacking = ", ".join(entry.name for entry in entries if not entry.why)
    missing = f"the recipe records no `why` for {lacking}"
    yield Check(not lacking, missing if lacking else "each case of the recipe has a reason")


def _by_any_case(
    jury: Jury,
    submissions: Sequence[Submission],
    options: RunOptions,
    jobs: int,
    progress: Progress,
) -> Iterator[Catch]:
    """A folder without a recipe only promises that some case, fixed or generated, catches each."""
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


def _by_corpus(
    built: BuiltProblem,
    submissions: Sequence[Submission],
    earlier: Mapping[str, SolutionRuns],
    options: RunOptions,
    jobs: int,
    progress: Progress,
) -> Iterator[Catch]:
    """`earlier` has the runs that were made for a score, by the program's name."""
    with closing(Pool(jobs, lambda: jury_with(built, options))) as pool:
        tasks = [pool.submit(_catch, each, earlier.get(each.name)) for each in submissions]
        for done, task in enumerate(tasks):
            progress(done, len(submissions), "program")
            yield task()


def _costly_catch(submission: Submission, runs: SolutionRuns) -> Catch | None:
    """Time-outs that were sat through for a score are not sat through again."""
    caught = [c for c in runs.cases if c.verdict in submission.expected and c.verdict.is_costly]
    if len(caught) < LEAST_CATCHES:
        return None
    verdicts = "/".join(sorted({case.verdict for case in caught}))
    return Catch(submission.name, True, tuple(case.origin for case in caught), verdicts)


def _catch(
    state: tuple[Jury, RunOptions], submission: Submission, earlier: SolutionRuns | None
) -> Catch:
    if earlier and (known := _costly_catch(submission, earlier)):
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
            (seen,) = evaluator.quick(evaluator.cases(range(index, index + 1)))
            if seen.failed and len(caught) < LEAST_CATCHES:
                seen = evaluator.confirm(seen)
            if seen.verdict in submission.expected:
                caught[fixed.name] = seen.verdict
                if seen.verdict.is_costly and len(caught) >= LEAST_CATCHES:
                    break
    verdicts = "/".join(sorted(set(caught.values()) or submission.expected))
    catch = Catch(submission.name, len(caught) >= LEAST_CATCHES, tuple(caught), verdicts)
    if submission.expected == ANY_FAILURE:
        which = "it fails"
    else:
        which = f"give {verdicts}"
    lack = f"needs {LEAST_CATCHES} cases that {which}; `ojstress corpus harden` looks for some"
    if catch.passed:
        return catch
    return replace(catch, remark=lack)
