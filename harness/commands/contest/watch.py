"""Calls a function again, in a new process, whenever a file that it uses changes."""

import os
import signal
import tempfile
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import NoReturn

import watchfiles

from harness.system.folders import scratch_folder
from harness.system.workers import STOP_SIGNALS

_QUIET_MS = 10
"""One save makes several events. This much silence is taken as the end of the save."""
_LONGEST_BURST_MS = 100
"""The longest that events are batched. Also the polling interval if there can be no events."""
_RECHECK_MS = 1000
"""How often the files are checked without any event.

Network drives send no events, and nor does a folder that did not exist when the watch began.
"""
_HALF_SAVED_SECONDS = 0.3
"""How long to wait for an editor to finish, when a file has vanished or become empty."""


@dataclass(frozen=True)
class Uses:
    """The files that a run would read now, and the folders in which more could appear."""

    files: frozenset[Path]
    folders: frozenset[Path]
    complaints: tuple[str, ...] = ()
    """The run's warnings about files that it cannot use. A change in them starts a run too."""


@dataclass(frozen=True)
class _Stamp:
    """The metadata by which a change to a file is detected."""

    size: int
    inode: int
    modified_ns: int


_Stamps = Mapping[Path, _Stamp]


def watch(uses: Callable[[], Uses], run: Callable[[], object]) -> NoReturn:
    """Calls `run` in a new process, at once and after each change, until interrupted.

    A run that is under way is interrupted and silenced first. File events only prompt a new
    comparison of the files in `uses()`, so it does not matter how an editor saves, nor what else it
    writes.
    """
    with scratch_folder() as scratch, closing(_ForkedRuns(run, scratch)) as runs:
        while True:
            used = uses()
            before = _stamps(used)
            runs.start()
            _wait_for_change(uses, used, before)
            runs.cancel()


def _wait_for_change(uses: Callable[[], Uses], used: Uses, before: _Stamps) -> None:
    # Folders are watched, since a watch on a file is lost when a new file is renamed over it.
    folders = {*used.folders, *(Path(os.path.realpath(file)).parent for file in used.files)}
    with closing(_events(folders)) as events:
        for _ in events:
            if _is_half_saved(before, _stamps(used)):
                time.sleep(_HALF_SAVED_SECONDS)
            now = uses()
            if (_stamps(now), now.complaints) != (before, used.complaints):
                return


def _events(folders: set[Path]) -> Generator[object, None, None]:
    """Yields whenever the files should be checked again."""
    # Falls back to polling if the system has no watches left, or a folder was just removed.
    with suppress(OSError, RuntimeError):
        yield from watchfiles.watch(
            *filter(os.path.isdir, folders),
            watch_filter=None,
            debounce=_LONGEST_BURST_MS,
            step=_QUIET_MS,
            rust_timeout=_RECHECK_MS,
            yield_on_timeout=True,
            recursive=False,
        )
    while True:
        time.sleep(_LONGEST_BURST_MS / 1000)
        yield None


def _stamps(used: Uses) -> _Stamps:
    stamps = {}
    for file in used.files:
        with suppress(OSError):
            info = file.stat()
            stamps[file] = _Stamp(info.st_size, info.st_ino, info.st_mtime_ns)
    return stamps


def _is_half_saved(before: _Stamps, now: _Stamps) -> bool:
    """Returns whether a file has vanished or become empty, as it does while an editor saves it."""
    for file, old in before.items():
        if file not in now:
            return True
        if old.size and not now[file].size:
            return True
    return False


class _ForkedRuns:
    """Calls of one function, each in a process of its own.

    A fork starts with every module imported, and with nothing cached by an earlier run.
    """

    def __init__(self, run: Callable[[], object], scratch: Path) -> None:
        self._run = run
        self._scratch = scratch
        self._pids: list[int] = []

    def start(self) -> None:
        with _stop_signals_blocked() as mask:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                pid = os.fork()
            if pid == 0:
                try:
                    for number in STOP_SIGNALS:
                        signal.signal(number, _stop_silently)
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                    # A run may be interrupted while it deletes its temporary files, so they go
                    # into a folder that the watcher deletes.
                    tempfile.tempdir = str(self._scratch)
                    self._run()
                finally:
                    os._exit(0)
            self._pids.append(pid)

    def cancel(self) -> None:
        """Tells the runs under way to stop, without waiting for them to clean up."""
        with _stop_signals_blocked():
            self._pids = [pid for pid in self._pids if not os.waitpid(pid, os.WNOHANG)[0]]
            for pid in self._pids:
                os.kill(pid, signal.SIGTERM)

    def close(self) -> None:
        self.cancel()
        for pid in self._pids:
            os.waitpid(pid, 0)


@contextmanager
def _stop_signals_blocked() -> Iterator[set[int | signal.Signals]]:
    """Blocks the stop signals, so that no child is lost track of. Yields the previous mask."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield mask
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _stop_silently(number: int, frame: FrameType | None) -> None:
    """A child's signal handler: discards all further output, and raises KeyboardInterrupt."""
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, lambda *_: None)
    with open(os.devnull, "wb") as nowhere:
        for descriptor in (1, 2):
            os.dup2(nowhere.fileno(), descriptor)
    raise KeyboardInterrupt
