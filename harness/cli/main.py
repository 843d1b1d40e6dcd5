"""The `ojstress` command. It imports only the module of the command that is given."""

import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

from harness.cli.console import Exit, complain, reporting_errors, show
from harness.cli.parsing import Parser
from harness.errors import UsageError
from harness.system import inherited

COMMANDS = {
    "test": "run a solution's samples, then stress it with what lies beside it",
    "stress": "search for a case that breaks a solution, then shrink and explain it",
    "judge": "run fixed cases only, as a judge would",
    "listen": "receive problems from the browser extension Competitive Companion",
    "spec": "draft a description of the input from a statement or samples, or check one",
    "gen": "print or write generated cases",
    "validate": "say whether an input is legal, and if not, why",
    "explain": "draw an input, with its answer",
    "corpus": "regenerate, check or add to a problem's stored cases",
    "verify": "check that a problem folder is sound",
    "export": "write a problem as an ICPC package, or as numbered cases",
    "init": "write a problem folder to start from",
}

_HELP = """\
usage: ojstress COMMAND [ARGUMENTS]

Stress-test an online-judge solution, and get the smallest input that breaks it.

commands:
{commands}

examples:
  ojstress test a.cpp --watch                          after each edit
  ojstress stress sol.cpp                              Baekjoon 16928, built in
  ojstress stress sol.cpp --ref brute.py --gen gen.py  any other problem
  ojstress judge sol.cpp --case test/                  .in and .out files
  ojstress stress class/ --html report.html            a whole folder

`ojstress COMMAND --help` tells more, and `ojstress --version` the version.

exit codes: 0 all is well, 1 something failed, 2 wrong usage or missing tool,
3 the problem or ojstress is at fault, 130 interrupted
"""


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None and sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        # In the C locale, Python can neither open nor show a file with a Korean name. Only its
        # UTF-8 mode changes that, and only at its start.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    inherited.reset()
    arguments = list(sys.argv[1:] if argv is None else argv)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        return reporting_errors(lambda: _dispatch(arguments), "--json" in arguments)
    except KeyboardInterrupt:
        complain(UsageError("interrupted"))
        return Exit.INTERRUPTED


def _dispatch(arguments: list[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name in ("-h", "--help", "help"):
        show(_HELP.format(commands="\n".join(f"  {c:10}{text}" for c, text in COMMANDS.items())))
        return Exit.OK if arguments else Exit.USAGE
    if name == "--version":
        from importlib.metadata import version

        show(f"ojstress {version('ojstress')}\n")
        return Exit.OK
    if name not in COMMANDS:
        from harness.text import suggestion

        guess = (
            f"did you mean `ojstress test {name}` or `ojstress stress {name}`?"
            if os.path.exists(name)
            else ""
        )
        raise UsageError(f"unknown command {name!r}; {guess or suggestion(name, COMMANDS)}")
    command = import_module(f"harness.cli.{name}")
    parser = Parser(f"ojstress {name}", COMMANDS[name], command.EXAMPLES)
    command.configure(parser)
    code: int = command.run(parser.parse(rest))
    return code


def _interrupt(number: int, frame: FrameType | None) -> None:
    """A second Ctrl-C must not cut short the cleaning up after the first."""
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, lambda *_: None)
    raise KeyboardInterrupt
