"""Chooses PYTHONHASHSEED for each case, for a Python program that may depend on set order.

Such a bug shows only under some seeds, so a run tries many. A case keeps its seed, or else a rerun
under another one would dismiss the failure.
"""

from contextlib import suppress
from pathlib import Path

from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream
from harness.system.files import write_whole
from harness.system.folders import cache_folder, make_private
from harness.system.hashing import key_of

_SEEDS = 10**6
"""Hash seeds go from 1 to this."""
_SHORTEST_STRETCH = 32
"""The fewest consecutive cases that share a seed in warm runs."""
_STRETCHES_PER_DOUBLING = 8
"""A warm server starts a new interpreter for each seed, which costs as much as a few hundred cases.
So the stretches that share a seed grow: 1,000 cases see 24 seeds, and 20,000 see 58."""


class HashSeeds:
    """Assigns one submission's hash seeds, which are derived from the run's seed."""

    def __init__(self, stream: Stream, submission: Path) -> None:
        self._stream = stream
        self._submission = submission
        self._unnumbered_cases = 0

    def with_seed(self, case: Case, warm: bool) -> Case:
        """Returns the case with a hash seed. A case that already has one keeps it."""
        if case.hash_seed is not None:
            return case
        return case._replace(hash_seed=self._stored_seed(case) or self._new_seed(case, warm))

    def remember(self, case: Case) -> None:
        """Stores the case's seed, so that a later run of this saved failure uses the same."""
        file = self._file_for(case)
        with suppress(OSError):
            make_private(file.parent)
            write_whole(file, str(case.hash_seed).encode())

    def _stored_seed(self, case: Case) -> int | None:
        """Returns the seed that `remember` stored, if the case is a saved failure."""
        fixed = self._stream.fixed_case(case)
        if fixed and isinstance(fixed.source, Path) and cache_folder() in fixed.source.parents:
            with suppress(OSError, ValueError):
                return int(self._file_for(case).read_bytes()) % (_SEEDS + 1)
        return None

    def _file_for(self, case: Case) -> Path:
        name = key_of(str(self._submission.resolve()), case.input)
        return cache_folder() / "hash-seeds-v1" / name

    def _new_seed(self, case: Case, warm: bool) -> int:
        if case.position is not None:
            number = case.position
        elif case.recipe:
            number = 0
        else:
            # A mutant has no number that all workers agree on, so each counts its own.
            number = self._unnumbered_cases
            self._unnumbered_cases += 1
        if warm:
            number = _start_of_stretch(number)
        return 1 + (self._stream.first_seed + number) % _SEEDS


def _start_of_stretch(number: int) -> int:
    """Returns the first case number of the stretch that shares a seed with `number`."""
    # The greatest power of two that is at most `number`, or 0 for 0.
    power_of_two = 2 ** number.bit_length() // 2
    length = max(_SHORTEST_STRETCH, power_of_two // _STRETCHES_PER_DOUBLING)
    return number - number % length
