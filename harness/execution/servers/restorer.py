"""The fastest warm server for Python: one fork of the zygote runs case after case.

    restorer COMMAND...

That worker is in restoring/. Here it is held to the limits, and replaced when it ends or wears out.
COMMAND is as for forker.py. This file runs on our Python.
"""

import marshal
import os
import sys
import time
from collections.abc import Iterator, Sequence

from . import batches, wire
from .forker import MESSAGE_BYTES, TICK_MS, Zygote, refill
from .system import empty, kill

# With what marshal adds, an order stays below the 128 kB that the worker reads.
ORDER_BYTES = 96 << 10
# The room that is allowed for marshal's framing of each job.
JOB_BYTES = 32
# An old format, as the user's interpreter may be another version than ours.
MARSHAL_VERSION = 2


class Restorer:
    """Hands batches of jobs to a worker, and watches it."""

    def __init__(self, command: list[str]) -> None:
        self.zygote = Zygote(command, spare_files=1)
        (self.records,) = self.zygote.spare_files
        self.worker: int | None = None
        self.worker_cpu_us = 0

    def run(self, jobs: Sequence[batches.Job], limits: batches.Limits) -> Iterator[batches.Results]:
        """Yields the results of the jobs, one order to the worker at a time."""
        deadline = time.monotonic() + batches.REPLY_SECONDS
        while jobs:
            hash_seed, same_seed_jobs = first_of_one_seed(jobs)
            if not self.zygote.runs_with(hash_seed):
                self.stop_worker()
                self.zygote.start(hash_seed)
            results = self.run_some(same_seed_jobs, limits, deadline - time.monotonic())
            empty(os.environ["TMPDIR"])
            yield results
            jobs = jobs[results.cases :]

    def run_some(
        self, jobs: Sequence[batches.Job], limits: batches.Limits, seconds: float
    ) -> batches.Results:
        """Sends the worker one order, of as many jobs as fit, and returns the results."""
        zygote = self.zygote
        zygote.require_ready()
        refill(self.records, b"")
        terms = (limits.cpu_seconds, limits.memory_bytes, limits.output_bytes, seconds)
        order = (*terms, zygote.shared_bytes, self.first_few(jobs))
        began = time.monotonic()
        os.write(zygote.orders, marshal.dumps(order, MARSHAL_VERSION))
        if self.worker is None:
            self.worker, self.worker_cpu_us = int(os.read(zygote.pids, MESSAGE_BYTES)), 0
        stopped, recorded = self.watch(self.worker, limits)

        # The report is the worker's, or the zygote's if the worker has died.
        report = os.read(zygote.orders, MESSAGE_BYTES)
        kind, _, rest = report.partition(b" ")
        if kind == b"refused":
            raise batches.Refusal(rest.decode(errors="replace"))
        records = os.pread(self.records, os.fstat(self.records).st_size, 0)
        if kind != b"done":
            self.worker = None
            if stopped:
                records = records[:recorded]
            return self.after_death(report, records, stopped, limits, time.monotonic() - began)

        count, self.worker_cpu_us, left_bytes, worn = map(int, rest.split())
        if worn or stopped:
            self.stop_worker()
        records += os.pread(zygote.stdout, left_bytes, 0)
        # Only such a case can be over a limit, and it is the last.
        suspect = worn or left_bytes or time.monotonic() - began > limits.cpu_seconds
        within = not suspect or batches.parse(records)[-1][0].are_within(limits)
        return batches.Results(count, records, within)

    def first_few(self, jobs: Sequence[batches.Job]) -> list[tuple[list[str], bytes | None]]:
        """Returns as many jobs as fit in an order. A large input goes alone, by its file."""
        chosen: list[tuple[list[str], bytes | None]] = []
        room = ORDER_BYTES
        for arguments, data in jobs:
            words = os.fsdecode(arguments).split("\0")[:-1] if arguments else []
            room -= JOB_BYTES + len(data) + 3 * len(arguments) + 5 * len(words)
            if room < 0:
                if not chosen:
                    refill(self.zygote.stdin, data)
                    chosen.append((words, None))
                break
            chosen.append((words, data))
        return chosen

    def watch(self, pid: int, limits: batches.Limits) -> tuple[batches.Facts | None, int]:
        """Waits for the worker's report, and kills the worker if a case passes a limit.

        Returns that case's facts, or None, and the size of the records before it.
        """
        zygote, recorded = self.zygote, -1
        began = cpu_before = 0.0
        while not zygote.reports.poll(TICK_MS):
            cpu, resident = zygote.system.usage(pid, everyone=False)
            now, size = time.monotonic(), os.fstat(zygote.stdout).st_size
            recorded_before = recorded
            recorded = os.fstat(self.records).st_size
            if recorded != recorded_before:
                began, cpu_before = now, cpu  # A case began within the last tick.
            late = cpu - cpu_before > limits.cpu_seconds or now - began > limits.wall_seconds
            outcome = wire.TIMED_OUT if late else wire.ENDED
            seen = batches.Facts(outcome, peak_bytes=resident, output_bytes=size)
            if not seen.are_within(limits):
                kill(pid)
                return seen, recorded
        return None, recorded

    def after_death(
        self,
        report: bytes,
        records: bytes,
        stopped: batches.Facts | None,
        limits: batches.Limits,
        wall_seconds: float,
    ) -> batches.Results:
        """Returns the results of an order during which the worker exited, crashed or was killed."""
        parsed = batches.parse(records)
        # The case that we stopped may have just had the time to begin its record.
        if parsed and (parsed[-1][1] > len(records) or not parsed[-1][0].are_within(limits)):
            parsed.pop()
        records_end = parsed[-1][1] if parsed else 0
        records = records[:records_end]

        outcome, peak_seen = wire.ENDED, 0
        if stopped:
            outcome, peak_seen = stopped.outcome, stopped.peak_bytes
        # The last case's times are what the finished cases leave of the totals.
        status, cpu_us, peak_kb, _ = map(int, report.split())
        facts = batches.Facts(
            outcome,
            os.waitstatus_to_exitcode(status),
            max(0, cpu_us - self.worker_cpu_us - sum(it.cpu_us for it, _ in parsed)),
            max(0, int(wall_seconds * 1e6) - sum(it.wall_us for it, _ in parsed)),
            max(peak_kb * 1024, peak_seen) + self.zygote.shared_bytes,
            os.fstat(self.zygote.stdout).st_size,
        )
        last = batches.result(facts, self.zygote.stdout, limits)
        return batches.Results(len(parsed) + 1, records + last.records, last.are_within_limits)

    def stop_worker(self) -> None:
        if self.worker is not None:
            kill(self.worker)
            os.read(self.zygote.orders, MESSAGE_BYTES)
            self.worker = None


def first_of_one_seed(jobs: Sequence[batches.Job]) -> tuple[bytes | None, Sequence[batches.Job]]:
    """Returns the first job's hash seed, and the leading jobs that share it."""
    first_seed, _ = wire.split_hash_seed(jobs[0][0])
    same_seed_jobs = []
    for words, data in jobs:
        hash_seed, arguments = wire.split_hash_seed(words)
        if hash_seed != first_seed:
            break
        same_seed_jobs.append((arguments, data))
    return first_seed, same_seed_jobs


def main() -> None:
    batches.serve(Restorer(sys.argv[1:]).run)
