"""Valid inputs for the stages that vary one to get others."""

from collections.abc import Iterator
from pathlib import Path

from harness.judging.evaluator import Evaluator
from harness.judging.generating import admitted_input
from harness.problem.model import FixedCase


def given_starts(evaluator: Evaluator, longest_bytes: int) -> list[bytes]:
    """The samples and the user's cases: they keep every promise, and are made to be interesting."""
    fixed, jury = evaluator.stream.fixed, evaluator.jury
    places = [at for at, case in enumerate(fixed) if _may_be_a_start(case, longest_bytes)]
    cases = (case for at in places for case in evaluator.cases(range(at, at + 1)))
    return [
        case.input
        for case in cases
        if case.extent and len(case.input) <= longest_bytes and jury.seems_valid(case.input)
    ]


def generated_starts(
    evaluator: Evaluator, numbers: range, longest_bytes: int
) -> Iterator[bytes | None]:
    """For each number, that generated input of the stream. None if it is refused, or too long."""
    stream = evaluator.stream
    for number in numbers:
        input = admitted_input(evaluator.jury, *stream.order(len(stream.fixed) + number))
        yield input if input and len(input) <= longest_bytes else None


def _may_be_a_start(case: FixedCase, longest_bytes: int) -> bool:
    is_long = isinstance(case.source, Path) and case.source.stat().st_size > longest_bytes
    return (case.sample or case.users) and not is_long
