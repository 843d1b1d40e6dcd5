"""Running something again whenever a file that it uses has changed."""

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
"""A save is several events. This much silence is taken for its end."""
_LONGEST_BURST_MS = 100
_RECHECK_MS = 1000
"""Network drives send no events, and nor does a folder that did not exist when the watch began."""
_HALF_SAVED_SECONDS = 0.3


@dataclass(frozen=True)
class Uses:
    """The files that a run would read now, and the folders in which more could appear."""

    files: frozenset[Path]
    folders: frozenset[Path]
    complaints: tuple[str, ...] = ()
    """What it would say of files that it cannot use. A change in these counts too."""


@dataclass(frozen=True)
class _Stamp:
    size: int
    inode: int
    modified_ns: int


_Stamps = Mapping[Path, _Stamp]


def watch(uses: Callable[[], Uses], run: Callable[[], object]) -> NoReturn:
    """Call `run` in a new process after each change, until interrupted.

    A run that is under way is interrupted and silenced first. Events only prompt a look at
    `uses()`, so it does not matter how an editor saves, nor what else it writes.
    """
    with scratch_folder() as scratch, closing(_Runs(run, scratch)) as runs:
        while True:
            used = uses()
            before = _stamps(used)
            runs.start()
            _wait_for_change(uses, used, before)
            runs.drop()


def _wait_for_change(uses: Callable[[], Uses], used: Uses, before: _Stamps) -> None:
    # Folders, as a watch on a file would stay with the old one when a new one is renamed over it.
    folders = {*used.folders, *(Path(os.path.realpath(file)).parent for file in used.files)}
    with closing(_events(folders)) as events:
        for _ in events:
            if _is_half_saved(before, _stamps(used)):
                time.sleep(_HALF_SAVED_SECONDS)
            now = uses()
            if (_stamps(now), now.complaints) != (before, used.complaints):
                return


def _events(folders: set[Path]) -> Generator[object, None, None]:
    # With no watches left to take, or a folder just removed, looking often serves as well.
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
    """Editors empty a file, or move it away, before they write it."""
    return any(file not in now or (old.size and not now[file].size) for file, old in before.items())


class _Runs:
    """Calls of one function, each in a process of its own.

    A fork starts with every module imported, and with nothing cached by an earlier run.
    """

    def __init__(self, run: Callable[[], object], scratch: Path) -> None:
        self._run = run
        self._scratch = scratch
        self._pids: list[int] = []

    def start(self) -> None:
        with _signals_held() as mask:
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                pid = os.fork()
            if pid == 0:
                try:
                    for number in STOP_SIGNALS:
                        signal.signal(number, _stop_silently)
                    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                    # Runs are interrupted so often that some will be as they clear their own away.
                    tempfile.tempdir = str(self._scratch)
                    self._run()
                finally:
                    os._exit(0)
            self._pids.append(pid)

    def drop(self) -> None:
        """Stop those under way. The next one need not wait while they clean up."""
        with _signals_held():
            self._pids = [pid for pid in self._pids if not os.waitpid(pid, os.WNOHANG)[0]]
            for pid in self._pids:
                os.kill(pid, signal.SIGTERM)

    def close(self) -> None:
        self.drop()
        for pid in self._pids:
            os.waitpid(pid, 0)


@contextmanager
def _signals_held() -> Iterator[set[int | signal.Signals]]:
    """So that no process is lost track of. Gives the mask that was in force."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield mask
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _stop_silently(number: int, frame: FrameType | None) -> None:
    for each in STOP_SIGNALS:
        signal.signal(each, lambda *_: None)
    with open(os.devnull, "wb") as nowhere:
        for descriptor in (1, 2):
            os.dup2(nowhere.fileno(), descriptor)
    raise KeyboardInterrupt
