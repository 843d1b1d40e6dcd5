"""Watches, limits and cleans up after processes, on Linux or on plain POSIX."""

import os
import resource
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal as signal
else:
    # The public module only adds enums, and importing those is a quarter of a launcher's start.
    import _signal as signal

PAGE_BYTES = resource.getpagesize()
CLOCK_TICKS = os.sysconf("SC_CLK_TCK")


class Posix:
    """Process control with plain POSIX calls. A child that leaves its process group escapes it."""

    def anonymous_file(self) -> int:
        return _unlinked_file()

    def usage(self, pid: int, everyone: bool) -> tuple[float, int]:
        """Returns CPU seconds and resident bytes, of `pid` or, with `everyone`, all it started."""
        if not everyone:
            return 0, 0
        with os.popen(f"ps -o rss= -p {pid} 2>/dev/null") as listing:
            return 0, int(listing.read().strip() or 0) * 1024

    def seconds_queued(self, pid: int) -> float:
        """Returns how long the program was ready to run while others had the cores."""
        return 0

    def kill_strays(self) -> None:
        """Kills and reaps all that a program has left running, where the system allows that."""


class Linux(Posix):
    """Follows every process that a program starts, through /proc."""

    def __init__(self, fixed_addresses: bool) -> None:
        import ctypes

        libc = ctypes.CDLL(None)
        set_dumpable, set_child_subreaper, addr_no_randomize = 4, 36, 0x40000
        libc.prctl(set_child_subreaper, 1, 0, 0, 0)
        libc.prctl(set_dumpable, 0, 0, 0, 0)  # Keeps the program out of our memory and descriptors.
        if fixed_addresses:
            libc.personality(addr_no_randomize)

    def anonymous_file(self) -> int:
        return anonymous_file()

    def usage(self, pid: int, everyone: bool) -> tuple[float, int]:
        if everyone:
            family = list(self.descendants().values())
        else:
            family = [self._stat(pid)]
        living = [fields for fields in family if fields]
        # Fields 11 to 14 are the CPU times of a process and its reaped children; 21 is its RSS.
        ticks = sum(int(value) for fields in living for value in fields[11:15])
        return ticks / CLOCK_TICKS, sum(int(fields[21]) for fields in living) * PAGE_BYTES

    def seconds_queued(self, pid: int) -> float:
        waits = [0]
        for process in self.descendants():
            try:
                for task in os.listdir(f"/proc/{process}/task"):
                    waits += map(int, slurp(f"/proc/{process}/task/{task}/schedstat").split()[1:2])
            except OSError:
                continue
        return max(waits) / 1e9

    def kill_strays(self) -> None:
        while True:
            try:
                if os.waitpid(-1, os.WNOHANG)[0]:
                    continue
            except ChildProcessError:
                return
            # Only in a namespace of our own are we process 1, and there -1 means just the strays.
            if os.getpid() == 1:
                kill(-1)
            else:
                for pid in self.descendants():
                    kill(pid)
            time.sleep(0.001)

    def _stat(self, pid: int) -> list[bytes]:
        """Returns the fields of /proc/PID/stat after the name, or [] if the process is gone."""
        return slurp(f"/proc/{pid}/stat").rpartition(b")")[2].split()

    def descendants(self) -> dict[int, list[bytes]]:
        """Returns the `_stat` fields of each descendant of this process, by its id."""
        children: dict[int, dict[int, list[bytes]]] = {}
        for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
            if fields := self._stat(pid):
                children.setdefault(int(fields[1]), {})[pid] = fields
        found: dict[int, list[bytes]] = {}
        parents = [os.getpid()]
        while parents:
            generation = children.pop(parents.pop(), {})
            found.update(generation)
            parents += generation
        return found


def anonymous_file() -> int:
    """Returns a new file with no name, in memory if the system allows. It is closed on exec."""
    try:
        return os.memfd_create("stream")
    except AttributeError:
        # A Python built for old systems, as conda-forge's is, lacks calls that this libc has.
        import ctypes

        create = getattr(ctypes.CDLL(None), "memfd_create", None)
        close_on_exec = 1
        descriptor: int = create(b"stream", close_on_exec) if create else -1
        if descriptor >= 0:
            return descriptor
        return _unlinked_file()
    except OSError:
        return _unlinked_file()


def _unlinked_file() -> int:
    path = os.path.join(os.environ["TMPDIR"], f".stream-{os.getpid()}")
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
    os.unlink(path)
    return descriptor


def set_soft_limit(kind: int, value: int) -> None:
    """Sets a limit as near `value` as the system allows.

    The program may raise it again, as it may by hand. Time, memory and output are watched anyway.
    """
    hard = resource.getrlimit(kind)[1]
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    try:
        resource.setrlimit(kind, (value, hard))
    except ValueError:
        if kind != resource.RLIMIT_STACK:  # macOS refuses any change to it.
            raise


def cap_processes(count: int) -> None:
    """Limits the number of processes. The limit is a hard one, as it protects the machine."""
    set_soft_limit(resource.RLIMIT_NPROC, count)
    allowed = resource.getrlimit(resource.RLIMIT_NPROC)[0]
    resource.setrlimit(resource.RLIMIT_NPROC, (allowed, allowed))


def forget_caller() -> None:
    """Resets the inherited soft limits, signal settings and umask to those of a judge."""
    for name in ("AS", "DATA", "FSIZE", "CPU", "NOFILE", "NPROC"):
        kind = getattr(resource, f"RLIMIT_{name}")
        try:
            resource.setrlimit(kind, (resource.getrlimit(kind)[1],) * 2)
        except (OSError, ValueError):
            continue
    for number in range(1, signal.NSIG):
        ours = number in (signal.SIGPIPE, signal.SIGXFSZ)
        if not ours and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.umask(0o022)


def kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except OSError:
        return


def empty(folder: str) -> None:
    """Deletes all in `folder`. What cannot be deleted goes later, with the scratch folder."""
    try:
        names = os.listdir(folder)
        for path in (os.path.join(folder, name) for name in names):
            if os.path.isdir(path) and not os.path.islink(path):
                os.chmod(path, 0o700)
                empty(path)
                os.rmdir(path)
            else:
                os.unlink(path)
    except (OSError, RecursionError):
        return


def slurp(path: str) -> bytes:
    """Returns the first 4 kB of a file, such as one in /proc, or b"" if it cannot be read."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096)
    except OSError:
        return b""
