"""Advice for when a reference fails on a generated case that may break the statement's promises."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness.errors import CheckerFault, PartTooSlow, ProblemFault, UsageError
from harness.judging.parts.refusals import ILLEGAL_EXIT
from harness.judging.parts.roles import Solve
from harness.judging.parts.solvers import Answer
from harness.problem.model import InlineText, Problem
from harness.settings.limits import INPUT_LIMIT_BYTES
from harness.system.encoding import decode
from harness.system.files import read_limited

_WIDTH = 96


def promise_advice(problem: Problem) -> str:
    """Returns a sentence on how to keep illegal cases out of this problem's tests."""
    fix = "mend the generator"
    if problem.spec and problem.validators:
        fix = "add that rule to the spec or to the validator"
    elif problem.spec:
        fix = "add that rule to the spec, or refuse such cases in a validator (--validator)"
    if not problem.interactor:
        fix = f"have the reference exit with code {ILLEGAL_EXIT}, which drops the case, or {fix}"
    return (
        "the case may break a promise of the statement, such as that an answer exists. "
        f"If so, {fix}"
    )


def with_advice(problem: Problem, fault: ProblemFault) -> ProblemFault:
    """Adds `promise_advice` to a reference's fault, if its case may be illegal."""
    if (
        isinstance(fault, PartTooSlow | CheckerFault)
        or fault.input is None
        or fault.has_known_cause
    ):
        return fault
    may_be_illegal = problem.spec or (problem.generators and not problem.validators)
    if not may_be_illegal or _is_in_corpus(problem, fault.input):
        return fault
    advice = textwrap.fill(f"{promise_advice(problem)}; if not, mend the reference", _WIDTH)
    message = f"{fault}\n{advice}"
    return ProblemFault(message, fault.input, fault.outputs)


@dataclass(frozen=True)
class AdvisedSolver:
    """Wraps a reference, and passes each fault that it raises through `with_advice`."""

    solve: Solve
    problem: Problem

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[bytes]:
        try:
            return self.solve(inputs, cold)
        except ProblemFault as fault:
            raise with_advice(self.problem, fault) from None

    def within(
        self, inputs: Sequence[bytes], seconds: float, deadline: float = math.inf
    ) -> Iterator[Answer | ProblemFault]:
        return self.solve.within(inputs, seconds, deadline)


def _is_in_corpus(problem: Problem, input: bytes) -> bool:
    """Whether some case of the corpus has the same tokens as `input`."""
    tokens = decode(input).text.split()
    for source in (case.source for case in problem.corpus):
        data = None
        if isinstance(source, InlineText):
            data = source.data
        elif isinstance(source, Path):
            with suppress(UsageError):
                data = read_limited(source, INPUT_LIMIT_BYTES, "an input file")
        if data is not None and decode(data).text.split() == tokens:
            return True
    return False
