"""Handing out a range of cases in batches, and getting the results back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from harness.limits import MB
from harness.workers import Workers

_TARGET_SECONDS = 0.08
_MOST_CASES = 400
_MOST_BYTES = 4 * MB


@dataclass(frozen=True)
class Batch:
    """How far a worker got with a range of cases, and what that cost."""

    done: range
    """The cases that were dealt with: the first few of those asked for, and at least one."""
    seconds: float
    size_bytes: int


S = TypeVar("S")
B = TypeVar("B", bound=Batch)


def batches(
    workers: Workers[S], work: Callable[[S, range], B], indices: range, deadline: float
) -> Iterator[B]:
    """Results that cover `indices` without a gap, up to where the monotonic `deadline` fell.

    The order is that of the cases, whichever worker finishes first, so that neither the number of
    workers nor the size of the batches can change which failure is seen first.
    """
    pending: deque[tuple[range, Callable[[], B]]] = deque()
    size, window = 1, workers.size
    while indices or pending:
        while indices and len(pending) < window:
            # Toward the end batches get smaller, so that the workers finish together.
            share = indices[: min(size, len(indices) // workers.size + 1)]
            pending.append((share, workers.submit(work, share)))
            indices = indices[len(share) :]
        asked, result = pending.popleft()
        batch = result()
        yield batch
        if time.monotonic() > deadline:
            workers.hold()
            return
        if rest := asked[len(batch.done) :]:
            pending.appendleft((rest, workers.submit(work, rest)))
        room = min(_TARGET_SECONDS / (batch.seconds + 1e-6), _MOST_BYTES / (batch.size_bytes + 1))
        size = max(1, min(2 * size, _MOST_CASES, int(room * len(batch.done))))
        window = 3 * workers.size - 2
