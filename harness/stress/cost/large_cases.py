"""The stages that run a spec's large families, those whose work grows most steeply first."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice
from typing import NamedTuple

from harness.judging.case import Case, Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.generating import origin_of, sized_case
from harness.judging.reach import Reach
from harness.judging.stream import SEEDS
from harness.judging.work import NANOSECONDS
from harness.stress.cost.growth import family_named
from harness.stress.cost.ranking import ranked
from harness.stress.search import LargeCase, Search

_DEFAULT_SECONDS = 6
"""Of CPU time for each worker, so that a busy machine runs the same cases."""
_LEAST_CASES = 12
_OVERTIME = 2
"""How many times the budget may be spent on reaching that number."""
_BACKSTOP_SECONDS = 90
_SHARE_OF_TIME = 1 / 3
_REFUSED_STEP = 8
_SLOW_TO_START_SECONDS = 0.01
"""If the usual case takes so long, small sizes tell nothing of how the work grows."""
_MOST_STEEP = 3
_STEEP = 1 / 2
"""Of the time limit: a shape that is expected to take so long does not wait for the small cases."""
_MIDDLE_SIZES = {None: 1500, 1500: 150}
"""What to try next, for a shape that the reference cannot answer at some size."""


class _Done(NamedTuple):
    outcome: Outcome | None
    """None if the problem's validator refuses the case."""
    cpu_seconds: float
    reference_flaw: str | None = None


def steepest_cases(search: Search) -> Iterator[Outcome]:
    """Rank the large families by how they grow, and try those that look like passing a limit."""
    listed = [LargeCase(family.name, search.stream.first_seed) for family in search.stream.large]
    is_slow = search.stats.baseline.cpu_seconds > _SLOW_TO_START_SECONDS
    if is_slow or not (listed and search.measures_work):
        search.large_queue += listed
        return
    search.progress(0, None, "comparing how shapes grow")
    shapes = ranked(search)
    # The families that are listed first are the likeliest to show an overflow or a crash.
    by_family = {shape.family: shape for shape in shapes}
    in_turn = zip((by_family[each.family] for each in listed), shapes, strict=True)
    search.large_queue += dict.fromkeys(chain.from_iterable(in_turn))
    steep = _STEEP * search.limits.cpu_seconds * NANOSECONDS
    # One at a time: a second run to the limit would keep its worker from confirming the first.
    for shape in (shape for shape in shapes[:_MOST_STEEP] if shape.expected_work >= steep):
        outcome = search.workers.submit(_run_unanswered, shape)()
        if outcome and outcome.failed:
            search.large_queue.remove(shape)
            _record(search, shape, outcome)
            yield outcome


def _run_unanswered(evaluator: Evaluator, large: LargeCase) -> Outcome | None:
    """Not waiting for the reference. If it passes, the case is run again in its turn."""
    jury, family = evaluator.jury, family_named(evaluator, large.family)
    (input,) = jury.generate([(family, large.seed)])
    case = Case(input, None, origin_of(family, large.seed), recipe=large[:2])
    return next(evaluator.evaluate([case])) if jury.seems_valid(input) else None


def large_cases(search: Search) -> Iterator[Outcome]:
    """Each large family once and, as far as the budget is given, again on further seeds."""
    queue, families = search.large_queue, search.stream.large
    if families:
        seeds = () if search.budget.is_default else count(search.stream.first_seed + SEEDS // 2)
        more = (LargeCase(family.name, seed % SEEDS) for seed in seeds for family in families)
        yield from run_large(search, queue, more)
    ran = {name for name, cases in search.stats.others.items() if cases}
    if search.budget.is_default and (left := {each.family for each in queue} - ran):
        search.notes.append(
            f"{len(left)} of the {len(families)} large families were not run at full size, for "
            "lack of time; --time S gives them a third of S"
        )


def run_large(
    search: Search, queue: deque[LargeCase], more: Iterable[LargeCase] = ()
) -> Iterator[Outcome]:
    """Run `queue` and then `more`, as far as the budget goes. What is not run stays in `queue`."""
    workers, stats, budget, more = search.workers, search.stats, search.budget, iter(more)
    pending: deque[tuple[LargeCase, Callable[[], _Done]]] = deque()
    deadline = time.monotonic() + search.seconds_for(_BACKSTOP_SECONDS, _SHARE_OF_TIME)
    started, spent_seconds = sum(stats.others[family.name] for family in search.stream.large), 0.0

    def has_room() -> bool:
        if budget.is_default:
            share = spent_seconds / workers.size / _DEFAULT_SECONDS
            return share < (_OVERTIME if started < _LEAST_CASES else 1)
        return started < search.most_large

    while not search.is_void() and time.monotonic() < deadline:
        queue += () if queue else islice(more, len(search.stream.large))
        while queue and len(pending) < workers.size + (workers.size > 1) and has_room():
            pending.append((large := queue.popleft(), workers.submit(_run, large)))
            started += 1
        if not pending:
            break
        search.progress(0, None, "running the largest cases")
        large, result = pending.popleft()
        outcome, cpu_seconds, flaw = result()
        spent_seconds += cpu_seconds
        stats.reference_flaw = stats.reference_flaw or flaw
        search.large_tried += large.size is None
        if outcome is None:
            search.large_refused += large.size is None
            if (size := (large.size or _largest_size(search)) // _REFUSED_STEP) > 1:
                queue.append(large._replace(size=size))  # A promise is easier kept when small.
            continue
        _record(search, large, outcome)
        if outcome.failed:
            workers.hold()
            yield outcome
        elif (
            outcome.case.answer is None
            and search.problem.references
            and large.size in _MIDDLE_SIZES
        ):
            queue.appendleft(large._replace(size=_MIDDLE_SIZES[large.size]))
    workers.hold()
    queue.extendleft(large for large, _ in reversed(pending))


def _largest_size(search: Search) -> int:
    return search.problem.spec.largest_size if search.problem.spec else 0


def _run(evaluator: Evaluator, large: LargeCase) -> _Done:
    began, family = time.process_time(), family_named(evaluator, large.family)
    if (case := sized_case(evaluator.jury, family, large.seed, large.size)) is None:
        return _Done(None, time.process_time() - began)
    (outcome,) = evaluator.evaluate([case._replace(recipe=(large.family, large.seed))])
    runs = 1 if case.answer is None else 2  # The reference is taken to be as fast.
    seconds = time.process_time() - began + runs * outcome.run.cpu_seconds
    return _Done(outcome, seconds, evaluator.reference_flaw)


def _record(search: Search, large: LargeCase, outcome: Outcome) -> None:
    search.stats.others[large.family] += 1
    search.stats.reach.add(Reach.of([outcome.case]))
    if outcome.failed:
        return
    search.note_large_pass(outcome)
    if outcome.case.answer is None and large.size is None:
        search.note_unanswered(large, len(outcome.case.input))
