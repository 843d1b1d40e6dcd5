"""Fills one group of tests: gathers its candidates, and covers each kind of aim in turn."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from harness.filling import aims
from harness.filling.candidates import Candidate, draw_candidates
from harness.filling.explored import explore_candidates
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
"""The share of a group's tests that large shapes get first. Spare room may double it."""
_LONGEST_PART_BYTES = 1000
"""Only inputs up to this size are repeated into large cases."""
_MOST_KILLS_OF_A_MUTANT = 4
"""Spare room goes to killing each mutant up to this many times.

A case that kills a stubborn mutant tends to catch other mistakes in the same place too.
"""


@dataclass(frozen=True)
class Share:
    """One group's part of the tests."""

    problem: Problem
    """The problem, with the group's rules added to its spec."""
    present: Sequence[Case]
    room: int
    """How many cases may be added."""
    seed: int
    keep: Keep
    percent: float
    """The group's share of the problem's points."""
    is_last: bool
    """Whether no group is filled after it."""


@dataclass
class Filler:
    """Fills a problem's groups one by one, and holds what they have in common."""

    built: BuiltProblem
    samples: Sequence[Case]
    reference: BuiltSubmission | None
    """A built reference. None if no reference is a program, or the problem is interactive."""
    mutants: Mutants
    wrong: WrongPrograms
    jobs: int
    progress: Progress
    notes: list[str] = field(default_factory=list)

    def fill(self, share: Share) -> None:
        shape_count = _count_of_shapes(share)
        with closing(Jury(replace(self.built, problem=share.problem))) as jury:
            candidates = []
            if share.room:
                candidates = self._candidates(jury, share, shape_count)
            selection = Selection(share.present, candidates, share.room, share.keep)
            if candidates:
                self._choose(jury, share, selection, candidates, shape_count)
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
        shape_count: int,
    ) -> None:
        """Covers the aims in order of importance, as the room may run out at any point."""
        families = selected(share.problem.generators)
        large_shapes = aims.large_shapes(selection, candidates, families)
        selection.cover(aims.bounds(share.problem, selection.cases), aims.list_texts)
        self.wrong.catch(jury, selection, self._stream(jury, share), share.percent, share.is_last)
        selection.cover(aims.unusual_answers(selection.cases), aims.list_texts)
        # One at a time, so that they are taken in their ranked order.
        for aim in large_shapes[:shape_count]:
            selection.cover([aim], aims.list_texts)
        kill_aims = self.mutants.aims(selection)
        selection.cover(kill_aims, reason_for_kills)
        selection.cover(aims.each_family(selection, candidates, families), aims.list_texts)
        for times in range(2, _MOST_KILLS_OF_A_MUTANT + 1):
            selection.cover(kill_aims, reason_for_kills, times)
        for aim in large_shapes[shape_count : 2 * shape_count]:
            selection.cover([aim], aims.list_texts)

    def _candidates(self, jury: Jury, share: Share, shape_count: int) -> list[Candidate]:
        """Returns the large shapes in the order of their value, and then the rest shuffled."""
        problem = share.problem
        stream = self._stream(jury, share)
        found = draw_candidates(jury.built, stream, self.jobs, self.progress)
        if self._has_own_rules(share):
            # The user's generators know nothing of groups, so their cases are drawn for the whole
            # problem, and kept if they obey the group's spec.
            users_families = tuple(
                family for family in selected(problem.generators) if not family.from_spec
            )
            unchecked = draw_candidates(
                self.built, Stream((), users_families, share.seed), self.jobs, self.progress
            )
            found += [
                candidate
                for candidate in unchecked
                if jury.extent_of(candidate.case.input) is not None
            ]
        if self.reference:
            found += explore_candidates(
                jury.built, self.reference, stream, self.jobs, self.progress
            )
        if problem.spec:
            parts = _worth_repeating([candidate.case for candidate in found])
            large = large_candidates(
                jury.built, stream, shape_count, parts, self.jobs, self.progress
            )
            found = large + found

        if problem.references:
            if note := note_on_unanswered(jury, [candidate.case for candidate in found]):
                self.notes.append(note)
            found = [candidate for candidate in found if candidate.case.answer is not None]

        others = [candidate for candidate in found if not candidate.is_large_shape]
        # Ties go to the earlier candidate, so unshuffled they would favour the first family.
        Rng(share.seed).shuffle(others)
        return [candidate for candidate in found if candidate.is_large_shape] + others

    def _has_own_rules(self, share: Share) -> bool:
        """Whether the group has added rules to the problem's spec."""
        return share.problem.spec is not self.built.problem.spec

    def _stream(self, jury: Jury, share: Share) -> Stream:
        """Returns the group's stream. It starts with the samples, which are good to mutate."""
        generators = selected(share.problem.generators)
        if self._has_own_rules(share):
            generators = tuple(family for family in generators if family.from_spec)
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
    """Returns short inputs with unusual answers, which they often keep at full size."""
    short = [case for case in cases if case.answer and len(case.input) <= _LONGEST_PART_BYTES]
    places = [min(aim.cases) for aim in aims.unusual_answers(short)]
    return [short[place].input for place in dict.fromkeys(places)]


def _within_spec(jury: Jury, cases: Sequence[Case]) -> list[Case]:
    if jury.problem.spec is None:
        return list(cases)
    return [case for case in cases if jury.extent_of(case.input) is not None]
