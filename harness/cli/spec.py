"""ojstress spec"""

from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, show, warn
from harness.cli.parsing import Parser
from harness.errors import UsageError

EXAMPLES = """\
  ojstress spec 1.in 2.in 3.in           print a draft; more samples give a better one
  ojstress spec test/ --out input.spec   then put in the statement's bounds, and:
  ojstress stress sol.cpp --ref brute.py --spec input.spec
"""


def configure(parser: Parser) -> None:
    parser.add_argument(
        "samples", metavar="SAMPLE", nargs="+", help="an input, or a folder; - is standard input"
    )
    parser.add_argument("--out", metavar="FILE", help="write the draft to this new file")


def run(options: Namespace) -> int:
    from harness.commands import draft
    from harness.files import write_for_user
    from harness.text import visible

    out = Path(options.out) if options.out else None
    if out and (out.is_file() or out.is_dir()):
        raise UsageError(f"--out {out}: that exists already; remove it, or choose another name")
    text = draft.run([*map(Path, options.samples)], warn)
    if out:
        write_for_user(out, text.encode())
        text = (
            f"wrote {visible(str(out))}; put the statement's bounds on the lines marked `guess`\n"
        )
    show(text)
    return Exit.OK
