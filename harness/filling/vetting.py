"""The last check of a case before it becomes a test: do all the right programs agree on it?"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from harness.errors import PartTooSlow, ProblemFault, Refusal, UsageError
from harness.judging.cases.case import Case
from harness.judging.evaluation.evaluator import Evaluator
from harness.judging.evaluation.submission import (
    BuiltSubmission,
    CompileError,
    RunOptions,
    Submission,
)
from harness.judging.evaluation.undefined_behaviour import Finding
from harness.judging.jury.jury import Jury
from harness.results.verdict import Verdict


class Vetting:
    """Answers a chosen case, and runs the contenders (other solutions that should pass) on it.

    A package's accepted solutions are all equally trusted, so a case that one of them gets wrong
    is left out: it may break a promise that the spec does not know of. In a problem folder the
    references decide, and a contender that fails is only named.
    """

    def __init__(self, jury: Jury, note: Callable[[str], None]) -> None:
        self._jury = jury
        self._note = note
        self._contenders: dict[str, Evaluator] = {}
        self._flaws: dict[str, Finding] = {}
        """The first finding at each line of the reference, so that its note stays the same."""
        self._resources = ExitStack()

    def add_contenders(
        self, contenders: Sequence[Submission], options: RunOptions, samples: Sequence[Case]
    ) -> None:
        """Builds the contenders, skipping any that does not build or that fails a sample."""
        jury = self._jury
        for contender in contenders:
            with suppress(CompileError, UsageError):
                built = BuiltSubmission(contender, jury.problem, options, jury.built.scratch)
                evaluator = self._resources.enter_context(built.evaluator(jury, options.stream))
                if not any(evaluator.cold(sample).failed for sample in samples):
                    self._contenders[contender.name] = evaluator

    def close(self) -> None:
        self._resources.close()

    def vetted(self, case: Case, test_name: str) -> Case | None:
        """Returns the case with its answer, or None if it is unfit to be the test `test_name`."""
        answer = self._answer(case)
        if answer is None or self._is_undefined_on(case):
            return None
        case = case._replace(answer=answer)

        outcomes = {
            contender_name: evaluator.cold(case)
            for contender_name, evaluator in self._contenders.items()
        }
        for contender_name, outcome in outcomes.items():
            if outcome.failed_outright and self._jury.problem.is_package:
                self._note(
                    f"cases were left out on which {contender_name} gets {outcome.verdict}; "
                    "`ojstress stress` that one, to see whether it or the spec is wrong"
                )
                return None
        for contender_name, outcome in outcomes.items():
            if outcome.failed:
                self._dismiss(contender_name, case, test_name)
        return case

    def _dismiss(self, contender_name: str, case: Case, test_name: str) -> None:
        """Drops a failing contender. It is noted only if a rerun fails too, to rule out noise."""
        rerun = self._contenders.pop(contender_name).cold(case)
        # A package that states no time limit gets one from its tests, and so from this one too.
        is_excused = rerun.verdict is Verdict.TLE and self._jury.problem.limits.time_is_default
        if rerun.failed and not is_excused:
            self._note(f"{contender_name} should be right, but gets {rerun.verdict} on {test_name}")

    def _is_undefined_on(self, case: Case) -> bool:
        """Whether a lone C or C++ reference overflows or overruns, and so may answer wrongly."""
        if self._jury.problem.interactor:
            return False  # The reference cannot be run on plain input.
        findings = self._jury.flaws_of_lone_reference(case.input)
        if findings:
            place = f"{findings[0].file}:{findings[0].line}"
            flaw = self._flaws.setdefault(place, findings[0])
            self._note(f"cases were left out on which the reference may be wrong: {flaw}")
        return bool(findings)

    def _answer(self, case: Case) -> bytes | None:
        """Returns the references' answer, or None if the case has to be left out."""
        problem = self._jury.problem
        references = self._jury.references
        try:
            if problem.is_package:
                return references.agreed_answers([case.input], cold=True)[0]
            return references.answer_for_corpus(case.input)
        except (PartTooSlow, Refusal):
            return None
        except ProblemFault:
            if not problem.sets_cases_aside:
                raise
        names = " and ".join(map(problem.name_of, problem.references))
        self._note(
            f"cases were left out on which {names} disagree or crash; "
            "`ojstress stress` each, to see whether it or the spec is wrong"
        )
        return None
