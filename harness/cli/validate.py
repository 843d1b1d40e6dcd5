"""`ojstress validate`: says whether each input is legal, and if not, why."""

from argparse import Namespace
from contextlib import closing

from harness.cli.console import Exit, complain, show, style, warn
from harness.cli.options import add_problem, problem_options
from harness.cli.parsing import Parser
from harness.errors import IllegalInput, UsageError

EXAMPLES = """\
  ojstress validate board.txt
  ojstress gen | ojstress validate -
  ojstress validate test/*.in --validator validator.cpp
  ojstress validate test/*.in --spec input.spec
"""


def configure(parser: Parser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="an input; - is standard input")
    add_problem(parser, "--spec", "--validator")


def run(options: Namespace) -> int:
    from harness.commands.inputs.validate import validate
    from harness.text import visible

    code = Exit.OK
    look = style()
    with closing(validate(problem_options(options), options.files, warn)) as findings:
        for file, finding in zip(options.files, findings, strict=True):
            if isinstance(finding, IllegalInput):
                show(f"{look.mark(False)} {visible(str(finding))}\n")
                code = max(code, Exit.FAILED)
            elif isinstance(finding, UsageError):
                complain(finding)
                code = Exit.USAGE
            else:
                show(f"{look.mark(True)} {visible(file)}: legal\n")
                if finding:
                    show(f"  formatting that a strict judge would dislike: {'; '.join(finding)}\n")
    return code
