"""`--fix`: a finished report in, and out again with a search for a fix on each of its failures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from harness.commands.preparing.sanity_checks import try_parts
from harness.commands.stressing.draft_caveats import doubts_of_a_pass
from harness.commands.stressing.request import Request
from harness.commands.stressing.run_setup import (
    requested_problem,
    requested_sandbox,
    requested_stream,
    set_up,
)
from harness.commands.verifying.time_limit import with_least_time_limit, with_time_limit
from harness.errors import UsageError, as_our_error
from harness.execution.languages import DEFAULT_JUDGE
from harness.judging.cases.stream import chosen_seed
from harness.judging.evaluation.submission import RunOptions, Submission
from harness.judging.jury.jury import Jury, open_jury
from harness.problem.model import Problem
from harness.results.stress import DefaultsUsed, FixSearch, Report, Result
from harness.settings.budget import Progress, SearchBudget, Warn

_NO_SANDBOX = "no sandbox works here, so --fix runs edited programs without one"


def is_due(request: Request, report: Report) -> bool:
    """Whether the user wants fixes, and a run that came to its end has a failure to mend."""
    ended_early = report.interrupted or report.error is not None
    has_failure = any(result.is_shown_wrong for result in report.results)
    return request.wants_fix and has_failure and not ended_early


def with_default_noted(request: Request, report: Report) -> Report:
    """With `fix` among the defaults used, if the search is due to the user's file alone."""
    path = request.defaults.path
    if request.fix is not None or path is None:
        return report
    others = report.defaults.settings if report.defaults else ()
    return replace(report, defaults=DefaultsUsed(path, (*others, "fix true")))


def run(
    request: Request,
    report: Report,
    progress: Progress,
    warn: Warn,
    problem: Problem | None = None,
    usual_judge: str = DEFAULT_JUDGE,
) -> Report:
    """An error becomes a search's obstacle. An interruption keeps the fixes found before it.

    `problem` and `usual_judge` are as for `stress.run`.
    """
    return _Searches(request, report, progress, warn).report(problem, usual_judge)


class _Searches:
    """One search for each failure of a report, in turn."""

    def __init__(self, request: Request, report: Report, progress: Progress, warn: Warn) -> None:
        # A fix must pass a default search of the whole problem, however narrow the user's run was.
        self._request = replace(request, budget=SearchBudget(), families=(), corpus=True)
        self._report = report
        self._progress = progress
        self._tell = warn
        self._results = list(report.results)
        self._places = [n for n, result in enumerate(report.results) if result.is_shown_wrong]

    def report(self, problem: Problem | None, usual_judge: str) -> Report:
        try:
            self._search_all(problem, usual_judge)
        except KeyboardInterrupt:
            self._report = replace(self._report, interrupted=True)
        except Exception as error:
            for place in self._places:
                if self._results[place].fix_search is None:
                    self._record(place, _stopped_by(error))
        return replace(self._report, results=tuple(self._results))

    def _search_all(self, problem: Problem | None, usual_judge: str) -> None:
        def load_problem() -> Problem:
            return problem or requested_problem(self._request, with_least_time_limit).problem

        self._progress(0, None, "preparing to search for a fix")
        setup = set_up(self._request, load_problem, usual_judge)
        submissions = {submission.name: submission for submission in setup.submissions}
        with self._whole_problem(setup.problem) as (jury, options):
            for place in self._places:
                result = self._results[place]
                progress = self._progress_of(place)
                try:
                    if result.submission not in submissions:
                        raise UsageError(f"{result.submission} is no longer there")
                    submission = submissions[result.submission]
                    search = self._search(submission, result, options, jury, progress)
                except Exception as error:
                    search = _stopped_by(error)
                self._record(place, search)

    @contextmanager
    def _whole_problem(self, problem: Problem) -> Iterator[tuple[Jury, RunOptions]]:
        request = self._request
        problem = with_time_limit(problem, request.jobs, self._progress, self._warn)
        stream = requested_stream(request, problem, chosen_seed(self._seed))
        problem = replace(problem, generators=stream.generators)
        with open_jury(problem, not request.cold, request.jobs) as jury:
            # If the failure was on a sample, nothing has tried the other parts yet.
            self._warn(*try_parts(jury, stream))
            sandbox, warnings = requested_sandbox(request, jury)
            self._warn(*warnings)
            if sandbox is None and request.sandbox != "off":
                self._warn(_NO_SANDBOX)
            warm = not request.cold
            yield jury, RunOptions(stream, sandbox=sandbox, warm=warm, fresh=request.fresh)

    @property
    def _seed(self) -> int | None:
        """The report of a run of samples has none, even if the user gave one."""
        if self._report.seed is None:
            return self._request.seed
        return self._report.seed

    def _search(
        self,
        submission: Submission,
        result: Result,
        options: RunOptions,
        jury: Jury,
        progress: Progress,
    ) -> FixSearch:
        from harness.fixing.search import find_fix  # Only now, as it loads the parsers.

        example = result.counterexample
        assert example is not None
        search = find_fix(submission, example, options, jury, self._request.jobs, progress)
        if search.fix is None:
            return search
        has_spec_cases = any(generator.from_spec for generator in options.stream.generators)
        doubts = (*search.fix.doubts, *doubts_of_a_pass(jury.problem, has_spec_cases))
        return replace(search, fix=replace(search.fix, doubts=doubts))

    def _progress_of(self, place: int) -> Progress:
        """Among several failures, it also tells whose turn it is."""
        if len(self._places) == 1:
            return self._progress
        turn = f"({self._places.index(place) + 1}/{len(self._places)})"

        def progress(done: int, total: int | None, what: str) -> None:
            is_counting = bool(done or total)  # Then `what` is the unit of a bar.
            self._progress(done, total, what if is_counting else f"{turn} {what}")

        return progress

    def _record(self, place: int, search: FixSearch) -> None:
        self._results[place] = replace(self._results[place], fix_search=search)

    def _warn(self, *warnings: str) -> None:
        for warning in warnings:
            if warning not in self._report.warnings:
                self._report = replace(self._report, warnings=(*self._report.warnings, warning))
                self._tell(warning)


def _stopped_by(error: Exception) -> FixSearch:
    message = str(as_our_error(error))
    return FixSearch(obstacle=" ".join(message.splitlines()))
