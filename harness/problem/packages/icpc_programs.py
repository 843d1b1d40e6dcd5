"""The programs of an ICPC package, each a file or a folder."""

import ast
import hashlib
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import EXECUTABLE, SCRIPTS, language_of
from harness.files import read_limited, write_whole
from harness.folders import cache_folder
from harness.limits import EXECUTABLE_LIMIT_BYTES
from harness.problem.case_names import natural_order
from harness.problem.model import ProgramPart

CHECKTESTDATA = ".ctd"

_LANGUAGES = {".py2": "python2", ".py3": "python"}
_CONSTANT = re.compile(rb"\{\{(\w+(?:\.\w+)?)\}\}")


def entries(folder: Path) -> list[Path]:
    paths = (path for path in folder.glob("[!.]*") if path.name != "__pycache__")
    return sorted(paths, key=natural_order)


@dataclass(frozen=True)
class Programs:
    """Turns a package's files and folders into parts."""

    is_legacy: bool
    constants: Mapping[str, str]

    def at(self, path: Path) -> ProgramPart | None:
        """None if it is in no language that ojstress runs."""
        path = self._with_constants(path)
        if path.is_dir():
            if any((path / name).is_file() for name in ("build", "run")):
                return ProgramPart(path, SCRIPTS, convention="icpc")
            sources = [entry for entry in path.rglob("[!.]*") if _is_source(entry)]
            if len(sources) != 1:
                return ProgramPart(path, convention="icpc") if sources else None
            (path,) = sources
        if not _is_source(path):
            return None
        is_old = self.is_legacy and path.suffix == ".py" and _is_python_2(_content(path))
        language = "python2" if is_old else _LANGUAGES.get(path.suffix)
        return ProgramPart(path, language, convention="icpc")

    def _with_constants(self, path: Path) -> Path:
        """A program that uses `{{name}}` is run from a copy in the cache, with the values."""
        files = [path, *sorted(path.rglob("*"))] if self.constants else []
        old = {file: _content(file) for file in files if file.is_file()}
        new = {file: _CONSTANT.sub(self._value, content) for file, content in old.items()}
        if new == old:
            return path
        digest = hashlib.sha256(repr(new).encode()).hexdigest()[:32]
        copies = cache_folder() / "constants-v1" / digest
        try:
            for file, content in new.items():
                if not (copy := copies / file.relative_to(path.parent)).exists():
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    write_whole(copy, content)
                    copy.chmod(file.stat().st_mode)
        except OSError as error:
            raise UsageError(
                f"{path}: its constants cannot be filled in, as {copies} cannot be written "
                f"({error.strerror}); point XDG_CACHE_HOME to a folder that can"
            ) from None
        return copies / path.name

    def _value(self, match: re.Match[bytes]) -> bytes:
        value = self.constants.get(match[1].decode())
        return match[0] if value is None else value.encode()


def _content(path: Path) -> bytes:
    return read_limited(path, EXECUTABLE_LIMIT_BYTES, "a program")


def _is_source(path: Path) -> bool:
    """Binaries that were left beside their sources are not."""
    if not path.is_file():
        return False
    if path.suffix in (CHECKTESTDATA, *_LANGUAGES):
        return True
    if (language := language_of(path)) is None:
        return False
    return language.name != EXECUTABLE or _content(path).startswith(b"#!")


def _is_python_2(source: bytes) -> bool:
    """The shebang decides. Old packages have none, and then only the syntax can tell."""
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
