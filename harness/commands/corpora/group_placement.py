"""Which group a case of `corpus harden` joins. Its name decides that."""

from collections.abc import Iterator

from harness.problem.groups import broken_rule, groups_named
from harness.problem.model import Problem
from harness.problem.recipe import NAME


def name_in_a_group(problem: Problem, usual_name: str, input: bytes) -> str | None:
    """A name under which the case breaks no group's rules, and counts if it can. None if none."""
    for name in _names(problem, usual_name):
        is_in_two = len(groups_named(problem, name)) > 1
        if NAME.fullmatch(name) and not is_in_two and not broken_rule(problem, name, input):
            return name
    return None


def _names(problem: Problem, usual_name: str) -> Iterator[str]:
    """The best first."""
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
