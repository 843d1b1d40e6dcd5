"""Checks that solutions earn the scores that they declare."""

import math
from collections.abc import Sequence

from harness.commands.verifying.solution_runs import SolutionRuns, marks_from, run_solutions
from harness.execution.sandbox import Sandbox
from harness.judging.jury.built_problem import BuiltProblem
from harness.problem.model import FULL_SCORE, Problem, ProgramPart, ScoreFile
from harness.results.stress import Marks
from harness.results.verdict import Verdict
from harness.results.verify import Check
from harness.settings.budget import Progress

_SCORE_TOLERANCE = 0.0051
"""Just over half of 0.01, since a score is rounded to two decimals."""


def scoring_runs(
    built: BuiltProblem,
    parts: Sequence[ProgramPart],
    sandbox: Sandbox | None,
    jobs: int,
    progress: Progress,
) -> dict[ProgramPart, SolutionRuns]:
    """Runs each solution on every case that can affect its score."""
    if not (parts and built.problem.corpus):
        return {}
    solutions = dict.fromkeys(parts, ())
    runs = run_solutions(built, solutions, sandbox, jobs, progress, skips_lost_groups=True)
    return dict(zip(parts, runs, strict=True))


def score_check(problem: Problem, runs: SolutionRuns, stated: float) -> Check:
    """Checks a solution's score against the one that it states, from 0 to 100."""
    if runs.error:
        return _unjudged(runs)
    marks = marks_from(problem, runs.cases)
    found = f"{runs.name} scores {marks.score:g}"
    if abs(marks.score - stated) < _SCORE_TOLERANCE:
        return Check(True, f"{found}, as it states{_group_breakdown(problem, runs, marks)}")
    if math.isclose(stated, math.fsum(group.earned for group in marks.groups)):
        fix = f"a score is a percentage of all points, so write `score: {marks.score:g}`"
    elif marks.score > stated:
        fix = "add a case against it to a group that it should lose, or mend its `score:`"
    else:
        fix = "mend the program, the rules of a group that it should earn, or its `score:`"
    by_group = _group_breakdown(problem, runs, marks)
    return Check(False, f"{found}, but states {stated:g}{by_group}; {fix}")


def has_known_points(package: Problem) -> bool:
    """Returns whether we can count a package's points as its judge does.

    Of some checkers' scores we know only the share, and not the points.
    """
    paid = [group for group in package.groups if group.points]
    if package.checker or package.interactor:
        return bool(paid) and all(g.score_file is not ScoreFile.SHARE_OF_ANSWER for g in paid)
    return bool(paid)


def points_check(package: Problem, runs: SolutionRuns, least: float, most: float) -> Check:
    """Checks that a package's solution earns from `least` to `most` of the package's points."""
    if runs.error:
        return _unjudged(runs)
    marks = marks_from(package, runs.cases)
    total = math.fsum(group.points for group in package.groups if group.parent is None)
    earned = total * marks.score / FULL_SCORE
    slack = total * _SCORE_TOLERANCE / FULL_SCORE
    found = f"{runs.name} earns {round(earned, 2):g} of {total:g} points"
    by_group = _group_breakdown(package, runs, marks)
    if least - slack <= earned <= most + slack:
        return Check(True, f"{found}, as submissions.yaml states{by_group}")
    stated = f"{least:g}"
    if most != least:
        stated += f" to {most:g}"
    return Check(False, f"{found}, but submissions.yaml states {stated}{by_group}")


def _unjudged(runs: SolutionRuns) -> Check:
    return Check(runs.is_excused, f"{runs.name}: its score is not judged: {runs.error}")


def _group_breakdown(problem: Problem, runs: SolutionRuns, marks: Marks) -> str:
    """Returns the end of a message, such as `: small 20/20, full 0/80 (TLE on full-3)`."""
    group_of = {case.name: case.group for case in problem.corpus}
    failures = [case for case in runs.cases if case.verdict is not Verdict.AC]
    parts = []
    for group in marks.groups:
        part = f"{group.name} {round(group.earned, 2):g}/{group.points:g}"
        if own := [case for case in failures if group_of[case.origin] == group.name]:
            part += f" ({own[0].verdict} on {own[0].origin})"
        parts.append(part)
    if not parts:
        return ""
    return f": {', '.join(parts)}"
