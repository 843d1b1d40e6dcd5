"""An ICPC package's problem.yaml, and the files in which DOMjudge adds a time limit to it."""

import re
from collections.abc import Iterator
from pathlib import Path

from harness.errors import UsageError
from harness.files import decode, read_limited
from harness.limits import MB, MOST_MEMORY_MB, MOST_SECONDS, OUTPUT_LIMIT_BYTES, Limits
from harness.problem.model import ProgramPart, TimeLimitRule
from harness.problem.packages import ICPC_FILE
from harness.problem.yaml_file import Field, read_optional_yaml

_VERSIONS = ("legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
_KINDS = {
    "type": ("pass-fail", "scoring", "interactive"),
    "validation": ("default", "custom", "score", "interactive"),
}
_DEFAULT_MEMORY_MB = 2048
_PROVISIONAL_SECONDS = 30
"""What a solution gets while it is timed to find the real limit."""
_USED = (
    *("problem_format_version", "type", "name", "limits", "validation", "validator_flags"),
    *("constants", "grading", "scoring", "memory", "output", "time_limit", "time_resolution"),
    *("time_multiplier", "time_multipliers", "ac_to_time_limit"),
)
_DESCRIPTIVE = (
    *("uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner"),
    *("keywords", "embargo_until", "embargo-until"),
)
_UNENFORCED = (
    *("time_safety_margin", "time_limit_to_tle", "code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "languages"),
    "allow_file_writing",
)


class Settings:
    """What a package says of itself."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._top = read_optional_yaml(root / ICPC_FILE)
        self._limits = _within(self._top, "limits")
        self._limits |= _within(self._limits, "time_multipliers")
        version = self._top.get("problem_format_version")
        self.is_legacy = not version or version.word(_VERSIONS).startswith("legacy")
        self.kinds = set(self._kinds())
        """The words of `type` and `validation`."""
        self.constants = dict(self._constants())
        self.checker_flags = self._top.get("validator_flags")
        self._seconds = self._stated_seconds()

    @property
    def name(self) -> str:
        field = self._top.get("name")
        if field and field.is_mapping:
            names = field.mapping()
            field = names.get("en") or next(iter(names.values()), None)
        return " ".join(field.text().split()) if field else self._root.name

    @property
    def limits(self) -> Limits:
        return Limits(
            self._seconds or _PROVISIONAL_SECONDS,
            self._bytes("memory") or _DEFAULT_MEMORY_MB * MB,
            self._bytes("output") or OUTPUT_LIMIT_BYTES,
        )

    def time_limit_rule(self, timed: tuple[ProgramPart, ...]) -> TimeLimitRule | None:
        if self._seconds:
            return None
        factor = self._limits.get("ac_to_time_limit") or self._limits.get("time_multiplier")
        step = self._limits.get("time_resolution")
        return TimeLimitRule(
            timed,
            factor.number("times", 1000) if factor else 5 if self.is_legacy else 2,
            step.number("seconds", MOST_SECONDS) if step else 1,
        )

    def warnings(self) -> Iterator[str]:
        for key, field in (*self._top.items(), *self._limits.items()):
            if key not in (*_USED, *_DESCRIPTIVE, *_UNENFORCED):
                yield f"{ICPC_FILE}:{field.line}: {key} is not a key of the format, and is ignored"
        grading = _within(self._top, "grading") | _within(self._top, "scoring")
        if "objective" in grading and grading["objective"].text() == "min":
            yield "`objective: min` is not honoured: more points count as better"

    def unchecked(self) -> Iterator[str]:
        return (f"{key} in {ICPC_FILE}" for key in _UNENFORCED if key in self._top | self._limits)

    def _kinds(self) -> Iterator[str]:
        for key, known in _KINDS.items():
            for word in self._top[key].words() if key in self._top else ():
                if word in ("multi-pass", "submit-answer"):
                    raise self._top[key].error(f"ojstress cannot run a {word} problem")
                if word not in known:
                    raise self._top[key].error(f"{key} cannot be {word!r}; use {', '.join(known)}")
                yield word

    def _constants(self) -> Iterator[tuple[str, str]]:
        for name, field in _within(self._top, "constants").items():
            variants = field.mapping(required=["value"]) if field.is_mapping else {"value": field}
            yield name, variants["value"].text()
            yield from ((f"{name}.{variant}", value.text()) for variant, value in variants.items())

    def _bytes(self, key: str) -> int | None:
        field = self._limits.get(key)
        return int(field.number("MiB", MOST_MEMORY_MB) * MB) if field else None

    def _stated_seconds(self) -> float | None:
        if field := self._limits.get("time_limit"):
            return field.number("seconds", MOST_SECONDS)
        for name, prefix in ((".timelimit", ""), ("domjudge-problem.ini", r"timelimit\s*=")):
            if (path := self._root / name).is_file():
                text = decode(read_limited(path, MB, "a settings file"))[0]
                found = re.search(rf"^{prefix}[\s'\"]*(\d*\.?\d+)[\s'\"]*$", text, re.MULTILINE)
                if found and 0 < float(found[1]) <= MOST_SECONDS:
                    return float(found[1])
                if re.search(f"^{prefix}", text, re.MULTILINE):
                    raise UsageError(f"{path}: has no time limit; write plain seconds, such as 1.5")
        return None


def _within(fields: dict[str, Field], key: str) -> dict[str, Field]:
    return fields[key].mapping() if key in fields else {}
