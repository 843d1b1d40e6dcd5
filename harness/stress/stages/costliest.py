"""The stage that mutates the inputs that do the most work, toward a TLE or an MLE.

It has three steps: explore by counted work, run the best input's pattern at the largest valid size,
and, if the counts have reached their cap, explore by the program's own time and memory.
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
from harness.stress.exploring.feedback import CountedWork, TimeAndMemory, run_submission
from harness.stress.exploring.loop import Exploration, Patience
from harness.stress.exploring.specimens import Edit, Specimen, mutator_for, recorded_specimens
from harness.stress.search import Search

_WORK_CAP = 2 * 10**7
"""The cap on counted work. Beyond it, CPU time is steady enough, and quicker to measure."""

_ORIGIN = "found by searching from the costliest cases"
_LONGEST_BYTES = 8192
"""The longest mutant, unless that leaves a start no room to grow by a quarter."""
_STARTS_SHARE = 1 / 3
"""The share of the stage's time for scoring the starts."""
_BY_WORK_SHARE = 3 / 4
"""The share of the rest for exploring by counted work. The other two steps get what is left."""
_GENERATED_STARTS = 256
"""How many of the stream's first cases are starts."""
_STEEPEST_STARTS = 16
"""How many of the steepest large families each give a small sample as a start."""
_REPLAYED_FAMILIES = 2
"""How many generators are replayed for starts, where there is no spec and no mutator hook."""
_OUTLIER_RATIO = 3
"""How many times the median a case must cost to be a start of its own."""
_ABOVE_NOISE_SECONDS = 0.005
"""A run that is quicker may be an outlier by noise alone."""
_COUNTED_PROMISING_RATIO = 4
"""How many times the best start's counted work a record must be, to be promising."""
_TIMED_PROMISING_RATIO = 2
"""The same, for the exploration by time and memory."""
_BLOW_UP_RATIO = 30
"""With a mutator hook, this many times the median case's work is promising too."""
_LEAST_USUAL_WORK = 10**5
"""A floor on that median, which may be measured as almost nothing."""
_UNCOUNTED_PATIENCE = 1 / 4
"""Scales the patience where work is not counted: on short inputs, CPU time is mostly noise."""


def applies(search: Search) -> bool:
    """Whether the search measures work, or else a mutator hook has an outlier to vary."""
    if search.measures_work:
        return True
    can_vary = search.problem.mutator and search.stream.generators and not search.problem.interactor
    return bool(can_vary and search.stats.outliers(_OUTLIER_RATIO, _ABOVE_NOISE_SECONDS))


def run(search: Search, allowance: Allowance) -> Iterator[Outcome]:
    # Here `allowance.cases` is the patience, in runs without progress, and caps nothing.
    time_only = Allowance(allowance.deadline, ENDLESS)
    starts = _starts(search)
    longest_bytes = max(
        [_LONGEST_BYTES, *(len(specimen.case.input) * 5 // 4 for specimen in starts)]
    )
    edit = Edit(_ORIGIN, longest_bytes)

    by_work = Exploration(search, edit, CountedWork(_WORK_CAP))
    yield from by_work.start_from(starts, time_only.first(_STARTS_SHARE))
    if not by_work.archive.leaders:
        return
    by_work.promising_from = _COUNTED_PROMISING_RATIO * by_work.archive.record
    if search.problem.mutator and search.counts_work:
        # A hook's cases are alike in size, so one that costs far more than most is a blow-up.
        usual_work = max(search.stats.baseline.cpu_seconds * NANOSECONDS, _LEAST_USUAL_WORK)
        by_work.promising_from = min(by_work.promising_from, _BLOW_UP_RATIO * usual_work)
    patience_seconds = search.clock.patience_seconds
    if not search.counts_work:
        patience_seconds *= _UNCOUNTED_PATIENCE
    yield from by_work.explore(
        time_only.first(_BY_WORK_SHARE), Patience(allowance.cases, patience_seconds)
    )

    best = by_work.archive.leaders[0].item
    for outcome in search.workers.submit(_run_enlarged, best, search.clock.deadline)():
        if outcome.failed:
            yield outcome
        else:
            search.stats.note_uncounted_pass(outcome)

    if by_work.archive.record >= _WORK_CAP:
        by_time = Exploration(search, edit, TimeAndMemory())
        yield from by_time.start_from([best], Allowance(search.clock.deadline, ENDLESS))
        if by_work.is_promising:
            by_time.promising_from = 0  # It is promising from the start.
        else:
            by_time.promising_from = _TIMED_PROMISING_RATIO * by_time.archive.record
        yield from by_time.explore(time_only, Patience(allowance.cases))


def _starts(search: Search) -> list[Specimen]:
    """Returns the specimens to start from, with the likeliest to be costly first."""
    problem, stats = search.problem, search.stats
    recorded = []
    if not (problem.mutator or problem.spec):
        names = [family.name for family in search.stream.generators[:_REPLAYED_FAMILIES]]
        recorded = search.workers.submit(_recorded_starts, names)()
    if not (problem.mutator or problem.is_validated):
        return recorded  # Only the generator can vouch for a mutant.

    # Under `--cases` alone, the noise in a short run's time must not choose the starts.
    least_seconds = 0 if search.clock.has_deadline else _ABOVE_NOISE_SECONDS
    inputs = [case.input for case in stats.outliers(_OUTLIER_RATIO, least_seconds)]
    if not problem.mutator:
        inputs = [input for input in inputs if len(input) <= _LONGEST_BYTES]
    inputs += [trend.sample for trend in stats.large.trends[:_STEEPEST_STARTS] if trend.sample]
    given, generated = search.starts(_LONGEST_BYTES)
    inputs += given + generated[:_GENERATED_STARTS]
    return recorded + [Specimen(Case(input, None, _ORIGIN)) for input in dict.fromkeys(inputs)]


def _recorded_starts(evaluator: Evaluator, families: list[str]) -> list[Specimen]:
    specimens: list[Specimen] = []
    for name in families:
        specimens += recorded_specimens(evaluator, name, _ORIGIN)
    return [specimen for specimen in specimens if evaluator.jury.seems_valid(specimen.case.input)]


def _run_enlarged(evaluator: Evaluator, best: Specimen, deadline: float) -> list[Outcome]:
    """Runs the pattern of `best` at the largest valid size, in each way, until a run fails."""
    outcomes = []
    candidate = Candidate(best.case.input, best.recording)
    for size, shape in mutator_for(evaluator, best.family).shapes(candidate):
        if time.monotonic() > deadline:
            break
        if input := costliest_size(evaluator, shape, size, deadline):
            outcomes.append(run_submission(evaluator, Case(input, None, _ORIGIN)))
            if outcomes[-1].failed:
                break
    return outcomes
