"""Detects a reference that prints nothing, against which every verdict would be meaningless."""

import time
from collections.abc import Iterator
from contextlib import suppress

from harness.errors import OutOfTime, UsageError
from harness.judging.cases.case import Case
from harness.judging.cases.files import load_case
from harness.judging.cases.generating import generated_cases
from harness.judging.cases.stream import Stream
from harness.judging.hints.file_io import file_hints
from harness.judging.jury.jury import Jury
from harness.problem.model import ProgramPart
from harness.text import counted

# Limits on the search for one case that has output.
_MOST_GENERATED = 2000
_BATCH_SIZE = 10
_MOST_SECONDS = 2


def is_blank(answer: bytes | None) -> bool:
    return answer is not None and not answer.strip()


def require_output(jury: Jury, stream: Stream) -> None:
    """Raises UsageError if the references print nothing, on every case that they answer.

    An empty answer may be right for some cases, so many are tried.
    """
    problem = jury.problem
    if problem.checker or problem.interactor or not problem.references:
        return

    stored_cases = (load_case(jury, case) for case in problem.corpus if case.answer)
    if any(is_blank(case.answer) for case in stored_cases):
        return  # The problem itself says that an answer may be empty.

    blank_inputs: list[bytes] = []
    with jury.references.until(time.monotonic() + _MOST_SECONDS), suppress(OutOfTime):
        for case in _cases(jury, stream):
            if is_blank(case.answer):
                blank_inputs.append(case.input)
            elif case.answer is not None:
                return

    # A run of a single case, such as the rerun of a failure, may well have only an empty answer.
    if len(blank_inputs) > 1:
        raise UsageError(
            f"the reference {problem.references[0].name} printed nothing on "
            f"{counted(len(blank_inputs), 'case')}, so there is nothing to compare. "
            f"{_likely_cause(jury, blank_inputs[0])}"
        )


def _likely_cause(jury: Jury, input: bytes) -> str:
    if isinstance(reference := jury.problem.references[0], ProgramPart):
        runner = jury.runners[reference]
        if hints := list(file_hints(runner.program, input, "", runner.limits)):
            return f"On one of them, {'; '.join(hints)}"
    return (
        "Usually its file is not saved, or it defines a function such as solution() that nothing "
        "calls; make it read standard input and print the answer"
    )


def _cases(jury: Jury, stream: Stream) -> Iterator[Case]:
    """Yields the cases whose answers come from the references, and not from files."""
    for position, fixed in enumerate(stream.fixed):
        if fixed.answer is None:
            yield from stream.cases(jury, range(position, position + 1))
    first = len(stream.fixed)
    for start in range(first, stream.length(_MOST_GENERATED), _BATCH_SIZE):
        orders = [*map(stream.order, range(start, start + _BATCH_SIZE))]
        yield from generated_cases(jury, orders, [None] * _BATCH_SIZE, hurried=start > first)
