from contextlib import ExitStack

import pytest

from harness.judging.cases.case import Case
from harness.judging.cases.stream import Stream
from harness.judging.evaluation.submission import BuiltSubmission, RunOptions, Submission
from harness.judging.jury.jury import open_jury
from harness.problem.model import Problem, ProgramPart
from harness.settings.limits import MB, Limits

# It prints the case's number, and wants twice that back.
DOUBLING = """import sys, time
n = int(open(sys.argv[1]).read())
{before}
print(n, flush=True)
reply = sys.stdin.readline().strip()
{after}
sys.exit(0 if reply == str(2 * n) else f"got {{reply or 'nothing'}}")
"""


@pytest.fixture
def doubling():
    """doubling(before, after) is that interactor, with code before and after the exchange."""
    return lambda before="", after="": DOUBLING.format(before=before, after=after)


@pytest.fixture
def talk(write, doubling, tmp_path_factory):
    """talk(solution, interactor) is the outcome of a real dialogue on the case 21."""

    def talk(solution, interactor=None, name="sol.py", limits=None, sandbox=None, **fields):
        convention = fields.pop("convention", "testlib")
        part = ProgramPart(write("judge.py", interactor or doubling()), convention=convention)
        problem = Problem("test", "test", interactor=part, limits=Limits(10, 256 * MB), **fields)
        with ExitStack() as stack:
            jury = stack.enter_context(open_jury(problem))
            options = RunOptions(Stream(), sandbox=sandbox)
            submission = Submission(write(name, solution), name)
            built = BuiltSubmission(submission, problem, options, tmp_path_factory.mktemp("run"))
            evaluator = stack.enter_context(built.evaluator(jury, options.stream))
            return evaluator.cold(Case(b"21\n", jury.references.answers([b"21\n"])[0]), limits)

    return talk
