"""The stage that mutates the inputs that do the most work, toward a TLE or an MLE.

Counts guide it while runs are short. Once they take a while, the program's own time and memory do.
"""

import time
from collections.abc import Iterator

from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.work import NANOSECONDS
from harness.settings.budget import ENDLESS
from harness.stress.clock import Allowance
from harness.stress.cost.growth import costliest_size
from harness.stress.cost.mutators import Candidate
from harness.stress.exploring.feedback import CountedWork, TimeAndMemory, run_unanswered
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import Edit, Specimen, mutator_for, recorded_specimens
from harness.stress.search import Search

COUNTED_WORK = 2 * 10**7
"""Beyond this, the unmodified program's CPU time is steady enough, and quicker to measure."""

_ORIGIN = "found by searching from the costliest cases"
_LONGEST_BYTES = 8192
"""Of a mutant, unless a start is longer."""
_GENERATED_STARTS = 256
_STEEPEST_STARTS = 16
_REPLAYED_FAMILIES = 2
_STANDS_OUT = 3
"""How many times the median a case must cost to be a start of its own."""
_ABOVE_NOISE_SECONDS = 0.005
_COUNTED_PROMISE = 4
_TIMED_PROMISE = 2
"""How many times the best start's cost is promising."""
_WILD_RATIO = 30
_LEAST_USUAL_WORK = 10**5
_UNCOUNTED_PATIENCE = 1 / 4
"""On short inputs CPU time is mostly noise, and earns less time."""


def applies(search: Search) -> bool:
    """A short run is spared the counting build, unless a hook can vary a case that stands out."""
    if search.measures_work:
        return True
    can_vary = search.problem.mutator and search.stream.generators and not search.problem.interactor
    return bool(can_vary and search.stats.outliers(_STANDS_OUT, _ABOVE_NOISE_SECONDS))


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    unlimited = Allowance(allowance.deadline, ENDLESS)
    starts = _starts(search)
    longest_bytes = max([_LONGEST_BYTES, *(len(each.case.input) * 5 // 4 for each in starts)])
    edit = Edit(_ORIGIN, longest_bytes)

    counted = Exploration(search, edit, CountedWork(COUNTED_WORK))
    yield from counted.start_from(starts, unlimited.first(1 / 3))
    if not counted.archive.leaders:
        return
    counted.promising_from = _COUNTED_PROMISE * counted.archive.record
    if search.problem.mutator and search.counts_work:
        # A hook's cases are alike in size, so one that costs far more than most is a blow-up.
        usual = max(search.stats.baseline.cpu_seconds * NANOSECONDS, _LEAST_USUAL_WORK)
        counted.promising_from = min(counted.promising_from, _WILD_RATIO * usual)
    seconds = search.clock.patience_seconds * (1 if search.counts_work else _UNCOUNTED_PATIENCE)
    yield from counted.explore(unlimited.first(3 / 4), Patience(allowance.cases, seconds))

    best = counted.archive.leaders[0].item
    for outcome in search.workers.submit(_run_enlarged, best, search.clock.deadline)():
        if outcome.failed:
            yield outcome
        else:
            search.stats.note_uncounted_pass(outcome)

    if counted.archive.record >= COUNTED_WORK:
        timed = Exploration(search, edit, TimeAndMemory())
        yield from timed.start_from([best], Allowance(search.clock.deadline, ENDLESS))
        timed.promising_from = 0 if counted.is_promising else _TIMED_PROMISE * timed.archive.record
        yield from timed.explore(unlimited, Patience(allowance.cases))


def _starts(search: Search) -> list[Specimen]:
    """The likeliest to be costly come first."""
    problem, stats = search.problem, search.stats
    recorded = []
    if not (problem.mutator or problem.spec):
        names = [family.name for family in search.stream.generators[:_REPLAYED_FAMILIES]]
        recorded = search.workers.submit(_recorded, names)()
    if not (problem.mutator or problem.is_validated):
        return recorded  # Only the generator can vouch for a mutant.
    # Where only counts decide, the noise in a short run's time must not choose the starts.
    least_seconds = 0 if search.clock.is_running else _ABOVE_NOISE_SECONDS
    inputs = [case.input for case in stats.outliers(_STANDS_OUT, least_seconds)]
    if not problem.mutator:
        inputs = [input for input in inputs if len(input) <= _LONGEST_BYTES]
    inputs += [trend.sample for trend in stats.large.trends[:_STEEPEST_STARTS] if trend.sample]
    given, generated = search.starts(_LONGEST_BYTES)
    inputs += given + generated[:_GENERATED_STARTS]
    return recorded + [Specimen(Case(input, None, _ORIGIN)) for input in dict.fromkeys(inputs)]


def _recorded(evaluator: Evaluator, families: list[str]) -> list[Specimen]:
    specimens = [each for name in families for each in recorded_specimens(evaluator, name, _ORIGIN)]
    return [each for each in specimens if evaluator.jury.seems_valid(each.case.input)]


def _run_enlarged(evaluator: Evaluator, best: Specimen, deadline: float) -> list[Outcome]:
    """Run its pattern at the largest valid size, in each way of repeating it, until one fails."""
    outcomes = []
    candidate = Candidate(best.case.input, best.recording)
    for size, shape in mutator_for(evaluator, best.family).shapes(candidate):
        if time.monotonic() > deadline:
            break
        if input := costliest_size(evaluator, shape, size, deadline):
            outcomes.append(run_unanswered(evaluator, Case(input, None, _ORIGIN)))
            if outcomes[-1].failed:
                break
    return outcomes
