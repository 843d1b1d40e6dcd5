"""The warm server for Python. It speaks protocol.md, and has zygote.py fork each case.

Its arguments are the zygote's command. It runs on our own interpreter, not the user's.
"""

import _socket  # `socket` takes as long to import as ten cases take to run.
import fcntl
import os
import resource
import select
import sys
import time

from .launcher import (
    CENSUS_SECONDS,
    CHUNK_BYTES,
    COUNT,
    ENDED,
    JOB,
    PAGE_BYTES,
    REFUSED,
    REQUEST,
    RESULT,
    TICK_SECONDS,
    TIMED_OUT,
    Linux,
    empty,
    kill,
    slurp,
)

REPLY_SECONDS = 0.1
REPLY_BYTES = 4 << 20
MESSAGE_BYTES = 256
OTHER_PROCESSES = "it starts other processes"


class Refusal(Exception):
    """The message says why the program must run cold."""


class Limits:
    def __init__(self, cpu_ms: int, wall_ms: int, memory_bytes: int, output_bytes: int) -> None:
        self.cpu_seconds, self.wall_seconds = cpu_ms / 1000, wall_ms / 1000
        self.memory_bytes, self.output_bytes = memory_bytes, output_bytes


class Zygote:
    """The process that cases are forked from. We share its standard input and output."""

    def __init__(self, command: list[str]) -> None:
        self.system = Linux(fixed_addresses=False)
        self.stdin, self.stdout = self.system.anonymous_file(), self.system.anonymous_file()
        # Process ids come on a line of their own, so that they do not wake us.
        (self.orders, their_orders), (self.pids, their_pids) = message_line(), message_line()
        self.pid = spawn(command, [self.stdin, self.stdout, 2, their_orders, their_pids])
        os.close(their_orders)
        os.close(their_pids)
        if not os.read(self.orders, MESSAGE_BYTES):
            raise Refusal("its warm server needs CPython 3.7 or later")
        self.reports = select.poll()
        self.reports.register(self.orders, select.POLLIN)
        # Resident in a cold run, but not counted for a fork that skips it.
        self.shared_bytes = int(slurp(f"/proc/{self.pid}/statm").split()[2]) * PAGE_BYTES

    def limit_output(self, size: int) -> None:
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (min(size + 1, hard), hard))

    def run(self, arguments: bytes, data: bytes, limits: Limits) -> tuple[bytes, bool]:
        """A case's part of the reply, and whether the case kept within its limits."""
        refill(self.stdin, data)
        refill(self.stdout, b"")
        began = time.monotonic()
        os.write(self.orders, b"\0" + arguments)
        ended = self.reports.poll(TICK_SECONDS * 1000)
        pid = int(os.read(self.pids, MESSAGE_BYTES))
        timed_out, peak = (False, 0) if ended else self.watch(pid, began, limits)
        wall_us = int((time.monotonic() - began) * 1e6)
        status, cpu_us, peak_kb, strays = map(int, os.read(self.orders, MESSAGE_BYTES).split())
        if strays:
            raise Refusal(OTHER_PROCESSES)
        empty(".")
        peak = max(peak, peak_kb * 1024) + self.shared_bytes
        size = os.fstat(self.stdout).st_size
        flooded = size > limits.output_bytes
        output = os.pread(self.stdout, CHUNK_BYTES if flooded else size, 0)
        outcome, code = TIMED_OUT if timed_out else ENDED, os.waitstatus_to_exitcode(status)
        result = RESULT.pack(outcome, code, cpu_us, wall_us, peak, size, len(output), 0)
        slow = timed_out or cpu_us > limits.cpu_seconds * 1e6
        return result + output, not (slow or flooded or peak > limits.memory_bytes)

    def watch(self, pid: int, began: float, limits: Limits) -> tuple[bool, int]:
        """Wait for a case, and stop it at a limit: whether that was on time, and its peak."""
        timed_out, peak, census_at = False, 0, CENSUS_SECONDS
        while True:
            cpu, resident = self.system.usage(pid, everyone=False)
            wall = time.monotonic() - began
            peak = max(peak, resident)
            timed_out = timed_out or cpu > limits.cpu_seconds or wall > limits.wall_seconds
            if wall >= census_at:
                census_at = wall + CENSUS_SECONDS
                if self.system.descendants().keys() - {self.pid, pid}:
                    kill(pid)
                    raise Refusal(OTHER_PROCESSES)
            flooded = os.fstat(self.stdout).st_size > limits.output_bytes
            if timed_out or flooded or peak > limits.memory_bytes:
                kill(pid)
            if self.reports.poll(TICK_SECONDS * 1000):
                return timed_out, peak


def message_line() -> tuple[int, int]:
    """Unlike a pipe, a socket cannot be opened again through /proc."""
    ours, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
    return ours.detach(), theirs.detach()


def spawn(command: list[str], streams: list[int]) -> int:
    """Start a subreaper whose descriptors are `streams`, which must not be in each other's way."""
    pid = os.fork()
    if pid == 0:
        try:
            Linux(fixed_addresses=False)
            for target, stream in enumerate(streams):
                os.dup2(stream, target)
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


def receive_request() -> tuple[list[tuple[bytes, bytes]], Limits]:
    read = sys.stdin.buffer.read
    if not (header := read(REQUEST.size)):
        sys.exit()
    count, *limits = REQUEST.unpack(header)
    sizes = (JOB.unpack(read(JOB.size)) for _ in range(count))
    return [(read(arguments), read(data)) for arguments, data in sizes], Limits(*limits)


def answer(zygote: Zygote, jobs: list[tuple[bytes, bytes]], limits: Limits) -> list[bytes]:
    zygote.limit_output(limits.output_bytes)
    results, size, deadline = [], 0, time.monotonic() + REPLY_SECONDS
    for arguments, data in jobs:
        result, within_limits = zygote.run(arguments, data, limits)
        results.append(result)
        size += len(result)
        if not within_limits or size >= REPLY_BYTES or time.monotonic() >= deadline:
            break
    return results


def reply(results: list[bytes]) -> None:
    sys.stdout.buffer.writelines([COUNT.pack(len(results)), *results])
    sys.stdout.buffer.flush()


def main() -> None:
    request = receive_request()
    try:
        zygote = Zygote(sys.argv[1:])
        while True:
            reply(answer(zygote, *request))
            request = receive_request()
    except Refusal as refusal:
        reason = str(refusal).encode()
        reply([RESULT.pack(REFUSED, 0, 0, 0, 0, 0, 0, len(reason)) + reason])
