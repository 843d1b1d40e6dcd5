"""Writing files as a ZIP archive that depends on nothing but their names and contents."""

import os
import shutil
import stat
import zipfile
from pathlib import Path

from harness.errors import UsageError
from harness.problem.exported import Files, Script

_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX = 3


def check_free(path: Path, force: bool) -> None:
    if path.is_dir():
        raise UsageError(f"{path}: this is a folder; name a file, such as {path / 'problem.zip'}")
    if os.path.lexists(path) and not force:
        raise UsageError(f"{path}: exists already; choose another name, or give --force")


def write_zip(path: Path, files: Files, force: bool) -> None:
    """`path` appears only once it is whole."""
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
    """What unpacking the archive would leave."""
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
    entry.create_system = _UNIX
    entry.external_attr = (stat.S_IFREG | _mode(content)) << 16
    entry.compress_type = zipfile.ZIP_DEFLATED
    if isinstance(content, Path):
        with content.open("rb") as source, archive.open(entry, "w") as target:
            shutil.copyfileobj(source, target)
    else:
        archive.writestr(entry, content)


def _mode(content: bytes | Path) -> int:
    return 0o755 if isinstance(content, Script) else 0o644
