"""Trying a batch of edits on the cases at hand, in a worker."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby

from harness.edits.edit import Edit
from harness.fixing.batches import Batch
from harness.fixing.bench import Bench
from harness.judging.cases.case import Case
from harness.judging.evaluation.edited_builds import (
    BuildFailed,
    EditedBuild,
    LoneBuild,
    Order,
    SharedBuild,
)
from harness.judging.evaluation.edited_runs import RunJudge
from harness.judging.jury.jury import Jury

_FIRST_PASSES = 40
_MOST_OF_A_KIND = 150
"""Beyond that, the proof's own cases are cheaper, as it runs them without a schema."""
_MOST_AT_ONCE = 32
_REPEATS = 12


@dataclass
class Findings:
    """What a batch came to."""

    candidate: Edit | None = None
    """The first edit that passes every case at hand."""
    untried: Sequence[Edit] = ()
    """Those after the candidate, or for which there was no time."""
    scores: dict[Edit, int] = field(default_factory=dict)
    """How many scored cases an edit mends, if that is most, and it breaks no first passing one."""
    tried: int = 0
    is_unbuilt: bool = False
    """Its schema did not build, and the errors did not say which edit is to blame."""


def try_batch(
    worker: tuple[Jury, Bench], batch: Batch, refuting: Sequence[Case], deadline: float
) -> Findings:
    """`refuting` are the cases on which earlier candidates failed."""
    jury, bench = worker
    trial = _Trial(jury, bench, refuting, deadline)
    program, limits = bench.built.program, bench.built.limits
    if batch.is_shared:
        groups = [batch.edits]
    else:
        groups = [[edit] for edit in batch.edits]
    untried: list[Edit] = []
    for edits in groups:
        if trial.is_over:
            untried += edits
            continue
        build: EditedBuild
        try:
            if batch.is_shared:
                build = SharedBuild(program, bench.sites, edits, limits, deadline)
            else:
                build = LoneBuild(program, edits[0], limits)
        except BuildFailed:
            trial.findings.is_unbuilt = batch.is_shared
            continue
        with closing(build):
            untried += trial.try_edits(build)
    trial.findings.untried = untried
    return trial.findings


class _Trial:
    def __init__(self, jury: Jury, bench: Bench, refuting: Sequence[Case], deadline: float) -> None:
        self.findings = Findings()
        self._judge = RunJudge(jury)
        self._bench = bench
        self._deadline = deadline
        failing, passing = bench.evidence.failing, bench.evidence.passing
        self._first_passes = passing[:_FIRST_PASSES]
        self._scored = bench.evidence.scored
        self._others = [
            *refuting,
            *_repeats(bench),
            *_spread(failing),
            *_spread(passing[_FIRST_PASSES:]),
        ]

    @property
    def is_over(self) -> bool:
        return self.findings.candidate is not None or time.monotonic() > self._deadline

    def try_edits(self, build: EditedBuild) -> Sequence[Edit]:
        """Returns those that are left untried."""
        gate = self._bench.gate
        limits = self._bench.limits_for(gate)
        orders = [self._order(edit, gate) for edit in build.edits]
        for place, run in enumerate(build.runs(orders, limits)):
            self.findings.tried += 1
            edit = build.edits[place]
            if self._judge.is_right(gate, run, limits) and self._passes_the_rest(build, edit):
                self.findings.candidate = edit
            if self.is_over:
                return build.edits[place + 1 :]
        return ()

    def _passes_the_rest(self, build: EditedBuild, edit: Edit) -> bool:
        if not self._passes_all(build, edit, self._first_passes) or self.is_over:
            return False
        mended = missed = 0
        for is_mended in self._verdicts(build, edit, self._scored):
            mended += is_mended
            missed += not is_mended
            if 2 * missed >= len(self._scored):
                return False
        self.findings.scores[edit] = mended
        return not missed and self._passes_all(build, edit, self._others)

    def _passes_all(self, build: EditedBuild, edit: Edit, cases: list[Case]) -> bool:
        """A case that fails one edit moves to the front, as it is likely to fail the next.

        Once the time is up, the rest are left to the proof.
        """
        for place, passes in enumerate(self._verdicts(build, edit, cases)):
            if not passes:
                cases.insert(0, cases.pop(place))
                return False
            if time.monotonic() > self._deadline:
                break
        return True

    def _verdicts(self, build: EditedBuild, edit: Edit, cases: Sequence[Case]) -> Iterator[bool]:
        """Ever more cases go to the server at once, as most edits fail one of the first."""
        done = 0
        while done < len(cases):
            some = cases[done : done + min(1 + done, _MOST_AT_ONCE)]
            for limits, group in groupby(some, self._bench.limits_for):
                alike = list(group)
                orders = [self._order(edit, case) for case in alike]
                for case, run in zip(alike, build.runs(orders, limits), strict=True):
                    yield self._judge.is_right(case, run, limits)
            done += len(some)

    def _order(self, edit: Edit, case: Case) -> Order:
        return Order(edit, case.input, self._bench.fuel_for(case), case.hash_seed)


def _spread(cases: Sequence[Case]) -> Sequence[Case]:
    return cases[:: 1 + len(cases) // _MOST_OF_A_KIND]


def _repeats(bench: Bench) -> list[Case]:
    """Where a failure depends on luck or on the order of a set, one pass says little."""
    gate = bench.gate
    if bench.is_gate_heavy:
        return []
    return [gate._replace(hash_seed=gate.hash_seed and seed) for seed in range(1, 1 + _REPEATS)]
