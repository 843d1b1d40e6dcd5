"""Following up a search's suspicions, and keeping the record of one submission."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

from harness.bench import Bench, Suspicion
from harness.effort import DEFAULT_CAP_SECONDS, Progress
from harness.evidence.investigation import Proof, investigate
from harness.evidence.remembered import Memory
from harness.execution.runner import Runnable
from harness.files import STDIN
from harness.problem.model import Problem
from harness.results import CaseResult, Result, Role
from harness.search.search import Search, WentCold
from harness.text import counted
from harness.trials.counterexample import costly_case, counterexample
from harness.trials.entrant import Terms
from harness.verdict import Verdict
from harness.workers import Crew

_MOST_LISTED_FAILURES = 1000
_FALSE_ALARMS_BEFORE_COLD = 2


class Hunt:
    def __init__(
        self,
        crew: Crew[Bench],
        problem: Problem,
        runnable: Runnable,
        terms: Terms,
        memory: Memory | None,
        result: Result,
    ) -> None:
        program = runnable.program
        self._crew = crew
        self._problem = problem
        self._runnable = runnable
        self._terms = terms
        self._memory = memory
        self._warm = runnable.plan is not None
        self._search = Search(
            crew, terms.stream, terms.budget, program.language.default_cases, self._warm
        )
        self._failures: list[CaseResult] = []
        self._failure_count = 0
        self._false_alarms: list[str] = []
        self._notes: tuple[str, ...] = ()
        self._result = replace(
            result,
            language=program.language.title,
            limits=runnable.limits,
            build_seconds=program.build_seconds,
        )

    @property
    def result(self) -> Result:
        search, tally = self._search, self._search.tally
        listed = [*self._failures, *(search.passes if self._terms.judging else ())]
        return replace(
            self._result,
            cases=tally.cases,
            families=self._terms.stream.families(tally.cases),
            slowest=None if self._result.counterexample else tally.slowest,
            case_results=tuple(sorted(listed, key=lambda case: case.number)),
            failures=max(self._failure_count, self._result.counterexample is not None),
            notes=(*self._runnable.program.notes, *self._notes, *self._run_notes()),
            warm=self._warm and not search.why_cold,
        )

    def run(self, progress: Progress) -> None:
        """Raises WentCold if it must be done again without warm runs."""
        search = self._search
        climbing = self._problem.mutator is not None and not self._terms.judging
        for suspicion in chain(search.suspicions(climbing, progress), search.slowest_cold()):
            if self._result.counterexample is None:
                progress(0, None, "confirming" if self._terms.judging else "shrinking")
            found = self._pursue(suspicion)
            if found.verdict is Verdict.AC:
                self._dismiss(found, suspicion)
                continue
            self._failure_count += 1
            if len(self._failures) < _MOST_LISTED_FAILURES:
                self._failures.append(found)
            if not self._terms.keep_going:
                break
        if self._result.verdict is None:
            costly = costly_case(self._problem, search.summit) if search.summit else None
            self._result = replace(self._result, verdict=Verdict.AC, costly=costly)
        if self._crew.size == 1:
            seconds = self._crew.submit(_cold_seconds)()
            self._result = replace(self._result, cold_run_seconds=seconds)

    def _pursue(self, suspicion: Suspicion) -> CaseResult:
        """Only the first failure is shrunk and explained. Later ones are confirmed, and counted."""
        first = self._result.counterexample is None
        explaining = first and self._result.role is not Role.KNOWN_WRONG
        shrinking = explaining and not self._terms.judging
        if self._runnable.why_cold or not self._terms.warm:
            suspicion = replace(suspicion, cold=True)
        for proof in investigate(self._crew, suspicion, shrinking, explaining):
            _, run, verdict, _ = proof.confirmed.observation
            number, origin = self._place(suspicion)
            found = CaseResult(number, origin, verdict, run.cpu_seconds, run.peak_bytes)
            if first and verdict is not Verdict.AC:
                self._record(suspicion, proof, found)
        return found

    def _record(self, suspicion: Suspicion, proof: Proof, found: CaseResult) -> None:
        self._notes = proof.notes
        path = self._file_of(suspicion, proof.confirmed.observation.case.input)
        program = self._runnable.program
        self._result = replace(
            self._result,
            verdict=found.verdict,
            counterexample=counterexample(self._problem, program, suspicion, proof, found, path),
            diagnosis=proof.findings.diagnosis if proof.findings else None,
        )

    def _file_of(self, suspicion: Suspicion, input: bytes) -> Path | None:
        if self._memory is None:
            source = suspicion.fixed.source if suspicion.fixed else None
            return source if isinstance(source, Path) and source != STDIN else None
        earlier = self._result.counterexample
        try:
            return self._memory.save(input, instead_of=earlier.path if earlier else None)
        except OSError as error:
            self._notes += (
                f"the case is not saved: the cache cannot be written ({error.strerror})",
            )
            return None

    def _dismiss(self, passed: CaseResult, suspicion: Suspicion) -> None:
        self._false_alarms.append(f"case {passed.number:,} ({passed.origin})")
        self._search.tally.note_pass(passed)
        if suspicion.fixed:
            self._search.passes.append(passed)
        if self._warm and len(self._false_alarms) >= _FALSE_ALARMS_BEFORE_COLD:
            raise WentCold("its warm runs hit limits that cold runs stay within")

    def _place(self, suspicion: Suspicion) -> tuple[int, str]:
        if suspicion.index is None:
            return self._search.tally.cases + 1, "found by searching from the costliest cases"
        return suspicion.index + 1, self._terms.stream.origin(suspicion.index)

    def _run_notes(self) -> list[str]:
        search, notes = self._search, []
        if why_cold := search.why_cold or self._runnable.why_cold:
            notes.append(f"ran cold: {why_cold}")
        if alarms := self._false_alarms:
            others = f" and {counted(len(alarms) - 1, 'other')}" if alarms[1:] else ""
            notes.append(f"{alarms[0]}{others} hit a limit once, but not when run again")
        passed = self._result.verdict is Verdict.AC
        if passed and self._terms.budget.is_default and search.tally.cases < search.planned:
            notes.append(
                f"it saw fewer cases than the usual {search.planned:,}: the "
                f"{DEFAULT_CAP_SECONDS} s time cap cut in; --cases N or --time S lifts it"
            )
        return notes


def _cold_seconds(bench: Bench) -> float:
    return bench.runner.cold_seconds
