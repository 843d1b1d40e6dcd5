"""The pytest plugin: one test for each solution in a problem folder.

pytest imports this in every project where ojstress is installed, so it imports little, and
collects nothing unless it is asked to: a problem folder is code.
"""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from harness.errors import OjstressError

if TYPE_CHECKING:
    from harness.commands.verifying.solution_tests import OwnSolutions

_MANIFESTS = ("problem.yaml", "problem.xml")


def count(text: str) -> int:
    """Parses a non-negative integer. pytest shows this function's name if the value is wrong."""
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ojstress", "stress-testing online-judge solutions")
    group.addoption("--ojstress", action="store_true", help="test each problem folder's solutions")
    group.addoption("--ojstress-cases", type=count, metavar="N", help="generated cases for each")
    group.addoption("--ojstress-seed", type=count, metavar="S", default=0, help="their seed (0)")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "ProblemFile | None":
    wanted = parent.config.getoption("ojstress") or parent.session.isinitpath(file_path)
    if wanted and file_path.name in _MANIFESTS:
        return ProblemFile.from_parent(parent, path=file_path)
    return None


class ProblemFile(pytest.File):
    """A problem folder's manifest, which collects its solutions."""

    def collect(self) -> Iterator[pytest.Item]:
        from harness.commands.verifying.solution_tests import OwnSolutions

        try:
            solutions = OwnSolutions(self.path.parent, warnings.warn)
        except OjstressError as error:
            raise self.CollectError(_message(error)) from None
        for name in solutions.paths:
            yield SolutionItem.from_parent(self, name=name, solutions=solutions)


class SolutionItem(pytest.Item):
    """The test that one solution gets the verdict that it should."""

    def __init__(self, *, solutions: "OwnSolutions", **options: Any) -> None:
        super().__init__(**options)
        self._solutions = solutions

    def runtest(self) -> None:
        from harness.reports import terminal
        from harness.reports.layout import Style
        from harness.system.cores import usable_cores

        cases, seed = map(self.config.getoption, ("ojstress_cases", "ojstress_seed"))
        if hasattr(self.config, "workerinput"):
            jobs = 1  # This is a worker of pytest-xdist, which already uses the cores.
        else:
            jobs = usable_cores()
        try:
            report = self._solutions.test(self.name, cases, seed, jobs)
        except OjstressError as error:
            raise pytest.fail.Exception(_message(error), pytrace=False) from None
        (result,) = report.results
        if fault := report.first_error:
            pytest.fail(_message(fault), pytrace=False)
        if result.verdict is None:
            pytest.skip(result.error or "it was not judged")
        if result.failed:
            pytest.fail(terminal.render(report, Style()), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self._solutions.paths[self.name], 0, f"{self.name} gets its verdict"


def _message(error: OjstressError) -> str:
    from harness.reports.errors import render_error

    return render_error(error)
