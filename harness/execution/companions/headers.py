"""Finds the files that a C or C++ program's preprocessor lines and compiler flags name."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.execution.companions.collection import Collection, File

HERE = "\0"
"""A placeholder in flags for the folder of the source's copy, which is known only at the end."""
SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C")

# Not just #include: a name may sit in a macro, or in a test such as __has_include.
_DIRECTIVE = re.compile(r"^\ufeff?[ \t]*(?:/\*.*?\*/[ \t]*)?#(?:.*\\\r?\n)*.*", re.MULTILINE)
# A "quoted" name, an <angled> one, or a bare one with an extension.
_NAME = re.compile(r'"([^"\n\0]+)"|<([^<>\n\0]+)>|(?<![\w./+-])([\w./+-]+\.[a-z]+)')
_READING_DIRECTIVE = re.compile(r"[^#]*#\s*(?:include|embed|import|if|elif)")
_LOOKS_LIKE_CODE = re.compile(r"\.(?:[ch](?:|c|h|pp|xx)|inc|inl|ipp|tcc|def)$|/\w+$")
_INCBIN = re.compile(r'\.incbin\s+\\"([^"\\\0]+)')
_FOLDER_FLAGS = ("-I", "-iquote", "-isystem", "-idirafter", "-L")
_FILE_FLAGS = ("-include", "-imacros")
_LINKED_SUFFIXES = (".o", ".a")
_SYSTEM_FOLDERS = ("/usr/include", "/usr/lib", "/usr/local/include", "/usr/local/lib")


@dataclass(frozen=True)
class Headers:
    """The flags and further sources for compiling a program from the copies of its files."""

    flags: tuple[str, ...]
    sources: tuple[str, ...]
    """Further sources that the flags named."""
    folders: tuple[Path, ...]
    """The real folders that `flags` fall back on, for a name that macros piece together."""


def collect(found: Collection, flags: Sequence[str], variable: str) -> Headers:
    """Adds the program's headers and libraries to `found`, and points `flags` at their copies.

    `variable` is the language's environment variable for header folders, such as C_INCLUDE_PATH.
    """
    other_flags: list[str] = []
    sources: list[str] = []
    folders: list[tuple[str, Path]] = []
    forced_includes: list[tuple[str, str]] = []
    for option, value in _split_options(flags):
        path = _resolve_flag_path(found, value)
        if option in _FOLDER_FLAGS:
            folders.append((option, path))
        elif option in _FILE_FLAGS:
            forced_includes.append((option, value))
        elif value.endswith((*SOURCE_SUFFIXES, *_LINKED_SUFFIXES)) and _take_named(found, path):
            name = os.path.relpath(path, found.home)
            if value.endswith(SOURCE_SUFFIXES):
                sources.append(name)
            else:
                other_flags.append(f"{HERE}/{name}")
        else:
            other_flags.append(value)

    folders += [("-I", path) for path in found.search if path != found.home]
    folders += [("-I", path) for path in found.inherited("CPATH")]
    folders += [("-isystem", path) for path in found.inherited(variable)]
    folders += [("-L", path) for path in found.inherited("LIBRARY_PATH")]
    search = _SearchPath(found, folders)

    for option, value in forced_includes:
        path = _resolve_flag_path(found, value)
        if _take_named(found, path):
            value = f"{HERE}/{os.path.relpath(path, found.home)}"
        else:
            search.take(value)
        other_flags += [option, value]
    for flag in flags:
        if flag.startswith("-l"):
            search.take(f"lib{flag[2:]}.a", libraries=True)
        elif flag.startswith("-D"):
            search.follow(flag.partition("=")[2], found.main)

    for file in found.unread():
        for directive in _DIRECTIVE.findall(file.text):
            search.follow(directive, file)
        for name in _INCBIN.findall(file.text):
            found.take_beside(found.main, name)
    return Headers((*search.flags(), *other_flags), tuple(sources), search.fallbacks())


def with_relative_includes(file: File, found: Collection) -> bytes:
    """Returns the content of `file`, with absolute includes pointing at the copies."""

    def relative(match: re.Match[bytes]) -> bytes:
        name = os.fsdecode(match[1])
        if os.path.relpath(name, found.home) not in found.files or _is_system(Path(name)):
            return match[0]
        folder = os.path.dirname(os.path.join(found.home, file.name))
        return b'"%b"' % os.fsencode(os.path.relpath(name, folder))

    def directive(match: re.Match[bytes]) -> bytes:
        return re.sub(rb'["<](/[^"<>\n\0]+)[">]', relative, match[0])

    if file.name.endswith(_LINKED_SUFFIXES):
        return file.content
    return re.sub(rb"(?m)^[ \t]*#.*include.*", directive, file.content)


class _SearchPath:
    """The folders in which the compiler looks for files, and which of them have supplied one."""

    def __init__(self, found: Collection, folders: Sequence[tuple[str, Path]]) -> None:
        self._found = found
        self._system = [option + str(path) for option, path in folders if _is_system(path)]
        self._folders = [folder for folder in folders if not _is_system(folder[1])]
        self._used: set[Path] = set()
        self._seen: set[tuple[Path, str, str, str]] = set()
        for _, path in self._folders:
            found.allow(path)

    def follow(self, directive: str, file: File) -> None:
        """Collects each file that a preprocessor line of `file` may name."""
        found = self._found
        for quoted, angled, bare in _NAME.findall(directive):
            name = quoted or angled or bare
            if not (_READING_DIRECTIVE.match(directive) or angled or _LOOKS_LIKE_CODE.search(name)):
                continue
            lookup = (file.path.parent, quoted, angled, bare)
            if lookup in self._seen:
                continue
            self._seen.add(lookup)
            if os.path.isabs(name) and _is_system(Path(name)):
                continue
            if not angled:
                found.take(file.path.parent / name)
            # Without a dot or a slash it is more likely a compiled program, such as `queue`.
            if re.search("[./]", name):
                found.take(found.home / name)
            self.take(name)

    def take(self, name: str, libraries: bool = False) -> None:
        """Collects `name` from each header folder that has it, or from each library folder."""
        for option, folder in self._folders:
            if (option == "-L") == libraries and self._found.take(folder / name):
                self._used.add(folder)

    def flags(self) -> Iterator[str]:
        """Yields the folder flags: first for the copies, and then for the real folders."""
        home = self._found.home
        for option, folder in self._folders:
            if folder in self._used:
                yield option + os.path.join(HERE, os.path.relpath(folder, home))
        yield from self._system
        yield from (f"-idirafter{folder}" for folder in self.fallbacks())
        yield from (f"-L{folder}" for option, folder in self._folders if option == "-L")

    def fallbacks(self) -> tuple[Path, ...]:
        """Returns the real header folders that supplied a file. Others' programs get none."""
        if not self._found.own:
            return ()
        used = [path for option, path in self._folders if path in self._used and option != "-L"]
        return tuple(dict.fromkeys(used))


def _split_options(flags: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yields (option, path) for `-Ipath`, `-I path` and their like, and ("", flag) for the rest."""
    words = iter(flags)
    for word in words:
        for option in _FOLDER_FLAGS + _FILE_FLAGS:
            if word.startswith(option):
                yield option, word.removeprefix(option) or next(words, "")
                break
        else:
            yield "", word


def _resolve_flag_path(found: Collection, name: str) -> Path:
    """Resolves a flag's path from the current folder, or failing that from the source's."""
    name = os.path.expanduser(name)
    if os.path.exists(name):
        return Path(os.path.realpath(name))
    return Path(os.path.realpath(found.home / name))


def _take_named(found: Collection, path: Path) -> bool:
    """Collects a file that the user named in a flag, which any program may therefore use."""
    found.allow(path)
    return found.take(path)


def _is_system(path: Path) -> bool:
    """Whether `path` is in one of the system's header or library folders.

    Those need no copies: the sandbox shows them, and the compiler reports what it read there.
    """
    return any(map(Path(os.path.normpath(path)).is_relative_to, _SYSTEM_FOLDERS))
