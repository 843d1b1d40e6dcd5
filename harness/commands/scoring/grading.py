"""What each group earns from its cases and from the groups below it."""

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
    """One program's results, folded up a problem's tree of groups."""

    def __init__(
        self, groups: Sequence[Group], cases: Sequence[FixedCase], results: Sequence[CaseResult]
    ) -> None:
        self._groups = {group.name: group for group in groups}
        self._members: dict[str | None, list[CaseResult | Group]] = defaultdict(list)
        """By a group's name, in the order in which a judge runs them. None has the topmost."""
        self._grades: dict[str, Grade] = {}
        for case, result in zip(cases, results, strict=True):
            if case.group in self._groups:
                self._attach(result, case.group)

    def groups_in(self, name: str | None) -> list[Group]:
        """Those directly below it that have cases."""
        return [member for member in self._members[name] if isinstance(member, Group)]

    def has_own_cases(self, group: Group) -> bool:
        return any(isinstance(member, CaseResult) for member in self._members[group.name])

    def grade(self, group: Group) -> Grade:
        if group.name not in self._grades:
            self._grades[group.name] = Grade(True, 0)  # For a group that comes to require itself.
            self._grades[group.name] = self._work_out(group)
        return self._grades[group.name]

    def _attach(self, member: CaseResult | Group, name: str | None) -> None:
        if name is not None and not self._members[name]:
            group = self._groups[name]
            self._attach(group, group.parent)
        self._members[name].append(member)

    def _work_out(self, group: Group) -> Grade:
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
            return Grade(accepted, group.points if accepted else 0)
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
    return Grade(accepted, group.points_of_case if accepted else group.failed_case_points)


def _is_accepted(acceptance: Acceptance, grades: Sequence[Grade]) -> bool:
    if acceptance is Acceptance.ALWAYS:
        return True
    if acceptance is Acceptance.ANY:
        return any(grade.accepted for grade in grades)
    return all(grade.accepted for grade in grades)
