"""Shrinking without changing anything: the smallest failing case among the stream's next ones."""

from harness.bench import Bench
from harness.errors import ProblemFault
from harness.shrink.reduction import Reduction, size_of

_CASES = 200
_MOST_AT_ONCE = 20
_BATCH_BYTES = 1 << 20


def keep_smallest(bench: Bench, first_index: int, reduction: Reduction) -> None:
    """Only a case that is smaller than the best is answered and run. Raises Spent."""
    index, stop = first_index, first_index + _CASES
    at_once = max(1, min(_MOST_AT_ONCE, _BATCH_BYTES // (1 + len(reduction.best))))
    while index < stop:
        orders = [bench.stream.order(each) for each in range(index, min(stop, index + at_once))]
        index += at_once
        try:
            inputs = bench.jury.generate(orders)
        except ProblemFault:
            return  # The search would never have come this far, so the failure in hand stands.
        for data in sorted(inputs, key=size_of):
            reduction.spend(1, len(data))
            if size_of(data) < size_of(reduction.best):
                reduction.attempt(data)
