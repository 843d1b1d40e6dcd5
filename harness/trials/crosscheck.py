"""Running all of a problem's references against each other, and against the stored answers."""

import math
import time
from contextlib import closing

from harness.effort import Budget, Progress
from harness.errors import PartTooSlow
from harness.evidence.confirmation import check_answer
from harness.jury.inputs import load_case
from harness.jury.jury import Jury, jury_with
from harness.jury.panel import Panel
from harness.jury.stream import Stream, valid_inputs
from harness.problem.model import FixedCase
from harness.search.batches import Batch, batches
from harness.workers import Pool

DEFAULT_CASES = 2000


def cross_check(panel: Panel, stream: Stream, budget: Budget, jobs: int, progress: Progress) -> int:
    """The number of cases on which all agreed. Raises ProblemFault at the first other one."""
    done, fixed = 0, len(stream.fixed)
    planned = stream.length(budget.count(DEFAULT_CASES))
    deadline = time.monotonic() + budget.cap_seconds
    with closing(Pool(jobs, lambda: jury_with(panel, stream))) as pool:
        for indices, until in ((range(fixed), math.inf), (range(fixed, planned), deadline)):
            for batch in batches(pool, _agree, indices, until):
                done = batch.done.stop
                progress(done, None if budget.seconds else planned, "case")
    return done


def check_fixed(jury: Jury, fixed: FixedCase) -> int:
    """Raises unless the references and the stored answer agree. Returns the case's size."""
    case = load_case(jury, fixed)
    try:
        check_answer(jury, case, jury.agreed_answers([case.input])[0], fixed)
    except PartTooSlow:
        if fixed.answer is None:
            raise
    return len(case.input)


def _agree(state: tuple[Jury, Stream], indices: range) -> Batch:
    jury, stream = state
    began = time.monotonic()
    fixed = stream.fixed[indices.start : indices.stop]
    size = sum(check_fixed(jury, case) for case in fixed)
    inputs = valid_inputs(jury, [stream.order(index) for index in indices[len(fixed) :]])
    jury.agreed_answers(inputs)
    return Batch(indices, time.monotonic() - began, size + sum(map(len, inputs)))
