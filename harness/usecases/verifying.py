"""The use case `verify`: is this problem folder sound?"""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from harness.bench import Bench
from harness.effort import Budget, Progress
from harness.errors import MissingToolchain
from harness.execution.build import BuildOptions
from harness.execution.runner import Runner
from harness.execution.workshop import BuildFailed, Workshop
from harness.jury.jury import Jury, jury_with
from harness.jury.panel import Panel
from harness.jury.stream import Stream
from harness.jury.variety import check_variety
from harness.problem.model import Problem
from harness.problem.recipe import RECIPE, read_recipe
from harness.results import Role
from harness.text import counted
from harness.trials.crosscheck import cross_check
from harness.trials.entrant import Entrant, Terms
from harness.trials.field import Field
from harness.trials.trial import prepare
from harness.usecases import corpus
from harness.usecases.roster import own_solutions
from harness.usecases.venue import open_jury, sandbox_for
from harness.verdict import Verdict
from harness.workers import Pool

MOST_CORPUS_CASES = 100
LEAST_CATCHES = 2
_GENERATED = Budget(cases=200, seconds=10)


@dataclass(frozen=True)
class Check:
    passed: bool
    text: str


@dataclass(frozen=True)
class Catch:
    """How one known-wrong program fares."""

    program: str
    passed: bool
    cases: tuple[str, ...] = ()
    """Those that catch it with an expected verdict."""
    remark: str = ""


@dataclass(frozen=True)
class Verification:
    problem: Problem
    checks: tuple[Check, ...]
    catches: tuple[Catch, ...]

    @property
    def passed(self) -> bool:
        return all(c.passed for c in self.checks) and all(c.passed for c in self.catches)


def verify(problem: Problem, sandbox: str, jobs: int, progress: Progress) -> Verification:
    """Raises ProblemFault if a part misbehaves, as nothing that rests on it could be checked."""
    has_recipe = bool(problem.corpus_folder and (problem.corpus_folder / RECIPE).exists())
    stream = Stream(problem.corpus, problem.generators)
    with open_jury(problem, jobs=jobs) as jury:
        checks = list(_recipe_checks(jury)) if has_recipe else []
        if not all(check.passed for check in checks[:1]):
            return Verification(problem, tuple(checks), ())
        checks += [Check(False, flaw) for flaw in check_variety(jury, problem.generators)]
        jury.close()
        cases = cross_check(jury.panel, stream, _GENERATED, jobs, progress)
        checks.append(Check(cases > 0, _agreement(problem, cases)))
        box, _ = sandbox_for(jury.panel, sandbox, (), strangers=False)
        terms = Terms(stream, Budget(), box)
        wrong = [e for e in own_solutions(problem, BuildOptions()) if e.role is Role.KNOWN_WRONG]
        if has_recipe:
            catches = tuple(_by_corpus(jury.panel, wrong, terms, jobs, progress))
        else:
            catches = tuple(_by_any_case(jury, wrong, terms, jobs, progress))
    return Verification(problem, tuple(checks), catches)


def _agreement(problem: Problem, cases: int) -> str:
    fixed = len(problem.corpus)
    made = f"{counted(fixed, 'fixed case')} and {cases - fixed:,} generated"
    valid = "are valid" if problem.validator else "are not validated, as there is no validator"
    count = len(problem.references)
    agree = f"the {count} references agree on them" if count > 1 else "the reference answers them"
    return f"{made} {valid}, and {agree}"


def _recipe_checks(jury: Jury) -> Iterator[Check]:
    _, findings = corpus.check(jury)
    yield Check(not findings, "\n".join(findings) or "the corpus is what its recipe makes")
    cases = jury.problem.corpus
    size = f"the corpus has {counted(len(cases), 'case')}, of at most {MOST_CORPUS_CASES}"
    yield Check(len(cases) <= MOST_CORPUS_CASES, size)
    reasoned = {entry.name for entry in read_recipe(corpus.recipe_path(jury.problem)) if entry.why}
    lacking = ", ".join(case.name for case in cases if case.name not in reasoned)
    missing = f"the recipe records no `why` for {lacking}"
    yield Check(not lacking, missing if lacking else "each case has a reason recorded")


def _by_any_case(
    jury: Jury, entrants: Sequence[Entrant], terms: Terms, jobs: int, progress: Progress
) -> Iterator[Catch]:
    """A folder without a recipe only promises that some case, fixed or generated, catches each."""
    field = Field(entrants, terms)
    field.run(jury, jobs, progress)
    for result in field.results:
        if result.verdict is None:
            yield Catch(result.submission, result.is_excused, remark=f"not judged: {result.error}")
        elif result.counterexample and result.as_expected:
            origin = result.counterexample.found.origin
            yield Catch(result.submission, True, (origin,), str(result.verdict))
        else:
            remark = f"{result.verdict.meaning} after {counted(result.cases, 'case')}"
            yield Catch(result.submission, result.as_expected, remark=remark)


def _by_corpus(
    panel: Panel, entrants: Sequence[Entrant], terms: Terms, jobs: int, progress: Progress
) -> Iterator[Catch]:
    with closing(Pool(jobs, lambda: jury_with(panel, terms))) as pool:
        for done, task in enumerate([pool.submit(_catch, entrant) for entrant in entrants]):
            progress(done, len(entrants), "program")
            yield task()


def _catch(state: tuple[Jury, Terms], entrant: Entrant) -> Catch:
    jury, terms = state
    try:
        runnable = prepare(entrant, terms, jury, Workshop(jury.panel.scratch, terms.sandbox))
    except MissingToolchain as error:
        return Catch(entrant.name, True, remark=f"not judged: {error}")
    except BuildFailed:
        return Catch(entrant.name, Verdict.CE in entrant.expected, remark=Verdict.CE.meaning)
    caught: dict[str, Verdict] = {}
    with closing(Runner(runnable)) as runner:
        bench = Bench(jury, runner, terms.stream)
        for index, fixed in enumerate(terms.stream.fixed):
            (seen,) = bench.quick(bench.cases(range(index, index + 1)))
            if seen.failed and len(caught) < LEAST_CATCHES:
                seen = bench.checked(seen)
            if seen.verdict in entrant.expected:
                caught[fixed.name] = seen.verdict
                if seen.verdict.is_costly and len(caught) >= LEAST_CATCHES:
                    break
    verdicts = "/".join(sorted(set(caught.values()) or entrant.expected))
    catch = Catch(entrant.name, len(caught) >= LEAST_CATCHES, tuple(caught), verdicts)
    lack = f"needs {LEAST_CATCHES} cases that give {verdicts}; `ojstress corpus add` keeps one"
    return catch if catch.passed else replace(catch, remark=lack)
