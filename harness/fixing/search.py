"""The search for a fix: edits are tried on the cases at hand, and a survivor gets a full search."""

import time
from dataclasses import replace

from harness.edits.code import Code
from harness.edits.dialects import DIALECTS, PYTHON
from harness.edits.diff import unified_diff
from harness.edits.edit import Edit
from harness.edits.rows.capacity import larger_size
from harness.fixing.batches import batches
from harness.fixing.bench import prepare
from harness.fixing.evidence import SMALL_BYTES, clues_in, gather, reported_case, reproduce_failure
from harness.fixing.hints import hints_from
from harness.fixing.proof import Prover
from harness.fixing.sieve import Sieve
from harness.fixing.stand_in import on_cpython
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.edited_runs import can_be_judged
from harness.judging.evaluation.submission import BuiltSubmission, RunOptions, Submission
from harness.judging.jury.jury import Jury
from harness.problem.model import Problem
from harness.results.stress import Counterexample, Fix, FixSearch
from harness.settings.budget import Progress
from harness.system.folders import scratch_folder

PYTHON_SECONDS = 10
COMPILED_SECONDS = 30
"""The search's time budget. Python, which needs no builds, has the shorter one above."""

_BATCHES_PER_BUDGET = 10
"""Batches are sized so that a worker runs about this many within the budget."""
_SECONDS_FOR_FAILED_PROOFS = 25
"""Failed proofs extend the deadline by the time that they take, up to this total."""


def find_fix(
    submission: Submission,
    example: Counterexample,
    options: RunOptions,
    jury: Jury,
    jobs: int,
    progress: Progress,
) -> FixSearch:
    """Searches for an edit that fixes `example`, and passes a search with `options`."""
    if obstacle := _obstacle(jury.problem, options.stream):
        return FixSearch(obstacle=obstacle)
    began = time.monotonic()
    progress(0, None, "searching for a fix: gathering cases")
    with scratch_folder(jury.built.scratch) as scratch:
        built = BuiltSubmission(submission, jury.problem, options, scratch)
        language = built.program.language
        dialect = DIALECTS.get(language.name)
        if dialect is None:
            return FixSearch(obstacle=f"it edits Python, C, C++ and Java, not {language.title}")
        if language.name == "pypy":
            built = on_cpython(submission, example, options, jury, scratch) or built

        with built.evaluator(jury, _for_evidence(options.stream)) as evaluator:
            reported = reported_case(evaluator, example)
            if reported is None:
                return FixSearch(obstacle="the failing case is large, and was not saved")
            was_slow = example.found.verdict.is_blow_up
            if not was_slow:
                reported = reproduce_failure(evaluator, reported)
                if reported is None:
                    return FixSearch(obstacle="the failure does not repeat, so any edit would pass")
            evidence = gather(evaluator, reported)

        code = Code(built.program.source.text, dialect, clues_in(evidence.failing[0], example))
        bench = prepare(built, code, evidence, jury)
        jury.close()

        prover = Prover(submission, bench, options, jury, jobs, was_slow, known=[reported])
        if dialect is PYTHON:
            seconds = PYTHON_SECONDS
        else:
            seconds = COMPILED_SECONDS
        queue = batches(bench, can_be_judged(jury, bench.gate), seconds / _BATCHES_PER_BUDGET)
        sieve = Sieve(bench, queue, jury.built, jobs, progress)
        return _Search(sieve, prover, progress).run(began + seconds)


def _obstacle(problem: Problem, stream: Stream) -> str | None:
    """Returns why no fix can be proved for this problem, or None if one can."""
    if problem.interactor:
        return "it does not edit the solutions of interactive problems"
    if any(case.official and not case.sample for case in stream.corpus):
        return None  # A package's own tests are what its judge would run.
    if not stream.generators:
        return "samples alone cannot prove a fix; add a spec or a generator"
    if not (problem.references or problem.checker):
        return "without answers, no fix can be proved; add a reference"
    return None


def _for_evidence(stream: Stream) -> Stream:
    """Drops the corpus but for samples and the user's cases, if there are generators.

    A corpus may be long and large, so it is left to the proof.
    """
    if not stream.generators:
        return stream
    return replace(
        stream, corpus=tuple(case for case in stream.corpus if case.sample or case.users)
    )


class _Search:
    """Goes back and forth between looking for a candidate and proving it."""

    def __init__(self, sieve: Sieve, prover: Prover, progress: Progress) -> None:
        self._sieve = sieve
        self._source = sieve.bench.sites.code.text
        self._prover = prover
        self._progress = progress
        self._refundable_seconds: float = _SECONDS_FOR_FAILED_PROOFS

    def run(self, deadline: float) -> FixSearch:
        sieve = self._sieve
        while candidate := sieve.next_candidate(deadline):
            began = time.monotonic()
            if fix := self._prove(candidate):
                return FixSearch(fix, edits=sieve.tried)
            refund = min(time.monotonic() - began, self._refundable_seconds)
            self._refundable_seconds -= refund
            deadline += refund
        if not (sieve.tried or sieve.bench.reached):
            return FixSearch(obstacle="it does not fail in the same way with edits built into it")
        failure_count = len(sieve.bench.evidence.scored_failures)
        return FixSearch(
            hints=hints_from(sieve.scores, failure_count, self._source), edits=sieve.tried
        )

    def _prove(self, edit: Edit) -> Fix | None:
        """Returns the Fix if `edit` passes its proof.

        Otherwise it gives the refuting case to the sieve, so that later edits must pass that too.
        """

        def progress(done: int, total: int | None, text: str) -> None:
            if not (done or total):  # `text` is then an activity, and not the unit of a count.
                text = f"checking line {line}: {text}"
            self._progress(done, total, text)

        line = edit.line_in(self._source)
        text = edit.applied_to(self._source)
        lengthens_an_array = edit.row == larger_size.__name__
        proof = self._prover.prove(text, progress, may_hide_overrun=lengthens_an_array)
        if proof.holds:
            diff = unified_diff(self._sieve.bench.built.program.source.path, self._source, text)
            return Fix(diff.line, diff.text, proof.result.cases, proof.result.doubts, diff.note)
        if case := proof.refuting_case:
            verdict = proof.result.verdict
            # A large TLE or MLE is of no use to the sieve: a schema is not optimised, so it cannot
            # say what is fast enough.
            if len(case.input) <= SMALL_BYTES or not (verdict and verdict.is_blow_up):
                self._sieve.refuting_cases.append(case)
        return None
