"""A failing program's outcomes on further cases, which tell a cause from a coincidence."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from harness.errors import OutOfTime, ProblemFault
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.parts.program_checker import Attempt
from harness.results.verdict import Verdict
from harness.rng import Rng

_MOST_CASES = 200
_LARGEST_BATCH = 16
_STREAM_SECONDS = 0.7
_MOST_MUTANTS = 40
_MUTANTS_SECONDS = 0.3
_LONGEST_INPUT_BYTES = 1 << 18
_MOST_PASSES = 60
_COMPARED_PASSES = 12


class OtherCases:
    """Runs cases only as their outcomes are asked for, each once, and for a second in all."""

    def __init__(self, evaluator: Evaluator, failure: Outcome) -> None:
        self._first = _Runs(evaluator, failure, _first_cases(evaluator), _STREAM_SECONDS)
        self._nearby = _Runs(evaluator, failure, _mutants(evaluator, failure), _MUTANTS_SECONDS)

    def wrong_answers(self) -> Iterator[Attempt]:
        """Those on the first cases of the run."""
        return _wrong_answers(self._first)

    def wrong_answers_nearby(self) -> Iterator[Attempt]:
        """Those on mutants of the failing input, which a spec can make however rare it is."""
        return _wrong_answers(self._nearby)

    def passes(self) -> list[Case]:
        """A few cases on which the output is known to be right, from the longest to short ones."""
        passed = (seen.case for seen in self._first if not seen.failed)
        answered = (case for case in passed if case.answer is not None)
        cases = sorted(islice(answered, _MOST_PASSES), key=lambda case: -len(case.input))
        half = _COMPARED_PASSES // 2
        longest, rest = cases[:half], cases[half:]
        step = max(1, len(rest) // half)
        return longest + rest[::step][:half]


class _Runs:
    """The outcomes on some batches of cases. It may be iterated again, and then runs only more."""

    def __init__(
        self, evaluator: Evaluator, failure: Outcome, batches: Iterator[list[Case]], seconds: float
    ) -> None:
        self._evaluator = evaluator
        self._seconds_left = seconds
        self._outcomes: list[Outcome] = []
        self._coming = self._run(batches, failure)

    def __iter__(self) -> Iterator[Outcome]:
        place = 0
        while place < len(self._outcomes) or self._run_one_more():
            yield self._outcomes[place]
            place += 1

    def _run_one_more(self) -> bool:
        outcome = next(self._coming, None)
        if outcome is None:
            return False
        self._outcomes.append(outcome)
        return True

    def _run(self, batches: Iterator[list[Case]], failure: Outcome) -> Iterator[Outcome]:
        evaluator = self._evaluator
        limits = failure.limits_for_similar(evaluator.limits)
        inputs = {failure.case.input}
        # The failure is proven already, so a part that breaks now only costs a remark on it.
        with suppress(OutOfTime, ProblemFault):
            while self._seconds_left > 0:
                deadline = time.monotonic() + self._seconds_left
                with evaluator.jury.references.until(deadline):
                    batch = next(batches, None)
                if batch is None:
                    return
                new = {case.input: case for case in batch if case.input not in inputs}
                inputs.update(new)
                outcomes = []
                for outcome in evaluator.quick(list(new.values()), limits):
                    outcomes.append(outcome)
                    if time.monotonic() > deadline:
                        break
                self._seconds_left = deadline - time.monotonic()
                yield from outcomes


def _first_cases(evaluator: Evaluator) -> Iterator[list[Case]]:
    """In batches that grow, so that slow parts overrun the time by little."""
    stream = evaluator.stream
    for position, fixed in enumerate(stream.fixed[:_MOST_CASES]):
        if not _is_long(fixed.source):
            yield evaluator.cases(range(position, position + 1), hurried=True)
    start, end, size = len(stream.fixed), stream.length(_MOST_CASES), 1
    while start < end:
        yield evaluator.cases(range(start, min(start + size, end)), hurried=True)
        start += size
        size = min(2 * size, _LARGEST_BATCH)


def _is_long(source: object) -> bool:
    if not (isinstance(source, Path) and source.is_file()):
        return False
    return source.stat().st_size > _LONGEST_INPUT_BYTES


def _mutants(evaluator: Evaluator, failure: Outcome) -> Iterator[list[Case]]:
    problem, input = evaluator.jury.problem, failure.case.input
    if not (problem.spec and problem.references) or len(input) > _LONGEST_INPUT_BYTES:
        return
    if evaluator.jury.extent_of(input) is None:
        return
    for seed in range(_MOST_MUTANTS):
        case = evaluator.case_for(problem.spec.mutate(input, Rng(seed)), patient=False)
        yield [case] if case else []


def _wrong_answers(runs: _Runs) -> Iterator[Attempt]:
    for seen in runs:
        if seen.verdict is Verdict.WA and seen.case.answer:
            yield seen.case.input, seen.run.stdout, seen.case.answer
