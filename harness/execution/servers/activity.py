"""Tells whether a launcher's program is running, sleeping or waiting for input.

It reads each thread's state and current system call from Linux's /proc. A program is only called
BLOCKED if nothing but input can wake it. Any doubt makes it READING.
"""

import os
import stat

from .party_wire import ASLEEP, BLOCKED, READING, RUNNING
from .system import Linux, slurp

# The system calls in which a thread can wait for ever. Each row has their numbers on x86-64, and
# then on AArch64 and RISC-V.
_NUMBERS = {
    "read": ((0, 19), (63, 65)),
    "wait": ((61, 247), (260, 95)),
    "futex": ((202,), (98,)),
    "poll": ((7,), ()),
    "ppoll": ((271,), (73,)),
    "select": ((23, 270), (72,)),
    "epoll": ((232, 281), (22,)),
    "epoll2": ((441,), (441,)),
}
_COLUMN = {"x86_64": 0, "aarch64": 1, "riscv64": 1}.get(os.uname().machine)
_CALLS = {} if _COLUMN is None else {n: k for k, row in _NUMBERS.items() for n in row[_COLUMN]}
_TIMEOUT_POINTER = {"futex": 3, "ppoll": 2, "select": 4, "epoll2": 3}
_TIMEOUT_MILLISECONDS = {"poll": 2, "epoll": 3}
"""The index of each call's timeout argument. A null pointer or a negative number means none."""
_SIGN_BIT = 1 << 31
_SIGALRM_BIT = 1 << 13
_WAKES_BY_ITSELF = ("socket:", "anon_inode:[timerfd]", "anon_inode:inotify")

# The JVM's own threads wake on timers, but never make the program go on.
_JVM_CLOCK = b"VM Periodic Tas"
_JVM_THREADS = (
    *(_JVM_CLOCK, b"VM Thread", b"C1 Compiler", b"C2 Compiler", b"G1 ", b"Sweeper thread"),
    *(b"Service Thread", b"Monitor Deflati", b"Common-Cleaner"),
)


def activity(system: Linux, input_pipe: int) -> tuple[int, int]:
    """Returns the state of this process's descendants, and a mark that changes if any of them runs.

    `input_pipe` is an inode. The threads are seen one after another, so BLOCKED is only certain
    if a second look gives it again, with the same mark.
    """
    reads, may_wake, switches = False, False, []
    try:
        for pid, tid in _threads(system):
            thread = f"/proc/{pid}/task/{tid}"
            call = slurp(f"{thread}/syscall").split()
            lines = slurp(f"{thread}/status").splitlines()
            status = dict(line.partition(b":\t")[::2] for line in lines)
            name, state = status[b"Name"], status[b"State"][:1]
            if state == b"R" or call == [b"running"]:
                return RUNNING, 0
            if state in b"ZX":
                continue
            is_reading, is_timed = _wait_of(thread, call, input_pipe)
            reads |= is_reading
            may_wake |= is_timed and not name.startswith(_JVM_THREADS)
            may_wake |= state != b"S" or bool(int(status[b"SigCgt"], 16) & _SIGALRM_BIT)
            may_wake |= pid == tid and bool(slurp(f"/proc/{pid}/timers"))
            if name != _JVM_CLOCK:
                switches.append((tid, status.get(b"voluntary_ctxt_switches")))
    except (KeyError, FileNotFoundError, ProcessLookupError):
        return RUNNING, 0  # A thread has just ended.
    except OSError:
        return READING, 0
    if not reads:
        if switches:
            return ASLEEP, 0
        return RUNNING, 0
    mark = hash(tuple(switches))
    if may_wake:
        return READING, mark
    return BLOCKED, mark


def _threads(system: Linux) -> list[tuple[int, int]]:
    """Returns the (process id, thread id) of each thread of this process's descendants."""

    def tasks(pid: int) -> list[tuple[int, int]]:
        return [(pid, int(tid)) for tid in os.listdir(f"/proc/{pid}/task")]

    own = os.getpid()
    if not os.path.exists(f"/proc/{own}/task/{own}/children"):
        return [thread for pid in system.descendants() for thread in tasks(pid)]
    found = [(own, own)]
    for pid, tid in found:  # A breadth-first search: the list grows as it is read.
        for child in slurp(f"/proc/{pid}/task/{tid}/children").split():
            found += tasks(int(child))
    return found[1:]


def _wait_of(thread: str, call: list[bytes], input_pipe: int) -> tuple[bool, bool]:
    """Returns whether a sleeping thread may await input, and whether it may wake by itself.

    `call` is the thread's `syscall` file in words: the call's number, and then its arguments.
    """
    if not (call and _CALLS):
        return True, True  # This system does not tell.
    kind = _CALLS.get(int(call[0]))
    arguments = [int(word, 16) for word in call[1:]]
    if kind is None or kind == "wait":
        return False, kind is None
    if kind == "read":
        source = os.stat(f"{thread}/fd/{arguments[0]}")
        is_pipe = stat.S_ISFIFO(source.st_mode)
        return is_pipe and source.st_ino == input_pipe, not is_pipe
    if kind in _TIMEOUT_POINTER:
        is_timed = arguments[_TIMEOUT_POINTER[kind]] != 0
    else:
        is_timed = not arguments[_TIMEOUT_MILLISECONDS[kind]] & _SIGN_BIT
    if kind == "futex":
        return False, is_timed
    files = (os.readlink(f"{thread}/fd/{name}") for name in os.listdir(f"{thread}/fd"))
    is_timed = is_timed or any(file.startswith(_WAKES_BY_ITSELF) for file in files)
    if kind.startswith("epoll"):
        return b" ino:%x " % input_pipe in slurp(f"{thread}/fdinfo/{arguments[0]}"), is_timed
    descriptor_count = arguments[0] if kind == "select" else arguments[1]
    return descriptor_count > 0, is_timed
