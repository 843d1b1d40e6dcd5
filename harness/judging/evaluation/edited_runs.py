"""Judging the runs of an edited program, whose output may be anything at all."""

import hashlib

from harness.errors import ProblemFault
from harness.judging.cases.case import Case
from harness.judging.jury.jury import Jury
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import Limits


def can_be_judged(jury: Jury, case: Case) -> bool:
    """Whether an output can be judged: the case has an answer, or only a checker is used."""
    problem = jury.problem
    return case.answer is not None or bool(problem.checker and not problem.references)


class RunJudge:
    """Judges runs, with a cache: most edits print the same few outputs, and checkers are slow."""

    def __init__(self, jury: Jury) -> None:
        self._jury = jury
        self._rulings: dict[tuple[bytes, bytes], bool] = {}

    def is_right(self, case: Case, run: Run, limits: Limits) -> bool:
        """Whether the run passes. If its output cannot be judged, ending normally is enough."""
        if verdict_of(run, limits) is not Verdict.AC:
            return False
        if run.stdout == case.answer or not can_be_judged(self._jury, case):
            return True
        key = (case.input, hashlib.sha256(run.stdout).digest())
        if key not in self._rulings:
            self._rulings[key] = self._is_accepted(case, run.stdout)
        return self._rulings[key]

    def _is_accepted(self, case: Case, output: bytes) -> bool:
        try:
            return self._jury.check(case.input, output, case.answer or b"") is None
        except ProblemFault:  # An edit may print what no checker was written for.
            return False
