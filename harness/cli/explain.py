"""`ojstress explain`: prints one input's answer, with the problem's facts and drawing for it."""

from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, complain, show, style, warn
from harness.cli.options import add_problem, problem_options
from harness.cli.parsing import Parser
from harness.errors import IllegalInput, UsageError

_MAX_ANSWER_LINES = 40

EXAMPLES = """\
  ojstress explain board.txt
  ojstress gen snake_beneficial | ojstress explain - --svg board.svg
"""


def configure(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="an input; - is standard input")
    parser.add_argument("--svg", metavar="FILE", help="also write a picture")
    add_problem(parser)


def run(options: Namespace) -> int:
    from harness.commands.inputs.explain import explain
    from harness.reports.layout import paragraphs
    from harness.system.files import write_for_user
    from harness.text import excerpt, visible

    look = style()
    if options.svg and Path(options.svg).resolve() == Path(options.file).resolve():
        raise UsageError(f"--svg {options.svg}: that is the input; name another file")
    try:
        explanation = explain(problem_options(options), Path(options.file), bool(options.svg), warn)
    except IllegalInput as error:
        complain(error)
        return Exit.FAILED
    if explanation.picture is not None:
        write_for_user(Path(options.svg), explanation.picture.encode())

    answer = excerpt(explanation.answer, _MAX_ANSWER_LINES)
    if len(answer) == 1:
        lines = [f"answer: {answer[0]}"]
    else:
        lines = ["answer:", *answer]
    for fact in explanation.facts:
        lines += look.wrapped(visible(fact))
    drawing = visible(explanation.drawing or "", keep="\n").splitlines()
    show(paragraphs([lines, drawing]))
    return Exit.OK
