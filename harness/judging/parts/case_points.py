"""Converts a checker's or an interactor's points to the scale of the case's group."""

import math

from harness.errors import CheckerFault
from harness.judging.parts.rulings import Scored
from harness.problem.model import Aggregation, FixedCase, Group, Problem, ScoreFile

_ROUNDING = 1e-6
"""The tolerance for full marks, as a score file often has only six decimals."""


def on_scale(reason: Scored, problem: Problem, fixed: FixedCase, input: bytes) -> Scored | None:
    """Returns `reason` with its points as a share of the case's worth, or None for full marks.

    Raises CheckerFault for points that the group cannot have.
    """
    if reason:  # Points with a message come from testlib, and are a share already.
        return reason
    group = _group_of(problem, fixed)
    if not (group and group.points and group.score_file is ScoreFile.UP_TO_CASE_POINTS):
        return reason
    if group.aggregation is Aggregation.PASS_FAIL:
        raise CheckerFault(
            f"the output validator gave points on {fixed.name}, but {group.name} is pass-fail; "
            "give that group `score_aggregation: min` or `sum`",
            input,
        )
    if reason.reported is None:
        return reason

    case_worth = group.points_of_case
    if math.isclose(reason.reported, case_worth, rel_tol=_ROUNDING, abs_tol=_ROUNDING):
        return None
    if reason.reported > case_worth:
        raise CheckerFault(
            f"the output validator wrote {reason.reported:g} to score.txt, but {fixed.name} is "
            f"worth at most {case_worth:g}; raise the group's points, or write less",
            input,
        )
    return Scored(reason, reason.reported / case_worth, reason.reported)


def _group_of(problem: Problem, fixed: FixedCase) -> Group | None:
    for group in problem.groups:
        if group.name == fixed.group:
            return group
    return None
