"""The commands `stress` and `judge`: tests the submissions of a request, and returns a report."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from harness.commands.preparing.sanity_checks import try_parts
from harness.commands.scoring.marks import check_groups, marked_groups, marked_names
from harness.commands.stressing.draft_caveats import why_maybe_illegal, with_draft_caveats
from harness.commands.stressing.request import Request as Request
from harness.commands.stressing.run_setup import (
    requested_problem,
    requested_sandbox,
    requested_stream,
    set_up,
)
from harness.commands.stressing.run_submissions import run_submissions
from harness.commands.stressing.wrong_problem import doubts_about_a_class, with_wrong_problem_advice
from harness.commands.verifying.cross_check import cross_check
from harness.commands.verifying.time_limit import with_least_time_limit, with_time_limit
from harness.errors import ProblemFault, as_our_error
from harness.execution.languages import DEFAULT_JUDGE
from harness.execution.sandbox import Sandbox
from harness.judging.cases.stream import Stream, chosen_seed
from harness.judging.evaluation.submission import RunOptions, Submission
from harness.judging.jury.jury import Jury, open_jury
from harness.problem.model import Problem
from harness.results.stress import ProblemName, Report, Result, Role
from harness.results.verdict import Verdict
from harness.settings.budget import Progress, Warn


def run(
    request: Request,
    progress: Progress = lambda *_: None,
    warn: Warn = lambda _: None,
    problem: Problem | None = None,
    usual_judge: str = DEFAULT_JUDGE,
) -> Report:
    """Runs the request, and returns its report.

    An error or an interruption is not raised: it is recorded in the report, beside the results
    found before it. Without `problem`, the request's options choose one. `usual_judge` applies if
    neither they nor the user's defaults name a judge.
    """
    return _StressRun(request, progress, warn).report(problem, usual_judge)


class _StressRun:
    """One run of `stress` or `judge`.

    It builds the report as it goes, so an error loses nothing.
    """

    def __init__(self, request: Request, progress: Progress, warn: Warn) -> None:
        self._show_warning = warn
        self._request = request
        self._progress = progress
        seed = chosen_seed(request.seed)
        if request.judging:
            report = Report("judge", None)
        else:
            report = Report("stress", None, seed)
        self._report = replace(report, flags=request.flags)
        self._results: list[Result] = []
        self._problem_is_guessed = False
        """Whether the user's programs are run on the bundled problem for lack of any other."""

    def report(self, problem: Problem | None, usual_judge: str) -> Report:
        try:
            self._run(problem, usual_judge)
        except KeyboardInterrupt:
            self._report = replace(self._report, interrupted=True)
        except Exception as error:
            self._report = replace(self._report, error=as_our_error(error))
        return replace(self._report, results=(*self._report.results, *self._results))

    def _run(self, problem: Problem | None, usual_judge: str) -> None:
        request = self._request
        has_all_cases = problem is None  # A caller may give a problem with only some of its cases.
        setup = set_up(request, lambda: problem or self._load_problem(), usual_judge)
        problem = setup.problem
        submissions = setup.submissions
        stream = requested_stream(request, problem, self._report.seed or 0)

        gives_marks = request.judging and request.keep_going
        if gives_marks and has_all_cases:
            self._warn(*check_groups(problem))
        self._report = replace(
            self._report,
            problem=ProblemName(problem.name, problem.root, request.problem.flags),
            skipped=setup.skipped,
            defaults=setup.defaults_used,
        )
        if gives_marks:
            self._report = replace(
                self._report,
                marked_cases=marked_names(stream.corpus),
                marked_groups=marked_groups(stream.corpus),
            )

        with self._caveats_of_a_draft(problem, stream):
            self._test(submissions, problem, stream, self._results)
            self._test_at_real_time_limit(submissions, problem, stream)
        if self._problem_is_guessed and not request.sanitize:
            self._results[:] = [self._with_advice(result, problem) for result in self._results]
            self._warn(*doubts_about_a_class(self._results, problem))

    @contextmanager
    def _caveats_of_a_draft(self, problem: Problem, stream: Stream) -> Iterator[None]:
        """Adds the caveats of a drafted spec to the results, however the block ends."""
        if not (problem.spec and problem.draft_marks):
            yield
            return
        try:
            yield
        except ProblemFault as fault:
            if fault.input is not None:  # A right reference may crash on an illegal one.
                self._warn(*why_maybe_illegal(problem))
            raise
        finally:
            has_cases = any(generator.from_spec for generator in stream.generators)
            self._results[:] = [with_draft_caveats(r, problem, has_cases) for r in self._results]

    def _with_real_time_limit(self, problem: Problem) -> Problem:
        return with_time_limit(problem, self._request.jobs, self._progress, self._warn)

    def _test_at_real_time_limit(
        self, submissions: list[Submission], problem: Problem, stream: Stream
    ) -> None:
        """Retests the programs whose verdict depends on the package's real time limit.

        A package that states no limit is first run with the lowest that it could have, because
        timing its solutions is slow. See `with_least_time_limit`.
        """
        indices = [index for index, result in enumerate(self._results) if result.needs_time_limit]
        if not indices:
            return
        unsettled = [submissions[index] for index in indices]
        again: list[Result] = []
        try:
            self._test(unsettled, self._with_real_time_limit(problem), stream, again)
        finally:
            for index, result in zip(indices, again, strict=False):
                self._results[index] = result

    def _test(
        self, submissions: list[Submission], problem: Problem, stream: Stream, results: list[Result]
    ) -> None:
        """Builds and checks the problem's parts, then tests the submissions into `results`."""
        request = self._request
        warm = not (request.cold or request.judging)
        generators = stream.generators
        # Samples are held against a spec even if they are not run.
        corpus = stream.corpus or tuple(c for c in problem.corpus if c.sample and problem.spec)
        self._progress(0, None, "building")
        needed = replace(problem, generators=generators, corpus=corpus)
        if request.judging:
            needed = needed.for_judging()

        with open_jury(needed, warm, request.jobs) as jury:
            began = time.monotonic()
            self._warn(*try_parts(jury, stream))
            spent_seconds = time.monotonic() - began
            options = RunOptions(
                stream,
                request.budget,
                self._sandbox(jury),
                warm=not request.cold,
                judging=request.judging,
                fresh=request.fresh,
                keep_going=request.keep_going,
                pictures=request.pictures,
                shrinks=request.shrinks,
                spent_seconds=spent_seconds,
            )
            if not request.paths and problem.references:
                self._cross_check(jury, stream)
            run_submissions(submissions, options, jury, request.jobs, self._progress, results)

    def _load_problem(self) -> Problem:
        request = self._request
        # Only the search for a submission's first failure can start without the limit.
        needs_limit = request.judging or request.keep_going or not request.paths
        if needs_limit:
            timed = self._with_real_time_limit
        else:
            timed = with_least_time_limit
        chosen = requested_problem(request, timed)
        self._problem_is_guessed = chosen.by_default and bool(request.paths)
        self._warn(*chosen.warnings)
        if chosen.problem.is_package and not (chosen.problem.generators or request.judging):
            self._warn("only the package's own cases are run; --spec or --gen adds generated ones")
        return chosen.problem

    def _with_advice(self, result: Result, problem: Problem) -> Result:
        """Adds advice if a program that the user named seems to be for another problem."""

        def fails_first_sample() -> bool:
            again = replace(self._request, paths=(result.submission,), judging=True)
            report = run(again, problem=replace(problem, corpus=problem.corpus[:1]))
            return any(rerun.failed for rerun in report.results)

        is_named = result.submission in self._request.paths
        if is_named:
            return with_wrong_problem_advice(result, problem, fails_first_sample)
        return result

    def _sandbox(self, jury: Jury) -> Sandbox | None:
        sandbox, warnings = requested_sandbox(self._request, jury)
        self._warn(*warnings)
        self._report = replace(self._report, sandboxed=sandbox is not None)
        return sandbox

    def _warn(self, *warnings: str) -> None:
        """Records each new warning and shows it at once, while there is still time for Ctrl-C."""
        for warning in warnings:
            if warning not in self._report.warnings:
                self._report = replace(self._report, warnings=(*self._report.warnings, warning))
                self._show_warning(warning)

    def _cross_check(self, jury: Jury, stream: Stream) -> None:
        """Runs the references against each other, and adds a result for each to the report."""
        request = self._request
        problem = jury.problem
        jury.close()
        cases = cross_check(jury.built, stream, request.budget, request.jobs, self._progress)
        agreed = Result("", Role.REFERENCE, verdict=Verdict.AC, cases=cases)
        agreed = replace(agreed, families=stream.families(cases))
        names = map(problem.name_of, problem.references)
        results = tuple(replace(agreed, submission=name) for name in names)
        self._report = replace(self._report, results=results)
