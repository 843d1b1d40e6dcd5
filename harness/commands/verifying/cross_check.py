"""Running all of a problem's references against each other, and against the stored answers."""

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


def cross_check(
    built: BuiltProblem, stream: Stream, budget: SearchBudget, jobs: int, progress: Progress
) -> int:
    """The number of cases on which all agreed. Raises ProblemFault at the first other one."""
    done, fixed = 0, len(stream.fixed)
    planned = stream.length(budget.count(DEFAULT_CASES))
    deadline = time.monotonic() + budget.cap_seconds
    with closing(Pool(jobs, lambda: jury_with(built, stream))) as pool:

        def submit(indices: range) -> Callable[[], Batch]:
            return pool.submit(_agree, indices)

        for indices, until in ((range(fixed), math.inf), (range(fixed, planned), deadline)):
            for batch in Dealer(pool).batches(submit, indices, until):
                done = batch.done.stop
                progress(done, None if budget.seconds else planned, "case")
    return done


def check_fixed(jury: Jury, fixed: FixedCase) -> int:
    """Raises unless the references and the stored answer agree. Returns the case's size."""
    case = load_case(jury, fixed)
    check_answer(jury, case, fixed, cold=False)
    return len(case.input)


def _agree(state: tuple[Jury, Stream], indices: range) -> Batch:
    jury, stream = state
    began = time.monotonic()
    fixed = stream.fixed[indices.start : indices.stop]
    size = sum(check_fixed(jury, case) for case in fixed)
    orders = [stream.order(index) for index in indices[len(fixed) :]]
    if jury.problem.spec or not jury.problem.references or refusing_references(jury.problem):
        # This spares a brute force the large cases, and compares the answers that there are.
        cases = generated_cases(jury, orders, [None] * len(orders))
        inputs = [case.input for case in cases]
        for case in cases if jury.problem.sets_cases_aside else ():
            jury.references.require_agreement(case.input, SMALL_CASE_SECONDS)
    else:
        jury.references.agreed_answers(inputs := valid_inputs(jury, orders))
    return Batch(indices, time.monotonic() - began, size + sum(map(len, inputs)))
