"""Chooses the group for a case of `corpus harden`, by choosing a name that the group matches."""

from collections.abc import Iterator

from harness.problem.groups import broken_rule, groups_named
from harness.problem.model import Problem
from harness.problem.recipe import NAME


def name_in_a_group(problem: Problem, usual_name: str, input: bytes) -> str | None:
    """Returns a name under which the case breaks no group's rules, or None if there is none.

    Names that put the case in a group are preferred, so that it counts towards the score.
    """
    for name in _candidate_names(problem, usual_name):
        is_in_two = len(groups_named(problem, name)) > 1
        if NAME.fullmatch(name) and not is_in_two and not broken_rule(problem, name, input):
            return name
    return None


def _candidate_names(problem: Problem, usual_name: str) -> Iterator[str]:
    """Yields names to try, the best first."""
    if groups_named(problem, usual_name):
        yield usual_name
    # Without any rules, nothing says what a group may hold.
    if any(group.rules for group in problem.groups):
        # The last group is the widest by custom, so a solution for a subtask keeps its points.
        for group in reversed(problem.groups):
            for pattern in group.patterns:
                if group.points and "*" in pattern:
                    yield pattern.replace("*", usual_name, 1).replace("*", "")
    yield usual_name
