"""`corpus harden`: adds cases that catch the wrong programs which the tests let through.

Each target program is judged on the existing tests. If it passes them, it is stress-tested, and a
failing input is stored once the references agree on its answer and the right programs pass it.
"""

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

_MAX_SEARCHES = 3
"""How many searches, each with its own seed, one program gets for new failing inputs."""


@dataclass(frozen=True)
class Request:
    """The options of `corpus harden`."""

    paths: tuple[str, ...] = ()
    """Submissions, besides the problem's known-wrong programs."""
    problem: ProblemOptions = field(default_factory=ProblemOptions)
    budget: SearchBudget = field(default_factory=SearchBudget)
    seed: int | None = None
    jobs: int = 1
    sandbox: str = "auto"
    out: Path | None = None


def harden(request: Request, progress: Progress, warn: Warn) -> Hardening:
    """Adds cases to the tests. Each is stored as soon as it is found, so Ctrl-C loses none."""
    problem = load_problem(request.problem, warn)
    store = store_for(problem, request.out)
    if finish_killed_writes(store.place):  # That may have changed the cases on disk.
        problem = load_problem(request.problem, lambda _: None)
    corpus.check_can_grow(problem, warn)

    build = BuildOptions(judge=problem.judge or DEFAULT_JUDGE)
    own = own_solutions(problem, build)
    right = [program for program in own if program.role is not Role.KNOWN_WRONG]
    targets = [program for program in own if program.role is Role.KNOWN_WRONG]
    submissions, _ = find_submissions(request.paths, None, build)
    targets += as_declared(submissions, problem)
    if not targets:
        raise UsageError(f"{problem.name} has no known-wrong programs; name some submissions")

    problem = with_time_limit(problem, request.jobs, progress, warn)
    with open_jury(problem, jobs=request.jobs) as jury:
        for warning in try_parts(jury, Stream(problem.corpus, problem.generators)):
            warn(warning)
        hardener = _Hardener(request, jury, store, progress, warn)
        try:
            hardener.run(targets, right)
        except KeyboardInterrupt:
            hardener.report = replace(hardener.report, interrupted=True)

    report = hardener.report
    if note := ungrouped_warning(problem, [case.name for case in report.added]):
        report = replace(report, notes=(*report.notes, note))
    return report


class _Hardener:
    """One run of `corpus harden`. `report` is kept up to date, in case it is interrupted."""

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
        self._new_cases: list[FixedCase] = []
        self._stored_inputs: set[bytes] = set()
        """Inputs that the tests are known to hold."""
        self.report = Hardening(jury.problem.name, os.path.relpath(store.place), seed)

    def run(self, targets: Sequence[Submission], right: Sequence[Submission]) -> None:
        """Tries to make the tests catch each of `targets`, with cases that all of `right` pass."""
        results = self._judge(targets, self._jury.problem.corpus)
        for target, result in zip(targets, results, strict=True):
            if result.verdict is None:
                self._record_survivor(target, f"not judged: {result.error}", result.is_excused)
            elif result.verdict is Verdict.CE and Verdict.CE not in target.expected:
                self._record_survivor(target, "it does not compile, so no case can catch it")
            elif result.verdict is not Verdict.AC:
                self.report = replace(self.report, caught_before=self.report.caught_before + 1)
                self._add_second_catch(target, result, right)
                self._note_if_full_score(target)
            elif excuse := self._catch(target, right):
                self._record_survivor(target, excuse)
            else:
                self.report = replace(self.report, caught_now=self.report.caught_now + 1)

    def _note_if_full_score(self, target: Submission) -> None:
        """Adds a note if `target` passes every case of the groups that carry points."""
        problem = self._jury.problem
        if problem.is_package:
            return  # Its groups may depend on cases that have no points of their own.
        paid_groups = {group.name for group in problem.groups if group.points}
        paid = [case for case in problem.corpus if case.group in paid_groups]
        if paid and self._judge([target], paid)[0].verdict is Verdict.AC:
            note = f"{target.name} fails only cases that are worth nothing, so it still scores 100"
            self.report = replace(self.report, notes=(*self.report.notes, note))

    def _catches_wanted(self, target: Submission) -> int:
        """Returns how many cases should catch `target`: as many as `verify` will ask for."""
        strict = target.role is Role.KNOWN_WRONG and not self._jury.problem.is_package
        return LEAST_CATCHES if strict else 1

    def _add_second_catch(
        self, target: Submission, first: Result, right: Sequence[Submission]
    ) -> None:
        """Looks for more cases against `target`, if only the one in `first` catches it."""
        has_recipe = (self._store.place / RECIPE).exists()
        example = first.counterexample
        if not (has_recipe and self._catches_wanted(target) > 1 and example):
            return
        later_cases = self._jury.problem.corpus[example.found.number :]
        if later_cases and self._judge([target], later_cases)[0].counterexample:
            return
        self._stored_inputs.add(_failing_input_of(first))
        self._catch(target, right, caught=1)

    def _catch(
        self, target: Submission, right: Sequence[Submission], caught: int = 0
    ) -> str | None:
        """Adds cases until enough of them catch `target`, of which `caught` exist already.

        Returns None if at least one case catches it, or else the reason why none does.
        """
        wanted = self._catches_wanted(target)
        candidates = self._failing_inputs(target, passes_all=not caught)
        if self._new_cases:  # Cases added for other targets may catch this one too.
            caught += self._judge([target], self._new_cases, keep_going=wanted > 1)[0].failures

        excuse = None
        while caught < wanted:
            found = next(candidates, None)
            if found is None:
                break
            if isinstance(found, str):
                excuse = excuse or found
            elif objection := self._keep(*found, right):
                excuse = objection
            else:
                caught += 1

        if caught:
            return None
        return excuse

    def _failing_inputs(
        self, target: Submission, passes_all: bool
    ) -> Iterator[tuple[bytes, str] | str]:
        """Yields (input, reason to keep it) for new inputs on which `target` fails.

        A shrunk input comes before its original. If a search finds nothing, the last item is a
        string that says so.
        """
        problem = self._jury.problem
        seen = set(self._stored_inputs)
        # The search varies the samples. A target that fails one would get no further.
        samples = tuple(case for case in problem.corpus if case.sample and passes_all)
        for attempt in range(_MAX_SEARCHES):
            seed = (self.report.seed + attempt) % SEEDS
            stream = Stream(samples, selected(problem.generators), seed)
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
                    found = FixedCase("found", InlineText("found", _failing_input_of(first)))
                    stream = replace(stream, corpus=(found,))
                    options = replace(options, stream=stream, budget=SearchBudget(0))
                results.insert(0, self._search(target, options))

            for result in results:
                if not result.counterexample:
                    continue
                input = _failing_input_of(result)
                if input not in seen:
                    seen.add(input)
                    yield input, _reason_to_keep(target, result)

    def _keep(self, input: bytes, why: str, right: Sequence[Submission]) -> str | None:
        """Answers and stores a case. Returns None if it was stored, or else the reason why not."""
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
        self._new_cases.append(case)
        self._stored_inputs.add(input)
        return None

    def _add(self, case: NewCase) -> str | None:
        """Stores a case and returns its name, or None if every name would break a group's rules."""
        problem = self._jury.problem
        folder = self._store.place
        if self._request.out or not problem.groups:
            return self._store.add(case)
        name = name_in_a_group(problem, corpus.free_name(folder, "hardened"), case.input)
        if name is None:
            return None
        return self._store.add(case, name)

    def _record_survivor(self, target: Submission, remark: str, excused: bool = False) -> None:
        survivor = Survivor(target.name, remark, target.role is Role.KNOWN_WRONG and not excused)
        self.report = replace(self.report, survivors=(*self.report.survivors, survivor))

    def _search(self, target: Submission, options: RunOptions) -> Result:
        """Stress-tests `target` like a user's submission, to shrink and diagnose its failure."""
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


def _failing_input_of(result: Result) -> bytes:
    """Returns a counterexample's whole input, from its saved file if the result cut it short."""
    example = result.counterexample
    assert example is not None
    if example.whole:
        return example.input
    if example.path is None:
        raise UsageError("a large case cannot be kept, as the cache cannot be written; mend that")
    return example.path.read_bytes()


def _reason_to_keep(target: Submission, result: Result) -> str:
    reason = f"{target.name} gets {result.verdict} on it"
    if result.diagnosis:
        reason += f" ({result.diagnosis.id})"
    if target.role is Role.KNOWN_WRONG and result.verdict not in target.expected:
        reason += f", though it should get {' or '.join(sorted(target.expected))}"
    return reason
