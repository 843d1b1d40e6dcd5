"""Verifies a candidate fix: first on a flood of short cases, then with a fresh default search."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from harness.fixing.bench import Bench
from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.submission import RunOptions, Submission
from harness.judging.evaluation.undefined_behaviour import Sanitized
from harness.judging.jury.jury import Jury
from harness.problem.model import FixedCase
from harness.results.stress import Result
from harness.results.verdict import Verdict
from harness.settings.budget import Progress, SearchBudget
from harness.stress.schedule import SHORT_CASE_STAGES, STRESS_STAGES, Stage
from harness.stress.session import Session
from harness.system.folders import scratch_folder

_FLOOD_CASES = 20_000
_FLOOD_SECONDS = 4
"""The flood ends after `_FLOOD_CASES` cases or this long."""
_LONGER_SECONDS = 20
"""The budget of a second search, if the default one passed but left something untested."""
_SEED_STEP = 100_000_100
"""The step between the searches' seeds. A multiple of 100 reuses the cached large cases."""
_CLEARLY_IN_TIME = 3 / 4
"""A fix for a slow program must stay within this share of the time limit."""
_MOST_COMPARED = 3
"""How many cases with undefined behaviour are rerun on the unedited program."""


class Proof(NamedTuple):
    """The result of testing an edited program, and the case that refuted it, if any."""

    result: Result
    holds: bool
    refuting_case: Case | None


@dataclass
class Prover:
    """Tests candidate fixes with full searches, each on a new seed."""

    submission: Submission
    bench: Bench
    options: RunOptions
    jury: Jury
    jobs: int
    was_slow: bool
    """Whether the original failure was a TLE or an MLE."""
    known: list[Case]
    """The cases on which the program or an earlier candidate has failed."""

    def __post_init__(self) -> None:
        self._seeds = count(self.options.stream.seed + _SEED_STEP, _SEED_STEP)

    def prove(self, text: str, progress: Progress, may_hide_overrun: bool = False) -> Proof:
        """Tests the edited source `text`.

        With `may_hide_overrun`, any undefined behaviour refutes it: a longer array may only have
        moved what a stray index happens to hit.
        """
        edited = replace(self.submission, edited_text=text)
        flood = self._flood(edited, progress)
        if flood and flood.result.verdict is not Verdict.AC:
            return self._refutation(flood)

        options = self.options
        with scratch_folder(self.jury.built.scratch) as folder:
            stream = replace(options.stream, remembered=_as_files(self.known, folder))
            session = self._search(edited, stream, options.budget, STRESS_STAGES, progress)
            if _is_cut_short(session.result) and options.budget.is_default:
                longer_budget = SearchBudget(seconds=_LONGER_SECONDS)
                session = self._search(edited, stream, longer_budget, STRESS_STAGES, progress)
        if not self._holds(session) or (may_hide_overrun and session.undefined_cases):
            return self._refutation(session)

        cases = session.result.cases
        if flood:
            cases += flood.result.cases
        return Proof(replace(session.result, cases=cases), holds=True, refuting_case=None)

    def _flood(self, edited: Submission, progress: Progress) -> Session | None:
        """Runs many short cases of the cheap families. Returns None if there are no such families.

        A default search spends most of its time on large cases, and may run only a few hundred.
        That misses an edit which has only made the fault rarer.
        """
        stream = self.options.stream
        quick_families = self.bench.evidence.quick_families
        families = tuple(family for family in stream.generators if family.name in quick_families)
        if not families:
            return None
        # The bench's language may be CPython, standing in for PyPy.
        on_bench_language = replace(edited, language=self.bench.built.program.language.name)
        budget = SearchBudget(self.options.budget.count(_FLOOD_CASES), _FLOOD_SECONDS)
        return self._search(
            on_bench_language, Stream(generators=families), budget, SHORT_CASE_STAGES, progress
        )

    def _search(
        self,
        edited: Submission,
        stream: Stream,
        budget: SearchBudget,
        stages: Sequence[Stage],
        progress: Progress,
    ) -> Session:
        stream = replace(stream, seed=next(self._seeds))
        options = replace(self.options, stream=stream, budget=budget, fresh=True, shrinks=False)
        session = Session(edited, options, self.jury, None, stages)
        session.run(self.jobs, progress)
        return session

    def _refutation(self, session: Session) -> Proof:
        if session.failing_case:
            self.known.append(session.failing_case)
        return Proof(session.result, holds=False, refuting_case=session.failing_case)

    def _holds(self, session: Session) -> bool:
        result = session.result
        if result.verdict is not Verdict.AC or self._is_newly_undefined(session.undefined_cases):
            return False
        # Where a program only just ran out of time, noise could let any edit pass.
        if self.was_slow and result.slowest and result.limits:
            return result.slowest.cpu_seconds <= _CLEARLY_IN_TIME * result.limits.cpu_seconds
        return True

    def _is_newly_undefined(self, cases: Sequence[Case]) -> bool:
        """Whether the edit has brought in an overflow or an overrun of its own."""
        built = self.bench.built
        with closing(Sanitized(built.program, built.limits)) as unedited:
            return any(not unedited.findings(case.input) for case in cases[:_MOST_COMPARED])


def _is_cut_short(result: Result) -> bool:
    """Whether the search passed, but with a doubt about what it left untested.

    Such a doubt has no origin, as it is about no one case.
    """
    return any(doubt.origin is None for doubt in result.doubts)


def _as_files(cases: Sequence[Case], folder: Path) -> tuple[FixedCase, ...]:
    """Writes the cases' inputs into `folder`, so that a search runs them as saved failures."""
    paths = [folder / f"{number}.in" for number in range(len(cases))]
    for path, case in zip(paths, cases, strict=True):
        path.write_bytes(case.input)
    return tuple(FixedCase("remembered", path) for path in paths)
