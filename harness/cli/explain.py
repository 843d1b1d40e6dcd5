"""ojstress explain"""

from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, complain, show, style
from harness.cli.options import add_problem, problem_of
from harness.cli.parsing import Parser
from harness.errors import UsageError

EXAMPLES = """\
  ojstress explain board.txt
  ojstress gen snake_beneficial | ojstress explain - --svg board.svg
"""


def configure(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="an input; - is standard input")
    parser.add_argument("--svg", metavar="FILE", help="also write a picture")
    add_problem(parser)


def run(options: Namespace) -> int:
    from harness.files import write_for_user
    from harness.jury.inputs import IllegalInput
    from harness.reports.layout import paragraphs
    from harness.text import excerpt, visible
    from harness.usecases.explaining import explain

    problem, look = problem_of(options), style()
    if options.svg and problem.picture is None:
        raise UsageError(f"--svg: {problem.name} has no `picture` hook; leave the flag out")
    if options.svg and Path(options.svg).resolve() == Path(options.file).resolve():
        raise UsageError(f"--svg {options.svg}: that is the input; name another file")
    try:
        explanation = explain(problem, Path(options.file), picture=bool(options.svg))
    except IllegalInput as error:
        complain(error)
        return Exit.FAILED
    if explanation.picture is not None:
        write_for_user(Path(options.svg), explanation.picture.encode())
    answer = excerpt(explanation.answer, 40)
    lines = [f"answer: {answer[0]}"] if len(answer) == 1 else ["answer:", *answer]
    lines += [line for fact in explanation.facts for line in look.wrapped(visible(fact))]
    show(paragraphs([lines, visible(explanation.drawing or "", keep="\n").splitlines()]))
    return Exit.OK
