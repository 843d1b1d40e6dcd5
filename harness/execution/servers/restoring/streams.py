"""Makes new standard streams for each case."""

from __future__ import annotations

import io
import sys

# By name, as the program's names may get traps in this module.
from os import dup2, fstat, ftruncate, lseek, pread, pwrite, write

from .library import DESCRIPTOR_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Copies of descriptors 0 to 2, out of the way of the files that the program opens.
STDIN, STDOUT, STDERR = range(200, 203)
BUFFER_BYTES = 4096
# The most output that is kept in memory. A longer one goes to its file.
LONGEST_HELD_BYTES = 1 << 14
real_open = open  # On PyPy the program gets another.


class HeldOutput(io.BytesIO):
    """Keeps a short output in memory, and sends a long one on to descriptor 1."""

    held: bytes | None = b""

    def write(self, data: Any) -> int:
        if self.held is None:
            return write(1, data)
        self.held += data
        if len(self.held) > LONGEST_HELD_BYTES:
            rest, self.held = memoryview(self.held), None
            while rest:
                rest = rest[write(1, rest) :]
        return len(data)


class Streams:
    """Gives a case its input, and takes its output.

    System calls would be a third of what a small case costs. So a program that never looks below
    `sys.stdin` and `sys.stdout` gets streams in memory, until it meets a long input or output.
    """

    def __init__(self, names: frozenset[str]) -> None:
        self._first: list[Any] = [sys.stdin, sys.stdout, sys.stderr]
        self._renews_stderr = bool(names & {"stderr", "__stderr__"})
        self._unbuffered = isinstance(self._first[1].buffer, io.RawIOBase)
        self._in_memory = not (names & DESCRIPTOR_NAMES or self._unbuffered)
        self._output: HeldOutput | None = None

    def renew(self, data: bytes | None) -> tuple[Any, Any, Any]:
        """Returns a new stdin, stdout and stderr. With no `data`, the input is in its file."""
        stdin, stdout, stderr = self._first
        if self._in_memory and data is not None:
            self._output = HeldOutput()
            reader: Any = io.BufferedReader(io.BytesIO(data), BUFFER_BYTES)
            writer: Any = io.BufferedWriter(self._output, BUFFER_BYTES)
        else:
            self._in_memory, self._output = False, None
            rewind_files(data)
            reader, writer = real_open(0, "rb", closefd=False), self._writer(1, stdout.name)
            reader.raw.name = stdin.name
        if self._renews_stderr:
            stderr = self._text(self._writer(2, stderr.name), stderr)
        return self._text(reader, stdin), self._text(writer, stdout), stderr

    def output(self, most_bytes: int) -> tuple[int, bytes | None]:
        """Returns the output's size, and the output, or None if it is too long and in its file."""
        held = self._output.held if self._output is not None else None
        if held is not None and len(held) <= most_bytes:
            return len(held), held
        self._in_memory = False
        if held is not None:
            write(STDOUT, held)
        size = fstat(STDOUT).st_size
        if size > most_bytes:
            return size, None
        return size, pread(STDOUT, size, 0)

    def _writer(self, descriptor: int, name: str) -> Any:
        if self._unbuffered:
            writer: Any = real_open(descriptor, "wb", 0, closefd=False)
            writer.name = name
        else:
            writer = real_open(descriptor, "wb", -1, closefd=False)
            writer.raw.name = name
        return writer

    def _text(self, binary: Any, original: Any) -> Any:
        """Wraps a binary stream as text, with the settings of the interpreter's `original`."""
        stream: Any = io.TextIOWrapper(
            binary,
            original.encoding,
            original.errors,
            "\n",
            original.line_buffering,
            self._unbuffered,
        )
        stream.mode = original.mode
        return stream


def rewind_files(data: bytes | None) -> None:
    """Resets descriptors 0 to 2, with `data` as the input if given, and an empty output."""
    if data is not None:
        pwrite(STDIN, data, 0)
        ftruncate(STDIN, len(data))
    ftruncate(STDOUT, 0)
    lseek(STDIN, 0, 0)
    lseek(STDOUT, 0, 0)
    dup2(STDIN, 0)
    dup2(STDOUT, 1)
    dup2(STDERR, 2)
