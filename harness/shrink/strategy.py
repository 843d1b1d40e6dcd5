"""Choosing how to shrink, from what the problem offers."""

import time
from contextlib import suppress
from typing import NamedTuple

from harness.bench import Bench, Suspicion
from harness.hooks import Shrinker
from harness.jury import Case
from harness.parts import from_hook, guarded, to_hook
from harness.shrink.reduction import Reduction, Spent
from harness.shrink.suspect import Suspect

MOST_RUNS = 3000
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
    reduction = Reduction(
        failure.case.input, suspect.fails_on, MOST_RUNS, time.monotonic() + seconds
    )
    with suppress(Spent):
        if shrinker := bench.jury.problem.shrinker:
            _follow(shrinker, reduction)
    cut_short = reduction.timed_out and not suspect.is_costly
    notes = (f"shrinking was stopped after {seconds:g} s",) if cut_short else ()
    return Shrunk(suspect.trail, notes)


def _follow(shrinker: Shrinker, reduction: Reduction) -> None:
    """Take the first simpler input that fails, and start again from it."""
    candidates = None
    while True:
        with guarded("the shrinker", reduction.best):
            candidates = candidates or map(from_hook, shrinker(to_hook(reduction.best)))
            candidate = next(candidates, None)
        if candidate is None:
            return
        if reduction.attempt(candidate):
            candidates = None
