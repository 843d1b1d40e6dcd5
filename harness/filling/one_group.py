"""Filling one group of tests: gathering its candidates, and choosing among them by turns."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from harness.filling import aims
from harness.filling.candidates import Candidate, drawn
from harness.filling.explored import explored
from harness.filling.large_candidates import large_candidates
from harness.filling.mutation_score import Mutants, reason_for_kills
from harness.filling.selection import Keep, Selection
from harness.filling.unanswered import note_on_unanswered
from harness.filling.wrong_programs import WrongPrograms
from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream, selected
from harness.judging.evaluation.submission import BuiltSubmission
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury
from harness.problem.model import FixedCase, InlineText, Problem
from harness.rng import Rng
from harness.settings.budget import Progress

_SHARE_OF_LARGE_SHAPES = 1 / 3
_LONGEST_PART_BYTES = 1000
_MOST_KILLS_OF_A_MUTANT = 4
"""A case that kills a stubborn mutant tends to catch other mistakes in the same place too."""


@dataclass(frozen=True)
class Share:
    """One group's part of the tests."""

    problem: Problem
    """With the group's rules in its spec."""
    present: Sequence[Case]
    room: int
    """How many cases may be added."""
    seed: int
    keep: Keep
    percent: float
    """Its part of the problem's points."""
    is_last: bool


@dataclass
class Filler:
    """What serves all the groups of a problem."""

    built: BuiltProblem
    samples: Sequence[Case]
    reference: BuiltSubmission | None
    """If any is a program, and the problem is not interactive."""
    mutants: Mutants
    wrong: WrongPrograms
    jobs: int
    progress: Progress
    notes: list[str] = field(default_factory=list)

    def fill(self, share: Share) -> None:
        shapes = _count_of_shapes(share)
        with closing(Jury(replace(self.built, problem=share.problem))) as jury:
            candidates = self._candidates(jury, share, shapes) if share.room else []
            selection = Selection(share.present, candidates, share.room, share.keep)
            if candidates:
                self._choose(jury, share, selection, candidates, shapes)
            elif share.room:
                self.notes.append("no generated case was legal and answered; try `ojstress verify`")
            tests = [selection.candidates[number].case for number in sorted(selection.chosen)]
            self.wrong.count(jury, tests, share.percent)

    def _choose(
        self,
        jury: Jury,
        share: Share,
        selection: Selection,
        candidates: Sequence[Candidate],
        shapes: int,
    ) -> None:
        """What matters most comes first, as the room may run out at any point."""
        families = selected(share.problem.generators)
        large_shapes = aims.large_shapes(selection, candidates, families)
        selection.cover(aims.bounds(share.problem, selection.cases), aims.listed)
        self.wrong.catch(jury, selection, self._stream(jury, share), share.percent, share.is_last)
        selection.cover(aims.unusual_answers(selection.cases), aims.listed)
        for aim in large_shapes[:shapes]:
            selection.cover([aim], aims.listed)
        kills = self.mutants.aims(selection)
        selection.cover(kills, reason_for_kills)
        selection.cover(aims.each_family(selection, candidates, families), aims.listed)
        for times in range(2, _MOST_KILLS_OF_A_MUTANT + 1):
            selection.cover(kills, reason_for_kills, times)
        for aim in large_shapes[shapes : 2 * shapes]:
            selection.cover([aim], aims.listed)

    def _candidates(self, jury: Jury, share: Share, shapes: int) -> list[Candidate]:
        """The large shapes in the order of their value, and then the others in a random one."""
        problem, stream = share.problem, self._stream(jury, share)
        found = drawn(jury.built, stream, self.jobs, self.progress)
        if problem.spec is not self.built.problem.spec:
            # The user's generators know nothing of groups, so their cases are sifted.
            own = tuple(each for each in selected(problem.generators) if not each.from_spec)
            loose = drawn(self.built, Stream((), own, share.seed), self.jobs, self.progress)
            found += [each for each in loose if jury.extent_of(each.case.input) is not None]
        if self.reference:
            found += explored(jury.built, self.reference, stream, self.jobs, self.progress)
        if problem.spec:
            parts = _worth_repeating([each.case for each in found])
            found[:0] = large_candidates(
                jury.built, stream, shapes, parts, self.jobs, self.progress
            )
        if problem.references:
            if note := note_on_unanswered(jury, [each.case for each in found]):
                self.notes.append(note)
            found = [each for each in found if each.case.answer is not None]
        others = [each for each in found if not each.is_large_shape]
        Rng(share.seed).shuffle(others)
        return [each for each in found if each.is_large_shape] + others

    def _stream(self, jury: Jury, share: Share) -> Stream:
        """The samples keep every promise of the statement, so they are good cases to vary."""
        generators = selected(share.problem.generators)
        if share.problem.spec is not self.built.problem.spec:
            generators = tuple(each for each in generators if each.from_spec)
        samples = tuple(
            FixedCase(case.origin, InlineText(case.origin, case.input), sample=True, official=True)
            for case in _within_spec(jury, self.samples)
        )
        return Stream(samples, generators, share.seed)


def _count_of_shapes(share: Share) -> int:
    count = _SHARE_OF_LARGE_SHAPES * (len(share.present) + share.room)
    if share.problem.spec and not share.problem.spec.size_names:
        count /= 2  # A few numbers have no shape to speak of.
    return round(count)


def _worth_repeating(cases: Sequence[Case]) -> list[bytes]:
    """Short inputs with unusual answers. At full size, they often keep that kind of answer."""
    short = [case for case in cases if case.answer and len(case.input) <= _LONGEST_PART_BYTES]
    places = [min(aim.cases) for aim in aims.unusual_answers(short)]
    return [short[place].input for place in dict.fromkeys(places)]


def _within_spec(jury: Jury, cases: Sequence[Case]) -> list[Case]:
    if jury.problem.spec is None:
        return list(cases)
    return [case for case in cases if jury.extent_of(case.input) is not None]
