"""The search by cost in one worker: mutate the inputs that do the most work, toward a limit."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.files import write_whole
from harness.judging.case import Case, Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.work import NANOSECONDS, UNCOUNTED, Work
from harness.rng import Rng
from harness.stress.cost.archive import Archive
from harness.stress.cost.growth import costliest_size
from harness.stress.cost.mutators import Candidate, Mutator, open_mutator
from harness.stress.stats import costliest, share_of_limits
from harness.verdict import Verdict

ORIGIN = "found by searching from the costliest cases"
COUNTED_WORK = 2 * 10**7
"""Beyond this, the unmodified program's CPU time is steady enough, and quicker to measure."""
LARGEST_BYTES = 8192
"""Of a mutant, unless a start is longer."""

_STARTS = 128
_BATCH = 16
_PROGRESS = 1.25
_PROMISING = 4
"""Once the record is this many times the best start's, the search is this many times as patient."""
_TIMED_PATIENCE = 15
"""How many times the record's own time is spent on trying to beat it."""
_ABOUT_THE_RECORD = 2 / 3
_MOST_TIMED_WORK = 30 * NANOSECONDS
_LEAST_PATIENCE_RUNS = 100
_WALL_FACTOR = 4
_FOUND = "found"

_Measure = Callable[[Sequence[bytes]], Iterator[Work]]


class Effort(NamedTuple):
    """When a search gives up: after so many runs or seconds without progress, or at a deadline."""

    patience_runs: float
    patience_seconds: float
    deadline: float
    promising_deadline: float
    """In its place, once an input has been found that takes the program a while."""
    margin: float
    """How many times the time limit a run must take to end the search at once."""
    folder: Path
    """Where the workers leave their records for each other, and a sign that one has won."""


def search_by_cost(
    evaluator: Evaluator, starts: Sequence[bytes], worker: int, effort: Effort
) -> Outcome | None:
    """A failure, or else the costliest pass. Each `worker` number takes a path of its own."""
    stream = evaluator.stream
    first = len(stream.fixed) + worker * _STARTS
    generator, seed = stream.order(len(stream.fixed) + worker)
    with open_mutator(evaluator.jury, generator, seed) as mutator:
        search = _GuidedSearch(evaluator, mutator, Rng(seed), effort)
        found = search.run(starts, range(first, first + _STARTS))
    if found and not found.failed and found.run.cpu_seconds > evaluator.limits.cpu_seconds:
        return found._replace(verdict=Verdict.TLE)
    return found


def _timed(total: int) -> Work:
    return Work(total, {UNCOUNTED: total}, capped=False, crashed=False)


def _is_exhausted(record: int, stale: Sequence[int]) -> bool:
    """Where most mutants cost about the record, it is the size that costs, and not the pattern."""
    if (work := sum(stale)) <= (patience := max(_TIMED_PATIENCE * record, 2 * NANOSECONDS)):
        return False
    are_near = [each > _ABOUT_THE_RECORD * record for each in stale if each]
    return 2 * sum(are_near) > len(are_near) or work > _PROMISING * patience


class _GuidedSearch:
    def __init__(self, evaluator: Evaluator, mutator: Mutator, rng: Rng, effort: Effort) -> None:
        self._evaluator = evaluator
        self._mutator = mutator
        self._rng = rng
        self._effort = effort
        self._tried: set[int] = set()
        self._largest_bytes = LARGEST_BYTES
        self._costliest: Outcome | None = None
        self._deadline = effort.deadline
        self._shared: set[Path] = set()

    def run(self, starts: Sequence[bytes], positions: range) -> Outcome | None:
        counted = Archive[Candidate]()
        for batch in self._starts(starts, positions):
            self._add(counted, batch, self._count)
            if counted.record >= COUNTED_WORK:
                break
        self._mutate_by_counts(counted)
        if not counted.leaders or self._is_over():
            return self._costliest
        best, timed = counted.leaders[0].item, Archive[Candidate]()
        timed.add(best, next(self._time([best.input])))
        for size, shape in self._mutator.shapes(best):
            if not self._is_over() and (input := costliest_size(self._evaluator, shape, size)):
                self._run(input)
        if counted.record >= COUNTED_WORK:
            self._deadline = self._effort.promising_deadline
            self._mutate_by_time(timed)
        return self._costliest

    def _starts(self, given: Sequence[bytes], positions: range) -> Iterator[list[Candidate]]:
        evaluator = self._evaluator
        fresh = self._valid(self._mutator.fresh(self._rng))
        if not self._mutator.takes_any_input:
            yield fresh
            return
        self._largest_bytes = max([LARGEST_BYTES, *(len(input) * 5 // 4 for input in given)])
        yield [*map(Candidate, given), *fresh]
        until = time.monotonic() + self._effort.patience_seconds / 4
        for at in range(0, len(positions), _BATCH):
            orders = [*map(evaluator.stream.order, positions[at : at + _BATCH])]
            yield self._valid(map(Candidate, evaluator.jury.generate(orders)))
            if time.monotonic() > until or self._is_over():
                return

    def _mutate_by_counts(self, archive: Archive[Candidate]) -> None:
        effort, record = self._effort, archive.record
        promising = min(_PROMISING * record, COUNTED_WORK / _PROMISING)
        stale_runs, since = 0, time.monotonic()
        while archive.leaders and archive.record < COUNTED_WORK and not self._is_over():
            if archive.record > record * _PROGRESS:
                record, stale_runs, since = archive.record, 0, time.monotonic()
            stale_seconds = time.monotonic() - since if stale_runs > _LEAST_PATIENCE_RUNS else 0
            staleness = max(
                stale_runs / effort.patience_runs, stale_seconds / effort.patience_seconds
            )
            if staleness > (_PROMISING if record >= promising else 1):
                return
            self._add(archive, self._children(archive, _BATCH), self._count)
            stale_runs += _BATCH

    def _mutate_by_time(self, archive: Archive[Candidate]) -> None:
        """Each run is now slow, so the workers build on each other's records."""
        record, stale, spent = archive.record, list[int](), 0
        while not self._is_over() and spent < _MOST_TIMED_WORK:
            if archive.record > record * _PROGRESS:
                record, stale = archive.record, []
            if len(stale) > self._effort.patience_runs or _is_exhausted(record, stale):
                return
            self._exchange(archive)
            stale.append(self._add(archive, self._children(archive, 1), self._time))
            spent += stale[-1]

    def _exchange(self, archive: Archive[Candidate]) -> None:
        if not self._mutator.takes_any_input:
            return
        total, best = archive.leaders[0]
        if (own := self._effort.folder / f"{total}.in") not in self._shared:
            write_whole(own, best.input)
            self._shared.add(own)
        for path in set(self._effort.folder.glob("[0-9]*.in")) - self._shared:
            archive.add(Candidate(path.read_bytes()), _timed(int(path.stem)))
            self._shared.add(path)

    def _children(self, archive: Archive[Candidate], count: int) -> list[Candidate]:
        parents = archive.parents(count, self._rng)
        return self._valid(
            filter(None, (self._mutator.mutate(each, self._rng) for each in parents))
        )

    def _valid(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        seems_valid = self._evaluator.jury.seems_valid
        return [each for each in candidates if self._is_new(each.input) and seems_valid(each.input)]

    def _is_new(self, input: bytes) -> bool:
        return len(input) <= self._largest_bytes and hash(input) not in self._tried

    def _add(self, archive: Archive[Candidate], batch: list[Candidate], measure: _Measure) -> int:
        """Returns the work that it took."""
        batch = [each for each in batch if self._is_new(each.input)]
        self._tried.update(hash(each.input) for each in batch)
        spent = 0
        for candidate, work in zip(batch, measure([each.input for each in batch]), strict=False):
            spent += work.total
            if not work.crashed:
                archive.add(candidate, work)
        return spent

    def _count(self, inputs: Sequence[bytes]) -> Iterator[Work]:
        for input, work in zip(
            inputs, self._evaluator.work.measure(inputs, COUNTED_WORK), strict=True
        ):
            if work.crashed:
                self._run(input)
            yield work
            if work.capped or self._has_failed():
                return

    def _time(self, inputs: Sequence[bytes]) -> Iterator[Work]:
        limits = self._evaluator.limits
        for outcome in map(self._run, inputs):
            share = share_of_limits(outcome.run, limits)
            yield _timed(round(share * limits.cpu_seconds * NANOSECONDS))

    def _run(self, input: bytes) -> Outcome:
        """The unmodified program's run. Without an answer, it costs the references nothing."""
        evaluator, real = self._evaluator, self._evaluator.limits
        # On a busy machine a warm run can pass the wall limit, and that must not end the search.
        patient = real.with_time(
            self._effort.margin * real.cpu_seconds, _WALL_FACTOR * real.wall_seconds
        )
        (outcome,) = evaluator.quick([Case(input, None, ORIGIN)], patient)
        if outcome.failed_outright:
            outcome = evaluator.confirm(outcome)
        if outcome.failed:
            (self._effort.folder / _FOUND).touch()
        self._costliest = costliest(
            filter(None, (self._costliest, outcome)), self._evaluator.limits
        )
        return outcome

    def _has_failed(self) -> bool:
        return self._costliest is not None and self._costliest.failed

    def _is_over(self) -> bool:
        return time.monotonic() > self._deadline or (self._effort.folder / _FOUND).exists()
