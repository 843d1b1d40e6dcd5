"""Describing the costliest pass, if its author should know of it."""

from harness.judging.cases.case import Case
from harness.results.stress import KEPT_BYTES, CaseResult, CostlyCase
from harness.results.verdict import Run, Verdict
from harness.stress.cost.profile import hot_lines, profile_of
from harness.stress.cost.scaling import growth_of
from harness.stress.diagnosis import explained
from harness.stress.search import Search
from harness.stress.stats import is_near_limits

_TELLING_RATIO = 10
_TELLING_SECONDS = 0.005


def costly_case(search: Search) -> CostlyCase | None:
    """One that came near a limit or, where a mutator hook keeps cases alike, far above the rest."""
    stats = search.stats
    slowest, found = stats.slowest, stats.costliest
    if slowest and stats.slowest_case and is_near_limits(slowest, search.limits):
        return _described(search, stats.slowest_case, slowest, near=True)
    if found is None:
        return None
    cpu, peak = found.run.cpu_seconds, found.run.peak_bytes
    stands_out = (
        search.stats.baseline.ratio(cpu, peak) >= _TELLING_RATIO and cpu >= _TELLING_SECONDS
    )
    near = is_near_limits(found.run, search.limits)
    if near or (stands_out and search.problem.mutator):
        return _described(search, found.case, found.run, near)
    return None


def _described(search: Search, case: Case, costs: Run | CaseResult, near: bool) -> CostlyCase:
    cpu, peak = costs.cpu_seconds, costs.peak_bytes
    workers, profile = search.workers, None
    if search.can_rerun_slowest() and not search.problem.interactor:
        search.progress(0, None, "profiling the costliest case")
        lines, growth = workers.submit(hot_lines, case.input), workers.submit(growth_of, case)
        profile = profile_of(search, case, lines(), growth())
    facts = tuple(explained(search.problem, case.input, Verdict.TLE))
    ratio = search.stats.baseline.ratio(cpu, peak)
    return CostlyCase(
        case.input[:KEPT_BYTES], ratio, cpu, peak, facts, profile=profile, near_limit=near
    )
