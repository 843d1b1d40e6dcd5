"""Runs a failing program on further cases, so that hints can tell a cause from a coincidence."""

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

# The report of a failure waits for these runs, so they get about a second in all.
# Limits on the cases taken from the start of the stream.
_MOST_CASES = 200
_LARGEST_BATCH = 16
_STREAM_SECONDS = 0.7

# Limits on the mutants of the failing input.
_MOST_MUTANTS = 40
_MUTANTS_SECONDS = 0.3

_LONGEST_INPUT_BYTES = 1 << 18
"""A longer fixed case is skipped, and a longer failing input is not mutated."""
_MOST_PASSES = 60
_COMPARED_PASSES = 12
"""`passes` picks this many out of the first `_MOST_PASSES`. A hint reruns each of them cold."""


class OtherCases:
    """Further outcomes of a failing program, computed lazily and in about a second in all."""

    def __init__(self, evaluator: Evaluator, failure: Outcome) -> None:
        self._from_stream = _LazyOutcomes(
            evaluator, failure, _first_cases(evaluator), _STREAM_SECONDS
        )
        self._from_mutants = _LazyOutcomes(
            evaluator, failure, _mutants(evaluator, failure), _MUTANTS_SECONDS
        )

    def wrong_answers(self) -> Iterator[Attempt]:
        """Yields the wrong outputs among the first cases of the stream."""
        return _wrong_answers(self._from_stream)

    def wrong_answers_nearby(self) -> Iterator[Attempt]:
        """Yields the wrong outputs on mutants of the failing input, however rare the failure."""
        return _wrong_answers(self._from_mutants)

    def passes(self) -> list[Case]:
        """Returns a few answered cases that pass: the longest ones, and a spread of the rest."""
        passing_cases = (outcome.case for outcome in self._from_stream if not outcome.failed)
        answered_cases = (case for case in passing_cases if case.answer is not None)
        cases = sorted(islice(answered_cases, _MOST_PASSES), key=lambda case: -len(case.input))
        half = _COMPARED_PASSES // 2
        longest, rest = cases[:half], cases[half:]
        step = max(1, len(rest) // half)
        return longest + rest[::step][:half]


class _LazyOutcomes:
    """The outcomes of some batches of cases, each run on first use and then remembered."""

    def __init__(
        self, evaluator: Evaluator, failure: Outcome, batches: Iterator[list[Case]], seconds: float
    ) -> None:
        self._evaluator = evaluator
        self._seconds_left = seconds
        self._outcomes: list[Outcome] = []
        self._pending = self._run(batches, failure)

    def __iter__(self) -> Iterator[Outcome]:
        place = 0
        while place < len(self._outcomes) or self._run_one_more():
            yield self._outcomes[place]
            place += 1

    def _run_one_more(self) -> bool:
        outcome = next(self._pending, None)
        if outcome is None:
            return False
        self._outcomes.append(outcome)
        return True

    def _run(self, batches: Iterator[list[Case]], failure: Outcome) -> Iterator[Outcome]:
        """Yields outcomes for new inputs. Time spent by the caller is not charged."""
        evaluator = self._evaluator
        limits = failure.limits_for_similar(evaluator.limits)
        seen_inputs = {failure.case.input}
        # The failure is proven already, so if a part breaks now, only a hint is lost.
        with suppress(OutOfTime, ProblemFault):
            while self._seconds_left > 0:
                deadline = time.monotonic() + self._seconds_left
                with evaluator.jury.references.until(deadline):
                    batch = next(batches, None)
                if batch is None:
                    return
                new_cases = {case.input: case for case in batch if case.input not in seen_inputs}
                seen_inputs.update(new_cases)
                outcomes = []
                for outcome in evaluator.quick(list(new_cases.values()), limits):
                    outcomes.append(outcome)
                    if time.monotonic() > deadline:
                        break
                self._seconds_left = deadline - time.monotonic()
                yield from outcomes


def _first_cases(evaluator: Evaluator) -> Iterator[list[Case]]:
    """Yields the stream's first cases in growing batches, so that slow parts overrun little."""
    stream = evaluator.stream
    for position, fixed in enumerate(stream.fixed[:_MOST_CASES]):
        if not _is_long(fixed.source):
            yield evaluator.cases(range(position, position + 1), hurried=True)

    start = len(stream.fixed)
    end = stream.length(_MOST_CASES)
    size = 1
    while start < end:
        yield evaluator.cases(range(start, min(start + size, end)), hurried=True)
        start += size
        size = min(2 * size, _LARGEST_BATCH)


def _is_long(source: object) -> bool:
    if not (isinstance(source, Path) and source.is_file()):
        return False
    return source.stat().st_size > _LONGEST_INPUT_BYTES


def _mutants(evaluator: Evaluator, failure: Outcome) -> Iterator[list[Case]]:
    """Yields one batch for each mutant of the failing input. It is empty for an illegal one."""
    problem = evaluator.jury.problem
    input = failure.case.input
    if not (problem.spec and problem.references) or len(input) > _LONGEST_INPUT_BYTES:
        return
    if evaluator.jury.extent_of(input) is None:
        return
    for seed in range(_MOST_MUTANTS):
        case = evaluator.case_for(problem.spec.mutate(input, Rng(seed)), patient=False)
        yield [case] if case else []


def _wrong_answers(runs: _LazyOutcomes) -> Iterator[Attempt]:
    for outcome in runs:
        if outcome.verdict is Verdict.WA and outcome.case.answer:
            yield outcome.case.input, outcome.run.stdout, outcome.case.answer
