"""Turns a failing outcome into a counterexample: shrinks, confirms and explains it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.hints.reference_notes import (
    crashes_the_reference,
    require_own_crash,
    shared_crash_note,
)
from harness.judging.jury.attestation import attest
from harness.judging.jury.references import patience_seconds
from harness.results.verdict import Verdict
from harness.stress.confirmation import (
    NOT_SHRUNK,
    Failure,
    first_failing,
    repeat,
    repeat_with_slack,
    steps_back,
)
from harness.stress.cost.blow_ups import confirm_blow_up
from harness.stress.diagnosis import diagnose
from harness.stress.search import Search
from harness.stress.shrinking import Shrunk, shrink_failure
from harness.system.workers import Workers


def investigate(
    search: Search, seen: Outcome, shrinking: bool, explaining: bool
) -> Iterator[Failure]:
    """Yields ever better forms of the failure: as found, shrunk, and then diagnosed.

    `seen` is the run in which the search met it. The caller records each form, so that an
    interruption loses little.
    """
    workers = search.workers
    is_generated = not search.stream.fixed_case(seen.case)
    if search.problem.sets_cases_aside and is_generated and not seen.verdict.is_blow_up:
        # A package's solutions often disagree on a generated case, which is then set aside.
        # Checking that first saves shrinking it in vain.
        references_have_erred = search.set_aside is not None
        must_all_answer = seen.verdict is Verdict.WA and references_have_erred
        workers.submit(_require_references_agree, seen.case, must_all_answer)()

    if seen.verdict.is_blow_up:
        failure = confirm_blow_up(search, seen, shrinking, explaining)
    else:
        # The case is attested and shrunk in parallel. Calling a task waits for its result.
        attest_task = workers.submit(_attest, seen.case)
        shrink_task = None
        if shrinking:
            shrink_task = workers.submit(shrink_failure, seen)
        attest_task()

        # A crash on a case that no reference has answered may be the input's fault.
        may_be_illegal = seen.verdict is Verdict.RE and seen.case.answer is None
        if not may_be_illegal:
            yield Failure(seen)
        shrunk = shrink_task() if shrink_task else Shrunk()
        failure = _confirm_shrunk(search, seen, shrunk, explaining)
        if may_be_illegal and workers.submit(crashes_the_reference, failure.outcome.case)():
            workers.submit(require_own_crash, failure.outcome.case)()
            failure = replace(failure, notes=(*failure.notes, shared_crash_note(search.problem)))
    yield failure
    if explaining and failure.failed_runs:
        facts, diagnosis = workers.submit(diagnose, failure.outcome)()
        yield replace(failure, facts=facts, diagnosis=diagnosis)


def _confirm_shrunk(search: Search, seen: Outcome, shrunk: Shrunk, explaining: bool) -> Failure:
    """Returns the simplest case of the shrink that also fails cold, or else the case as found.

    With `explaining`, the case as found is run several times, to report how often it fails.
    """
    workers = search.workers
    trail, notes = shrunk
    failure = _first_confirmed(workers, trail, seen)
    if failure is None and trail and search.trust.is_warm and not seen.verdict.is_costly:
        # The shrink followed warm runs that cold ones contradict, so redo it without that server.
        search.trust.give_up("its warm and cold runs differ")
        trail, notes = workers.submit(shrink_failure, seen)()
        failure = _first_confirmed(workers, trail, seen)

    if failure is None and trail:
        notes = (*notes, NOT_SHRUNK)
    if failure is None and explaining and not seen.verdict.is_costly:
        failure = workers.submit(repeat, seen.case, seen)()
    return replace(failure or Failure(seen), notes=notes)


def _first_confirmed(
    workers: Workers[Evaluator], trail: Sequence[Case], seen: Outcome
) -> Failure | None:
    """Steps back through `trail`, and returns the first case that fails cold like `seen`."""

    def confirm(case: Case) -> Failure:
        attest_task = workers.submit(_attest, case)
        if seen.verdict.is_costly:
            failure = workers.submit(repeat_with_slack, case)()
        else:
            failure = workers.submit(repeat, case)()
        attest_task()
        return failure

    return first_failing((partial(confirm, case) for case in steps_back(trail)), seen)


def _require_references_agree(evaluator: Evaluator, case: Case, must_all_answer: bool) -> None:
    """Raises ProblemFault if a reference crashes on the case, or if two disagree.

    One that is too slow is ignored, unless `must_all_answer`. That is for references that have
    already erred on another case: one of them alone then proves no answer wrong.
    """
    jury = evaluator.jury
    jury.references.require_agreement(case.input, patience_seconds(jury.problem))
    if must_all_answer:
        jury.references.agreed_answers([case.input])


def _attest(evaluator: Evaluator, case: Case) -> None:
    attest(evaluator.jury, case, evaluator.stream.fixed_case(case))
