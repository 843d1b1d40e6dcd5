"""`ojstress export`: writes a problem as a ZIP archive for a judge."""

from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, progress_bar, show, warn
from harness.cli.options import add_machine, add_problem, problem_options
from harness.cli.parsing import Parser

EXAMPLES = """\
  ojstress export sums.zip                   an ICPC package, in the format 2025-09
  ojstress export sums.zip --format kattis   the same, as Kattis's problemtools reads it
  ojstress export tests.zip --format plain   numbered inputs and answers
"""


def configure(parser: Parser) -> None:
    parser.add_argument("out", metavar="OUT.zip", help="the archive; a package takes its name")
    parser.add_argument(
        "--format",
        choices=("icpc", "kattis", "plain"),
        default="icpc",
        help="what the judge takes (icpc)",
    )
    parser.add_argument("--force", action="store_true", help="replace OUT.zip if it exists")
    add_problem(parser, "--ref", "--spec", "--validator", "--checker", judging=True)
    add_machine(parser)


def run(options: Namespace) -> int:
    from harness.commands.exporting.export import ExportRequest, export
    from harness.text import counted, visible

    request = ExportRequest(
        problem_options(options),
        Path(options.out),
        options.format,
        options.force,
        options.sandbox,
        options.jobs,
    )
    with progress_bar() as progress:
        result = export(request, progress, warn)
    contents = counted(result.cases, "case")
    if result.solutions:
        contents += f" and {counted(result.solutions, 'solution')}"
    for line in (f"wrote {options.out}: {result.problem}, with {contents}", *result.notes):
        show(f"{visible(line)}\n")
    return Exit.OK
