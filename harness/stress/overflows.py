"""The stage that looks for an overflow where no answer could show one."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing

from harness.judging.case import Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.generating import admitted_input, origin_of
from harness.judging.undefined_behaviour import OVERFLOWS, Sanitized
from harness.stress.search import Search

_SECONDS = 1.5
_LEAST_CASES = 3


def overflow_check(search: Search) -> Iterator[Outcome]:
    """Run unanswered cases under UBSan. An overflow may be harmless, so it is only a note."""
    if search.unanswered and not search.problem.interactor:
        search.progress(0, None, "looking for overflows")
        search.notes += search.workers.submit(_first_overflow, search.unanswered)()
    return iter(())


def _first_overflow(evaluator: Evaluator, orders: Sequence[tuple[str, int]]) -> list[str]:
    program, deadline = evaluator.runner.program, None
    families = {generator.name: generator for generator in evaluator.stream.generators}
    with closing(Sanitized(program, evaluator.limits, OVERFLOWS)) as sanitized:
        for done, (name, seed) in enumerate(orders if program.language.sanitizable else ()):
            if done >= _LEAST_CASES and deadline and time.monotonic() > deadline:
                break
            input = admitted_input(evaluator.jury, families[name], seed)
            if input is not None and (finding := sanitized.finding(input)):
                origin = origin_of(families[name], seed)
                return [f"it overflows on a case that has no answer ({origin}): {finding}"]
            deadline = deadline or time.monotonic() + _SECONDS  # The build does not count.
    return []
