"""The two places that ojstress writes to unasked: the user's cache, and a scratch folder."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from harness.errors import UsageError

_PREFIX = "ojstress-"
_LOCK = ".in-use"


def cache_folder() -> Path:
    """Returns the cache of builds and saved failures. It may be missing, read-only or damaged."""
    base = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(base):  # The XDG specification says to ignore a relative one.
        base = os.path.expanduser("~/.cache")
    return Path(base).absolute() / "ojstress"


def make_private(folder: Path) -> Path:
    """Make a folder in the cache, and any missing above it, for this user alone."""
    for ancestor in reversed((folder, *folder.parents)):
        if not ancestor.is_dir():
            ancestor.mkdir(0o700, exist_ok=True)
    if cache_folder().stat().st_mode & 0o077:
        cache_folder().chmod(0o700)
    return folder


def drop_least_recent(folder: Path, limit_bytes: int) -> None:
    """Delete the files of a cache's folder that were used longest ago, until the rest fit."""
    entries = [(entry.stat(), entry.path) for entry in os.scandir(folder)]
    total = 0
    for info, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += info.st_size
        if total > limit_bytes:
            os.unlink(path)


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Makes a private temporary folder, and deletes it with its contents when the block ends."""
    try:
        folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=parent)).resolve()
    except OSError as error:
        raise UsageError(
            f"cannot make a scratch folder: {error.strerror}; free some space or set TMPDIR"
        ) from None
    with ExitStack() as stack:
        try:
            if parent is None:
                _mark_in_use(folder, stack)
                _remove_abandoned(folder.parent)
            yield folder
        finally:
            _remove(folder)


def _mark_in_use(folder: Path, stack: ExitStack) -> None:
    """Puts a locked file in `folder`. The lock lasts until this process and its forks end."""
    with suppress(OSError):
        # It is locked before it gets its name, so that no other run finds it unlocked.
        draft = folder / f"{_LOCK}.draft"
        fcntl.flock(stack.enter_context(draft.open("w")), fcntl.LOCK_EX)
        draft.rename(folder / _LOCK)


def _remove_abandoned(parent: Path) -> None:
    """Clear up after runs that were killed. A folder without our mark is never touched."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if folder.lstat().st_uid == os.geteuid() and not folder.is_symlink():
                with (folder / _LOCK).open("r+") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    _remove(folder)


def _remove(folder: Path) -> None:
    try:
        shutil.rmtree(folder, ignore_errors=True)
    finally:  # Also after a Ctrl-C, as the mark by which a later run would clear up may be gone.
        if folder.exists():
            _remove_by_force(folder)


def _remove_by_force(folder: Path) -> None:
    """Restores the permissions of subfolders, which a program may have removed, and deletes all."""
    for parent, children, _ in os.walk(folder):
        for child in (Path(parent, name) for name in children):
            if not child.is_symlink():
                with suppress(OSError):
                    child.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)
