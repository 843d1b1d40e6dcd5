"""The stages that run the stream: its fixed cases, and then cases from each family in turn."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from operator import add

from harness.errors import OutOfTime
from harness.judging.cases.case import Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.jury.pace import Pace
from harness.judging.jury.references import Paces
from harness.stress.batches import Dealer
from harness.stress.clock import Allowance
from harness.stress.run_batch import BatchResult, Terms, run_batch
from harness.stress.search import Search

_SHARE_AFTER_FIXED = 1 / 4
"""The share of the search's time that is left for generated cases, however slow the fixed were."""
_SHARE_FOR_A_FIRST_ANSWER = 1 / 2
"""The share of the remaining time for references that have answered no generated case."""
_BAR_SECONDS = 0.7
"""How long the progress bar shows, before a line on how the cases have fared replaces it."""
_ROUND_AFTER_A_TIMEOUT = 16
"""The most cases in the round after a reference timed out, so that its pace is learnt quickly."""
_SUSPECT_SHARE = 1 / 5
"""A run is suspected of TLE only after this share of the time limit."""
_LEAST_SUSPECT_SECONDS = 0.5
"""It must also have taken this long."""
_TIMES_THE_SLOWEST = 10
"""It must also have taken this many times the slowest pass so far."""
_FIRST_SUSPECT_SECONDS = 2
"""Replaces that last bound until something has passed.

A right program may well spend a second on its tables.
"""


def applies(search: Search) -> bool:
    return bool(search.stream.generators)


def fixed(search: Search, _: Allowance) -> Iterator[Outcome]:
    """Runs the saved failures and the corpus, however long they take."""
    count = len(search.stream.fixed)

    def submit(positions: range) -> Callable[[], BatchResult]:
        return search.workers.submit(run_batch, positions, _terms(search, math.inf))

    for batch in Dealer(search.workers).batches(submit, range(count), math.inf):
        search.progress(batch.done.stop, search.planned_cases, "case")
        yield from _record_batch(search, batch)
        if search.is_void(before=search.stats.position):
            return
    search.reserve_time()
    search.clock.keep_at_least(_SHARE_AFTER_FIXED)


def small(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    """Runs the first generated cases. Most wrong answers show here, before any further build.

    If the references answered none of them, it waits for one answer, and then rewinds the stream.
    """
    compared_before = search.stats.streamed_compared
    bar_until = time.monotonic() + _BAR_SECONDS
    yield from _run_rounds(
        search, allowance, hurried=search.clock.has_deadline, bar_until=bar_until
    )
    has_no_answer = search.stats.streamed_compared == compared_before
    # A brute force is not meant to answer large families, if those are all that the user wants.
    needs_an_answer = search.problem.references and not all(
        family.large for family in search.stream.generators
    )
    if has_no_answer and needs_an_answer and not search.is_void() and _wait_for_an_answer(search):
        search.stats.rewind()
    search.require_output()
    search.stats.note_usual_answer()


def generated(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    """Runs more generated cases, from where the stream has got to."""
    was_collecting = search.stats.wants_first_cases
    yield from _run_rounds(search, allowance)
    if was_collecting:  # The usual answer is judged from `first_cases`, which may have grown.
        search.stats.note_usual_answer()


def _run_rounds(
    search: Search, allowance: Allowance, hurried: bool = False, bar_until: float = 0
) -> Iterator[Outcome]:
    """Runs the stream in rounds, and updates the references' paces only between them.

    So whether a case gets an answer does not depend on which worker has met which case before.
    """
    stats = search.stats
    dealer = Dealer(search.workers)
    end = stats.position + allowance.cases

    def submit(positions: range) -> Callable[[], BatchResult]:
        return search.submit(run_batch, positions, _terms(search, allowance.deadline, hurried))

    while stats.position < end:
        positions = range(stats.position, min(end, stats.position + search.round_size))
        lessons: list[Paces] = []
        for batch in dealer.batches(submit, positions, allowance.deadline):
            lessons.append(batch.lessons)
            yield from _record_batch(search, batch)
            if search.is_void(before=stats.position):
                return
            if time.monotonic() < bar_until:
                search.progress(stats.position, search.planned_cases, "case")
            else:
                search.tell()
        _end_round(search, lessons)
        if not allowance.has_time_for(stats.baseline.cpu_seconds):
            return


def _end_round(search: Search, lessons: list[Paces]) -> None:
    """Merges a round's lessons into the paces, and sizes the next round.

    Rounds double in length while the references keep up, as there is then nothing to learn.
    """
    learnt = tuple(
        reduce(add, of_one_reference, Pace()) for of_one_reference in zip(*lessons, strict=True)
    )
    search.learn(learnt)
    if any(pace.failures for pace in learnt):
        search.round_size = min(search.round_size, _ROUND_AFTER_A_TIMEOUT)
    else:
        search.round_size *= 2


def _record_batch(search: Search, batch: BatchResult) -> Iterator[Outcome]:
    """Adds a batch to the statistics, and yields its failure if it has one."""
    search.stats.add(batch)
    if batch.failure:
        search.workers.hold()
        yield batch.failure


def _terms(search: Search, deadline: float, hurried: bool = False) -> Terms:
    return Terms(deadline, hurried, _suspect_seconds(search), search.stats.wants_first_cases)


def _suspect_seconds(search: Search) -> float | None:
    """Returns the time after which a run is stopped as a suspected TLE. None for the real limit.

    A run that takes far longer than all before it goes straight to the investigation, which runs
    it cold anyway. So the full time limit is waited for once, and not twice.
    """
    if not search.suspects_early:
        return None
    slowest = search.stats.slowest
    if slowest:
        unusual_seconds = _TIMES_THE_SLOWEST * slowest.cpu_seconds
    else:
        unusual_seconds = _FIRST_SUSPECT_SECONDS

    limit = search.limits.cpu_seconds
    seconds = max(_LEAST_SUSPECT_SECONDS, _SUSPECT_SHARE * limit, unusual_seconds)
    if seconds < limit:
        return seconds
    return None


def _wait_for_an_answer(search: Search) -> bool:
    """Gives slow references a long time for the shortest case. Returns whether they answered."""
    cases = filter(None, (*search.stats.first_cases, search.stats.slowest_case))
    unanswered = [case for case in cases if case.answer is None]
    if not unanswered:
        return False

    shortest = min(unanswered, key=lambda case: len(case.input))
    deadline = time.monotonic() + _SHARE_FOR_A_FIRST_ANSWER * search.clock.seconds_left
    search.tell("waiting for the reference")
    with suppress(OutOfTime):
        search.learn(
            search.workers.submit(_wait_in_worker, shortest.input, search.paces, deadline)()
        )
        return True
    # It will answer nothing in the time that there is, so the other stages need not wait for it.
    search.learn(tuple(Pace.hopeless() for _ in search.paces))
    return False


def _wait_in_worker(evaluator: Evaluator, input: bytes, paces: Paces, deadline: float) -> Paces:
    references = evaluator.jury.references
    with references.at_pace(paces), references.until(deadline):
        references.wait_for(input)
        return references.lessons
