"""The languages of languages.yaml, and which one a file is in."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from harness.errors import UsageError
from harness.limits import Allowance

EXECUTABLE = "executable"


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    title: str
    file: str
    run: Sequence[str]
    extensions: Sequence[str] = ()
    aliases: Sequence[str] = ()
    tools: Mapping[str, Sequence[str]] = field(default_factory=dict)
    locate: Sequence[str] = ()
    install: str = ""
    standards: Sequence[str] = ()
    static_libraries: Sequence[str] = ()
    sanitizable: bool = False
    build: Sequence[Sequence[str]] = ()
    allowance: Allowance = field(default_factory=Allowance)
    warm: str | None = None
    default_cases: int = 5000
    audit_every: int = 512
    sample: str = ""


@cache
def languages() -> Mapping[str, Language]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    table = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {
        name: Language(name, **{**entry, "allowance": Allowance(**entry.get("allowance", {}))})
        for name, entry in table.items()
    }


def language_named(name: str) -> Language:
    for language in languages().values():
        if name.lower() in (language.name, *language.aliases):
            return language
    raise UsageError(f"unknown language {name!r}; choose one of {', '.join(languages())}")


def language_of(path: Path) -> Language | None:
    """What the extension implies, ignoring case but for `.C`; else `executable`, if it is one."""
    for extension in (path.suffix, path.suffix.lower()):
        for language in languages().values():
            if extension in language.extensions:
                return language
    return languages()[EXECUTABLE] if _is_executable(path) else None


def _is_executable(path: Path) -> bool:
    """The permission alone proves little: on a Windows drive every file has it."""
    if not (os.path.isfile(path) and os.access(path, os.X_OK | os.R_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4).startswith((b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"))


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
