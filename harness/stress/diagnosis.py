"""What can be said about a failure: facts, and a name where the program's behaviour proves one."""

import re

from harness.judging.case import Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.hints import hints_for
from harness.judging.hook_calls import guarded, to_hook
from harness.judging.stream import Stream, selected
from harness.limits import Limits
from harness.problem.model import Problem
from harness.results import Diagnosis
from harness.stress.known_mistakes import identify
from harness.text import counted
from harness.verdict import Verdict

_OFFSET_CASES = 12
_INTEGER = re.compile(rb"\s*-?\d{1,18}\s*")
_LONGEST_OUTPUT_BYTES = 1 << 16


def diagnose(evaluator: Evaluator, failure: Outcome) -> tuple[tuple[str, ...], Diagnosis | None]:
    """Facts about a failure and, if the program's behaviour proves one, its known mistake."""
    problem, output = evaluator.jury.problem, failure.run.stdout[:_LONGEST_OUTPUT_BYTES]
    facts = [
        *hints_for(evaluator, failure),
        *explained(problem, failure.case.input, failure.verdict, output),
    ]
    diagnosis, likeness = identify(evaluator, failure) if problem.mistakes else (None, None)
    if diagnosis or likeness:
        return (*facts, *filter(None, [likeness])), diagnosis
    limits = failure.limits_for_similar(evaluator.limits)
    return (*facts, *_constant_offset(evaluator, failure, limits)), None


def explained(
    problem: Problem, input: bytes, verdict: Verdict | None = None, output: bytes | None = None
) -> list[str]:
    if problem.explainer is None:
        return []
    said = None if output is None else to_hook(output)
    with guarded("the explainer", input):
        return [str(fact) for fact in problem.explainer(to_hook(input), verdict, said)]


def _constant_offset(evaluator: Evaluator, failure: Outcome, limits: Limits) -> list[str]:
    offset = _offset(failure)
    problem = evaluator.jury.problem
    if offset is None or not problem.generators or not problem.references:
        return []
    answers = [failure.case.answer]
    stream = Stream(generators=selected(problem.generators))
    for index in range(_OFFSET_CASES):
        cases = stream.cases(evaluator.jury, range(index, index + 1))
        for seen in evaluator.quick([case for case in cases if case.answer], limits):
            if _offset(seen) != offset:
                return []
            answers.append(seen.case.answer)
    if len(set(answers)) < 3:
        return []
    direction = "high" if offset > 0 else "low"
    others = counted(len(answers) - 1, "other case")
    return [f"it is {abs(offset)} too {direction} on {others} too, which suggests a counting error"]


def _offset(seen: Outcome) -> int | None:
    numbers = (seen.run.stdout, seen.case.answer or b"")
    if seen.verdict is not Verdict.WA or not all(map(_INTEGER.fullmatch, numbers)):
        return None
    return int(numbers[0]) - int(numbers[1])
