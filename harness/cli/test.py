"""`ojstress test`: runs a solution's samples, then stress-tests it with the files beside it."""

from argparse import Namespace
from functools import partial
from importlib import import_module
from typing import NoReturn

from harness.cli.console import (
    Exit,
    clear_line,
    clear_screen,
    progress_bar,
    reporting_errors,
    show,
    style,
    tell,
    warn,
)
from harness.cli.parsing import Parser
from harness.cli.stress_and_judge import (
    add_common,
    add_search,
    deliver,
    report_files,
    search_request_of,
)
from harness.errors import UsageError

EXAMPLES = """\
  ojstress test                   the solution that was edited last
  ojstress test a.cpp             its samples, then a_brute.py against a_gen.py
  ojstress test a.cpp --watch     again after each edit
  ojstress test a.py --fix        if it fails, search for an edit that mends it
  ojstress test a.py --judge atcoder --time 30

It takes samples; a reference named brute, naive, slow or ref; generators named
gen*; input.spec; a checker and a validator; or a problem folder. In a folder of
several problems, join the solution's name to each: a_brute.py, a.spec, a_1.in.
If a statement lies there too, it shows the command that drafts a spec from it.
"""


def configure(parser: Parser) -> None:
    parser.usage = "ojstress test [FILE] [options]"
    parser.add_argument("paths", metavar="FILE", nargs="*", help="default: the one edited last")
    parser.add_argument("--watch", action="store_true", help="run again when a file changes")
    add_search(parser)
    parts = ("--ref", "--gen", "--spec", "--completer", "--validator", "--checker", "--interactor")
    add_common(parser, *parts, default_problem="what lies beside the solution")


def run(options: Namespace) -> int:
    if options.paths[1:]:
        raise UsageError("`test` takes one solution; `ojstress stress` takes several")
    must_be_files = list(options.paths)
    if options.watch and options.case:
        must_be_files += options.case
    if "-" in must_be_files:
        raise UsageError("`test` needs files, to find their neighbours and to watch; save it first")
    if options.watch:
        return _watch(options)
    return _test(options)


def _test(options: Namespace) -> Exit:
    from harness.commands.contest import test
    from harness.reports import test_report

    files = report_files(options)
    look = style()
    plan = test.plan(search_request_of(options))
    taken = plan.taken
    # With --json, standard output holds nothing but the JSON document.
    say = tell if options.json else show
    say(test_report.opening(taken, look))
    for warning in plan.warnings:
        warn(warning)

    with progress_bar() as progress:
        report = test.run_samples(plan, progress, warn)
    if not options.json:
        show(test_report.sample_verdicts(report, look))
    if test.should_search(plan, report):
        with progress_bar() as progress:
            report = test.run_search(plan, report, progress, warn)

    code = deliver(plan.request, report, files, options.json, partial(test.run_fixes, plan))
    if code is Exit.OK:
        say(test_report.next_step(taken, report, look))
    return code


def _watch(options: Namespace) -> NoReturn:
    from harness.commands.contest.test_files import files_used
    from harness.commands.contest.watch import watch

    # Each run is a fork, so importing these once saves that time after every edit.
    for module in ("harness.commands.contest.test", "harness.reports.test_report", "tqdm"):
        import_module(module)
    report_files(options)  # Refuses a bad path before the watch begins.
    request = search_request_of(options)

    def run_once() -> None:
        if not options.json:
            clear_screen()
        reporting_errors(lambda: _test(options), options.json)
        tell("\nwatching for changes; Ctrl-C stops\n")

    try:
        watch(lambda: files_used(request), run_once)
    finally:
        clear_line()  # A cancelled run is silenced, so it cannot erase its own progress bar.
