"""Checks that a problem's references agree with each other and with the stored answers."""

import math
import time
from collections.abc import Callable
from contextlib import closing

from harness.judging.cases.files import load_case
from harness.judging.cases.generating import generated_cases, valid_inputs
from harness.judging.cases.stream import Stream
from harness.judging.jury.attestation import check_answer
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury, jury_with
from harness.judging.jury.references import SMALL_CASE_SECONDS
from harness.judging.parts.refusals import refusing_references
from harness.problem.model import FixedCase
from harness.settings.budget import Progress, SearchBudget
from harness.stress.batches import Batch, Dealer
from harness.system.workers import Pool

DEFAULT_CASES = 2000
"""How many cases are generated if the budget gives neither a count nor a time."""


def cross_check(
    built: BuiltProblem, stream: Stream, budget: SearchBudget, jobs: int, progress: Progress
) -> int:
    """Runs the references on the stream, and returns the number of cases.

    Raises ProblemFault at the first disagreement. The time cap applies only to generated cases.
    """
    done = 0
    fixed = len(stream.fixed)
    planned = stream.length(budget.count(DEFAULT_CASES))
    deadline = time.monotonic() + budget.cap_seconds
    shown_total = None if budget.seconds else planned
    with closing(Pool(jobs, lambda: jury_with(built, stream))) as pool:

        def submit(indices: range) -> Callable[[], Batch]:
            return pool.submit(_check_batch, indices)

        for indices, until in ((range(fixed), math.inf), (range(fixed, planned), deadline)):
            for batch in Dealer(pool).batches(submit, indices, until):
                done = batch.done.stop
                progress(done, shown_total, "case")
    return done


def check_fixed(jury: Jury, fixed: FixedCase) -> int:
    """Raises an error unless the references match the stored answer. Returns the input's size."""
    case = load_case(jury, fixed)
    check_answer(jury, case, fixed, cold=False)
    return len(case.input)


def _check_batch(state: tuple[Jury, Stream], indices: range) -> Batch:
    """Cross-checks the cases at `indices`, within a worker."""
    jury, stream = state
    began = time.monotonic()
    fixed = stream.fixed[indices.start : indices.stop]
    fixed_bytes = sum(check_fixed(jury, case) for case in fixed)
    orders = [stream.order(index) for index in indices[len(fixed) :]]
    if jury.problem.spec or not jury.problem.references or refusing_references(jury.problem):
        # This spares a brute force the large cases, and compares the answers that there are.
        cases = generated_cases(jury, orders, [None] * len(orders))
        inputs = [case.input for case in cases]
        if jury.problem.sets_cases_aside:  # A search skips disagreements there. This must not.
            for case in cases:
                jury.references.require_agreement(case.input, SMALL_CASE_SECONDS)
    else:
        inputs = valid_inputs(jury, orders)
        jury.references.agreed_answers(inputs)
    return Batch(indices, time.monotonic() - began, fixed_bytes + sum(map(len, inputs)))
