"""The use case `gen`: cases from each of a problem's families in turn."""

import random
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path

from harness.errors import UsageError
from harness.files import write_for_user
from harness.jury.jury import Jury
from harness.jury.stream import SEEDS, valid_inputs
from harness.problem.model import Problem
from harness.usecases.venue import open_jury


def inputs(problem: Problem, seed: int | None, count: int) -> Generator[bytes, None, None]:
    with open_jury(problem.without_solvers(), warm=count > 1) as jury:
        yield from (input for _, input in _named_inputs(jury, seed, count))


def write(problem: Problem, seed: int | None, count: int, folder: Path) -> None:
    """Write FAMILY-SEED.in and .out for each case."""
    with open_jury(replace(problem, corpus=()), warm=count > 1) as jury:
        for name, input in _named_inputs(jury, seed, count):
            (answer,) = jury.agreed_answers([input])
            write_for_user(folder / f"{name}.in", input)
            write_for_user(folder / f"{name}.out", answer)


def _named_inputs(jury: Jury, seed: int | None, count: int) -> Iterator[tuple[str, bytes]]:
    families = jury.problem.generators
    if not families:
        raise UsageError(f"{jury.problem.name} has no generators; list some in its problem.yaml")
    first = random.SystemRandom().randrange(SEEDS) if seed is None else seed
    for each in range(first, first + count):
        family = families[each % len(families)]
        yield f"{family.name.replace('/', '_')}-{each}", valid_inputs(jury, [(family, each)])[0]
