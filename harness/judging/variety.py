"""Whether a generator varies. Thousands of runs on one input would make a hollow pass."""

import time
from collections.abc import Iterator, Sequence

from harness.errors import ProblemFault
from harness.judging.jury import Jury
from harness.judging.stream import SEEDS
from harness.problem.model import Generator, ProgramPart

_SEEDS_TRIED = range(1, SEEDS, SEEDS // 40 + 7)
_CLOCK_SECONDS = 1.1
_ENOUGH_CHANGES = 3
_LARGE_BYTES = 100_000
_FIX = "seed it with its last argument"


def check_variety(jury: Jury, generators: Sequence[Generator]) -> Iterator[str]:
    """Warnings for the generators that barely vary. Raises ProblemFault for one that never does."""
    for generator in generators:
        if generator.may_repeat or generator.from_spec:
            continue
        (first,) = jury.generate([(generator, 0)])
        began = time.monotonic()
        enough = 1 if len(first) > _LARGE_BYTES else _ENOUGH_CHANGES
        changes = _changes(jury, generator, first, _SEEDS_TRIED, enough)
        if changes < enough and isinstance(generator.part, ProgramPart):
            # Some draw their randomness from addresses, which warm runs share.
            jury.keep_cold(generator.part)
            if _changes(jury, generator, first, _SEEDS_TRIED[:enough], enough) == enough:
                continue
            time.sleep(max(0, began + _CLOCK_SECONDS - time.monotonic()))
            if jury.generate([(generator, 0)]) != [first]:
                name = generator.part.name
                yield f"the generator {name} changes only with the clock, so cases repeat; {_FIX}"
                continue
        if not changes:
            raise ProblemFault(
                f"the generator {generator.part.name} made the same case for "
                f"{len(_SEEDS_TRIED)} different seeds; {_FIX}",
                first,
            )


def _changes(jury: Jury, generator: Generator, last: bytes, seeds: range, enough: int) -> int:
    """How often a case differs from the one before it, counted up to `enough`."""
    changes = 0
    for seed in seeds:
        (case,) = jury.generate([(generator, seed)])
        changes, last = changes + (case != last), case
        if changes == enough:
            break
    return changes
