"""ojstress stress"""

from argparse import Namespace
from dataclasses import replace

from harness.cli.options import SEED
from harness.cli.parsing import Parser, amount, whole
from harness.cli.trials import add_common, request_of, run_and_report

EXAMPLES = """\
  ojstress stress sol.cpp                    the corpus, then generated cases
  ojstress stress sol.py --time 30           search for 30 seconds
  ojstress stress sol.cpp --ref brute.py --gen gen.py
  ojstress stress sol.cpp --problem testcase/boj/1234
  ojstress stress class/ --html report.html  every program in a folder
  ojstress stress                            the problem's own solutions
"""


def configure(parser: Parser) -> None:
    parser.usage = "ojstress stress [PATH ...] [options]"
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a program, or a folder of them")
    group = parser.add_argument_group("which cases")
    group.add_argument(
        "--cases", metavar="N", type=whole(0, 10**9), help="generate N, however long that takes"
    )
    group.add_argument(
        "--time", metavar="S", type=amount("seconds", 10**6), help="search for S seconds"
    )
    group.add_argument("--seed", type=SEED, help="repeat an earlier run (default: a new seed)")
    group.add_argument(
        "--family", metavar="NAME", action="append", help="only these; may repeat, and hold *"
    )
    group.add_argument("--skip-family", metavar="NAME", action="append", help="all but these")
    group.add_argument("--no-corpus", action="store_true", help="leave out the stored cases")
    group.add_argument("--fresh", action="store_true", help="leave out remembered failures")
    add_common(parser, "--ref", "--gen", "--validator", "--checker")


def run(options: Namespace) -> int:
    from harness.effort import Budget

    request = replace(
        request_of(options),
        budget=Budget(options.cases, options.time),
        seed=options.seed,
        families=tuple(options.family or ()),
        skipped_families=tuple(options.skip_family or ()),
        corpus=not options.no_corpus,
        fresh=options.fresh,
    )
    return run_and_report(request, options)
