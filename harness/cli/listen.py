"""`ojstress listen`: receives problems from the Competitive Companion browser extension."""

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

    ports: tuple[int, ...] = PORTS
    if options.port is not None:
        ports = (options.port,)
    with listening(Path(options.folder), ports, _show_received, warn) as port:
        show(f"listening on localhost:{port} for Competitive Companion; Ctrl-C stops\n")
        while True:
            signal.pause()


def _show_received(received: "Received") -> None:
    """Prints one line about a problem that has arrived: its folder, samples and limits."""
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
    if received.is_new:
        # A fact that the statement lacks is None, False or 0 in the list.
        summary = ", ".join(fact for fact in facts if isinstance(fact, str))
    else:
        summary = "is there already, and was left alone"
    folder = visible(str(received.folder))
    show(f"{folder}/: {summary}\n")
