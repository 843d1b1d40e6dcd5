"""The process that runs the cases: a fork of the zygote, which takes over its socket for orders.

An order is a marshalled tuple: the limits, and the arguments and input of each job. An input of
None is already in place. The record of each case (../protocol.md) goes to a file as soon as the
case is over, so ../restorer.py sees the progress, and a crash loses no result. The report is
`refused REASON`, or `done` with four numbers: the count of records, the CPU time so far in µs, how
much of the last output is still to be copied from descriptor 1, and whether we are worn out.
"""

from __future__ import annotations

import marshal
import os

# By name, as the program's names may get traps in these modules, and a host may set the clocks.
from os import _exit, dup2, listdir, read, write
from resource import RUSAGE_SELF, getrusage
from time import monotonic
from types import CodeType

from ..wire import CHUNK_BYTES, ENDED, RESULT
from .case import IS_PYPY, Program
from .streams import STDERR, STDIN, STDOUT, Streams, rewind_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

ORDERS, RECORDS = STDERR + 1, STDERR + 2
# Where each inherited descriptor is copied to, out of the way of the program's own files.
COPIES = {0: STDIN, 1: STDOUT, 2: STDERR, 3: ORDERS, 5: RECORDS}
LONGEST_ORDER_BYTES = 1 << 17
# A batch ends once its records are longer than this.
RECORDS_BYTES = 1 << 20
# What earlier cases leave in the heap counts against later ones. So a worker is *worn out*, and
# replaced, once its peak has grown by this share of the memory limit.
WORN_SHARE_OF_MEMORY = 1 / 8


def refuse(reason: str, line: int = ORDERS) -> NoReturn:
    """Reports that the program cannot run on this server, and exits."""
    write(line, b"refused " + reason.encode())
    _exit(0)


class Worker:
    """Runs batches of cases. It is made in the zygote, so that each fork starts ready."""

    def __init__(self, code: CodeType, survey: list[str]) -> None:
        imports, names, assigned, finalizers = (frozenset(part.split()) for part in survey)
        self._program = Program(code, imports, names, assigned, finalizers, refuse)
        self._streams = Streams(names)
        self._scratch = os.environ["TMPDIR"]
        self._first_peak = self._peak = 0

    def serve(self, order: bytes) -> NoReturn:
        """Runs `order`, and then each further order until the socket closes."""
        try:
            for descriptor, copy in COPIES.items():
                dup2(descriptor, copy)
        except OSError:
            refuse("`ulimit -n` allows too few open files", line=3)
        for descriptor in (3, 4, 5):
            os.close(descriptor)
        rewind_files(None)
        self._program.begin()
        self._first_peak = getrusage(RUSAGE_SELF).ru_maxrss * 1024
        while order:
            write(ORDERS, b"done %d %d %d %d" % self._run(*marshal.loads(order)))
            order = read(ORDERS, LONGEST_ORDER_BYTES)
        _exit(0)

    def _run(
        self,
        cpu_limit: float,
        memory_limit: int,
        output_limit: int,
        seconds: float,
        shared_bytes: int,
        jobs: list[tuple[list[str], bytes | None]],
    ) -> tuple[int, float, int, bool]:
        """Runs the jobs of one order, and returns the four numbers of the `done` report.

        It stops after `seconds`, or after a case that leaves the restorer something to do.
        """
        program, streams = self._program, self._streams
        small_output = min(CHUNK_BYTES, output_limit)
        worn_peak = self._first_peak + memory_limit * WORN_SHARE_OF_MEMORY
        count = recorded = 0
        usage, now = getrusage(RUSAGE_SELF), monotonic()
        cpu_so_far, deadline = usage[0] + usage[1], now + seconds
        for arguments, data in jobs:
            status = program.run(arguments, *streams.renew(data))

            began, cpu_before = now, cpu_so_far
            usage, now = getrusage(RUSAGE_SELF), monotonic()
            cpu_so_far = usage[0] + usage[1]  # User and system time.
            cpu = cpu_so_far - cpu_before
            highest = usage[2] * 1024  # The peak resident size.
            too_large = highest + shared_bytes > memory_limit
            # A peak is known to be a case's own only if it is new. On PyPy it is mostly garbage.
            is_own = too_large or (highest > self._peak and not IS_PYPY)
            peak = highest + shared_bytes if is_own else 0
            self._peak = highest
            size, output = streams.output(small_output)
            if size <= output_limit:
                kept = size
            else:
                kept = min(size, CHUNK_BYTES)
            uncopied_bytes = kept if output is None else 0
            times = int(cpu * 1e6), int((now - began) * 1e6)
            record = RESULT.pack(ENDED, status, *times, peak, size, kept, 0)
            recorded += write(RECORDS, record + (output or b""))
            count += 1

            worn = too_large or highest > worn_peak
            if (
                worn
                or uncopied_bytes
                or cpu > cpu_limit
                or now > deadline
                or recorded > RECORDS_BYTES
            ):
                break
            if program.makes_files and listdir(self._scratch):
                break
        return count, cpu_so_far * 1e6, uncopied_bytes, worn
