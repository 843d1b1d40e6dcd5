"""The stage for a promise that few of a spec's fresh cases keep: it varies those that do."""

import time
from collections import deque
from collections.abc import Iterator
from itertools import repeat

from harness.judging.case import Outcome
from harness.judging.evaluator import Evaluator
from harness.judging.reach import Reach
from harness.rng import Rng
from harness.stress.search import Search
from harness.stress.starts import generated_starts, given_starts

FAMILY = "mutants"

_REFUSED_SHARE = 1 / 2
_SECONDS = 4
_SHARE_OF_TIME = 1 / 4
_STARTS = 400
_PARENTS = 24
_LONGEST_BYTES = 20_000
_ORIGIN = "a mutant of a case that the validator took"


def mutated_cases(search: Search) -> Iterator[Outcome]:
    """Each worker takes a random walk among valid inputs. Under `--cases`, it fills the gap."""
    stats, workers = search.stats, search.workers
    refused = stats.reach.dropped.total()
    if refused <= _REFUSED_SHARE * (stats.cases - len(search.stream.fixed)):
        return
    search.progress(0, None, "varying the cases that the validator took")
    seconds = search.seconds_for(_SECONDS, _SHARE_OF_TIME)
    steps = refused // workers.size if search.budget.cases is not None else None
    for walk in [workers.submit(_walk, n, steps, seconds) for n in range(workers.size)]:
        reach, failure = walk()
        stats.reach.add(reach)
        stats.others[FAMILY] += reach.compared + reach.unanswered
        if failure:
            yield failure


def _walk(
    evaluator: Evaluator, number: int, steps: int | None, seconds: float
) -> tuple[Reach, Outcome | None]:
    stream, spec, reach = evaluator.stream, evaluator.jury.problem.spec, Reach()
    assert spec is not None
    deadline, rng = time.monotonic() + seconds, Rng(stream.first_seed + number)
    given, starts = given_starts(evaluator, _LONGEST_BYTES), set[bytes]()
    tries = range(number * _STARTS, (number + 1) * _STARTS)
    for input in generated_starts(evaluator, tries, _LONGEST_BYTES):
        starts.update([input] if input else ())
        if time.monotonic() > deadline - seconds * 3 / 4:
            break
    # A promise is easily kept by a trivial input, so the longer ones are the interesting ones.
    parents = deque(sorted(starts, key=lambda data: (len(data), data)), maxlen=_PARENTS)
    parents += given[: _PARENTS // 2]
    seen = set(map(hash, (*starts, *given)))
    for _ in repeat(None) if steps is None else range(steps):
        if not parents or time.monotonic() > deadline:
            break
        mutant = spec.mutate(max(rng.choice(parents), rng.choice(parents), key=len), rng)
        if hash(mutant) in seen or len(mutant) > _LONGEST_BYTES:
            continue
        seen.add(hash(mutant))
        if case := evaluator.case_for(mutant, _ORIGIN, patient=False):
            (outcome,) = evaluator.evaluate([case])
            reach.add(Reach.of([outcome.case]))
            if outcome.failed:
                return reach, outcome
            parents.append(mutant)
    return reach, None
