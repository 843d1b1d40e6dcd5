"""Hands batches of edits to workers, until one edit passes all the gathered cases."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing

from harness.edits.edit import Edit
from harness.fixing.batches import Batch
from harness.fixing.bench import Bench
from harness.fixing.trial import Findings, try_batch
from harness.judging.cases.case import Case
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury, jury_with
from harness.settings.budget import Progress
from harness.system.workers import Pool, Task
from harness.text import counted

_PROGRESS_INTERVAL_SECONDS = 0.2
_FEWEST_TO_HALVE = 100
"""A batch of more edits than this that does not build is split in two, and tried again.

No one edit is to blame then, and the half without the fault may still build.
"""
_GRACE_SECONDS = 0.5
"""How long past the deadline a worker may take to report. One still building is stopped."""

_Pool = Pool[tuple[Jury, Bench]]


class Sieve:
    """Finds candidate fixes. Batches are read in order, so the earlier, plainer edit wins."""

    def __init__(
        self,
        bench: Bench,
        batches: Iterator[Batch],
        problem: BuiltProblem,
        jobs: int,
        progress: Progress,
    ) -> None:
        self.bench = bench
        self.refuting_cases: list[Case] = []
        """The cases on which candidates have failed. Every later one has to pass them."""
        self.scores: dict[Edit, int] = {}
        """All batches' `Findings.scores`, for the hints if no fix is found."""
        self.tried = 0
        self._new_batches = batches
        self._unfinished: deque[Batch] = deque()
        self._problem = problem
        self._jobs = jobs
        self._progress = progress

    def next_candidate(self, deadline: float) -> Edit | None:
        """Returns the next edit that passes all cases, or None when edits or time run out.

        The workers are stopped before it returns, so that they do not slow the proof.
        """
        running: deque[tuple[Batch, Task[Findings]]] = deque()
        with closing(Pool(self._jobs, lambda: jury_with(self._problem, self.bench))) as pool:
            while True:
                # With one batch to spare, no worker waits for a slower one.
                while len(running) <= pool.size:
                    batch = self._next_batch(deadline)
                    if batch is None:
                        break
                    running.append(
                        (batch, pool.submit(try_batch, batch, self.refuting_cases, deadline))
                    )
                if not running:
                    return None

                batch, task = running.popleft()
                findings = self._wait_for(task, pool, deadline)
                self.tried += findings.tried
                self.scores |= findings.scores
                if findings.schema_failed and len(batch.edits) > _FEWEST_TO_HALVE:
                    half = len(batch.edits) // 2
                    # The second half is pushed first, so that the first ends up in front.
                    for edits in (batch.edits[half:], batch.edits[:half]):
                        self._unfinished.appendleft(batch._replace(edits=edits))
                if findings.candidate:
                    # Keep the untried edits, in order, in case the proof refutes this candidate.
                    leftovers = [batch._replace(edits=findings.untried)]
                    leftovers += [started for started, _ in running]
                    self._unfinished.extendleft(
                        leftover for leftover in reversed(leftovers) if leftover.edits
                    )
                    return findings.candidate

    def _next_batch(self, deadline: float) -> Batch | None:
        if time.monotonic() > deadline:
            return None
        if self._unfinished:
            return self._unfinished.popleft()
        return next(self._new_batches, None)

    def _wait_for(self, task: Task[Findings], pool: _Pool, deadline: float) -> Findings:
        while task.outcome is None:
            seconds_left = deadline - time.monotonic()
            if seconds_left < -_GRACE_SECONDS:
                return Findings()
            state = f"{counted(self.tried, 'edit')} tried, {max(0, seconds_left):.0f} s left"
            self._progress(0, None, f"searching for a fix: {state}")
            pool.finish([task], _PROGRESS_INTERVAL_SECONDS)
        return task()
