"""ojstress corpus"""

from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, complain, show, style
from harness.cli.options import add_problem, problem_of
from harness.cli.parsing import Parser
from harness.errors import UsageError

EXAMPLES = """\
  ojstress corpus regen                make cases/ anew from cases/recipe.yaml
  ojstress corpus regen --out test/    the same cases, somewhere else
  ojstress corpus check                fail on drift, an invalid case or a wrong answer
  ojstress corpus add board.txt --why "a snake right after a ladder"
"""

_OWN_ARGUMENTS = {"regen": {"out"}, "check": set(), "add": {"file", "name", "why"}}


def configure(parser: Parser) -> None:
    parser.usage = "ojstress corpus regen [--out DIR] | check | add FILE [--name NAME] [--why TEXT]"
    parser.add_argument("action", choices=tuple(_OWN_ARGUMENTS), help="what to do")
    parser.add_argument("file", metavar="FILE", nargs="?", help="add: the input to keep")
    parser.add_argument("--out", metavar="DIR", help="regen: write there instead")
    parser.add_argument("--name", help="add: the case's name (default: found-N)")
    parser.add_argument("--why", metavar="TEXT", help="add: the reason for keeping it")
    add_problem(parser)


def run(options: Namespace) -> int:
    from harness.jury.inputs import IllegalInput, read_input
    from harness.text import counted, visible
    from harness.usecases import corpus
    from harness.usecases.venue import open_jury

    _check_arguments(options)
    problem, look = problem_of(options), style()
    corpus.recipe_path(problem)
    with open_jury(problem) as jury:
        if options.action == "regen":
            folder, count = corpus.regenerate(jury, Path(options.out) if options.out else None)
            show(f"wrote {counted(count, 'case')} to {visible(str(folder))}\n")
            return Exit.OK
        if options.action == "add":
            why = options.why or f"added from {visible(Path(options.file).name)}"
            data = read_input(Path(options.file))
            try:
                name, is_new = corpus.add(jury, data, options.file, options.name, why)
            except IllegalInput as error:
                complain(error)
                return Exit.FAILED
            show(f"added {name}\n" if is_new else f"the corpus has it already, as {name}\n")
            return Exit.OK
        count, findings = corpus.check(jury)
    lines = findings or [f"{counted(count, 'case')}: valid, rightly answered, and as in the recipe"]
    show("".join(f"{look.mark(not findings)} {visible(line)}\n" for line in lines))
    return Exit.FAILED if findings else Exit.OK


def _check_arguments(options: Namespace) -> None:
    for action, keys in _OWN_ARGUMENTS.items():
        for key in keys:
            if action != options.action and getattr(options, key) is not None:
                word = "FILE" if key == "file" else f"--{key}"
                raise UsageError(
                    f"{word} goes with `corpus {action}`, not `corpus {options.action}`"
                )
    if options.action == "add" and options.file is None:
        raise UsageError("`corpus add` needs the FILE to keep")
