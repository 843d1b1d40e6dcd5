"""The stage that finds where the answer jumps as one number changes, and tries both sides of it.

A `<` for a `<=` shows on one value in millions, which no random case of large numbers hits.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.rng import Rng
from harness.stress.batches import Batch, Dealer
from harness.stress.clock import Allowance
from harness.stress.search import Search

if TYPE_CHECKING:
    from harness.inputs.spec import OneNumber

_FAMILY = "thresholds"
_ORIGIN = "a value at which the answer jumps"
_SHARE_OF_GIVEN = 1 / 2
"""The chance of starting from a sample or a user's case, rather than a generated one."""
_NUMBERS_PER_START = 4
"""How many numbers of one start are bisected. Each gives at most two cases."""
_MOST_CASES_PER_START = 2 * _NUMBERS_PER_START
_CANDIDATES_PER_START = 3
"""A generated start is the longest of this many draws."""
_LONGEST_BYTES = 400
"""The longest start. Each step of a bisection has the references answer one."""
_MOST_HALVINGS = 70
"""Caps a bisection. It is enough for any range of 64-bit integers."""


@dataclass(frozen=True)
class _ThresholdBatch(Batch):
    """The outcomes from a range of starts."""

    outcomes: list[Outcome]
    """Only the last may have failed."""


def applies(search: Search) -> bool:
    problem = search.problem
    has_answers = search.stream.generators and problem.references and not problem.interactor
    return bool(has_answers and problem.spec and problem.spec.has_wide_integers)


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    given, generated = search.starts(_LONGEST_BYTES)
    if not (given or generated):
        return

    def submit(indices: range) -> Callable[[], _ThresholdBatch]:
        return search.submit(_try_starts, indices, given, generated, allowance.deadline)

    indices = range(allowance.cases // _MOST_CASES_PER_START)
    for batch in Dealer(search.workers).batches(submit, indices, allowance.deadline):
        for outcome in batch.outcomes:
            search.stats.add_other(outcome, _FAMILY)
            if outcome.failed:
                search.workers.hold()
                yield outcome


def _try_starts(
    evaluator: Evaluator,
    indices: range,
    given: Sequence[bytes],
    generated: Sequence[bytes],
    deadline: float,
) -> _ThresholdBatch:
    """Tries the starts with these `indices` in a worker, up to the first failure.

    Each start is seeded by its index, so the size of the batches changes nothing.
    """
    began = time.monotonic()
    outcomes: list[Outcome] = []
    for index in indices:
        rng = Rng(evaluator.stream.first_seed + index)
        start = _pick_start(evaluator, given, generated, rng)
        for case in _cases_from(evaluator, start, rng, deadline):
            outcomes += evaluator.evaluate([case])
            if outcomes[-1].failed:
                done = range(indices.start, index + 1)
                return _ThresholdBatch(done, seconds=0, size_bytes=0, outcomes=outcomes)
    return _ThresholdBatch(indices, time.monotonic() - began, size_bytes=0, outcomes=outcomes)


def _pick_start(
    evaluator: Evaluator, given: Sequence[bytes], generated: Sequence[bytes], rng: Rng
) -> bytes:
    """Returns a given case or a mutant of one, or else the longest of a few generated ones."""
    jury = evaluator.jury
    assert jury.problem.spec is not None
    if generated and not (given and rng.chance(_SHARE_OF_GIVEN)):
        return max((rng.choice(generated) for _ in range(_CANDIDATES_PER_START)), key=len)
    original = rng.choice(given)
    mutant = jury.problem.spec.mutate(original, rng)
    if len(mutant) <= _LONGEST_BYTES and jury.seems_valid(mutant):
        return mutant
    return original


def _cases_from(evaluator: Evaluator, input: bytes, rng: Rng, deadline: float) -> Iterator[Case]:
    """Yields the cases on both sides of a jump, for a few random numbers of `input`."""
    spec = evaluator.jury.problem.spec
    assert spec is not None
    if time.monotonic() > deadline:
        return
    start = evaluator.case_for(input, _ORIGIN, patient=False)
    if start is None or start.answer is None:
        return
    for _ in range(_NUMBERS_PER_START):
        if time.monotonic() >= deadline:
            return
        number = spec.one_number(start.input, rng)
        if number:
            yield from _both_sides(evaluator, start, number, rng, deadline)


def _both_sides(
    evaluator: Evaluator, start: Case, number: "OneNumber", rng: Rng, deadline: float
) -> list[Case]:
    """Bisects on one number, and returns the cases at two adjacent values whose answers differ.

    Each step keeps the half over which the answer changes more. Turning invalid counts as the
    largest change, and then only the valid side is returned. The list is empty if no jump is found.
    """

    def case_at(value: int) -> Case | None:
        input = number.input_with(value)
        if input is None:
            return None
        return evaluator.case_for(input, _ORIGIN, patient=False)

    near, far = number.value, number.other
    at_near: Case | None = start
    at_far = case_at(far)
    for _ in range(_MOST_HALVINGS):
        is_unanswered = any(case and case.answer is None for case in (at_near, at_far))
        if is_unanswered or not _answer_distance(at_near, at_far) or time.monotonic() > deadline:
            break
        if abs(far - near) == 1:
            return [case for case in (at_near, at_far) if case]

        middle = (near + far) // 2
        at_middle = case_at(middle)
        near_change = _answer_distance(at_near, at_middle)
        far_change = _answer_distance(at_middle, at_far)
        if near_change > far_change or (near_change == far_change and rng.chance(0.5)):
            far, at_far = middle, at_middle
        else:
            near, at_near = middle, at_middle
    return []


def _answer_distance(first: Case | None, second: Case | None) -> float:
    """Returns the sum of the differences between two answers' numbers.

    It is infinite if they differ in anything else, or if just one case is invalid (None).
    """
    if first is None and second is None:
        return 0
    if first is None or second is None:
        return math.inf

    first_tokens = (first.answer or b"").split()
    second_tokens = (second.answer or b"").split()
    try:
        pairs = zip(first_tokens, second_tokens, strict=True)
        return sum(_token_distance(a, b) for a, b in pairs if a != b)
    except (ValueError, OverflowError):
        return math.inf


def _token_distance(first: bytes, second: bytes) -> float:
    try:
        return abs(int(first) - int(second))  # A float would lose a step between huge integers.
    except ValueError:
        distance = abs(float(first) - float(second))
        return math.inf if math.isnan(distance) else distance
