"""The `groups` of a problem.yaml: cases that carry points together."""

from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase

from harness.problem.model import Aggregation, Group, Problem
from harness.problem.yaml_file import Field
from harness.text import clipped

_KEYS = ("name", "points", "cases", "all_or_nothing")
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
        groups[name] = Group(name, worth, aggregation, patterns=tuple(patterns))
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
