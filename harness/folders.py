"""The two places that ojstress writes to unasked: the user's cache, and a scratch folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from harness.errors import UsageError


def cache_folder() -> Path:
    """Where builds and remembered failures live. It may be missing, read-only or damaged."""
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(base).absolute() / "ojstress"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder that is gone, with all that is in it, when the block ends."""
    try:
        folder = Path(tempfile.mkdtemp(prefix="ojstress-", dir=parent)).resolve()
    except OSError as error:
        raise UsageError(
            f"cannot make a scratch folder: {error.strerror}; free some space or set TMPDIR"
        ) from None
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        if folder.exists():
            _remove_locked(folder)


def _remove_locked(folder: Path) -> None:
    """Remove a tree in which a program took away its own permissions."""
    for parent, children, _ in os.walk(folder):
        for child in (Path(parent, name) for name in children):
            if not child.is_symlink():
                with suppress(OSError):
                    child.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)
