"""From a generator and a seed to a case: generate, validate, answer."""

import shlex
from collections.abc import Sequence

from harness.errors import ProblemFault
from harness.hooks import InvalidInput
from harness.judging.case import Case, Extent
from harness.judging.jury import Jury
from harness.judging.references import SMALL_CASE_SECONDS, patience_seconds
from harness.problem.model import Generator, ProgramPart

Order = tuple[Generator, int]
"""A generator, and the seed for it."""


def origin_of(generator: Generator, seed: int, size: int | None = None) -> str:
    """The command that prints this case."""
    if isinstance(part := generator.part, ProgramPart):
        if part.seed_on_stdin:
            return f"gen {shlex.quote(generator.name)} --seed {seed}"
        return " ".join([part.name, *part.arguments, str(seed)])
    command = f"gen {generator.name} --seed {seed}"
    if size is not None:
        command += f" --size {size}"
    if generator.changes:
        command += f" --recipe {shlex.quote(generator.changes)}"
    return command


def generated_cases(
    jury: Jury, orders: Sequence[Order], positions: Sequence[int | None], hurried: bool = False
) -> list[Case]:
    """A case for each order, but for those of a spec that the problem's validator refuses.

    If `hurried`, the references get no more time for any case than for a spec's small ones.
    """
    admitted = _admitted(jury, orders)
    if not admitted:
        return []
    inputs = [input for input, _ in admitted.values()]
    extents = [extent for _, extent in admitted.values()]
    problem = jury.problem
    are_small = problem.spec and not any(generator.large for generator, _ in orders)
    seconds = patience_seconds(problem)
    if (hurried or are_small) and not problem.reference_seconds:
        seconds = SMALL_CASE_SECONDS
    answers = jury.references.answers_within(inputs, seconds, extents)
    origins = [origin_of(*orders[place]) for place in admitted]
    return [*map(Case, inputs, answers, origins, [positions[n] for n in admitted], extents)]


def case_for(jury: Jury, input: bytes, origin: str, seconds: float) -> Case | None:
    """An input that may be dropped, with its answer if that takes at most `seconds`."""
    (extent,) = jury.measure([input])
    if isinstance(extent, InvalidInput) or not jury.seems_valid(input):
        return None
    (answer,) = jury.references.answers_within([input], seconds, [extent])
    return Case(input, answer, origin, None, extent)


def valid_inputs(jury: Jury, orders: Sequence[Order]) -> list[bytes]:
    """What the generators make. Raises ProblemFault if any of it is invalid."""
    inputs = jury.generate(orders)
    for order, input, objection in zip(orders, inputs, jury.validate(inputs), strict=True):
        if objection:
            raise _invalid(order, input, objection)
    return inputs


def admitted_input(jury: Jury, generator: Generator, seed: int) -> bytes | None:
    """None if it is a spec's, and the problem's validator refuses it."""
    return next((input for input, _ in _admitted(jury, [(generator, seed)]).values()), None)


def _admitted(jury: Jury, orders: Sequence[Order]) -> dict[int, tuple[bytes, Extent | None]]:
    """The valid inputs by their places. A spec need not know of promises that take code."""
    admitted: dict[int, tuple[bytes, Extent | None]] = {}
    own = []
    for place, (input, extent) in enumerate(jury.generate_measured(orders)):
        if orders[place][0].from_spec:
            if jury.seems_valid(input):
                admitted[place] = input, extent
            continue
        (measured,) = jury.measure([input])
        if isinstance(measured, InvalidInput):
            raise _invalid(orders[place], input, measured)
        admitted[place] = input, measured
        own.append(place)
    inputs = [admitted[place][0] for place in own]
    objections = jury.ask_validators(inputs, cold=False)
    for place, input, objection in zip(own, inputs, objections, strict=True):
        if objection:
            raise _invalid(orders[place], input, objection)
    return admitted


def _invalid(order: Order, input: bytes, objection: InvalidInput) -> ProblemFault:
    generator, seed = order
    line = f"line {objection.line}: " if objection.line else ""
    return ProblemFault(
        f"the generator {generator.part.name} made an invalid case on seed {seed}: "
        f"{line}{objection.rule}",
        input,
    )
