"""Divides the number of new tests among the groups, and names the new tests."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import count, islice

from harness.errors import UsageError
from harness.problem.group_names import names_in
from harness.problem.model import Group, Problem
from harness.text import counted

_USUAL_CASES = 40
_USUAL_CASES_OF_A_GROUP = 12
"""By default a problem gets this many tests for each group, and at least `_USUAL_CASES`."""


def usual_total(problem: Problem) -> int:
    return max(_USUAL_CASES, _USUAL_CASES_OF_A_GROUP * len(_filled_groups(problem)))


def rooms(problem: Problem, total: int, taken: Collection[str]) -> dict[Group | None, int]:
    """Returns how many cases each group may gain, for `total` in all. None is the whole problem.

    A group gains no more than it has names that are not `taken`.
    """
    room = max(0, total - len(problem.corpus))
    groups = _filled_groups(problem)
    if not groups:
        return {None: room}

    sizes = Counter(case.group for case in problem.corpus)
    # A pattern may allow endless names, so they are counted only as far as the room matters.
    free_name_counts = {
        group: len(list(islice(free_names_in(problem, group, taken), room + 1))) for group in groups
    }

    gains: dict[Group | None, int] = dict.fromkeys(groups, 0)
    for _ in range(room):
        # Each case goes to the smallest group. On a tie the later gets it, as by custom it has
        # the wider constraints.
        open_groups = [
            group for group in reversed(groups) if gains[group] < free_name_counts[group]
        ]
        if open_groups:
            gains[min(open_groups, key=lambda group: sizes[group.name] + gains[group])] += 1

    for group in groups:
        if not (sizes[group.name] or gains[group]):
            raise _empty_group_error(group, total, has_names=free_name_counts[group] > 0)
    return gains


def _filled_groups(problem: Problem) -> list[Group]:
    """Returns the groups that take new tests: not a package's own, nor those for samples.

    A package's groups have no patterns, and a group without points is for samples.
    """
    return [group for group in problem.groups if group.patterns and group.points]


def free_names_in(problem: Problem, group: Group | None, taken: Collection[str]) -> Iterator[str]:
    """Yields unused names for new cases. `taken` is in lower case, as some disks ignore case."""
    names: Iterator[str] = (f"filled-{number:02}" for number in count(1))
    if group:
        names = names_in(problem, group)
    return (name for name in names if name.casefold() not in taken)


def _empty_group_error(group: Group, total: int, has_names: bool) -> UsageError:
    if has_names:
        return UsageError(
            f"with {counted(total, 'case')} in all, the group {group.name!r} would get none; "
            "raise --cases"
        )
    return UsageError(
        f"no name for a new case fits the group {group.name!r} alone; in problem.yaml, give it a "
        "pattern of letters, digits, - and _, such as `cases: small-*`"
    )
