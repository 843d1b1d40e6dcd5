"""Shrinks a failing input, by the best method that the problem offers.

That is its shrinker hook or else its spec. Without those, it is a generator's recorded choices and,
if a validator can check the result, the bare text. The last resort is to sample the stream for a
smaller failing case. The algorithms themselves are in `inputs/shrinking/`.
"""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from harness.errors import ProblemFault
from harness.hooks import Shrinker
from harness.inputs.shrinking import shrinker
from harness.inputs.shrinking.reduction import LARGE_BYTES, Reduction, ShrinkBudget, size_of
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.parts.hook_calls import from_hook, guarded, to_hook
from harness.settings.limits import MB
from harness.stress.predicate import FailurePredicate

HOOK_BUDGET = ShrinkBudget(runs=3000, candidates=300_000, bytes=4096 * MB)
"""The budget for a problem's shrinker hook."""
BACKSTOP_SECONDS = 30
"""Stops the shrink of a slow program. Budgets count runs, so that a seed fixes the result."""

_SAMPLING_BUDGET = ShrinkBudget(runs=200, candidates=400, bytes=64 * MB)
"""The budget for sampling the stream, which looks at no more than `_SAMPLED_CASES`."""
_SAMPLED_CASES = 200
_MOST_SAMPLED_AT_ONCE = 20
"""The most cases that are generated in one call. Large inputs get fewer: about 1 MB in all."""
_MOST_FAMILIES = 3
"""How many generators are tried for a fixed case, which has none of its own."""
_STALL_SECONDS = 4
"""How long one method may go without progress, if there is another to try."""
_TOKENS_AT_A_GLANCE = 50
"""An input of at most this many tokens is small enough to read."""
_ONLY_SAMPLED = "this is the smallest failing case seen; with a --validator it could be shrunk"
_ONLY_REPLAYED = "it was shrunk within the generator's bounds; a --validator may allow more"


class Shrunk(NamedTuple):
    """The result of a shrink, which no cold run at the real limits has seen yet."""

    trail: Sequence[Case] = ()
    """Ever simpler cases that failed."""
    notes: tuple[str, ...] = ()


def shrink_failure(
    evaluator: Evaluator, failure: Outcome, usual_seconds: float = 0, seconds: float | None = None
) -> Shrunk:
    """Shrinks the failing case for at most `seconds`, in a worker.

    `usual_seconds` is the median case's CPU time, which matters only to a TLE or an MLE.
    """
    predicate = FailurePredicate(evaluator, failure, usual_seconds)
    is_costly = failure.verdict.is_costly
    if seconds is None:
        if is_costly:
            # Even under a lowered limit such candidates are slow, and the report should be prompt.
            seconds = max(1, evaluator.limits.cpu_seconds)
        else:
            seconds = BACKSTOP_SECONDS

    # The predicate completes each candidate, so the shrink starts from what was completed.
    start = failure.case.draft or failure.case.input
    reduction = Reduction(start, predicate, time.monotonic() + seconds)
    notes = shrink(evaluator, failure.case, reduction, is_costly)
    if reduction.timed_out and not is_costly:
        notes += (f"shrinking was stopped after {seconds:g} s",)
    return Shrunk(predicate.trail, notes)


def shrink(
    evaluator: Evaluator, case: Case, reduction: Reduction, is_costly: bool
) -> tuple[str, ...]:
    """Runs `reduction` to its end. Returns notes on what kept the result from being smaller."""
    hook = evaluator.jury.problem.shrinker
    if hook is None:
        return tuple(_shrink_views(evaluator, case, reduction, is_costly))
    with reduction.within(HOOK_BUDGET):
        _follow_hook(hook, reduction)
    return ()


def _follow_hook(hook: Shrinker, reduction: Reduction) -> None:
    """Shrinks greedily: takes the hook's first candidate that fails, and restarts from it."""
    candidates = None
    while True:
        with guarded("the shrinker", reduction.best):
            if candidates is None:
                candidates = map(from_hook, hook(to_hook(reduction.best)))
            candidate = next(candidates, None)
        if candidate is None:
            return
        if not reduction.has_tried(candidate) and reduction.attempt(candidate):
            candidates = None
        reduction.spend(0)  # Charges nothing, but ends the shrink if its time or budget is gone.


def _shrink_views(
    evaluator: Evaluator, case: Case, reduction: Reduction, is_costly: bool
) -> list[str]:
    """Shrinks by the spec, a generator's choices or the bare text. Returns notes."""
    from harness.inputs.text.view import TextView  # The views are slow to import.

    problem = evaluator.jury.problem
    if problem.spec:
        shrinker.shrink(problem.spec.view(reduction))
        return []

    if problem.is_validated and len(reduction.best) > LARGE_BYTES:
        # Which method suits is not known, and on a large input each try is slow.
        with reduction.while_progressing(_STALL_SECONDS):
            shrinker.shrink(TextView(reduction))
        if _tokens_in(reduction.best) <= _TOKENS_AT_A_GLANCE:
            return []

    # Without a validator there is no other method to turn to, so this one is not cut short.
    stall_seconds = _STALL_SECONDS if problem.is_validated else math.inf
    with reduction.while_progressing(stall_seconds):
        replayed = _use_generators(evaluator, case.position, reduction)
    if problem.is_validated:
        shrinker.shrink(TextView(reduction))
        return []

    if not replayed:
        return [_ONLY_SAMPLED]
    is_large = _tokens_in(reduction.best) > _TOKENS_AT_A_GLANCE
    if is_large and not is_costly:
        return [_ONLY_REPLAYED]
    return []


def _tokens_in(input: bytes) -> int:
    tokens, _bytes = size_of(input)
    return tokens


def _use_generators(evaluator: Evaluator, position: int | None, reduction: Reduction) -> bool:
    """Shrinks a generator's choices, or else samples the stream. True if it did the former."""
    from harness.inputs.choices.view import ChoicesView
    from harness.judging.parts.generator_replay import replaying

    stream = evaluator.stream
    if not stream.generators:
        return False
    first = max(position or 0, len(stream.fixed))
    # A fixed case has no generator of its own, but any may make a smaller one that fails.
    is_generated = position == first
    if is_generated:
        family_count = 1
    else:
        family_count = min(_MOST_FAMILIES, len(stream.generators))
    for generator, seed in map(stream.order, range(first, first + family_count)):
        with replaying(evaluator.jury.built, generator.part, seed) as replay:
            if replay:
                view = ChoicesView(replay, reduction)
                shrinker.shrink(view)
                if view.has_recording:
                    return True

    with reduction.within(_SAMPLING_BUDGET):
        _keep_smallest(evaluator, range(first, first + _SAMPLED_CASES), reduction)
    return False


def _keep_smallest(evaluator: Evaluator, positions: range, reduction: Reduction) -> None:
    """Tries each of the stream's cases at `positions` that is smaller than the best so far."""
    at_once = max(1, min(_MOST_SAMPLED_AT_ONCE, MB // (1 + len(reduction.best))))
    for start in range(0, len(positions), at_once):
        orders = [*map(evaluator.stream.order, positions[start : start + at_once])]
        try:
            inputs = evaluator.jury.generate(orders)
        except ProblemFault:
            return  # The search would never have come this far, so the failure in hand stands.
        for data in sorted(inputs, key=size_of):
            reduction.spend(1, len(data))
            if size_of(data) < size_of(reduction.best):
                reduction.attempt(data)
