"""`ojstress gen`: prints or writes generated cases, or lists their families."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from harness.cli.console import Exit, show, style, warn
from harness.cli.options import SEED, add_problem, problem_options
from harness.cli.parsing import Parser, whole

EXAMPLES = """\
  ojstress gen --list                        the families, and what each is for
  ojstress gen snake_beneficial --seed 7     the same case every time
  ojstress gen --cases 20 --out test/        NAME.in and NAME.out, from each family in turn
  ojstress gen --list --spec input.spec      the families that a spec gives
"""


def configure(parser: Parser) -> None:
    parser.add_argument("family", metavar="FAMILY", nargs="?", help="default: each in turn")
    parser.add_argument("--list", action="store_true", help="describe the families")
    parser.add_argument("--seed", type=SEED, help="of the first case; each next one adds 1")
    parser.add_argument("--cases", metavar="N", type=whole(1, 10**9), default=1, help="how many")
    parser.add_argument("--out", metavar="DIR", help="write them there, with their answers")
    parser.add_argument(
        "--size", metavar="N", type=whole(1, 10**9), help="about this large, for a spec's families"
    )
    parser.add_argument("--recipe", metavar="TEXT", help="changes to a large case, from a report")
    add_problem(parser, "--spec", "--completer", "--ref")


def run(options: Namespace) -> int:
    from harness.commands.inputs import gen
    from harness.text import counted, visible

    problem = gen.with_families(problem_options(options), options.family, warn)
    if options.recipe:
        problem = gen.with_recipe(problem, options.recipe)
    if options.list:
        for family in problem.generators:
            lines = style().wrapped(visible(family.description), "    ")
            show("\n".join([visible(family.name), *lines, ""]))
        return Exit.OK
    if options.out:
        gen.write(problem, options.seed, options.cases, Path(options.out), options.size)
        show(f"wrote {counted(options.cases, 'case')} to {visible(options.out)}\n")
        return Exit.OK
    with closing(gen.inputs(problem, options.seed, options.cases, options.size)) as inputs:
        for number, input in enumerate(inputs):
            separator = b"\n" if number else b""
            if not show(separator + input):
                break  # The reader has closed the pipe.
    return Exit.OK
