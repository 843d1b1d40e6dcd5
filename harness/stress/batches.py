"""Deals a range of cases to workers in batches, and returns the results in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from harness.settings.limits import MB
from harness.system.workers import Workers

_TARGET_SECONDS = 0.08
"""How long a batch should take. Sizes are adapted toward it.

Each batch costs a round trip to a worker, but the caller sees no result until its batch ends.
"""
_MOST_CASES = 400
"""The most cases in a batch, however quick they are."""
_MOST_BYTES = 4 * MB
"""The most input and answers that a batch should have, as a worker holds them all in memory."""


@dataclass(frozen=True)
class Batch:
    """How far a worker got with a range of cases, and what that cost."""

    done: range
    """The cases that were dealt with: a prefix of those asked for, of at least one."""
    seconds: float
    size_bytes: int


B = TypeVar("B", bound=Batch)


class Dealer:
    """Deals ranges of cases to workers, in batches that it sizes by how the last ones went."""

    def __init__(self, workers: Workers[object]) -> None:
        self._workers = workers
        self._size = 1

    def batches(
        self, submit: Callable[[range], Callable[[], B]], indices: range, deadline: float
    ) -> Iterator[B]:
        """Yields results that cover `indices` without a gap, until the monotonic `deadline`.

        They come in the cases' order, whichever worker finishes first, so that neither the number
        of workers nor the size of the batches can change which failure is seen first.
        """
        workers = self._workers
        pending: deque[tuple[range, Callable[[], B]]] = deque()
        # Spare batches keep the others busy while the oldest is awaited. A lone worker needs none.
        most_pending = 3 * workers.size - 2
        while indices or pending:
            while indices and len(pending) < most_pending:
                # Toward the end batches get smaller, so that the workers finish together.
                chunk = indices[: min(self._size, len(indices) // workers.size + 1)]
                pending.append((chunk, submit(chunk)))
                indices = indices[len(chunk) :]

            asked, task = pending.popleft()
            batch = task()
            yield batch
            if time.monotonic() > deadline:
                workers.hold()
                return

            # A batch may stop early, as at a failure. What it left goes first, to keep the order.
            if rest := asked[len(batch.done) :]:
                pending.appendleft((rest, submit(rest)))
            self._resize(batch)

    def _resize(self, last: Batch) -> None:
        """Scales the batch size toward the targets for time and bytes, at most doubling it."""
        # The small additions avoid a division by zero.
        time_scale = _TARGET_SECONDS / (last.seconds + 1e-6)
        bytes_scale = _MOST_BYTES / (last.size_bytes + 1)
        scale = min(time_scale, bytes_scale)
        self._size = max(1, min(2 * self._size, _MOST_CASES, int(scale * len(last.done))))
