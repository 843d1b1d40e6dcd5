"""Explains why the references left some candidates without an answer."""

from collections.abc import Sequence

from harness.errors import ProblemFault
from harness.judging.cases.case import Case
from harness.judging.jury.jury import Jury
from harness.text import clipped, number

_LONGEST_SHOWN_BYTES = 60


def note_on_unanswered(jury: Jury, cases: Sequence[Case]) -> str | None:
    """Returns a note if the references crashed, or answered no case at some greatest value.

    A crash is no reason to stop, as a brute force may have arrays for small cases only.
    """
    unanswered = [case for case in cases if case.answer is None]
    if not unanswered:
        return None
    shortest = min(unanswered, key=lambda case: len(case.input))
    try:
        jury.references.require_no_crash(shortest.input)
    except ProblemFault as fault:
        crash = str(fault).partition("\n")[0]
        return f"{crash}, on {_describe_case(shortest)}; such cases are left out until you mend it"

    if not jury.problem.spec:
        return None
    answered = [case for case in cases if case.answer is not None]
    for name in jury.problem.spec.bounds:
        reached = _greatest(name, answered)
        most = _greatest(name, cases)
        if reached < most:
            return (
                f"the references answer only up to {name} = {number(reached)}, of "
                f"{number(most)}; for tests at full size, list a fast solution among them"
            )
    return None


def _greatest(name: str, cases: Sequence[Case]) -> float:
    extents = [case.extent or {} for case in cases]
    greatest: float = max((extent[name][1] for extent in extents if name in extent), default=0)
    return greatest


def _describe_case(case: Case) -> str:
    if len(case.input) <= _LONGEST_SHOWN_BYTES:
        return f"the input {case.input.decode(errors='replace')!r}"
    highs = [f"{name} up to {number(high)}" for name, (_, high) in (case.extent or {}).items()]
    return f"a case with {clipped(', '.join(highs), 200)} ({case.origin})"
