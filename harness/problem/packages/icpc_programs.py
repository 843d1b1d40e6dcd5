"""Reads the programs of an ICPC package, each of which is a file or a folder."""

import ast
import hashlib
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import EXECUTABLE, SCRIPTS, language_of
from harness.problem.case_names import natural_order
from harness.problem.model import ProgramPart
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES
from harness.system.files import read_limited, write_whole
from harness.system.folders import cache_folder

CHECKTESTDATA = ".ctd"
IGNORED_NAME = "the format ignores such a name; use letters, digits, _ . and -, but no - first"

_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]*")
_LANGUAGES = {".py2": "python2", ".py3": "python"}
_CONSTANT = re.compile(rb"\{\{(\w+(?:\.\w+)?)\}\}")


def is_ignored(path: Path) -> bool:
    """Whether a judge acts as if this file or folder were not there."""
    return not _NAME.fullmatch(path.name) or path.name == "__pycache__"


def entries(folder: Path) -> list[Path]:
    """Lists a folder as a judge sees it, in natural order. A missing folder is empty."""
    return sorted((path for path in folder.glob("*") if not is_ignored(path)), key=natural_order)


def misnamed(folder: Path) -> Iterator[Path]:
    """Yields the paths below `folder` that are ignored for their names, but are not hidden."""
    for path in sorted(folder.glob("[!.]*")):
        if not _NAME.fullmatch(path.name):
            yield path
        elif not path.is_symlink():
            yield from misnamed(path)


@dataclass(frozen=True)
class Programs:
    """Turns a package's files and folders into parts."""

    is_legacy: bool
    constants: Mapping[str, str]

    def at(self, path: Path, entry: str = "") -> ProgramPart | None:
        """Returns the program at `path`, or None if it is in no language that ojstress runs.

        `entry` names the main file of a folder.
        """
        copy = self.as_a_judge_sees(path)
        part = self._part(copy / entry)
        if part and copy != path:
            return replace(part, original=path / part.path.relative_to(copy))
        return part

    def _part(self, path: Path) -> ProgramPart | None:
        if path.is_dir():
            if any((path / name).is_file() for name in ("build", "run")):
                return ProgramPart(path, SCRIPTS, convention="icpc")
            sources = [entry for entry in path.rglob("[!.]*") if _is_source(entry)]
            if not sources:
                return None
            if len(sources) > 1:
                return ProgramPart(path, convention="icpc")
            (path,) = sources
        if not _is_source(path):
            return None

        if self.is_legacy and path.suffix == ".py" and _is_python_2(_content(path)):
            return ProgramPart(path, "python2", convention="icpc")
        return ProgramPart(path, _LANGUAGES.get(path.suffix), convention="icpc")

    def as_a_judge_sees(self, path: Path) -> Path:
        """Returns `path`, or a copy in the cache if a judge would see something else.

        The copy has each `{{constant}}` filled in, and lacks the sources that the format ignores.
        """
        ignored = list(misnamed(path))
        has_ignored_source = any(each.is_dir() or _is_source(each) for each in ignored)
        if not (self.constants or has_ignored_source):
            return path

        files = [path, *sorted(path.rglob("*"))]
        kept = (file for file in files if not any(map(file.is_relative_to, ignored)))
        old = {file: _content(file) for file in kept if file.is_file()}
        new = {file: _CONSTANT.sub(self._value, content) for file, content in old.items()}
        if new == old and not has_ignored_source:
            return path

        digest = hashlib.sha256(repr(new).encode()).hexdigest()[:32]
        copies = cache_folder() / "constants-v1" / digest
        try:
            for file, content in new.items():
                copy = copies / file.relative_to(path.parent)
                if not copy.exists():
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    write_whole(copy, content)
                    copy.chmod(file.stat().st_mode)
        except OSError as error:
            raise UsageError(
                f"{path}: it must be run from a copy, but {copies} cannot be written "
                f"({error.strerror}); point XDG_CACHE_HOME to a folder that can"
            ) from None
        return copies / path.name

    def _value(self, match: re.Match[bytes]) -> bytes:
        value = self.constants.get(match[1].decode())
        if value is None:
            return match[0]
        return value.encode()


def _content(path: Path) -> bytes:
    return read_limited(path, EXECUTABLE_LIMIT_BYTES, "a program")


def _is_source(path: Path) -> bool:
    """Whether the file is a source or a script, and not a binary that was left beside one."""
    if not path.is_file():
        return False
    if path.suffix in (CHECKTESTDATA, *_LANGUAGES):
        return True
    language = language_of(path)
    if language is None:
        return False
    return language.name != EXECUTABLE or _content(path).startswith(b"#!")


def _is_python_2(source: bytes) -> bool:
    """Whether a source is Python 2: by its shebang or, as old packages have none, its syntax."""
    if version := re.match(rb"#!.*(?:python|pypy)([23])", source):
        return version[1] == b"2"
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return bool(re.search(rb"^\s*print\s+[^\s(=]", source, re.MULTILINE))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    defined = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return bool(({name.id for name in names} - defined) & {"raw_input", "xrange"})
