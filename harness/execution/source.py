"""Reads a program's source, as a judge would see it after a paste, and the files that it uses."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.errors import UsageError
from harness.execution.companions import data, headers, modules
from harness.execution.companions.collection import Collection, File
from harness.execution.java_source import java_layout
from harness.execution.languages import EXECUTABLE, SCRIPTS, Language, language_of, languages
from harness.execution.program_folder import language_of_folder, sources_in
from harness.settings.limits import EXECUTABLE_LIMIT_BYTES, SOURCE_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import STDIN, read_limited, unix_lines

# A Python source's declaration of its encoding, which is wrong once we have made it UTF-8.
_CODING_COMMENT = re.compile(r"\A((?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+")


@dataclass(frozen=True)
class Source:
    """A program's files in memory: all that a build needs but the tools."""

    path: Path
    language: Language
    file: str
    """The name under which it is built."""
    content: bytes
    companions: Mapping[str, bytes] = field(default_factory=dict)
    """Headers, modules and data that it uses, by their paths from its own folder."""
    entry: str = ""
    """The class that starts a Java program."""

    search: tuple[Path, ...] = ()
    """The further folders in which its companions are looked for."""
    own: bool = False
    """Whether the user vouches for it, so that it may use any of their files."""
    folder: Path | None = None
    """Set if the program is this whole folder."""
    others: tuple[str, ...] = ()
    """The companions that are compiled with it."""

    place: str = "."
    """Its folder's path within a build's folder: deep enough for any companions above it."""
    paths: tuple[Path, ...] = ()
    """Where the companions were read from."""
    data: tuple[str, ...] = ()
    """The companions that it opens when it runs."""
    withheld: tuple[str, ...] = ()
    """Files that it names but is not allowed to use."""

    @property
    def text(self) -> str:
        if self.language.name == EXECUTABLE:
            return ""
        return self.content.decode(errors="replace")

    @property
    def files(self) -> dict[str, bytes]:
        """The source and its companions, by their paths in a build's folder."""
        named = {**self.companions, self.file: self.content}
        return {self.placed(name): content for name, content in named.items()}

    def placed(self, name: str) -> str:
        """Returns the path of one of its files in a build's folder."""
        return os.path.normpath(os.path.join(self.place, name))


def read_source(
    path: Path, language: Language | None = None, search: Sequence[Path] = (), own: bool = False
) -> Source:
    """Reads a program, which may be a folder, with what it needs from the `search` folders.

    The user's `own` program also gets all that it would find if it were built and run by hand.
    """
    if path != STDIN and os.path.isdir(path):
        source = _read_folder(path, language, own)
    else:
        if language is None and path != STDIN:
            language = language_of(path)
        source = _read_file(path, language)
    return with_companions(replace(source, search=tuple(search), own=own))[0]


def files_used(source: Source, flags: Sequence[str] = ()) -> tuple[Path, ...]:
    """Returns the user's files that a build with these flags reads."""
    return (source.path, *with_companions(source, flags)[0].paths)


def with_companions(source: Source, flags: Sequence[str] = ()) -> tuple[Source, headers.Headers]:
    """Returns the source with the files that it and `flags` name, and flags for their copies."""
    language = source.language
    header_flags = headers.Headers(tuple(flags), (), ())
    if language.name == EXECUTABLE:
        return source, header_flags

    main = File(source.path.parent.resolve() / source.path.name, source.file, source.content)
    found = Collection(main, source.search, source.own, source.folder)
    if source.folder:
        top = source.folder.resolve()
        found.take_folder(top, os.path.relpath(top, found.home))
    if language.header_variable:
        header_flags = headers.collect(found, flags, language.header_variable)
    else:
        modules.collect(found)

    code = [file for file in (main, *found.files.values()) if _is_code(file)]
    data_files = [name for file in code for name in data.collect(found, file)]
    if source.folder:  # All its files are there already.
        named = {name for file in code for name in data.literals(file.text)}
        data_files += sorted(n for n in named & set(found.files) if not _is_code(found.files[n]))

    def copy(file: File) -> bytes:
        if language.header_variable and _is_code(file):
            return headers.with_relative_includes(file, found)
        return file.content

    # A companion may have the name that the source is built under. Java's name cannot change.
    file_name = source.file
    namesake = found.files.get(file_name)
    if namesake and namesake.path != main.path and not source.entry:
        file_name = f"_{file_name}"

    # For a name such as ../lib.h to stay inside the build's folder, the source goes deeper.
    place = "."
    if found.levels_up:
        place = os.path.join("tree", *found.home.parts[1:][-found.levels_up :])
    source = replace(
        source,
        file=file_name,
        content=copy(main),
        companions={**source.companions, **{name: copy(f) for name, f in found.files.items()}},
        place=place,
        paths=tuple(Path(os.path.normpath(file.path)) for file in found.files.values()),
        data=tuple(data_files),
        withheld=tuple(name for name in dict.fromkeys(found.withheld) if name not in found.files),
    )
    placed = tuple(flag.replace(headers.HERE, source.place) for flag in header_flags.flags)
    if language.header_variable and source.companions:
        # For `#include __FILE__`, and for `-include` of a file beside the source.
        placed += ("-idirafter.", f"-idirafter{source.place}")
    return source, replace(header_flags, flags=placed)


def _is_code(file: File) -> bool:
    suffix = os.path.splitext(file.name)[1]
    known = any(suffix in language.extensions for language in languages().values())
    return known or suffix in ("", ".h", ".hh", ".hpp", ".hxx", ".inc")


def _read_folder(folder: Path, language: Language | None, own: bool) -> Source:
    implied = language_of_folder(folder)
    if implied and implied.name == SCRIPTS:
        language = implied
    else:
        language = language or implied
    if language is None:
        raise UsageError(
            f"{folder}: as one program, a folder needs sources in one language, or a `run` script"
        )
    main, *others = sources_in(folder, language)
    if not (own or main.resolve().is_relative_to(folder.resolve())):
        raise UsageError(f"{main}: is a link out of its submission; put the file itself there")
    if language.name == SCRIPTS:
        content = read_limited(main, EXECUTABLE_LIMIT_BYTES, "a script")
        return Source(main, language, main.name, content, folder=folder)
    names = tuple(os.path.relpath(path, main.parent) for path in others)
    return replace(_read_file(main, language), folder=folder, others=names)


def _read_file(path: Path, language: Language | None) -> Source:
    if language and language.name == EXECUTABLE:
        content = read_limited(path, EXECUTABLE_LIMIT_BYTES, "an executable")
        return Source(path, language, language.file, content)
    content = read_limited(path, SOURCE_LIMIT_BYTES, "a source file")
    if language is None and content.startswith(b"#!"):
        raise UsageError(f"{path}: is a script without permission to run; `chmod +x` it")
    if language is None:
        raise UsageError(
            f"{path}: cannot tell its language from its name; rename it, or give --lang with one "
            f"of {', '.join(languages())}"
        )
    text = unix_lines(decode(content).text)
    if language.file.endswith(".java"):
        layout = java_layout(text)
        return Source(path, language, f"{layout.file_stem}.java", text.encode(), entry=layout.entry)
    if language.file.endswith(".py"):
        text = _CODING_COMMENT.sub(r"\1utf-8", text)
    return Source(path, language, language.file, text.encode())
