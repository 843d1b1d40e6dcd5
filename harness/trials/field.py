"""Testing many submissions at once: one a worker, on cases that are made only once."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from harness.effort import Progress
from harness.folders import scratch_folder
from harness.jury.jury import Jury
from harness.jury.panel import Panel
from harness.jury.spool import Spool
from harness.results import Result
from harness.trials.entrant import Entrant, Terms
from harness.trials.trial import Trial
from harness.verdict import Verdict
from harness.workers import Pool


@dataclass(frozen=True)
class _Desk:
    terms: Terms
    jury: Jury
    spool: Spool


class Field:
    def __init__(self, entrants: Sequence[Entrant], terms: Terms) -> None:
        self.results = [each.blank_result for each in entrants]
        """In the entrants' order, and up to date also after an interruption."""
        self._entrants = entrants
        self._terms = terms

    def run(self, jury: Jury, jobs: int, progress: Progress) -> None:
        if len(self._entrants) != 1:
            jury.close()
            self._side_by_side(jury.panel, jobs, progress)
            return
        trial = Trial(self._entrants[0], self._terms, jury, None)
        try:
            self.results[0] = trial.run(jobs, progress)
        except BaseException:
            self.results[0] = trial.result
            raise

    def _side_by_side(self, panel: Panel, jobs: int, progress: Progress) -> None:
        @contextmanager
        def own_desk() -> Iterator[_Desk]:
            with closing(Jury(panel)) as jury, closing(Spool(shared)) as spool:
                yield _Desk(self._terms, jury, spool)

        with scratch_folder(panel.scratch) as shared, closing(Pool(jobs, own_desk)) as pool:
            places = {pool.submit(_try, each): n for n, each in enumerate(self._entrants)}
            while places:
                progress(len(self.results) - len(places), len(self.results), "submission")
                pool.finish(list(places)[:jobs])
                for task in [task for task in places if task.outcome]:
                    self.results[places.pop(task)] = task()


def _try(desk: _Desk, entrant: Entrant) -> Result:
    result = Trial(entrant, desk.terms, desk.jury, desk.spool).run(0, lambda *_: None)
    # A record of every pass would make memory grow with the submissions times the cases.
    failures = tuple(case for case in result.case_results if case.verdict is not Verdict.AC)
    return replace(result, case_results=failures)
