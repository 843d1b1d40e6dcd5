"""Turns a program's verdict on each case into `Marks`: a score from 0 to 100, with details."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from harness.commands.scoring.grading import Grading
from harness.errors import UsageError
from harness.problem.case_names import natural_order
from harness.problem.manifest import MANIFEST
from harness.problem.model import FixedCase, Group, Problem
from harness.results.stress import CaseResult, GroupMark, Marks, Result
from harness.results.verdict import Verdict

_DECIMALS = 9
"""Points are rounded to this many decimals, as thirds of a group's points do not add up exactly."""


def marked_names(cases: Sequence[FixedCase]) -> tuple[str, ...]:
    """Returns the cases' names in the order of `Marks.verdicts`. Sorting keeps groups together."""
    return tuple(sorted((case.name for case in cases), key=natural_order))


def marked_groups(cases: Sequence[FixedCase]) -> tuple[str | None, ...]:
    """Returns the group of each case, in the order of `marked_names`."""
    return tuple(case.group for case in sorted(cases, key=lambda case: natural_order(case.name)))


def check_groups(problem: Problem) -> tuple[str, ...]:
    """Returns warnings about groups that have points but no cases.

    In a problem folder, raises UsageError instead, as their points would silently drop out of every
    score.
    """
    used = {case.group for case in problem.corpus} | {group.parent for group in problem.groups}
    empty = [group for group in problem.groups if group.points and group.name not in used]
    if empty and all(case.users for case in problem.corpus):
        return ("the cases of --case are in no group, so all of them weigh the same",)
    if empty and not problem.is_package:
        raise UsageError(
            f"{problem.name}: the group {empty[0].name!r} has {empty[0].points:g} points but no "
            f"cases; mend its `cases` in {MANIFEST}, or remove it"
        )
    return tuple(f"the group {group.name!r} has no cases, so no score counts it" for group in empty)


def marks_of(result: Result, cases: Sequence[FixedCase], groups: Sequence[Group]) -> Marks | None:
    """Returns a result's marks, or None if some case has no verdict. A compile error fails all.

    If groups carry points, a case outside them earns nothing. Otherwise all cases weigh the same.
    """
    judged = sorted(result.case_results, key=lambda case: case.number)
    if result.verdict is Verdict.CE:
        judged = [CaseResult(0, case.name, Verdict.CE, 0, 0) for case in cases]
    elif not (result.verdict and len(judged) == len(cases)):
        return None
    return marks_for(judged, cases, groups)


def marks_for(
    judged: Sequence[CaseResult], cases: Sequence[FixedCase], groups: Sequence[Group]
) -> Marks:
    """Computes the marks from `judged`, which has one result for each of `cases`, in order."""
    shares = [_share_earned(result) for result in judged]
    grading = Grading(groups, cases, judged)
    topmost = grading.groups_in(None)
    total = math.fsum(group.points for group in topmost)
    earned = math.fsum(grading.grade(group).earned for group in topmost)
    if total:
        share = earned / total
    else:
        share = fmean(shares)

    order = sorted(range(len(cases)), key=lambda index: natural_order(cases[index].name))
    verdicts = tuple(judged[index].verdict for index in order)
    partial = {column: shares[index] for column, index in enumerate(order) if 0 < shares[index] < 1}
    listed = tuple(_group_marks(grading, groups))
    return Marks(_percent(share), verdicts, partial, listed)


def _share_earned(result: CaseResult) -> float:
    """Returns the part of one case's marks that was earned, from 0 to 1."""
    if result.share is not None:
        return result.share
    if result.verdict is Verdict.AC:
        return 1.0
    return 0.0


def _group_marks(grading: Grading, groups: Sequence[Group]) -> Iterator[GroupMark]:
    """Yields a mark for each group with points, but for one that merely sums its subgroups."""
    for group in groups:
        below = grading.groups_in(group.name)
        has_cases = grading.has_own_cases(group)
        if not (group.points and (has_cases or below)):
            continue
        earned = grading.grade(group).earned
        together = math.fsum(grading.grade(subgroup).earned for subgroup in below)
        if has_cases or not math.isclose(earned, together):
            yield GroupMark(group.name, round(earned, _DECIMALS), round(group.points, _DECIMALS))


def _percent(share: float) -> float:
    """Returns a percentage with two decimals, which is 100 only for full marks."""
    is_full = round(share, _DECIMALS) >= 1
    ceiling = 100.0 if is_full else 99.99
    return min(round(100 * share, 2), ceiling)
