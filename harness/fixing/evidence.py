"""Gathers the passing and failing cases on which edits are tried before any full search."""

import math
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import fmean, median

from harness.edits.code import Clues
from harness.errors import OutOfTime, ProblemFault
from harness.judging.cases.case import Case, Outcome
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.evaluator import Evaluator
from harness.results.stress import KEPT_BYTES, Counterexample
from harness.rng import Rng
from harness.settings.limits import MB, Limits
from harness.stress.exploring.specimens import Grow, Specimen

SMALL_BYTES = 4096
"""Only inputs up to this size are gathered, as every edit may have to run on them."""

_GATHERING_SECONDS = 1
"""The time for running the stream's cases, and as much again for mutants of failing ones."""
_ANSWERING_SECONDS = 2
"""The time for answering the reported case, or for making it fail again."""
_MOST_CASES = 2000
"""The most generated cases that are run, if the time lasts."""
_MOST_AT_ONCE = 100
"""The stream's cases are made in batches that grow to this size."""
_ENOUGH_FAILURES = 60
_MOST_MUTANTS = 1500
"""Mutation stops after this many tries, or once `_ENOUGH_FAILURES` cases are known to fail."""
_MOST_SCORED = 30
"""The most failing cases by which edits are compared."""
_MOST_REPEATS = 40
"""How often the reported case is rerun before its failure counts as unrepeatable."""
_LEAST_SMALL_SECONDS = 0.4
"""The shortest time limit for an edit on a small case."""
_QUICK_SECONDS = 0.02
_TIMES_THE_USUAL = 3
"""A case is quick if it takes at most this multiple of the median, or `_QUICK_SECONDS`."""
_SECONDS_FOR_A_CASE = 0.0003
"""No family is taken to be cheaper than this for each case."""
_SECONDS_FOR_A_BYTE = 2e-6
"""The estimated cost of generating an input."""
_CLUE_BYTES = 1 << 16
"""How much of an input is searched for its largest number."""


@dataclass(frozen=True)
class Evidence:
    """Small cases, divided by whether the unedited program passes them."""

    failing: list[Case]
    """Shortest first. The reported case is always among them, even if it has no answer."""
    passing: list[Case]
    heaviest: Case | None
    """The slowest of the quick cases."""
    quick_inputs: frozenset[bytes]
    """The inputs on which the program ends quickly, or else hangs."""
    quick_families: frozenset[str]
    """The names of the families whose cases are cheap to make and to run."""
    small_limits: Limits
    """The limits for a small case, low so that an edit that hangs or floods costs little."""
    run_seconds: float
    """The median time of a run on a small case."""

    @property
    def scored_failures(self) -> list[Case]:
        """A few of the failing cases, from short to long, by which edits are compared."""
        return self.failing[:: math.ceil(len(self.failing) / _MOST_SCORED)]


def gather(evaluator: Evaluator, reported: Case) -> Evidence:
    """Runs the program on the stream's first cases and on mutants of failing ones."""

    def with_reported_hash_seed(outcome: Outcome) -> Case:
        """Gives a case the reported one's hash seed, as each new seed restarts a warm server."""
        return outcome.case._replace(hash_seed=reported.hash_seed)

    streamed = list(_stream_outcomes(evaluator))
    known_failures = [reported, *(outcome.case for outcome in streamed if outcome.failed)]
    outcomes = [*streamed, *_mutant_outcomes(evaluator, known_failures)]

    finished = [outcome for outcome in outcomes if not outcome.verdict.is_costly]
    usual_seconds = median([outcome.run.cpu_seconds for outcome in finished] or [0])
    # Thousands of edits are to run on these, so the slow ones are left to the proof.
    most_seconds = max(_QUICK_SECONDS, _TIMES_THE_USUAL * usual_seconds)
    quick = [outcome for outcome in finished if outcome.run.cpu_seconds <= most_seconds]

    failures = [outcome for outcome in outcomes if outcome.verdict.is_costly]
    failures += [outcome for outcome in quick if outcome.failed]
    failing = {outcome.case.input: with_reported_hash_seed(outcome) for outcome in failures}
    failing[reported.input] = reported
    passing = {
        outcome.case.input: with_reported_hash_seed(outcome)
        for outcome in quick
        if outcome.case.input not in failing
    }
    heaviest = None
    if quick:
        heaviest = max(quick, key=lambda outcome: outcome.run.cpu_seconds).case

    real_limits = evaluator.limits
    small_seconds = max(_LEAST_SMALL_SECONDS, _TIMES_THE_USUAL * most_seconds)
    longest_answer = max(len(case.answer or b"") for case in (*failing.values(), *passing.values()))
    return Evidence(
        failing=sorted(failing.values(), key=lambda case: len(case.input)),
        passing=list(passing.values()),
        heaviest=heaviest,
        quick_inputs=frozenset(outcome.case.input for outcome in (*failures, *quick)),
        quick_families=_quick_families(evaluator.stream, streamed),
        small_limits=replace(
            real_limits.with_time(min(real_limits.cpu_seconds, small_seconds)),
            # Far more than any answer needs, and yet quickly reached by a flood.
            output_bytes=min(real_limits.output_bytes, MB + 4 * longest_answer),
        ),
        run_seconds=usual_seconds,
    )


def reported_case(evaluator: Evaluator, example: Counterexample) -> Case | None:
    """Rebuilds the reported case in full, with its answer if possible. None if it was not saved."""
    input = example.input
    if not example.whole:
        if example.path is None:
            return None
        input = example.path.read_bytes()
    is_answer_whole = len(example.expected) < KEPT_BYTES  # A result keeps only so much of it.
    if example.answered and is_answer_whole:
        return Case(input, example.expected)
    deadline = time.monotonic() + _ANSWERING_SECONDS
    with suppress(OutOfTime), evaluator.jury.references.until(deadline):
        return evaluator.case_for(input) or Case(input, None)
    return Case(input, None)


def reproduce_failure(evaluator: Evaluator, case: Case) -> Case | None:
    """Reruns a case until it fails, and returns it with that run's hash seed. None if it passes."""
    varies_seed = evaluator.hash_seeds is not None
    deadline = time.monotonic() + _ANSWERING_SECONDS
    for attempt in range(1, 1 + _MOST_REPEATS):
        seed = attempt if varies_seed else None
        outcome = evaluator.cold(case._replace(hash_seed=seed))
        if outcome.failed:
            return case._replace(hash_seed=outcome.case.hash_seed)
        if time.monotonic() > deadline:
            break
    return None


def clues_in(case: Case, example: Counterexample) -> Clues:
    """Returns the facts about a failure that the edits draw on."""
    start = case.input[:_CLUE_BYTES]
    numbers = map(float, re.findall(rb"\d{1,30}", start))
    return Clues(
        input=start[:SMALL_BYTES].decode(errors="replace"),
        answer=(case.answer or b"")[:SMALL_BYTES].decode(errors="replace"),
        errors="\n".join(example.errors),
        largest_number=max(len(case.input), max(numbers, default=0)),
        is_too_slow=example.found.verdict.is_blow_up,
    )


def _stream_outcomes(evaluator: Evaluator) -> Iterator[Outcome]:
    """Yields outcomes on the stream's first cases, until the time is up."""
    stream = evaluator.stream
    # The first generated case also starts the programs, so the time counts only from there.
    deadline = time.monotonic() + _ANSWERING_SECONDS + _GATHERING_SECONDS
    total = stream.length(_MOST_CASES)
    done = 0
    while done < total and time.monotonic() < deadline:
        # Batches start small, since at first the cost of a case is unknown.
        batch_size = min(1 + done // 2, _MOST_AT_ONCE)
        positions = range(done, min(total, done + batch_size))
        try:
            with evaluator.jury.references.until(deadline):
                cases = evaluator.cases(positions, hurried=True)
        except OutOfTime:
            return
        yield from _outcomes(evaluator, cases, deadline)
        has_first_generated = len(stream.fixed) in positions
        if has_first_generated:
            deadline = time.monotonic() + _GATHERING_SECONDS
        done = positions.stop


def _mutant_outcomes(evaluator: Evaluator, failing: Sequence[Case]) -> Iterator[Outcome]:
    """Yields outcomes on mutants of the failing cases, if few cases fail.

    An edit may mend one rare case by luck, and a fresh search may not meet another.
    """
    parents = [case.input for case in failing if len(case.input) <= SMALL_BYTES]
    if not (parents and evaluator.jury.problem.is_validated):
        return

    grow = Grow("", SMALL_BYTES, mates=parents)
    rng = Rng(evaluator.stream.first_seed)
    tried = set(parents)
    deadline = time.monotonic() + _GATHERING_SECONDS
    for _ in range(_MOST_MUTANTS):
        if len(parents) >= _ENOUGH_FAILURES or time.monotonic() > deadline:
            return
        mutant = grow(evaluator, Specimen(Case(rng.choice(parents), None)), rng)
        if mutant is None or mutant.case.input in tried:
            continue
        tried.add(mutant.case.input)
        case = None
        with suppress(ProblemFault):  # The search is not about a reference's own flaws.
            case = evaluator.case_for(mutant.case.input, patient=False)
        batch = [case] if case else []
        for outcome in _outcomes(evaluator, batch, deadline):
            yield outcome
            if outcome.failed:
                parents.append(outcome.case.input)


def _outcomes(evaluator: Evaluator, cases: Sequence[Case], deadline: float) -> Iterator[Outcome]:
    """Yields outcomes on those cases that are small and can be judged, until the deadline."""
    real_limits = evaluator.limits
    limits = real_limits.with_time(
        min(real_limits.cpu_seconds, _GATHERING_SECONDS), real_limits.wall_seconds
    )
    cases = [case for case in cases if len(case.input) <= SMALL_BYTES]
    if evaluator.jury.problem.references:
        cases = [case for case in cases if case.answer is not None]
    for outcome in evaluator.quick(cases, limits):
        yield outcome
        if time.monotonic() > deadline:
            return


def _quick_families(stream: Stream, outcomes: Sequence[Outcome]) -> frozenset[str]:
    """Names the families whose cases cost about as little to make and run as the cheapest's."""
    costs = defaultdict(list)
    for case, run, *_ in outcomes:
        if case.position is not None and not stream.fixed_case(case):
            family, _seed = stream.order(case.position)
            costs[family.name].append(run.cpu_seconds + len(case.input) * _SECONDS_FOR_A_BYTE)
    means = {name: fmean(seconds) for name, seconds in costs.items()}
    most_seconds = _TIMES_THE_USUAL * max(min(means.values(), default=0), _SECONDS_FOR_A_CASE)
    return frozenset(name for name, mean in means.items() if mean <= most_seconds)
