"""Computes the points that each test group earns, from its cases and its subgroups."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from harness.problem.model import Acceptance, Aggregation, FixedCase, Group, ScoreFile
from harness.results.stress import CaseResult
from harness.results.verdict import Verdict


class Grade(NamedTuple):
    """The result of a case or of a group."""

    accepted: bool
    earned: float


class Grading:
    """Grades one program's results, bottom-up through the problem's tree of groups."""

    def __init__(
        self, groups: Sequence[Group], cases: Sequence[FixedCase], results: Sequence[CaseResult]
    ) -> None:
        self._groups = {group.name: group for group in groups}
        self._members: dict[str | None, list[CaseResult | Group]] = defaultdict(list)
        """Each group's cases and subgroups, in a judge's order. The key None is the root."""
        self._grades: dict[str, Grade] = {}
        for case, result in zip(cases, results, strict=True):
            if case.group in self._groups:
                self._attach(result, case.group)

    def groups_in(self, name: str | None) -> list[Group]:
        """Returns the direct subgroups that have cases. None gives the top-level groups."""
        return [member for member in self._members[name] if isinstance(member, Group)]

    def has_own_cases(self, group: Group) -> bool:
        return any(isinstance(member, CaseResult) for member in self._members[group.name])

    def grade(self, group: Group) -> Grade:
        if group.name not in self._grades:
            # A placeholder, which ends the recursion if the groups' `requires` form a cycle.
            self._grades[group.name] = Grade(True, 0)
            self._grades[group.name] = self._compute_grade(group)
        return self._grades[group.name]

    def _attach(self, member: CaseResult | Group, name: str | None) -> None:
        """Adds a member to a group. A group joins its own parent along with its first member."""
        if name is not None and not self._members[name]:
            group = self._groups[name]
            self._attach(group, group.parent)
        self._members[name].append(member)

    def _compute_grade(self, group: Group) -> Grade:
        required = (self._groups[name] for name in group.requires if self._members[name])
        if not all(self.grade(other).accepted for other in required):
            return Grade(False, 0)

        grades = []
        for member in self._members[group.name]:
            if isinstance(member, Group):
                grades.append(self.grade(member))
            else:
                grades.append(_case_grade(member, group))
            if group.stops_at_failure and not grades[-1].accepted:
                break

        accepted = _is_accepted(group.acceptance, grades)
        if group.aggregation is Aggregation.PASS_FAIL:
            if accepted:
                return Grade(True, group.points)
            return Grade(False, 0)
        if group.needs_acceptance and not accepted:
            return Grade(False, 0)
        return Grade(accepted, group.aggregation.of([grade.earned for grade in grades]))


def _case_grade(result: CaseResult, group: Group) -> Grade:
    if result.verdict is Verdict.CE:
        return Grade(False, 0)
    accepted = result.verdict is Verdict.AC
    if result.points is not None and group.score_file is ScoreFile.ANY_POINTS:
        return Grade(accepted, result.points)
    if result.share is not None:
        return Grade(accepted, result.share * group.points_of_case)
    if accepted:
        return Grade(True, group.points_of_case)
    return Grade(False, group.failed_case_points)


def _is_accepted(acceptance: Acceptance, grades: Sequence[Grade]) -> bool:
    if acceptance is Acceptance.ALWAYS:
        return True
    if acceptance is Acceptance.ANY:
        return any(grade.accepted for grade in grades)
    return all(grade.accepted for grade in grades)
