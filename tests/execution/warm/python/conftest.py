from contextlib import closing
from dataclasses import replace
from textwrap import dedent
from typing import NamedTuple

import pytest

from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder
from harness.execution.languages import language_named
from harness.execution.server import Refused
from harness.execution.source import read_source
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.settings.limits import MB, Limits

AMPLE = Limits(20, 256 * MB)


class Served(NamedTuple):
    runs: list
    why_forked: str | None

    @property
    def endings(self):
        return [(run.status, run.stdout) for run in self.runs]


@pytest.fixture
def script(write, tmp_path):
    """script(text, language, interpreter) is that program, built with the modules beside it."""

    def script(text, language="python", interpreter=None):
        path = write("main.py", dedent(text))
        source = read_source(path, language_named(language), search=[tmp_path])
        built = build(source, BuildOptions(), Builder(tmp_path))
        if interpreter:
            return replace(built, values={**built.values, "python": str(interpreter)})
        return built

    return script


@pytest.fixture
def serve():
    """serve(program, jobs) runs them in one process, or else in forks. `fork` skips the first."""

    def on(plan, jobs):
        runs = []
        with closing(WarmRunner(plan, AMPLE)) as runner:
            while len(runs) < len(jobs):
                runs += runner.run(jobs[len(runs) :])
        return runs

    def serve(program, jobs, fork=False):
        plan = plan_for(program, AMPLE)
        if fork or plan.fallback is None:
            return Served(on(plan.fallback or plan, jobs), plan.why_slower)
        try:
            return Served(on(plan, jobs), None)
        except Refused as reason:
            return Served(on(plan.fallback, jobs), str(reason))

    return serve
