"""Reads an ICPC package's `submissions` folder, and the verdicts that each solution must get.

Those follow from its folder, such as `wrong_answer`, and from the globs in submissions.yaml.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from harness.errors import UsageError
from harness.execution.languages import judge_named, language_named
from harness.problem.model import Expectation, ProgramPart
from harness.problem.packages.icpc_programs import Programs, entries
from harness.problem.packages.icpc_settings import place_of, unknown_keys
from harness.problem.packages.solutions import AC, ANY, FAILED, RTE, TLE, WA, Solution
from harness.problem.yaml_file import Field, read_optional_yaml
from harness.results.verdict import Verdict

JUDGE = "kattis"

_VERDICTS = {"ac": AC, "wa": WA, "tle": TLE, "rte": RTE}
_FOLDERS = {
    "accepted": Expectation(ANY, AC),
    "rejected": Expectation(FAILED, ANY),
    "wrong_answer": Expectation(WA, AC | WA),
    "time_limit_exceeded": Expectation(TLE, AC | TLE),
    "run_time_error": Expectation(RTE, AC | RTE),
    "brute_force": Expectation(RTE | TLE, AC | RTE | TLE),
    "partially_accepted": Expectation(FAILED, ANY, until_met=True, or_fewer_points=True),
}
"""The default expectation for each folder, as (required, permitted) verdicts."""
_LEGACY_FOLDERS = {
    **{name: replace(rule, until_met=name != "accepted") for name, rule in _FOLDERS.items()},
    "time_limit_exceeded": Expectation(TLE, AC | WA | TLE, until_met=True),
    "run_time_error": Expectation(RTE, ANY, until_met=True),
}
_TIMING = "use_for_time_limit"
_UNCHECKED = ("score", "message")
_RULE_KEYS = ("permitted", "required", _TIMING, *_UNCHECKED)
_KEYS = (*_RULE_KEYS, "language", "entrypoint", "authors", "model_solution")
_IMPLIED_BY_TIMING = {
    "lower": Expectation(ANY, AC | WA | RTE),
    "upper": Expectation(TLE, ANY),
}
"""What a solution must do if it sets the time limit's lower or upper bound."""
_PYTHON_3 = ("python3", "python3numpy")
_ANYTHING = Expectation(ANY, ANY)


class _Demand(NamedTuple):
    """The keys under one glob of submissions.yaml, for all cases or for some."""

    keys: Mapping[str, Field]
    cases: frozenset[str] | None = None
    default: Expectation = _ANYTHING

    @property
    def timing(self) -> str:
        """The value of `use_for_time_limit`: true, false, lower or upper."""
        field = self.keys.get(_TIMING)
        if field:
            return field.word(("true", "false", *_IMPLIED_BY_TIMING))
        return "true"

    def rules(self) -> list[Expectation]:
        rules = [_rule(self.keys, self.default), _IMPLIED_BY_TIMING.get(self.timing, _ANYTHING)]
        return [replace(rule, cases=self.cases) for rule in rules if not _is_vacuous(rule)]


class Submissions:
    """The solutions that can be run, and a note on each thing about them that goes unchecked."""

    def __init__(self, root: Path, programs: Programs, case_names: Sequence[str]) -> None:
        self._root = root
        self._programs = programs
        self._case_names = frozenset(case_names)
        if programs.is_legacy:
            self._defaults = _LEGACY_FOLDERS
        else:
            self._defaults = _FOLDERS
        top = root / "submissions"
        self._globs = read_optional_yaml(top / "submissions.yaml")
        self.solutions: list[Solution] = []
        self.models: list[ProgramPart] = []
        self.timed: dict[ProgramPart, frozenset[str]] = {}
        """The solutions whose speed sets the time limit, each with the cases that count."""
        self.unchecked: list[str] = []

        names = [
            f"{folder.name}/{path.name}" for folder in entries(top) for path in entries(folder)
        ]
        for name in names:
            self._add_solution(name, top / name)

        for glob, field in self._globs.items():
            if not (glob in self._defaults or any(_matches(glob, name) for name in names)):
                self.unchecked.append(f"{place_of(field, root)}: {glob} matches no solution")
        for path in entries(top):
            if path.is_file() and programs.at(path):
                self.unchecked.append(f"submissions/{path.name}: it is in no verdict's folder")

    def _add_solution(self, name: str, path: Path) -> None:
        """Adds one solution with its expectations, or a note on why it is not checked."""
        matching = {glob: f.mapping() for glob, f in self._globs.items() if _matches(glob, name)}
        merged = {key: field for keys in matching.values() for key, field in keys.items()}
        part = self._part(name, path, merged)
        if part is None:
            self.unchecked.append(f"submissions/{name}: in no language that ojstress runs")
            return

        folder = name.partition("/")[0]
        demands = [_Demand(matching.get(folder, {}), None, self._defaults.get(folder, _ANYTHING))]
        for glob, keys in matching.items():
            if glob != folder:
                demands.append(_Demand(keys))
            demands += self._demands_on_cases(keys)
        rules = [rule for demand in demands for rule in demand.rules()]
        if not rules:
            self.unchecked.append(f"submissions/{name}: it has no expected verdict")
            return

        # An accepted solution is loaded without its rules, so its score would be lost.
        is_accepted = any(rule.cases is None and rule.permitted == AC for rule in rules)
        for demand in demands:
            for key in _UNCHECKED:
                if key not in demand.keys:
                    continue
                points = None
                if key == "score" and demand.cases is None and not is_accepted:
                    points = _points(demand.keys[key])
                if points:
                    rules.append(Expectation(ANY, ANY, until_met=True, points=points))
                else:
                    self.unchecked.append(f"submissions/{name}: its {key}")

        self.solutions.append((part, rules))
        if _word(merged, "model_solution") == "true":
            self.models.append(part)
        if self._programs.is_legacy and folder != "accepted":
            demands = [demand for demand in demands if demand.timing == "lower"]
        if timed := self._timed_cases(demands):
            self.timed[part] = timed

    def _part(self, name: str, path: Path, keys: Mapping[str, Field]) -> ProgramPart | None:
        """Returns the solution's program, with its stated `entrypoint` and `language` applied."""
        part = self._programs.at(path)
        if "entrypoint" in keys and path.is_dir():
            entry = keys["entrypoint"].text()
            if entry.endswith(".py") and (path / entry).is_file():
                part = self._programs.at(path, entry)
            else:
                self.unchecked.append(f"submissions/{name}: its entrypoint {entry}")
        if part is None:
            return None

        stated = _word(keys, "language")
        if stated in _PYTHON_3:
            part = replace(part, language=None)
        elif stated:
            try:
                return replace(part, language=language_named(stated).name)
            except UsageError:
                self.unchecked.append(f"submissions/{name}: its language {stated}")

        if part.language == "python2":
            return part
        if usual := judge_named(JUDGE).language_of(part.path):
            return replace(part, language=usual.name)
        return part

    def _demands_on_cases(self, keys: Mapping[str, Field]) -> list[_Demand]:
        """Returns a demand for each key that is a glob of cases, such as `secret/small`."""
        demands = []
        for glob, field in keys.items():
            if glob in _KEYS:
                continue
            names = frozenset(name for name in self._case_names if _matches(glob, name))
            if names:
                demands.append(_Demand(field.mapping(), names))
                self.unchecked += unknown_keys(field.mapping(), _RULE_KEYS, self._root)
            else:
                where = place_of(field, self._root)
                self.unchecked.append(f"{where}: {glob} is no key, and matches no case")
        return demands

    def _timed_cases(self, demands: Sequence[_Demand]) -> frozenset[str]:
        """Returns the cases on which a solution may not time out, and that count for the limit."""
        timed: set[str] = set()
        opted_out: set[str] = set()
        for demand in demands:
            if demand.timing == "false":
                opted_out |= demand.cases or self._case_names
        for demand in demands:
            if demand.timing == "false" or all(Verdict.TLE in r.permitted for r in demand.rules()):
                continue
            cases = demand.cases or self._case_names
            # A folder's own rule is not written anywhere, so any `false` lifts it.
            is_written = "permitted" in demand.keys or demand.timing == "lower"
            if is_written:
                timed |= cases
            else:
                timed |= cases - opted_out
        return frozenset(timed)


def _is_vacuous(rule: Expectation) -> bool:
    return (rule.required, rule.permitted) == (ANY, ANY)


def _rule(keys: Mapping[str, Field], default: Expectation) -> Expectation:
    """Returns `default`, with the `required` and `permitted` verdicts that `keys` state."""

    def verdicts(key: str, otherwise: frozenset[Verdict]) -> frozenset[Verdict]:
        if key not in keys:
            return otherwise
        return frozenset().union(*(_VERDICTS[item.word(_VERDICTS)] for item in keys[key].items()))

    required = verdicts("required", default.required)
    return replace(default, required=required, permitted=verdicts("permitted", default.permitted))


def _points(score: Field) -> tuple[float, float] | None:
    """Returns a (min, max) pair from one number or a list of two. None for anything else."""
    try:
        ends = [float(item.text()) for item in score.items()]
    except (ValueError, UsageError):
        return None
    if len(ends) not in (1, 2):
        return None
    return ends[0], ends[-1]


def _word(keys: Mapping[str, Field], key: str) -> str:
    if key not in keys:
        return ""
    return keys[key].text().lower()


def _matches(glob: str, name: str) -> bool:
    """Whether the glob, with its `*` and `{a,b}`, matches the path or a folder above it."""
    pattern = re.escape(glob.rstrip("/")).replace(r"\*", "[^/]*")

    def choice(braces: re.Match[str]) -> str:
        words = (word.replace("\\ ", " ").strip() for word in braces[1].split(","))
        return f"(?:{'|'.join(words)})"

    # Braces may nest, so the innermost are expanded until none is left.
    count = 1
    while count:
        pattern, count = re.subn(r"\\\{([^{}]*?)\\\}", choice, pattern)
    return bool(re.fullmatch(f"{pattern}(?:/.*)?", name))
