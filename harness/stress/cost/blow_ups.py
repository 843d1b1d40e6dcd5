"""From a suspected TLE or MLE to a confirmed, small and explained one, with little waiting."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from harness.errors import Refusal
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.hints.reference_notes import default_limit_note, has_default, reference_verdict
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
"""Of the two seconds. The rest goes to finding the case and to explaining it."""
_LEAST_SHRINKING_SECONDS = 0.6


def confirm_blow_up(search: Search, seen: Outcome, shrinking: bool, explaining: bool) -> Failure:
    """The case as found is confirmed while it is being shrunk, in case no smaller one fails."""
    workers, usual_seconds = search.workers, search.stats.baseline.cpu_seconds
    original = cache(workers.submit(_confirm, seen.case, seen.suspected))
    if not (explaining and (shrinking or original().failed_runs)):
        return original()
    measurable = not (seen.has_slept or search.problem.interactor)
    reduced, seconds = Reduced([]), _shrinking_seconds(search, seen)
    if measurable and shrinking:
        reduced = workers.submit(reduce_blow_up, seen, usual_seconds, seconds)()
    elif shrinking:
        trail, notes = workers.submit(shrink_failure, seen, usual_seconds, seconds)()
        reduced = Reduced(trail, None, notes)
    elif measurable:
        reduced = Reduced([], workers.submit(growth_of, seen.case)())

    smaller = [case._replace(hash_seed=seen.case.hash_seed) for case in steps_back(reduced.trail)]
    attempts = [workers.submit(_confirm, case, seen.suspected) for case in smaller[:1]]
    if measurable:
        lines = workers.submit(hot_lines, seen.case.input)
    else:
        lines = tuple
    # A spare worker tries the reference meanwhile, on the case that is likeliest to be shown.
    tried_on = cache(lambda input: workers.submit(reference_verdict, input))
    if has_default(search.problem.limits, seen.verdict):
        tried_on([*smaller, seen.case][0].input)
    attempts += [workers.submit(_confirm, case, seen.suspected) for case in smaller[1:]]
    shrunk = first_failing(attempts, seen)
    if smaller:  # Or else the hot lines are found while the case itself is confirmed.
        workers.hold()
    if not (failure := shrunk or original()).failed_runs:
        return failure
    if smaller and not shrunk:
        notes = (*reduced.notes, NOT_SHRUNK)
    else:
        notes = reduced.notes
    shown, limits = failure.outcome, search.problem.limits
    is_deadlock = shown.dialogue is not None and shown.dialogue.deadlocked
    if has_default(limits, shown.verdict) and not is_deadlock:
        notes += (default_limit_note(limits, shown.verdict, tried_on(shown.case.input)()),)
    profile = profile_of(search, shown.case, lines(), reduced.growth)
    return replace(failure, notes=notes, profile=profile)


def _shrinking_seconds(search: Search, seen: Outcome) -> float:
    """What is left if a blow-up is to be reported within two time limits and two seconds."""
    limits = search.limits
    runs = seen.run.wall_seconds + confirming_seconds(limits, seen.suspected)
    return max(2 * limits.cpu_seconds + _SPARE_SECONDS - runs, _LEAST_SHRINKING_SECONDS)


def _confirm(evaluator: Evaluator, case: Case, is_first: bool) -> Failure:
    """A small case gets its answer, which its reader may want."""
    if case.answer is None and len(case.input) <= READABLE_BYTES:
        jury = evaluator.jury
        with suppress(Refusal):  # Whether the case is legal is asked before it is reported.
            extent = jury.extent_of(case.input)
            answer = jury.references.answer_within(case.input, SMALL_CASE_SECONDS, extent)
            case = case._replace(answer=answer)
    attest(evaluator.jury, case, evaluator.stream.fixed_case(case))
    return repeat_with_slack(evaluator, case, is_first)
