from pathlib import Path

import pytest

from harness.execution.server import Job

ZOO = Path(__file__).parent.parent / "zoo"


@pytest.fixture
def zoo(program):
    """zoo(name) is that program, built. Its argument names the habit that it shows."""
    return lambda name, sandbox=None: program(name, (ZOO / name).read_bytes(), sandbox)


@pytest.fixture
def assert_endings(warm_runs, cold_run):
    """Each habit must end with its (status, output): cold, warm, and warm after all the others."""

    def assert_endings(program, expected):
        jobs = [Job(b"2 3\n", (habit,)) for habit in expected]
        warm = warm_runs(program, jobs * 2)
        for runs in (
            [cold_run(program, job) for job in jobs],
            warm[: len(jobs)],
            warm[len(jobs) :],
        ):
            endings = [(run.status, run.stdout.decode()) for run in runs]
            assert dict(zip(expected, endings, strict=True)) == expected

    return assert_endings
