"""Reads a user's own defaults for flags. docs/contests.md is the file's reference."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import judges, language_named, languages
from harness.problem.yaml_file import Field, check_format, read_yaml

FORMAT = 1

_KEYS = ("format", "judge", "include", "cflags", "python", "fix")
_C_FAMILY = ("c", "cpp")


@dataclass(frozen=True)
class UserDefaults:
    """The values that apply where no flag says otherwise. The empty one changes nothing."""

    path: Path | None = None
    judge: str | None = None
    include: tuple[Path, ...] = ()
    cflags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Compiler flags, by the language's name."""
    python: str | None = None
    """The language of `.py` files."""
    fix: bool = False


def defaults_path() -> Path:
    base = os.environ.get("XDG_CONFIG_HOME", "")
    # The XDG specification says to ignore a relative path.
    if os.path.isabs(base):
        folder = base
    else:
        folder = os.path.expanduser("~/.config")
    return Path(folder, "ojstress", "defaults.yaml")


def load_defaults() -> UserDefaults:
    path = defaults_path()
    if not os.path.exists(path):
        return UserDefaults()
    top = read_yaml(path)
    check_format(top, FORMAT)
    fields = top.mapping(_KEYS, required=("format",))

    judge = python = None
    include: tuple[Path, ...] = ()
    cflags: dict[str, tuple[str, ...]] = {}
    if "judge" in fields:
        judge = fields["judge"].word(judges())
    if "include" in fields:
        include = tuple(map(_folder, fields["include"].items()))
    if "cflags" in fields:
        cflags = _cflags(fields["cflags"])
    if "python" in fields:
        python = _python(fields["python"])
    fix = "fix" in fields and fields["fix"].word(("true", "false")) == "true"
    return UserDefaults(path, judge=judge, include=include, cflags=cflags, python=python, fix=fix)


def _folder(item: Field) -> Path:
    folder = item.path.parent / os.path.expanduser(item.text().strip())
    if not os.path.isdir(folder):
        raise item.error(f"{folder} is not a folder; mend or remove this item of include")
    return folder


def _cflags(value: Field) -> dict[str, tuple[str, ...]]:
    """Returns the flags by language. Those given without one are for C and C++."""
    if not value.is_mapping:
        return dict.fromkeys(_C_FAMILY, _words(value))
    flags = {}
    for name, words in value.mapping().items():
        try:
            language = language_named(name)
        except UsageError as error:
            raise words.error(str(error)) from None
        flags[language.name] = _words(words)
    return flags


def _words(value: Field) -> tuple[str, ...]:
    try:
        # Flags copied from a web page are often parted by no-break spaces.
        texts = (re.sub(r"\s", " ", item.text()) for item in value.items())
        return tuple(word for text in texts for word in shlex.split(text))
    except ValueError as error:
        raise value.error(f"{value.label}: {error}; mend its quotes") from None


def _python(value: Field) -> str:
    pythons = [each for each in languages().values() if each.file.endswith(".py")]
    names = [name for each in pythons for name in (each.name, *each.aliases)]
    return language_named(value.word(names)).name
