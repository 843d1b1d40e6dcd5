"""A warm server's side of protocol.md, for servers that are written in Python."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from . import wire

# A reply is sent once its batch has taken this long or printed this much. The client then sends the
# remaining jobs again.
REPLY_SECONDS = 0.1
REPLY_BYTES = 4 << 20

Job = tuple[bytes, bytes]
"""The arguments, each ended by a NUL, and the input."""


class Limits(NamedTuple):
    """What each job of a request may use."""

    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    output_bytes: int


class Facts(NamedTuple):
    """How a job ended, and what it used."""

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
    """This server cannot run the program. The message says why."""


class Results(NamedTuple):
    """The results of one or more jobs, in the form in which they are sent."""

    cases: int
    records: bytes
    are_within_limits: bool


def serve(run: Callable[[Sequence[Job], Limits], Iterator[Results]]) -> None:
    """Answers requests until the socket closes. `run` lazily yields the jobs' results in order."""
    while True:
        jobs, limits = receive_request()
        records: list[bytes] = []
        cases, size, deadline = 0, 0, time.monotonic() + REPLY_SECONDS
        try:
            for results in run(jobs, limits):
                records.append(results.records)
                cases += results.cases
                size += len(results.records)
                is_due = size > REPLY_BYTES or time.monotonic() > deadline
                if is_due or not results.are_within_limits:
                    break
        except Refusal as refusal:
            reason = str(refusal).encode()
            records.append(wire.RESULT.pack(*Facts(wire.REFUSED), 0, len(reason)) + reason)
            cases += 1
        sys.stdout.buffer.writelines([wire.COUNT.pack(cases), *records])
        sys.stdout.buffer.flush()


def serve_singly(run: Callable[[bytes, bytes, Limits], Facts], stdout: int) -> None:
    """Like `serve`, where `run(arguments, input, limits)` leaves one job's output in `stdout`."""
    serve(lambda jobs, limits: (result(run(*job, limits), stdout, limits) for job in jobs))


def result(facts: Facts, stdout: int, limits: Limits) -> Results:
    """Packs one job's facts with its output, which is cut short if it is over the limit."""
    if facts.output_bytes > limits.output_bytes:
        kept_bytes = wire.CHUNK_BYTES
    else:
        kept_bytes = facts.output_bytes
    output = os.pread(stdout, kept_bytes, 0)
    return Results(1, wire.RESULT.pack(*facts, len(output), 0) + output, facts.are_within(limits))


def parse(records: bytes) -> list[tuple[Facts, int]]:
    """Returns each record's facts and end offset. A truncated record ends beyond the data."""
    parsed, end = [], 0
    while end + wire.RESULT.size <= len(records):
        *facts, output_bytes, error_bytes = wire.RESULT.unpack_from(records, end)
        end += wire.RESULT.size + output_bytes + error_bytes
        parsed.append((Facts(*facts), end))
    return parsed


def receive_request() -> tuple[list[Job], Limits]:
    """Reads the next request. Exits if the socket has closed."""
    read = sys.stdin.buffer.read
    header = read(wire.REQUEST.size)
    if not header:
        sys.exit()
    count, cpu_ms, wall_ms, memory_bytes, output_bytes = wire.REQUEST.unpack(header)
    # Lazy, as each job's sizes come just before its data.
    sizes = (wire.JOB.unpack(read(wire.JOB.size)) for _ in range(count))
    jobs = [(read(argument_bytes), read(input_bytes)) for argument_bytes, input_bytes in sizes]
    return jobs, Limits(cpu_ms / 1000, wall_ms / 1000, memory_bytes, output_bytes)
