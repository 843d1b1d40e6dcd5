"""Finished builds, one zip file each. The cache only saves time: any trouble with it is a miss."""

import io
import json
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from harness.execution import dependencies
from harness.settings.limits import MB
from harness.system.files import write_whole
from harness.system.folders import cache_folder, drop_least_recent, make_private
from harness.system.hashing import key_of

CACHE_LIMIT_BYTES = 1024 * MB
_STAMPS = ".files-read.json"


def restore(key: str, folder: Path) -> bool:
    """Unpack a build into `folder`. False if there is none, or it is damaged or out of date."""
    try:
        with zipfile.ZipFile(_entry(key)) as archive:
            if archive.comment != _seal(key, archive.namelist()):
                return False
            if not dependencies.unchanged(json.loads(archive.read(_STAMPS))):
                return False
            files = {name: archive.read(name) for name in archive.namelist() if name != _STAMPS}
    except Exception:  # Damage surfaces as a dozen unrelated types.
        return False
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    with suppress(OSError):
        _entry(key).touch()
    return True


def store(key: str, folder: Path, files_read: Iterable[str]) -> None:
    """Keep a build for as long as the files that it read outside `folder` stay as they are."""
    buffer = io.BytesIO()
    with suppress(OSError, UnicodeError):
        with zipfile.ZipFile(buffer, "w") as archive:
            for path in sorted(folder.rglob("*")):
                if path.is_file() and not path.is_symlink():
                    archive.writestr(str(path.relative_to(folder)), path.read_bytes())
            stamps = {path: dependencies.stamp(path) for path in files_read}
            archive.writestr(_STAMPS, json.dumps(stamps))
            archive.comment = _seal(key, archive.namelist())
        make_private(_entry(key).parent)
        write_whole(_entry(key), buffer.getvalue())
        drop_least_recent(_entry(key).parent, CACHE_LIMIT_BYTES)


def _entry(key: str) -> Path:
    return cache_folder() / "builds-v1" / f"{key}.zip"


def _seal(key: str, names: list[str]) -> bytes:
    """A zip file's own checksums cover the contents, but not which files there are."""
    return key_of(key, *names).encode()
