"""Writing down a proven failure, or a case that comes near to one."""

from pathlib import Path

from harness.bench import Suspicion
from harness.evidence.diagnosis import explained
from harness.evidence.investigation import Proof
from harness.execution.build import Program
from harness.jury.guard import guarded, to_hook
from harness.problem.model import Problem
from harness.results import KEPT_BYTES, CaseResult, CostlyCase, Counterexample
from harness.search.climb import Summit
from harness.symptoms import error_excerpt
from harness.text import counted
from harness.verdict import Verdict

_KEPT_FLOOD_BYTES = 1024
_COUNTED_BYTES = 100_000
_TELLING_RATIO = 10
_TELLING_SECONDS = 0.005


def counterexample(
    problem: Problem,
    program: Program,
    suspicion: Suspicion,
    proof: Proof,
    found: CaseResult,
    path: Path | None,
) -> Counterexample:
    case, run, verdict, difference = proof.confirmed.observation
    original = suspicion.observation.case.input
    stderr = program.in_users_words(run.stderr.decode(errors="backslashreplace"))
    return Counterexample(
        input=case.input[:KEPT_BYTES],
        expected=case.answer[:KEPT_BYTES],
        actual=run.stdout[: _KEPT_FLOOD_BYTES if verdict.is_costly else KEPT_BYTES],
        whole=len(case.input) <= KEPT_BYTES,
        found=found,
        size=_size(problem, case.input),
        original_size=None if original == case.input else _size(problem, original),
        difference=difference,
        ending=run.ending,
        errors=tuple(error_excerpt(stderr)) if verdict in (Verdict.RE, Verdict.MLE) else (),
        failed_runs=proof.confirmed.failed_runs,
        runs=proof.confirmed.runs,
        facts=proof.findings.facts if proof.findings else (),
        path=path,
    )


def costly_case(problem: Problem, summit: Summit) -> CostlyCase | None:
    """The costliest pass, if it stands so far out that its author should know."""
    case, run, *_ = summit.observation
    stands_out = summit.ratio >= _TELLING_RATIO and run.cpu_seconds >= _TELLING_SECONDS
    if summit.observation.failed or not stands_out:
        return None
    facts = tuple(explained(problem, case.input, Verdict.TLE))
    return CostlyCase(case.input[:KEPT_BYTES], summit.ratio, run.cpu_seconds, run.peak_bytes, facts)


def _size(problem: Problem, input: bytes) -> str:
    if problem.size:
        with guarded("the size hook", input):
            return str(problem.size(to_hook(input)))
    if len(input) > _COUNTED_BYTES:
        return counted(len(input), "byte")
    return counted(len(input.split()), "token")
