"""The `Candidate` type, and drawing short candidates by the thousand from the generators."""

import math
import time
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from harness.judging.cases.case import Case
from harness.judging.cases.generating import generated_cases
from harness.judging.cases.stream import SEEDS, Stream
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury, jury_with
from harness.problem.model import Generator
from harness.settings.budget import Progress
from harness.settings.limits import MB
from harness.system.workers import Pool

ENLARGED = "enlarged"
"""The family name given to a large case that repeats a small one."""

_SHORT_CASES = 2000
"""The number of cases drawn, divided among the families by weight."""
_LEAST_OF_A_FAMILY = 20
"""The fewest cases drawn from a family, however low its weight."""
_MOST_LISTED = 300
"""The most cases drawn from a finite family, such as `tiny`."""
_MOST_AT_ONCE = 100
_BYTES_OF_A_FAMILY = 4 * MB
"""A family stops at this total: it may print a large case for each seed, and all are kept."""
_SECONDS_OF_A_FAMILY = 5
"""A family also stops after this long."""


class Candidate(NamedTuple):
    """A legal case that may become a test."""

    case: Case
    family: str
    """The generator or search stage that made it. Empty if none did, as for an existing test."""

    @property
    def is_large_shape(self) -> bool:
        return self.case.recipe is not None or self.family == ENLARGED


def draw_candidates(
    built: BuiltProblem, stream: Stream, jobs: int, progress: Progress
) -> list[Candidate]:
    """Draws many cases from each family but the large ones. Some may have no answer."""
    families = [family for family in stream.generators if not family.large]
    total_weight = sum(family.weight for family in families)
    candidates: list[Candidate] = []
    with closing(Pool(jobs, lambda: jury_with(built, stream))) as pool:
        tasks = []
        for family in families:
            count = max(_LEAST_OF_A_FAMILY, _SHORT_CASES * family.weight // total_weight)
            if family.count:
                count = min(family.count, _MOST_LISTED)
            tasks.append(pool.submit(_cases_of_family, family.name, count))
        for done, task in enumerate(tasks):
            progress(done, len(tasks), "generator")
            candidates += task()
    return candidates


def _cases_of_family(worker: tuple[Jury, Stream], name: str, count: int) -> list[Candidate]:
    jury, stream = worker
    family = stream.family_named(name)
    deadline = time.monotonic() + _SECONDS_OF_A_FAMILY
    # A brute force may crash on a case larger than any that it has answered. So it first gets the
    # first case of each finite family, which is tiny.
    for finite_family in (other for other in stream.generators if other.count):
        generated_cases(jury, [(finite_family, 0)], [None])
    cases: list[Case] = []
    for seeds in _growing_batches(_seeds(family, stream, count)):
        orders = [(family, seed) for seed in seeds]
        cases += generated_cases(jury, orders, [None] * len(orders))
        is_heavy = sum(len(case.input) for case in cases) > _BYTES_OF_A_FAMILY
        if is_heavy or time.monotonic() > deadline:
            break
    return [Candidate(case, name) for case in cases]


def _seeds(family: Generator, stream: Stream, count: int) -> list[int]:
    if family.count:
        return list(range(count))
    return [(stream.first_seed + step) % SEEDS for step in range(count)]


def _growing_batches(seeds: list[int]) -> Iterator[list[int]]:
    """Yields ever longer batches, since at first the cases' size and cost are unknown."""
    done = 0
    while done < len(seeds):
        size = min(1 + math.ceil(done / 2), _MOST_AT_ONCE)
        yield seeds[done : done + size]
        done += size
