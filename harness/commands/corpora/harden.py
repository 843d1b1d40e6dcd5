"""`corpus harden`: finding and keeping cases against the wrong programs that the tests miss."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.commands.corpora import corpus
from harness.commands.corpora.case_stores import CaseStore, NewCase, store_for
from harness.commands.corpora.group_placement import name_in_a_group
from harness.commands.preparing.sanity_checks import try_parts
from harness.commands.preparing.select_problem import load_problem
from harness.commands.stressing.run_submissions import run_submissions
from harness.commands.stressing.sandbox import sandbox_for
from harness.commands.stressing.submissions import as_declared, find_submissions, own_solutions
from harness.commands.verifying.time_limit import with_time_limit
from harness.commands.verifying.verify import LEAST_CATCHES
from harness.errors import PartTooSlow, Undecided, UsageError
from harness.execution.build import BuildOptions
from harness.execution.languages import DEFAULT_JUDGE
from harness.judging.cases.stream import SEEDS, Stream, chosen_seed, selected
from harness.judging.evaluation.submission import RunOptions, Submission
from harness.judging.jury.jury import Jury, open_jury
from harness.problem.groups import ungrouped_warning
from harness.problem.model import FixedCase, InlineText
from harness.problem.recipe import RECIPE
from harness.results.harden import AddedCase, Hardening, Survivor
from harness.results.stress import Result, Role
from harness.results.verdict import Verdict
from harness.settings.budget import Progress, SearchBudget, Warn
from harness.settings.options import ProblemOptions
from harness.system.folder_writes import finish_killed_writes, locked, uninterrupted
from harness.text import counted

_SEARCHES = 3


@dataclass(frozen=True)
class Request:
    """All that a user can ask of `corpus harden`."""

    paths: tuple[str, ...] = ()
    """Submissions, besides the problem's known-wrong programs."""
    problem: ProblemOptions = field(default_factory=ProblemOptions)
    budget: SearchBudget = field(default_factory=SearchBudget)
    seed: int | None = None
    jobs: int = 1
    sandbox: str = "auto"
    out: Path | None = None


def harden(request: Request, progress: Progress, warn: Warn) -> Hardening:
    """Each case is stored as soon as it is found, so an interruption loses none."""
    problem = load_problem(request.problem, warn)
    store = store_for(problem, request.out)
    if finish_killed_writes(store.place):
        problem = load_problem(request.problem, lambda _: None)
    corpus.check_can_grow(problem, warn)
    build = BuildOptions(judge=problem.judge or DEFAULT_JUDGE)
    own = own_solutions(problem, build)
    targets = [each for each in own if each.role is Role.KNOWN_WRONG]
    targets += as_declared(find_submissions(request.paths, None, build)[0], problem)
    if not targets:
        raise UsageError(f"{problem.name} has no known-wrong programs; name some submissions")
    problem = with_time_limit(problem, request.jobs, progress, warn)
    with open_jury(problem, jobs=request.jobs) as jury:
        for warning in try_parts(jury, Stream(problem.corpus, problem.generators)):
            warn(warning)
        hardener = _Hardener(request, jury, store, progress, warn)
        try:
            hardener.run(targets, [each for each in own if each.role is not Role.KNOWN_WRONG])
        except KeyboardInterrupt:
            hardener.report = replace(hardener.report, interrupted=True)
    report = hardener.report
    if note := ungrouped_warning(problem, [case.name for case in report.added]):
        report = replace(report, notes=(*report.notes, note))
    return report


class _Hardener:
    def __init__(
        self, request: Request, jury: Jury, store: CaseStore, progress: Progress, warn: Warn
    ) -> None:
        seed = chosen_seed(request.seed)
        paths = [*map(Path, request.paths)]
        strangers = any(map(os.path.isdir, paths))
        sandbox, warnings = sandbox_for(jury.built, request.sandbox, paths, strangers)
        for warning in warnings:
            warn(warning)
        self._request = request
        self._jury = jury
        self._store = store
        self._progress = progress
        self._options = RunOptions(Stream(), request.budget, sandbox, fresh=True)
        self._new: list[FixedCase] = []
        self._kept: set[bytes] = set()
        """Inputs that the tests are known to hold."""
        self.report = Hardening(jury.problem.name, os.path.relpath(store.place), seed)

    def run(self, targets: Sequence[Submission], right: Sequence[Submission]) -> None:
        results = self._judge(targets, self._jury.problem.corpus)
        for target, result in zip(targets, results, strict=True):
            if result.verdict is None:
                self._survives(target, f"not judged: {result.error}", result.is_excused)
            elif result.verdict is Verdict.CE and Verdict.CE not in target.expected:
                self._survives(target, "it does not compile, so no case can catch it")
            elif result.verdict is not Verdict.AC:
                self.report = replace(self.report, caught_before=self.report.caught_before + 1)
                self._back_up(target, result, right)
                self._note_if_it_loses_nothing(target)
            elif excuse := self._catch(target, right):
                self._survives(target, excuse)
            else:
                self.report = replace(self.report, caught_now=self.report.caught_now + 1)

    def _note_if_it_loses_nothing(self, target: Submission) -> None:
        problem = self._jury.problem
        if problem.is_package:
            return  # Its groups may depend on cases that have no points of their own.
        paid_groups = {group.name for group in problem.groups if group.points}
        paid = [case for case in problem.corpus if case.group in paid_groups]
        if paid and self._judge([target], paid)[0].verdict is Verdict.AC:
            note = f"{target.name} fails only cases that are worth nothing, so it still scores 100"
            self.report = replace(self.report, notes=(*self.report.notes, note))

    def _wanted(self, target: Submission) -> int:
        """`verify` asks more of a recipe's corpus, so that no program hangs on one case."""
        strict = target.role is Role.KNOWN_WRONG and not self._jury.problem.is_package
        return LEAST_CATCHES if strict else 1

    def _back_up(self, target: Submission, first: Result, right: Sequence[Submission]) -> None:
        """Add to a case that catches `target`, if it is the only one and more are wanted."""
        has_recipe = (self._store.place / RECIPE).exists()
        if has_recipe and self._wanted(target) > 1 and (example := first.counterexample):
            later = self._jury.problem.corpus[example.found.number :]
            if not (later and self._judge([target], later)[0].counterexample):
                self._kept.add(_input_of(first))
                self._catch(target, right, caught=1)

    def _catch(
        self, target: Submission, right: Sequence[Submission], caught: int = 0
    ) -> str | None:
        """Add cases until enough of them catch `target`. Returns why not, if none does."""
        wanted, candidates = self._wanted(target), self._candidates(target, not caught)
        if self._new:
            caught += self._judge([target], self._new, keep_going=wanted > 1)[0].failures
        excuse = None
        while caught < wanted and (found := next(candidates, None)) is not None:
            if isinstance(found, str):
                excuse = excuse or found
            elif objection := self._keep(*found, right):
                excuse = objection
            else:
                caught += 1
        return None if caught else excuse

    def _candidates(
        self, target: Submission, passes_all: bool
    ) -> Iterator[tuple[bytes, str] | str]:
        """Inputs on which `target` fails, each with the reason to keep it; or why there is none."""
        problem, seen = self._jury.problem, set(self._kept)
        # The search varies the samples. A target that fails one would get no further.
        samples = tuple(case for case in problem.corpus if case.sample and passes_all)
        for attempt in range(_SEARCHES):
            stream = Stream(
                samples, selected(problem.generators), (self.report.seed + attempt) % SEEDS
            )
            first = self._search(target, replace(self._options, stream=stream, shrinks=False))
            if not (first.counterexample and first.verdict):
                yield first.error or f"no failure in {counted(first.cases, 'case')}"
                return
            results = [first]
            # A shrunk TLE is only just too slow, and another machine would let it pass.
            if not first.verdict.is_blow_up:
                # Only the search that made a case can shrink it through its generator's choices.
                options = replace(self._options, stream=stream)
                if problem.spec:
                    found = FixedCase("found", InlineText("found", _input_of(first)))
                    stream = replace(stream, corpus=(found,))
                    options = replace(options, stream=stream, budget=SearchBudget(0))
                results.insert(0, self._search(target, options))
            for result in results:
                if result.counterexample and (input := _input_of(result)) not in seen:
                    seen.add(input)
                    yield input, _why(target, result)

    def _keep(self, input: bytes, why: str, right: Sequence[Submission]) -> str | None:
        """Returns what speaks against the case, if anything."""
        answer = b""
        if self._jury.problem.references:
            try:
                (answer,) = self._jury.references.agreed_answers([input], cold=True)
            except PartTooSlow as error:
                return f"it fails a case that has no answer: {error}"
        case = FixedCase("new", InlineText("new", input), InlineText("new", answer), official=True)
        for result in self._judge(right, [case]):
            if result.counterexample and result.verdict:
                return (
                    f"it fails a case, but so does {result.submission} ({result.verdict}), which "
                    "should be right; `ojstress stress` that one"
                )
        with locked(self._store.place, writing=True), uninterrupted():
            name = self._add(NewCase(input, answer, why))
            if name is None:
                return "it fails a case that breaks the rules of each group that could take it"
            added = (*self.report.added, AddedCase(name, len(input), why))
            self.report = replace(self.report, added=added)
        self._new.append(case)
        self._kept.add(input)
        return None

    def _add(self, case: NewCase) -> str | None:
        """Returns the case's name, or None if it cannot be kept out of a group that forbids it."""
        problem, folder = self._jury.problem, self._store.place
        if self._request.out or not problem.groups:
            return self._store.add(case)
        name = name_in_a_group(problem, corpus.free_name(folder, "hardened"), case.input)
        return name and self._store.add(case, name)

    def _survives(self, target: Submission, remark: str, excused: bool = False) -> None:
        survivor = Survivor(target.name, remark, target.role is Role.KNOWN_WRONG and not excused)
        self.report = replace(self.report, survivors=(*self.report.survivors, survivor))

    def _search(self, target: Submission, options: RunOptions) -> Result:
        """As a user's own submission, whose failure is shrunk and explained."""
        own = target.own or target.role is not Role.SUBMISSION
        try:
            return self._run([replace(target, role=Role.SUBMISSION, own=own)], options)[0]
        except Undecided as fault:
            return replace(target.blank_result, error=str(fault).partition("\n")[0])

    def _judge(
        self, programs: Sequence[Submission], cases: Sequence[FixedCase], keep_going: bool = False
    ) -> list[Result]:
        stream = Stream(tuple(cases))
        options = replace(self._options, stream=stream, judging=True, keep_going=keep_going)
        if not programs:
            return []
        return self._run(programs, options)

    def _run(self, programs: Sequence[Submission], options: RunOptions) -> list[Result]:
        results: list[Result] = []
        run_submissions(programs, options, self._jury, self._request.jobs, self._progress, results)
        return results


def _input_of(result: Result) -> bytes:
    example = result.counterexample
    assert example is not None
    if example.whole:
        return example.input
    if example.path is None:
        raise UsageError("a large case cannot be kept, as the cache cannot be written; mend that")
    return example.path.read_bytes()


def _why(target: Submission, result: Result) -> str:
    cause = f" ({result.diagnosis.id})" if result.diagnosis else ""
    surprise = target.role is Role.KNOWN_WRONG and result.verdict not in target.expected
    expected = f", though it should get {' or '.join(sorted(target.expected))}" * surprise
    return f"{target.name} gets {result.verdict} on it{cause}{expected}"
