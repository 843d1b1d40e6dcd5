"""The languages of languages.yaml and the judges of judges.yaml."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from harness.errors import UsageError
from harness.settings.limits import Allowance
from harness.text import suggestion

EXECUTABLE = "executable"
SCRIPTS = "scripts"
DEFAULT_JUDGE = "baekjoon"
NO_JUDGE = "none"

_PYTHON_2 = re.compile(rb"#!.*\b(?:python|pypy)2")
_HOST = re.compile(r"\s*(?:\w+://)?(?:[^/?#@]*@)?([^/?#:]*)")


@dataclass(frozen=True, eq=False)
class Language:
    """How programs in one language are built and run, on any judge."""

    name: str
    title: str
    file: str
    run: Sequence[str]
    extensions: Sequence[str] = ()
    aliases: Sequence[str] = ()
    tools: Mapping[str, Sequence[str]] = field(default_factory=dict)
    tool_variable: str = ""
    """Names the first tool, if it is set."""
    header_variable: str = ""
    """Set for the languages that have a preprocessor."""
    locate: Sequence[str] = ()
    install: str = ""
    static_libraries: Sequence[str] = ()
    sanitizable: bool = False
    standards: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Versions of the language with their flags, in the order in which they are tried."""
    older_standards: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Those that are tried last, from the newest to the oldest."""
    standard_options: Sequence[str] = ()
    """How the flags begin by which a user chooses a version."""
    build: Sequence[Sequence[str]] = ()
    warm: str | None = None
    default_cases: int = 5000
    audit_every: int = 512
    sample: str = ""


@dataclass(frozen=True)
class LanguageRules:
    """What one judge adds to one language."""

    standards: Sequence[str] = ()
    build_flags: Sequence[str] = ()
    optional_flags: Sequence[str] = ()
    run_flags: Sequence[str] = ()
    allowance: Allowance = field(default_factory=Allowance)


@dataclass(frozen=True, eq=False)
class Judge:
    """An online judge's flags, stack and allowances. judges.yaml explains the fields."""

    name: str
    title: str
    languages: Mapping[str, LanguageRules]
    hosts: Sequence[str] = ()
    python_language: str = "python"
    stack_mb: int | None = None
    java_class: str | None = None

    def rules_for(self, language: Language) -> LanguageRules:
        return self.languages.get(language.name, LanguageRules())

    def language_of(self, path: Path) -> Language | None:
        """What a file's name implies, but for Python this judge's kind, if that is installed."""
        implied = language_of(path)
        if implied is languages()["python"] and self._has_its_python():
            return languages()[self.python_language]
        return implied

    def speed_hint(self, language: Language | None) -> str | None:
        """For a time-out that the judge's own Python might not have had."""
        if language is not languages()["python"] or self._has_its_python():
            return None
        own = languages()[self.python_language]
        return f"{self.title} runs Python on {own.title}, which is often faster; {own.install}"

    def _has_its_python(self) -> bool:
        tools = languages()[self.python_language].tools["python"]
        return self.python_language == "python" or any(map(shutil.which, tools))


@cache
def languages() -> Mapping[str, Language]:
    return {name: Language(name, **entry) for name, entry in _table("languages.yaml").items()}


@cache
def judges() -> Mapping[str, Judge]:
    def rules(entry: dict[str, Any]) -> LanguageRules:
        return LanguageRules(**{**entry, "allowance": Allowance(**entry.get("allowance", {}))})

    def judge(name: str, entry: dict[str, Any]) -> Judge:
        own = {language: rules(each) for language, each in entry["languages"].items()}
        return Judge(name, **{**entry, "languages": own})

    return {name: judge(name, entry) for name, entry in _table("judges.yaml").items()}


def _table(file: str) -> dict[str, dict[str, Any]]:
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def judge_named(name: str) -> Judge:
    if name.lower() not in judges():
        raise UsageError(f"unknown judge {name!r}; {suggestion(name, judges())}")
    return judges()[name.lower()]


def judge_of_url(url: str) -> Judge | None:
    host = f".{_HOST.findall(url)[0].lower()}"
    for judge in judges().values():
        if any(host.endswith(f".{own}") for own in judge.hosts):
            return judge
    return None


def language_named(name: str) -> Language:
    for language in languages().values():
        if name.lower() in (language.name, *language.aliases):
            return language
    raise UsageError(f"unknown language {name!r}; choose one of {', '.join(languages())}")


def language_of(path: Path) -> Language | None:
    """What the extension implies, ignoring case but for `.C`; else `executable`, if it is one."""
    if path.suffix == ".py" and _PYTHON_2.match(_first_bytes(path)):
        return languages()["python2"]
    for extension in (path.suffix, path.suffix.lower()):
        for language in languages().values():
            if extension in language.extensions:
                return language
    if not _is_executable(path):
        return None
    return languages()[EXECUTABLE]


def _is_executable(path: Path) -> bool:
    """The permission alone proves little: on a Windows drive every file has it."""
    marks = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")
    return os.access(path, os.X_OK) and _first_bytes(path).startswith(marks)


def _first_bytes(path: Path) -> bytes:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with path.open("rb") as file:
        return file.read(128)


def fill(template: Sequence[str], values: Mapping[str, str | Sequence[str]]) -> tuple[str, ...]:
    """A command from its template. A word that is one list-valued placeholder becomes the list."""
    words: list[str] = []
    for word in template:
        value = values.get(word[1:-1]) if word.startswith("{") else None
        if value is None or isinstance(value, str):
            words.append(word.format_map(values))
        else:
            words.extend(value)
    return tuple(words)
