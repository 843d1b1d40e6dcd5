"""The flags and the report output that `stress`, `judge` and `test` share."""

import shlex
from argparse import BooleanOptionalAction, Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cli.console import Exit, complain, progress_bar, show, style, warn
from harness.cli.options import DEFAULT_PROBLEM, SEED, add_machine, add_problem, problem_options
from harness.cli.parsing import Parser, amount, whole
from harness.errors import UsageError

if TYPE_CHECKING:
    from harness.commands.stressing.request import Request
    from harness.results.stress import Report
    from harness.settings.budget import Progress, Warn

    FindFixes = Callable[[Report, Progress, Warn], Report]

_FILE_REPORTS = {
    "html": "write one self-contained page",
    "junit": "write JUnit XML, for CI",
    "csv": "write a table for a spreadsheet",
}
"""The help for each flag that writes a report to a file.

`--NAME` is rendered by the module `harness.reports.NAME_report`.
"""


def add_search(parser: Parser) -> None:
    """Adds the flags that control the search for a failing case, and `--fix`."""
    group = parser.add_argument_group("which cases")
    group.add_argument(
        "--cases", metavar="N", type=whole(0, 10**9), help="generate N, however long that takes"
    )
    group.add_argument(
        "--time", metavar="S", type=amount("seconds", 10**6), help="search for S seconds"
    )
    group.add_argument("--seed", type=SEED, help="repeat an earlier run (default: a new seed)")
    group.add_argument(
        "--family", metavar="NAME", action="append", help="only these; may repeat, and hold *"
    )
    group.add_argument("--skip-family", metavar="NAME", action="append", help="all but these")
    group.add_argument("--no-corpus", action="store_true", help="leave out the stored cases")
    group.add_argument("--fresh", action="store_true", help="leave out remembered failures")
    group.add_argument("--no-shrink", action="store_true", help="show a failure as it was found")
    group = parser.add_argument_group("after a failure")
    group.add_argument(
        "--fix",
        action=BooleanOptionalAction,
        help="search for a small edit that mends it; the file is not changed",
    )


def add_common(parser: Parser, *parts: str, default_problem: str = DEFAULT_PROBLEM) -> None:
    """Adds the flags for the problem, the submission, the machine and the reports."""
    parser.add_argument(
        "--case",
        metavar="PATH",
        action="append",
        help="an input, or a folder of NAME.in and NAME.out, in place of the corpus; may repeat",
    )
    add_problem(parser, *parts, judging=True, default=default_problem)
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
    """Builds a request from the flags of `add_common`."""
    from harness.commands.stressing.request import Request

    flags = None
    if options.cflags is not None:
        try:
            flags = tuple(shlex.split(options.cflags))
        except ValueError as error:
            raise UsageError(f"--cflags {options.cflags!r}: {error}; mend its quotes") from None
    return Request(
        paths=tuple(options.paths),
        problem=problem_options(options),
        case_paths=tuple(map(Path, options.case or ())),
        language=options.lang,
        compiler_flags=flags,
        sanitize=options.sanitize,
        pictures=bool(options.html),
        jobs=options.jobs,
        sandbox=options.sandbox,
        keep_going=options.keep_going,
        cold=options.cold,
    ).with_user_defaults()


def search_request_of(options: Namespace) -> "Request":
    """Builds a request from the flags of both `add_common` and `add_search`."""
    from harness.settings.budget import SearchBudget

    return replace(
        request_of(options),
        budget=SearchBudget(options.cases, options.time),
        seed=options.seed,
        families=tuple(options.family or ()),
        skipped_families=tuple(options.skip_family or ()),
        corpus=not options.no_corpus,
        fresh=options.fresh,
        shrinks=not options.no_shrink,
        fix=options.fix,
    )


def run_and_report(request: "Request", options: Namespace) -> int:
    from harness.commands.stressing import fix, stress

    files = report_files(options)
    with progress_bar() as progress:
        report = stress.run(request, progress, warn)
    return deliver(request, report, files, options.json, partial(fix.run, request))


def report_files(options: Namespace) -> dict[str, Path]:
    """Returns the path of each report file that was asked for, by format.

    Raises UsageError for a bad path. Call it before the run, so that a typo does not lose the
    report of a long search.
    """
    from harness.commands.stressing.report_files import check_target

    files = {}
    for name in _FILE_REPORTS:
        if file := getattr(options, name):
            files[name] = Path(file)
    if len(set(files.values())) < len(files):
        raise UsageError("two reports would go to the same file; give each its own")
    for name, path in files.items():
        check_target(name, path)
    return files


def deliver(
    request: "Request",
    report: "Report",
    files: dict[str, Path],
    as_json: bool,
    find_fixes: "FindFixes",
) -> Exit:
    """Prints the report, searches for fixes if asked, writes the files, and returns the exit code.

    The terminal shows a failure before the search for its fix starts. JSON and report files are
    written after that search, so that they include its result.
    """
    from harness.commands.stressing import fix
    from harness.reports import json_report, terminal, terminal_fix

    look = style()
    if fix.is_due(request, report):
        report = fix.with_default_noted(request, report)
        try:
            if not as_json:
                show(terminal.render(report, look))
            with progress_bar() as progress:
                report = find_fixes(report, progress, warn)
        except KeyboardInterrupt:  # Just before the search, or just after it.
            report = replace(report, interrupted=True)
        text = terminal_fix.render(report, look)
    else:
        text = terminal.render(report, look, offers_fix=not request.wants_fix)

    report = _write_files(report, files)
    if as_json:
        text = json_report.render(report)
    show(text)

    if error := report.first_error:
        complain(error)
    if report.interrupted:
        complain(UsageError("interrupted"))
        return Exit.INTERRUPTED
    if error:
        return Exit.of(error)
    if any(result.failed for result in report.results):
        return Exit.FAILED
    return Exit.OK


def _write_files(report: "Report", files: dict[str, Path]) -> "Report":
    """Writes each report file.

    Returns the report, with a failed write as its error if it had none.
    """
    from harness.system.files import write_for_user

    for name, path in files.items():
        text: str = import_module(f"harness.reports.{name}_report").render(report)
        try:
            write_for_user(path, text.encode())
        except UsageError as error:
            report = replace(report, error=report.error or error)
    return report
