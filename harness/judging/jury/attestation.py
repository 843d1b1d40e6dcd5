"""Double-checks a case with cold runs before a failure on it is reported."""

from harness.errors import PartTooSlow, ProblemFault, UsageError
from harness.judging.cases.case import Case
from harness.judging.hints.witnesses import with_witness_advice
from harness.judging.jury.jury import Jury
from harness.problem.model import FixedCase


def attest(jury: Jury, case: Case, fixed: FixedCase | None = None) -> None:
    """Raises unless cold runs find the input valid, and all the references give its answer.

    The search has relied on warm runs and the oracle, which are not trusted to prove a failure.
    """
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
    answer_file = fixed.answer if fixed else None
    if case.answer is None and not fixed and jury.problem.sets_cases_aside:
        # The search has gone on past any crash of a reference, which must come out now.
        jury.references.require_no_crash(case.input)
    if case.answer is None or (fixed and fixed.official and answer_file):
        return
    if not jury.problem.references:
        require_accepted(jury, case.input, case.answer, f"the answer in {answer_file}")
        return

    try:
        if answer_file and not cold:
            reference_answer = jury.references.answer_for_corpus(case.input)
        else:
            (reference_answer,) = jury.references.agreed_answers([case.input], cold)
    except PartTooSlow:
        if answer_file is None:
            raise
        return  # A brute force need not get through a case whose answer is on file.

    difference = jury.check(case.input, case.answer, reference_answer, cold=True)
    if not difference:
        return

    # They differ. Blame the checker, an unsteady reference or the stored answer, in that order.
    require_accepted(jury, case.input, reference_answer, "the reference's own output")
    if fixed is None or answer_file is None:
        message = "the references' answer changes from run to run; see whether --cold steadies it"
        raise ProblemFault(message, case.input, {"first": case.answer, "then": reference_answer})
    message = f"{answer_file} is not the references' answer ({difference}); mend one or the other"
    message = with_witness_advice(
        message, jury.problem, (case.input, reference_answer, case.answer)
    )
    if fixed.users:
        raise UsageError(message)
    raise ProblemFault(
        message, case.input, {answer_file.name: case.answer, "references": reference_answer}
    )


def require_accepted(jury: Jury, input: bytes, answer: bytes, whose: str) -> None:
    """Raises unless the checker accepts `answer` as an output. `whose` names it in the error."""
    if not jury.problem.checker:
        return
    reason = jury.check(input, answer, answer, cold=True)
    if reason:
        message = f"the checker {jury.problem.checker.name} rejects {whose}: {reason}"
        raise ProblemFault(message, input, {"answer": answer})
