"""ojstress validate"""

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

    code, look = Exit.OK, style()
    with closing(validate(problem_options(options), options.files, warn)) as findings:
        for file, found in zip(options.files, findings, strict=True):
            if isinstance(found, IllegalInput):
                show(f"{look.mark(False)} {visible(str(found))}\n")
                code = max(code, Exit.FAILED)
            elif isinstance(found, UsageError):
                complain(found)
                code = Exit.USAGE
            else:
                show(f"{look.mark(True)} {visible(file)}: legal\n")
                if found:
                    show(f"  formatting that a strict judge would dislike: {'; '.join(found)}\n")
    return code
