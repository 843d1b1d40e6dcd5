"""Reads files within a size limit, and writes files atomically."""

import os
import stat
import sys
from functools import cache
from pathlib import Path

from harness.errors import UsageError
from harness.settings.limits import MB

STDIN = Path("-")


def read_limited(path: Path, limit_bytes: int, kind: str) -> bytes:
    """Returns the content of a file, or of standard input for `-`.

    Raises UsageError if it cannot be read or is too large. The message calls it `kind`, which
    reads like "a source file".
    """
    try:
        if path == STDIN:
            data = _standard_input(limit_bytes + 1)
        else:
            with path.open("rb") as file:
                info = os.fstat(file.fileno())
                # Asking for the limit would allocate that much for every small file.
                sized = stat.S_ISREG(info.st_mode) and info.st_size <= limit_bytes
                if sized:
                    data = file.read()
                else:
                    data = file.read(limit_bytes + 1)
    except FileNotFoundError:
        raise UsageError(f"{path}: no such file; check the path") from None
    except IsADirectoryError:
        raise UsageError(f"{path}: this is a folder; name {kind}") from None
    except OSError as error:
        raise UsageError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > limit_bytes:
        raise UsageError(
            f"{path}: larger than {limit_bytes / MB:g} MB, the limit for {kind}; use a smaller one"
        )
    return data


@cache
def _standard_input(most_bytes: int) -> bytes:
    """Reads standard input. The result is cached, since it can be read only once."""
    if not sys.stdin:
        return b""
    return sys.stdin.buffer.read(most_bytes)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that no reader and no full disk ever leaves half of it."""
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_for_user(path: Path, data: bytes) -> None:
    """Write a file that the user asked for, or say why that cannot be done."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device must be written to, not replaced.
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path.resolve(), data)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None
