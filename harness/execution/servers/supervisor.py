"""The warm server for runtimes that cannot fork: the JVM and Node.

    supervisor COMMAND...

COMMAND starts a guest, which runs the program once for each order that it gets (supervisor.md).
All else happens out here, where the program can neither block nor corrupt it: the limits, the
measuring, and starting a new guest when one is spent.
"""

import os
import select
import signal
import sys
import time

from . import batches, launcher, wire
from .system import anonymous_file, empty, kill, slurp

TICK_MS = launcher.TICK_SECONDS * 1000
# In a short case, the compiler's and the collector's threads mostly work off what earlier cases
# caused, so their time is left out. In a long one it is the case's, and may be most of its cost.
SHORT_CASE_SECONDS = 0.01
# No program gets far into its memory limit in less time, and looking costs more than a short case.
PEAK_CHECK_SECONDS = 0.005


class Guest:
    """The JVM or Node process that runs the cases, as seen from outside."""

    def __init__(self, command: list[str], stdin: int, stdout: int) -> None:
        self.stdout = stdout
        self.cases = 0
        self.alive = True
        orders, self.orders = os.pipe()
        self.reports, reports = os.pipe()
        self.pid = spawn(command, (stdin, stdout, 2, orders, reports, stdin, stdout))
        os.close(orders)
        os.close(reports)
        self.events = select.poll()
        self.events.register(self.reports, select.POLLIN)
        self.process_clock = (~self.pid << 3) | 2  # What clock_getcpuclockid would give.
        self.schedstat: int | None = None
        thread = self.report(b"ready")
        if thread is None:
            raise batches.Refusal("its warm server does not start")
        path = f"/proc/{self.pid}/task/{thread[0]}/schedstat"
        if os.path.exists(path):
            self.schedstat = os.open(path, os.O_RDONLY)

    def run(self, arguments: bytes, limits: batches.Limits) -> batches.Facts:
        """Orders one case, waits for it, and stops the guest if the case passes a limit."""
        self.cases += 1
        began, process_before = time.monotonic(), time.clock_gettime(self.process_clock)
        running_before, queued_before = self.thread_seconds()
        wire.send(self.orders, wire.COUNT.pack(len(arguments)) + arguments)
        while True:
            reported = bool(self.events.poll(TICK_MS))
            wall = time.monotonic() - began
            cpu = time.clock_gettime(self.process_clock) - process_before
            running, queued = self.thread_seconds()
            peak = self.peak_bytes() if wall > PEAK_CHECK_SECONDS else 0
            # Time spent waiting for a core is the machine's, not the program's.
            late = cpu > limits.cpu_seconds or wall - (queued - queued_before) > limits.wall_seconds
            if reported or late or peak > limits.memory_bytes:
                break
            if os.fstat(self.stdout).st_size > limits.output_bytes:
                break

        ending = self.report(b"ended") if reported else None
        status, size = ending or (self.stop(), os.fstat(self.stdout).st_size)
        # A thread that has not yet blocked after its report shows no time at all.
        thread_cpu = running - running_before or min(cpu, wall) or wall
        if not late and thread_cpu <= SHORT_CASE_SECONDS:
            cpu = thread_cpu
        outcome = wire.TIMED_OUT if late else wire.ENDED
        # Within the limit, the peak says more about earlier cases than about this one.
        if peak <= limits.memory_bytes:
            peak = 0
        return batches.Facts(outcome, status, int(cpu * 1e6), int(wall * 1e6), peak, size)

    def report(self, expected: bytes) -> list[int] | None:
        """Reads the next report, and returns its numbers, or None if the guest has died."""
        kind, _, rest = os.read(self.reports, select.PIPE_BUF).partition(b" ")
        if kind == b"refused":
            self.stop()
            raise batches.Refusal(rest.decode(errors="replace"))
        if kind != expected:
            return None
        return [int(word) for word in rest.split()]

    def thread_seconds(self) -> tuple[float, float]:
        """Returns how long the program's one thread has run and has waited to run, or zeros."""
        try:
            if self.schedstat is not None:
                running, queued, _ = os.pread(self.schedstat, 128, 0).split()
                return int(running) / 1e9, int(queued) / 1e9
        except ProcessLookupError:
            pass
        return 0, 0

    def peak_bytes(self) -> int:
        kilobytes = slurp(f"/proc/{self.pid}/status").partition(b"VmHWM:")[2].split()
        if not kilobytes:
            return 0
        return int(kilobytes[0]) * 1024

    def stop(self) -> int:
        """Kills the guest, and returns its exit status: its own, if it was already exiting."""
        self.alive = False
        kill(self.pid)
        for descriptor in (self.orders, self.reports, self.schedstat):
            if descriptor is not None:
                os.close(descriptor)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class Supervisor:
    """Gives each case to a guest, and starts a new guest when the last is gone."""

    def __init__(self, command: list[str]) -> None:
        self.command = command
        # Real files, as in a cold run, so that every way of reading and writing acts the same.
        self.stdin, self.stdout = anonymous_file(), anonymous_file()
        self.scratch = os.path.relpath(os.environ["TMPDIR"])  # A short path is quick to open.
        self.guest: Guest | None = None

    def run(self, arguments: bytes, data: bytes, limits: batches.Limits) -> batches.Facts:
        if not (self.guest and self.guest.alive):
            self.guest = Guest(self.command, self.stdin, self.stdout)
        os.ftruncate(self.stdout, 0)
        os.ftruncate(self.stdin, len(data))
        os.pwrite(self.stdin, data, 0)
        facts = self.guest.run(arguments, limits)
        empty(self.scratch)
        if facts.peak_bytes:  # It is set only if it is over the limit.
            if self.guest.alive:
                self.guest.stop()
            if self.guest.cases > 1:  # The garbage of earlier cases may be to blame.
                return self.run(arguments, data, limits)
        return facts


def spawn(command: list[str], descriptors: tuple[int, ...]) -> int:
    """Starts `command` with `descriptors` as its 0, 1, 2 and so on."""
    # By way of spare numbers, as a descriptor may hold the number that another is to get.
    spare = max(*descriptors, len(descriptors)) + 1
    numbers = range(len(descriptors))
    actions = [
        *((os.POSIX_SPAWN_DUP2, descriptors[number], spare + number) for number in numbers),
        *((os.POSIX_SPAWN_DUP2, spare + number, number) for number in numbers),
        *((os.POSIX_SPAWN_CLOSE, spare + number) for number in numbers),
    ]
    ignored_by_python = (signal.SIGPIPE, signal.SIGXFSZ)
    return os.posix_spawn(
        command[0], command, os.environ, file_actions=actions, setsigdef=ignored_by_python
    )


def main() -> None:
    supervisor = Supervisor(sys.argv[1:])
    batches.serve_singly(supervisor.run, supervisor.stdout)
