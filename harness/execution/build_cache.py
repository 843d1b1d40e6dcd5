"""The cache of finished builds, one zip file each. Any trouble with an entry counts as a miss."""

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

# Above this total size, the least recently used builds are deleted.
CACHE_LIMIT_BYTES = 1024 * MB
# The member of each archive that has a stamp for each outside file that the build read.
_STAMPS = ".files-read.json"


def restore(key: str, folder: Path) -> bool:
    """Unpacks a build into `folder`. Returns False if it is missing, damaged or out of date."""
    try:
        with zipfile.ZipFile(_entry_path(key)) as archive:
            if archive.comment != _listing_checksum(key, archive.namelist()):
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
        _entry_path(key).touch()  # Marks it as recently used.
    return True


def store(key: str, folder: Path, files_read: Iterable[str]) -> None:
    """Caches the build in `folder`. It stays valid until one of `files_read` changes."""
    buffer = io.BytesIO()
    with suppress(OSError, UnicodeError):
        with zipfile.ZipFile(buffer, "w") as archive:
            for path in sorted(folder.rglob("*")):
                if path.is_file() and not path.is_symlink():
                    archive.writestr(str(path.relative_to(folder)), path.read_bytes())
            stamps = {path: dependencies.stamp(path) for path in files_read}
            archive.writestr(_STAMPS, json.dumps(stamps))
            archive.comment = _listing_checksum(key, archive.namelist())
        make_private(_entry_path(key).parent)
        write_whole(_entry_path(key), buffer.getvalue())
        drop_least_recent(_entry_path(key).parent, CACHE_LIMIT_BYTES)


def _entry_path(key: str) -> Path:
    return cache_folder() / "builds-v1" / f"{key}.zip"


def _listing_checksum(key: str, names: list[str]) -> bytes:
    """Hashes an archive's file names, which a zip file's own checksums do not cover."""
    return key_of(key, *names).encode()
