"""An ICPC package's `submissions` folder, and what each solution in it must do."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harness.execution.languages import judge_named
from harness.problem.model import Expectation, ProgramPart
from harness.problem.packages.icpc_programs import Programs, entries
from harness.problem.packages.solutions import AC, ANY, FAILED, RTE, TLE, WA, Solution
from harness.problem.yaml_file import Field, read_optional_yaml
from harness.verdict import Verdict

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
_LEGACY_FOLDERS = {
    **{name: replace(rule, until_met=name != "accepted") for name, rule in _FOLDERS.items()},
    "time_limit_exceeded": Expectation(TLE, AC | WA | TLE, until_met=True),
    "run_time_error": Expectation(RTE, ANY, until_met=True),
}
_METADATA = ("language", "entrypoint", "authors", "model_solution", "use_for_time_limit")
_UNCHECKED = ("score", "message")
_KEYS = ("permitted", "required", *_METADATA, *_UNCHECKED)


class Submissions:
    """The solutions that can be run, and a note on each thing about them that goes unchecked."""

    def __init__(self, root: Path, programs: Programs, case_names: Sequence[str]) -> None:
        self._folder = root / "submissions"
        self._case_names = case_names
        self._defaults = _LEGACY_FOLDERS if programs.is_legacy else _FOLDERS
        self._globs = {
            glob: field.mapping()
            for glob, field in read_optional_yaml(self._folder / "submissions.yaml").items()
        }
        self.solutions: list[Solution] = []
        self.models: list[ProgramPart] = []
        self.timed: list[ProgramPart] = []
        """Those whose speed sets the time limit."""
        self.unchecked: list[str] = []
        for path in (path for folder in entries(self._folder) for path in entries(folder)):
            self._add(path.relative_to(self._folder).as_posix(), path, programs)

    def _add(self, name: str, path: Path, programs: Programs) -> None:
        matching = {glob: keys for glob, keys in self._globs.items() if _matches(glob, name)}
        merged = {key: field for keys in matching.values() for key, field in keys.items()}
        if "entrypoint" in merged and (path / merged["entrypoint"].text()).suffix == ".py":
            path /= merged["entrypoint"].text()
        if (part := programs.at(path)) is None:
            self.unchecked.append(f"submissions/{name}: in no language that ojstress runs")
            return
        if "language" in merged and merged["language"].text() == "python2":
            part = replace(part, language="python2")
        elif part.language != "python2" and (usual := judge_named(JUDGE).language_of(part.path)):
            part = replace(part, language=usual.name)
        folder = name.partition("/")[0]
        default = self._defaults.get(folder, Expectation(ANY, ANY))
        rules = [_rule(matching.get(folder, {}), default)]
        for glob, keys in matching.items():
            rules += [_rule(keys)] * (glob != folder) + list(self._rules_for_cases(keys))
        rules = [rule for rule in rules if (rule.required, rule.permitted) != (ANY, ANY)]
        if not rules:
            self.unchecked.append(f"submissions/{name}: it has no expected verdict")
            return
        self.unchecked += [f"submissions/{name}: its {key}" for key in _UNCHECKED if key in merged]
        self.solutions.append((part, rules))
        if _word(merged, "model_solution") == "true":
            self.models.append(part)
        never_slow = any(Verdict.TLE not in r.permitted and r.cases is None for r in rules)
        counts = folder == "accepted" if programs.is_legacy else never_slow
        use = _word(merged, "use_for_time_limit")
        if use == "lower" or (counts and use != "false"):
            self.timed.append(part)

    def _rules_for_cases(self, keys: Mapping[str, Field]) -> Iterator[Expectation]:
        for glob, field in keys.items():
            if glob not in _KEYS:
                names = frozenset(name for name in self._case_names if _matches(glob, name))
                if names:
                    yield replace(_rule(field.mapping()), cases=names)
                else:
                    self.unchecked.append(f"submissions.yaml:{field.line}: {glob} matches no case")


def _rule(keys: Mapping[str, Field], default: Expectation | None = None) -> Expectation:
    def verdicts(key: str, otherwise: frozenset[Verdict]) -> frozenset[Verdict]:
        if key not in keys:
            return otherwise
        return frozenset().union(*(_VERDICTS[item.word(_VERDICTS)] for item in keys[key].items()))

    default = default or Expectation(ANY, ANY)
    required = verdicts("required", default.required)
    return replace(default, required=required, permitted=verdicts("permitted", default.permitted))


def _word(keys: Mapping[str, Field], key: str) -> str:
    return keys[key].text().lower() if key in keys else ""


def _matches(glob: str, name: str) -> bool:
    """Whether the glob, with its `*` and `{a,b}`, matches the path or a folder above it."""
    pattern = re.escape(glob.rstrip("/")).replace(r"\*", "[^/]*")

    def choice(braces: re.Match[str]) -> str:
        words = (word.replace("\\ ", " ").strip() for word in braces[1].split(","))
        return f"(?:{'|'.join(words)})"

    while (expanded := re.sub(r"\\\{([^{}]*?)\\\}", choice, pattern)) != pattern:
        pattern = expanded
    return bool(re.fullmatch(f"{pattern}(?:/.*)?", name))
