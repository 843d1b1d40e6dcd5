"""The evaluator of an interactive problem."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from harness.execution.server import Refused
from harness.judging.cases.case import Case, Outcome
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.parts.interactor import Interactor
from harness.results.verdict import Verdict
from harness.settings.limits import Limits


class InteractiveEvaluator(Evaluator):
    """Runs a submission against the interactor, which reads the case. Every run is cold."""

    def quick(self, cases: Sequence[Case], limits: Limits | None = None) -> Iterator[Outcome]:
        return (self.cold(case, limits) for case in cases)

    def cold(
        self, case: Case, limits: Limits | None = None, stop_at: Limits | None = None
    ) -> Outcome:
        problem = self.jury.problem
        limits = limits or self.limits
        assert problem.interactor is not None
        fixed = self.stream.fixed_case(case)
        arguments = fixed.checker_arguments if fixed else None
        interactor = Interactor(problem.interactor, self.jury.runners, arguments)
        try:
            interaction = interactor.judge(self.runner, case.input, case.answer, limits, stop_at)
        except Refused as refusal:
            raise self._cannot_start(refusal) from None

        reason = self._scale_points(case, interaction.reason)
        outcome = Outcome(
            case, interaction.run, interaction.verdict, reason, True, interaction.dialogue
        )
        if outcome.failed or not problem.checker:
            return outcome
        if case.answer is None and problem.references:
            return outcome  # They were too slow for this case, and the checker needs their answer.

        reason = self.jury.check(case.input, interaction.result, case.answer or b"")
        verdict = Verdict.WA if reason else Verdict.AC
        return outcome._replace(verdict=verdict, reason=reason)

    def warmed(self) -> AbstractContextManager[None]:
        """Does nothing, as no warm server can hold a dialogue."""
        return nullcontext()

    def _unless_answer_is_void(self, outcome: Outcome) -> Outcome:
        """Skips the check, which would run the reference without its interactor."""
        return outcome
