"""The fork server for Python: it has zygote.py fork each case, and holds the case to its limits.

    forker COMMAND...

COMMAND starts the zygote, on the user's interpreter. This file runs on ours.
"""

import _socket  # `socket` takes as long to import as several cases take to run.
import fcntl
import os
import resource
import select
import sys
import time

from . import batches, launcher, wire
from .system import PAGE_BYTES, Linux, empty, kill, slurp

# Room for the longest message from the zygote.
MESSAGE_BYTES = 256
TICK_MS = launcher.TICK_SECONDS * 1000
# The reason for refusing a program that leaves other processes: only its own is measured.
OTHER_PROCESSES = "it starts other processes"


class Zygote:
    """The process that cases are forked from. We share its standard input and output.

    All of its forks have its hash seed, so it is started again for a case that needs another.
    The `spare_files` are its descriptors from 5 on.
    """

    def __init__(self, command: list[str], spare_files: int = 0) -> None:
        self.command = command
        self.pid = self.orders = self.pids = 0
        self.hash_seed: bytes | None = None
        self.system = Linux(fixed_addresses=False)
        self.stdin, self.stdout = self.system.anonymous_file(), self.system.anonymous_file()
        self.spare_files = [self.system.anonymous_file() for _ in range(spare_files)]

    def runs_with(self, hash_seed: bytes | None) -> bool:
        """Whether it is running under `hash_seed`. Any seed will do for None."""
        return bool(self.pid) and hash_seed in (None, self.hash_seed)

    def start(self, hash_seed: bytes | None) -> None:
        """Starts the zygote under `hash_seed`, in place of any that is running."""
        if self.pid:
            kill(self.pid)
            os.waitpid(self.pid, 0)
            os.close(self.orders)
            os.close(self.pids)
        self.hash_seed = hash_seed

        # The process id of each case comes on a socket of its own, so that it does not wake us.
        (self.orders, their_orders), (self.pids, their_pids) = message_line(), message_line()
        descriptors = [self.stdin, self.stdout, 2, their_orders, their_pids, *self.spare_files]
        self.pid = start_subreaper(self.command, descriptors, launcher.environment_with(hash_seed))
        os.close(their_orders)
        os.close(their_pids)

        self.reports = select.poll()
        self.reports.register(self.orders, select.POLLIN)
        self.ready = bool(os.read(self.orders, MESSAGE_BYTES))
        # The interpreter's own files are resident in a cold run, but not all in a fork.
        shared_pages = int(slurp(f"/proc/{self.pid}/statm").split()[2])
        self.shared_bytes = shared_pages * PAGE_BYTES
        self.output_limit: int | None = None

    def require_ready(self) -> None:
        if not self.ready:
            raise batches.Refusal("the warm runner needs Python 3.7 or later")

    def run(self, arguments: bytes, data: bytes, limits: batches.Limits) -> batches.Facts:
        """Runs one case in a fork of its own."""
        hash_seed, arguments = wire.split_hash_seed(arguments)
        if not self.runs_with(hash_seed):
            self.start(hash_seed)
        self.require_ready()
        self.limit_output(limits.output_bytes)
        refill(self.stdin, data)
        refill(self.stdout, b"")

        began = time.monotonic()
        os.write(self.orders, b"\0" + arguments)  # An empty message would read as a closed socket.
        ended = self.reports.poll(TICK_MS)
        pid = int(os.read(self.pids, MESSAGE_BYTES))
        if ended:  # Most cases end within a tick, and need no watching.
            outcome, peak = wire.ENDED, 0
        else:
            outcome, peak = self.watch(pid, began, limits)
        wall_us = int((time.monotonic() - began) * 1e6)

        status, cpu_us, peak_kb, strays = map(int, os.read(self.orders, MESSAGE_BYTES).split())
        if strays:
            raise batches.Refusal(OTHER_PROCESSES)
        empty(os.environ["TMPDIR"])
        code, size = os.waitstatus_to_exitcode(status), os.fstat(self.stdout).st_size
        peak = max(peak, peak_kb * 1024) + self.shared_bytes
        return batches.Facts(outcome, code, cpu_us, wall_us, peak, size)

    def limit_output(self, size: int) -> None:
        """Limits the files of later forks to one byte over `size`, so that an excess shows."""
        if size != self.output_limit:
            ours, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (min(size + 1, ours), hard))
            self.output_limit = size

    def watch(self, pid: int, began: float, limits: batches.Limits) -> tuple[int, int]:
        """Waits for a case, and stops it at a limit. Returns its outcome and peak bytes."""
        outcome, peak, census_at = wire.ENDED, 0, launcher.CENSUS_SECONDS
        while True:
            cpu, resident = self.system.usage(pid, everyone=False)
            wall, peak = time.monotonic() - began, max(peak, resident)
            if cpu > limits.cpu_seconds or wall > limits.wall_seconds:
                outcome = wire.TIMED_OUT
            if wall >= census_at:
                census_at = wall + launcher.CENSUS_SECONDS
                if self.system.descendants().keys() - {self.pid, pid}:
                    raise batches.Refusal(OTHER_PROCESSES)
            size = os.fstat(self.stdout).st_size
            if not batches.Facts(outcome, peak_bytes=peak, output_bytes=size).are_within(limits):
                kill(pid)
            if self.reports.poll(TICK_MS):
                return outcome, peak


def message_line() -> tuple[int, int]:
    """Returns the two ends of a packet socket. Unlike a pipe, it cannot be opened through /proc."""
    ours, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
    return ours.detach(), theirs.detach()


def start_subreaper(
    command: list[str], descriptors: list[int], environment: dict[bytes, bytes]
) -> int:
    """Starts `command` with `descriptors` as its 0, 1, 2 and so on, and returns its id.

    As a subreaper, it becomes the parent of any orphans among its descendants.
    """
    pid = os.fork()
    if pid == 0:
        try:
            Linux(fixed_addresses=False)  # Makes a subreaper, which exec does not undo.
            spare = len(descriptors)  # A descriptor may hold the number that another is to get.
            copies = [fcntl.fcntl(it, fcntl.F_DUPFD_CLOEXEC, spare) for it in descriptors]
            for number, copy in enumerate(copies):
                os.dup2(copy, number)
            os.execve(command[0], command, environment)
        finally:
            os._exit(127)
    return pid


def refill(stream: int, data: bytes) -> None:
    """Resets a stream's file to hold just `data`, whatever the last case did with it."""
    fcntl.fcntl(stream, fcntl.F_SETFL, 0)
    if data:
        os.pwrite(stream, data, 0)
    os.ftruncate(stream, len(data))
    os.lseek(stream, 0, os.SEEK_SET)


def main() -> None:
    zygote = Zygote(sys.argv[1:])
    batches.serve_singly(zygote.run, zygote.stdout)
