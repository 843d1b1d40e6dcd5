"""The loop itself: pick parents, mutate, validate, run, score and keep.

Work is dealt in numbered rounds, whose randomness follows from the run's seed and the round. A
fixed number of them is under way at once. So the number of workers changes nothing but the speed.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from harness.judging.cases.case import Outcome
from harness.judging.cases.generating import admitted_case
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.rng import Rng
from harness.stress.clock import Allowance
from harness.stress.exploring.archive import Archive
from harness.stress.exploring.feedback import Feedback, Trial
from harness.stress.exploring.specimens import Mutation, Specimen
from harness.stress.search import Search

_ROUNDS_UNDER_WAY = 4
_ROUNDS_PER_SEED = 1 << 24
_PROGRESS = 1.25
_STALE_WORK = 4 * NANOSECONDS
_STALE_RECORDS = 30
"""Runs that cost this many times the record, and `_STALE_WORK` more, are spent on beating it."""
_PROMISING_PATIENCE = 4
_LEAST_LEAD = 1 / 2000
"""Of the time limit."""
_LEAD = "the cost still grows"
_LEAD_SECONDS = 1

_Found = list[tuple[Specimen, Trial]]


@dataclass(frozen=True)
class Patience:
    """How long an exploration goes on without progress, by whichever runs out first."""

    runs: float = math.inf
    seconds: float = math.inf


class Exploration:
    """One search by mutation. It shares its runs with the search's statistics as `family`."""

    def __init__(
        self, search: Search, mutation: Mutation, feedback: Feedback, family: str | None = None
    ) -> None:
        self.archive = Archive[Specimen]()
        self.promising_from: float = math.inf
        """A record of this much earns more patience and, unless it is slight, more time."""
        self._search = search
        self._mutation = mutation
        self._feedback = feedback
        self._family = family
        self._rounds = count()
        self._staleness = _Staleness(0)
        self._first_parents: deque[Specimen] = deque()

    @property
    def is_promising(self) -> bool:
        return self.archive.record >= self.promising_from

    @property
    def _is_lead(self) -> bool:
        least = _LEAST_LEAD * self._search.limits.cpu_seconds * NANOSECONDS
        return self.is_promising and self.archive.record >= least

    def start_from(self, starts: Sequence[Specimen], allowance: Allowance) -> Iterator[Outcome]:
        """Score valid specimens as they are."""
        size = self._feedback.runs_per_round
        shares = (starts[at : at + size] for at in range(0, len(starts), size))
        tasks = [
            self._search.submit(_try, share, self._feedback, next(self._rounds), allowance.deadline)
            for share in shares
        ]
        for task in tasks:
            yield from self._keep(task(), family=None)
            if self.archive.record >= self._feedback.goal:
                break
        self._search.workers.hold()

    def explore(
        self, allowance: Allowance, patience: Patience, first_parents: Sequence[Specimen] = ()
    ) -> Iterator[Outcome]:
        """Mutate until the goal is reached, patience runs out, or the allowance is spent.

        Each of `first_parents` is mutated once, before any that the archive picks.
        """
        search, size = self._search, self._feedback.runs_per_round
        self._staleness = _Staleness(self.archive.record)
        self._first_parents = deque(first_parents)
        pending: deque[tuple[int, Callable[[], _Found]]] = deque()
        runs_left, deadline = allowance.cases, allowance.deadline
        while self.archive.leaders and not self._is_over(patience):
            if self._is_lead:
                search.clock.follow(_LEAD, _LEAD_SECONDS + 2 * self.archive.record / NANOSECONDS)
                deadline = search.clock.deadline
            if time.monotonic() > deadline:
                break
            while len(pending) < _ROUNDS_UNDER_WAY and (runs := min(size, runs_left)) > 0:
                pending.append((runs, self._submit_mutants(runs, deadline)))
                runs_left -= runs
            if not pending:
                break
            runs, task = pending.popleft()
            found = task()
            yield from self._keep(found, self._family)
            self._staleness.add(runs, sum(trial.cost for _, trial in found), self.archive.record)
            search.tell()
        for _, task in pending:  # One of them may have found a failure.
            yield from self._keep(task(), self._family)

    def _is_over(self, patience: Patience) -> bool:
        if self.archive.record >= self._feedback.goal or self._search.is_void():
            return True
        return self._staleness.share_of(patience) >= (
            _PROMISING_PATIENCE if self.is_promising else 1
        )

    def _submit_mutants(self, runs: int, deadline: float) -> Callable[[], _Found]:
        round = next(self._rounds)
        rng = Rng(self._search.stream.first_seed * _ROUNDS_PER_SEED + round)
        parents = [
            self._first_parents.popleft() for _ in range(min(runs, len(self._first_parents)))
        ]
        parents += self.archive.parents(runs - len(parents), rng)
        seed = rng.randint(0, 1 << 30)
        return self._search.submit(
            _try_mutants, parents, self._mutation, seed, self._feedback, round, deadline
        )

    def _keep(self, found: _Found, family: str | None) -> Iterator[Outcome]:
        stats = self._search.stats
        for specimen, (scores, _, outcome) in found:
            if scores is not None:
                self.archive.add(specimen, scores)
            if outcome is None:
                continue
            if family is not None:
                stats.add_other(outcome, family)
            elif not outcome.failed:
                stats.note_uncounted_pass(outcome)
            if outcome.failed:
                self._search.workers.hold()
                yield outcome


class _Staleness:
    """What has been spent since the record last rose by a clear step."""

    def __init__(self, record: int) -> None:
        self._restart(record)

    def add(self, runs: int, cost: int, record: int) -> None:
        self._runs += runs
        self._cost += cost
        if record > _PROGRESS * self._record:
            self._restart(record)

    def share_of(self, patience: Patience) -> float:
        return max(
            self._runs / patience.runs,
            (time.monotonic() - self._since) / patience.seconds,
            self._cost / (_STALE_WORK + _STALE_RECORDS * self._record),
        )

    def _restart(self, record: int) -> None:
        self._record, self._since = record, time.monotonic()
        self._runs = self._cost = 0


def _try(
    evaluator: Evaluator,
    specimens: Sequence[Specimen],
    feedback: Feedback,
    round: int,
    deadline: float,
) -> _Found:
    """Up to the first specimen that fails, or reaches the goal."""
    if time.monotonic() > deadline:
        return []
    found = []
    trials = feedback.trials(evaluator, [each.case for each in specimens], round)
    for specimen, trial in zip(specimens, trials, strict=True):
        found.append((specimen, trial))
        has_failed = trial.outcome is not None and trial.outcome.failed
        has_won = trial.scores is not None and trial.scores.total >= feedback.goal
        if has_failed or has_won or time.monotonic() > deadline:
            break
    return found


def _try_mutants(
    evaluator: Evaluator,
    parents: Sequence[Specimen],
    mutation: Mutation,
    seed: int,
    feedback: Feedback,
    round: int,
    deadline: float,
) -> _Found:
    rng, mutants = Rng(seed), []
    seen = {parent.case.input for parent in parents}
    for parent in parents:
        if time.monotonic() > deadline:
            break
        mutant = mutation(evaluator, parent, rng)
        if mutant is None or mutant.case.input in seen:
            continue
        seen.add(mutant.case.input)
        if mutant.is_admitted:
            mutants.append(mutant)
        elif case := admitted_case(evaluator.jury, mutant.case):
            mutants.append(mutant._replace(case=case))
    return _try(evaluator, mutants, feedback, round, deadline)
