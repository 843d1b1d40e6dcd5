"""What a process inherits from its caller: resource limits, signal settings and descriptors.

Soft limits are lifted. A hard one is the caller's decision, so where it may have stopped a
program, the program gets no verdict and the user is told.
"""

import os
import re
import resource
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import MB, Limits


class _Ulimit(NamedTuple):
    """A resource limit, with the option and the unit that the shell's `ulimit` has for it."""

    option: str
    kind: int
    unit: int
    what: str
    harmless: float
    """A limit of at least this troubles no compiler or runtime."""

    @property
    def hard(self) -> float:
        value = resource.getrlimit(self.kind)[1]
        if value == resource.RLIM_INFINITY:
            return float("inf")
        return value

    def __str__(self) -> str:
        return f"`ulimit -{self.option} {int(self.hard) // self.unit}` ({self.what})"


_STACK = _Ulimit("s", resource.RLIMIT_STACK, 1024, "the stack", 8 * MB)
_ADDRESSES = _Ulimit("v", resource.RLIMIT_AS, 1024, "address space", 1 << 46)
_DATA = _Ulimit("d", resource.RLIMIT_DATA, 1024, "memory", 1 << 46)
_FILE_SIZE = _Ulimit("f", resource.RLIMIT_FSIZE, 1024, "the size of files", 256 * MB)
_CPU = _Ulimit("t", resource.RLIMIT_CPU, 1, "CPU seconds", 60)
_FILES = _Ulimit("n", resource.RLIMIT_NOFILE, 1, "open files", 256)
_PROCESSES = _Ulimit("u", resource.RLIMIT_NPROC, 1, "processes and threads", 1024)
_ALL = (_STACK, _ADDRESSES, _DATA, _FILE_SIZE, _CPU, _FILES, _PROCESSES)
_LIFTED_BY_PROGRAMS = (_STACK, _ADDRESSES, _DATA, _FILE_SIZE, _CPU)
_CANNOT_RAISE = b"\nValueError: not allowed to raise maximum limit"
"""Python's error when a program's own `setrlimit` call asks for more than the hard limit."""

# These are looked for only under the limit in question, and can only withhold a verdict.
_NO_MEMORY = (
    r"bad_alloc|MemoryError|[Oo]ut of memory|[Cc]annot allocate|memory exhausted|allocation"
    r"|[Cc]ould not (?:reserve|allocate)|insufficient memory|failed to (?:map|allocate|reserve)"
)
_NO_THREAD = r"temporarily unavailable|(?:start|create|spawn) (?:\w+ ){0,2}thread|[Cc]annot fork"
_COMPLAINTS = {
    _ADDRESSES: f"{_NO_MEMORY}|{_NO_THREAD}",
    _DATA: f"{_NO_MEMORY}|{_NO_THREAD}",
    _FILE_SIZE: "File size limit|File too large|SIGXFSZ|EFBIG",
    _CPU: "CPU time limit|SIGXCPU|SIGKILL|Killed|the compiler was stopped: time",
    _FILES: "Too many open files|EMFILE",
    _PROCESSES: _NO_THREAD,
}


def reset() -> None:
    """Resets inherited descriptors, signals, umask and soft limits. Call before opening a file."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:  # The next file that we open would be taken for a standard stream.
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # If it is ignored, no exit code reaches us.
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    # Keep the mask for group and others, but never deny the owner.
    os.umask(os.umask(0o077) & 0o077)
    for limit in (_ADDRESSES, _DATA, _FILE_SIZE, _CPU, _FILES, _PROCESSES):
        with suppress(OSError, ValueError):
            _, hard = resource.getrlimit(limit.kind)
            resource.setrlimit(limit.kind, (hard, hard))


def limits_in_force() -> str | None:
    """Names the hard limits that could trouble any program, and how to lift them. None if none."""
    return _advice([limit for limit in _ALL if limit.hard < limit.harmless])


def limit_behind_build(message: str) -> str | None:
    """Like `limits_in_force`, but only for the limits that a tool's `message` points to."""
    return _advice(_complained_of(message))


def limit_behind_run(run: Run, limits: Limits, stack_bytes: int) -> str | None:
    """Like `limits_in_force`, but only for the limits that may be why `run` failed."""
    verdict = verdict_of(run, limits)
    if verdict is Verdict.OLE or run.peak_bytes > limits.memory_bytes:
        return None

    suspects = _complained_of(run.stderr.decode(errors="replace"))
    if _CANNOT_RAISE in run.stderr:
        suspects += [limit for limit in _LIFTED_BY_PROGRAMS if limit.hard < float("inf")]

    hit_file_size = run.output_bytes >= _FILE_SIZE.hard or run.status == -signal.SIGXFSZ
    if hit_file_size and _FILE_SIZE.hard <= limits.output_bytes:
        suspects.append(_FILE_SIZE)

    was_killed = run.status in (-signal.SIGKILL, -signal.SIGXCPU)
    if was_killed and _CPU.hard <= limits.cpu_seconds and run.cpu_seconds > _CPU.hard / 2:
        suspects.append(_CPU)

    if run.status in (-signal.SIGSEGV, -signal.SIGBUS) or b"overflowed its stack" in run.stderr:
        # An overflow, a refused allocation and a stray pointer all look alike.
        if _STACK.hard < stack_bytes and sys.platform != "darwin":
            suspects.append(_STACK)
        suspects += [limit for limit in (_ADDRESSES, _DATA) if limit.hard < 2 * limits.memory_bytes]
    return _advice(list(dict.fromkeys(suspects)))


def _complained_of(message: str) -> list[_Ulimit]:
    """Returns the tight limits whose typical error text appears in `message`."""
    tight = (limit for limit in _COMPLAINTS if limit.hard < limit.harmless)
    return [limit for limit in tight if re.search(_COMPLAINTS[limit], message)]


def _advice(limits: list[_Ulimit]) -> str | None:
    if not limits:
        return None
    return (
        f"{' and '.join(map(str, limits))}, which ojstress inherited and cannot raise; use a shell "
        f"without it, or set only the soft limit, with `ulimit -S -{limits[0].option}`"
    )
