"""`corpus fill`: adds a small, strong set of tests from a problem's spec and generators.

`harness.filling` chooses the cases. This module loads the problem, divides the cases among its
groups, stores each chosen case and builds the report.
"""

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

_MAX_PROGRAMS_TO_MUTATE = 4
"""How many right programs mutants are made of. A package may have many accepted ones."""


@dataclass(frozen=True)
class Request:
    """The options of `corpus fill`."""

    problem: ProblemOptions = field(default_factory=ProblemOptions)
    cases: int | None = None
    """The most cases that the corpus may end up with, including those that it has."""
    seed: int = 0
    jobs: int = 1
    sandbox: str = "auto"
    out: Path | None = None


def fill(request: Request, progress: Progress, warn: Warn) -> Filling:
    """Adds cases to the tests. Each is stored as soon as it is chosen, so Ctrl-C loses none."""
    problem = load_problem(request.problem, partial(_warn_unless_of_missing_cases, warn))
    store = store_for(problem, request.out)
    if finish_killed_writes(store.place):  # That may have changed the cases on disk.
        problem = load_problem(request.problem, lambda _: None)
    corpus.check_can_grow(problem, warn)
    if request.out:
        problem = _with_cases_in(problem, request.out)
    if problem.time_limit_rule:
        problem = _with_provisional_limit(problem, request.jobs, progress, warn)

    with open_jury(problem, jobs=request.jobs) as jury:
        for warning in try_parts(jury, Stream(problem.corpus, selected(problem.generators))):
            warn(warning)
        run = _FillRun(request, jury, store, progress)
        try:
            run.fill()
        except KeyboardInterrupt:
            return replace(run.report, interrupted=True)
        finally:
            run.close()
    return run.report


def _warn_unless_of_missing_cases(warn: Warn, warning: str) -> None:
    """Passes on a warning, unless it is about missing cases, which this command is about to add."""
    if "corpus fill" not in warning and "data/secret has no cases" not in warning:
        warn(warning)


def _with_cases_in(problem: Problem, out: Path) -> Problem:
    """Returns the problem with the cases that an earlier run wrote to `out` added to its corpus."""
    known = {case.source.resolve() for case in problem.corpus if isinstance(case.source, Path)}
    new = []
    for case in corpus_cases(out).cases:
        if isinstance(case.source, Path) and case.source.resolve() not in known:
            groups = groups_named(problem, case.name)
            group_name = groups[0].name if groups else None
            new.append(replace(case, group=group_name))
    return replace(problem, corpus=(*problem.corpus, *new))


def _with_provisional_limit(problem: Problem, jobs: int, progress: Progress, warn: Warn) -> Problem:
    """Fixes a time limit for a package that derives it from the tests, which are about to change.

    The solutions are timed only if there are known-wrong programs to hold to the limit.
    """
    if problem.known_wrong:
        problem = with_time_limit(problem, jobs, progress, warn)
    limits = replace(with_least_time_limit(problem).limits, time_is_default=True)
    return replace(problem, limits=limits, time_limit_rule=None)


class _FillRun:
    """One run of `corpus fill`. `report` is kept up to date, in case it is interrupted."""

    def __init__(self, request: Request, jury: Jury, store: CaseStore, progress: Progress) -> None:
        problem = jury.problem
        self._request = request
        self._jury = jury
        self._store = store
        self._progress = progress
        self._build_options = BuildOptions(judge=problem.judge or DEFAULT_JUDGE)
        sandbox, _ = sandbox_for(jury.built, request.sandbox, (), strangers=False)
        self._options = RunOptions(Stream(), sandbox=sandbox, fresh=True)
        self._vetting = Vetting(jury, self._note)
        self._tests: list[Case] = []
        """The cases of the problem's corpus, in its order, followed by the new ones."""
        place = os.path.relpath(store.place)
        self.report = Filling(problem.name, place, request.seed, len(problem.corpus))

    def close(self) -> None:
        self._vetting.close()

    def fill(self) -> None:
        problem = self._jury.problem
        jobs = self._request.jobs
        total = self._request.cases or min(usual_total(problem), MOST_CORPUS_CASES)
        room_by_group = rooms(problem, total, self._taken_names())
        if sum(room_by_group.values()) < total - len(problem.corpus):
            self._note("the groups' patterns have no more names; end one with * for more cases")

        corpus.require_sound_cases(self._jury)
        self._tests = [self._load_case(fixed) for fixed in problem.corpus]

        own = own_solutions(problem, self._build_options)
        catches_wanted = 1 if problem.is_package else LEAST_CATCHES
        wrong = WrongPrograms(
            [program for program in own if program.role is Role.KNOWN_WRONG],
            catches_wanted,
            self._options,
            jobs,
            self._progress,
        )
        originals = dict(self._programs_to_mutate())
        mutants = Mutants(self._jury.built, originals, jobs, self._progress)
        samples = [
            case for case, fixed in zip(self._tests, problem.corpus, strict=True) if fixed.sample
        ]
        contenders = [program for program in own if program.role is Role.CONTENDER]
        self._vetting.add_contenders(contenders, replace(self._options, warm=False), samples)

        reference = next(iter(originals.values()), None)
        filler = Filler(self._jury.built, samples, reference, mutants, wrong, jobs, self._progress)
        for index, (group, room) in enumerate(room_by_group.items()):
            is_last = index == len(room_by_group) - 1
            filler.fill(self._share(group, room, index, is_last))
        self._count_catches_outside(room_by_group, wrong)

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
        """Counts the wrong programs caught by cases outside the filled groups, such as samples."""
        names = {group.name for group in groups if group}
        fixed_tests = zip(self._jury.problem.corpus, self._tests, strict=False)
        outside = [case for fixed, case in fixed_tests if fixed.group not in names]
        if names and outside:
            wrong.count(self._jury, outside, percent=0)

    def _load_case(self, fixed: FixedCase) -> Case:
        case = load_case(self._jury, fixed)
        return case._replace(extent=self._jury.extent_of(case.input))

    def _programs_to_mutate(self) -> Iterator[tuple[str, BuiltSubmission]]:
        """Yields right programs, built: the references, and a package's accepted solutions."""
        problem = self._jury.problem
        if problem.interactor:
            return
        right = [part for part in problem.references if isinstance(part, ProgramPart)]
        if problem.has_accepted_references:
            right += problem.accepted
        for part in right[:_MAX_PROGRAMS_TO_MUTATE]:
            name = problem.name_of(part)
            build_options = replace(self._build_options, flags=part.flags)
            # PyPy takes several times as long as CPython for a mutant's short runs.
            language = "python" if part.language == "pypy" else part.language
            program = Submission(
                part.path, name, Role.CONTENDER, language=language, options=build_options
            )
            with suppress(CompileError, UsageError):
                scratch = self._jury.built.scratch
                yield name, BuiltSubmission(program, problem, self._options, scratch)

    def _share(self, group: Group | None, room: int, index: int, is_last: bool) -> Share:
        """Describes the task of adding `room` cases to a group. None is the whole problem."""
        problem = self._jury.problem
        fixed_tests = zip(problem.corpus, self._tests, strict=False)
        present = [
            case for fixed, case in fixed_tests if group is None or fixed.group == group.name
        ]
        percent = 100.0
        if group:
            percent *= group.points / sum(other.points for other in problem.groups)
            problem = within(problem, group)
        # Each group starts at its own part of the range of seeds.
        seed = (self._request.seed + index * SEEDS // 1000) % SEEDS
        return Share(problem, present, room, seed, partial(self._keep, group), percent, is_last)

    def _keep(self, group: Group | None, candidate: Case, why: str) -> bool:
        """Vets and stores a chosen case.

        Returns False if it is unfit, or no name is left for it.
        """
        folder = self._store.place
        with locked(folder, writing=True):
            # Another run may have taken the last name meanwhile.
            name = next(free_names_in(self._jury.problem, group, self._taken_names()), None)
            if not name:
                return False
            case = self._vetting.vetted(candidate, name)
            if case is None:
                return False
            with uninterrupted():
                name = self._store.add(NewCase(case.input, case.answer or b"", why), name)
                added = (*self.report.added, AddedCase(name, len(case.input), why))
                self.report = replace(self.report, added=added)
        self._tests.append(case)
        return True

    def _taken_names(self) -> set[str]:
        """Returns the names used in the store and the corpus, where `--out` cases may end up."""
        names = {case.name.casefold() for case in self._jury.problem.corpus}
        if self._store.place.is_dir():
            names |= corpus.taken_names(self._store.place)
        return names

    def _note(self, note: str) -> None:
        if note not in self.report.notes:
            self.report = replace(self.report, notes=(*self.report.notes, note))
