"""ojstress init"""

import shlex
from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, show
from harness.cli.parsing import Parser

EXAMPLES = """\
  ojstress init my-problem          a small problem that works, to edit
  ojstress init snakes --bundled    a writable copy of Baekjoon 16928
"""


def configure(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", help="made if it is missing")
    parser.add_argument("--bundled", action="store_true", help="copy the built-in problem")


def run(options: Namespace) -> int:
    from harness.commands.init import scaffold
    from harness.text import counted, visible

    files = scaffold(Path(options.folder), options.bundled)
    folder = visible(shlex.quote(options.folder))
    show(f"wrote {counted(len(files), 'file')} to {folder}; start with its problem.yaml\n")
    show(f"try it: ojstress stress --problem {folder}\n")
    return Exit.OK
