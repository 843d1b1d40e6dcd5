"""ojstress listen"""

import signal
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cli.console import show, warn
from harness.cli.parsing import Parser, whole

if TYPE_CHECKING:
    from harness.commands.contest.listen import Received

EXAMPLES = """\
  ojstress listen            then click Competitive Companion's + in the browser
  ojstress listen round-900  put the problems' folders there
"""


def configure(parser: Parser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", default=".", help="where the folders go (default: here)"
    )
    parser.add_argument(
        "--port",
        metavar="N",
        type=whole(0, 65535),
        help="default: a free one of those that the extension posts to",
    )


def run(options: Namespace) -> int:
    from harness.commands.contest.listen import PORTS, listening

    ports = PORTS if options.port is None else (options.port,)
    with listening(Path(options.folder), ports, _tell, warn) as port:
        show(f"listening on localhost:{port} for Competitive Companion; Ctrl-C stops\n")
        while True:
            signal.pause()


def _tell(received: "Received") -> None:
    from harness.text import counted, visible

    statement = received.statement
    facts = [
        counted(received.samples, "sample"),
        statement.time_limit and f"{statement.time_limit:g} s",
        statement.memory_limit_mb and f"{statement.memory_limit_mb:g} MB",
        statement.known_judge,
        statement.interactive and "interactive",
        statement.input_file and f"reads {statement.input_file}",
        statement.output_file and f"writes {statement.output_file}",
    ]
    told = ", ".join(fact for fact in facts if isinstance(fact, str))
    folder = visible(str(received.folder))
    show(f"{folder}/: {told if received.is_new else 'is there already, and was left alone'}\n")
