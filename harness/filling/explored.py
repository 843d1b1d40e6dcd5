"""Further candidates: the cases that the stages of a search find by mutation and by bisection.

The stages are led by the references' answers alone, so no program has to run under test.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from harness.filling.candidates import Candidate
from harness.judging.cases.case import Case, Outcome
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.submission import BuiltSubmission
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury
from harness.results.verdict import Run, Verdict
from harness.settings.budget import Progress, SearchBudget
from harness.settings.limits import Limits
from harness.stress.clock import Clock
from harness.stress.schedule import STRESS_STAGES, Stage, failures
from harness.stress.search import Search
from harness.stress.stats import SearchStats
from harness.system.workers import Pool

_CASES_OF_STAGE = {
    "fixed": 0,
    "small": 600,  # The later stages start from these.
    "constants": 300,
    "extremes": 400,
    "mutants": 1000,
    "enlarged": 8,
    "thresholds": 400,
}
"""The stages of the stress search that are run, and how many cases each may make."""
_BUDGET = SearchBudget(cases=sum(_CASES_OF_STAGE.values()), seconds=40)
_NO_RUN = Run(0, False, 0, 0, 0, 0, b"", b"")


def explore_candidates(
    built: BuiltProblem, reference: BuiltSubmission, stream: Stream, jobs: int, progress: Progress
) -> list[Candidate]:
    """Returns the cases that the stages make. Constants are taken from `reference`'s source."""

    @contextmanager
    def worker() -> Iterator[Evaluator]:
        with (
            closing(Jury(built)) as jury,
            reference.evaluator(jury, stream, kind=_PassesEverything) as evaluator,
        ):
            yield evaluator

    def show_progress(*_: object) -> None:
        progress(0, None, "varying the cases")

    with closing(Pool(jobs, worker)) as pool:
        search = Search(
            pool, built.problem, reference, stream, _BUDGET, Clock(_BUDGET), show_progress
        )
        search.stats = collector = _Collector(len(stream.fixed), reference.limits)
        for _ in failures(search, _stages()):
            raise AssertionError("no program is under test")
    return collector.found


def _stages() -> list[Stage]:
    def with_count(stage: Stage) -> Stage:
        return stage._replace(cases=lambda *_: _CASES_OF_STAGE[stage.name])

    return [with_count(stage) for stage in STRESS_STAGES if stage.name in _CASES_OF_STAGE]


class _PassesEverything(Evaluator):
    """An evaluator that runs nothing and accepts every case, so that no stage ends early."""

    def quick(self, cases: Sequence[Case], limits: Limits | None = None) -> Iterator[Outcome]:
        return map(self.cold, cases)

    def cold(
        self, case: Case, limits: Limits | None = None, stop_at: Limits | None = None
    ) -> Outcome:
        return Outcome(case, _NO_RUN, Verdict.AC, None, cold=True)


class _Collector(SearchStats):
    """Keeps each case that a stage has made."""

    def __init__(self, fixed: int, limits: Limits) -> None:
        super().__init__(fixed, limits)
        self.found: list[Candidate] = []

    def add_other(self, outcome: Outcome, family: str | None) -> None:
        super().add_other(outcome, family)
        if family is not None:
            self.found.append(Candidate(outcome.case, family))
