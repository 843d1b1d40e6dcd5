"""The search for a fix: edits are tried on the cases at hand, and a survivor gets a full search."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from harness.budget import Progress
from harness.edits.code import Code
from harness.edits.dialects import DIALECTS, PYTHON
from harness.edits.diff import unified_diff
from harness.edits.edit import Edit
from harness.fixing.batches import Batch, batches
from harness.fixing.bench import Bench, prepare
from harness.fixing.evidence import SMALL_BYTES, clues_in, gather, reported_case
from harness.fixing.hints import hints_from
from harness.fixing.proof import Prover
from harness.fixing.trial import SCORED_FAILURES, Findings, try_batch
from harness.folders import scratch_folder
from harness.judging.case import Case
from harness.judging.jury import Jury, jury_with
from harness.judging.stream import Stream
from harness.judging.submission import BuiltSubmission, RunOptions, Submission
from harness.problem.model import Problem
from harness.results import Counterexample, Fix, FixSearch
from harness.text import counted
from harness.workers import Pool, Task

PYTHON_SECONDS = 10
COMPILED_SECONDS = 30

_BATCHES_IN_THAT_TIME = 10
_TELLING_SECONDS = 0.2


def find_fix(
    submission: Submission,
    example: Counterexample,
    options: RunOptions,
    jury: Jury,
    jobs: int,
    progress: Progress,
) -> FixSearch:
    """`options` are those of the default search that a fix must pass."""
    if obstacle := _obstacle(jury.problem, options.stream):
        return FixSearch(obstacle=obstacle)
    began = time.monotonic()
    progress(0, None, "searching for a fix: gathering cases")
    with scratch_folder(jury.built.scratch) as scratch:
        built = BuiltSubmission(submission, jury.problem, options, scratch)
        language = built.program.language
        if (dialect := DIALECTS.get(language.name)) is None:
            return FixSearch(obstacle=f"it edits Python, C, C++ and Java, not {language.title}")
        with built.evaluator(jury, _for_evidence(options.stream)) as evaluator:
            if (reported := reported_case(evaluator, example)) is None:
                return FixSearch(obstacle="the failing case is large, and was not saved")
            evidence = gather(evaluator, reported)
        code = Code(built.program.source.text, dialect, clues_in(evidence.failing[0], example))
        bench = prepare(built, code, evidence, jury)
        jury.close()
        prover = Prover(submission, options, jury, jobs, example.found.verdict.is_blow_up)
        seconds = PYTHON_SECONDS if dialect is PYTHON else COMPILED_SECONDS
        is_answered = bench.gate.answer is not None or not jury.problem.references
        queue = batches(bench, is_answered, seconds / _BATCHES_IN_THAT_TIME)
        with closing(Pool(jobs, lambda: jury_with(jury.built, bench))) as pool:
            search = _Search(bench, reported, pool, prover, progress, began, seconds)
            return search.run(queue)


def _obstacle(problem: Problem, stream: Stream) -> str | None:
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
    """A corpus may be long and large, so it is left to the proof if there are other cases."""
    if not stream.generators:
        return stream
    return replace(stream, corpus=tuple(c for c in stream.corpus if c.sample or c.users))


class _Search:
    """Hands batches to the workers, and takes their findings in the order of the table."""

    def __init__(
        self,
        bench: Bench,
        reported: Case,
        pool: Pool[tuple[Jury, Bench]],
        prover: Prover,
        progress: Progress,
        began: float,
        seconds: float,
    ) -> None:
        self._bench = bench
        self._source = bench.sites.code.text
        self._pool = pool
        self._prover = prover
        self._progress = progress
        self._deadline = began + seconds
        self._spare_seconds = seconds
        """Proofs that fail are not charged to the search until they have taken this long."""
        self._known = [reported]
        """What each proof runs first."""
        self._refuting: list[Case] = []
        self._scores: dict[Edit, int] = {}
        self._tried = 0

    def run(self, queue: Iterator[Batch]) -> FixSearch:
        running: deque[tuple[Batch, Task[Findings]]] = deque()
        while True:
            while len(running) <= self._pool.size and time.monotonic() < self._deadline:
                if (batch := next(queue, None)) is None:
                    break
                running.append((batch, self._submit(batch)))
            if not running:
                return self._without_a_fix()
            batch, task = running.popleft()
            findings = self._wait_for(task)
            self._tried += findings.tried
            self._scores |= findings.scores
            if findings.candidate and (fix := self._proved(findings.candidate)):
                return FixSearch(fix, edits=self._tried)
            if findings.untried and time.monotonic() < self._deadline:
                rest = batch._replace(edits=findings.untried)
                running.appendleft((rest, self._submit(rest)))

    def _submit(self, batch: Batch) -> Task[Findings]:
        return self._pool.submit(try_batch, batch, self._refuting, self._deadline)

    def _wait_for(self, task: Task[Findings]) -> Findings:
        while task.outcome is None:
            left = max(0, self._deadline - time.monotonic())
            tried = counted(self._tried, "edit")
            self._progress(0, None, f"searching for a fix: {tried} tried, {left:.0f} s left")
            self._pool.finish([task], _TELLING_SECONDS)
        return task()

    def _proved(self, edit: Edit) -> Fix | None:
        def progress(done: int, total: int | None, text: str) -> None:
            self._progress(done, total, f"checking an edit of line {line}: {text}")

        began, line = time.monotonic(), edit.line_in(self._source)
        text = edit.applied_to(self._source)
        proof = self._prover.prove(text, self._known, progress)
        if proof.holds:
            diff = unified_diff(self._bench.built.program.source.path, self._source, text)
            return Fix(diff.line, diff.text, proof.result.cases, proof.result.doubts, diff.note)
        if case := proof.refuting_case:
            self._known.append(case)
            verdict = proof.result.verdict
            # A schema is not optimised, so it cannot say what is fast enough.
            if len(case.input) <= SMALL_BYTES or not (verdict and verdict.is_blow_up):
                self._refuting.append(case)
        given_back = min(time.monotonic() - began, self._spare_seconds)
        self._spare_seconds -= given_back
        self._deadline += given_back
        return None

    def _without_a_fix(self) -> FixSearch:
        failing = min(len(self._bench.evidence.failing), SCORED_FAILURES)
        return FixSearch(hints=hints_from(self._scores, failing, self._source), edits=self._tried)
