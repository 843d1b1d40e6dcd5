"""Which subjects the default run catches, and what share of boards does so."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from fnmatch import fnmatchcase

from benchmarks.mutation.subjects import Example, Subject, subjects
from benchmarks.mutation.survivors import reason_for
from harness.execution.builder import Builder
from harness.judging.cases.stream import Stream, selected
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury
from harness.problem.model import Problem
from harness.system.folders import scratch_folder
from snakes_and_ladders.board import Board

_ENOUGH_CATCHES = 100


@dataclass(frozen=True)
class Share:
    caught: int
    tried: int

    def __str__(self) -> str:
        if self.caught:
            return f"{self.caught / self.tried:.2%}"
        return f"0 of {self.tried}" if self.tried else "-"


@dataclass(frozen=True)
class Finding:
    group: str
    name: str
    by_corpus: bool
    ours: Share
    uniform: Share

    @property
    def caught(self) -> bool:
        return self.by_corpus or self.ours.caught > 0


def findings(problem: Problem, seed: int, cases: int, groups: str) -> Iterator[Finding]:
    with (
        scratch_folder() as scratch,
        closing(Jury(BuiltProblem.prepare(problem, scratch, warm=True))) as jury,
    ):
        corpus = _examples(jury, Stream(corpus=problem.corpus), len(problem.corpus))
        ours = _examples(jury, Stream((), problem.generators, seed), cases)
        only_uniform = selected(problem.generators, only=["uniform"])
        uniform = _examples(jury, Stream((), only_uniform, seed), cases)
        for subject in subjects(problem, Builder(scratch)):
            if fnmatchcase(subject.group, groups):
                by_corpus = any(map(subject.fails, corpus))
                share = _share(subject, ours)
                # Survivors take most of the time, so an equivalent one is spared the second stream.
                spared = not share.caught and reason_for(subject.name)
                baseline = _share(subject, [] if spared else uniform)
                yield Finding(subject.group, subject.name, by_corpus, share, baseline)


def _examples(jury: Jury, stream: Stream, count: int) -> list[Example]:
    cases = (
        (case.input.decode(), int(case.answer or b"")) for case in stream.cases(jury, range(count))
    )
    return [Example(text, Board.parse(text), answer) for text, answer in cases]


def _share(subject: Subject, examples: Sequence[Example]) -> Share:
    """Counting stops early for a subject that is caught often or slowly, never for a survivor."""
    deadline = subject.clock() + subject.patience_seconds
    caught = tried = 0
    for example in examples:
        caught += subject.fails(example)
        tried += 1
        if caught >= _ENOUGH_CATCHES or (caught and subject.clock() > deadline):
            break
    return Share(caught, tried)
