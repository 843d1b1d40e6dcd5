"""What `stress` and `judge` share: their flags, and the delivery of their report."""

import os
import shlex
from argparse import Namespace
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cli.console import Exit, complain, progress_bar, show, style, warn
from harness.cli.options import add_machine, add_problem, choice_of
from harness.cli.parsing import Parser
from harness.errors import UsageError

if TYPE_CHECKING:
    from harness.results import Report
    from harness.usecases.stressing import Request

_FILE_REPORTS = {
    "html": "write one self-contained page",
    "junit": "write JUnit XML, for CI",
    "csv": "write a table for a spreadsheet",
}
_REPLAYED = (
    *("problem", "ref", "validator", "checker", "include", "compare", "tolerance"),
    *("time_limit", "memory_limit", "ref_time_limit", "lang", "cflags"),
)


def add_common(parser: Parser, *parts: str) -> None:
    add_problem(parser, *parts, judging=True)
    group = parser.add_argument_group("the submission")
    group.add_argument("--lang", help="its language, if not the one that its extension implies")
    group.add_argument("--cflags", metavar="FLAGS", help="more flags for its compiler")
    group.add_argument(
        "--sanitize", action="store_true", help="build C and C++ with ASan and UBSan"
    )
    group.add_argument("--keep-going", action="store_true", help="go on past its first failure")
    group.add_argument("--cold", action="store_true", help="start a new process for every case")
    add_machine(parser)
    group = parser.add_argument_group("reports")
    group.add_argument("--json", action="store_true", help="print one JSON document")
    for name, text in _FILE_REPORTS.items():
        group.add_argument(f"--{name}", metavar="FILE", help=text)


def request_of(options: Namespace) -> "Request":
    from harness.execution.build import BuildOptions
    from harness.usecases.stressing import Request

    try:
        flags = tuple(shlex.split(options.cflags or ""))
    except ValueError as error:
        raise UsageError(f"--cflags {options.cflags!r}: {error}; mend its quotes") from None
    return Request(
        paths=tuple(options.paths),
        choice=choice_of(options),
        language=options.lang,
        build=BuildOptions(flags, options.sanitize),
        jobs=options.jobs,
        sandbox=options.sandbox,
        keep_going=options.keep_going,
        cold=options.cold,
    )


def run_and_report(request: "Request", options: Namespace) -> int:
    from harness.reports import json_report, terminal
    from harness.usecases import stressing

    files = {name: Path(file) for name in _FILE_REPORTS if (file := getattr(options, name))}
    if len(set(files.values())) < len(files):
        raise UsageError("two reports would go to the same file; give each its own")
    for name, path in files.items():
        _check_target(name, path)
    with progress_bar() as progress:
        report = stressing.run(request, progress, warn)
    report = _write_files(replace(report, replay_flags=_replay_flags(options)), files)
    show(json_report.render(report) if options.json else terminal.render(report, style()))
    if error := report.first_error:
        complain(error)
    if report.interrupted:
        complain(UsageError("interrupted"))
        return Exit.INTERRUPTED
    if error:
        return Exit.of(error)
    return Exit.FAILED if any(result.failed for result in report.results) else Exit.OK


def _check_target(name: str, path: Path) -> None:
    """`--csv a.py b.py` must not cost anyone a solution, nor a typo a long run its report."""
    from harness.execution.languages import language_of

    if path.is_dir() or language_of(path) or path.suffix in (".in", ".out", ".yaml"):
        raise UsageError(
            f"--{name} {path}: that is a folder, a program or an input; name the report's file"
        )
    existing = next(folder for folder in (path, *path.absolute().parents) if folder.exists())
    if not os.access(existing, os.W_OK) or not (existing == path or existing.is_dir()):
        raise UsageError(f"--{name} {path}: {existing} cannot be written to; choose another place")


def _write_files(report: "Report", files: dict[str, Path]) -> "Report":
    from harness.files import write_for_user

    for name, path in files.items():
        text: str = import_module(f"harness.reports.{name}_report").render(report)
        try:
            write_for_user(path, text.encode())
        except UsageError as error:
            report = replace(report, error=report.error or error)
    return report


def _replay_flags(options: Namespace) -> tuple[str, ...]:
    words: list[str] = []
    for key in _REPLAYED:
        given = getattr(options, key)
        for value in given if isinstance(given, list) else [given] * (given is not None):
            words += [
                f"--{key.replace('_', '-')}",
                f"{value:g}" if isinstance(value, float) else value,
            ]
    return (*words, *["--sanitize"] * options.sanitize)
