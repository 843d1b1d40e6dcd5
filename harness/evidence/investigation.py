"""From a suspicion to a counterexample: confirm it, shrink it, confirm that, and explain it."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from harness.bench import Bench, Observation, Suspicion
from harness.evidence.confirmation import Confirmed, attest, repeat, repeat_with_slack
from harness.evidence.diagnosis import Findings, examine
from harness.jury.jury import Case
from harness.problem.model import FixedCase
from harness.shrink.strategy import shrink
from harness.workers import Crew


@dataclass(frozen=True)
class Proof:
    confirmed: Confirmed
    findings: Findings | None = None
    notes: tuple[str, ...] = ()


def investigate(
    crew: Crew[Bench], suspicion: Suspicion, shrinking: bool, explaining: bool
) -> Iterator[Proof]:
    """Ever better proofs, so that an interruption loses little. A false suspicion yields a pass."""
    seen = suspicion.observation
    attested = crew.submit(_attested, seen.case, suspicion.fixed)
    shrunk = crew.submit(shrink, suspicion) if shrinking else None
    attested()
    if not seen.verdict.is_blow_up:
        yield Proof(Confirmed(seen, 1, 1))
    trail, notes = shrunk() if shrunk else ([], ())
    confirmed = _first_confirmed(crew, trail, seen)
    if confirmed is None and trail and not (suspicion.cold or seen.verdict.is_costly):
        trail, notes = crew.submit(shrink, suspicion := replace(suspicion, cold=True))()
        confirmed = _first_confirmed(crew, trail, seen)
    if confirmed is None and trail:
        notes = (*notes, "it is not shrunk: no smaller case failed a cold run at the real limits")
    confirmed = confirmed or _original_confirmed(crew, suspicion, explaining)
    yield Proof(confirmed, notes=notes)
    if explaining and confirmed.failed_runs:
        yield Proof(confirmed, crew.submit(examine, confirmed.observation, suspicion.cold)(), notes)


def _original_confirmed(crew: Crew[Bench], suspicion: Suspicion, counting: bool) -> Confirmed:
    seen = suspicion.observation
    if seen.verdict.is_blow_up:
        return crew.submit(repeat_with_slack, seen.case)()
    if counting and not seen.verdict.is_costly:
        return crew.submit(repeat, seen.case, seen)()
    return Confirmed(seen, 1, 1)


def _first_confirmed(
    crew: Crew[Bench], trail: Sequence[Case], seen: Observation
) -> Confirmed | None:
    """The simplest case that fails like `seen` at the real limits, found in ever longer steps.

    Cases that fail only by a stand-in limit get as much time as the real failure took.
    """
    deadline = time.monotonic() + max(1, seen.run.wall_seconds)
    steps = {min(2**power, len(trail)) for power in range(len(trail))}
    for case in (trail[-back] for back in sorted(steps)):
        if time.monotonic() > deadline:
            break
        attested = crew.submit(_attested, case, None)
        if seen.verdict.is_costly:
            confirmed = crew.submit(repeat_with_slack, case)()
        else:
            confirmed = crew.submit(repeat, case)()
        attested()
        if confirmed.observation.fails_like(seen):
            return confirmed
    return None


def _attested(bench: Bench, case: Case, fixed: FixedCase | None) -> None:
    attest(bench.jury, case, fixed)
