"""The entry point of `ojstress`. It imports only the module of the command that is given."""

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
    if argv is None:
        argv = sys.argv[1:]
    arguments = list(argv)

    # SIGTERM and SIGHUP act like Ctrl-C, unless the caller ignores them, as `nohup` does SIGHUP.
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
        lines = [f"  {command:10}{summary}" for command, summary in COMMANDS.items()]
        show(_HELP.format(commands="\n".join(lines)))
        return Exit.OK if arguments else Exit.USAGE
    if name == "--version":
        from importlib.metadata import version

        show(f"ojstress {version('ojstress')}\n")
        return Exit.OK
    if name not in COMMANDS:
        from harness.text import suggestion

        if os.path.exists(name):
            advice = f"did you mean `ojstress test {name}` or `ojstress stress {name}`?"
        else:
            advice = suggestion(name, COMMANDS)
        raise UsageError(f"unknown command {name!r}; {advice}")

    command = import_module(f"harness.cli.{name}")
    parser = Parser(f"ojstress {name}", COMMANDS[name], command.EXAMPLES)
    command.configure(parser)
    code: int = command.run(parser.parse(rest))
    return code


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Raises KeyboardInterrupt, and ignores later signals so that the clean-up can finish."""
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, lambda *_: None)
    raise KeyboardInterrupt
