"""The `gen` command: generates cases from each of a problem's families in turn."""

import random
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path

from harness.commands.preparing.select_problem import load_problem
from harness.errors import UsageError
from harness.judging.cases.generating import admitted_input, require_legal
from harness.judging.cases.stream import SEEDS, selected
from harness.judging.jury.jury import Jury, open_jury
from harness.judging.jury.references import patience_seconds
from harness.judging.parts.refusals import refusing_references, who_refuses
from harness.problem.model import Problem
from harness.settings.budget import Warn
from harness.settings.options import ProblemOptions
from harness.system.files import write_for_user

_TRIES_PER_CASE = 100
"""How many seeds are tried for each case wanted, before giving up on refused inputs."""


def with_families(options: ProblemOptions, pattern: str | None, warn: Warn) -> Problem:
    """Loads the problem, keeping only the families that match `pattern`."""
    problem = load_problem(options, warn)
    return replace(problem, generators=selected(problem.generators, [pattern] if pattern else ()))


def with_recipe(problem: Problem, changes: str) -> Problem:
    """Applies `--recipe` to the problem's only family, which must be a large one of a spec."""
    family, *others = problem.generators or [None]
    if others or not (family and family.from_spec and family.sized and problem.spec):
        raise UsageError("--recipe changes one large family of a spec; name one, such as mixed")
    problem.spec.check_recipe(changes)
    return replace(problem, generators=(family.changed(changes),))


def inputs(
    problem: Problem, seed: int | None, count: int, size: int | None = None
) -> Generator[bytes, None, None]:
    """Yields `count` valid inputs. Builds a reference only if it may refuse an input."""
    needed = replace(problem.without_solvers(), references=tuple(refusing_references(problem)))
    with open_jury(needed, warm=count > 1) as jury:
        yield from (input for _, input in _named_inputs(jury, seed, count, size))


def write(
    problem: Problem, seed: int | None, count: int, folder: Path, size: int | None = None
) -> None:
    """Writes FAMILY-SEED.in for each case, and FAMILY-SEED.out if there is a reference."""
    with open_jury(replace(problem, corpus=()), warm=count > 1) as jury:
        for name, input in _named_inputs(jury, seed, count, size):
            answers = []
            if problem.references:
                answers = jury.references.agreed_answers([input])
            write_for_user(folder / f"{name}.in", input)
            for answer in answers:
                write_for_user(folder / f"{name}.out", answer)


def _named_inputs(
    jury: Jury, seed: int | None, count: int, size: int | None
) -> Iterator[tuple[str, bytes]]:
    """Yields `count` (name, input) pairs from consecutive seeds. The seed picks the family."""
    problem = jury.problem
    if not problem.generators:
        raise UsageError(
            f"{problem.name} has no generators; give --spec, or list some in its folder"
        )
    families = [family for family in problem.generators if family.sized or size is None]
    if not families:
        name = problem.generators[0].name
        raise UsageError(f"--size: the family {name} takes no size; a spec's large families do")
    if seed is None:
        first_seed = random.SystemRandom().randrange(SEEDS)
    else:
        first_seed = seed

    made = 0
    # A spec need not know all that the validator demands, so some of its cases are refused.
    for case_seed in range(first_seed, first_seed + count * _TRIES_PER_CASE):
        if made == count:
            return
        family = families[case_seed % len(families)]
        name = f"{family.name.replace('/', '_')}-{case_seed}"
        if family.sized and size:
            if sized := jury.admit(family.sized(case_seed, size), patience_seconds(problem)):
                made += 1
                yield f"{name}-{size}", sized
        else:
            input = admitted_input(jury, family, case_seed)
            if input is not None:
                made += 1
                yield name, input

    if made < count:
        if problem.completer and not made:
            require_legal(jury, (families[first_seed % len(families)], first_seed))
        if problem.spec:
            fix = "the spec's cases; tighten the spec"
        else:
            fix = "the cases; mend the generator"
        raise UsageError(f"{who_refuses(problem)} refuses nearly all of {fix}")
