"""The last word on a candidate: a flood of short cases, and then a fresh default search."""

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
_LONGER_SECONDS = 20
_SEED_STEP = 100_000_100
"""A multiple of 100 keeps the large cases that the cache has already."""
_CLEARLY_IN_TIME = 3 / 4
_MOST_COMPARED = 3


class Proof(NamedTuple):
    """How an edited program fared."""

    result: Result
    holds: bool
    refuting_case: Case | None


@dataclass
class Prover:
    """Runs each search on a seed of its own."""

    submission: Submission
    bench: Bench
    options: RunOptions
    jury: Jury
    jobs: int
    was_slow: bool
    known: list[Case]
    """The cases on which the program or an earlier candidate has failed."""

    def __post_init__(self) -> None:
        self._seeds = count(self.options.stream.seed + _SEED_STEP, _SEED_STEP)

    def prove(self, text: str, progress: Progress, may_hide_overrun: bool = False) -> Proof:
        """A longer array `may_hide_overrun`, by moving what a stray index happens to hit."""
        edited = replace(self.submission, edited_text=text)
        flood = self._flood(edited, progress)
        if flood and flood.result.verdict is not Verdict.AC:
            return self._refuted(flood)
        options = self.options
        with scratch_folder(self.jury.built.scratch) as folder:
            stream = replace(options.stream, remembered=_as_files(self.known, folder))
            session = self._search(edited, stream, options.budget, STRESS_STAGES, progress)
            if _is_cut_short(session.result) and options.budget.is_default:
                longer = SearchBudget(seconds=_LONGER_SECONDS)
                session = self._search(edited, stream, longer, STRESS_STAGES, progress)
        if not self._holds(session) or (may_hide_overrun and session.undefined_cases):
            return self._refuted(session)
        cases = session.result.cases + (flood.result.cases if flood else 0)
        return Proof(replace(session.result, cases=cases), True, None)

    def _flood(self, edited: Submission, progress: Progress) -> Session | None:
        """A default search spends most of its time on large cases, and may run only a few hundred.

        That misses an edit which has only made the fault rarer.
        """
        stream, quick = self.options.stream, self.bench.evidence.quick_families
        families = tuple(family for family in stream.generators if family.name in quick)
        if not families:
            return None
        sifted = replace(edited, language=self.bench.built.program.language.name)
        budget = SearchBudget(self.options.budget.count(_FLOOD_CASES), _FLOOD_SECONDS)
        return self._search(
            sifted, Stream(generators=families), budget, SHORT_CASE_STAGES, progress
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

    def _refuted(self, session: Session) -> Proof:
        if session.failing_case:
            self.known.append(session.failing_case)
        return Proof(session.result, False, session.failing_case)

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
    """Whether it passed with a doubt about what was left untested, rather than about a case."""
    return any(doubt.origin is None for doubt in result.doubts)


def _as_files(cases: Sequence[Case], folder: Path) -> tuple[FixedCase, ...]:
    paths = [folder / f"{number}.in" for number in range(len(cases))]
    for path, case in zip(paths, cases, strict=True):
        path.write_bytes(case.input)
    return tuple(FixedCase("remembered", path) for path in paths)
