"""Sharing out the number of tests among the groups."""

from collections import Counter
from itertools import islice

from harness.errors import UsageError
from harness.problem.group_names import names_in
from harness.problem.model import Group, Problem
from harness.text import counted

_USUAL_CASES = 40
_USUAL_CASES_OF_A_GROUP = 12


def usual_total(problem: Problem) -> int:
    return max(_USUAL_CASES, _USUAL_CASES_OF_A_GROUP * len(_filled_groups(problem)))


def rooms(problem: Problem, total: int) -> dict[Group | None, int]:
    """How many cases each group may gain, for `total` in all. None stands for the whole problem."""
    room = max(0, total - len(problem.corpus))
    groups = _filled_groups(problem)
    if not groups:
        return {None: room}
    sizes = Counter(case.group for case in problem.corpus)
    free_names = {group: _free_names(problem, group, room) for group in groups}
    gains: dict[Group | None, int] = dict.fromkeys(groups, 0)
    for _ in range(room):
        # Of two groups of one size the later gets the case, as it is the wider by custom.
        able = [group for group in reversed(groups) if gains[group] < free_names[group]]
        if able:
            gains[min(able, key=lambda group: sizes[group.name] + gains[group])] += 1
    for group in groups:
        if not (sizes[group.name] or gains[group]):
            raise _stays_empty(problem, group, total)
    return gains


def _filled_groups(problem: Problem) -> list[Group]:
    """A package's groups have no patterns. One without points is for samples."""
    return [group for group in problem.groups if group.patterns and group.points]


def _free_names(problem: Problem, group: Group, most: int) -> int:
    taken = {case.name.casefold() for case in problem.corpus}
    free = (name for name in names_in(problem, group) if name.casefold() not in taken)
    return len(list(islice(free, most)))


def _stays_empty(problem: Problem, group: Group, total: int) -> UsageError:
    if _free_names(problem, group, 1):
        return UsageError(
            f"with {counted(total, 'case')} in all, the group {group.name!r} would get none; "
            "raise --cases"
        )
    return UsageError(
        f"no name for a new case fits the group {group.name!r} alone; in problem.yaml, give it a "
        "pattern of letters, digits, - and _, such as `cases: small-*`"
    )
