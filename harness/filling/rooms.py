"""Sharing out the number of tests among the groups, and naming the new ones."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, islice

from harness.errors import UsageError
from harness.problem.group_names import names_in
from harness.problem.model import Group, Problem
from harness.text import counted

_USUAL_CASES = 40
_USUAL_CASES_OF_A_GROUP = 12


def usual_total(problem: Problem) -> int:
    return max(_USUAL_CASES, _USUAL_CASES_OF_A_GROUP * len(_filled_groups(problem)))


def rooms(problem: Problem, total: int, taken: Collection[str]) -> dict[Group | None, int]:
    """How many cases each group may gain, for `total` in all. None stands for the whole problem.

    A group gains no more than it has names that are not `taken`.
    """
    room = max(0, total - len(problem.corpus))
    groups = _filled_groups(problem)
    if not groups:
        return {None: room}
    sizes = Counter(case.group for case in problem.corpus)
    free_names = {
        group: len(list(islice(free_names_in(problem, group, taken), room + 1))) for group in groups
    }
    gains: dict[Group | None, int] = dict.fromkeys(groups, 0)
    for _ in range(room):
        # Of two groups of one size the later gets the case, as it is the wider by custom.
        able = [group for group in reversed(groups) if gains[group] < free_names[group]]
        if able:
            gains[min(able, key=lambda group: sizes[group.name] + gains[group])] += 1
    for group in groups:
        if not (sizes[group.name] or gains[group]):
            raise _stays_empty(group, total, has_names=free_names[group] > 0)
    return gains


def _filled_groups(problem: Problem) -> list[Group]:
    """A package's groups have no patterns. One without points is for samples."""
    return [group for group in problem.groups if group.patterns and group.points]


def free_names_in(problem: Problem, group: Group | None, taken: Collection[str]) -> Iterator[str]:
    """`taken` is in lower case, as some file systems ignore the case."""
    names: Iterator[str] = (f"filled-{number:02}" for number in count(1))
    if group:
        names = names_in(problem, group)
    return (name for name in names if name.casefold() not in taken)


def _stays_empty(group: Group, total: int, has_names: bool) -> UsageError:
    if has_names:
        return UsageError(
            f"with {counted(total, 'case')} in all, the group {group.name!r} would get none; "
            "raise --cases"
        )
    return UsageError(
        f"no name for a new case fits the group {group.name!r} alone; in problem.yaml, give it a "
        "pattern of letters, digits, - and _, such as `cases: small-*`"
    )
