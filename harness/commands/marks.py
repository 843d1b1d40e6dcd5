"""From a program's verdict on each case to its score."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from harness.errors import UsageError
from harness.problem.case_names import natural_order
from harness.problem.manifest import MANIFEST
from harness.problem.model import FixedCase, Group, Problem
from harness.results import GroupMark, Marks, Result
from harness.verdict import Verdict


def marked_names(cases: Sequence[FixedCase]) -> tuple[str, ...]:
    """In the order in which marks list them: by name, which keeps a group together."""
    return tuple(sorted((case.name for case in cases), key=natural_order))


def check_groups(problem: Problem) -> tuple[str, ...]:
    """Warnings. Raises UsageError if a group's points would quietly drop out of every score."""
    used = {case.group for case in problem.corpus}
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
        verdicts, shares = (Verdict.CE,) * len(cases), [0.0] * len(cases)
    elif result.verdict and len(judged) == len(cases):
        verdicts = tuple(case.verdict for case in judged)
        shares = [float(c.verdict is Verdict.AC) if c.share is None else c.share for c in judged]
    else:
        return None
    order = sorted(range(len(cases)), key=lambda place: natural_order(cases[place].name))
    by_group = defaultdict(list)
    for case, share in zip(cases, shares, strict=True):
        by_group[case.group].append(share)
    earned = tuple(
        GroupMark(group.name, group.points * _share(group, by_group[group.name]), group.points)
        for group in groups
        if group.points and group.name in by_group
    )
    total = math.fsum(group.points for group in earned)
    share = math.fsum(group.earned for group in earned) / total if total else fmean(shares)
    partial = {column: shares[n] for column, n in enumerate(order) if 0 < shares[n] < 1}
    return Marks(_percent(share), tuple(verdicts[n] for n in order), partial, earned)


def _share(group: Group, shares: Sequence[float]) -> float:
    return min(shares) if group.all_or_nothing else fmean(shares)


def _percent(share: float) -> float:
    return min(round(100 * share, 2), 100.0 if share >= 1 else 99.99)
