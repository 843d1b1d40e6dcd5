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
  ojstress spec --check input.spec       print a spec as it is understood, with a small case
"""


def configure(parser: Parser) -> None:
    parser.add_argument(
        "samples", metavar="SAMPLE", nargs="*", help="an input, or a folder; - is standard input"
    )
    parser.add_argument("--out", metavar="FILE", help="write the draft to this new file")
    parser.add_argument(
        "--check", metavar="SPEC", help="print this spec, a file or text, as it is understood"
    )


def run(options: Namespace) -> int:
    if options.check is None:
        _draft(options)
    else:
        _check(options)
    return Exit.OK


def _check(options: Namespace) -> None:
    from harness.commands.check_spec import check_spec

    if options.samples or options.out:
        raise UsageError(
            "--check takes one spec, with no samples and no --out; put its text in quotes. "
            "To hold inputs to a spec, run: ojstress validate --spec SPEC FILE..."
        )
    show(check_spec(options.check, warn))


def _draft(options: Namespace) -> None:
    from harness.commands import draft
    from harness.files import write_for_user
    from harness.text import visible

    if not options.samples:
        raise UsageError("name some sample inputs to draft a spec from, or give --check SPEC")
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
