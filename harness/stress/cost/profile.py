"""Saying why a case is slow: the hottest lines, how the work grows, and what the input is like."""

from harness.judging.cases.case import Case
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.results.stress import CostProfile, Growth, HotLine
from harness.stress.search import Search

READABLE_BYTES = 1000
"""A longer input is described, and not shown."""

_PROFILED_SHARE = 1 / 8
_LEAST_PROFILED_WORK = 12 * 10**7
_MOST_PROFILED_WORK = 3 * 10**8


def hot_lines(evaluator: Evaluator, input: bytes) -> tuple[HotLine, ...]:
    cap = round(_PROFILED_SHARE * evaluator.limits.cpu_seconds * NANOSECONDS)
    return evaluator.work.hot_lines(input, max(_LEAST_PROFILED_WORK, min(cap, _MOST_PROFILED_WORK)))


def profile_of(
    search: Search, case: Case, lines: tuple[HotLine, ...], growth: Growth | None
) -> CostProfile:
    if len(case.input) <= READABLE_BYTES:
        return CostProfile(lines, growth)
    from harness.inputs.text.structure import describe_text  # The guesser is slow to import.

    spec = search.problem.spec
    if spec:
        description = spec.describe(case.input).split("; ")
    else:
        description = describe_text(case.input)
    generated = case.recipe or (case.position is not None and not search.stream.fixed_case(case))
    return CostProfile(lines, growth, tuple(description), case.origin if generated else None)
