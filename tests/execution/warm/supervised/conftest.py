from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from harness.execution.cold import ColdRunner
from harness.execution.server import Job
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.limits import MB, Limits

ZOO = Path(__file__).parent.parent / "zoo"
LIMITS = Limits(10, 512 * MB)


class Twins:
    """One program, warm and cold. A habit is the argument that tells it how to behave."""

    def __init__(self, warm, cold):
        self.warm, self.cold = warm, cold

    def run(self, jobs, limits=None):
        runs = []
        while len(runs) < len(jobs):
            runs += self.warm.run(jobs[len(runs) :], limits)
        return runs

    def run_habit(self, habit, data=b"2 3\n", limits=None):
        return self.run([Job(data, (habit,))], limits)[0]

    def assert_endings(self, expected):
        """Each habit ends with this status and output: cold, warm, and warm after all others."""
        jobs = [Job(b"2 3\n", (habit,)) for habit in expected]
        for runs in (map(self.cold.run, jobs), self.run(jobs), self.run(jobs)):
            endings = [(run.status, run.stdout.decode()) for run in runs]
            assert dict(zip(expected, endings, strict=True)) == expected


@pytest.fixture
def zoo(program):
    """zoo(name) is that program of the zoo, built."""
    return lambda name, sandbox=None: program(name, (ZOO / name).read_bytes(), sandbox)


@pytest.fixture
def twins(zoo):
    with ExitStack() as stack:

        def twins(name, limits=LIMITS, sandbox=None):
            built = zoo(name, sandbox)
            warm = WarmRunner(plan_for(built, limits, 1), limits)
            cold = ColdRunner(built.command(limits), built.setting, limits)
            return Twins(stack.enter_context(closing(warm)), stack.enter_context(closing(cold)))

        yield twins
