"""`ojstress stress`: searches for a case on which a submission fails."""

from argparse import Namespace

from harness.cli.parsing import Parser
from harness.cli.stress_and_judge import add_common, add_search, run_and_report, search_request_of

EXAMPLES = """\
  ojstress stress sol.cpp                    the corpus, then generated cases
  ojstress stress sol.py --time 30           search for 30 seconds
  ojstress stress sol.cpp --ref brute.py --gen gen.py
  ojstress stress sol.cpp --ref brute.py --spec 'n; a[n]; 1 <= n, a <= 1e5'
  ojstress stress sol.cpp --problem testcase/boj/1234
  ojstress stress class/ --html report.html  every program in a folder
  ojstress stress                            the problem's own solutions
"""


def configure(parser: Parser) -> None:
    parser.usage = "ojstress stress [PATH ...] [options]"
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a program, or a folder of them")
    add_search(parser)
    input_flags = ("--gen", "--spec", "--completer", "--validator")
    add_common(parser, "--ref", *input_flags, "--checker", "--interactor")


def run(options: Namespace) -> int:
    return run_and_report(search_request_of(options), options)
