"""Tests a draft of a package before export, by loading and judging it like any other package."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.verifying.solution_runs import (
    CaseRun,
    SolutionRuns,
    marks_from,
    run_solutions,
)
from harness.errors import ProblemFault, UsageError
from harness.judging.cases.files import load_case, load_input
from harness.judging.jury.jury import Jury, open_jury
from harness.judging.parts.roles import validator_of
from harness.judging.parts.rulings import share_of
from harness.problem.model import Expectation, Problem, ProgramPart
from harness.problem.packages.icpc import load_icpc
from harness.problem.packages.icpc_layout import Layout
from harness.problem.packages.icpc_writer import Package
from harness.problem.packages.solutions import ANY
from harness.results.verdict import Verdict
from harness.settings.budget import Progress

SCORE_ROUNDING = 0.011
"""The tolerance for comparing scores, which are shown and declared with two decimals."""


@dataclass(frozen=True)
class Performance:
    """How a solution does on the package."""

    failures: dict[Verdict, str] = field(default_factory=dict)
    """Each verdict but AC, with the first case that gives it, in the order of those cases."""
    score: float | None = None
    """From 0 to 100. None in a pass-fail problem."""
    points: float | None = None
    is_partial: bool = False
    """Whether it earns some points or passes a group, but is not fully right."""
    has_partial_case: bool = False
    """Whether the checker gave it part of the marks on some case."""
    error: str | None = None
    is_excused: bool = False
    """Whether the error is this machine's fault, such as a missing compiler."""


def try_package(
    package: Package,
    folder: Path,
    stop_verdicts: Mapping[str, frozenset[Verdict]],
    sandbox: str,
    jobs: int,
    progress: Progress,
) -> list[Performance]:
    """Judges the solutions on the draft, and returns their results in the order of `stop_verdicts`.

    `folder` holds the draft, with all the solutions in submissions/accepted. In a pass-fail
    problem, a solution is run only until it gets one of its `stop_verdicts`.

    Raises an error if the package would refuse one of its own cases, or score differently from the
    original problem.
    """
    problem = load_icpc(folder)
    _check_scores(package, problem)
    names = {part: _name_of(part, folder) for part in _solutions(problem)}
    rules: dict[ProgramPart, list[Expectation]] = {part: [] for part in names}
    if not package.layout.points:
        for part, name in names.items():
            rules[part].append(Expectation(stop_verdicts[name], ANY, until_met=True))

    problem = replace(problem, references=(), oracle=None)
    with open_jury(problem, warm=False, jobs=jobs) as jury:
        _check_cases(jury, package.layout, progress)
        jury.close()
        box, _ = sandbox_for(jury.built, sandbox, (), strangers=False)
        runs = run_solutions(jury.built, rules, box, jobs, progress)

    # A solution that the package's reader did not pick up keeps this error.
    found = dict.fromkeys(stop_verdicts, Performance(error="its language cannot be told"))
    for name, solution_runs in zip(names.values(), runs, strict=True):
        found[name] = _performance(solution_runs, problem, package.layout)
    return list(found.values())


def _solutions(problem: Problem) -> Iterator[ProgramPart]:
    for part in (*problem.references, *problem.accepted):
        assert isinstance(part, ProgramPart)
        yield part


def _name_of(part: ProgramPart, folder: Path) -> str:
    return part.home.relative_to(folder / "submissions" / "accepted").parts[0]


def _check_cases(jury: Jury, layout: Layout, progress: Progress) -> None:
    """Raises ProblemFault if the exported input validator refuses a case.

    Also tries the checker.
    """
    problem = jury.problem
    originals = layout.cases
    for done, case in enumerate(problem.corpus):
        progress(done, len(problem.corpus), "validated case")
        (validator,) = case.validators
        (objection,) = validator_of(validator, jury.runners)([load_input(jury, case)], True)
        if objection:
            reason = objection.rule.removeprefix(f"{validator.name} says: ")
            name = originals[case.name].fixed.name
            raise ProblemFault(f"the exported input validator refuses the case {name}: {reason}")
    if problem.checker:
        # Whatever it rules, this shows that it runs, also if there is no solution to try it on.
        first = load_case(jury, problem.corpus[0])
        jury.check(first.input, first.answer or b"", first.answer or b"")


def _check_scores(package: Package, read_back: Problem) -> None:
    """Raises UsageError if the package would score differently from the original problem.

    A package has flatter groups and fewer scoring rules. To see if that matters, both score an
    imaginary solution that fails the first case, the last case, or all cases of each group.
    """
    problem = package.problem
    originals = package.layout.cases
    if not package.layout.points:
        return
    for group in dict.fromkeys(case.group for case in problem.corpus):
        names = [case.name for case in problem.corpus if case.group == group]
        for failed in (names[:1], names[-1:], names):
            renamed = [name for name, case in originals.items() if case.fixed.name in failed]
            before = _score_without(problem, failed)
            after = _score_without(read_back, renamed)
            if abs(before - after) > SCORE_ROUNDING:
                if len(failed) == 1:
                    what = failed[0]
                else:
                    what = f"the group {group}"
                raise UsageError(
                    f"this format cannot score as {problem.name} does: a solution that fails only "
                    f"{what} would get {after:g}, and not {before:g}; use another --format"
                )


def _score_without(problem: Problem, failed: Collection[str]) -> float:
    """Returns the score of a solution that passes every case except those in `failed`."""
    passed = [CaseRun(c.name, Verdict.AC, None, 0) for c in problem.corpus if c.name not in failed]
    return marks_from(problem, passed).score


def _performance(runs: SolutionRuns, problem: Problem, layout: Layout) -> Performance:
    if runs.error:
        return Performance(error=runs.error, is_excused=runs.is_excused)
    failures: dict[Verdict, str] = {}
    originals = layout.cases
    for run in runs.cases:
        if run.verdict is not Verdict.AC:
            failures.setdefault(run.verdict, originals[run.origin].fixed.name)
    if not layout.points:
        return Performance(failures)

    marks = marks_from(problem, runs.cases)
    passed = {run.origin for run in runs.cases if run.verdict is Verdict.AC}
    groups = [folder for folder in layout.folders if folder.points is not None]
    passes_a_group = any(passed.issuperset(folder.cases) for folder in groups)
    earns_something = marks.score > 0 or passes_a_group
    falls_short = marks.score < 100 or bool(failures)
    return Performance(
        failures,
        marks.score,
        round(sum(group.earned for group in marks.groups), 6),
        is_partial=earns_something and falls_short,
        has_partial_case=any(share_of(run.reason) is not None for run in runs.cases),
    )
