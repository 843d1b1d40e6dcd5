"""Changing several files of a folder as one step, which neither Ctrl-C nor a kill can split.

The new files are first written into a hidden folder, and then a plan that lists them. After a
kill, the next run carries out a plan that it finds, and throws away drafts that have none.
"""

import fcntl
import hashlib
import json
import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.errors import UsageError
from harness.system.files import write_whole
from harness.system.workers import STOP_SIGNALS

_PREFIX = ".ojstress-"
_DRAFTS = _PREFIX + "[a-z0-9_]" * 8
"""A glob for the hidden folders, to whose prefix `tempfile` adds eight random characters."""
_PLAN = "plan.json"


@contextmanager
def locked(folder: Path, writing: bool) -> Iterator[None]:
    """Locks a folder against other runs: exclusively if `writing`, and shared otherwise."""
    finish_killed_writes(folder)
    with _lock(folder, writing):
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Defers Ctrl-C and the other stop signals until the block ends."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def write_all(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """Write the files in their order, and delete those that are None. The caller has the lock."""
    try:
        with uninterrupted(), TemporaryDirectory(prefix=_PREFIX, dir=folder) as hidden:
            drafts = Path(hidden)
            plan = []
            for number, (name, data) in enumerate(files.items()):
                if data is not None:
                    (drafts / str(number)).write_bytes(data)
                plan.append((name, digest(content(folder / name)), data is None))
            write_whole(drafts / _PLAN, json.dumps(plan).encode())
            _carry_out(drafts)
    except OSError as error:
        raise UsageError(f"{folder}: cannot be written: {error.strerror}") from None


def finish_killed_writes(folder: Path) -> bool:
    """Clear up after runs that were killed as they wrote. Returns whether there may be any."""
    if not any(folder.glob(_DRAFTS)):
        return False
    # With the lock, no run that is alive has drafts here.
    with _lock(folder, writing=True), uninterrupted():
        for drafts in folder.glob(_DRAFTS):
            with suppress(OSError, ValueError, TypeError):
                _carry_out(drafts)
            shutil.rmtree(drafts, ignore_errors=True)
    return True


def content(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    return path.read_bytes()


def digest(data: bytes | None) -> str:
    if data is None:
        return ""
    return hashlib.sha256(data).hexdigest()


def _carry_out(drafts: Path) -> None:
    """Applies the plan in `drafts`. It is safe to repeat after a partial run."""
    plan = json.loads((drafts / _PLAN).read_bytes())
    for number, (name, old_digest, deletes) in enumerate(plan):
        target = drafts.parent / name
        draft = drafts / str(number)
        is_outside = os.path.relpath(target, drafts.parent).startswith("..")
        # A file that differs from the plan's is done already, or its owner has edited it since.
        if is_outside or digest(content(target)) != old_digest:
            continue
        if deletes:
            target.unlink(missing_ok=True)
        elif draft.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(target)


@contextmanager
def _lock(folder: Path, writing: bool) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            if writing:
                folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
        except OSError as error:
            raise UsageError(f"{folder}: cannot be used as a folder: {error.strerror}") from None
        stack.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX if writing else fcntl.LOCK_SH)
        yield
