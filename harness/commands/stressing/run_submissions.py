"""Tests one or more submissions, and collects their results.

A single submission gets all the workers. Several get one worker each, and share a cache, so that
each case is generated only once.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

from harness.commands.scoring.marks import marks_of
from harness.judging.cases.cache import CaseCache
from harness.judging.evaluation.submission import RunOptions, Submission
from harness.judging.jury.jury import Jury
from harness.results.stress import Result
from harness.results.verdict import Verdict
from harness.settings.budget import Progress
from harness.stress.session import MOST_LISTED_FAILURES, Session
from harness.system.folders import scratch_folder
from harness.system.workers import Pool, Stopped

_WorkerState = tuple[RunOptions, Jury, CaseCache]


def run_submissions(
    submissions: Sequence[Submission],
    options: RunOptions,
    jury: Jury,
    jobs: int,
    progress: Progress,
    results: list[Result],
) -> None:
    """Tests the submissions, and fills `results` in their order.

    The caller passes the list in, so that it keeps the partial results after an interruption.
    """
    results[:] = [submission.blank_result for submission in submissions]
    if len(submissions) == 1:
        session = Session(submissions[0], options, jury, None)
        try:
            session.run(jobs, progress)
        finally:
            results[0] = session.result
        results[0] = _with_few_failures(_with_marks(session.result, options, jury))
        return

    @contextmanager
    def worker() -> Iterator[_WorkerState]:
        with closing(Jury(jury.built)) as own_jury, closing(CaseCache(shared)) as cache:
            yield options, own_jury, cache

    jury.close()
    with scratch_folder(jury.built.scratch) as shared:
        pool = Pool(jobs, worker)
        index_of_task = {
            pool.submit(_test, submission): index for index, submission in enumerate(submissions)
        }
        try:
            while index_of_task:
                progress(len(results) - len(index_of_task), len(results), "submission")
                pool.finish(list(index_of_task)[:jobs])
                for task in [task for task in index_of_task if task.outcome]:
                    results[index_of_task.pop(task)] = task()
        finally:
            pool.close()  # Workers that are stopped send what they have found so far.
            for task, index in index_of_task.items():
                if task.outcome and task.outcome[0]:  # An outcome is (succeeded, value).
                    results[index] = task()


def _test(worker: _WorkerState, submission: Submission) -> Result:
    """Tests one submission within a worker. If interrupted, sends back its partial result."""
    session = Session(submission, *worker)
    try:
        session.run(0, lambda *_: None)
    except KeyboardInterrupt:
        raise Stopped(_without_passes(session.result)) from None
    options, jury, _ = worker
    return _without_passes(_with_few_failures(_with_marks(session.result, options, jury)))


def _with_marks(result: Result, options: RunOptions, jury: Jury) -> Result:
    """Adds a score to the result if every case was run, as in `judge --keep-going`."""
    if not (options.judging and options.keep_going):
        return result
    return replace(result, marks=marks_of(result, options.stream.corpus, jury.problem.groups))


def _with_few_failures(result: Result) -> Result:
    """Drops the failed cases after the first MOST_LISTED_FAILURES from the result's list."""
    failures = [case.number for case in result.case_results if case.verdict is not Verdict.AC]
    unlisted = set(failures[MOST_LISTED_FAILURES:])
    listed = (case for case in result.case_results if case.number not in unlisted)
    return replace(result, case_results=tuple(listed))


def _without_passes(result: Result) -> Result:
    # A record of every pass would make memory grow with the submissions times the cases.
    failures = (case for case in result.case_results if case.verdict is not Verdict.AC)
    return replace(result, case_results=tuple(failures))
