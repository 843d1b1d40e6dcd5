"""Checks the references against the samples, since a wrong one would accuse a right program."""

import time
from contextlib import suppress

from harness.errors import OutOfTime, ProblemFault, Refusal
from harness.judging.cases.files import load_case
from harness.judging.cases.stream import Stream
from harness.judging.hints.witnesses import with_witness_advice
from harness.judging.jury.jury import Jury
from harness.judging.sanity.silent_reference import is_blank, require_output

_MOST_SAMPLES = 10
"""Limits the time that this check adds to the start of a run."""
_PATIENCE_SECONDS = 0.5
"""The time allowed for one sample. The last one is often far too large for a brute force."""
_WALL_SECONDS = 3
"""The same limit, by the wall clock."""


def check_references(jury: Jury, stream: Stream) -> None:
    """Raises ProblemFault if the references refuse a sample or get one wrong.

    The samples are tried from the smallest up, until one is too slow.
    """
    problem = jury.problem
    # A problem folder's own answers are held against the references as its cases are run.
    unchecked = (case for case in problem.corpus if case.users or (case.sample and case.official))
    samples = [case for case in unchecked if case.answer][:_MOST_SAMPLES]
    if not problem.references or problem.interactor:
        return

    loaded = [load_case(jury, sample) for sample in samples]
    for case in sorted(loaded, key=lambda case: len(case.input)):
        output = None
        with jury.references.until(time.monotonic() + _WALL_SECONDS), suppress(OutOfTime):
            (output,) = jury.references.answers_within([case.input], _PATIENCE_SECONDS)
        if isinstance(output, Refusal):
            fix = f"but it is {case.origin}, which has an answer; mend that check"
            raise ProblemFault(f"{output}\n{fix}", case.input)
        if output is None or case.answer is None:
            return
        if not jury.check(case.input, output, case.answer):
            continue

        # The output is wrong. It is confirmed by a cold run before the reference is blamed.
        if is_blank(output):
            require_output(jury, stream)
        (output,) = jury.references.agreed_answers([case.input], cold=True)
        if reason := jury.check(case.input, output, case.answer, cold=True):
            name = problem.references[0].name
            message = f"the reference {name} fails {case.origin} ({reason}); mend it"
            if not problem.checker:
                message += ", or add a checker if several answers are right"
            raise ProblemFault(
                with_witness_advice(message, problem, (case.input, output, case.answer)),
                case.input,
                {"the answer": case.answer, name: output},
            )
