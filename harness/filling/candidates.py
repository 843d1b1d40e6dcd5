"""The cases from which tests are chosen: short ones by the thousand, and each large shape."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from harness.budget import Progress
from harness.errors import OutOfTime
from harness.judging.built_problem import BuiltProblem
from harness.judging.case import Case
from harness.judging.generating import generated_cases
from harness.judging.jury import Jury, jury_with
from harness.judging.large_cases import Effort, large_cases
from harness.judging.references import patience_seconds
from harness.judging.stream import SEEDS, Stream
from harness.limits import MB
from harness.problem.model import Generator
from harness.workers import Pool

_SHORT_CASES = 2000
_LEAST_OF_A_FAMILY = 20
_MOST_LISTED = 300
"""Of a family that lists its cases, such as `tiny`."""
_MOST_AT_ONCE = 100
_BYTES_OF_A_FAMILY = 4 * MB
"""A user's generator may print a large case for each seed, and all are held in memory."""
_SECONDS_OF_A_FAMILY = 5
_SECONDS_OF_A_LARGE_CASE = 30
_STAND_IN_SECONDS = 0.3
"""What a brute force may spend on the case that stands in for a full-size one."""


class Candidate(NamedTuple):
    """A legal case that may become a test."""

    case: Case
    family: str
    """The generator, or the stage of the search, that made it. Empty for a test that is there."""


def drawn(
    built: BuiltProblem, stream: Stream, shapes: int, jobs: int, progress: Progress
) -> list[Candidate]:
    """One case of each of the first `shapes` large families, and then many of the others.

    A case that no reference answers in time has no answer.
    """
    others = [family for family in stream.generators if not family.large]
    total_weight = sum(family.weight for family in others)
    large = [family for family in stream.generators if family.large]
    candidates: list[Candidate] = []
    with closing(Pool(jobs, lambda: jury_with(built, stream))) as pool:
        tasks = [pool.submit(_large_cases, family.name) for family in large[:shapes]]
        for family in others:
            count = max(_LEAST_OF_A_FAMILY, _SHORT_CASES * family.weight // total_weight)
            if family.count:
                count = min(family.count, _MOST_LISTED)
            tasks.append(pool.submit(_cases_of_family, family.name, count))
        for done, task in enumerate(tasks):
            progress(done, len(tasks), "generator")
            candidates += task()
    return candidates


def _large_cases(worker: tuple[Jury, Stream], name: str) -> list[Candidate]:
    jury, stream = worker
    effort = Effort(patience_seconds(jury.problem), _STAND_IN_SECONDS)
    deadline = time.monotonic() + _SECONDS_OF_A_LARGE_CASE
    cases: Sequence[Case] = ()
    with suppress(OutOfTime):
        family = stream.family_named(name)
        cases = large_cases(jury, family, stream.seed, effort, deadline, reusable=False)
    return [Candidate(case, name) for case in cases]


def _cases_of_family(worker: tuple[Jury, Stream], name: str, count: int) -> list[Candidate]:
    jury, stream = worker
    family = stream.family_named(name)
    deadline = time.monotonic() + _SECONDS_OF_A_FAMILY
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
    """The first are short, as nothing is known yet of how large and how slow the cases are."""
    done = 0
    while done < len(seeds):
        size = min(1 + math.ceil(done / 2), _MOST_AT_ONCE)
        yield seeds[done : done + size]
        done += size
