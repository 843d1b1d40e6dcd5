"""Choosing how to shrink, from what the problem offers."""

import time
from typing import NamedTuple

from harness.bench import Bench, Suspicion
from harness.hooks import Shrinker
from harness.jury.jury import Case
from harness.jury.parts import from_hook, guarded, to_hook
from harness.limits import MB
from harness.shrink.choices.passes import shrink_choices
from harness.shrink.choices.replays import replaying
from harness.shrink.reduction import Budget, Reduction, size_of
from harness.shrink.sampling import keep_smallest
from harness.shrink.suspect import Suspect
from harness.shrink.text.passes import shrink_text

HOOK_BUDGET = Budget(runs=3000, candidates=300_000, bytes=4096 * MB)
BACKSTOP_SECONDS = 30
"""The budget counts runs, so that a seed always gives the same result. This is for slow ones."""

_SAMPLING_BUDGET = Budget(runs=200, candidates=400, bytes=64 * MB)
_MOST_FAMILIES = 3
_TOKENS_AT_A_GLANCE = 50
_ONLY_SAMPLED = "this is the smallest failing case seen; with a --validator it could be shrunk"
_ONLY_REPLAYED = "it was shrunk within the generator's bounds; a --validator may allow more"


class Shrunk(NamedTuple):
    trail: list[Case]
    """Ever simpler cases that failed. No cold run at the real limits has seen them yet."""
    notes: tuple[str, ...] = ()


def shrink(bench: Bench, suspicion: Suspicion) -> Shrunk:
    failure = suspicion.observation
    if suspicion.cold:
        bench.runner.go_cold("its warm and cold runs differ")
    suspect = Suspect(bench, failure, suspicion.usual_seconds)
    seconds = max(1, bench.runner.limits.cpu_seconds) if suspect.is_costly else BACKSTOP_SECONDS
    reduction = Reduction(failure.case.input, suspect.fails_on, time.monotonic() + seconds)
    notes = []
    if shrinker := bench.jury.problem.shrinker:
        with reduction.within(HOOK_BUDGET):
            _follow(shrinker, reduction)
    else:
        replayed = _use_generators(bench, suspicion.index, reduction)
        if bench.jury.problem.validator:
            shrink_text(reduction)
        elif not replayed:
            notes.append(_ONLY_SAMPLED)
        elif size_of(reduction.best)[0] > _TOKENS_AT_A_GLANCE and not suspect.is_costly:
            notes.append(_ONLY_REPLAYED)
    if reduction.timed_out and not suspect.is_costly:
        notes.append(f"shrinking was stopped after {seconds:g} s")
    return Shrunk(suspect.trail, tuple(notes))


def _use_generators(bench: Bench, index: int | None, reduction: Reduction) -> bool:
    """Shrink through a generator, or else sample the stream. True if the former worked."""
    stream = bench.stream
    if not stream.generators:
        return False
    first = max(index or 0, len(stream.fixed))
    # A fixed case has no generator of its own, but any may make a smaller one that fails.
    families = 1 if index == first else min(_MOST_FAMILIES, len(stream.generators))
    for generator, seed in map(stream.order, range(first, first + families)):
        with replaying(bench.jury.panel, generator.part, seed) as replay:
            if replay and shrink_choices(replay, reduction):
                return True
    with reduction.within(_SAMPLING_BUDGET):
        keep_smallest(bench, first, reduction)
    return False


def _follow(shrinker: Shrinker, reduction: Reduction) -> None:
    """Take the first simpler input that fails, and start again from it."""
    candidates = None
    while True:
        with guarded("the shrinker", reduction.best):
            candidates = candidates or map(from_hook, shrinker(to_hook(reduction.best)))
            candidate = next(candidates, None)
        if candidate is None:
            return
        if not reduction.has_tried(candidate) and reduction.attempt(candidate):
            candidates = None
        reduction.spend(0)
