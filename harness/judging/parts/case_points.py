"""A checker's or an interactor's points, on the scale of the case's group."""

import math

from harness.errors import CheckerFault
from harness.judging.parts.rulings import Scored
from harness.problem.model import Aggregation, FixedCase, Problem, ScoreFile

_ROUNDING = 1e-6
"""A score file often has six decimals."""


def on_scale(reason: Scored, problem: Problem, fixed: FixedCase, input: bytes) -> Scored | None:
    """None for full marks. Raises CheckerFault for points that the group cannot have."""
    if reason:  # A testlib checker's, which has no number of the case's own.
        return reason
    group = next((each for each in problem.groups if each.name == fixed.group), None)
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
    most = group.points_of_case
    if math.isclose(reason.reported, most, rel_tol=_ROUNDING, abs_tol=_ROUNDING):
        return None
    if reason.reported > most:
        raise CheckerFault(
            f"the output validator wrote {reason.reported:g} to score.txt, but {fixed.name} is "
            f"worth at most {most:g}; raise the group's points, or write less",
            input,
        )
    return Scored(reason, reason.reported / most, reason.reported)
