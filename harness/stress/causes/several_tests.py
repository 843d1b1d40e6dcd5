"""Detects a program that is right on each test of an input alone, but wrong on them together.

The proof is that its outputs for the single tests, joined, are right for the whole input.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress

from harness.errors import OutOfTime, ProblemFault
from harness.judging.cases.case import Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.problem.verdict_lines import count_of_tests
from harness.results.verdict import Verdict

_MOST_TESTS = 30
"""The most tests that an input is split into, as each takes a cold run."""
_LONGEST_INPUT_BYTES = 1 << 16
"""A longer input is not examined."""
_SECONDS = 1.5
"""The time for the runs of single tests, and for the references."""
_LEAST_UNCHECKED_TESTS = 3
"""The fewest tests for a guessed split to be believed, if no reference can check it."""
_FIRST_CASE_LABEL = re.compile(rb"\A(\s*(?:case|test|scenario)[ a-z]*#? ?)1\b", re.IGNORECASE)


def several_tests_facts(evaluator: Evaluator, failure: Outcome) -> list[str]:
    """Returns a sentence on the cause, if each test of the failing input is right alone."""
    if failure.case.answer is None or len(failure.case.input) > _LONGEST_INPUT_BYTES:
        return []
    tests = _tests_in(evaluator, failure.case.input)
    if len(tests) < 2:
        return []
    deadline = time.monotonic() + _SECONDS
    # A wrong guess at the tests makes inputs that a reference or a checker may well break on.
    with suppress(OutOfTime, ProblemFault), evaluator.jury.references.until(deadline):
        outputs = _proven_outputs(evaluator, failure, tests, deadline)
        if not outputs:
            return []
        if cause := _describe_cause(failure, outputs):
            return [f"each of the {len(tests)} tests in this input is right alone, {cause}"]
    return []


def _tests_in(evaluator: Evaluator, input: bytes) -> list[bytes]:
    """Splits an input into its tests, or returns [] if it cannot.

    With no spec, it guesses: a count, and then equally many lines for each test.
    """
    spec = evaluator.jury.problem.spec
    if spec:
        if not evaluator.jury.extent_of(input):
            return []
        return spec.tests_in(input, _MOST_TESTS)

    count = count_of_tests(input)
    lines = input.splitlines(keepends=True)[1:]
    if not count or count > _MOST_TESTS or not lines or len(lines) % count:
        return []
    per_test = len(lines) // count
    return [b"".join(lines[start : start + per_test]) for start in range(0, len(lines), per_test)]


def _proven_outputs(
    evaluator: Evaluator, failure: Outcome, tests: Sequence[bytes], deadline: float
) -> list[bytes] | None:
    """Returns the program's output for each test alone, if joined they are right. Else None."""
    whole_case = failure.case
    limits = failure.limits_for_similar(evaluator.limits)
    single_runs: list[Outcome] = []
    for test in tests:
        case = evaluator.case_for(_input_of([test]), patient=False)
        if case is None or time.monotonic() > deadline:
            return None
        single_runs.append(evaluator.cold(case._replace(hash_seed=whole_case.hash_seed), limits))
        if single_runs[-1].failed:
            return None

    outputs = [outcome.run.stdout for outcome in single_runs]
    objection = evaluator.jury.check(whole_case.input, _joined(outputs), whole_case.answer or b"")
    if objection:
        return None
    if not _are_independent(evaluator, tests, outputs):
        return None

    # A program that fails at random may have passed alone by luck, so check that runs repeat.
    for earlier in (failure, *single_runs[:2], failure):
        again = evaluator.cold(earlier.case, limits)
        if (again.verdict, again.run.stdout) != (earlier.verdict, earlier.run.stdout):
            return None
    return outputs


def _are_independent(evaluator: Evaluator, tests: Sequence[bytes], outputs: list[bytes]) -> bool:
    """Whether the parts are independent tests, and not steps whose answers depend on earlier ones.

    The check is that reversing or repeating the tests does the same to the answers.
    """
    problem = evaluator.jury.problem
    count = len(tests)
    if not problem.references:
        # The answer to the whole input is then all the evidence, so it must not be a trivial one.
        is_varied = count >= _LEAST_UNCHECKED_TESTS and len(set(outputs)) > 1
        return problem.spec is not None or is_varied
    backward = range(count)[::-1]
    first_repeated = [0] * count
    last_repeated = [count - 1] * count
    for order in (backward, first_repeated, last_repeated):
        case = evaluator.case_for(_input_of([tests[place] for place in order]), patient=False)
        if case is None or case.answer is None:
            return False
        reordered_output = _joined([outputs[place] for place in order])
        if evaluator.jury.check(case.input, reordered_output, case.answer):
            return False
    return True


def _describe_cause(failure: Outcome, outputs: Sequence[bytes]) -> str | None:
    """Returns the end of the fact's sentence. None if only the "Case #" numbers are wrong."""
    printed, joined = failure.run.stdout.split(), _joined(outputs).split()
    if failure.verdict is Verdict.WA:
        if printed == b"\n".join(outputs).split():
            return None
        if b"".join(printed) == b"".join(joined):
            return "but their outputs run together: end each with a line break"
        # This sentence does not say which answer: if all are equal, the last is also the first.
        if printed == outputs[-1].split():
            return "but together only one answer is printed: look at where the loop ends or is left"
        if printed == joined[: len(printed)]:
            return "but together the output stops early: look for a return or a break in their loop"
    return (
        "so something is left over from one test to the next: "
        "a variable or an array that is not reset, or input that is not read"
    )


def _input_of(tests: Sequence[bytes]) -> bytes:
    return b"%d\n" % len(tests) + b"".join(map(_with_line_break, tests))


def _joined(outputs: Sequence[bytes]) -> bytes:
    """Joins the outputs of single tests, renumbering each "Case #1"."""
    numbered = [
        _FIRST_CASE_LABEL.sub(rb"\g<1>%d" % number, output)
        for number, output in enumerate(outputs, 1)
    ]
    return b"".join(map(_with_line_break, numbered))


def _with_line_break(text: bytes) -> bytes:
    if text.endswith(b"\n") or not text:
        return text
    return text + b"\n"
