"""`ojstress spec`: drafts an input spec from a statement or samples, or checks a spec."""

import sys
from argparse import Namespace
from pathlib import Path

from harness.cli.console import Exit, show, style, tell, warn
from harness.cli.parsing import Parser
from harness.errors import UsageError

EXAMPLES = """\
  ojstress spec statement.md --out input.spec   check its marked lines, and then:
  ojstress stress sol.cpp --ref brute.py --spec input.spec
  ojstress spec problem.html test/              a saved page, and more samples
  ojstress spec -                               paste the statement, and print the draft
  ojstress spec 1.in 2.in 3.in                  from samples alone; more give a better draft
  ojstress spec --check input.spec              print a spec as it is understood

A statement is Markdown, a saved page, or text copied from a browser, of up to 2 MB,
in English or Korean. A draft marks each `guess`, and each sentence that is `not read`.
"""


def configure(parser: Parser) -> None:
    parser.usage = "ojstress spec [STATEMENT] [SAMPLE ...] [--out FILE] | --check SPEC"
    parser.add_argument(
        "samples",
        metavar="STATEMENT, SAMPLE",
        nargs="*",
        help="a statement, sample inputs or their folder; - is standard input",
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
    from harness.commands.inputs.check_spec import check_spec

    if options.samples or options.out:
        raise UsageError(
            "--check takes one spec, with no samples and no --out; put its text in quotes. "
            "To hold inputs to a spec, run: ojstress validate --spec SPEC FILE..."
        )
    show(check_spec(options.check, warn))


def _draft(options: Namespace) -> None:
    from harness.commands.inputs import draft
    from harness.reports import draft_report
    from harness.system.files import write_for_user

    if not options.samples:
        raise UsageError(
            "name a statement or some sample inputs to draft a spec from, or give --check SPEC"
        )
    out = Path(options.out) if options.out else None
    if out and (out.is_file() or out.is_dir()):
        raise UsageError(f"--out {out}: that exists already; remove it, or choose another name")
    if "-" in options.samples and sys.stdin and sys.stdin.isatty():
        tell("paste the statement or a sample; then press Enter and Ctrl-D\n")
    drafted = draft.run(options.samples, warn)
    if out:
        write_for_user(out, drafted.text.encode())
        show(draft_report.render(drafted, out, style()))
    else:
        show(drafted.text)
