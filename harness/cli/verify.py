"""`ojstress verify`: checks that a problem folder or package is sound."""

from argparse import Namespace

from harness.cli.console import Exit, progress_bar, show, style, warn
from harness.cli.options import add_machine, add_problem, problem_options
from harness.cli.parsing import Parser

EXAMPLES = """\
  ojstress verify                              the problem in this folder
  ojstress verify --problem testcase/boj/1234
"""


def configure(parser: Parser) -> None:
    add_problem(parser, "--spec", "--gen")
    add_machine(parser)


def run(options: Namespace) -> int:
    from harness.commands.verifying.verify import verify
    from harness.reports.verification import render

    with progress_bar() as progress:
        verification = verify(
            problem_options(options), options.sandbox, options.jobs, progress, warn
        )
    show(render(verification, style()))
    return Exit.OK if verification.passed else Exit.FAILED
