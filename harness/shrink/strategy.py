"""Choosing how to shrink, from what the problem offers."""

import time
from typing import NamedTuple

from harness.bench import Bench, Suspicion
from harness.hooks import Shrinker
from harness.jury.guard import from_hook, guarded, to_hook
from harness.jury.jury import Case
from harness.limits import MB
from harness.shrink.reduction import Budget, Reduction
from harness.shrink.suspect import Suspect

HOOK_BUDGET = Budget(runs=3000, candidates=300_000, bytes=4096 * MB)
BACKSTOP_SECONDS = 30
"""The budget counts runs, so that a seed always gives the same result. This is for slow ones."""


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
    notes: list[str] = []
    if shrinker := bench.jury.problem.shrinker:
        with reduction.within(HOOK_BUDGET):
            _follow(shrinker, reduction)
    else:
        from harness.shrink.unaided import (
            shrink_unaided,  # Most of this package, so only if needed.
        )

        notes += shrink_unaided(bench, suspicion, reduction)
    if reduction.timed_out and not suspect.is_costly:
        notes.append(f"shrinking was stopped after {seconds:g} s")
    return Shrunk(suspect.trail, tuple(notes))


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
