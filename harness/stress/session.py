"""`Session`, which takes one submission from its source file to its `Result`."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from harness.errors import (
    CheckerFault,
    OjstressError,
    ProblemFault,
    Refusal,
    Undecided,
    UsageError,
    as_our_error,
)
from harness.judging.cases.cache import CaseCache
from harness.judging.cases.case import Case, Outcome
from harness.judging.cases.generating import require_legal
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.submission import (
    BuiltSubmission,
    CompileError,
    RunOptions,
    Submission,
)
from harness.judging.hints.general import notes_on_files
from harness.judging.jury.jury import Jury
from harness.judging.sanity.silent_reference import is_blank
from harness.results.stress import CaseResult, Result, Role
from harness.results.verdict import Verdict
from harness.settings.budget import Progress
from harness.stress.clock import Clock
from harness.stress.confirmation import Failure
from harness.stress.cost.costly import costly_case
from harness.stress.counterexample import counterexample
from harness.stress.doubts import doubts_about_reach
from harness.stress.legality import investigate_if_legal
from harness.stress.run_batch import case_result
from harness.stress.saved_failures import SavedFailures
from harness.stress.schedule import JUDGE_STAGES, STRESS_STAGES, Stage, failures
from harness.stress.search import Search
from harness.stress.search_notes import notes_on
from harness.stress.stats import is_near_limits
from harness.system.files import STDIN
from harness.system.folders import scratch_folder
from harness.system.workers import InProcess, Pool, Workers

MOST_LISTED_FAILURES = 1000
"""The most failing cases that a result lists, except when judging."""
_FALSE_ALARMS_BEFORE_COLD = 2
"""After this many limits that cold runs did not confirm, the warm server is given up."""
_SHARE_FOR_A_SECOND_TRY = 1 / 4
"""The least share of the time that a search gets when it has to start again.

The first try's passes are discarded, and it may have used up the time.
"""
_MOST_PROVISIONAL_TIMEOUTS = 5
"""While the real time limit is unknown, the search stops after this many TLEs or MLEs.

None of them counts as a failure, and the result then asks for the real limit.
"""


class Session:
    """Builds one submission, searches for its failures and investigates them."""

    _built: BuiltSubmission

    def __init__(
        self,
        submission: Submission,
        options: RunOptions,
        jury: Jury,
        cache: CaseCache | None,
        stages: Sequence[Stage] = STRESS_STAGES,
    ) -> None:
        self._stages = stages
        if options.judging:
            self._stages = JUDGE_STAGES
        self._submission = submission
        self._options = options
        self._jury = jury
        self._cache = cache
        self._saved: SavedFailures | None = None
        if submission.should_explain and not options.judging:
            self._saved = SavedFailures(jury.problem, submission.path)
        self._search: Search | None = None
        self._provisional_timeouts = 0
        self._result = submission.blank_result
        self.result = self._result
        """What has been proven so far. It is valid after an interruption too."""
        self.failing_case: Case | None = None
        """The counterexample's case in full, as the result may hold only its start."""

    @property
    def undefined_cases(self) -> list[Case]:
        """The cases that passed, but on which a sanitizer found something."""
        if not self._search:
            return []
        return self._search.undefined_cases

    def run(self, processes: int, progress: Progress) -> None:
        """Tests the submission, and sets `result`. With 0 `processes`, it uses no workers."""
        began = time.monotonic()
        blank = self._submission.blank_result
        try:
            with scratch_folder(self._jury.built.scratch) as scratch:
                try:
                    self._test(scratch, processes, progress)
                finally:
                    self.result = self._summary()
        except CompileError as error:
            title = self._submission.language_title
            self.result = replace(
                blank, verdict=Verdict.CE, compiler_said=error.excerpt, language=title
            )
        except (UsageError, OSError) as error:
            if not self.result.failed:
                self.result = self._unjudged_result(as_our_error(error))
        except (CheckerFault, Undecided) as fault:
            if processes:
                raise
            self.result = self._unjudged_result(fault)  # Other submissions may not meet that fault.
        self.result = replace(self.result, seconds=time.monotonic() - began)

    def _test(self, scratch: Path, processes: int, progress: Progress) -> None:
        """Builds the submission and searches, starting again whenever a search is void."""
        options, problem = self._options, self._jury.problem
        self._built = built = BuiltSubmission(self._submission, problem, options, scratch)
        stream, budget = options.stream, options.budget
        if self._saved and not options.fresh:
            stream = replace(stream, remembered=self._saved.recall(self._jury))

        clock = Clock(budget, options.spent_seconds)
        while True:
            with self._workers(stream, processes) as workers:
                search = Search(workers, problem, built, stream, budget, clock, progress)
                search.suspects_early = not (options.judging or problem.time_limit_rule)
                if self._run_search(search):
                    return self._conclude(search)
            clock.keep_at_least(_SHARE_FOR_A_SECOND_TRY)

    def _conclude(self, search: Search) -> None:
        """Gives the verdict AC, with its doubts, if the search found no failure.

        It raises instead if the pass would be hollow: a case was set aside, no generated case was
        legal, or the references print nothing.
        """
        if self._result.verdict is not None:
            return
        if self._may_depend_on_time_limit(search):
            self._result = replace(self._result, needs_time_limit=True)
            return
        if search.set_aside:
            _, fault = search.set_aside
            raise Undecided(str(fault), fault.input, fault.outputs)

        stream = search.stream
        if search.stats.reach.dropped and search.stats.total <= len(stream.fixed):
            require_legal(self._jury, stream.order(len(stream.fixed)))
        search.require_output()

        doubts = (*search.doubts, *doubts_about_reach(search))
        self._result = replace(self._result, verdict=Verdict.AC, doubts=doubts)
        if self._result.role is Role.SUBMISSION and self._submission.should_explain:
            notes = (*self._result.notes, *_notes_on_files(search))
            self._result = replace(self._result, costly=costly_case(search), notes=notes)

    def _may_depend_on_time_limit(self, search: Search) -> bool:
        """Whether the time limit is only a package's lower bound, and a run came near it."""
        slowest = search.stats.slowest
        is_near = slowest is not None and is_near_limits(slowest, search.limits)
        return bool(search.problem.time_limit_rule) and (self._provisional_timeouts > 0 or is_near)

    @contextmanager
    def _workers(self, stream: Stream, processes: int) -> Iterator[Workers[Evaluator]]:
        """Opens a pool of workers, each with its own evaluator, or this process as the only one."""

        @contextmanager
        def own_evaluator() -> Iterator[Evaluator]:
            with (
                closing(Jury(self._jury.built)) as jury,
                self._built.evaluator(jury, stream) as evaluator,
            ):
                yield evaluator

        if processes:
            self._jury.close()
            with closing(Pool(processes, own_evaluator)) as pool:
                yield pool
        else:
            with self._built.evaluator(self._jury, stream, self._cache) as evaluator:
                yield InProcess(evaluator)

    def _run_search(self, search: Search) -> bool:
        """Runs the stages and investigates their failures. Returns False if the search is void."""
        self._search = search
        self._result = replace(self._result, failures=0, case_results=())
        for outcome in failures(search, self._stages):
            if outcome.verdict.is_blow_up and search.problem.time_limit_rule:
                # The limit in use only stands in for the real one, so this is no failure yet.
                self._provisional_timeouts += 1
                has_too_many = self._provisional_timeouts >= _MOST_PROVISIONAL_TIMEOUTS
                if has_too_many and not self._result.failures:
                    return True
                continue

            if outcome.verdict is Verdict.WA and is_blank(outcome.case.answer):
                search.require_output()
            found = self._investigate_or_set_aside(search, outcome)
            if found is None:
                continue
            if found.verdict is Verdict.AC:
                self._dismiss_false_alarm(search, outcome, found)
                continue

            case_results = (*self._result.case_results, found)
            if not self._options.judging:  # Judging needs them all, for the marks.
                case_results = case_results[:MOST_LISTED_FAILURES]
            self._result = replace(
                self._result, failures=self._result.failures + 1, case_results=case_results
            )
            if not self._options.keep_going:
                return True
        return not search.is_void()

    def _investigate_or_set_aside(self, search: Search, seen: Outcome) -> CaseResult | None:
        """Returns the case's result. None if it is set aside, or is not known to be legal."""
        earlier_example = self._result.counterexample
        try:
            return self._investigate(search, seen)
        except ProblemFault as fault:
            is_illegal = isinstance(fault, Refusal) and not search.stream.is_of_corpus(seen.case)
            is_generated = not search.stream.fixed_case(seen.case)
            may_set_aside = (
                search.problem.sets_cases_aside and is_generated and fault.input is not None
            )
            if not (is_illegal or may_set_aside):
                raise

            example = self._result.counterexample
            if example and example is not earlier_example:
                return example.found  # The fault came later, so the recorded form stands.
            if not is_illegal:
                search.set_aside = search.set_aside or (seen.case.origin, fault)
            return None

    def _investigate(self, search: Search, seen: Outcome) -> CaseResult | None:
        """Confirms a failure. Only the session's first is also shrunk, explained and recorded."""
        is_first = self._result.counterexample is None
        explaining = is_first and self._submission.should_explain
        shrinking = explaining and self._options.shrinks and not self._options.judging
        if is_first:
            search.progress(0, None, "shrinking" if shrinking else "confirming")

        # A case from outside the stream has no position, so it is numbered by the count so far.
        number = search.stats.total
        if seen.case.recipe is None:
            number += 1
        has_checked_machine = False
        found = None
        for failure in investigate_if_legal(search, seen, shrinking, explaining):
            found = case_result(failure.outcome._replace(case=seen.case), number)
            if failure.outcome.failed and not has_checked_machine:
                self._built.raise_if_machine_at_fault(failure.outcome, first_case=found.number == 1)
                has_checked_machine = True
            if is_first and failure.outcome.failed:
                self._record_failure(search, seen, failure, found)
        return found

    def _record_failure(
        self, search: Search, seen: Outcome, failure: Failure, found: CaseResult
    ) -> None:
        """Saves the failing input, and makes it the result's counterexample."""
        self.failing_case = failure.outcome.case
        path = None
        notes = failure.notes
        if self._saved:
            earlier_path = None
            if self._result.counterexample:
                earlier_path = self._result.counterexample.path
            try:
                path = self._saved.save(failure.outcome.case.input, earlier_path)
            except OSError as error:
                notes += (f"the case is not saved: the cache cannot be written ({error.strerror})",)
        else:
            fixed = search.stream.fixed_case(seen.case)
            if fixed and fixed.source != STDIN and isinstance(fixed.source, Path):
                path = fixed.source

        wants_picture = self._options.pictures
        example = counterexample(
            search.problem, self._built, failure, seen.case.input, found, path, wants_picture
        )
        self._result = replace(
            self._result,
            verdict=found.verdict,
            counterexample=example,
            found_by=search.costs[-1].name,
            diagnosis=failure.diagnosis,
            notes=notes,
        )

    def _dismiss_false_alarm(self, search: Search, seen: Outcome, passed: CaseResult) -> None:
        """Records as a pass a case that hit a limit, or was suspected to, but passed its rerun."""
        search.stats.note_pass(passed, seen.case)
        if search.stream.fixed_case(seen.case):
            search.stats.fixed_passes.append(passed)
        if seen.suspected:
            search.suspects_early = False  # The program is just slow, so stop suspecting it.
            return
        search.false_alarms.append(passed)
        if len(search.false_alarms) >= _FALSE_ALARMS_BEFORE_COLD:
            search.trust.give_up("its warm runs hit limits that cold runs stay within")

    def _summary(self) -> Result:
        """Returns the result so far, with the search's statistics and notes filled in."""
        result, search = self._result, self._search
        if search is None:
            return result
        built, stats = self._built, search.stats
        families = search.stream.families(stats.position)
        passed = result.verdict is Verdict.AC

        coverage: tuple[str, ...] = ()
        main_coverage: tuple[str, ...] = ()
        if passed and search.stream.generators:
            listed_cases = sum(
                families[family.name] for family in search.stream.generators if family.count
            )
            coverage = tuple(stats.reach.sentences(search.problem, listed_cases))
            main_coverage = stats.reach.main_sentences(search.problem)

        case_results = list(result.case_results)
        if self._options.judging:
            case_results += stats.fixed_passes
        return replace(
            result,
            language=built.program.language.title,
            limits=built.limits,
            cases=stats.total,
            families=families - stats.reach.dropped + stats.others,
            coverage=coverage,
            main_coverage=main_coverage,
            stages=tuple(search.costs),
            slowest=None if result.counterexample else stats.slowest,
            case_results=tuple(sorted(case_results, key=lambda case: case.number)),
            # An interruption may come between recording a counterexample and counting it.
            failures=max(result.failures, int(result.counterexample is not None)),
            notes=(*built.program.notes, *result.notes, *notes_on(search, passed)),
            warm=built.trust.is_warm,
        )

    def _unjudged_result(self, error: OjstressError) -> Result:
        reason = str(error).removeprefix(f"{self._submission.path}: ").partition("\n")[0]
        return replace(self._submission.blank_result, error=reason, error_kind=type(error))


def _notes_on_files(search: Search) -> tuple[str, ...]:
    """Returns notes on the program's use of files, from its first case and its longest."""
    cases = filter(None, [*search.stats.first_cases[:1], search.stats.longest_case])
    inputs = list(dict.fromkeys(case.input for case in cases))
    if not inputs or search.problem.interactor:
        return ()
    return search.workers.submit(notes_on_files, inputs)()
