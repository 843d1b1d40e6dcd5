"""Running a submission on one batch of cases, up to its first failure."""

import heapq
import time
from dataclasses import dataclass

from harness.bench import Bench, Observation
from harness.jury.jury import Case
from harness.limits import MB
from harness.results import CaseResult
from harness.search.batches import Batch

_LARGEST_CLIMBING_BYTES = MB


@dataclass(frozen=True)
class Sweep(Batch):
    failure: Observation | None
    """On the last case done. A cold run has shown it, unless it is a TLE or an MLE."""
    why_cold: str | None
    median_cpu_seconds: float
    median_peak_bytes: int
    slowest: CaseResult | None
    """Of the passes."""
    costliest: list[tuple[float, int, Case]]
    """CPU seconds and peak bytes of the passes from which a search by cost might start."""
    passes: list[CaseResult]
    """Those on fixed cases."""


def sweep(bench: Bench, indices: range) -> Sweep:
    began, cold_before = time.monotonic(), bench.runner.cold_seconds
    cases = bench.cases(indices)
    seen: list[Observation] = []
    for index, quick in zip(indices, bench.quick(cases), strict=True):
        seen.append(bench.checked(quick) if _in_doubt(bench, index, quick) else quick)
        too_long = not bench.runner.is_warm and time.monotonic() - began > 1
        if seen[-1].failed or too_long:
            break
    done = indices[: len(seen)]
    audit_seconds = bench.runner.cold_seconds - cold_before if bench.runner.is_warm else 0
    times = [observation.run.cpu_seconds for observation in seen]
    passed = times[: len(seen) - seen[-1].failed]
    slowest = passed.index(max(passed)) if passed else None
    fixed = range(done.start, min(done.stop, len(bench.stream.fixed)))
    return Sweep(
        done=done,
        seconds=time.monotonic() - began - audit_seconds,
        size_bytes=sum([len(case.input) + len(case.answer) for case in cases]),
        failure=seen[-1] if seen[-1].failed else None,
        why_cold=bench.runner.why_cold,
        median_cpu_seconds=sorted(times)[len(seen) // 2],
        median_peak_bytes=sorted([each.run.peak_bytes for each in seen])[len(seen) // 2],
        slowest=None if slowest is None else case_result(bench, done[slowest], seen[slowest]),
        costliest=_costliest(seen) if bench.jury.problem.mutator else [],
        passes=[
            case_result(bench, i, o) for i, o in zip(fixed, seen, strict=False) if not o.failed
        ],
    )


def case_result(bench: Bench, index: int, observation: Observation) -> CaseResult:
    run = observation.run
    origin = bench.stream.origin(index)
    return CaseResult(index + 1, origin, observation.verdict, run.cpu_seconds, run.peak_bytes)


def _in_doubt(bench: Bench, index: int, warm: Observation) -> bool:
    """Which passes are audited depends on the index alone, so it is the same in every run."""
    if warm.failed:
        return warm.failed_outright
    return index % bench.runner.program.language.audit_every == 0


def _costliest(seen: list[Observation]) -> list[tuple[float, int, Case]]:
    costs = [
        (each.run.cpu_seconds, each.run.peak_bytes, each.case)
        for each in seen
        if not each.failed and len(each.case.input) <= _LARGEST_CLIMBING_BYTES
    ]
    return heapq.nlargest(3, costs) + heapq.nlargest(1, costs, key=lambda cost: cost[1])
