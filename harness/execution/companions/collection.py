"""The files found so far, and the rule for which may be read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.errors import UsageError
from harness.settings.limits import MB
from harness.system.files import read_limited

_MOST_BYTES = 256 * MB
_MOST_FILES = 20_000
_LONGEST_CODE_BYTES = 4 * MB


class File(NamedTuple):
    """A file of a program."""

    path: Path
    name: str
    """Where its copy goes, relative to the copy of the main source."""
    content: bytes

    @property
    def text(self) -> str:
        if len(self.content) <= _LONGEST_CODE_BYTES:
            return os.fsdecode(self.content)
        return ""


class Collection:
    """The files that one program uses.

    The user's `own` program may use any. Another's gets only what is in the `search` folders, and
    in `folder` if it consists of one.
    """

    def __init__(self, main: File, search: Sequence[Path], own: bool, folder: Path | None) -> None:
        self.main = main
        self.home = main.path.parent
        self.search = [path.resolve() for path in search]
        self.own = own
        self.files: dict[str, File] = {}
        self.withheld: list[str] = []
        self.levels_up = 0
        """How far above the source's folder a name has led."""
        self._allowed = [main.path, *self.search, *([folder.resolve()] if folder else [])]
        self._unread = [main]
        self._bytes = 0

    def unread(self) -> Iterator[File]:
        """Each file once, including those that are taken meanwhile."""
        while self._unread:
            yield self._unread.pop()

    def allow(self, path: Path) -> None:
        """For a file or folder that the user named."""
        self._allowed.append(path)

    def inherited(self, variable: str) -> list[Path]:
        """The folders in a variable such as PYTHONPATH, which is not meant for others' programs."""
        value = os.environ.get(variable, "") if self.own else ""
        if not value:
            return []
        return [Path(name).resolve() for name in value.split(os.pathsep)]

    def take(self, path: Path, name: str | None = None) -> bool:
        """Whether there is such a file, and it may be used. By default it keeps its place."""
        if not os.path.isfile(path):
            return False
        if name:
            place = os.path.normpath(name)
        else:
            place = os.path.relpath(path, self.home)
        if place not in self.files:
            if not self._may_read(path):
                self.withheld.append(place)
                return False
            self._add(File(path, place, read_limited(path, _MOST_BYTES, "a file that it uses")))
        turns = [parent for parent in path.parents if parent.name == ".." and not name]
        for step in (place, *(os.path.relpath(turn, self.home) for turn in turns)):
            self.levels_up = max(self.levels_up, step.split("/").count(".."))
        return True

    def take_beside(self, file: File, name: str) -> bool:
        if os.path.isabs(name):
            return False
        return self.take(file.path.parent / name, os.path.join(os.path.dirname(file.name), name))

    def take_folder(self, folder: Path, name: str, suffix: str = "") -> None:
        for path in files_below(folder):
            if path.name.endswith(suffix):
                self.take(path, os.path.join(name, path.relative_to(folder)))

    def _add(self, file: File) -> None:
        self.files[file.name] = file
        self._unread.append(file)
        self._bytes += len(file.content)
        if self._bytes > _MOST_BYTES or len(self.files) > _MOST_FILES:
            raise UsageError(
                f"{self.main.path}: with {file.path}, it uses more than {_MOST_FILES:,} files or "
                f"{_MOST_BYTES // MB} MB; install so large a library instead"
            )

    def _may_read(self, path: Path) -> bool:
        if self.own:
            return True
        real = path.resolve()
        # A link counts where the user made it, which is not among the submissions.
        return any(
            real.is_relative_to(root)
            or (
                path.is_relative_to(root)
                and ".." not in path.parts
                and not self.home.is_relative_to(root)
            )
            for root in self._allowed
        )


def files_below(folder: Path) -> list[Path]:
    """All but hidden files and Python's caches, in a fixed order."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        found += [Path(parent, name) for name in names if name[0] != "."]
    return sorted(found)
