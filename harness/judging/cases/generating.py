"""Turns a generator and a seed into a case, in three steps: generate, validate, answer."""

import shlex
from collections.abc import Sequence

from harness.errors import ProblemFault, Refusal
from harness.hooks import InvalidInput
from harness.judging.cases.case import Case
from harness.judging.jury.jury import Jury
from harness.judging.jury.references import SMALL_CASE_SECONDS, patience_seconds
from harness.judging.parts.refusals import Legality
from harness.problem.model import Generator, ProgramPart

Order = tuple[Generator, int]
"""A (generator, seed) pair."""


def origin_of(generator: Generator, seed: int, size: int | None = None) -> str:
    """Returns the command line that prints this case."""
    part = generator.part
    if isinstance(part, ProgramPart):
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
    """Returns a case for each order, leaving out those that turn out not to be legal.

    If `hurried`, the references get no more time for any case than for a spec's small ones.
    """
    cases = _valid_cases(jury, orders, positions)
    problem = jury.problem
    are_small = problem.spec and not any(generator.large for generator, _ in orders)
    seconds = patience_seconds(problem)
    if (hurried or are_small) and not problem.reference_seconds:
        seconds = SMALL_CASE_SECONDS
    return _with_answers(jury, cases, seconds)


def case_for(jury: Jury, input: bytes, origin: str, seconds: float) -> Case | None:
    """Completes and validates `input`, and adds its answer if that takes at most `seconds`.

    Returns None if the input is not legal.
    """
    (extent,) = jury.measure([input])
    if isinstance(extent, InvalidInput):
        return None
    case = _completed_case(jury, Case(input, None, origin, None, extent))
    if case is None:
        return None
    return answered_case(jury, case, seconds)


def answered_case(jury: Jury, case: Case, seconds: float) -> Case | None:
    """Adds the answer, if that takes at most `seconds`. None if a reference refuses the case."""
    answered = _with_answers(jury, [case], seconds)
    if not answered:
        return None
    return answered[0]


def admitted_case(jury: Jury, draft: Case) -> Case | None:
    """Applies `Jury.admit` to a case that has no answer. Returns None if it is not legal."""
    return _with_completed_input(jury, draft, jury.admit(draft.input))


def _completed_case(jury: Jury, draft: Case) -> Case | None:
    """Completes a case that obeys the spec. None if the completer or a validator refuses it."""
    return _with_completed_input(jury, draft, jury.completed_if_valid(draft.input))


def _with_completed_input(jury: Jury, draft: Case, input: bytes | None) -> Case | None:
    """Returns `draft` with the completer's `input` in place of its own. None if it was refused."""
    if input is None:
        return None
    if input == draft.input:
        return draft
    return draft._replace(input=input, extent=jury.extent_of(input), draft=draft.input)


def valid_inputs(jury: Jury, orders: Sequence[Order]) -> list[bytes]:
    """Generates and completes an input for each order. Raises ProblemFault if one is invalid."""
    inputs = jury.generate(orders)
    for place, (generator, _) in enumerate(orders):
        if generator.from_spec:
            inputs[place] = _completed_input(jury, inputs[place])
    for order, input, objection in zip(orders, inputs, jury.validate(inputs), strict=True):
        if objection:
            raise _invalid_case_fault(order, input, objection)
    return inputs


def require_legal(jury: Jury, order: Order) -> None:
    """Raises ProblemFault with the reason why `generated_cases` drops this case, if it does."""
    (input,) = valid_inputs(jury, [order])
    try:
        jury.references.answer_within(input, patience_seconds(jury.problem))
    except Refusal as refusal:
        fix = (
            "so it did on every generated case; mend its check, or make the cases keep the promise"
        )
        raise ProblemFault(f"{refusal}\n{fix}", input) from None


def admitted_input(jury: Jury, generator: Generator, seed: int) -> bytes | None:
    """Returns the generator's completed input for `seed`, or None if it is not legal."""
    seconds = patience_seconds(jury.problem)
    for case in _valid_cases(jury, [(generator, seed)], [None]):
        if jury.references.legality(case.input, seconds) is not Legality.ILLEGAL:
            return case.input
    return None


def _valid_cases(
    jury: Jury, orders: Sequence[Order], positions: Sequence[int | None]
) -> list[Case]:
    """Generates and validates a case for each order, without answers.

    An invalid case of a spec is dropped, as a spec cannot express every promise of a statement. An
    invalid case of a user's generator raises ProblemFault.
    """
    cases = []
    user_inputs: list[tuple[Order, bytes]] = []
    generated = jury.generate_measured(orders)
    for order, position, (input, extent) in zip(orders, positions, generated, strict=True):
        generator, _ = order
        if generator.from_spec:
            case = _completed_case(jury, Case(input, None, origin_of(*order), position, extent))
            if case:
                cases.append(case)
            continue
        (measurement,) = jury.measure([input])
        if isinstance(measurement, InvalidInput):
            raise _invalid_case_fault(order, input, measurement)
        cases.append(Case(input, None, origin_of(*order), position, measurement))
        user_inputs.append((order, input))

    objections = jury.ask_validators([input for _, input in user_inputs], cold=False)
    for (order, input), objection in zip(user_inputs, objections, strict=True):
        if objection:
            raise _invalid_case_fault(order, input, objection)
    return cases


def _with_answers(jury: Jury, cases: Sequence[Case], seconds: float) -> list[Case]:
    """Adds the answers that come within `seconds`, and drops cases that a reference refuses."""
    if not cases:
        return []
    inputs = [case.input for case in cases]
    extents = [case.extent for case in cases]
    replies = jury.references.answers_within(inputs, seconds, extents)
    return [
        case._replace(answer=reply)
        for case, reply in zip(cases, replies, strict=True)
        if not isinstance(reply, Refusal)
    ]


def _completed_input(jury: Jury, draft: bytes) -> bytes:
    """Runs the completer, if any. Raises ProblemFault if it refuses, or breaks the spec."""
    if not (jury.complete and jury.problem.completer):
        return draft
    input = jury.complete(draft)
    (objection,) = jury.measure([input])
    if isinstance(objection, InvalidInput):
        name = jury.problem.completer.name
        raise ProblemFault(
            f"what the completer {name} printed breaks the spec: {_objection_text(objection)}\n"
            "it must print the whole case, and the spec must have the computed fields too",
            draft,
            {name: input},
        )
    return input


def _invalid_case_fault(order: Order, input: bytes, objection: InvalidInput) -> ProblemFault:
    generator, seed = order
    return ProblemFault(
        f"the generator {generator.part.name} made an invalid case on seed {seed}: "
        f"{_objection_text(objection)}",
        input,
    )


def _objection_text(objection: InvalidInput) -> str:
    if objection.line:
        return f"line {objection.line}: {objection.rule}"
    return objection.rule
