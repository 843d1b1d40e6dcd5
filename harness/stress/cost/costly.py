"""Describes the costliest pass, if it is costly enough for the program's author to be told."""

from harness.judging.cases.case import Case
from harness.results.stress import KEPT_BYTES, CaseResult, CostlyCase
from harness.results.verdict import Run, Verdict
from harness.stress.cost.profile import hot_lines, profile_of
from harness.stress.cost.scaling import growth_of
from harness.stress.diagnosis import explained
from harness.stress.search import Search
from harness.stress.stats import is_near_limits

_OUTLIER_RATIO = 10
"""How many times the median a pass must cost to stand out."""
_ABOVE_NOISE_SECONDS = 0.005
"""A quicker pass never stands out, whatever its ratio."""


def costly_case(search: Search) -> CostlyCase | None:
    """Returns the pass that came near a limit, if any did.

    A mutator hook keeps cases alike, so with one, a pass far above the median is returned too.
    """
    stats = search.stats
    slowest, costliest = stats.slowest, stats.costliest
    if slowest and stats.slowest_case and is_near_limits(slowest, search.limits):
        return _describe(search, stats.slowest_case, slowest, is_near=True)
    if costliest is None:
        return None

    cpu, peak = costliest.run.cpu_seconds, costliest.run.peak_bytes
    stands_out = (
        search.stats.baseline.ratio(cpu, peak) >= _OUTLIER_RATIO and cpu >= _ABOVE_NOISE_SECONDS
    )
    is_near = is_near_limits(costliest.run, search.limits)
    if is_near or (stands_out and search.problem.mutator):
        return _describe(search, costliest.case, costliest.run, is_near)
    return None


def _describe(search: Search, case: Case, costs: Run | CaseResult, is_near: bool) -> CostlyCase:
    cpu, peak = costs.cpu_seconds, costs.peak_bytes
    profile = None
    if search.can_rerun_slowest() and not search.problem.interactor:
        search.progress(0, None, "profiling the costliest case")
        lines_task = search.workers.submit(hot_lines, case.input)
        growth_task = search.workers.submit(growth_of, case)
        profile = profile_of(search, case, lines_task(), growth_task())

    facts = tuple(explained(search.problem, case.input, Verdict.TLE))
    ratio = search.stats.baseline.ratio(cpu, peak)
    return CostlyCase(
        case.input[:KEPT_BYTES], ratio, cpu, peak, facts, profile=profile, near_limit=is_near
    )
