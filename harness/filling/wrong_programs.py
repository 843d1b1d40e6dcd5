"""Chooses tests that catch a problem's known-wrong programs."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from harness.errors import MissingToolchain, Undecided
from harness.filling.candidates import Candidate
from harness.filling.selection import Aim, Selection
from harness.judging.cases.case import Case
from harness.judging.cases.stream import SEEDS, Stream
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.submission import (
    BuiltSubmission,
    CompileError,
    RunOptions,
    Submission,
)
from harness.judging.jury.jury import Jury, jury_with
from harness.problem.model import FULL_SCORE
from harness.results.harden import Survivor
from harness.results.verdict import Verdict
from harness.settings.budget import Progress
from harness.stress.run_batch import SHORT_BYTES
from harness.stress.session import Session
from harness.system.folders import scratch_folder
from harness.system.workers import Pool
from harness.text import counted

_ENOUGH_CATCHES = 50
"""A program is run until this many cases catch it. With a choice, one can serve several."""
_SHORT_CASE_SECONDS = 5
"""The time for one program on the short candidates, which run `_AT_ONCE` to a batch."""
_AT_ONCE = 50
_SEARCHES = 3
"""The most stress searches for a program that too few candidates catch."""
_MOST_NAMED = 2
"""The most programs that a test's reason names."""
_NO_CASE = "no case catches it; `ojstress corpus harden --time 60` looks for longer"

_Worker = tuple[Jury, tuple[Selection, RunOptions]]


class WrongPrograms:
    """Some programs that must fail, and how many tests catch each so far."""

    def __init__(
        self,
        programs: Sequence[Submission],
        wanted: int,
        options: RunOptions,
        jobs: int,
        progress: Progress,
    ) -> None:
        """`wanted` is the number of tests that should catch each program."""
        self.programs = programs
        self._wanted = wanted
        self._options = options
        self._jobs = jobs
        self._progress = progress
        self._catch_counts: Counter[str] = Counter()
        self._least_scores: defaultdict[str, float] = defaultdict(float)
        """Each program's total percent from the groups in which no test catches it."""
        self._caught_in_group: set[str] = set()
        """The programs that the current group is known to catch `wanted` times."""
        self._can_be_caught: set[str] = set()
        self._unjudged: dict[str, Survivor] = {}

    def catch(
        self, jury: Jury, selection: Selection, stream: Stream, percent: float, is_last: bool
    ) -> None:
        """Adds tests to one group, which is worth `percent` of the points.

        A program may be right within a group's rules. So it gets searches of its own only where
        its stated score rules that out, or if too few cases of any group have caught it.
        """
        catchers = dict(self._run_on_candidates(jury, selection, self.programs))
        for program, numbers in catchers.items():
            needed = 0
            if is_last:
                needed = self._wanted - self._catch_counts[program.name]
            # To stay within its stated score, it must lose any group that is worth more than that.
            if percent > jury.problem.expected_scores.get(program.path, FULL_SCORE):
                needed = max(needed, 1)
            failing_cases = self._search_for_failures(jury, program, stream)
            while selection.room and len(numbers) < needed:
                case = next(failing_cases, None)
                if case is None:
                    break
                numbers.add(selection.number_of(Candidate(case, "")))

        aims = [Aim(program.name, numbers) for program, numbers in catchers.items()]
        for times in range(1, self._wanted + 1):
            selection.cover(aims, _reason, times)
        self._can_be_caught.update(aim.text for aim in aims if aim.cases)
        self._caught_in_group = {
            aim.text for aim in aims if selection.times_met(aim) >= self._wanted
        }

    def count(self, jury: Jury, tests: Sequence[Case], percent: float) -> None:
        """Counts the catches of a finished group, as tests chosen for other aims may catch too."""
        for name in self._caught_in_group:
            self._catch_counts[name] += self._wanted
        others = [program for program in self.programs if program.name not in self._caught_in_group]
        self._caught_in_group = set()
        only_tests = Selection(tests, [], room=0, keep=lambda *_: False)
        for program, numbers in self._run_on_candidates(jury, only_tests, others):
            self._catch_counts[program.name] += len(numbers)
            if not numbers:
                self._least_scores[program.name] += percent

    def uncaught(self) -> Iterator[Survivor]:
        for name in (program.name for program in self.programs):
            if name in self._unjudged:
                yield self._unjudged[name]
            elif self._catch_counts[name]:
                continue
            elif name in self._can_be_caught:
                yield Survivor(name, "there was no room for a case that catches it", True)
            else:
                yield Survivor(name, _NO_CASE, True)

    def notes(self, stated_scores: Mapping[Path, float]) -> Iterator[str]:
        """Yields notes on programs that are caught, but not as `verify` or a judge would want."""
        for program in self.programs:
            name = program.name
            catches = self._catch_counts[name]
            if not catches:
                continue
            score = round(self._least_scores[name], 2)
            stated = stated_scores.get(program.path, FULL_SCORE)
            if score > stated:
                yield f"{name} states a score of {stated:g}, but these tests give it {score:g}"
            elif score == FULL_SCORE:
                yield f"{name} fails only cases that are worth nothing, so it still scores 100"
            if catches < self._wanted:
                yield (
                    f"only one case catches {name}, and `verify` asks for {self._wanted}; "
                    "`ojstress corpus harden` looks for another"
                )

    def _run_on_candidates(
        self, jury: Jury, selection: Selection, programs: Sequence[Submission]
    ) -> Iterator[tuple[Submission, set[int]]]:
        """Yields each program that can be run, with the numbers of candidates that catch it."""
        jury.close()
        shared = (selection, self._options)
        with closing(Pool(self._jobs, lambda: jury_with(jury.built, shared))) as pool:
            tasks = [pool.submit(_try_program, program, self._wanted) for program in programs]
            for done, (program, task) in enumerate(zip(programs, tasks, strict=True)):
                self._progress(done, len(tasks), "wrong program")
                found = task()
                if isinstance(found, Survivor):
                    self._unjudged[program.name] = found
                elif found is None:  # It fails to compile, as it should, so it needs no case.
                    self._catch_counts[program.name] = self._wanted
                else:
                    yield program, found

    def _search_for_failures(
        self, jury: Jury, program: Submission, stream: Stream
    ) -> Iterator[Case]:
        """Yields a failing case from each of a few stress searches. The cases may repeat."""
        for attempt in range(1, _SEARCHES + 1):
            seeded = Stream((), stream.generators, (stream.seed + attempt) % SEEDS)
            session = Session(program, replace(self._options, stream=seeded), jury, None)
            with suppress(Undecided):
                session.run(self._jobs, self._progress)
            if not (session.failing_case and session.result.verdict in program.expected):
                return
            yield session.failing_case._replace(position=None)


def _reason(met: Sequence[Aim]) -> str:
    names = [aim.text for aim in met]
    if len(names) > _MOST_NAMED:
        others = counted(len(names) - _MOST_NAMED, "other")
        names = [*names[:_MOST_NAMED], f"and {others}"]
    return f"catches {', '.join(names)}"


def _try_program(worker: _Worker, program: Submission, wanted: int) -> set[int] | Survivor | None:
    """Returns the numbers of some candidates that catch the program.

    Returns a Survivor if it cannot be built, or None if it is expected not to compile.
    """
    jury, (selection, options) = worker
    with scratch_folder(jury.built.scratch) as scratch:
        try:
            built = BuiltSubmission(program, jury.problem, options, scratch)
        except MissingToolchain as error:
            return Survivor(program.name, f"not judged: {error}", False)
        except CompileError:
            if Verdict.CE in program.expected:
                return None
            return Survivor(program.name, "it does not compile, so no case can catch it", True)
        with built.evaluator(jury, options.stream) as evaluator:
            return _catching_candidates(evaluator, program, selection, wanted)


def _catching_candidates(
    evaluator: Evaluator, program: Submission, selection: Selection, wanted: int
) -> set[int]:
    """Returns the numbers of the candidates on which the program fails as expected.

    The tests and the large cases run first, with no deadline. The short cases follow until
    `_SHORT_CASE_SECONDS` have passed. It stops early once there are enough catches.
    """
    cases = selection.cases
    untimed, short = [], []
    for number in selection.tests_first():
        is_large = selection.candidates[number].is_large_shape
        if number in selection.chosen or is_large or len(cases[number].input) > SHORT_BYTES:
            untimed.append(number)
        else:
            short.append(number)

    batches = [
        untimed,
        *(short[start : start + _AT_ONCE] for start in range(0, len(short), _AT_ONCE)),
    ]
    catches: set[int] = set()
    deadline = None
    for numbers in batches:
        outcomes = evaluator.quick([cases[number] for number in numbers])
        for number, outcome in zip(numbers, outcomes, strict=True):
            # A warm run that has used up its CPU time would be no faster cold.
            if outcome.failed and outcome.run.cpu_seconds < evaluator.limits.cpu_seconds:
                outcome = evaluator.confirm(outcome)
            if outcome.verdict in program.expected:
                catches.add(number)
            # Further catches would only give the set cover a choice. That is not worth slow runs,
            # and is of no use if the tests already catch the program.
            needs_no_more = outcome.verdict.is_costly or catches <= selection.chosen
            if len(catches) >= _ENOUGH_CATCHES or (len(catches) >= wanted and needs_no_more):
                return catches
            if deadline and time.monotonic() > deadline:
                return catches
        if deadline is None:  # The time starts after the first, untimed batch.
            deadline = time.monotonic() + _SHORT_CASE_SECONDS
    return catches
