"""An ICPC package's `data` folder: its cases, their settings, and the points of their groups."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.problem.model import Group
from harness.problem.yaml_file import Field, read_optional_yaml

_SETTINGS_FILES = ("testdata.yaml", "test_group.yaml")
_SYNONYMS = {
    "input_validator_flags": "input_validator_args",
    "output_validator_flags": "output_validator_args",
}
_COMPANION = re.compile(
    r"\.(desc|hint|yaml|interaction|statement|download|out|png|jpe?g|svg|pdf|md|files)$"
)
_MOST_POINTS = 10**9


@dataclass(frozen=True)
class DataCase:
    """A `.in` file under `data`."""

    name: str
    input: Path
    answer: Path | None
    settings: Mapping[str, Field]
    """Its own, over those of the folders above it."""

    def arguments(self, key: str, program: str = "") -> tuple[str, ...]:
        """Those under `key`, which may be given for each program by name."""
        field = self.settings.get(key)
        if field and field.is_mapping:
            named = field.mapping()
            if "flags" in named:
                for_another = program and "name" in named and named["name"].text() != program
                field = None if for_another else named["flags"]
            else:
                field = named.get(program) or named.get(Path(program).stem)
        return field.words() if field else ()


class Data:
    """The cases under `data/sample` and `data/secret`, in the order in which judges run them."""

    def __init__(self, root: Path, constants: Mapping[str, str]) -> None:
        self._folder = root / "data"
        self._constants = constants
        self._own_settings: dict[str, dict[str, Field]] = {}
        self.skipped: dict[Path, str] = {}
        self.warnings: list[str] = []
        shared = self._settings_in(self._folder)
        self.cases = [
            case
            for name in ("sample", "secret")
            if (self._folder / name).is_dir()
            for case in self._cases_in(self._folder / name, shared, ())
        ]

    def _cases_in(
        self, folder: Path, inherited: Mapping[str, Field], above: tuple[Path, ...]
    ) -> Iterator[DataCase]:
        if folder.resolve() in above:
            self._skip(folder, "a link to a folder above it")
            return
        own = self._own_settings[self._name(folder)] = self._settings_in(folder)
        settings = {**inherited, **own}
        for path in sorted(folder.glob("[!.]*"), key=lambda path: path.name.removesuffix(".in")):
            if not os.path.exists(path):
                self._skip(path, "a link to nothing")
            elif _COMPANION.search(path.name):
                continue
            elif path.is_dir():
                yield from self._cases_in(path, settings, (*above, folder.resolve()))
            elif path.suffix == ".in":
                yield from self._case(path, settings)
            elif path.suffix != ".ans":
                self._skip(path, "not a .in or .ans file")
            elif not os.path.lexists(path.with_suffix(".in")):
                self._skip(path, "an answer without an input")

    def _case(self, input: Path, inherited: Mapping[str, Field]) -> Iterator[DataCase]:
        settings = {**inherited, **self._settings(input.with_suffix(".yaml"))}
        answer = input.with_suffix(".ans")
        name = self._name(input.with_suffix(""))
        case = DataCase(name, input, answer if answer.is_file() else None, settings)
        if case.arguments("args") or input.with_suffix(".files").is_dir():
            self._skip(input, "ojstress gives a solution no arguments or files")
        else:
            yield case

    def _settings_in(self, folder: Path) -> dict[str, Field]:
        return {k: v for name in _SETTINGS_FILES for k, v in self._settings(folder / name).items()}

    def _settings(self, path: Path) -> dict[str, Field]:
        fields = read_optional_yaml(path, self._constants)
        return {_SYNONYMS.get(key, key): field for key, field in fields.items()}

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def _skip(self, path: Path, reason: str) -> None:
        self.skipped[path.relative_to(self._folder.parent)] = reason

    def groups(self, is_legacy: bool) -> dict[Group, list[DataCase]]:
        """Those of a scoring problem."""
        # Early drafts of the new format still marked in the old way.
        is_legacy = is_legacy or any("accept_score" in case.settings for case in self.cases)
        members = defaultdict(list)
        for case in self.cases:
            name = case.name.rpartition("/")[0]
            while "/" in name and not is_legacy and not self._own_settings[name]:
                name = name.rpartition("/")[0]
            members[name].append(case)
        make = self._legacy_group if is_legacy else self._group
        return {make(name, cases): cases for name, cases in members.items()}

    def _group(self, name: str, cases: list[DataCase]) -> Group:
        if name.startswith("sample"):
            return Group(name, 0)
        own = self._own_settings[name]
        draft = own["scoring"].mapping() if "scoring" in own else {}
        rule = own.get("score_aggregation") or draft.get("aggregation")
        is_sum = rule.word(("pass-fail", "sum", "min")) == "sum" if rule else name == "secret"
        if "require_pass" in own or "require_pass" in draft:
            self.warnings.append(f"{name} earns its points whether or not `require_pass` is met")
        if "score" in draft:
            return Group(name, _points(draft["score"]) * (len(cases) if is_sum else 1), not is_sum)
        most = own.get("max_score") or draft.get("max_score")
        if most and most.text() != "unbounded":
            return Group(name, _points(most), not is_sum)
        if most or name != "secret":
            self.warnings.append(f"{name} has no highest score, so it counts as 100 points")
        return Group(name, 100, not is_sum)

    def _legacy_group(self, name: str, cases: list[DataCase]) -> Group:
        settings, flags = cases[0].settings, cases[0].arguments("grader_flags")
        mode = next((f for f in reversed(flags) if f in ("sum", "avg", "min", "max")), "sum")
        if mode == "max" or cases[0].arguments("grading") == ("custom",):
            self.warnings.append(f"{name} is marked by the cases passed, and not by its grader")
        root_flags = self._settings_in(self._folder).get("grader_flags")
        if name.startswith("sample") and root_flags and "ignore_sample" in root_flags.words():
            return Group(name, 0)
        each = _points(settings["accept_score"]) if "accept_score" in settings else 1
        forgives = not {"always_accept", "accept_if_any_accepted"}.isdisjoint(flags)
        points = each * len(cases) if mode == "sum" else each
        return Group(name, points, all_or_nothing=mode == "min" or not forgives)


def _points(field: Field) -> float:
    return 0 if re.fullmatch(r"[0.]+", field.text()) else field.number("points", _MOST_POINTS)
