"""What can be said about a failure: facts, and a name where the program's behaviour proves one."""

import re
from dataclasses import dataclass

from harness.bench import Bench, Observation
from harness.evidence.hints import hints_for
from harness.execution.server import Job
from harness.hooks import Mistake
from harness.jury.guard import from_hook, guarded, to_hook
from harness.jury.stream import Stream
from harness.limits import Limits
from harness.problem.model import Problem
from harness.results import Diagnosis
from harness.text import counted
from harness.verdict import Verdict, verdict_of

_FEWEST_PROBES = 3
_PROBES_AT_ONCE = 8
_SLOW_START_SECONDS = 0.005
_OFFSET_CASES = 12
_INTEGER = re.compile(rb"\s*-?\d{1,18}\s*")
_LONGEST_OUTPUT_BYTES = 1 << 16


@dataclass(frozen=True)
class Findings:
    facts: tuple[str, ...]
    diagnosis: Diagnosis | None


def examine(bench: Bench, failure: Observation, cold: bool) -> Findings:
    """Unless `cold`, a slow starter is probed warm, also after a verdict from cold runs alone."""
    if cold:
        bench.runner.go_cold("its warm and cold runs differ")
    problem, output = bench.jury.problem, failure.run.stdout[:_LONGEST_OUTPUT_BYTES]
    facts = [
        *hints_for(bench, failure),
        *explained(problem, failure.case.input, failure.verdict, output),
    ]
    if failure.verdict not in (Verdict.WA, Verdict.RE):
        return Findings(tuple(facts), None)
    if problem.mistakes and not cold and failure.run.cpu_seconds > _SLOW_START_SECONDS:
        bench.runner.warm_up()
    # None stands for a crash, which a mistake accounts for only where it leaves no answer.
    printed = {failure.case.input: failure.run.stdout if failure.verdict is Verdict.WA else None}
    limits = failure.impatient(bench.runner.limits)
    proven = [
        mistake for mistake in problem.mistakes if _is_proven(bench, mistake, printed, limits)
    ]
    if len(proven) == 1:
        return Findings(tuple(facts), Diagnosis(proven[0].id, proven[0].text))
    return Findings((*facts, *_constant_offset(bench, failure, limits)), None)


def explained(
    problem: Problem, input: bytes, verdict: Verdict | None = None, output: bytes | None = None
) -> list[str]:
    if problem.explainer is None:
        return []
    said = None if output is None else to_hook(output)
    with guarded("the explainer", input):
        return [str(fact) for fact in problem.explainer(to_hook(input), verdict, said)]


def _is_proven(
    bench: Bench, mistake: Mistake, printed: dict[bytes, bytes | None], limits: Limits
) -> bool:
    """Whether the submission prints what the mistake would, on all inputs so far and its probes.

    `printed` gains what is seen here, which rules out most other mistakes without a run.
    """
    differs = bench.jury.problem.comparison.difference

    def predicted(input: bytes) -> bytes | None:
        with guarded(f"the mistake {mistake.id}", input):
            output = mistake.solve(to_hook(input))
            return None if output is None else from_hook(output)

    def fits(input: bytes, expected: bytes | None) -> bool:
        output = printed[input]
        return expected is None or (output is not None and not differs(output, expected))

    if not all(fits(input, predicted(input)) for input in printed):
        return False
    with guarded(f"the mistake {mistake.id}"):
        probes = [from_hook(probe) for probe in mistake.probes()]
    matches = 0
    for start in range(0, len(probes), _PROBES_AT_ONCE):
        predictions = ((probe, predicted(probe)) for probe in probes[start:][:_PROBES_AT_ONCE])
        expected = {probe: output for probe, output in predictions if output is not None}
        runs = bench.runner.quick([Job(probe) for probe in expected], limits)
        for (probe, output), run in zip(expected.items(), runs, strict=True):
            printed[probe] = run.stdout if verdict_of(run, limits) is Verdict.AC else None
            if not fits(probe, output):
                return False
            matches += 1
    return matches >= _FEWEST_PROBES


def _constant_offset(bench: Bench, failure: Observation, limits: Limits) -> list[str]:
    offset = _offset(failure)
    problem = bench.jury.problem
    if offset is None or not problem.generators or not problem.references:
        return []
    answers = {failure.case.answer}
    stream = Stream(generators=problem.generators)
    for index in range(_OFFSET_CASES):
        (seen,) = bench.quick(stream.cases(bench.jury, range(index, index + 1)), limits)
        if _offset(seen) != offset:
            return []
        answers.add(seen.case.answer)
    if len(answers) < 3:
        return []
    direction = "high" if offset > 0 else "low"
    others = counted(_OFFSET_CASES, "other case")
    return [f"it is {abs(offset)} too {direction} on {others} too, which suggests a counting error"]


def _offset(seen: Observation) -> int | None:
    numbers = (seen.run.stdout, seen.case.answer)
    if seen.verdict is not Verdict.WA or not all(map(_INTEGER.fullmatch, numbers)):
        return None
    return int(numbers[0]) - int(numbers[1])
