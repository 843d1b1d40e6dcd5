"""Makes a program self-contained, so that a judge can build it without flags or include paths."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UsageError
from harness.execution.companions.collection import files_below
from harness.execution.languages import EXECUTABLE, SCRIPTS, language_named
from harness.execution.source import Source, read_source
from harness.judging.parts import ctd
from harness.problem.exported import Script
from harness.problem.model import ProgramPart
from harness.problem.packages.icpc_programs import is_ignored
from harness.system.encoding import decode
from harness.system.files import unix_lines

_INCLUDE = re.compile(
    r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">](?:[ \t]*//.*)?', re.MULTILINE
)
_PRAGMA_ONCE = re.compile(r"^[ \t]*#[ \t]*pragma[ \t]+once\b", re.MULTILINE)


class NotPortable(UsageError):
    """Raised for a program that cannot go into a package. The message does not name the program."""


@dataclass(frozen=True)
class PortableProgram:
    """A program and all its files, keyed by their paths relative to its folder."""

    language: str
    main: str
    files: dict[str, bytes]
    others: tuple[str, ...] = ()
    """The files that are compiled with the main one."""


def portable_program(part: ProgramPart, include: Sequence[Path]) -> PortableProgram:
    """Collects a program's files, and inlines its local C and C++ headers. Raises NotPortable."""
    if part.path.suffix == ctd.EXTENSION:
        return PortableProgram("python", "main.py", {"main.py": ctd.translated(part.path).content})

    language = None
    if part.language:
        language = language_named(part.language)
    source = read_source(part.path, language, include, own=True)
    if source.language.name == EXECUTABLE:
        if not source.content.startswith(b"#!"):
            raise NotPortable("it is an executable, with no source")
        return PortableProgram(SCRIPTS, "run", {"run": Script(source.content)})
    if source.folder:
        return _folder_program(source, source.folder, include)

    if source.language.header_variable:  # C or C++.
        files = {name: source.companions[name] for name in source.data}
        files[source.file] = _Inliner(include).text_of(source.path).encode()
    else:
        files = {**source.companions, source.file: source.content}
    for name in files:
        if not _is_legal(name):
            raise NotPortable(f"it uses {name}, and a package cannot hold a file by that name")
    return PortableProgram(source.language.name, source.file, files)


def _folder_program(source: Source, folder: Path, include: Sequence[Path]) -> PortableProgram:
    """Collects a package's program that is a whole folder, keeping its layout."""
    files: dict[str, bytes] = {}
    for path in files_below(folder):
        name = path.relative_to(folder).as_posix()
        if _is_legal(name):
            content = path.read_bytes()
            is_script = content.startswith(b"#!") or name in ("build", "run")
            if is_script:
                files[name] = Script(content)
            else:
                files[name] = content
    if source.language.name == SCRIPTS:
        return PortableProgram(SCRIPTS, "run", files)
    # A header or a module from `include/` goes beside the sources, as a judge would put it.
    for path in source.paths:
        for root in filter(path.is_relative_to, include):
            files.setdefault(path.relative_to(root).as_posix(), path.read_bytes())
    others = tuple(os.path.relpath(source.path.parent / name, folder) for name in source.others)
    main = os.path.relpath(source.path, folder)
    return PortableProgram(source.language.name, main, files, others)


def _is_legal(name: str) -> bool:
    """Returns whether a package may hold a file at this relative path."""
    return not any(word == ".." or is_ignored(Path(word)) for word in name.split("/"))


class _Inliner:
    """Makes one file of a C or C++ program and its local headers, as a judge gives no `-I`."""

    def __init__(self, include: Sequence[Path]) -> None:
        self._include = include
        self._guards: dict[Path, str] = {}

    def text_of(self, path: Path, includers: tuple[Path, ...] = ()) -> str:
        """Returns the file with its local includes expanded. `includers` are the open files."""
        path = path.resolve()
        text = unix_lines(decode(path.read_bytes()).text)

        def inlined(line: re.Match[str]) -> str:
            folders = self._include
            if line[1] == '"':  # Unlike <name>, "name" is first looked for beside the file.
                folders = [path.parent, *folders]
            headers = (folder / line[2] for folder in folders)
            header = next(filter(os.path.isfile, headers), None)
            if header is None:
                return line[0]
            if header.resolve() in (*includers, path):
                return ""  # Its guard would leave nothing of it here.
            return self.text_of(header, (*includers, path)).removesuffix("\n") + "\n"

        # `#pragma once` means nothing within one file, so it becomes an include guard.
        text, is_once = _PRAGMA_ONCE.subn("", text)
        text = _INCLUDE.sub(inlined, text)
        if not is_once:
            return text
        guard = self._guards.setdefault(path, f"OJSTRESS_HEADER_{len(self._guards)}")
        return f"#ifndef {guard}\n#define {guard}\n{text}\n#endif\n"
