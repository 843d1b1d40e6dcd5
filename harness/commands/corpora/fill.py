"""`corpus fill`: a small, strong set of tests, from a problem's spec and generators."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from harness.commands.corpora import corpus
from harness.commands.corpora.case_stores import CaseStore, NewCase, store_for
from harness.commands.preparing.sanity_checks import try_parts
from harness.commands.preparing.select_problem import load_problem
from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.stressing.submissions import own_solutions
from harness.commands.verifying.time_limit import with_least_time_limit, with_time_limit
from harness.commands.verifying.verify import LEAST_CATCHES, MOST_CORPUS_CASES
from harness.errors import UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import DEFAULT_JUDGE
from harness.filling.mutation_score import Mutants
from harness.filling.one_group import Filler, Share
from harness.filling.rooms import free_names_in, rooms, usual_total
from harness.filling.vetting import Vetting
from harness.filling.wrong_programs import WrongPrograms
from harness.judging.cases.case import Case
from harness.judging.cases.files import load_case
from harness.judging.cases.stream import SEEDS, Stream, selected
from harness.judging.evaluation.submission import (
    BuiltSubmission,
    CompileError,
    RunOptions,
    Submission,
)
from harness.judging.jury.jury import Jury, open_jury
from harness.problem.cases import corpus_cases
from harness.problem.groups import groups_named, within
from harness.problem.model import FixedCase, Group, Problem, ProgramPart
from harness.results.fill import Filling
from harness.results.harden import AddedCase
from harness.results.stress import Role
from harness.settings.budget import Progress, Warn
from harness.settings.options import ProblemOptions
from harness.system.folder_writes import finish_killed_writes, locked, uninterrupted

_MOST_ORIGINALS = 4


@dataclass(frozen=True)
class Request:
    """All that a user can ask of `corpus fill`."""

    problem: ProblemOptions = field(default_factory=ProblemOptions)
    cases: int | None = None
    """The most that the tests will have, with those that are there."""
    seed: int = 0
    jobs: int = 1
    sandbox: str = "auto"
    out: Path | None = None


def fill(request: Request, progress: Progress, warn: Warn) -> Filling:
    """Each case is stored as soon as it is chosen, so an interruption loses none."""
    problem = load_problem(request.problem, partial(_warn_unless_of_missing_cases, warn))
    store = store_for(problem, request.out)
    if finish_killed_writes(store.place):
        problem = load_problem(request.problem, lambda _: None)
    corpus.check_can_grow(problem, warn)
    if request.out:
        problem = _with_cases_in(problem, request.out)
    if problem.time_limit_rule:
        problem = _with_provisional_limit(problem, request.jobs, progress, warn)
    with open_jury(problem, jobs=request.jobs) as jury:
        for warning in try_parts(jury, Stream(problem.corpus, selected(problem.generators))):
            warn(warning)
        run = _Run(request, jury, store, progress)
        try:
            run.fill()
        except KeyboardInterrupt:
            return replace(run.report, interrupted=True)
        finally:
            run.close()
    return run.report


def _warn_unless_of_missing_cases(warn: Warn, warning: str) -> None:
    """That a group or a package has no cases yet is no news here."""
    if "corpus fill" not in warning and "data/secret has no cases" not in warning:
        warn(warning)


def _with_cases_in(problem: Problem, out: Path) -> Problem:
    """What an earlier run has written there counts as tests too."""
    known = {case.source.resolve() for case in problem.corpus if isinstance(case.source, Path)}
    new = []
    for case in corpus_cases(out).cases:
        if isinstance(case.source, Path) and case.source.resolve() not in known:
            groups = [group.name for group in groups_named(problem, case.name)]
            new.append(replace(case, group=next(iter(groups), None)))
    return replace(problem, corpus=(*problem.corpus, *new))


def _with_provisional_limit(problem: Problem, jobs: int, progress: Progress, warn: Warn) -> Problem:
    """For a package whose limit follows from its tests. Only a wrong program needs it timed."""
    if problem.known_wrong:
        problem = with_time_limit(problem, jobs, progress, warn)
    limits = replace(with_least_time_limit(problem).limits, time_is_default=True)
    return replace(problem, limits=limits, time_limit_rule=None)


class _Run:
    def __init__(self, request: Request, jury: Jury, store: CaseStore, progress: Progress) -> None:
        problem = jury.problem
        self._request = request
        self._jury = jury
        self._store = store
        self._progress = progress
        self._building = BuildOptions(judge=problem.judge or DEFAULT_JUDGE)
        sandbox, _ = sandbox_for(jury.built, request.sandbox, (), strangers=False)
        self._options = RunOptions(Stream(), sandbox=sandbox, fresh=True)
        self._vetting = Vetting(jury, self._note)
        self._tests: list[Case] = []
        """Those of the problem's corpus, in its order, and then the new ones."""
        place = os.path.relpath(store.place)
        self.report = Filling(problem.name, place, request.seed, len(problem.corpus))

    def close(self) -> None:
        self._vetting.close()

    def fill(self) -> None:
        problem, jobs = self._jury.problem, self._request.jobs
        total = self._request.cases or min(usual_total(problem), MOST_CORPUS_CASES)
        gains = rooms(problem, total, self._taken_names())
        if sum(gains.values()) < total - len(problem.corpus):
            self._note("the groups' patterns have no more names; end one with * for more cases")
        corpus.require_sound_cases(self._jury)
        self._tests = [self._loaded(fixed) for fixed in problem.corpus]
        own = own_solutions(problem, self._building)
        wrong = WrongPrograms(
            [each for each in own if each.role is Role.KNOWN_WRONG],
            1 if problem.is_package else LEAST_CATCHES,
            self._options,
            jobs,
            self._progress,
        )
        originals = dict(self._originals())
        mutants = Mutants(self._jury.built, originals, jobs, self._progress)
        samples = [
            case for case, fixed in zip(self._tests, problem.corpus, strict=True) if fixed.sample
        ]
        contenders = [each for each in own if each.role is Role.CONTENDER]
        self._vetting.add_contenders(contenders, replace(self._options, warm=False), samples)
        reference = next(iter(originals.values()), None)
        filler = Filler(self._jury.built, samples, reference, mutants, wrong, jobs, self._progress)
        for place, (group, room) in enumerate(gains.items()):
            filler.fill(self._share(group, room, place, is_last=place == len(gains) - 1))
        self._count_catches_outside(gains, wrong)
        for note in (*filler.notes, *wrong.notes(problem.expected_scores)):
            self._note(note)
        self.report = replace(
            self.report,
            wrong_programs=len(wrong.programs),
            uncaught=tuple(wrong.uncaught()),
            mutation=mutants.score(self._tests),
            has_room=len(self._tests) < total,
        )
        if mutants.ran_out_of_time:
            self._note("the mutants were slow, and met fewer cases; another run may choose others")

    def _count_catches_outside(
        self, groups: Collection[Group | None], wrong: WrongPrograms
    ) -> None:
        """A sample may be in no group with points, and still catch a program."""
        names = {group.name for group in groups if group}
        fixed_tests = zip(self._jury.problem.corpus, self._tests, strict=False)
        outside = [case for fixed, case in fixed_tests if fixed.group not in names]
        if names and outside:
            wrong.count(self._jury, outside, percent=0)

    def _loaded(self, fixed: FixedCase) -> Case:
        case = load_case(self._jury, fixed)
        return case._replace(extent=self._jury.extent_of(case.input))

    def _originals(self) -> Iterator[tuple[str, BuiltSubmission]]:
        """The right programs to make mutants of. A package vouches for all its accepted ones."""
        problem = self._jury.problem
        if problem.interactor:
            return
        right = [part for part in problem.references if isinstance(part, ProgramPart)]
        if problem.has_accepted_references:
            right += problem.accepted
        for part in right[:_MOST_ORIGINALS]:
            name = problem.name_of(part)
            building = replace(self._building, flags=part.flags)
            # PyPy takes several times as long as CPython for a mutant's short runs.
            language = "python" if part.language == "pypy" else part.language
            program = Submission(
                part.path, name, Role.CONTENDER, language=language, options=building
            )
            with suppress(CompileError, UsageError):
                scratch = self._jury.built.scratch
                yield name, BuiltSubmission(program, problem, self._options, scratch)

    def _share(self, group: Group | None, room: int, place: int, is_last: bool) -> Share:
        problem = self._jury.problem
        fixed_tests = zip(problem.corpus, self._tests, strict=False)
        present = [
            case for fixed, case in fixed_tests if group is None or fixed.group == group.name
        ]
        percent = 100.0
        if group:
            percent *= group.points / sum(each.points for each in problem.groups)
            problem = within(problem, group)
        seed = (self._request.seed + place * SEEDS // 1000) % SEEDS
        return Share(problem, present, room, seed, partial(self._keep, group), percent, is_last)

    def _keep(self, group: Group | None, candidate: Case, why: str) -> bool:
        folder = self._store.place
        with locked(folder, writing=True):
            # Another run may have taken the last name meanwhile.
            name = next(free_names_in(self._jury.problem, group, self._taken_names()), None)
            case = self._vetting.vetted(candidate, name) if name else None
            if case is None:
                return False
            with uninterrupted():
                name = self._store.add(NewCase(case.input, case.answer or b"", why), name)
                added = (*self.report.added, AddedCase(name, len(case.input), why))
                self.report = replace(self.report, added=added)
        self._tests.append(case)
        return True

    def _taken_names(self) -> set[str]:
        """Also those of the corpus, into which the cases of `--out` may be moved."""
        names = {case.name.casefold() for case in self._jury.problem.corpus}
        if self._store.place.is_dir():
            names |= corpus.taken_names(self._store.place)
        return names

    def _note(self, note: str) -> None:
        if note not in self.report.notes:
            self.report = replace(self.report, notes=(*self.report.notes, note))
