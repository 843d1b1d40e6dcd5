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
_SHARE_FOR_A_FIRST_ANSWER = 1 / 2
_BAR_SECONDS = 0.7
"""After that, a line on how the cases have fared takes the place of the bar."""
_ROUND_AFTER_A_TIMEOUT = 16
_SUSPECT_SHARE = 1 / 5
_LEAST_SUSPECT_SECONDS = 0.5
_TIMES_THE_SLOWEST = 10
_FIRST_SUSPECT_SECONDS = 2
"""For a run that has none before it. A right program may well spend a second on its tables."""


def applies(search: Search) -> bool:
    return bool(search.stream.generators)


def fixed(search: Search, _: Allowance) -> Iterator[Outcome]:
    """Saved failures and the corpus, however long they take."""
    count = len(search.stream.fixed)

    def submit(positions: range) -> Callable[[], BatchResult]:
        return search.workers.submit(run_batch, positions, _terms(search, math.inf))

    for batch in Dealer(search.workers).batches(submit, range(count), math.inf):
        search.progress(batch.done.stop, search.planned_cases, "case")
        yield from _take(search, batch)
        if search.is_void(before=search.stats.cases):
            return
    search.reserve_time()
    search.clock.keep_at_least(_SHARE_AFTER_FIXED)


def small(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    """The first generated cases. Most wrong answers show here, before anything more is built."""
    compared_before = search.stats.streamed_compared
    yield from _run(search, allowance, search.clock.is_running, time.monotonic() + _BAR_SECONDS)
    has_no_answer = search.stats.streamed_compared == compared_before
    # A brute force is not meant to answer large families, if those are all that the user wants.
    needs_one = search.problem.references and not all(g.large for g in search.stream.generators)
    if has_no_answer and needs_one and not search.is_void() and _wait_for_an_answer(search):
        search.stats.rewind()
    search.require_output()
    search.stats.note_usual_answer()


def generated(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    was_undecided = search.stats.wants_first_cases
    yield from _run(search, allowance)
    if was_undecided:
        search.stats.note_usual_answer()


def _run(
    search: Search, allowance: Allowance, hurried: bool = False, bar_until: float = 0
) -> Iterator[Outcome]:
    """Cases go in rounds, and what a round shows of the references' pace counts from the next on.

    So whether a case gets an answer does not depend on which worker has met which case before.
    """
    stats, dealer = search.stats, Dealer(search.workers)
    end = stats.cases + allowance.cases

    def submit(positions: range) -> Callable[[], BatchResult]:
        return search.submit(run_batch, positions, _terms(search, allowance.deadline, hurried))

    while stats.cases < end:
        positions = range(stats.cases, min(end, stats.cases + search.round_size))
        lessons: list[Paces] = []
        for batch in dealer.batches(submit, positions, allowance.deadline):
            lessons.append(batch.lessons)
            yield from _take(search, batch)
            if search.is_void(before=stats.cases):
                return
            if time.monotonic() < bar_until:
                search.progress(stats.cases, search.planned_cases, "case")
            else:
                search.tell()
        _end_round(search, lessons)
        if not allowance.has_time_for(stats.baseline.cpu_seconds):
            return


def _end_round(search: Search, lessons: list[Paces]) -> None:
    """Rounds double in length while the references keep up, as there is then nothing to learn."""
    learnt = tuple(reduce(add, own, Pace()) for own in zip(*lessons, strict=True))
    search.learn(learnt)
    if any(pace.failures for pace in learnt):
        search.round_size = min(search.round_size, _ROUND_AFTER_A_TIMEOUT)
    else:
        search.round_size *= 2


def _take(search: Search, batch: BatchResult) -> Iterator[Outcome]:
    search.stats.add(batch)
    if batch.failure:
        search.workers.hold()
        yield batch.failure


def _terms(search: Search, deadline: float, hurried: bool = False) -> Terms:
    return Terms(deadline, hurried, _suspect_seconds(search), search.stats.wants_first_cases)


def _suspect_seconds(search: Search) -> float | None:
    """A run that takes far longer than all before it is worth a look before it has timed out."""
    slowest, limit = search.stats.slowest, search.limits.cpu_seconds
    if not search.suspects_early:
        return None
    if slowest:
        unusual = _TIMES_THE_SLOWEST * slowest.cpu_seconds
    else:
        unusual = _FIRST_SUSPECT_SECONDS
    seconds = max(_LEAST_SUSPECT_SECONDS, _SUSPECT_SHARE * limit, unusual)
    return seconds if seconds < limit else None


def _wait_for_an_answer(search: Search) -> bool:
    """For references that are slow even on the shortest case. True if they have answered it."""
    cases = filter(None, (*search.stats.first_cases, search.stats.slowest_case))
    unanswered = [case for case in cases if case.answer is None]
    if not unanswered:
        return False
    shortest = min(unanswered, key=lambda case: len(case.input))
    deadline = time.monotonic() + _SHARE_FOR_A_FIRST_ANSWER * search.clock.seconds_left
    search.tell("waiting for the reference")
    with suppress(OutOfTime):
        search.learn(search.workers.submit(_wait, shortest.input, search.paces, deadline)())
        return True
    # It will answer nothing in the time that there is, so the other stages need not wait for it.
    search.learn(tuple(Pace.hopeless() for _ in search.paces))
    return False


def _wait(evaluator: Evaluator, input: bytes, paces: Paces, deadline: float) -> Paces:
    references = evaluator.jury.references
    with references.at_pace(paces), references.until(deadline):
        references.wait_for(input)
        return references.lessons
