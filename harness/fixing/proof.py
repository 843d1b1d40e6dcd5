"""The last word on a candidate: the samples, the cases that failed before, and a fresh search."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from harness.budget import Progress
from harness.folders import scratch_folder
from harness.judging.case import Case
from harness.judging.jury import Jury
from harness.judging.submission import BuiltSubmission, RunOptions, Submission
from harness.judging.undefined_behaviour import Sanitized
from harness.problem.model import FixedCase
from harness.results import Result
from harness.stress.session import Session
from harness.verdict import Verdict

_SEED_STEP = 100_000_100
"""A multiple of 100 keeps the large cases that the cache has already."""
_CLEARLY_IN_TIME = 3 / 4
_MOST_COMPARED = 3


class Proof(NamedTuple):
    """How an edited program fared."""

    result: Result
    holds: bool
    refuting_case: Case | None


class Prover:
    """Gives each candidate a default search, on a seed of its own."""

    def __init__(
        self,
        submission: Submission,
        unedited: BuiltSubmission,
        options: RunOptions,
        jury: Jury,
        jobs: int,
        was_slow: bool,
    ) -> None:
        self._submission = submission
        self._unedited = unedited
        self._options = replace(options, fresh=True, shrinks=False)
        self._jury = jury
        self._jobs = jobs
        self._was_slow = was_slow
        self._seed = options.stream.seed

    def prove(self, text: str, known: Sequence[Case], progress: Progress) -> Proof:
        """The `known` cases are run first."""
        self._seed += _SEED_STEP
        with scratch_folder(self._jury.built.scratch) as folder:
            remembered = []
            for number, case in enumerate(known):
                (path := folder / f"{number}.in").write_bytes(case.input)
                remembered.append(FixedCase("remembered", path))
            stream = replace(self._options.stream, seed=self._seed, remembered=tuple(remembered))
            edited = replace(self._submission, edited_text=text)
            session = Session(edited, replace(self._options, stream=stream), self._jury, None)
            session.run(self._jobs, progress)
        return Proof(session.result, self._holds(session), session.failing_case)

    def _holds(self, session: Session) -> bool:
        result = session.result
        if result.verdict is not Verdict.AC or self._is_newly_undefined(session.undefined_cases):
            return False
        # Where a program only just ran out of time, noise could let any edit pass.
        if self._was_slow and result.slowest and result.limits:
            return result.slowest.cpu_seconds <= _CLEARLY_IN_TIME * result.limits.cpu_seconds
        return True

    def _is_newly_undefined(self, cases: Sequence[Case]) -> bool:
        """Whether the edit has brought in an overflow or an overrun of its own."""
        with closing(Sanitized(self._unedited.program, self._unedited.limits)) as unedited:
            return any(not unedited.findings(case.input) for case in cases[:_MOST_COMPARED])
