"""The set of files found for one program, and the rule for which files it may use."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.errors import UsageError
from harness.settings.limits import MB
from harness.system.files import read_limited

# Limits on all of a program's files together, which are held in memory and copied for each build.
_MAX_TOTAL_BYTES = 256 * MB
_MAX_FILES = 20_000
# A larger file is copied, but not scanned for the names of further files.
_MAX_SCANNED_BYTES = 4 * MB


class File(NamedTuple):
    """A file of a program."""

    path: Path
    name: str
    """Where its copy goes, relative to the copy of the main source."""
    content: bytes

    @property
    def text(self) -> str:
        """The content to scan for names. Empty if the file is too large to be code."""
        if len(self.content) <= _MAX_SCANNED_BYTES:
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
        """The files that the program names but is not allowed to use."""
        self.levels_up = 0
        """How many folders above the source's own the furthest name has led."""
        self._allowed = [main.path, *self.search]
        if folder:
            self._allowed.append(folder.resolve())
        self._unread = [main]
        self._bytes = 0

    def unread(self) -> Iterator[File]:
        """Yields each file once for scanning, including those that are added meanwhile."""
        while self._unread:
            yield self._unread.pop()

    def allow(self, path: Path) -> None:
        """Permits a file or folder that the user has named."""
        self._allowed.append(path)

    def inherited(self, variable: str) -> list[Path]:
        """Returns the folders in a variable such as PYTHONPATH. Others' programs get none."""
        value = os.environ.get(variable, "")
        if not (self.own and value):
            return []
        return [Path(name).resolve() for name in value.split(os.pathsep)]

    def take(self, path: Path, name: str | None = None) -> bool:
        """Adds a file if it exists and may be used, and returns whether that is so.

        Its copy gets `name`, or by default keeps its path relative to the main source.
        """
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
            self._add(
                File(path, place, read_limited(path, _MAX_TOTAL_BYTES, "a file that it uses"))
            )

        # A path such as ../lib/../src/a.h climbs higher on its way than where it ends.
        steps = [place]
        if not name:
            turns = [parent for parent in path.parents if parent.name == ".."]
            steps += [os.path.relpath(turn, self.home) for turn in turns]
        for step in steps:
            self.levels_up = max(self.levels_up, step.split("/").count(".."))
        return True

    def take_beside(self, file: File, name: str) -> bool:
        """Like `take`, for a `name` that is relative to the folder of `file`."""
        if os.path.isabs(name):
            return False
        return self.take(file.path.parent / name, os.path.join(os.path.dirname(file.name), name))

    def take_folder(self, folder: Path, name: str, suffix: str = "") -> None:
        """Adds all files below `folder` that end in `suffix`, with their copies under `name`."""
        for path in files_below(folder):
            if path.name.endswith(suffix):
                self.take(path, os.path.join(name, path.relative_to(folder)))

    def _add(self, file: File) -> None:
        self.files[file.name] = file
        self._unread.append(file)
        self._bytes += len(file.content)
        if self._bytes > _MAX_TOTAL_BYTES or len(self.files) > _MAX_FILES:
            raise UsageError(
                f"{self.main.path}: with {file.path}, it uses more than {_MAX_FILES:,} files or "
                f"{_MAX_TOTAL_BYTES // MB} MB; install so large a library instead"
            )

    def _may_read(self, path: Path) -> bool:
        if self.own:
            return True
        real = path.resolve()
        for root in self._allowed:
            if real.is_relative_to(root):
                return True
            # A link out of an allowed folder is followed only if the user made it, which is so
            # in a folder that does not hold the submission.
            is_inside = path.is_relative_to(root) and ".." not in path.parts
            if is_inside and not self.home.is_relative_to(root):
                return True
        return False


def files_below(folder: Path) -> list[Path]:
    """Returns the sorted files below `folder`, without hidden ones and Python's caches."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        found += [Path(parent, name) for name in names if name[0] != "."]
    return sorted(found)
