"""Reads the `groups` of a problem.yaml: sets of cases that carry points together, as subtasks."""

from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING

from harness.errors import UsageError
from harness.hooks import InvalidInput
from harness.problem.model import Aggregation, Group, Problem
from harness.problem.rule_lines import rule_lines
from harness.problem.with_spec import with_families_of
from harness.problem.yaml_file import Field
from harness.text import clipped

if TYPE_CHECKING:
    from harness.inputs.spec import Spec

_KEYS = ("name", "points", "cases", "all_or_nothing", "rules")
_MOST_POINTS = 10**9


def with_groups(problem: Problem, listed: Field, can_be_filled: bool) -> Problem:
    """Returns `problem` with the listed groups, and each case assigned to its group.

    A pattern that matches no case is only a warning, as the corpus may be yet to be made.
    """
    groups: dict[str, Group] = {}
    group_of: dict[str, str] = {}
    warnings = []
    for item in listed.items():
        fields = item.mapping(_KEYS, required=("name", "points", "cases"))
        name = fields["name"].text().strip()
        if name in groups:
            raise fields["name"].error(f"two groups are called {name!r}; rename one")

        points: float = 0
        if fields["points"].text().strip() != "0":  # `number` takes only positive ones.
            points = fields["points"].number("points", _MOST_POINTS)
        all_or_nothing = fields.get("all_or_nothing")
        aggregation = Aggregation.MIN
        if all_or_nothing and all_or_nothing.word(("true", "false")) == "false":
            aggregation = Aggregation.AVERAGE
        patterns = {
            each.text().strip().removesuffix(".in"): each for each in fields["cases"].items()
        }
        lines = []
        if "rules" in fields:
            lines = list(rule_lines(fields["rules"], name))
        groups[name] = Group(
            name,
            points,
            aggregation,
            patterns=tuple(patterns),
            rules="\n".join(text for text, _ in lines),
            rule_places=tuple(place for _, place in lines),
        )

        for text, pattern in patterns.items():
            matched = [case.name for case in problem.corpus if fnmatchcase(case.name, text)]
            if not matched:
                lack = f"no case in cases/ is named {text!r}"
                if can_be_filled:
                    lack += "; `ojstress corpus fill` makes cases for each group"
                warnings.append(str(pattern.error(lack)))
            for case in matched:
                first = group_of.setdefault(case, name)
                if first != name:
                    raise pattern.error(f"{case} is in the group {first!r} too; keep it in one")

    loose = [case.name for case in problem.corpus if not (case.sample or case.name in group_of)]
    if loose:
        warnings.append(f"in no group, and so worth nothing: {clipped(', '.join(loose), 200)}")
    return replace(
        problem,
        groups=tuple(groups.values()),
        corpus=tuple(replace(case, group=group_of.get(case.name)) for case in problem.corpus),
        warnings=(*problem.warnings, *warnings),
    )


def within(problem: Problem, group: Group) -> Problem:
    """Returns `problem` with the group's rules added to its spec, and that spec's families."""
    if not group.rules:
        return problem
    return with_families_of(problem, spec_of(problem, group))


def spec_of(problem: Problem, group: Group) -> "Spec":
    """Returns the problem's spec, narrowed by the rules of a group that has some.

    The rules are parsed only here, and not on loading, as the spec may come from `--spec`.
    """
    if problem.spec is None:
        raise UsageError(
            f"{group.rule_places[0]}: the group {group.name!r} has rules, which are further lines "
            "of a spec, but there is none; add the key spec, or give --spec"
        )
    return _narrowed(problem.spec, group)


@lru_cache(maxsize=64)
def _narrowed(spec: "Spec", group: Group) -> "Spec":
    from harness.inputs.spec import FurtherRule, narrowed  # Slow to import.

    rules = list(map(FurtherRule, group.rules.split("\n"), group.rule_places))
    return narrowed(spec, rules, f"the rules of the group {group.name!r}")


def open_rules(problem: Problem) -> list[str]:
    """Parses every group's rules, so that a fault shows before any work. Returns the warnings."""
    specs = [spec_of(problem, group) for group in problem.groups if group.rules]
    return [warning for spec in specs for warning in spec.warnings]


def groups_named(problem: Problem, case_name: str) -> list[Group]:
    """Returns the groups whose patterns match the name. Loading refuses a case with several."""
    return [
        group
        for group in problem.groups
        if any(fnmatchcase(case_name, pattern) for pattern in group.patterns)
    ]


def broken_rule(problem: Problem, case_name: str, input: bytes) -> str | None:
    """Returns a message if a valid input breaks a rule of the group that its name puts it in."""
    for group in groups_named(problem, case_name):
        if not group.rules:
            continue
        try:
            spec_of(problem, group).validate(input)
        except InvalidInput as objection:
            line = f" on its line {objection.line}" if objection.line else ""
            return (
                f"{case_name} breaks a rule of the group {group.name!r}{line}: {objection.rule}; "
                "change the case, or give it a name of another group"
            )
    return None


def ungrouped_warning(problem: Problem, new_names: Iterable[str]) -> str | None:
    """Returns a warning if some of the newly added cases are in no group with points."""
    if not any(group.points for group in problem.groups):
        return None
    loose = [name for name in new_names if not any(g.points for g in groups_named(problem, name))]
    if not loose:
        return None
    return (
        f"in no group with points, and so worth nothing: {clipped(', '.join(loose), 200)}; "
        "no score changes until you add each to a group"
    )
