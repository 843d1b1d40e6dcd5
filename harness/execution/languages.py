"""Loads the languages of languages.yaml and the judges of judges.yaml, and looks them up."""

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

# The two pseudo-languages: a file that runs as it is, and a folder with a `run` or `build` script.
EXECUTABLE = "executable"
SCRIPTS = "scripts"
DEFAULT_JUDGE = "baekjoon"
NO_JUDGE = "none"

_PYTHON_2 = re.compile(rb"#!.*\b(?:python|pypy)2")
_HOST = re.compile(r"\s*(?:\w+://)?(?:[^/?#@]*@)?([^/?#:]*)")


@dataclass(frozen=True, eq=False)
class Language:
    """How programs in one language are built and run, on any judge.

    docs/internals.md explains the fields, which are the keys of languages.yaml.
    """

    name: str
    title: str
    file: str
    run: Sequence[str]
    extensions: Sequence[str] = ()
    aliases: Sequence[str] = ()
    tools: Mapping[str, Sequence[str]] = field(default_factory=dict)
    tool_variable: str = ""
    """The environment variable, such as CXX, that may name the first tool."""
    header_variable: str = ""
    """The environment variable that lists header folders. Set only if there is a preprocessor."""
    locate: Sequence[str] = ()
    install: str = ""
    static_libraries: Sequence[str] = ()
    sanitizable: bool = False
    standards: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Versions of the language with their flags, in the order in which they are tried."""
    older_standards: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The versions that are tried last, from the newest to the oldest."""
    standard_options: Sequence[str] = ()
    """The prefixes of the flags by which a user chooses a version, such as `-std=`."""
    build: Sequence[Sequence[str]] = ()
    warm: str | None = None
    default_cases: int = 5000
    audit_every: int = 512
    sample: str = ""


@dataclass(frozen=True)
class LanguageRules:
    """One judge's flags and allowance for one language."""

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
        """Returns a file's language. Python becomes this judge's kind of it, if installed."""
        implied = language_of(path)
        if implied is languages()["python"] and self._has_its_python():
            return languages()[self.python_language]
        return implied

    def speed_hint(self, language: Language | None) -> str | None:
        """Returns a hint for a time-out in CPython, if this judge's own Python is missing."""
        if language is not languages()["python"] or self._has_its_python():
            return None
        judges_python = languages()[self.python_language]
        return (
            f"{self.title} runs Python on {judges_python.title}, which is often faster; "
            f"{judges_python.install}"
        )

    def _has_its_python(self) -> bool:
        tools = languages()[self.python_language].tools["python"]
        return self.python_language == "python" or any(map(shutil.which, tools))


@cache
def languages() -> Mapping[str, Language]:
    return {name: Language(name, **entry) for name, entry in _load_table("languages.yaml").items()}


@cache
def judges() -> Mapping[str, Judge]:
    def rules(entry: dict[str, Any]) -> LanguageRules:
        return LanguageRules(**{**entry, "allowance": Allowance(**entry.get("allowance", {}))})

    def judge(name: str, entry: dict[str, Any]) -> Judge:
        by_language = {language: rules(fields) for language, fields in entry["languages"].items()}
        return Judge(name, **{**entry, "languages": by_language})

    return {name: judge(name, entry) for name, entry in _load_table("judges.yaml").items()}


def _load_table(file: str) -> dict[str, dict[str, Any]]:
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def judge_named(name: str) -> Judge:
    if name.lower() not in judges():
        raise UsageError(f"unknown judge {name!r}; {suggestion(name, judges())}")
    return judges()[name.lower()]


def judge_of_url(url: str) -> Judge | None:
    """Returns the judge whose domain, or a subdomain of it, is the host of `url`."""
    host = f".{_HOST.findall(url)[0].lower()}"
    for judge in judges().values():
        if any(host.endswith(f".{domain}") for domain in judge.hosts):
            return judge
    return None


def language_named(name: str) -> Language:
    for language in languages().values():
        if name.lower() in (language.name, *language.aliases):
            return language
    raise UsageError(f"unknown language {name!r}; choose one of {', '.join(languages())}")


def language_of(path: Path) -> Language | None:
    """Returns a file's language by its extension, or `executable` if it is one, or else None.

    The extension's case is ignored, except that `.C` means C++.
    """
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
    """Whether a file may be executed, and starts as a script, an ELF or a Mach-O file does.

    The permission alone proves little: on a Windows drive every file has it.
    """
    magic_numbers = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe")
    return os.access(path, os.X_OK) and _first_bytes(path).startswith(magic_numbers)


def _first_bytes(path: Path) -> bytes:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with path.open("rb") as file:
        return file.read(128)


def fill(template: Sequence[str], values: Mapping[str, str | Sequence[str]]) -> tuple[str, ...]:
    """Returns a command template with its placeholders filled in.

    A word that is just one placeholder, whose value is a list, is replaced by the list's words.
    """
    words: list[str] = []
    for word in template:
        value = None
        if word.startswith("{"):
            value = values.get(word[1:-1])
        if value is None or isinstance(value, str):
            words.append(word.format_map(values))
        else:
            words.extend(value)
    return tuple(words)
