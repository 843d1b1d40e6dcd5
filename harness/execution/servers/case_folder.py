"""Prepares the folder that a program starts in, for judges that use input and output files."""

import os
import stat

from .system import empty
from .wire import CHUNK_BYTES

# How much of the input each offered file holds. It only has to show whether it is read.
OFFERED_BYTES = 4096


class CaseFolder:
    """Holds one case's input file, and then the output file that the program has made.

    Its settings are `input_file` and `output_file`, of which one may be missing; `data`, a folder
    of further files that the program opens; and `keeps_stdout`, as in NamedFiles.
    """

    def __init__(self, path: str, settings: dict[str, str]) -> None:
        self.path = path
        self._input = self._inside(settings.get("input_file"))
        self._output = self._inside(settings.get("output_file"))
        self._data = settings.get("data")
        self._keeps_stdout = "keeps_stdout" in settings

    def provide(self, stdin: int) -> None:
        """Prepares the folder for the case whose input is in the file `stdin`."""
        self.link_data()
        if self._input:
            copy_unread(stdin, self._input)

    def link_data(self) -> None:
        """Links each of the program's data files into the folder."""
        if not self._data:
            return
        for name in os.listdir(self._data):
            link = os.path.join(self.path, name)
            if link not in (self._input, self._output):
                os.symlink(f"{self._data}/{name}", link)

    def collect(self, stdout: int, output_limit: int) -> None:
        """Puts what the judge would take for the output into the file `stdout`."""
        if not self._output or self._used_neither_file():
            return
        if not self._keeps_stdout:
            os.ftruncate(stdout, 0)
        try:
            # The program may have left a link or a pipe under that name.
            file = os.open(self._output, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        except OSError:
            return
        if stat.S_ISREG(os.fstat(file).st_mode):
            append(file, stdout, output_limit + 1)
        os.close(file)

    def clear(self) -> None:
        for path in filter(None, (self._input, self._output)):
            try:
                os.truncate(path, 0)  # Frees its room even if a warm JVM still has it open.
            except OSError:
                continue
        empty(self.path)

    def _used_neither_file(self) -> bool:
        """Whether the program neither read the input file nor made the output file.

        It is then judged by what it prints: many judges take both, and brute forces use the
        streams.
        """
        if self._input and was_read(self._input):
            return False
        return not (self._output and os.path.lexists(self._output))

    def _inside(self, name: str | None) -> str | None:
        return name and os.path.join(self.path, name)


class ObservedFolder(CaseFolder):
    """A CaseFolder that replaces the program's output by a list of what it read and wrote.

    The setting `offered` names further files to provide, with slashes between them. The report is
    some of `stdin`, `stdout`, `read/NAME` and `wrote/NAME`, with NUL bytes between them.
    """

    def __init__(self, path: str, settings: dict[str, str]) -> None:
        super().__init__(path, settings)
        self._offered = [name for name in settings.get("offered", "").split("/") if name]

    def provide(self, stdin: int) -> None:
        super().provide(stdin)
        for name in self._offered:
            path = os.path.join(self.path, name)
            if not os.path.lexists(path):
                copy_unread(stdin, path, OFFERED_BYTES)
        self._stdin, self._provided = stdin, set(os.listdir(self.path))
        mark_unread(stdin)

    def collect(self, stdout: int, output_limit: int) -> None:
        words = []
        if was_read(self._stdin):
            words.append("stdin")
        if os.fstat(stdout).st_size:
            words.append("stdout")
        for entry in sorted(os.scandir(self.path), key=lambda entry: entry.name):
            if not entry.is_file(follow_symlinks=False):
                continue
            if entry.name in self._provided and was_read(entry.path):
                words.append(f"read/{entry.name}")
            if entry.name not in self._provided and entry.stat().st_size:
                words.append(f"wrote/{entry.name}")
        os.ftruncate(stdout, 0)
        os.pwrite(stdout, os.fsencode("\0".join(words)), 0)


def copy_unread(source: int, path: str, most_bytes: int | None = None) -> None:
    """Copies the file `source` to `path`, and marks the copy as unread."""
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
    append(source, file, most_bytes)
    mark_unread(file)
    os.close(file)


def append(source: int, target: int, most_bytes: int | None = None) -> None:
    """Adds one file's content to the end of another, in pieces, so that we stay small."""
    size = os.fstat(source).st_size
    if most_bytes is not None:
        size = min(size, most_bytes)
    end = os.fstat(target).st_size
    for offset in range(0, size, CHUNK_BYTES):
        os.pwrite(target, os.pread(source, min(CHUNK_BYTES, size - offset), offset), end + offset)


def mark_unread(file: int) -> None:
    """Sets the time of last access to zero. A read moves it, unless the mount is `noatime`."""
    os.utime(file, (0, os.fstat(file).st_mtime))


def was_read(file: str | int) -> bool:
    """Whether a file has been read since `mark_unread`."""
    try:
        return os.stat(file).st_atime > 0
    except OSError:  # The program has removed it.
        return True
