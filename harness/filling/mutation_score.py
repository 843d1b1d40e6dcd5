"""Mutation testing of a problem's tests.

A mutant is a right program with one small edit, and a case kills it if the mutant fails on it.
Killing mutants is an aim when tests are chosen, and the share killed measures the finished set.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from difflib import ndiff
from pathlib import PurePath

from harness.edits.code import Clues, Code
from harness.edits.dialects import DIALECTS, JAVA
from harness.edits.edit import Edit
from harness.edits.mutants import mutants_of
from harness.edits.schema_loads import schema_loads
from harness.edits.sites import Sites
from harness.filling.mutant_runs import Kills, Original, TrialLimits, try_mutants
from harness.filling.selection import Aim, Selection
from harness.judging.cases.case import Case
from harness.judging.evaluation.edited_builds import BuildFailed, LoneBuild, SharedBuild
from harness.judging.evaluation.submission import BuiltSubmission
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.jury import Jury, jury_with
from harness.results.fill import MutationScore, SurvivingMutant
from harness.settings.budget import Progress
from harness.stress.run_batch import SHORT_BYTES
from harness.system.workers import Pool
from harness.text import counted

_MUTANTS = 300
"""The size of the sample, divided equally among the programs."""
_MUTANTS_IN_A_SCHEMA = 75
"""The most mutants that share a build. There are fewer if a worker would otherwise be idle."""
_CHOOSING_LIMITS = TrialLimits(enough_kills=12, seconds=0.5, longest_bytes=SHORT_BYTES)
"""While tests are chosen, several killers of each mutant give the set cover a choice."""
_SCORING_LIMITS = TrialLimits(enough_kills=1, seconds=0.5)
"""For the final score, one killer is enough."""


@dataclass
class _Mutant:
    original_index: int
    """The index of the program that it is an edit of."""
    edit: Edit
    killers: set[bytes] = field(default_factory=set)
    """The inputs that are known to kill it."""


class Mutants:
    """A sample of the mutants of some right programs."""

    def __init__(
        self,
        problem: BuiltProblem,
        programs: dict[str, BuiltSubmission],
        jobs: int,
        progress: Progress,
    ) -> None:
        self.ran_out_of_time = False
        self._problem = problem
        self._jobs = jobs
        self._progress = progress
        progress(0, None, "making mutants")
        self._originals = list(_originals(programs))
        self._mutants = [
            _Mutant(place, edit)
            for place, original in enumerate(self._originals)
            for edit in mutants_of(original.sites, _MUTANTS // len(self._originals))
        ]

    def aims(self, selection: Selection) -> list[Aim]:
        """Returns an aim for each mutant that is killed. The rarer its killers, the more it weighs.

        A mutant that many cases kill is likely to be killed by a test that is chosen for another.
        """
        aims = []
        order = selection.tests_first()
        cases = [selection.candidates[number].case for number in order]
        for mutant, kills in self._run_mutants(self._mutants, cases, _CHOOSING_LIMITS):
            if killers := kills.killers[mutant.edit]:
                rarity = kills.runs[mutant.edit] / len(killers)
                numbers = frozenset(order[place] for place in killers)
                aims.append(Aim(self._location_of(mutant), numbers, math.sqrt(rarity)))
        return aims

    def score(self, tests: Sequence[Case]) -> MutationScore | None:
        """Scores `tests`. Returns None if no mutant builds, or no test can be run."""
        inputs = {test.input for test in tests}
        # A mutant that one of the tests is already known to kill needs no run.
        undecided = [mutant for mutant in self._mutants if inputs.isdisjoint(mutant.killers)]
        killed = len(self._mutants) - len(undecided)
        survivors = []
        fewest_tests = len(tests)
        for mutant, kills in self._run_mutants(undecided, tests, _SCORING_LIMITS):
            if kills.killers[mutant.edit]:
                killed += 1
            elif self._compiles_alone(mutant):
                survivors.append(self._as_survivor(mutant))
                fewest_tests = min(fewest_tests, kills.runs[mutant.edit])
        if not (killed or survivors):
            return None

        survivors.sort(key=lambda survivor: (survivor.program, survivor.line))
        names = tuple(original.name for original in self._originals)
        return MutationScore(names, killed, tuple(survivors), len(tests) - fewest_tests)

    def _run_mutants(
        self, mutants: Sequence[_Mutant], cases: Sequence[Case], trial_limits: TrialLimits
    ) -> Iterator[tuple[_Mutant, Kills]]:
        """Runs the mutants in workers, and yields each that builds with its schema's results."""
        by_edit = {(mutant.original_index, mutant.edit): mutant for mutant in mutants}
        loads = []
        most_edits = min(_MUTANTS_IN_A_SCHEMA, math.ceil(len(mutants) / self._jobs))
        for place, original in enumerate(self._originals):
            edits = [mutant.edit for mutant in mutants if mutant.original_index == place]
            for load in schema_loads(original.sites, edits, most_edits):
                loads.append((place, load))

        shared = (self._originals, cases)
        with closing(Pool(self._jobs, lambda: jury_with(self._problem, shared))) as pool:
            tasks = [pool.submit(_try_load, place, load, trial_limits) for place, load in loads]
            done = 0
            for (place, load), task in zip(loads, tasks, strict=True):
                self._progress(done, len(mutants), "mutant")
                kills = task()
                done += len(load)
                self.ran_out_of_time |= kills.ran_out_of_time
                for edit, killers in kills.killers.items():
                    mutant = by_edit[place, edit]
                    mutant.killers.update(cases[number].input for number in killers)
                    yield mutant, kills

    def _compiles_alone(self, mutant: _Mutant) -> bool:
        """Whether a mutant also compiles outside its schema.

        A schema casts each initial value to its type. Without that cast, Java refuses a narrowing.
        """
        _, built, sites = self._originals[mutant.original_index]
        is_cast = any(sites.all[number].type for number in sites.texts_for(mutant.edit) or ())
        if sites.code.dialect is JAVA and is_cast:
            try:
                LoneBuild(built.program, mutant.edit, built.limits).close()
            except BuildFailed:
                return False
        return True

    def _location_of(self, mutant: _Mutant) -> str:
        original = self._originals[mutant.original_index]
        return f"{PurePath(original.name).name}:{mutant.edit.line_in(original.sites.code.text)}"

    def _as_survivor(self, mutant: _Mutant) -> SurvivingMutant:
        original = self._originals[mutant.original_index]
        source = original.sites.code.text
        diff = ndiff(source.split("\n"), mutant.edit.applied_to(source).split("\n"))
        # `ndiff` writes "- old" and "+ new". The space after the sign is dropped.
        lines = tuple(line[0] + line[2:] for line in diff if line[0] in "-+")
        line = mutant.edit.line_in(source)
        return SurvivingMutant(original.name, line, lines, can_be_killed=bool(mutant.killers))


def reason_for_kills(aims: Sequence[Aim]) -> str:
    return f"kills {counted(len(aims), 'mutant')}, the rarest at {aims[0].text}"


def _originals(programs: dict[str, BuiltSubmission]) -> Iterator[Original]:
    """Yields the programs in editable languages. A first build finds their usable sites."""
    for name, built in programs.items():
        if dialect := DIALECTS.get(built.program.language.name):
            sites = Sites(Code(built.program.source.text, dialect, Clues()))
            with (
                suppress(BuildFailed),
                closing(SharedBuild(built.program, sites, [], built.limits, math.inf)) as unedited,
            ):
                yield Original(name, built, unedited.sites)


def _try_load(
    worker: tuple[Jury, tuple[Sequence[Original], Sequence[Case]]],
    original_index: int,
    edits: Sequence[Edit],
    trial_limits: TrialLimits,
) -> Kills:
    jury, (originals, cases) = worker
    return try_mutants(jury, originals[original_index], edits, cases, trial_limits)
