"""Tries a batch of edits on the gathered cases, in a worker.

Each edit runs on the gate, then on the first passing cases, then on the scored failing ones, and
then on the rest. Most are rejected by the gate.
"""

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
"""How many passing cases an edit must keep before it is scored.

The scores become hints, and an edit that breaks right answers is a poor hint.
"""
_MOST_FURTHER_CASES = 150
"""The most failing cases, and further passing ones, that an edit is run on.

Beyond that the proof's own cases are cheaper, as it runs them without a schema.
"""
_MOST_AT_ONCE = 32
"""The most cases that one edit is run on in one call."""
_REPEATS = 12
"""How often the gate is rerun, in case an edit passed it by luck."""


@dataclass
class Findings:
    """The result of trying one batch."""

    candidate: Edit | None = None
    """The first edit that passes every case at hand."""
    untried: Sequence[Edit] = ()
    """The edits after the candidate, or for which there was no time."""
    scores: dict[Edit, int] = field(default_factory=dict)
    """How many scored cases an edit fixes, if it fixes most and breaks no first passing case."""
    tried: int = 0
    schema_failed: bool = False
    """Whether the batch's schema failed to build, with no edit to blame."""


def try_batch(
    worker: tuple[Jury, Bench], batch: Batch, refuting_cases: Sequence[Case], deadline: float
) -> Findings:
    """Tries edits until one passes. Earlier candidates have failed `refuting_cases`."""
    jury, bench = worker
    trial = _Trial(jury, bench, refuting_cases, deadline)
    program = bench.built.program
    limits = bench.built.limits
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
            trial.findings.schema_failed = batch.is_shared
            continue
        with closing(build):
            untried += trial.try_edits(build)
    trial.findings.untried = untried
    return trial.findings


class _Trial:
    """The state of one batch's trial: its cases, and its findings so far."""

    def __init__(
        self, jury: Jury, bench: Bench, refuting_cases: Sequence[Case], deadline: float
    ) -> None:
        self.findings = Findings()
        self._judge = RunJudge(jury)
        self._bench = bench
        self._deadline = deadline
        failing, passing = bench.evidence.failing, bench.evidence.passing
        self._first_passes = passing[:_FIRST_PASSES]
        self._scored_failures = bench.evidence.scored_failures
        self._further_cases = [
            *refuting_cases,
            *_gate_repeats(bench),
            *_spread(failing),
            *_spread(passing[_FIRST_PASSES:]),
        ]

    @property
    def is_over(self) -> bool:
        return self.findings.candidate is not None or time.monotonic() > self._deadline

    def try_edits(self, build: EditedBuild) -> Sequence[Edit]:
        """Tries a build's edits until one passes or time is up. Returns the untried ones."""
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
        """Whether an edit that passed the gate passes all other cases. Records its score too."""
        if not self._passes_all(build, edit, self._first_passes) or self.is_over:
            return False
        mended = missed = 0
        for is_mended in self._passes_each(build, edit, self._scored_failures):
            if is_mended:
                mended += 1
            else:
                missed += 1
            # It can no longer mend most of them, which is the least that a hint needs.
            if 2 * missed >= len(self._scored_failures):
                return False
        self.findings.scores[edit] = mended
        return not missed and self._passes_all(build, edit, self._further_cases)

    def _passes_all(self, build: EditedBuild, edit: Edit, cases: list[Case]) -> bool:
        """Whether the edit passes `cases`. Once the time is up, the rest are left to the proof.

        A case that it fails moves to the front of the list, as it is likely to fail the next edit.
        """
        for place, passes in enumerate(self._passes_each(build, edit, cases)):
            if not passes:
                cases.insert(0, cases.pop(place))
                return False
            if time.monotonic() > self._deadline:
                break
        return True

    def _passes_each(self, build: EditedBuild, edit: Edit, cases: Sequence[Case]) -> Iterator[bool]:
        """Yields whether each case passes. Batches grow, as most edits fail an early case."""
        done = 0
        while done < len(cases):
            chunk = cases[done : done + min(1 + done, _MOST_AT_ONCE)]
            for limits, group in groupby(chunk, self._bench.limits_for):
                same_limits = list(group)
                orders = [self._order(edit, case) for case in same_limits]
                for case, run in zip(same_limits, build.runs(orders, limits), strict=True):
                    yield self._judge.is_right(case, run, limits)
            done += len(chunk)

    def _order(self, edit: Edit, case: Case) -> Order:
        return Order(edit, case.input, self._bench.fuel_for(case), case.hash_seed)


def _spread(cases: Sequence[Case]) -> Sequence[Case]:
    """Returns at most `_MOST_FURTHER_CASES` cases, evenly spaced."""
    return cases[:: 1 + len(cases) // _MOST_FURTHER_CASES]


def _gate_repeats(bench: Bench) -> list[Case]:
    """Returns copies of the gate, for a failure that depends on luck or on set order."""
    gate = bench.gate
    if bench.is_gate_heavy:
        return []
    if not gate.hash_seed:
        return [gate] * _REPEATS
    return [gate._replace(hash_seed=seed) for seed in range(1, 1 + _REPEATS)]
