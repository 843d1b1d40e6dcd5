"""C and C++: the files that the preprocessor's lines and the compiler's flags name."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.execution.companions.collection import Collection, File

HERE = "\0"
"""In a flag, stands for the folder of the source's copy, which is known only at the end."""
SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C")

# Not just #include: a name may sit in a macro, or in a test such as __has_include.
_DIRECTIVE = re.compile(r"^\ufeff?[ \t]*(?:/\*.*?\*/[ \t]*)?#(?:.*\\\r?\n)*.*", re.MULTILINE)
_NAME = re.compile(r'"([^"\n\0]+)"|<([^<>\n\0]+)>|(?<![\w./+-])([\w./+-]+\.[a-z]+)')
_READS = re.compile(r"[^#]*#\s*(?:include|embed|import|if|elif)")
_LIKE_CODE = re.compile(r"\.(?:[ch](?:|c|h|pp|xx)|inc|inl|ipp|tcc|def)$|/\w+$")
_INCBIN = re.compile(r'\.incbin\s+\\"([^"\\\0]+)')
_FOLDER_FLAGS = ("-I", "-iquote", "-isystem", "-idirafter", "-L")
_FILE_FLAGS = ("-include", "-imacros")
_LINKED_SUFFIXES = (".o", ".a")
_SYSTEM_FOLDERS = ("/usr/include", "/usr/lib", "/usr/local/include", "/usr/local/lib")


@dataclass(frozen=True)
class Headers:
    """How to compile a program from the copies of its files."""

    flags: tuple[str, ...]
    sources: tuple[str, ...]
    """Further sources that the flags named."""
    folders: tuple[Path, ...]
    """The real folders that `flags` fall back on, for a name that macros piece together."""


def collect(found: Collection, flags: Sequence[str], variable: str) -> Headers:
    """`variable` is the language's own among those that the compiler looks for headers in."""
    plain: list[str] = []
    sources: list[str] = []
    folders: list[tuple[str, Path]] = []
    forced: list[tuple[str, str]] = []
    for option, value in _options(flags):
        path = _named(found, value)
        if option in _FOLDER_FLAGS:
            folders.append((option, path))
        elif option in _FILE_FLAGS:
            forced.append((option, value))
        elif value.endswith((*SOURCE_SUFFIXES, *_LINKED_SUFFIXES)) and _take_named(found, path):
            name = os.path.relpath(path, found.home)
            sources += [name] * value.endswith(SOURCE_SUFFIXES)
            plain += [f"{HERE}/{name}"] * value.endswith(_LINKED_SUFFIXES)
        else:
            plain.append(value)
    folders += [("-I", path) for path in found.search if path != found.home]
    folders += [("-I", path) for path in found.inherited("CPATH")]
    folders += [("-isystem", path) for path in found.inherited(variable)]
    folders += [("-L", path) for path in found.inherited("LIBRARY_PATH")]
    search = _Search(found, folders)
    for option, value in forced:
        path = _named(found, value)
        if _take_named(found, path):
            value = f"{HERE}/{os.path.relpath(path, found.home)}"
        else:
            search.take(value)
        plain += [option, value]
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
    return Headers((*search.flags(), *plain), tuple(sources), search.fallbacks())


def with_relative_includes(file: File, found: Collection) -> bytes:
    """Its content, in which an absolute name leads to the copy. Line numbers stay."""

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


class _Search:
    """The folders in which the compiler looks, and which of them have given a file."""

    def __init__(self, found: Collection, folders: Sequence[tuple[str, Path]]) -> None:
        self._found = found
        self._system = [option + str(path) for option, path in folders if _is_system(path)]
        self._folders = [folder for folder in folders if not _is_system(folder[1])]
        self._used: set[Path] = set()
        self._seen: set[tuple[Path, str, str, str]] = set()
        for _, path in self._folders:
            found.allow(path)

    def follow(self, directive: str, file: File) -> None:
        found = self._found
        for quoted, angled, bare in _NAME.findall(directive):
            name = quoted or angled or bare
            if not (_READS.match(directive) or angled or _LIKE_CODE.search(name)):
                continue
            if (asked := (file.path.parent, quoted, angled, bare)) in self._seen:
                continue
            self._seen.add(asked)
            if os.path.isabs(name) and _is_system(Path(name)):
                continue
            if not angled:
                found.take(file.path.parent / name)
            # Without a dot or a slash it is more likely a compiled program, such as `queue`.
            if re.search("[./]", name):
                found.take(found.home / name)
            self.take(name)

    def take(self, name: str, libraries: bool = False) -> None:
        for option, folder in self._folders:
            if (option == "-L") == libraries and self._found.take(folder / name):
                self._used.add(folder)

    def flags(self) -> Iterator[str]:
        home = self._found.home
        for option, folder in self._folders:
            if folder in self._used:
                yield option + os.path.join(HERE, os.path.relpath(folder, home))
        yield from self._system
        yield from (f"-idirafter{folder}" for folder in self.fallbacks())
        yield from (f"-L{folder}" for option, folder in self._folders if option == "-L")

    def fallbacks(self) -> tuple[Path, ...]:
        used = [path for option, path in self._folders if path in self._used and option != "-L"]
        if not self._found.own:
            return ()
        return tuple(dict.fromkeys(used))


def _options(flags: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each option that takes a path, with that path, and each other flag after an empty one."""
    words = iter(flags)
    for word in words:
        option = next((name for name in _FOLDER_FLAGS + _FILE_FLAGS if word.startswith(name)), "")
        yield option, word.removeprefix(option) or (next(words, "") if option else "")


def _named(found: Collection, name: str) -> Path:
    """A flag's path starts from the current folder, or failing that from the source's."""
    name = os.path.expanduser(name)
    return Path(os.path.realpath(name if os.path.exists(name) else found.home / name))


def _take_named(found: Collection, path: Path) -> bool:
    found.allow(path)
    return found.take(path)


def _is_system(path: Path) -> bool:
    """The sandbox shows these as they are, and the compiler reports what it read there."""
    return any(map(Path(os.path.normpath(path)).is_relative_to, _SYSTEM_FOLDERS))
