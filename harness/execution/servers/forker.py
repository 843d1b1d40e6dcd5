"""The fork server for Python: it has zygote.py fork each case, and holds the case to its limits.

    forker renew|keep COMMAND...

COMMAND starts the zygote, on the user's interpreter. `renew` starts it again now and then, so that
no single hash seed decides every case. This file runs on ours.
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

MESSAGE_BYTES = 256
FIRST_RENEWAL_CASES = 16
RENEWAL_CASES = 256
TICK_MS = launcher.TICK_SECONDS * 1000
# Only the case's own process is measured, so no other may last.
OTHER_PROCESSES = "it starts other processes"


class Zygote:
    """The process that cases are forked from. We share its standard input and output.

    With `renewal_cases`, it is due to start again at ever longer intervals, up to that many cases.
    The `spare_files` are its descriptors from 5 on.
    """

    def __init__(self, command: list[str], renewal_cases: int | None, spare_files: int = 0) -> None:
        self.command = command
        self.renewal_cases = renewal_cases
        self.cases = 0
        self.due_at = FIRST_RENEWAL_CASES if renewal_cases else sys.maxsize
        self.system = Linux(fixed_addresses=False)
        self.stdin, self.stdout = self.system.anonymous_file(), self.system.anonymous_file()
        self.spare_files = [self.system.anonymous_file() for _ in range(spare_files)]
        self.start()

    @property
    def cases_left(self) -> int:
        return self.due_at - self.cases

    def start(self) -> None:
        # The process id of each case comes on a line of its own, so that it does not wake us.
        (self.orders, their_orders), (self.pids, their_pids) = message_line(), message_line()
        self.pid = start_subreaper(
            self.command, [self.stdin, self.stdout, 2, their_orders, their_pids, *self.spare_files]
        )
        os.close(their_orders)
        os.close(their_pids)
        self.reports = select.poll()
        self.reports.register(self.orders, select.POLLIN)
        self.ready = bool(os.read(self.orders, MESSAGE_BYTES))
        # The interpreter's own files are resident in a cold run, but not all in a fork.
        shared_pages = int(slurp(f"/proc/{self.pid}/statm").split()[2])
        self.shared_bytes = shared_pages * PAGE_BYTES
        self.output_limit: int | None = None

    def restart(self) -> None:
        os.close(self.orders)
        os.close(self.pids)
        os.waitpid(self.pid, 0)
        self.due_at += min(3 * self.due_at, self.renewal_cases or 0)
        self.start()

    def require_ready(self) -> None:
        if not self.ready:
            raise batches.Refusal("the warm runner needs Python 3.7 or later")

    def run(self, arguments: bytes, data: bytes, limits: batches.Limits) -> batches.Facts:
        """Run one case in a fork of its own."""
        if not self.cases_left:
            self.restart()
        self.require_ready()
        self.cases += 1
        self.limit_output(limits.output_bytes)
        refill(self.stdin, data)
        refill(self.stdout, b"")
        began = time.monotonic()
        os.write(self.orders, b"\0" + arguments)
        ended = self.reports.poll(TICK_MS)
        pid = int(os.read(self.pids, MESSAGE_BYTES))
        outcome, peak = (wire.ENDED, 0) if ended else self.watch(pid, began, limits)
        wall_us = int((time.monotonic() - began) * 1e6)
        status, cpu_us, peak_kb, strays = map(int, os.read(self.orders, MESSAGE_BYTES).split())
        if strays:
            raise batches.Refusal(OTHER_PROCESSES)
        empty(os.environ["TMPDIR"])
        code, size = os.waitstatus_to_exitcode(status), os.fstat(self.stdout).st_size
        peak = max(peak, peak_kb * 1024) + self.shared_bytes
        return batches.Facts(outcome, code, cpu_us, wall_us, peak, size)

    def limit_output(self, size: int) -> None:
        if size != self.output_limit:
            ours, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (min(size + 1, ours), hard))
            self.output_limit = size

    def watch(self, pid: int, began: float, limits: batches.Limits) -> tuple[int, int]:
        """Wait for a case, and stop it at a limit. Returns its outcome and the peak seen."""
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
    """Unlike a pipe, a socket cannot be opened again through /proc."""
    ours, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
    return ours.detach(), theirs.detach()


def start_subreaper(command: list[str], descriptors: list[int]) -> int:
    """`descriptors` become its 0, 1, 2 and so on."""
    pid = os.fork()
    if pid == 0:
        try:
            Linux(fixed_addresses=False)  # Makes a subreaper, which exec does not undo.
            spare = len(descriptors)  # A descriptor may hold the number that another is to get.
            copies = [fcntl.fcntl(it, fcntl.F_DUPFD_CLOEXEC, spare) for it in descriptors]
            for number, copy in enumerate(copies):
                os.dup2(copy, number)
            os.execv(command[0], command)
        finally:
            os._exit(127)
    return pid


def refill(stream: int, data: bytes) -> None:
    """Make a stream as new, whatever the last case did with it."""
    fcntl.fcntl(stream, fcntl.F_SETFL, 0)
    if data:
        os.pwrite(stream, data, 0)
    os.ftruncate(stream, len(data))
    os.lseek(stream, 0, os.SEEK_SET)


def main() -> None:
    mode, *command = sys.argv[1:]
    zygote = Zygote(command, RENEWAL_CASES if mode == "renew" else None)
    batches.serve_singly(zygote.run, zygote.stdout)
