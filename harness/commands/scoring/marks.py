"""From a program's verdict on each case to its score."""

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
"""Thirds of a group's points do not add up exactly."""


def marked_names(cases: Sequence[FixedCase]) -> tuple[str, ...]:
    """In the order in which marks list them: by name, which keeps a group together."""
    return tuple(sorted((case.name for case in cases), key=natural_order))


def marked_groups(cases: Sequence[FixedCase]) -> tuple[str | None, ...]:
    """The group of each case, in the order of `marked_names`."""
    return tuple(case.group for case in sorted(cases, key=lambda case: natural_order(case.name)))


def check_groups(problem: Problem) -> tuple[str, ...]:
    """Warnings. Raises UsageError if a group's points would quietly drop out of every score."""
    used = {case.group for case in problem.corpus} | {group.parent for group in problem.groups}
    empty = [group for group in problem.groups if group.points and group.name not in used]
    if empty and all(case.users for case in problem.corpus):
        return ("the cases of --case are in no group, so all of them weigh the same",)
    if empty and not problem.is_package:
        raise UsageError(
            f"{problem.name}: the group {empty[0].name!r} has {empty[0].points:g} points but no "
            f"cases; mend its `cases` in {MANIFEST}, or remove it"
        )
    return tuple(f"the group {each.name!r} has no cases, so no score counts it" for each in empty)


def marks_of(result: Result, cases: Sequence[FixedCase], groups: Sequence[Group]) -> Marks | None:
    """None unless each case has a verdict, or the program does not compile.

    Where groups carry points, a case in none of them earns nothing. Else all cases weigh the same.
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
    """From a result for each case."""
    shares = [float(c.verdict is Verdict.AC) if c.share is None else c.share for c in judged]
    order = sorted(range(len(cases)), key=lambda place: natural_order(cases[place].name))
    grading = Grading(groups, cases, judged)
    topmost = grading.groups_in(None)
    total = math.fsum(group.points for group in topmost)
    earned = math.fsum(grading.grade(group).earned for group in topmost)
    if total:
        share = earned / total
    else:
        share = fmean(shares)
    partial = {column: shares[n] for column, n in enumerate(order) if 0 < shares[n] < 1}
    listed = tuple(_group_marks(grading, groups))
    return Marks(_percent(share), tuple(judged[n].verdict for n in order), partial, listed)


def _group_marks(grading: Grading, groups: Sequence[Group]) -> Iterator[GroupMark]:
    """A group of groups is listed only if it earns something else than they do together."""
    for group in groups:
        below = grading.groups_in(group.name)
        has_cases = grading.has_own_cases(group)
        if not (group.points and (has_cases or below)):
            continue
        earned = grading.grade(group).earned
        together = math.fsum(grading.grade(each).earned for each in below)
        if has_cases or not math.isclose(earned, together):
            yield GroupMark(group.name, round(earned, _DECIMALS), round(group.points, _DECIMALS))


def _percent(share: float) -> float:
    is_full = round(share, _DECIMALS) >= 1
    return min(round(100 * share, 2), 100.0 if is_full else 99.99)
