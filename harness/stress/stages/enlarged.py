"""The stage that makes large cases by repeating small good ones.

It is for problems whose large families are mostly illegal, or nearly all have one answer. Ways of
repeating are compared at small sizes, and the costliest are run at the full size.
"""

import math
from collections.abc import Iterator

from harness.judging.cases.case import Outcome
from harness.judging.evaluation.work import NANOSECONDS
from harness.judging.jury.references import SMALL_CASE_SECONDS, patience_seconds
from harness.stress.clock import Allowance
from harness.stress.cost.growth import SMALL_WORK
from harness.stress.exploring.archive import Scores
from harness.stress.exploring.feedback import CountedWork, Feedback, Length, TimeAndMemory
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import BLANK, Enlarge, Specimen
from harness.stress.search import Search
from harness.stress.stages import largest, mutants, near_limit

_FAMILY = "enlarged"
_ORIGIN = "made by repeating a small legal case"
_SIZES = (100, 1000)
"""The small sizes at which ways of repeating are compared."""
_CLIMBING_SHARE = 1 / 2
"""The share of the stage's time that goes to those comparisons."""
_CLIMBING_RUNS_PER_CASE = 20
"""Runs at the first size, for each full-size case allowed."""
_RUNS_DIVISOR = 10
"""Each size gets this many times fewer runs than the last, as it is that many times larger."""
_RUNS_PER_ROUND = 4
_FINALISTS = 8
"""How many of the best ways go on to the next size."""
_PARTS_BY_LENGTH = 8
"""The most generated inputs that are picked as parts for their spread of lengths."""
_LONGEST_PART_BYTES = 1000
"""The longest input to repeat, unless none is that short."""
_ANSWER_SHARE = 1 / 10
"""The most of the search's time that a brute force may spend on one answer."""


def comes_first(search: Search) -> bool:
    """Whether to run before `largest`, most of whose cases would be illegal and made in vain."""
    return _is_possible(search) and mutants.are_few_legal(search)


def comes_later(search: Search) -> bool:
    """Whether to run after `largest`, as answers hardly vary or most families were refused."""
    if not _is_possible(search) or mutants.are_few_legal(search):
        return False
    large = search.stats.large
    are_most_refused = 2 * len(large.refused) > len(large.tried)
    return search.stats.usual_answer is not None or are_most_refused


def _is_possible(search: Search) -> bool:
    """Whether repeated inputs can be validated, and the user wants large cases."""
    problem = search.problem
    # A user who has left out all of a spec's large families wants no large case.
    wants_large = problem.spec is None or bool(search.stream.large)
    return problem.is_validated and wants_large and not problem.mutator


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    if allowance.cases <= 0:
        return
    parts = _parts(search)
    if not parts:
        return
    finalists: list[Specimen] = []
    yield from _climb(search, parts, finalists, allowance.first(_CLIMBING_SHARE))
    if not finalists:
        return

    feedback = TimeAndMemory(_answer_seconds(search))
    exploration = Exploration(search, Enlarge(_ORIGIN, None, parts), feedback, _FAMILY)
    exploration.archive.add(BLANK, Scores(0, {}))
    # The costliest may overrun the allowance: without it, a pass says nothing of the speed.
    if search.clock.seconds_left:
        yield from exploration.explore(
            Allowance(deadline=math.inf, cases=1), Patience(), finalists[:1]
        )
    rest = Allowance(allowance.deadline, allowance.cases - 1)
    if search.budget.is_default and _is_near_limit(search, exploration):
        search.clock.follow(near_limit.LEAD, near_limit.SECONDS)
        rest = Allowance(search.clock.deadline, rest.cases)
    yield from exploration.explore(rest, Patience(), finalists[1:_FINALISTS])

    passes = [specimen.case for specimen in exploration.archive.items if specimen.enlargement]
    if passes:
        # The costliest goes first, as the stage `sanitizers` may have time for only a few.
        search.stats.large.passes.insert(0, passes[0])
    if passes and search.problem.spec:
        search.stats.large.has_full_size |= search.stats.reach.has_full_size(search.problem.spec)


def _climb(
    search: Search, parts: list[bytes], finalists: list[Specimen], allowance: Allowance
) -> Iterator[Outcome]:
    """Explores at each small size in turn, and yields any failures.

    Its other result goes into `finalists`: each size's best specimens are put at the front.
    """
    feedback: Feedback = Length()
    if search.counts_work:
        feedback = CountedWork(SMALL_WORK, _RUNS_PER_ROUND)
    runs = _CLIMBING_RUNS_PER_CASE * allowance.cases
    for sizes_done, size in enumerate(_SIZES):
        exploration = Exploration(search, Enlarge(_ORIGIN, size, parts), feedback)
        exploration.archive.add(BLANK, Scores(0, {}))
        sizes_left = len(_SIZES) - sizes_done
        deadline = allowance.first(1 / sizes_left).deadline
        size_allowance = Allowance(deadline, runs // _RUNS_DIVISOR**sizes_done)
        yield from exploration.explore(size_allowance, Patience(), finalists[:_FINALISTS])
        found = [specimen for specimen in exploration.archive.items if specimen.enlargement]
        finalists[:] = _distinct(found + finalists)
        if exploration.archive.record >= feedback.goal:
            return  # Larger sizes would tell no more of them apart.


def _distinct(specimens: list[Specimen]) -> list[Specimen]:
    """Keeps the first specimen of each way of enlarging, whatever its size."""
    ways: dict[tuple[bytes, int], Specimen] = {}
    for specimen in specimens:
        assert specimen.enlargement
        ways.setdefault((specimen.enlargement.part, specimen.enlargement.seed), specimen)
    return list(ways.values())


def _parts(search: Search) -> list[bytes]:
    """Returns small legal inputs to repeat, among them the shortest, which often is one row."""
    _, generated = search.starts(_LONGEST_PART_BYTES)
    by_length = sorted(dict.fromkeys(generated), key=len)
    step = 1 + len(by_length) // _PARTS_BY_LENGTH
    inputs = [*search.stats.grown, *mutants.starts(search), *by_length[::step]]
    inputs = list(dict.fromkeys(inputs))
    return [input for input in inputs if len(input) <= _LONGEST_PART_BYTES] or inputs


def _answer_seconds(search: Search) -> float:
    """Returns how long the references get for a large case: little, if all have been too slow."""
    if search.problem.has_accepted_references:
        return patience_seconds(search.problem)
    if all(pace.failures for pace in search.paces):
        return SMALL_CASE_SECONDS
    return min(patience_seconds(search.problem), _ANSWER_SHARE * search.clock.seconds)


def _is_near_limit(search: Search, exploration: Exploration) -> bool:
    near_seconds = largest.NEAR_THE_LIMIT * search.limits.cpu_seconds
    return exploration.archive.record >= near_seconds * NANOSECONDS
