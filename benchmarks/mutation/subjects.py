"""The programs and faults under test, each behind one question: does this case catch it?"""

import io
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from benchmarks.mutation.bad_searches import bad_searches
from benchmarks.mutation.misreadings import blind_spots, misreadings
from benchmarks.mutation.mutants import mutants_of
from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.execution.source import read_source
from harness.problem.model import Problem, ProgramPart
from harness.results.verdict import Verdict, verdict_of
from snakes_and_ladders.board import Board

_GUARD_SECONDS = 0.05


class Example(NamedTuple):
    text: str
    board: Board
    answer: int


@dataclass(frozen=True)
class Subject:
    group: str
    name: str
    fails: Callable[[Example], bool]
    patience_seconds: float = 0.25
    """Once it has been caught, how long to go on counting."""
    clock: Callable[[], float] = time.process_time


def subjects(problem: Problem, builder: Builder) -> Iterator[Subject]:
    for wrong in problem.known_wrong:
        path = wrong.part.path
        if path.suffix == ".py":
            yield Subject("solutions/wrong", path.name, _InProcess(path, problem, builder), 2)
            continue
        with closing(_runner(path, problem, builder, wrong.sanitize)) as runner:
            yield Subject(
                "solutions/wrong", path.name, partial(_really_fails, runner), 15, time.monotonic
            )
    for group, faults in (
        ("misreadings", misreadings()),
        ("bad searches", bad_searches()),
        ("blind spots", blind_spots()),
    ):
        for name, solve in faults:
            yield Subject(group, name, partial(_differs, solve))
    for reference in problem.references:
        assert isinstance(reference, ProgramPart)
        path = builder.scratch / reference.name
        for change, source in mutants_of(reference.path):
            path.write_text(source)
            yield Subject(f"mutants of {path.name}", change, _InProcess(path, problem, builder))


def _differs(solve: Callable[[Board], int | None], example: Example) -> bool:
    return solve(example.board) != example.answer


def _runner(path: Path, problem: Problem, builder: Builder, sanitize: bool = False) -> Runner:
    program = build(read_source(path), BuildOptions(sanitize=sanitize), builder)
    limits = program.judge.rules_for(program.language).allowance.apply(problem.limits)
    return Runner(Runnable.prepare(program, limits, warm=True))


def _really_fails(runner: Runner, example: Example) -> bool:
    (run,) = runner.quick([Job(example.text.encode())])
    accepted = verdict_of(run, runner.limits) is Verdict.AC
    return not accepted or run.stdout.split() != [b"%d" % example.answer]


class _TooSlow(BaseException):
    """Not an Exception, so that it is never taken for a crash."""


def _interrupt(*_: object) -> NoReturn:
    raise _TooSlow


class _InProcess:
    """Runs one of our own Python programs without a process, which is ten times as fast.

    A run that outlasts the guard proves nothing, so the real runner repeats it at the real limit.
    For a program that is already known to be wrong, the guard's word is enough.
    """

    def __init__(self, path: Path, problem: Problem, builder: Builder) -> None:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            self._code = compile(path.read_text(), path.name, "exec")
        self._runner = partial(_runner, path, problem, builder)
        self._known_wrong = False
        signal.signal(signal.SIGVTALRM, _interrupt)

    def __call__(self, example: Example) -> bool:
        try:
            failed = self._output(example.text).split() != [str(example.answer)]
        except _TooSlow:
            failed = self._known_wrong or self._fails_at_the_real_limit(example)
        except Exception:
            failed = True
        self._known_wrong |= failed
        return failed

    def _fails_at_the_real_limit(self, example: Example) -> bool:
        with closing(self._runner()) as runner:
            return _really_fails(runner, example)

    def _output(self, text: str) -> str:
        streams = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = io.StringIO(text), (output := io.StringIO())
        # The guard can strike until its timer is off, so the streams are put back only after that.
        try:
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, _GUARD_SECONDS)
                exec(self._code, {"__name__": "__main__"})
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        finally:
            sys.stdin, sys.stdout = streams
        return output.getvalue()
