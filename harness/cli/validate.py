"""ojstress validate"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from harness.cli.console import Exit, complain, show, style
from harness.cli.options import add_problem, problem_of
from harness.cli.parsing import Parser
from harness.errors import UsageError

EXAMPLES = """\
  ojstress validate board.txt
  ojstress gen | ojstress validate -
  ojstress validate test/*.in --validator validator.cpp
"""


def configure(parser: Parser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="an input; - is standard input")
    add_problem(parser, "--validator")


def run(options: Namespace) -> int:
    from harness.jury.inputs import IllegalInput, admit, read_input
    from harness.text import visible
    from harness.usecases.venue import open_jury

    problem = problem_of(options)
    if problem.validator is None:
        raise UsageError(f"{problem.name} has no validator; name one with --validator")
    code, look = Exit.OK, style()
    with open_jury(replace(problem.without_solvers(), generators=()), warm=False) as jury:
        for file in options.files:
            try:
                flaws = admit(jury, read_input(Path(file)), file).complaints
            except IllegalInput as error:
                show(f"{look.mark(False)} {visible(str(error))}\n")
                code = max(code, Exit.FAILED)
            except UsageError as error:
                complain(error)
                code = Exit.USAGE
            else:
                show(f"{look.mark(True)} {visible(file)}: legal\n")
                if flaws:
                    show(f"  formatting that a strict judge would dislike: {'; '.join(flaws)}\n")
    return code
