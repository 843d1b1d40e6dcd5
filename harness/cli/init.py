"""`ojstress init`: writes a problem folder or a checker to start from."""

import shlex
from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, show
from harness.cli.parsing import Parser

EXAMPLES = """\
  ojstress init my-problem          a small problem that works, to edit
  ojstress init snakes --bundled    a writable copy of Baekjoon 16928
  ojstress init --checker check.py  a checker to edit, for several right answers
"""


def configure(parser: Parser) -> None:
    parser.add_argument("folder", metavar="PATH", help="a folder, made if it is missing")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--bundled", action="store_true", help="copy the built-in problem")
    what.add_argument(
        "--checker", action="store_true", help="write only a checker, to the file PATH"
    )


def run(options: Namespace) -> int:
    from harness.commands.scaffolding.init import scaffold, write_checker
    from harness.text import counted, visible

    folder = visible(shlex.quote(options.folder))
    if options.checker:
        write_checker(Path(options.folder))
        show(f"wrote {folder}; write its check() for your problem\n")
        show(f"then add to your command, in place of any --compare: --checker {folder}\n")
        return Exit.OK
    files = scaffold(Path(options.folder), options.bundled)
    show(f"wrote {counted(len(files), 'file')} to {folder}; start with its problem.yaml\n")
    show(f"try it: ojstress stress --problem {folder}\n")
    return Exit.OK
