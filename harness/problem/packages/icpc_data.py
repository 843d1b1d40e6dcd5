"""Reads an ICPC package's `data` folder: its cases and their settings."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.problem.packages.icpc_programs import IGNORED_NAME, is_ignored
from harness.problem.packages.icpc_settings import Settings, place_of, unknown_keys
from harness.problem.yaml_file import Field, read_optional_yaml

ROOT = "data"
"""The name of the folder above `sample` and `secret`."""

_SETTINGS_FILES = ("testdata.yaml", "test_group.yaml")
_SYNONYMS = {
    "input_validator_flags": "input_validator_args",
    "output_validator_flags": "output_validator_args",
}
"""The legacy names of keys, each with its name in 2025-09."""
_COMPANION_FILE = re.compile(
    r"\.(desc|hint|yaml|interaction|statement|download|out|png|jpe?g|svg|pdf|md|files)$"
)
"""Files that may lie beside a case, and are skipped without a warning."""
_CASE_KEYS = (
    *("args", "input_validator_args", "output_validator_args", *_SYNONYMS, "full_feedback"),
    *("input_visualizer_args", "output_visualizer_args", "hint", "description"),
)
_LEGACY_SCORING_KEYS = ("grading", "grader_flags", "accept_score", "reject_score", "range")
_NEW_SCORING_KEYS = ("max_score", "score_aggregation", "require_pass", "scoring")
_DRAFT_SCORING_KEYS = ("score", "max_score", "aggregation", "require_pass")
_STATIC_KEYS = ("static_validation_score", "static_validator_args", "static_validation")
_FOLDER_KEYS = (*_CASE_KEYS, "on_reject", *_LEGACY_SCORING_KEYS, *_NEW_SCORING_KEYS, *_STATIC_KEYS)
OTHER_FOLDERS = (
    *("invalid_input", "invalid_inputs", "invalid_answer", "invalid_answers"),
    *("invalid_output", "invalid_outputs", "valid_output", "valid_outputs"),
)
"""The folders of `data` that test the validators. No solution is run on them."""


@dataclass(frozen=True)
class DataCase:
    """A `.in` file under `data`."""

    name: str
    input: Path
    answer: Path | None
    settings: Mapping[str, Field]
    """The case's own settings, laid over those of the folders above it."""

    def arguments(self, key: str, program: Path | None = None) -> tuple[str, ...]:
        """Returns the arguments under `key`: those for `program`, if they are given by name."""
        field = self.settings.get(key)
        if not field:
            return ()
        if not field.is_mapping:
            return field.words()
        for name, words in self.named_arguments(key).items():
            if program is None or name in ("", program.name, program.stem):
                return words.words()
        return ()

    def named_arguments(self, key: str) -> dict[str, Field]:
        """Returns the arguments under `key` by program name. The name "" means all programs."""
        field = self.settings.get(key)
        if not (field and field.is_mapping):
            return {}
        named = field.mapping()
        if "flags" in named:  # The form `{name: ..., flags: ...}`, for one program.
            program = named["name"].text() if "name" in named else ""
            return {program: named["flags"]}
        return {name: words for name, words in named.items() if name != "name"}


class Data:
    """The cases under `data/sample` and `data/secret`, in the order in which judges run them."""

    def __init__(self, root: Path, settings: Settings) -> None:
        self._folder = root / "data"
        self._package = settings
        self.folder_settings: dict[str, dict[str, Field]] = {}
        """The settings of each folder that has a settings file, by the folder's name."""
        self.skipped: dict[Path, str] = {}
        self.warnings: list[str] = []

        shared = self._settings_in(self._folder)
        self.cases: list[DataCase] = []
        for name in ("sample", "secret"):
            if (self._folder / name).is_dir():
                self.cases += self._cases_in(self._folder / name, shared, ())

        for path in sorted(self._folder.glob("[!.]*")):
            is_known = path.name in ("sample", "secret", *OTHER_FOLDERS)
            if not is_known and (path.suffix == ".in" or any(path.glob("**/*.in"))):
                self._skip(path, "cases belong in data/sample or data/secret")
        self._check_scoring_keys()

    @property
    def is_scored_the_old_way(self) -> bool:
        """Whether the legacy scoring keys apply. Early drafts of the new format use them too."""
        has_old_key = any("accept_score" in keys for keys in self.folder_settings.values())
        return self._package.is_legacy or has_old_key

    def inherited_settings(self, name: str) -> dict[str, Field]:
        """Returns a folder's own settings, laid over those of the folders above it."""
        settings: dict[str, Field] = {}
        for folder in reversed(folders_above(f"{name}/")):
            settings |= self.folder_settings.get(folder, {})
        return settings

    def _cases_in(
        self, folder: Path, inherited: Mapping[str, Field], above: tuple[Path, ...]
    ) -> Iterator[DataCase]:
        if folder.resolve() in above:
            self._skip(folder, "a link to a folder above it")
            return
        settings = {**inherited, **self._settings_in(folder)}
        for path in sorted(folder.glob("[!.]*"), key=lambda path: path.name.removesuffix(".in")):
            if is_ignored(path):
                if path.is_dir() or path.suffix == ".in":
                    self._skip(path, IGNORED_NAME)
            elif not os.path.exists(path):
                self._skip(path, "a link to nothing")
            elif _COMPANION_FILE.search(path.name):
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
        settings = {**inherited, **self._settings(input.with_suffix(".yaml"), _CASE_KEYS)}
        answer = input.with_suffix(".ans")
        name = self._name(input.with_suffix(""))
        case = DataCase(name, input, answer if answer.is_file() else None, settings)
        if case.arguments("args") or input.with_suffix(".files").is_dir():
            self._skip(input, "ojstress gives a solution no arguments or files")
        else:
            yield case

    def _settings_in(self, folder: Path) -> dict[str, Field]:
        settings: dict[str, Field] = {}
        for name in _SETTINGS_FILES:
            if (folder / name).exists():
                settings |= self._settings(folder / name, _FOLDER_KEYS)
                self.folder_settings[self._name(folder)] = settings
        return settings

    def _settings(self, path: Path, known: Collection[str]) -> dict[str, Field]:
        fields = read_optional_yaml(path, self._package.constants)
        self.warnings += unknown_keys(fields, known, self._folder.parent)
        return {_SYNONYMS.get(key, key): field for key, field in fields.items() if key in known}

    def _check_scoring_keys(self) -> None:
        """Warns, once for each, of the scoring keys that have no effect in this package."""
        ignored = dict.fromkeys(_STATIC_KEYS, "no static validator is run")
        if "scoring" not in self._package.kinds:
            points = ("accept_score", "reject_score", "range", *_NEW_SCORING_KEYS)
            ignored |= dict.fromkeys(points, "the problem's type is not `scoring`")
            ignored |= dict.fromkeys(("grading", "grader_flags"), "every case must pass")
        elif self.is_scored_the_old_way:
            ignored |= dict.fromkeys(_NEW_SCORING_KEYS, "it is no key of the legacy format")
        else:
            ignored |= dict.fromkeys((*_LEGACY_SCORING_KEYS, "on_reject"), "it is a legacy key")

        for keys in self.folder_settings.values():
            if "scoring" in keys:
                draft = keys["scoring"].mapping()
                self.warnings += unknown_keys(draft, _DRAFT_SCORING_KEYS, self._folder.parent)
            for key in [key for key in keys if key in ignored]:
                where = place_of(keys[key], self._folder.parent)
                self.warnings.append(f"{where}: {key} is not honoured, as {ignored.pop(key)}")

    def _name(self, path: Path) -> str:
        if path == self._folder:
            return ROOT
        return path.relative_to(self._folder).as_posix()

    def _skip(self, path: Path, reason: str) -> None:
        self.skipped[path.relative_to(self._folder.parent)] = reason


def folders_above(name: str) -> list[str]:
    """Returns the folders that hold a case or a folder, from the nearest up to `data`."""
    folders = []
    while name := name.rpartition("/")[0]:
        folders.append(name)
    return [*folders, ROOT]
