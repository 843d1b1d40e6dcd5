"""The `Evaluator`, which runs a submission on cases and turns each run into an `Outcome`."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.errors import CheckerFault, UsageError
from harness.execution.hash_order import may_depend_on_hash_seed
from harness.execution.languages import EXECUTABLE
from harness.execution.runner import Runner
from harness.execution.server import Job, Refused
from harness.inputs.normalize import as_a_judge_gives
from harness.judging.cases.cache import CaseCache
from harness.judging.cases.case import Case, Outcome
from harness.judging.cases.generating import case_for
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.hash_seeds import HashSeeds
from harness.judging.evaluation.undefined_behaviour import Sanitized
from harness.judging.evaluation.warm_trust import WarmTrust
from harness.judging.evaluation.work import WorkMeter
from harness.judging.jury.jury import Jury
from harness.judging.jury.references import SMALL_CASE_SECONDS, patience_seconds
from harness.judging.parts.case_points import on_scale
from harness.judging.parts.program_checker import Attempt
from harness.judging.parts.roles import checker_with
from harness.judging.parts.rulings import Scored
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import Limits

_SMALL_VALUE = 10
"""If no value of a case exceeds this, the reference is not checked for overflows on it.

The check needs a sanitized build of the reference, and is meant for cases too large for it.
"""
_TOO_SLOW_TO_AUDIT_SECONDS = 1
"""Slower passes are not rerun cold as they come, since that would take too much of the search's
time. The search reruns only its slowest pass, at the end."""


class Evaluator:
    """Runs one submission on cases and judges it, in one process.

    `quick` and `cold` are the two ways to run. Another kind of problem overrides just those.
    """

    def __init__(
        self,
        jury: Jury,
        runner: Runner,
        trust: WarmTrust,
        stream: Stream,
        cache: CaseCache | None = None,
    ) -> None:
        self.jury = jury
        self.runner = runner
        self.trust = trust
        self.stream = stream
        self.limits = runner.limits
        self.resources = ExitStack()
        """Everything that is closed along with this evaluator."""
        self.opened: dict[Hashable, Any] = {}
        """Those resources that later calls look up again, by key."""
        self.reference_flaw: str | None = None
        """The first undefined behaviour that made a reference's answer void, if any."""
        self._cache = cache
        self._audit_seconds = 0.0

    @property
    def is_one_of_many(self) -> bool:
        """Whether other submissions are tested in the same run. Only then is there a cache."""
        return self._cache is not None

    @cached_property
    def work(self) -> WorkMeter:
        return self.resources.enter_context(closing(WorkMeter(self.runner, self.trust.is_intact)))

    @cached_property
    def sanitized(self) -> Sanitized:
        return self.resources.enter_context(closing(Sanitized(self.runner.program, self.limits)))

    @cached_property
    def hash_seeds(self) -> HashSeeds | None:
        """The source of hash seeds, or None if the submission cannot depend on them."""
        program = self.runner.program
        if not may_depend_on_hash_seed(program):
            return None
        return HashSeeds(self.stream, program.source.path)

    def cases(self, positions: range, hurried: bool = False) -> list[Case]:
        """Returns the stream's cases at `positions`, validated and answered."""
        if self._cache:
            return self._cache.cases(self.stream, self.jury, positions, hurried)
        return self.stream.cases(self.jury, positions, hurried)

    def case_for(self, input: bytes, origin: str = "", patient: bool = True) -> Case | None:
        """Makes a case of any input, or returns None if it is invalid. The answer may be missing.

        Unless `patient`, the references get only the short time of a spec's small case.
        """
        problem = self.jury.problem
        if patient:
            seconds = patience_seconds(problem)
        else:
            seconds = SMALL_CASE_SECONDS
        return case_for(self.jury, as_a_judge_gives(input), origin, seconds)

    def close(self) -> None:
        self.resources.close()

    def evaluate(self, cases: Sequence[Case], limits: Limits | None = None) -> Iterator[Outcome]:
        """Yields outcomes as `quick` does, but reruns each WA, RE and OLE cold, and some passes.

        Rerunning a pass, an audit, catches a warm server that hides failures. Which passes are
        audited depends on their position, so it is the same in every run. TLE and MLE are slow to
        repeat, and are left for the caller to confirm.
        """
        audit_every = self.runner.program.language.audit_every
        for outcome in self.quick(cases, limits):
            if outcome.verdict is Verdict.AC:
                position = outcome.case.position
                is_due = position is not None and position % audit_every == 0
                needs_cold_run = is_due and outcome.run.cpu_seconds < _TOO_SLOW_TO_AUDIT_SECONDS
            else:
                needs_cold_run = outcome.failed_outright
            if needs_cold_run:
                outcome = self.confirm(outcome)
            yield outcome

    def confirm(self, outcome: Outcome) -> Outcome:
        """Rerun the case in a new process, and give up the warm server if the results differ."""
        if outcome.cold:
            return self._unless_answer_is_void(outcome)
        rerun = self.cold(outcome.case)
        self._audit_seconds += rerun.run.wall_seconds
        # A different verdict is no fault of the server if the answer was voided meanwhile, or if
        # the rerun hit a limit: warm and cold runs differ in their time and memory.
        is_comparable = rerun.case.answer == outcome.case.answer and not rerun.verdict.is_blow_up
        if is_comparable and outcome.failed != rerun.failed:
            reason = f"a warm run gave {outcome.verdict}, a cold run {rerun.verdict}"
            self.trust.contradict(self.runner, reason, outcome.case.position)

        if outcome.failed or rerun.failed:
            return rerun
        # A pass keeps its warm time and memory, so that it can be compared with the other cases.
        return outcome

    def quick(self, cases: Sequence[Case], limits: Limits | None = None) -> Iterator[Outcome]:
        """Yields an outcome for each case lazily, from warm runs where possible."""
        cases, jobs = self._as_jobs(cases)
        runner = self.runner
        done = 0
        while done < len(cases):
            self.trust.share(runner)
            try:
                runs = runner.next_runs(jobs[done:], limits)
            except Refused as reason:
                raise self._cannot_start(reason) from None
            if runner.fallbacks:
                self.trust.report(runner)

            fallback_count = len(runner.fallbacks)
            cold = not runner.is_warm
            for outcome in self._judge(cases[done : done + len(runs)], runs, limits, cold):
                done += 1
                yield outcome
                if len(runner.fallbacks) != fallback_count:
                    break  # The server that made the rest has been given up.

    def cold(
        self, case: Case, limits: Limits | None = None, stop_at: Limits | None = None
    ) -> Outcome:
        """Runs one case in a new process, and judges it by `limits`.

        With `stop_at`, the run is stopped only at those limits.
        """
        (case,), (job,) = self._as_jobs([case])
        try:
            run = self.runner.cold(job, stop_at or limits)
        except Refused as reason:
            raise self._cannot_start(reason) from None
        return self._unless_answer_is_void(next(self._judge([case], [run], limits, cold=True)))

    def take_audit_seconds(self) -> float:
        """Returns and resets the time spent in `confirm`, which is no part of a batch's speed."""
        seconds, self._audit_seconds = self._audit_seconds, 0.0
        return seconds

    def warmed(self) -> AbstractContextManager[None]:
        """Makes `quick` run warm within the block, unless warm runs have been ruled out."""
        if self.trust.is_intact:
            return self.runner.warmed()
        return nullcontext()

    def _as_jobs(self, cases: Sequence[Case]) -> tuple[Sequence[Case], list[Job]]:
        """Gives each case its hash seed, which later runs keep, and returns (cases, jobs)."""
        if self.hash_seeds is None:
            return cases, [Job(case.input) for case in cases]
        cases = [self.hash_seeds.with_seed(case, self.runner.is_warm) for case in cases]
        return cases, [Job(case.input, hash_seed=case.hash_seed) for case in cases]

    def _judge(
        self, cases: Sequence[Case], runs: Sequence[Run], limits: Limits | None, cold: bool
    ) -> Iterator[Outcome]:
        """Yields each run's outcome. Only the outputs of runs that ended normally are checked."""
        limits = limits or self.limits
        verdicts = [verdict_of(run, limits) for run in runs]
        # With no reference, a checker is all there is to judge an output by.
        has_only_checker = self.jury.problem.checker and not self.jury.problem.references
        attempts = {
            place: (case.input, run.stdout, case.answer or b"")
            for place, (case, run, verdict) in enumerate(zip(cases, runs, verdicts, strict=True))
            if verdict is Verdict.AC and (has_only_checker or case.answer is not None)
        }

        reasons: Iterator[str | None]
        if self._checker_arguments_vary:
            reasons = (
                self._check_with_own_arguments(cases[place], attempts[place]) for place in attempts
            )
        else:
            reasons = self._check_batch([*attempts.values()])

        for place, verdict in enumerate(verdicts):
            reason = None
            if place in attempts:
                reason = self._scale_points(cases[place], next(reasons))
            if reason:
                verdict = Verdict.WA
            yield Outcome(cases[place], runs[place], verdict, reason, cold)

    def _check_batch(self, attempts: Sequence[Attempt]) -> Iterator[str | None]:
        """Checks the outputs as a batch or, if the checker fails, lazily one by one.

        That way a checker's fault on a later output does not hide a wrong answer before it.
        """
        try:
            return iter(self.jury.check_all(attempts, False))
        except CheckerFault:
            return (self.jury.check(*attempt) for attempt in attempts)

    @cached_property
    def _checker_arguments_vary(self) -> bool:
        return any(case.checker_arguments is not None for case in self.jury.problem.corpus)

    def _check_with_own_arguments(self, case: Case, attempt: Attempt) -> str | None:
        """Checks with the case's own arguments: two groups may check one input differently."""
        fixed = self.stream.fixed_case(case)
        if not (fixed and fixed.official and isinstance(fixed.source, Path)):
            return self.jury.check(*attempt)
        check = checker_with(self.jury.problem, self.jury.runners, fixed.checker_arguments)
        return check([attempt], False)[0]

    def _scale_points(self, case: Case, reason: str | None) -> str | None:
        """Converts a checker's points, if it gave any, to the scale of the case's group."""
        if not isinstance(reason, Scored):
            return reason
        fixed = self.stream.fixed_case(case)
        if not fixed:
            return reason
        return on_scale(reason, self.jury.problem, fixed, case.input)

    def _unless_answer_is_void(self, outcome: Outcome) -> Outcome:
        """Turns a WA into an unanswered pass if the lone reference has undefined behaviour on it.

        A brute force in C or C++ may be sized for small cases, and answer larger ones wrongly.
        """
        case = outcome.case
        # Only a WA has a reason, and only a spec's case has an extent.
        if not (outcome.reason and case.extent):
            return outcome
        fixed = self.stream.fixed_case(case)
        if fixed and fixed.answer:
            return outcome
        if all(max(-low, high) <= _SMALL_VALUE for low, high in case.extent.values()):
            return outcome
        findings = self.jury.flaws_of_lone_reference(case.input)
        if not findings:
            return outcome

        self.reference_flaw = self.reference_flaw or str(findings[0])
        self.jury.references.give_up(case)
        return outcome._replace(case=case._replace(answer=None), verdict=Verdict.AC, reason=None)

    def _cannot_start(self, reason: Refused) -> UsageError:
        message = f"cannot be started: {reason}"
        if self.runner.program.language.name == EXECUTABLE:
            message += "; check its #! line or format"
        return UsageError(message)
