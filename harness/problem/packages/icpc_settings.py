"""Reads an ICPC package's problem.yaml, and the files in which DOMjudge adds a time limit."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from harness.errors import UsageError
from harness.problem.model import ProgramPart, TimeLimitRule
from harness.problem.packages import ICPC_FILE
from harness.problem.yaml_file import Field, read_optional_yaml
from harness.settings.limits import MB, MOST_MEMORY_MB, MOST_SECONDS, OUTPUT_LIMIT_BYTES, Limits
from harness.system.encoding import decode
from harness.system.files import read_limited

_VERSIONS = (
    "legacy",
    "legacy-icpc",
    "2023-07-draft",
    "2023-07",
    "2025-09-draft",
    "2025-09",
    "draft",
)
_KINDS = {
    "type": ("pass-fail", "scoring", "interactive"),
    "validation": ("default", "custom", "score", "interactive"),
}
_DEFAULT_MEMORY_MB = 2048
_LEGACY_TIME_FACTOR = 5
"""The legacy format's default ratio of the time limit to the slowest accepted solution's time."""
_TIME_FACTOR = 2
"""The same, in the later formats."""
_PROVISIONAL_SECONDS = 30
"""The time limit while solutions are being timed to find the real one."""
_TOP_KEYS = (
    *("problem_format_version", "type", "name", "limits", "validation", "validator_flags"),
    *("constants", "grading", "scoring", "languages", "allow_file_writing"),
    *("uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner"),
    *("keywords", "embargo_until", "embargo-until"),
)
_UNENFORCED_LIMITS = (
    *("time_safety_margin", "time_limit_to_tle", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output"),
)
_MULTIPLIER_KEYS = ("ac_to_time_limit", "time_limit_to_tle")
_LIMIT_KEYS = (
    *("memory", "output", "code", "time_limit", "time_resolution"),
    *("time_multiplier", "time_multipliers", *_MULTIPLIER_KEYS, *_UNENFORCED_LIMITS),
)
_GRADING_KEYS = ("objective", "show_test_data_groups")
_DOMJUDGE_FILE = "domjudge-problem.ini"


class Settings:
    """A package's format version, type, name, limits and constants."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._top = read_optional_yaml(root / ICPC_FILE)
        self._limits = _mapping_under(self._top, "limits")
        self._limits |= _mapping_under(self._limits, "time_multipliers")
        version = self._top.get("problem_format_version")
        self.is_legacy = not version or version.word(_VERSIONS).startswith("legacy")
        self.kinds = set(self._kinds())
        """The words of `type` and `validation`."""
        # Only the legacy format must announce that its output validator gives scores.
        has_validator = any(root.glob("output_validator*/*"))
        self.may_report_scores = "score" in self.kinds or (has_validator and not self.is_legacy)
        self.constants = dict(self._constants())
        self.checker_flags = self._top.get("validator_flags")
        self._grading = _mapping_under(self._top, "grading") | _mapping_under(self._top, "scoring")
        objective = self._grading.get("objective")
        self.minimises = bool(objective and objective.word(("min", "max")) == "min")
        self._seconds = self._stated_seconds()

    @property
    def name(self) -> str:
        field = self._top.get("name")
        if field and field.is_mapping:
            names = field.mapping()
            field = names.get("en") or next(iter(names.values()), None)
        if field:
            return " ".join(field.text().split())
        return self._root.name

    @property
    def limits(self) -> Limits:
        return Limits(
            self._seconds or _PROVISIONAL_SECONDS,
            self._bytes("memory") or _DEFAULT_MEMORY_MB * MB,
            self._bytes("output") or OUTPUT_LIMIT_BYTES,
        )

    def time_limit_rule(self, timed: Mapping[ProgramPart, frozenset[str]]) -> TimeLimitRule | None:
        """Returns how to derive the time limit from the `timed` solutions. None if it is stated."""
        if self._seconds:
            return None

        factor: float = _LEGACY_TIME_FACTOR if self.is_legacy else _TIME_FACTOR
        if stated := self._limits.get("ac_to_time_limit") or self._limits.get("time_multiplier"):
            factor = stated.number("times", 1000)
        step_seconds: float = 1
        if resolution := self._limits.get("time_resolution"):
            step_seconds = resolution.number("seconds", MOST_SECONDS)
        return TimeLimitRule(timed, factor, step_seconds)

    def warnings(self) -> Iterator[str]:
        limits = _mapping_under(self._top, "limits")
        yield from unknown_keys(self._top, _TOP_KEYS, self._root)
        yield from unknown_keys(limits, _LIMIT_KEYS, self._root)
        yield from unknown_keys(
            _mapping_under(limits, "time_multipliers"), _MULTIPLIER_KEYS, self._root
        )
        yield from unknown_keys(self._grading, _GRADING_KEYS, self._root)
        if self.minimises:
            yield "`objective: min` is not honoured: more points count as better"
        if "languages" in self._top and self._top["languages"].words() != ("all",):
            yield "`languages` is not honoured: a solution in any language is judged"
        if "code" in limits:
            yield "`limits.code` is not honoured: a solution of any size is judged"
        ini = self._text_of(_DOMJUDGE_FILE)
        for key in re.findall(r"^(special_\w+)\s*=[ '\"]*\w", ini, re.MULTILINE):
            yield f"{_DOMJUDGE_FILE}: {key} is not honoured, as it names a script on the server"

    def unchecked(self) -> Iterator[str]:
        """Yields the keys that the package sets, and that `verify` does not check."""
        keys = [*_UNENFORCED_LIMITS, "allow_file_writing"]
        if self._seconds:  # Beside a stated limit, these only demand a margin.
            keys += ["ac_to_time_limit", "time_multiplier"]
        return (f"{key} in {ICPC_FILE}" for key in keys if key in self._top | self._limits)

    def _kinds(self) -> Iterator[str]:
        for key, known in _KINDS.items():
            if key not in self._top:
                continue
            for word in self._top[key].words():
                if word in ("multi-pass", "submit-answer"):
                    raise self._top[key].error(f"ojstress cannot run a {word} problem")
                if word not in known:
                    raise self._top[key].error(f"{key} cannot be {word!r}; use {', '.join(known)}")
                yield word

    def _constants(self) -> Iterator[tuple[str, str]]:
        """Yields (name, text) for each constant, and for each of its variants as `name.variant`."""
        for name, field in _mapping_under(self._top, "constants").items():
            if field.is_mapping:
                variants = field.mapping(required=["value"])
            else:
                variants = {"value": field}
            yield name, variants["value"].text()
            yield from ((f"{name}.{variant}", value.text()) for variant, value in variants.items())

    def _bytes(self, key: str) -> int | None:
        field = self._limits.get(key)
        if not field:
            return None
        return int(field.number("MiB", MOST_MEMORY_MB) * MB)

    def _stated_seconds(self) -> float | None:
        """Returns the time limit from problem.yaml, or else .timelimit or DOMjudge's file."""
        if field := self._limits.get("time_limit"):
            return field.number("seconds", MOST_SECONDS)
        for name, prefix in ((".timelimit", ""), (_DOMJUDGE_FILE, r"timelimit\s*=")):
            if text := self._text_of(name):
                path = self._root / name
                found = re.search(rf"^{prefix}[\s'\"]*(\d*\.?\d+)[\s'\"]*$", text, re.MULTILINE)
                if found and 0 < float(found[1]) <= MOST_SECONDS:
                    return float(found[1])
                if re.search(f"^{prefix}", text, re.MULTILINE):
                    raise UsageError(f"{path}: has no time limit; write plain seconds, such as 1.5")
        return None

    def _text_of(self, name: str) -> str:
        path = self._root / name
        if not path.is_file():
            return ""
        return decode(read_limited(path, MB, "a settings file")).text


def place_of(field: Field, root: Path) -> str:
    return f"{field.path.relative_to(root)}:{field.line}"


def unknown_keys(fields: Mapping[str, Field], known: Collection[str], root: Path) -> Iterator[str]:
    """Yields a warning for each key that is not `known`."""
    for key, field in fields.items():
        if key not in known:
            yield f"{place_of(field, root)}: {key} is not a key of the format here, and is ignored"


def _mapping_under(fields: dict[str, Field], key: str) -> dict[str, Field]:
    if key not in fields:
        return {}
    return fields[key].mapping()
