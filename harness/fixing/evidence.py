"""The cases on which edits are tried, before any of them gets a full search."""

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

_GATHERING_SECONDS = 1
_ANSWERING_SECONDS = 2
_MOST_CASES = 2000
_MOST_AT_ONCE = 100
_ENOUGH_FAILURES = 60
_MOST_NEIGHBOURS = 1500
_MOST_SCORED = 30
_MOST_REPEATS = 40
_LEAST_PATIENCE_SECONDS = 0.4
_QUICK_SECONDS = 0.02
_TIMES_THE_USUAL = 3
_SECONDS_FOR_A_CASE = 0.0003
_SECONDS_FOR_A_BYTE = 2e-6
_CLUE_BYTES = 1 << 16


@dataclass(frozen=True)
class Evidence:
    """Cases with answers, by what the unedited program does on them."""

    failing: list[Case]
    """The shortest first. The report's own is always among them, even if it has no answer."""
    passing: list[Case]
    heaviest: Case | None
    """Of those on which the program comes to an end."""
    quick_inputs: frozenset[bytes]
    """Those on which it ends quickly, or hangs."""
    quick_families: frozenset[str]
    small_limits: Limits
    """For a small case, so that an edit that hangs or floods costs little."""
    run_seconds: float
    """About what a warm run on a small case takes."""

    @property
    def scored(self) -> list[Case]:
        """A few of the failing cases, from short to long, by which edits are compared."""
        return self.failing[:: math.ceil(len(self.failing) / _MOST_SCORED)]


def gather(evaluator: Evaluator, reported: Case) -> Evidence:
    """The reported case, and as many of the stream's and of its own neighbours as come quickly."""

    def like_reported(seen: Outcome) -> Case:
        """A warm server has to start again for each hash seed."""
        return seen.case._replace(hash_seed=reported.hash_seed)

    streamed = list(_from_the_stream(evaluator))
    known = [reported, *(seen.case for seen in streamed if seen.failed)]
    outcomes = [*streamed, *_neighbours(evaluator, known)]
    finished = [seen for seen in outcomes if not seen.verdict.is_costly]
    usual_seconds = median([seen.run.cpu_seconds for seen in finished] or [0])
    # Thousands of edits are to run on these, so the slow ones are left to the proof.
    most_seconds = max(_QUICK_SECONDS, _TIMES_THE_USUAL * usual_seconds)
    quick = [seen for seen in finished if seen.run.cpu_seconds <= most_seconds]
    failures = [seen for seen in outcomes if seen.verdict.is_costly]
    failures += [seen for seen in quick if seen.failed]
    failing = {seen.case.input: like_reported(seen) for seen in failures}
    failing[reported.input] = reported
    passing = {s.case.input: like_reported(s) for s in quick if s.case.input not in failing}

    real = evaluator.limits
    patience = max(_LEAST_PATIENCE_SECONDS, _TIMES_THE_USUAL * most_seconds)
    longest_answer = max(len(case.answer or b"") for case in (*failing.values(), *passing.values()))
    return Evidence(
        failing=sorted(failing.values(), key=lambda case: len(case.input)),
        passing=list(passing.values()),
        heaviest=max(quick, key=lambda seen: seen.run.cpu_seconds).case if quick else None,
        quick_inputs=frozenset(seen.case.input for seen in (*failures, *quick)),
        quick_families=_quick_families(evaluator.stream, streamed),
        small_limits=replace(
            real.with_time(min(real.cpu_seconds, patience)),
            output_bytes=min(real.output_bytes, MB + 4 * longest_answer),
        ),
        run_seconds=usual_seconds,
    )


def reported_case(evaluator: Evaluator, example: Counterexample) -> Case | None:
    """The report's case, whole, and with its answer if that can be had. None if it is lost."""
    input = example.input
    if not example.whole:
        if example.path is None:
            return None
        input = example.path.read_bytes()
    if example.answered and len(example.expected) < KEPT_BYTES:
        return Case(input, example.expected)
    deadline = time.monotonic() + _ANSWERING_SECONDS
    with suppress(OutOfTime), evaluator.jury.references.until(deadline):
        return evaluator.case_for(input) or Case(input, None)
    return Case(input, None)


def repeated(evaluator: Evaluator, case: Case) -> Case | None:
    """The case with a hash seed under which it fails, if it needs one. None if it keeps passing."""
    seeds = [seed if evaluator.hash_seeds else None for seed in range(1, 1 + _MOST_REPEATS)]
    deadline = time.monotonic() + _ANSWERING_SECONDS
    for seed in seeds:
        if (seen := evaluator.cold(case._replace(hash_seed=seed))).failed:
            return case._replace(hash_seed=seen.case.hash_seed)
        if time.monotonic() > deadline:
            break
    return None


def clues_in(case: Case, example: Counterexample) -> Clues:
    start = case.input[:_CLUE_BYTES]
    numbers = map(float, re.findall(rb"\d{1,30}", start))
    return Clues(
        input=start[:SMALL_BYTES].decode(errors="replace"),
        answer=(case.answer or b"")[:SMALL_BYTES].decode(errors="replace"),
        errors="\n".join(example.errors),
        largest_number=max(len(case.input), max(numbers, default=0)),
        is_too_slow=example.found.verdict.is_blow_up,
    )


def _from_the_stream(evaluator: Evaluator) -> Iterator[Outcome]:
    stream = evaluator.stream
    # The first generated case also starts the programs, so the time counts only from there.
    deadline = time.monotonic() + _ANSWERING_SECONDS + _GATHERING_SECONDS
    done, total = 0, stream.length(_MOST_CASES)
    while done < total and time.monotonic() < deadline:
        positions = range(done, min(total, done + min(1 + done // 2, _MOST_AT_ONCE)))
        try:
            with evaluator.jury.references.until(deadline):
                cases = evaluator.cases(positions, hurried=True)
        except OutOfTime:
            return
        yield from _outcomes(evaluator, cases, deadline)
        if len(stream.fixed) in positions:
            deadline = time.monotonic() + _GATHERING_SECONDS
        done = positions.stop


def _neighbours(evaluator: Evaluator, failing: Sequence[Case]) -> Iterator[Outcome]:
    """Mutants of the failing cases, if those are few.

    An edit may mend one rare case by luck, and a fresh search may not meet another.
    """
    parents = [case.input for case in failing if len(case.input) <= SMALL_BYTES]
    if not (parents and evaluator.jury.problem.is_validated):
        return
    grow, rng = Grow("", SMALL_BYTES, mates=parents), Rng(evaluator.stream.first_seed)
    tried, deadline = set(parents), time.monotonic() + _GATHERING_SECONDS
    for _ in range(_MOST_NEIGHBOURS):
        if len(parents) >= _ENOUGH_FAILURES or time.monotonic() > deadline:
            return
        mutant = grow(evaluator, Specimen(Case(rng.choice(parents), None)), rng)
        if mutant is None or mutant.case.input in tried:
            continue
        tried.add(mutant.case.input)
        case = None
        with suppress(ProblemFault):  # The search is not about a reference's own flaws.
            case = evaluator.case_for(mutant.case.input, patient=False)
        for outcome in _outcomes(evaluator, [case] if case else [], deadline):
            yield outcome
            if outcome.failed:
                parents.append(outcome.case.input)


def _outcomes(evaluator: Evaluator, cases: Sequence[Case], deadline: float) -> Iterator[Outcome]:
    """On those that are small and can be judged."""
    real = evaluator.limits
    limits = real.with_time(min(real.cpu_seconds, _GATHERING_SECONDS), real.wall_seconds)
    cases = [case for case in cases if len(case.input) <= SMALL_BYTES]
    if evaluator.jury.problem.references:
        cases = [case for case in cases if case.answer is not None]
    for outcome in evaluator.quick(cases, limits):
        yield outcome
        if time.monotonic() > deadline:
            return


def _quick_families(stream: Stream, outcomes: Sequence[Outcome]) -> frozenset[str]:
    """Those whose cases cost about as little, to make and to run, as those of the cheapest."""
    costs = defaultdict(list)
    for case, run, *_ in outcomes:
        if case.position is not None and not stream.fixed_case(case):
            family, _seed = stream.order(case.position)
            costs[family.name].append(run.cpu_seconds + len(case.input) * _SECONDS_FOR_A_BYTE)
    means = {name: fmean(own) for name, own in costs.items()}
    most = _TIMES_THE_USUAL * max(min(means.values(), default=0), _SECONDS_FOR_A_CASE)
    return frozenset(name for name, mean in means.items() if mean <= most)
