"""Writes a reproducible ZIP archive: its bytes depend only on the files' names and contents."""

import os
import shutil
import stat
import zipfile
from pathlib import Path

from harness.errors import UsageError
from harness.problem.exported import Files, Script

_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)
"""The earliest timestamp that ZIP can store. Every entry gets it."""
_ZIP_SYSTEM_UNIX = 3
"""ZIP's code for Unix. With it, the high 16 bits of `external_attr` are the file's mode."""


def check_free(path: Path, force: bool) -> None:
    """Raises UsageError if `path` is a folder, or exists and `force` is not set."""
    if path.is_dir():
        raise UsageError(f"{path}: this is a folder; name a file, such as {path / 'problem.zip'}")
    if os.path.lexists(path) and not force:
        raise UsageError(f"{path}: exists already; choose another name, or give --force")


def write_zip(path: Path, files: Files, force: bool) -> None:
    """Writes the archive to a temporary file and renames it, so that `path` is never partial."""
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with zipfile.ZipFile(draft, "w") as archive:
                for name in sorted(files):
                    _add(archive, name, files[name])
            check_free(path, force)  # The export may have taken minutes.
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None


def write_folder(folder: Path, files: Files) -> None:
    """Writes the files as if the archive were unpacked, but symlinks those given as paths."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        else:
            path.write_bytes(content)
            path.chmod(_mode(content))


def _add(archive: zipfile.ZipFile, name: str, content: bytes | Path) -> None:
    entry = zipfile.ZipInfo(name, _EARLIEST_DATE)
    entry.create_system = _ZIP_SYSTEM_UNIX
    entry.external_attr = (stat.S_IFREG | _mode(content)) << 16
    entry.compress_type = zipfile.ZIP_DEFLATED
    if isinstance(content, Path):
        with content.open("rb") as source, archive.open(entry, "w") as target:
            shutil.copyfileobj(source, target)
    else:
        archive.writestr(entry, content)


def _mode(content: bytes | Path) -> int:
    return 0o755 if isinstance(content, Script) else 0o644
