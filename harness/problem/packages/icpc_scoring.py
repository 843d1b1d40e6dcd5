"""Reads the groups of an ICPC scoring problem, and how their points add up.

The legacy format and 2025-09 score quite differently, so each has a subclass of `Scoring`.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from harness.problem.model import Acceptance, Aggregation, Group, ScoreFile
from harness.problem.packages.icpc_data import ROOT, Data, folders_above
from harness.problem.packages.icpc_settings import Settings
from harness.problem.yaml_file import Field

_USUAL_POINTS = 100
"""The points of a package or a group that states no bound."""
_AGGREGATIONS = {
    "pass-fail": Aggregation.PASS_FAIL,
    "sum": Aggregation.SUM,
    "min": Aggregation.MIN,
}
_SCORE_MODES = {
    "sum": Aggregation.SUM,
    "avg": Aggregation.AVERAGE,
    "min": Aggregation.MIN,
    "max": Aggregation.MAX,
}
_VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
_GRADER_FLAGS = (*_SCORE_MODES, *_VERDICT_MODES, "ignore_sample", "accept_if_any_accepted")


class Scoring:
    """A package's groups, and the one that each case is in. A pass-fail problem has none."""

    def __init__(self, data: Data, settings: Settings) -> None:
        self._data = data
        self._settings = settings
        self.groups: dict[str, Group] = {}
        self.group_of: dict[str, str] = {}
        self.warnings: list[str] = []
        self.is_bounded = True
        """Whether the package says what full marks are."""

    def _members(self, name: str) -> tuple[int, list[str]]:
        """Returns (the number of a group's own cases, the groups directly below it)."""
        count = sum(group == name for group in self.group_of.values())
        used = dict.fromkeys(self.group_of.values())
        folders = dict.fromkeys(each for group in used for each in folders_above(f"{group}/"))
        below = [
            each for each in folders if self._is_group(each) and self._parent_group(each) == name
        ]
        return count, below

    def _is_group(self, folder: str) -> bool:
        return folder != ROOT

    def _parent_group(self, name: str) -> str:
        """Returns the nearest group that holds a case or a folder."""
        return next(filter(self._is_group, folders_above(name)), ROOT)

    def _compare_total(self, name: str, stated: float) -> None:
        """Warns if the group's cases do not add up to the `stated` highest score."""
        reachable = self.groups[name].points
        if not math.isclose(reachable, stated):
            self.warnings.append(
                f"the package's highest score is {stated:g}, but its cases earn {reachable:g}; "
                f"a score is a percentage of {reachable:g}"
            )

    def _warn_of_no_bound(self, name: str, instead: str) -> None:
        self.is_bounded = False
        if "interactive" in self._settings.kinds:
            effect = "marks come from the cases passed"
        else:
            effect = "a case earns its share of what the answer on file earns"
        self.warnings.append(f"{name} has no highest score, so {instead}, and {effect}")


def scoring_of(data: Data, settings: Settings) -> Scoring:
    if "scoring" not in settings.kinds or not data.cases:
        return Scoring(data, settings)
    if data.is_scored_the_old_way:
        return _LegacyScoring(data, settings)
    return _NewScoring(data, settings)


class _NewScoring(Scoring):
    """Scoring by the format 2025-09, in which a solution's score is that of `secret`."""

    def __init__(self, data: Data, settings: Settings) -> None:
        super().__init__(data, settings)
        self.group_of = {case.name: self._parent_group(case.name) for case in data.cases}
        if "sample" in self.group_of.values():
            self.groups["sample"] = Group("sample", 0)
        if any(self._members("secret")):
            self._add_group("secret", None)
            most = self._keys("secret").get("max_score")
            if self.is_bounded and not (most and most.text() == "unbounded"):
                stated = _number(most) if most else _USUAL_POINTS
                self._compare_total("secret", stated)

    def _is_group(self, folder: str) -> bool:
        has_file = folder.startswith("secret/") and folder in self._data.folder_settings
        return has_file or folder in ("sample", "secret")

    def _keys(self, name: str) -> dict[str, Field]:
        """Returns a folder's own keys, with those that drafts kept under `scoring`."""
        own = dict(self._data.folder_settings.get(name, {}))
        if "scoring" not in own:
            return own
        draft = own["scoring"].mapping()
        if "aggregation" in draft:
            draft["score_aggregation"] = draft["aggregation"]
        return draft | own

    def _add_group(self, name: str, parent: str | None) -> Group:
        """Adds a group, after the groups below it, and returns it."""
        keys = self._keys(name)
        count, below = self._members(name)
        children = [self._add_group(each, name).points for each in below]

        if parent:
            aggregation = Aggregation.PASS_FAIL
        else:
            aggregation = Aggregation.SUM
        if "score_aggregation" in keys:
            aggregation = _AGGREGATIONS[keys["score_aggregation"].word(_AGGREGATIONS)]

        most = self._max_score(name, keys, count)
        score_file = ScoreFile.UP_TO_CASE_POINTS
        if most is None:
            most = _USUAL_POINTS
            score_file = ScoreFile.SHARE_OF_ANSWER

        case_points = most
        if "score" in keys:
            # A draft gives the score of an accepted case, which need not be a bound.
            case_points = _number(keys["score"])
            score_file = ScoreFile.SHARE_OF_ANSWER
        elif aggregation is Aggregation.SUM and count:
            case_points = max(0, most - sum(children)) / count
        if count and children:
            self.warnings.append(
                f"{name} holds both cases and groups, which the format forbids; "
                f"each of its own cases is worth {case_points:g}"
            )

        if aggregation is Aggregation.PASS_FAIL:
            points = case_points
        else:
            points = aggregation.of([case_points] * count + children)
        self.groups[name] = Group(
            name,
            points,
            aggregation,
            case_points,
            parent=parent,
            requires=tuple(self._required(name, keys)),
            score_file=score_file,
        )
        return self.groups[name]

    def _max_score(self, name: str, keys: Mapping[str, Field], count: int) -> float | None:
        """Returns the group's `max_score`, or None if its cases have no bound."""
        most = keys.get("max_score")
        if most and most.text() != "unbounded":
            return _number(most)
        if "score" in keys or (name == "secret" and not most):
            return _USUAL_POINTS
        if count:
            self._warn_of_no_bound(name, f"it counts as {_USUAL_POINTS} points")
        return None

    def _required(self, name: str, keys: Mapping[str, Field]) -> Iterator[str]:
        if "require_pass" not in keys:
            return
        for field in keys["require_pass"].items():
            other = field.text().strip()
            if other in self.group_of.values():
                yield other
            else:
                self.warnings.append(f"{name} requires {other}, which is no group with cases")


class _LegacyScoring(Scoring):
    """Scoring by the legacy format's default grader, in each folder from `data` down."""

    def __init__(self, data: Data, settings: Settings) -> None:
        super().__init__(data, settings)
        self.group_of = {case.name: self._parent_group(case.name) for case in data.cases}
        self._ignores_sample = "ignore_sample" in self._flags(ROOT)
        self._score_file = ScoreFile.UP_TO_CASE_POINTS
        if settings.may_report_scores:
            self._score_file = ScoreFile.ANY_POINTS
        if settings.minimises:
            self._score_file = ScoreFile.SHARE_OF_ANSWER

        if self._add_group(ROOT, None, math.inf) == math.inf:
            # Nothing bounds the score, so the groups are built again with weights for points.
            self._warn_of_no_bound("the package", "`accept_score` weighs its cases")
            self._score_file = ScoreFile.SHARE_OF_ANSWER
            self._add_group(ROOT, None, math.inf)
        else:
            stated = self._range_maximum(ROOT)
            if stated < math.inf:
                self._compare_total(ROOT, stated)
        self._finish_root()
        self.warnings = list(dict.fromkeys(self.warnings))

    def _add_group(self, name: str, parent: str | None, bound: float) -> float:
        """Adds a group, after the groups below it. Returns the most that it can earn."""
        keys, flags = self._data.inherited_settings(name), self._flags(name)
        count, below = self._members(name)
        if name == ROOT and self._ignores_sample and "sample" in below:
            below.remove("sample")
            self._add_group("sample", None, bound)
        bound = min(bound, self._range_maximum(name))
        children = [self._add_group(each, name, bound) for each in below]

        aggregation = Aggregation.SUM
        for flag in flags:  # The last one wins.
            aggregation = _SCORE_MODES.get(flag, aggregation)
        on_reject = "break"
        if "on_reject" in keys:
            on_reject = keys["on_reject"].word(("break", "continue"))
        group = Group(
            name,
            0,
            aggregation,
            parent=parent,
            acceptance=_acceptance(flags),
            stops_at_failure=on_reject != "continue",
        )

        if not (self._ignores_sample and name.startswith("sample")):
            if "accept_score" in keys:
                case_points = _number(keys["accept_score"])
            else:
                case_points = 1
            if self._score_file is ScoreFile.ANY_POINTS:
                most = min(bound, group.aggregation.of([math.inf] * count + children))
            else:
                most = group.aggregation.of([case_points] * count + children)
            failed = _number(keys["reject_score"]) if "reject_score" in keys else 0
            group = replace(
                group,
                points=most,
                case_points=case_points,
                failed_case_points=failed,
                score_file=self._score_file,
            )
        self.groups[name] = group
        return group.points

    def _finish_root(self) -> None:
        """Sets what the root group needs to earn points, and warns where judges would differ."""
        root = replace(self.groups[ROOT], needs_acceptance=True)
        if self._ignores_sample and root.stops_at_failure and "sample" in self.groups:
            root = replace(root, requires=("sample",))
        self.groups[ROOT] = root

        for group in self.groups.values():
            above = self.groups.get(group.parent or "")
            is_forgiven = above and above.acceptance is not Acceptance.ALL
            keeps_points = group.points and group.aggregation is not Aggregation.MIN
            has_parts = sum(case.startswith(f"{group.name}/") for case in self.group_of) > 1
            if is_forgiven and keeps_points and has_parts and group.acceptance is Acceptance.ALL:
                self.warnings.append(
                    f"{group.name} keeps the points of its passed cases when it fails, as in "
                    "problemtools; by the format's text it would lose them"
                )

    def _flags(self, name: str) -> tuple[str, ...]:
        """Returns a folder's `grader_flags`, and warns of those that are not honoured."""
        keys = self._data.inherited_settings(name)
        flags: tuple[str, ...] = ()
        if "grader_flags" in keys:
            flags = keys["grader_flags"].words()
        if "grading" in keys and keys["grading"].word(("default", "custom")) == "custom":
            self.warnings.append(
                "`grading: custom` is not honoured: such a group adds up the cases that pass"
            )
            return ("always_accept", *(flag for flag in flags if flag == "ignore_sample"))
        for flag in flags:
            if flag not in _GRADER_FLAGS:
                self.warnings.append(f"the default grader has no flag {flag!r}, which is ignored")
        return flags

    def _range_maximum(self, name: str) -> float:
        field = self._data.inherited_settings(name).get("range")
        if field is None:
            return math.inf
        try:
            _, top = map(float, field.words())
        except ValueError:
            raise field.error("range must be two numbers; write one such as `0 100`") from None
        return top


def _acceptance(flags: tuple[str, ...]) -> Acceptance:
    modes = [flag for flag in flags if flag in _VERDICT_MODES]
    if modes[-1:] == ["always_accept"]:
        return Acceptance.ALWAYS
    if "accept_if_any_accepted" in flags:
        return Acceptance.ANY
    return Acceptance.ALL


def _number(field: Field) -> float:
    try:
        value = float(field.text())
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise field.error(f"{field.label} is {field.text()[:60]!r}; write a plain number of points")
    return value
