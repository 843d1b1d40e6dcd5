"""Double-checks a case with cold runs before a failure on it is reported."""

from harness.errors import PartTooSlow, ProblemFault, UsageError
from harness.judging.cases.case import Case
from harness.judging.hints.witnesses import with_witness_advice
from harness.judging.jury.jury import Jury
from harness.problem.model import FixedCase


def attest(jury: Jury, case: Case, fixed: FixedCase | None = None) -> None:
    """Raise unless cold runs find the input valid, and all the references give its answer."""
    key = (case.input, case.answer)
    if key in jury.attested:
        return

    if fixed and fixed.official:
        objection = None
    else:
        (objection,) = jury.validate([case.input], cold=True)
    if objection:
        raise ProblemFault(
            f"the validator accepted a case once, and then refused it: {objection.rule}", case.input
        )

    check_answer(jury, case, fixed, cold=True)
    jury.attested.append(key)


def check_answer(jury: Jury, case: Case, fixed: FixedCase | None, cold: bool) -> None:
    """Raises unless the checker accepts the case's answer against the references' own."""
    stored = fixed.answer if fixed else None
    if case.answer is None and not fixed and jury.problem.sets_cases_aside:
        jury.references.require_no_crash(case.input)
    if case.answer is None or (fixed and fixed.official and stored):
        return
    if not jury.problem.references:
        require_accepted(jury, case.input, case.answer, f"the answer in {stored}")
        return

    try:
        if stored and not cold:
            agreed = jury.references.answer_to_keep(case.input)
        else:
            (agreed,) = jury.references.agreed_answers([case.input], cold)
    except PartTooSlow:
        if stored is None:
            raise
        return  # A brute force need not get through a case whose answer is on file.

    difference = jury.check(case.input, case.answer, agreed, cold=True)
    if not difference:
        return

    # They differ. Blame the checker, an unsteady reference or the stored answer, in that order.
    require_accepted(jury, case.input, agreed, "the reference's own output")
    if fixed is None or stored is None:
        message = "the references' answer changes from run to run; see whether --cold steadies it"
        raise ProblemFault(message, case.input, {"first": case.answer, "then": agreed})
    message = f"{stored} is not the references' answer ({difference}); mend one or the other"
    message = with_witness_advice(message, jury.problem, (case.input, agreed, case.answer))
    if fixed.users:
        raise UsageError(message)
    raise ProblemFault(message, case.input, {stored.name: case.answer, "references": agreed})


def require_accepted(jury: Jury, input: bytes, answer: bytes, whose: str) -> None:
    """Raise unless the checker accepts an answer as an output."""
    if not jury.problem.checker:
        return
    reason = jury.check(input, answer, answer, cold=True)
    if reason:
        message = f"the checker {jury.problem.checker.name} rejects {whose}: {reason}"
        raise ProblemFault(message, input, {"answer": answer})
