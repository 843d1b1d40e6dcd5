"""Defines the flags that several commands share, and reads them into `ProblemOptions`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from harness.cli.parsing import Parser, amount, whole
from harness.settings.limits import MOST_MEMORY_MB, MOST_SECONDS
from harness.settings.options import ProblemOptions
from harness.system.cores import usable_cores

SEED = whole(-(2**63), 2**64)
SECONDS = amount("seconds", MOST_SECONDS)
DEFAULT_PROBLEM = "./problem.yaml, else Baekjoon 16928"

_PART_FLAGS: dict[str, dict[str, Any]] = {
    "--ref": {"action": "append", "help": "a right solution, however slow; may repeat"},
    "--gen": {
        "action": "append",
        "help": 'prints a case for the seed in its last argument, as in "gen.py 10"; may repeat',
    },
    "--spec": {"metavar": "SPEC", "help": "the input's format and bounds: a file, or the text"},
    "--validator": {"help": "exits with 0 if its input is legal"},
    "--completer": {"help": "reads each case of the spec, and prints it with its promises kept"},
    "--checker": {
        "help": "run as CHECKER INPUT OUTPUT ANSWER; exits with 0 if the output is right"
    },
    "--interactor": {"help": "talks to the solution; run as INTERACTOR INPUT OUTPUT ANSWER"},
}


def add_problem(
    parser: Parser, *parts: str, judging: bool = False, default: str = DEFAULT_PROBLEM
) -> None:
    """Adds the flags that describe the problem.

    `parts` lists the flags of `_PART_FLAGS` that the command accepts. `judging` adds those for
    comparing outputs and for limits. `default` tells the help which problem is used without flags.
    """
    group = parser.add_argument_group(f"the problem (default: {default})")
    group.add_argument("--problem", metavar="DIR", help="a problem folder or package")
    for flag in parts:
        settings: dict[str, Any] = {"metavar": "FILE", **_PART_FLAGS[flag]}
        group.add_argument(flag, **settings)
    group.add_argument(
        "--include", metavar="DIR", action="append", help="where headers such as testlib.h are"
    )
    if not judging:
        return
    group.add_argument(
        "--no-ref", action="store_true", help="judge only crashes, limits and the checker"
    )
    group.add_argument(
        "--compare",
        choices=("tokens", "lines", "exact", "first-line"),
        help="how outputs must match (tokens); first-line judges only each answer's verdict",
    )
    group.add_argument(
        "--tolerance",
        metavar="E",
        type=amount("error", 1),
        help="numbers may be off by E, absolute or relative",
    )
    group.add_argument("--ignore-case", action="store_true", help="YES and yes are the same")
    group.add_argument(
        "--judge",
        metavar="NAME",
        help="whose flags and allowances: baekjoon, codeforces, atcoder, kattis, luogu or none",
    )
    group.add_argument("--input-file", metavar="NAME", help="the judge puts the input in this file")
    group.add_argument("--output-file", metavar="NAME", help="and reads the output from this one")
    group.add_argument(
        "--time-limit", metavar="S", type=SECONDS, help="per case, before the language's allowance"
    )
    group.add_argument(
        "--memory-limit", metavar="MB", type=amount("megabytes", MOST_MEMORY_MB), help="likewise"
    )
    group.add_argument("--ref-time-limit", metavar="S", type=SECONDS, help="for a reference (30)")


def add_machine(parser: Parser) -> None:
    """Adds `--jobs` and `--sandbox`."""
    group = parser.add_argument_group("the machine")
    group.add_argument(
        "-j",
        "--jobs",
        metavar="N",
        type=whole(1, 256),
        default=usable_cores(),
        help="workers (default: the usable cores)",
    )
    group.add_argument(
        "--sandbox",
        choices=("require", "auto", "off"),
        default="auto",
        help="confine submissions with bubblewrap (auto: where it works)",
    )


def problem_options(options: Namespace) -> ProblemOptions:
    """Collects the problem's flags. A flag that the command does not have gets its default."""
    given = vars(options)

    def path(key: str) -> Path | None:
        if given.get(key) is None:
            return None
        return Path(given[key])

    def paths(key: str) -> tuple[Path, ...]:
        return tuple(map(Path, given.get(key) or ()))

    return ProblemOptions(
        folder=path("problem"),
        references=paths("ref"),
        no_references=given.get("no_ref", False),
        generators=tuple(given.get("gen") or ()),
        spec=given.get("spec"),
        validator=path("validator"),
        completer=path("completer"),
        checker=path("checker"),
        interactor=path("interactor"),
        include=paths("include"),
        compare=given.get("compare"),
        tolerance=given.get("tolerance"),
        ignore_case=given.get("ignore_case", False),
        judge=given.get("judge"),
        input_file=given.get("input_file"),
        output_file=given.get("output_file"),
        time_limit=given.get("time_limit"),
        memory_limit_mb=given.get("memory_limit"),
        reference_time_limit=given.get("ref_time_limit"),
    )
