"""From a generator and a seed to a case: generate, validate, answer."""

from collections.abc import Sequence

from harness.errors import ProblemFault
from harness.hooks import InvalidInput
from harness.judging.case import Case, Extent
from harness.judging.jury import Jury, patience_seconds
from harness.problem.model import Generator, ProgramPart

Order = tuple[Generator, int]
"""A generator, and the seed for it."""

SMALL_CASE_SECONDS = 0.1
"""What a reference gets for one of a spec's small cases, of which thousands are to be run."""


def origin_of(generator: Generator, seed: int, size: int | None = None) -> str:
    """The command that prints this case."""
    if isinstance(part := generator.part, ProgramPart):
        return " ".join([part.name, *part.arguments, str(seed)])
    return f"gen {generator.name} --seed {seed}{'' if size is None else f' --size {size}'}"


def generated_cases(
    jury: Jury,
    orders: Sequence[Order],
    positions: Sequence[int | None],
    needs_answers: bool = False,
) -> list[Case]:
    """A case for each order, but for those of a spec that the problem's validator refuses."""
    inputs = jury.generate(orders)
    extents = _admitted(jury, orders, inputs)
    if len(extents) < len(orders):
        orders, positions = [orders[n] for n in extents], [positions[n] for n in extents]
        inputs = [inputs[n] for n in extents]
    spans = [*extents.values()]
    if needs_answers or not inputs:
        answers = jury.answers(inputs) if inputs else []
    else:
        small = jury.problem.spec and not any(generator.large for generator, _ in orders)
        seconds = SMALL_CASE_SECONDS if small else patience_seconds(jury.problem)
        answers = jury.answers_within(inputs, jury.problem.reference_seconds or seconds, spans)
    origins = [origin_of(generator, seed) for generator, seed in orders]
    return [*map(Case, inputs, answers, origins, positions, spans)]


def sized_case(jury: Jury, generator: Generator, seed: int, size: int | None = None) -> Case | None:
    """One case, at full size or about `size`. None if the problem's validator refuses it."""
    if size is None or generator.sized is None:
        return next(iter(generated_cases(jury, [(generator, seed)], [None])), None)
    input = generator.sized(seed, size)
    return case_for(jury, input, origin_of(generator, seed, size), patience_seconds(jury.problem))


def case_for(jury: Jury, input: bytes, origin: str, seconds: float) -> Case | None:
    """An input that may be dropped, with its answer if that takes at most `seconds`."""
    (extent,) = jury.measure([input])
    if isinstance(extent, InvalidInput) or not jury.seems_valid(input):
        return None
    return Case(input, jury.answers_within([input], seconds, [extent])[0], origin, None, extent)


def valid_inputs(jury: Jury, orders: Sequence[Order]) -> list[bytes]:
    """What the generators make. Raises ProblemFault if any of it is invalid."""
    inputs = jury.generate(orders)
    for order, input, objection in zip(orders, inputs, jury.validate(inputs), strict=True):
        if objection:
            raise _invalid(order, input, objection)
    return inputs


def admitted_input(jury: Jury, generator: Generator, seed: int) -> bytes | None:
    """None if it is a spec's, and the problem's validator refuses it."""
    inputs = jury.generate([(generator, seed)])
    return inputs[0] if _admitted(jury, [(generator, seed)], inputs) else None


def _admitted(
    jury: Jury, orders: Sequence[Order], inputs: Sequence[bytes]
) -> dict[int, Extent | None]:
    """The places of the valid inputs. A spec need not know of promises that take code."""
    extents: dict[int, Extent | None] = {}
    vouched = []
    for place, extent in enumerate(jury.measure(inputs)):
        if isinstance(extent, InvalidInput):
            raise _invalid(orders[place], inputs[place], extent)
        if not orders[place][0].from_spec:
            vouched.append(place)
        elif not jury.seems_valid(inputs[place]):
            continue
        extents[place] = extent
    objections = jury.ask_validators([inputs[n] for n in vouched], cold=False)
    for place, objection in zip(vouched, objections, strict=True):
        if objection:
            raise _invalid(orders[place], inputs[place], objection)
    return extents


def _invalid(order: Order, input: bytes, objection: InvalidInput) -> ProblemFault:
    generator, seed = order
    line = f"line {objection.line}: " if objection.line else ""
    return ProblemFault(
        f"the generator {generator.part.name} made an invalid case on seed {seed}: "
        f"{line}{objection.rule}",
        input,
    )
