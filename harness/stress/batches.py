"""Handing out a range of cases in batches, and getting the results back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from harness.settings.limits import MB
from harness.system.workers import Workers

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


B = TypeVar("B", bound=Batch)


class Dealer:
    """Deals ranges of cases to workers, in batches that it sizes by how the last ones went."""

    def __init__(self, workers: Workers[object]) -> None:
        self._workers = workers
        self._size = 1

    def batches(
        self, submit: Callable[[range], Callable[[], B]], indices: range, deadline: float
    ) -> Iterator[B]:
        """Results that cover `indices` without a gap, up to where the monotonic `deadline` fell.

        The order is that of the cases, whichever worker finishes first, so that neither the number
        of workers nor the size of the batches can change which failure is seen first.
        """
        workers = self._workers
        pending: deque[tuple[range, Callable[[], B]]] = deque()
        while indices or pending:
            while indices and len(pending) < 3 * workers.size - 2:
                # Toward the end batches get smaller, so that the workers finish together.
                share = indices[: min(self._size, len(indices) // workers.size + 1)]
                pending.append((share, submit(share)))
                indices = indices[len(share) :]
            asked, result = pending.popleft()
            batch = result()
            yield batch
            if time.monotonic() > deadline:
                workers.hold()
                return
            if rest := asked[len(batch.done) :]:
                pending.appendleft((rest, submit(rest)))
            self._resize(batch)

    def _resize(self, last: Batch) -> None:
        room = min(_TARGET_SECONDS / (last.seconds + 1e-6), _MOST_BYTES / (last.size_bytes + 1))
        self._size = max(1, min(2 * self._size, _MOST_CASES, int(room * len(last.done))))
