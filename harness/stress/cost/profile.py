"""Says why a case is slow: the hottest lines, how the work grows, and what the input is like."""

from harness.judging.cases.case import Case
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.results.stress import CostProfile, Growth, HotLine
from harness.stress.search import Search

READABLE_BYTES = 1000
"""A longer input is described, and not shown."""

_PROFILED_SHARE = 1 / 8
"""The share of the time limit at which a profiling run is stopped, within the next two bounds."""
_LEAST_PROFILED_WORK = 12 * 10**7  # About 0.12 s.
_MOST_PROFILED_WORK = 3 * 10**8  # About 0.3 s.


def hot_lines(evaluator: Evaluator, input: bytes) -> tuple[HotLine, ...]:
    """Profiles the start of a run, and returns the source lines with the most work."""
    cap = round(_PROFILED_SHARE * evaluator.limits.cpu_seconds * NANOSECONDS)
    return evaluator.work.hot_lines(input, max(_LEAST_PROFILED_WORK, min(cap, _MOST_PROFILED_WORK)))


def profile_of(
    search: Search, case: Case, lines: tuple[HotLine, ...], growth: Growth | None
) -> CostProfile:
    """Assembles a `CostProfile`, with an outline of the input if that is too long to show."""
    if len(case.input) <= READABLE_BYTES:
        return CostProfile(lines, growth)
    from harness.inputs.text.structure import describe_text  # The guesser is slow to import.

    spec = search.problem.spec
    if spec:
        description = spec.describe(case.input).split("; ")
    else:
        description = describe_text(case.input)

    is_from_stream = case.position is not None
    origin = None
    if case.recipe or (is_from_stream and not search.stream.fixed_case(case)):
        origin = case.origin  # It was generated, so the reader can make it again.
    return CostProfile(lines, growth, tuple(description), origin)
