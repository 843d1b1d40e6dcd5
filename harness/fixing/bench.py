"""The `Bench`: a program, its cases, and the limits under which its edits are run.

The gate is the failing case that every edit is tried on first. Fuel is the number of steps that a
run may take, which stops an edit that loops for ever sooner than a time limit would.
"""

import math
from contextlib import closing, suppress
from dataclasses import dataclass

from harness.edits.code import Code
from harness.edits.sites import Sites
from harness.fixing.evidence import SMALL_BYTES, Evidence
from harness.judging.cases.case import Case
from harness.judging.evaluation.edited_builds import ENDLESS_FUEL, BuildFailed, SharedBuild, Trace
from harness.judging.evaluation.edited_runs import RunJudge
from harness.judging.evaluation.submission import BuiltSubmission
from harness.judging.jury.jury import Jury
from harness.results.verdict import Verdict, verdict_of
from harness.settings.limits import Limits

_GATES_TRIED = 3
"""How many failing cases are traced, to find one that also fails in a schema."""
_TRACING_SECONDS = 0.5
"""The time limit for tracing a program that is too slow.

By then it is in the loop that matters, so there is no need to wait for the real limit.
"""

# An edit's fuel on the gate is a multiple of the unedited program's steps, plus a spare amount.
# A run that crashed or hung does not show what a right one needs, so the spare is then larger,
# and grows with the input.
_TIMES_THE_STEPS = 20
_SPARE_STEPS = 2000
_SPARE_STEPS_IF_UNFINISHED = 300_000
_STEPS_FOR_EACH_BYTE = 100

_FUEL_BEYOND_THE_GATE = 50
"""The other small cases get at least this multiple of the gate's fuel."""


@dataclass(frozen=True)
class Bench:
    """One program, with its cases. The workers inherit it."""

    built: BuiltSubmission
    evidence: Evidence
    gate: Case
    """The failing case on which every edit is tried first."""
    sites: Sites
    reached: frozenset[int]
    """The sites that the gate reaches. An edit at any other cannot mend it."""
    gate_fuel: int = ENDLESS_FUEL
    small_fuel: int = ENDLESS_FUEL
    """The fuel for the quick cases other than the gate."""
    gate_seconds: float = 0

    @property
    def is_gate_heavy(self) -> bool:
        """Whether the gate is too slow or too large for `Evidence.small_limits`."""
        is_slow = self.gate_seconds > self.evidence.small_limits.cpu_seconds / 2
        return is_slow or len(self.gate.input) > SMALL_BYTES

    def fuel_for(self, case: Case) -> int:
        if case.input == self.gate.input:
            return self.gate_fuel
        if case.input in self.evidence.quick_inputs:
            return self.small_fuel
        return ENDLESS_FUEL

    def limits_for(self, case: Case) -> Limits:
        """Returns the low limits for a case known to be quick, and otherwise the real ones.

        A case that a proof has found may be short, and yet take a right program long.
        """
        is_heavy = case.input not in self.evidence.quick_inputs
        if case.input == self.gate.input:
            is_heavy = self.is_gate_heavy
        if is_heavy:
            return self.built.limits
        return self.evidence.small_limits


def prepare(built: BuiltSubmission, code: Code, evidence: Evidence, jury: Jury) -> Bench:
    """Traces a schema without edits on the shortest failing cases, to choose the gate."""
    sites = Sites(code)
    limits = built.limits
    if code.clues.is_too_slow:
        limits = limits.with_time(min(limits.cpu_seconds, _TRACING_SECONDS))
    with (
        suppress(BuildFailed),
        closing(SharedBuild(built.program, sites, [], built.limits, math.inf)) as unedited,
    ):
        for case in evidence.failing[:_GATES_TRIED]:
            trace = unedited.trace(case.input, limits, case.hash_seed)
            # Undefined behaviour may go away in a schema, and then any edit would seem to mend it.
            if not RunJudge(jury).is_right(case, trace.run, built.limits):
                return _with_gate(built, evidence, unedited, case, trace)
    # No schema reproduces the failure. With no sites, only edits built alone are tried.
    return Bench(built, evidence, evidence.failing[0], Sites(code, []), frozenset())


def _with_gate(
    built: BuiltSubmission, evidence: Evidence, unedited: SharedBuild, gate: Case, trace: Trace
) -> Bench:
    """Returns the bench for `gate`, with fuel in proportion to the unedited program's steps."""

    def steps_on(case: Case | None) -> int:
        if not case:
            return 0
        return unedited.trace(case.input, built.limits).steps

    gate_fuel = _fuel(gate, trace, built.limits)
    verdict = verdict_of(trace.run, built.limits)
    # No answer is checked here, so AC only means that the run ended normally. One that did not may
    # have stopped before its real work, so the steps of a passing case are added.
    if verdict is not Verdict.AC:
        first_pass = evidence.passing[0] if evidence.passing else None
        gate_fuel += _TIMES_THE_STEPS * steps_on(first_pass)
    most_steps = steps_on(evidence.heaviest)
    return Bench(
        built,
        evidence,
        gate,
        unedited.sites,
        frozenset(trace.sites),
        gate_fuel,
        small_fuel=_FUEL_BEYOND_THE_GATE * gate_fuel + _TIMES_THE_STEPS * most_steps,
        gate_seconds=0 if verdict.is_costly else trace.run.cpu_seconds,
    )


def _fuel(gate: Case, trace: Trace, limits: Limits) -> int:
    """Returns an edit's fuel on the gate, from the trace of the unedited program."""
    verdict = verdict_of(trace.run, limits)
    steps = 0
    if not verdict.is_costly:
        steps = _TIMES_THE_STEPS * trace.steps
    if verdict is Verdict.AC:
        return steps + _SPARE_STEPS
    return steps + _SPARE_STEPS_IF_UNFINISHED + _STEPS_FOR_EACH_BYTE * len(gate.input)
