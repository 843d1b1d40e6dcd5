"""`ojstress judge`: runs submissions on fixed cases only, with no search."""

from argparse import Namespace
from dataclasses import replace

from harness.cli.parsing import Parser
from harness.cli.stress_and_judge import add_common, request_of, run_and_report

EXAMPLES = """\
  ojstress judge sol.cpp                     the problem's corpus
  ojstress judge sol.cpp --case board.txt    one input, answered by the references
  ojstress judge sol.cpp --case test/        NAME.in and NAME.out, for any problem
  ojstress judge class/ --csv marks.csv      every program in a folder
"""


def configure(parser: Parser) -> None:
    parser.usage = "ojstress judge PATH ... [options]"
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a program, or a folder of them")
    add_common(parser, "--ref", "--spec", "--validator", "--checker", "--interactor")


def run(options: Namespace) -> int:
    return run_and_report(replace(request_of(options), judging=True), options)
