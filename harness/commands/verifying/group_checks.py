"""Checks that each test group has cases, and that they obey its rules and reach its bounds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from harness.judging.cases.case import Extent
from harness.judging.cases.files import load_input
from harness.judging.jury.jury import Jury
from harness.problem.groups import broken_rule, spec_of
from harness.problem.manifest import MANIFEST
from harness.problem.model import Group, Problem
from harness.results.verify import Check
from harness.settings.budget import Warn
from harness.text import number


def empty_groups(problem: Problem) -> Iterator[Check]:
    """Yields a failed check for each group that has points but no cases."""
    used = {case.group for case in problem.corpus}
    fix = "add some"
    if problem.generators:
        fix = "`ojstress corpus fill` makes some"
    for group in problem.groups:
        if group.points and group.name not in used:
            lack = f"the group {group.name!r} has {group.points:g} points but no cases"
            yield Check(False, f"{lack}; {fix}, or mend its `cases` in {MANIFEST}")


def rule_checks(jury: Jury, warn: Warn) -> Iterator[Check]:
    """Yields one check that the cases obey their groups' rules, if any group has rules.

    A bound that no case reaches is only a warning.
    """
    problem = jury.problem
    ruled = {group.name: group for group in problem.groups if group.rules}
    if not ruled:
        return
    findings = []
    extents: dict[str, list[Extent]] = defaultdict(list)
    for case in problem.corpus:
        if case.group not in ruled:
            continue
        input = load_input(jury, case)
        if broken := broken_rule(problem, case.name, input):
            findings.append(f"{case.source}: {broken}")
        elif extent := jury.extent_of(input):
            extents[case.group].append(extent)
    for name, reached in extents.items():
        for warning in _unreached_bounds(problem, ruled[name], reached):
            warn(warning)
    yield Check(not findings, "\n".join(findings) or "each case obeys the rules of its group")


def _unreached_bounds(problem: Problem, group: Group, extents: Sequence[Extent]) -> Iterator[str]:
    """Yields a warning for each bound that the group's rules tighten and no case reaches.

    Only fields that the rules name are considered, since a bound that merely follows from the rules
    may be out of reach.
    """
    assert problem.spec
    named = set(re.findall(r"[^\W\d]\w*", group.rules))
    for name, (least, most) in spec_of(problem, group).bounds.items():
        values = [value for extent in extents for value in extent.get(name, ())]
        if not values or name.removeprefix("len(").removesuffix(")") not in named:
            continue
        usual_least, usual_most = problem.spec.bounds[name]
        for bound, usual, nearest in (
            (least, usual_least, min(values)),
            (most, usual_most, max(values)),
        ):
            if bound not in (usual, nearest):
                yield (
                    f"the rules of the group {group.name!r} allow {name} = {number(bound)}, but "
                    f"its cases reach only {number(nearest)}; `ojstress corpus fill` adds more"
                )
