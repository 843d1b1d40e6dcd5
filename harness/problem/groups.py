"""The `groups` of a problem.yaml: cases that carry points together."""

from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase

from harness.problem.model import Aggregation, Group, Problem
from harness.problem.with_spec import with_spec
from harness.problem.yaml_file import Field
from harness.text import clipped

_KEYS = ("name", "points", "cases", "all_or_nothing", "rules")
_MOST_POINTS = 10**9


def with_groups(problem: Problem, listed: Field) -> Problem:
    """A pattern that fits no case is only a warning, as the corpus may be yet to be made."""
    groups: dict[str, Group] = {}
    group_of: dict[str, str] = {}
    warnings = []
    for item in listed.items():
        fields = item.mapping(_KEYS, required=("name", "points", "cases"))
        name = fields["name"].text().strip()
        if name in groups:
            raise fields["name"].error(f"two groups are called {name!r}; rename one")
        points = fields["points"]
        worth = 0 if points.text().strip() == "0" else points.number("points", _MOST_POINTS)
        whole = fields.get("all_or_nothing")
        aggregation = Aggregation.MIN
        if whole and whole.word(("true", "false")) == "false":
            aggregation = Aggregation.AVERAGE
        patterns = {
            each.text().strip().removesuffix(".in"): each for each in fields["cases"].items()
        }
        lines = fields["rules"].items() if "rules" in fields else []
        rules = "\n".join(line.text().strip() for line in lines)
        groups[name] = Group(name, worth, aggregation, patterns=tuple(patterns), rules=rules)
        for text, pattern in patterns.items():
            matched = [case.name for case in problem.corpus if fnmatchcase(case.name, text)]
            if not matched:
                warnings.append(str(pattern.error(f"no case in cases/ is named {text!r}")))
            for case in matched:
                if (first := group_of.setdefault(case, name)) != name:
                    raise pattern.error(f"{case} is in the group {first!r} too; keep it in one")
    if loose := [c.name for c in problem.corpus if not (c.sample or c.name in group_of)]:
        warnings.append(f"in no group, and so worth nothing: {clipped(', '.join(loose), 200)}")
    return replace(
        problem,
        groups=tuple(groups.values()),
        corpus=tuple(replace(case, group=group_of.get(case.name)) for case in problem.corpus),
        warnings=(*problem.warnings, *warnings),
    )


def within(problem: Problem, group: Group) -> Problem:
    """The problem with the group's rules added to its spec, and the families that follow."""
    if not (group.rules and problem.spec):
        return problem
    text = f"{problem.spec.text}\n{group.rules}"
    return with_spec(problem, text, label=f"the rules of the group {group.name!r}")


def ungrouped_warning(problem: Problem, new_names: Iterable[str]) -> str | None:
    """For those of the cases just added that a program can fail at no cost."""
    if not any(group.points for group in problem.groups):
        return None
    patterns = [pattern for group in problem.groups if group.points for pattern in group.patterns]
    loose = [name for name in new_names if not any(fnmatchcase(name, each) for each in patterns)]
    if not loose:
        return None
    return (
        f"in no group with points, and so worth nothing: {clipped(', '.join(loose), 200)}; "
        "no score changes until you add each to a group"
    )
