"""The mutation loop: pick parents, mutate, validate, run, score and keep.

Work is dealt in numbered rounds. A round's randomness follows from the run's seed and its number,
and a fixed number of rounds is in flight at once. So the number of workers changes only the speed.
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

_ROUNDS_IN_FLIGHT = 4
"""How many rounds are queued at once. It is fixed, as it decides which parents a round can see."""
_ROUNDS_PER_SEED = 1 << 24
"""Spaces the rounds' seeds, so that runs with neighbouring seeds share none."""
_PROGRESS_FACTOR = 1.25
"""The record must grow by more than this factor to count as progress."""
_PATIENCE_BASE_WORK = 4 * NANOSECONDS
_PATIENCE_RECORDS = 30
"""Patience also ends after this many times the record in work, plus `_PATIENCE_BASE_WORK`.

A count of runs alone would let an exploration of slow runs go on for very long.
"""
_PROMISING_PATIENCE = 4
"""How many times the usual patience a promising exploration gets."""
_LEAST_LEAD_SHARE = 1 / 2000
"""The share of the time limit that a promising record must reach to prolong the search."""
_LEAD = "the cost still grows"
_LEAD_SECONDS = 1
"""While there is a lead, the deadline is kept this far off, plus two runs at the record's cost."""

_Trials = list[tuple[Specimen, Trial]]


@dataclass(frozen=True)
class Patience:
    """How long an exploration goes on without progress. The first limit to be reached ends it."""

    runs: float = math.inf
    seconds: float = math.inf


class Exploration:
    """One search by mutation, with its own archive.

    Fill the archive first, by `start_from` or `archive.add`, and then call `explore`. Both methods
    yield failures lazily. The mutants that the submission runs on are counted as cases of `family`,
    or are not counted if that is None.
    """

    def __init__(
        self, search: Search, mutation: Mutation, feedback: Feedback, family: str | None = None
    ) -> None:
        self.archive = Archive[Specimen]()
        self.promising_from: float = math.inf
        """The record from which the exploration gets more patience, and may prolong the search."""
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
        """Whether the record is promising, and costly enough to prolong the search for."""
        least_work = _LEAST_LEAD_SHARE * self._search.limits.cpu_seconds * NANOSECONDS
        return self.is_promising and self.archive.record >= least_work

    def start_from(self, starts: Sequence[Specimen], allowance: Allowance) -> Iterator[Outcome]:
        """Scores and archives valid specimens without mutating them. Yields any failures."""
        runs_per_round = self._feedback.runs_per_round
        tasks = []
        for first in range(0, len(starts), runs_per_round):
            chunk = starts[first : first + runs_per_round]
            round = next(self._rounds)
            tasks.append(
                self._search.submit(
                    _try_specimens, chunk, self._feedback, round, allowance.deadline
                )
            )

        for task in tasks:
            yield from self._record_trials(task(), family=None)
            if self.archive.record >= self._feedback.goal:
                break
        self._search.workers.hold()

    def explore(
        self, allowance: Allowance, patience: Patience, first_parents: Sequence[Specimen] = ()
    ) -> Iterator[Outcome]:
        """Mutates until the goal is reached, or patience or the allowance ends. Yields failures.

        Each of `first_parents` is mutated once, before any that the archive picks. With an empty
        archive it does nothing.
        """
        search = self._search
        runs_per_round = self._feedback.runs_per_round
        self._staleness = _Staleness(self.archive.record)
        self._first_parents = deque(first_parents)
        pending: deque[tuple[int, Callable[[], _Trials]]] = deque()
        runs_left, deadline = allowance.cases, allowance.deadline
        while self.archive.leaders and not self._is_over(patience):
            if self._is_lead:
                search.clock.follow(_LEAD, _LEAD_SECONDS + 2 * self.archive.record / NANOSECONDS)
                deadline = search.clock.deadline
            if time.monotonic() > deadline:
                break

            while len(pending) < _ROUNDS_IN_FLIGHT and runs_left > 0:
                runs = min(runs_per_round, runs_left)
                pending.append((runs, self._submit_mutants(runs, deadline)))
                runs_left -= runs
            if not pending:
                break

            runs, task = pending.popleft()
            trials = task()
            yield from self._record_trials(trials, self._family)
            self._staleness.add(runs, sum(trial.cost for _, trial in trials), self.archive.record)
            search.tell()

        for _, task in pending:  # One of them may have found a failure.
            yield from self._record_trials(task(), self._family)

    def _is_over(self, patience: Patience) -> bool:
        if self.archive.record >= self._feedback.goal or self._search.is_void():
            return True
        allowed_share = _PROMISING_PATIENCE if self.is_promising else 1
        return self._staleness.share_of(patience) >= allowed_share

    def _submit_mutants(self, runs: int, deadline: float) -> Callable[[], _Trials]:
        """Picks the next round's parents, and queues the task that mutates and tries them."""
        round = next(self._rounds)
        rng = Rng(self._search.stream.first_seed * _ROUNDS_PER_SEED + round)
        first_count = min(runs, len(self._first_parents))
        parents = [self._first_parents.popleft() for _ in range(first_count)]
        parents += self.archive.parents(runs - len(parents), rng)
        seed = rng.randint(0, 1 << 30)
        return self._search.submit(
            _try_mutants, parents, self._mutation, seed, self._feedback, round, deadline
        )

    def _record_trials(self, trials: _Trials, family: str | None) -> Iterator[Outcome]:
        """Adds the trials to the archive and the statistics, and yields their failures."""
        stats = self._search.stats
        for specimen, (scores, _, outcome) in trials:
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
    """The runs, time and work that have been spent since the record last rose by a clear step."""

    def __init__(self, record: int) -> None:
        self._restart(record)

    def add(self, runs: int, cost: int, record: int) -> None:
        self._runs += runs
        self._cost += cost
        if record > _PROGRESS_FACTOR * self._record:
            self._restart(record)

    def share_of(self, patience: Patience) -> float:
        """Returns how much of the patience is used up: 1 or more if all of it is."""
        return max(
            self._runs / patience.runs,
            (time.monotonic() - self._since) / patience.seconds,
            self._cost / (_PATIENCE_BASE_WORK + _PATIENCE_RECORDS * self._record),
        )

    def _restart(self, record: int) -> None:
        self._record, self._since = record, time.monotonic()
        self._runs = self._cost = 0


def _try_specimens(
    evaluator: Evaluator,
    specimens: Sequence[Specimen],
    feedback: Feedback,
    round: int,
    deadline: float,
) -> _Trials:
    """Scores the specimens in a worker, up to the first that fails or reaches the goal."""
    if time.monotonic() > deadline:
        return []

    results = []
    trials = feedback.trials(evaluator, [specimen.case for specimen in specimens], round)
    for specimen, trial in zip(specimens, trials, strict=True):
        results.append((specimen, trial))
        has_failed = trial.outcome is not None and trial.outcome.failed
        has_reached_goal = trial.scores is not None and trial.scores.total >= feedback.goal
        if has_failed or has_reached_goal or time.monotonic() > deadline:
            break
    return results


def _try_mutants(
    evaluator: Evaluator,
    parents: Sequence[Specimen],
    mutation: Mutation,
    seed: int,
    feedback: Feedback,
    round: int,
    deadline: float,
) -> _Trials:
    """Mutates each parent once in a worker, and scores the mutants that are new and legal."""
    rng = Rng(seed)
    mutants = []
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
    return _try_specimens(evaluator, mutants, feedback, round, deadline)
