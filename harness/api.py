"""The Python API, for calling ojstress from a user's own tests."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path

from harness.errors import OjstressError, UsageError

StrPath = str | os.PathLike[str]


def assert_survives(
    solution: StrPath,
    *,
    problem: StrPath | None = None,
    ref: StrPath | Sequence[StrPath] = (),
    gen: StrPath | Sequence[StrPath] = (),
    spec: StrPath | None = None,
    validator: StrPath | None = None,
    completer: StrPath | None = None,
    checker: StrPath | None = None,
    cases: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
) -> None:
    """Stress-test a file or a folder, as `ojstress stress` does with the flags of the same names.

    Raises AssertionError, whose message is the report with the counterexample, if a solution
    fails. Raises OjstressError if one cannot be tested. The user's defaults file is not read.
    """
    __tracebackhide__ = True  # pytest then points to the caller's line.

    from harness.commands.stressing import stress
    from harness.reports import terminal
    from harness.reports.errors import render_error
    from harness.reports.layout import Style
    from harness.settings.budget import SearchBudget
    from harness.settings.options import ProblemOptions
    from harness.system.cores import usable_cores

    if (cases is not None and cases < 0) or (time_limit is not None and not time_limit > 0):
        raise UsageError(f"cases={cases}, time_limit={time_limit}: give numbers above 0")

    options = ProblemOptions(
        folder=_path(problem),
        references=tuple(map(Path, _names(ref))),
        generators=_names(gen),
        spec=None if spec is None else os.fspath(spec),
        validator=_path(validator),
        completer=_path(completer),
        checker=_path(checker),
        time_limit=time_limit,
    )
    paths = (os.fspath(solution),)
    request = stress.Request(
        paths, options, jobs=usable_cores(), budget=SearchBudget(cases), seed=seed
    )

    report = stress.run(request, warn=warnings.warn)
    if report.interrupted:
        raise KeyboardInterrupt
    if error := report.first_error:
        raise OjstressError(render_error(error).removeprefix("ojstress: ").rstrip())
    if any(result.failed for result in report.results):
        raise AssertionError(terminal.render(report, Style()))


def _path(path: StrPath | None) -> Path | None:
    if path is None:
        return None
    return Path(path)


def _names(paths: StrPath | Sequence[StrPath]) -> tuple[str, ...]:
    if isinstance(paths, str | os.PathLike):
        return (os.fspath(paths),)
    return tuple(os.fspath(path) for path in paths)
