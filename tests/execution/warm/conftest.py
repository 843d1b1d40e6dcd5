from contextlib import closing

import pytest

from harness.execution.cold import ColdRunner
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.settings.limits import MB, Limits

AMPLE = Limits(5, 256 * MB)


@pytest.fixture
def runs_of():
    """runs_of(plan, jobs, limits) is a run of each job, all from one warm runner."""

    def runs_of(plan, jobs, limits=AMPLE):
        runs = []
        with closing(WarmRunner(plan, limits)) as runner:
            while len(runs) < len(jobs):
                runs += runner.run(jobs[len(runs) :])
        return runs

    return runs_of


@pytest.fixture
def warm_runs(runs_of):
    """warm_runs(program, jobs, limits) is a run of each job, from the program's fastest server."""

    def warm_runs(program, jobs, limits=AMPLE):
        return runs_of(plan_for(program, limits, len(jobs[0].arguments)), jobs, limits)

    return warm_runs


@pytest.fixture
def cold_run():
    """cold_run(program, job) is the run that a warm one must match."""

    def cold_run(program, job):
        with closing(ColdRunner(program.command(AMPLE), program.environment, AMPLE)) as runner:
            return runner.run(job)

    return cold_run
