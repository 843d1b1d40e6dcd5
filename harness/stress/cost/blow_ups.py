"""Confirms, shrinks and explains a suspected TLE or MLE, with as little waiting as it can.

The aim is a report within two time limits and two seconds, so the steps overlap on several workers.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from harness.errors import Refusal
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.hints.reference_notes import (
    default_limit_note,
    is_limit_default,
    reference_verdict,
)
from harness.judging.jury.attestation import attest
from harness.judging.jury.references import SMALL_CASE_SECONDS
from harness.stress.confirmation import (
    NOT_SHRUNK,
    Failure,
    confirming_seconds,
    first_failing,
    repeat_with_slack,
    steps_back,
)
from harness.stress.cost.profile import READABLE_BYTES, hot_lines, profile_of
from harness.stress.cost.reducing import Reduced, reduce_blow_up
from harness.stress.cost.scaling import growth_of
from harness.stress.search import Search
from harness.stress.shrinking import shrink_failure

_SPARE_SECONDS = 0.8
"""Shrinking's part of the two seconds that a report may take beyond two time limits.

The rest goes to finding and explaining the case.
"""
_LEAST_SHRINKING_SECONDS = 0.6
"""The time that shrinking gets, even if the report is then late."""


def confirm_blow_up(search: Search, seen: Outcome, shrinking: bool, explaining: bool) -> Failure:
    """Returns the smallest case that a cold run confirms, with its profile and notes.

    The case as found is confirmed while it is being shrunk, for use if no smaller one fails. If
    that passes too, the result has no failed runs.
    """
    workers = search.workers
    usual_seconds = search.stats.baseline.cpu_seconds
    # Calling a task waits for its result. The cache keeps an in-process one from running twice.
    confirm_original = cache(workers.submit(_confirm, seen.case, seen.suspected))
    if not explaining:
        return confirm_original()
    if not shrinking and not confirm_original().failed_runs:
        return confirm_original()

    # Work is not measured for a run that waits rather than computes, nor with an interactor.
    is_measurable = not (seen.timed_out_idle or search.problem.interactor)
    seconds = _shrinking_seconds(search, seen)
    reduced = Reduced([])
    if is_measurable and shrinking:
        reduced = workers.submit(reduce_blow_up, seen, usual_seconds, seconds)()
    elif shrinking:
        trail, notes = workers.submit(shrink_failure, seen, usual_seconds, seconds)()
        reduced = Reduced(trail, None, notes)
    elif is_measurable:
        reduced = Reduced([], workers.submit(growth_of, seen.case)())

    # Tasks are queued by how likely they are to be needed: the simplest case comes first.
    smaller = [case._replace(hash_seed=seen.case.hash_seed) for case in steps_back(reduced.trail)]
    attempts = [workers.submit(_confirm, case, seen.suspected) for case in smaller[:1]]
    lines_task = None
    if is_measurable:
        lines_task = workers.submit(hot_lines, seen.case.input)
    # A spare worker tries the reference meanwhile, on the case that is likeliest to be shown.
    reference_task = cache(lambda input: workers.submit(reference_verdict, input))
    if is_limit_default(search.problem.limits, seen.verdict):
        likeliest = smaller[0] if smaller else seen.case
        reference_task(likeliest.input)
    attempts += [workers.submit(_confirm, case, seen.suspected) for case in smaller[1:]]

    shrunk_failure = first_failing(attempts, seen)
    # Drop the attempts that are still queued. If there were none, the queue is kept, so that the
    # hot lines are found while the case as found is confirmed.
    if smaller:
        workers.hold()
    failure = shrunk_failure or confirm_original()
    if not failure.failed_runs:
        return failure

    notes = reduced.notes
    if smaller and not shrunk_failure:
        notes = (*notes, NOT_SHRUNK)
    shown = failure.outcome
    limits = search.problem.limits
    is_deadlock = shown.dialogue is not None and shown.dialogue.deadlocked
    if is_limit_default(limits, shown.verdict) and not is_deadlock:
        references_verdict = reference_task(shown.case.input)()
        notes += (default_limit_note(limits, shown.verdict, references_verdict),)
    lines = lines_task() if lines_task else ()
    profile = profile_of(search, shown.case, lines, reduced.growth)
    return replace(failure, notes=notes, profile=profile)


def _shrinking_seconds(search: Search, seen: Outcome) -> float:
    """Returns the time left for shrinking, if the report is to come in two limits and 2 s."""
    limits = search.limits
    run_seconds = seen.run.wall_seconds + confirming_seconds(limits, seen.suspected)
    return max(2 * limits.cpu_seconds + _SPARE_SECONDS - run_seconds, _LEAST_SHRINKING_SECONDS)


def _confirm(evaluator: Evaluator, case: Case, is_suspected: bool) -> Failure:
    """Attests the case and runs it cold. A small one first gets its answer, for the report."""
    if case.answer is None and len(case.input) <= READABLE_BYTES:
        jury = evaluator.jury
        with suppress(Refusal):  # Whether the case is legal is asked before it is reported.
            extent = jury.extent_of(case.input)
            answer = jury.references.answer_within(case.input, SMALL_CASE_SECONDS, extent)
            case = case._replace(answer=answer)
    attest(evaluator.jury, case, evaluator.stream.fixed_case(case))
    return repeat_with_slack(evaluator, case, is_suspected)
