"""A program's file, as the judge would see it after a paste."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.errors import UsageError
from harness.execution.java_source import java_layout
from harness.execution.languages import EXECUTABLE, Language, language_of, languages
from harness.files import STDIN, decode, read_limited, unix_lines
from harness.limits import MB

SOURCE_LIMIT_BYTES = 2 * MB
EXECUTABLE_LIMIT_BYTES = 256 * MB

_CODING_COMMENT = re.compile(r"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+")
_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([\w./+-]+)[">]', re.MULTILINE)
_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    path: Path
    language: Language
    file: str
    """The name under which it is built."""
    content: bytes
    companions: Mapping[str, bytes] = field(default_factory=dict)
    """Headers and modules that it uses, by the name that it uses for them."""
    entry: str = ""
    notes: tuple[str, ...] = ()
    """What the real judge would refuse."""

    @property
    def text(self) -> str:
        return "" if self.language.name == EXECUTABLE else self.content.decode()


def read_source(
    path: Path, language: Language | None = None, search: Sequence[Path] = ()
) -> Source:
    """Read a program, with the headers or modules that it needs from the `search` folders."""
    language = language or (None if path == STDIN else language_of(path))
    if language and language.name == EXECUTABLE:
        content = read_limited(path, EXECUTABLE_LIMIT_BYTES, "an executable")
        return Source(path, language, language.file, content)
    data = read_limited(path, SOURCE_LIMIT_BYTES, "a source file")
    if language is None and data.startswith(b"#!"):
        raise UsageError(f"{path}: is a script without permission to run; `chmod +x` it")
    if language is None:
        raise UsageError(
            f"{path}: cannot tell its language from its name; rename it, or give --lang with one "
            f"of {', '.join(languages())}"
        )
    text = unix_lines(decode(data)[0])
    if language.file.endswith(".java"):
        return _java_source(path, language, text)
    if language.file.endswith(".py"):
        text = _CODING_COMMENT.sub(r"\1utf-8", text)
    content = text.encode()
    if b"testlib.h" in _INCLUDE.findall(content) and not _find("testlib.h", search):
        raise UsageError(
            f"{path}: needs testlib.h; get it from https://github.com/MikeMirzayanov/testlib "
            "and name its folder with --include DIR"
        )
    return Source(path, language, language.file, content, _companions(content, language, search))


def _java_source(path: Path, language: Language, text: str) -> Source:
    layout = java_layout(text)
    notes = []
    if layout.main_class != "Main":
        notes.append(f"Baekjoon would refuse it: rename the class {layout.main_class} to Main")
    if layout.package:
        notes.append(f"Baekjoon would refuse it: remove `package {layout.package};`")
    file = f"{layout.file_stem}.java"
    return Source(path, language, file, text.encode(), entry=layout.entry, notes=tuple(notes))


def _companions(content: bytes, language: Language, search: Sequence[Path]) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    unread = [content]
    while search and unread:
        for name in _names_used(unread.pop(), language):
            if name not in found and name != language.file and (path := _find(name, search)):
                found[name] = read_limited(path, SOURCE_LIMIT_BYTES, "a source file")
                unread.append(found[name])
    return found


def _names_used(content: bytes, language: Language) -> Iterator[str]:
    if not language.file.endswith(".py"):
        yield from (name.decode() for name in _INCLUDE.findall(content))
        return
    for package, modules in _IMPORT.findall(content):
        for module in re.findall(r"(?:^|,)\s*(\w+)", (package or modules).decode()):
            # A contestant's own `random.py` or `queue.py` must not shadow the library's.
            if module not in sys.stdlib_module_names:
                yield f"{module}.py"


def _find(name: str, search: Sequence[Path]) -> Path | None:
    return next((folder / name for folder in search if (folder / name).is_file()), None)
