from contextlib import closing

import pytest

from harness.execution.cold import ColdRunner
from harness.execution.server import Job
from harness.results.verdict import verdict_of
from harness.settings.limits import MB, Limits


@pytest.fixture
def run_cold():
    """run_cold(program, input, seconds, megabytes) is the verdict and the facts of one run."""

    def run_cold(built, input="", seconds=5, megabytes=128, allowance=True):
        limits = Limits(seconds, megabytes * MB)
        limits = built.allowed(limits) if allowance else limits
        with closing(ColdRunner(built.command(limits), built.environment, limits)) as runner:
            run = runner.run(Job(input.encode()))
        return verdict_of(run, limits), run

    return run_cold
