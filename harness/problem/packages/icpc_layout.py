"""Decides where the cases go in an exported ICPC package, and what they are worth."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.errors import UsageError
from harness.problem.exported import ExportedCase, numbered
from harness.problem.model import Aggregation, Group, Problem

SAMPLE = "sample"
SECRET = "secret"

_LONGEST_NAME = 60
"""How many characters of a case's or a group's name are kept."""
_SCALES = (1, 10, 100, 1000, 10**4, 10**5, 10**6)
"""The factors that are tried, to make all the groups' points whole."""


@dataclass(frozen=True)
class Folder:
    """A folder below `data` that holds cases."""

    name: str
    cases: dict[str, ExportedCase]
    """The cases, by their names in the package, such as `secret/1-small/2-largest`."""
    points: int | None = None
    """None unless it is a group of a scoring problem."""
    aggregation: str = "pass-fail"
    requires: tuple[str, ...] = ()

    @property
    def takes_partial_scores(self) -> bool:
        return bool(self.points) and self.aggregation != "pass-fail"


@dataclass(frozen=True)
class Layout:
    """The folders of `data`, in the order in which a judge runs them."""

    folders: list[Folder]
    points: int = 0
    """Full marks. 0 for a pass-fail problem."""
    scale: int = 1
    """What the points were multiplied by, as the format has only whole ones."""
    notes: list[str] = field(default_factory=list)

    @property
    def cases(self) -> dict[str, ExportedCase]:
        return {name: case for folder in self.folders for name, case in folder.cases.items()}


def legal_name(name: str) -> str:
    """Returns as much of `name` as the format allows in a file's name. That may be ""."""
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9_]+", "-", unaccented)[:_LONGEST_NAME].strip("-")


def layout_of(problem: Problem, cases: Sequence[ExportedCase], has_partial_scores: bool) -> Layout:
    """Puts the cases into folders. Raises UsageError if the format cannot express the problem.

    The format has one level of groups, so only those that hold cases become folders.
    """
    samples = [case for case in cases if case.fixed.sample]
    folders = []
    if samples:
        folders.append(Folder(SAMPLE, _by_package_name(SAMPLE, samples)))
    members = _secret_cases_by_group(problem, cases)
    if not members:
        raise UsageError(
            f"{problem.name} has only samples, and a package needs a secret case; "
            "add some with `ojstress corpus fill` or `corpus add`, or use --format plain"
        )
    if not any(group.points for group in members):
        secret = [case for own in members.values() for case in own]
        return Layout([*folders, Folder(SECRET, _by_package_name(SECRET, secret))])

    scale = _scale_for(list(members))
    notes = []
    if scale > 1:
        notes.append(f"the format has only whole points, so each group's are multiplied by {scale}")
    names = {}
    for number, group in enumerate(members, 1):
        names[group] = _name_in(SECRET, number, len(members), group.name)
    requires = {group: _required_folders(problem, group, names) for group in members}
    required = {name for each in requires.values() for name in each}

    for group, own in members.items():
        aggregation = "pass-fail"
        if group.aggregation in (Aggregation.SUM, Aggregation.AVERAGE) and group.points:
            aggregation = "sum"
        elif group.aggregation is Aggregation.MIN and has_partial_scores:
            aggregation = "min"
        if names[group] in required and aggregation != "pass-fail":
            aggregation = "pass-fail"
            notes.append(f"the group {group.name} is all or nothing, as another depends on it")
        points = round(group.points * scale)
        named = _by_package_name(names[group], own)
        folders.append(Folder(names[group], named, points, aggregation, requires[group]))
    return Layout(folders, sum(folder.points or 0 for folder in folders), scale, notes)


def _secret_cases_by_group(
    problem: Problem, cases: Sequence[ExportedCase]
) -> dict[Group, list[ExportedCase]]:
    """Returns the secret cases of each group that has any.

    A sample earns nothing in the format, so one that carries points is repeated among them.
    """
    ungrouped = Group("ungrouped", 0)
    groups = {group.name: group for group in problem.groups}
    found: dict[Group, list[ExportedCase]] = {group: [] for group in problem.groups}
    for case in cases:
        group = groups.get(case.fixed.group or "", ungrouped)
        if group.points or not case.fixed.sample:
            found.setdefault(group, []).append(case)
    return {group: own for group, own in found.items() if own}


def _scale_for(groups: Sequence[Group]) -> int:
    for scale in _SCALES:
        if all(math.isclose(each.points * scale, round(each.points * scale)) for each in groups):
            return scale
    return _SCALES[-1]


def _required_folders(problem: Problem, group: Group, names: dict[Group, str]) -> tuple[str, ...]:
    """Returns the folders of the groups that `group`, or a group above it, depends on."""
    wanted = {name for each in _with_parents(problem, group) for name in each.requires}
    folders = []
    if any(case.sample and case.group in wanted for case in problem.corpus):
        folders.append(SAMPLE)
    for other, name in names.items():
        if any(each.name in wanted for each in _with_parents(problem, other)):
            if name >= names[group]:
                raise UsageError(
                    f"the group {group.name} depends on {other.name}, and the format lets it "
                    "depend only on earlier groups; reorder them, or use --format plain"
                )
            folders.append(name)
    return tuple(folders)


def _with_parents(problem: Problem, group: Group) -> list[Group]:
    above = [each for each in problem.groups if each.name == group.parent]
    return [group, *(each for parent in above for each in _with_parents(problem, parent))]


def _by_package_name(folder: str, cases: Sequence[ExportedCase]) -> dict[str, ExportedCase]:
    return {_name_in(folder, n, len(cases), c.fixed.name): c for n, c in enumerate(cases, 1)}


def _name_in(folder: str, number: int, count: int, name: str) -> str:
    """Returns a name such as `secret/02-largest`.

    The number keeps the order, and keeps names apart that become alike once they are made legal.
    """
    own = legal_name(name.rpartition("/")[2].removesuffix(".in"))
    return f"{folder}/{numbered(number, count)}-{own}".removesuffix("-")
