"""Testing several submissions at once: one a worker, on cases that are made only once."""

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

_Worker = tuple[RunOptions, Jury, CaseCache]


def run_submissions(
    submissions: Sequence[Submission],
    options: RunOptions,
    jury: Jury,
    jobs: int,
    progress: Progress,
    results: list[Result],
) -> None:
    """Fill `results` in the submissions' order. It is up to date also after an interruption."""
    results[:] = [each.blank_result for each in submissions]
    if len(submissions) == 1:
        session = Session(submissions[0], options, jury, None)
        try:
            session.run(jobs, progress)
        finally:
            results[0] = session.result
        results[0] = _with_few_failures(_marked(session.result, options, jury))
        return

    @contextmanager
    def worker() -> Iterator[_Worker]:
        with closing(Jury(jury.built)) as own_jury, closing(CaseCache(shared)) as cache:
            yield options, own_jury, cache

    jury.close()
    with scratch_folder(jury.built.scratch) as shared:
        pool = Pool(jobs, worker)
        places = {pool.submit(_test, each): n for n, each in enumerate(submissions)}
        try:
            while places:
                progress(len(results) - len(places), len(results), "submission")
                pool.finish(list(places)[:jobs])
                for task in [task for task in places if task.outcome]:
                    results[places.pop(task)] = task()
        finally:
            pool.close()  # Workers that are stopped send what they have found so far.
            for task, place in places.items():
                if task.outcome and task.outcome[0]:
                    results[place] = task()


def _test(worker: _Worker, submission: Submission) -> Result:
    session = Session(submission, *worker)
    try:
        session.run(0, lambda *_: None)
    except KeyboardInterrupt:
        raise Stopped(_without_passes(session.result)) from None
    options, jury, _ = worker
    return _without_passes(_with_few_failures(_marked(session.result, options, jury)))


def _marked(result: Result, options: RunOptions, jury: Jury) -> Result:
    if not (options.judging and options.keep_going):
        return result
    return replace(result, marks=marks_of(result, options.stream.corpus, jury.problem.groups))


def _with_few_failures(result: Result) -> Result:
    failures = [case.number for case in result.case_results if case.verdict is not Verdict.AC]
    unlisted = set(failures[MOST_LISTED_FAILURES:])
    listed = (case for case in result.case_results if case.number not in unlisted)
    return replace(result, case_results=tuple(listed))


def _without_passes(result: Result) -> Result:
    # A record of every pass would make memory grow with the submissions times the cases.
    failures = (case for case in result.case_results if case.verdict is not Verdict.AC)
    return replace(result, case_results=tuple(failures))
