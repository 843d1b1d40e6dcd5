"""A warm server's side of protocol.md, for servers that are written in Python."""

import os
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from . import wire

REPLY_SECONDS = 0.1
REPLY_BYTES = 4 << 20


class Limits(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    output_bytes: int


class Facts(NamedTuple):
    outcome: int
    status: int = 0
    cpu_us: int = 0
    wall_us: int = 0
    peak_bytes: int = 0
    output_bytes: int = 0

    def are_within(self, limits: Limits) -> bool:
        return (
            self.outcome == wire.ENDED
            and self.cpu_us <= limits.cpu_seconds * 1e6
            and self.peak_bytes <= limits.memory_bytes
            and self.output_bytes <= limits.output_bytes
        )


class Refusal(Exception):
    """The message says why the program must run cold."""


def serve(run: Callable[[bytes, bytes, Limits], Facts], stdout: int) -> None:
    """Answer requests for good. `run(arguments, input, limits)` leaves its output in `stdout`."""
    while True:
        jobs, limits = receive_request()
        results: list[bytes] = []
        printed, deadline = 0, time.monotonic() + REPLY_SECONDS
        for arguments, data in jobs:
            try:
                facts, reason = run(arguments, data, limits), b""
            except Refusal as refusal:
                facts, reason = Facts(wire.REFUSED), str(refusal).encode()
            flooded = facts.output_bytes > limits.output_bytes
            output = os.pread(stdout, wire.CHUNK_BYTES if flooded else facts.output_bytes, 0)
            results.append(wire.RESULT.pack(*facts, len(output), len(reason)) + output + reason)
            printed += len(output)
            if not facts.are_within(limits) or printed > REPLY_BYTES or time.monotonic() > deadline:
                break
        sys.stdout.buffer.writelines([wire.COUNT.pack(len(results)), *results])
        sys.stdout.buffer.flush()


def receive_request() -> tuple[list[tuple[bytes, bytes]], Limits]:
    read = sys.stdin.buffer.read
    if not (header := read(wire.REQUEST.size)):
        sys.exit()
    count, cpu_ms, wall_ms, memory_bytes, output_bytes = wire.REQUEST.unpack(header)
    sizes = (wire.JOB.unpack(read(wire.JOB.size)) for _ in range(count))
    jobs = [(read(argument_bytes), read(input_bytes)) for argument_bytes, input_bytes in sizes]
    return jobs, Limits(cpu_ms / 1000, wall_ms / 1000, memory_bytes, output_bytes)
