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
_OTHER_SEEDS = 12
_STEADY_REPEATS = 4
_HASH_SEED_SECONDS = 0.5
_AT_ONCE_SECONDS = 0.25
"""A run that blows up is compared only with runs that are clearly quick."""


def diagnose(evaluator: Evaluator, failure: Outcome) -> tuple[tuple[str, ...], Diagnosis | None]:
    """Facts about a failure and, if the program's behaviour proves one, its known mistake."""
    problem, output = evaluator.jury.problem, failure.run.stdout[:_LONGEST_OUTPUT_BYTES]
    facts = [
        *_hash_seed_facts(evaluator, failure),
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


def _hash_seed_facts(evaluator: Evaluator, failure: Outcome) -> list[str]:
    """How to repeat a failure that another hash seed does not have. Its seed is remembered."""
    seed = failure.case.hash_seed
    if seed is None or evaluator.hash_seeds is None:
        return []
    evaluator.hash_seeds.remember(failure.case)
    limits = failure.limits_for_similar(evaluator.limits)
    if failure.verdict.is_blow_up:
        limits = limits.with_time(
            min(limits.cpu_seconds / 2, _AT_ONCE_SECONDS), limits.wall_seconds
        )

    def fails_with(hash_seed: int) -> bool:
        return evaluator.cold(failure.case._replace(hash_seed=hash_seed), limits).failed

    # A slow failure gets fewer runs.
    runs = int(_HASH_SEED_SECONDS / max(min(failure.run.cpu_seconds, limits.cpu_seconds), 0.001))
    others = [other for other in range(1, 1 + min(max(2, runs), _OTHER_SEEDS)) if other != seed]
    passing = next((other for other in others if not fails_with(other)), None)
    if passing is None:
        return []
    # A program that draws random numbers also fails only at times, but under any seed.
    for _ in range(min(max(1, runs // 2), _STEADY_REPEATS)):
        if fails_with(passing) or not fails_with(seed):
            return []
    return [
        f"it fails with PYTHONHASHSEED={seed} and passes with PYTHONHASHSEED={passing}, "
        "so it depends on the order of a set, or on hash()"
    ]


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
