"""`--fix`: searches for a fix for each failure in a finished report.

`harness.fixing` does the search. This module sets the problem up again for it, and records the
outcomes in the report.
"""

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
    """Returns whether to search: the user wants fixes, the run finished, and a program failed."""
    ended_early = report.interrupted or report.error is not None
    has_failure = any(result.is_shown_wrong for result in report.results)
    return request.wants_fix and has_failure and not ended_early


def with_default_noted(request: Request, report: Report) -> Report:
    """Adds `fix` to the report's defaults, if the search comes from the user's defaults file."""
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
    """Returns the report with a `fix_search` on each failure.

    An error is recorded as the search's obstacle rather than raised. An interruption keeps the
    fixes found before it. `problem` and `usual_judge` are as for `stress.run`.
    """
    return _FixSearches(request, report, progress, warn).report(problem, usual_judge)


class _FixSearches:
    """Runs one search for each failure of a report, in turn."""

    def __init__(self, request: Request, report: Report, progress: Progress, warn: Warn) -> None:
        # A fix must pass a default search of the whole problem, however narrow the user's run was.
        self._request = replace(request, budget=SearchBudget(), families=(), corpus=True)
        self._report = report
        self._progress = progress
        self._show_warning = warn
        self._results = list(report.results)
        self._failure_indices = [
            n for n, result in enumerate(report.results) if result.is_shown_wrong
        ]

    def report(self, problem: Problem | None, usual_judge: str) -> Report:
        try:
            self._search_all(problem, usual_judge)
        except KeyboardInterrupt:
            self._report = replace(self._report, interrupted=True)
        except Exception as error:
            for index in self._failure_indices:
                if self._results[index].fix_search is None:
                    self._record(index, _stopped_by(error))
        return replace(self._report, results=tuple(self._results))

    def _search_all(self, problem: Problem | None, usual_judge: str) -> None:
        def load_problem() -> Problem:
            return problem or requested_problem(self._request, with_least_time_limit).problem

        self._progress(0, None, "preparing to search for a fix")
        setup = set_up(self._request, load_problem, usual_judge)
        submissions = {submission.name: submission for submission in setup.submissions}
        with self._open_whole_problem(setup.problem) as (jury, options):
            for index in self._failure_indices:
                result = self._results[index]
                progress = self._progress_of(index)
                try:
                    if result.submission not in submissions:
                        raise UsageError(f"{result.submission} is no longer there")
                    submission = submissions[result.submission]
                    search = self._search(submission, result, options, jury, progress)
                except Exception as error:
                    search = _stopped_by(error)
                self._record(index, search)

    @contextmanager
    def _open_whole_problem(self, problem: Problem) -> Iterator[tuple[Jury, RunOptions]]:
        """Yields a jury and run options for the problem with all its cases and its real limit."""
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
        """The run's seed. A report of samples alone has none, so then it is the user's, if any."""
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
        from harness.fixing.search import find_fix  # Imported late, as it loads the parsers.

        example = result.counterexample
        assert example is not None
        search = find_fix(submission, example, options, jury, self._request.jobs, progress)
        if search.fix is None:
            return search
        has_spec_cases = any(generator.from_spec for generator in options.stream.generators)
        doubts = (*search.fix.doubts, *doubts_of_a_pass(jury.problem, has_spec_cases))
        return replace(search, fix=replace(search.fix, doubts=doubts))

    def _progress_of(self, index: int) -> Progress:
        """Returns a progress callback. With several failures, status texts start like "(2/5)"."""
        if len(self._failure_indices) == 1:
            return self._progress
        turn = f"({self._failure_indices.index(index) + 1}/{len(self._failure_indices)})"

        def progress(done: int, total: int | None, what: str) -> None:
            is_counting = bool(done or total)  # Then `what` is the unit of a bar.
            if not is_counting:
                what = f"{turn} {what}"
            self._progress(done, total, what)

        return progress

    def _record(self, index: int, search: FixSearch) -> None:
        self._results[index] = replace(self._results[index], fix_search=search)

    def _warn(self, *warnings: str) -> None:
        for warning in warnings:
            if warning not in self._report.warnings:
                self._report = replace(self._report, warnings=(*self._report.warnings, warning))
                self._show_warning(warning)


def _stopped_by(error: Exception) -> FixSearch:
    """Returns the outcome of a search that `error` prevented."""
    message = str(as_our_error(error))
    return FixSearch(obstacle=" ".join(message.splitlines()))
