"""Flags that several commands share."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from harness.cli.console import warn
from harness.cli.parsing import Parser, amount, whole
from harness.cores import usable_cores
from harness.limits import MOST_MEMORY_MB, MOST_SECONDS

if TYPE_CHECKING:
    from harness.problem.choice import Choice
    from harness.problem.model import Problem

SEED = whole(-(2**63), 2**64)
SECONDS = amount("seconds", MOST_SECONDS)

_PART_FLAGS = {
    "--ref": {"action": "append", "help": "a right solution, however slow; may repeat"},
    "--gen": {
        "action": "append",
        "help": "prints a case for the seed in its first argument; may repeat",
    },
    "--validator": {"help": "exits with 0 if its input is legal"},
    "--checker": {
        "help": "run as CHECKER INPUT OUTPUT ANSWER; exits with 0 if the output is right"
    },
}


def add_problem(parser: Parser, *parts: str, judging: bool = False) -> None:
    """--problem, the flags for those of its `parts` that may be given as files, and its rules."""
    group = parser.add_argument_group("the problem (default: ./problem.yaml, else Baekjoon 16928)")
    group.add_argument("--problem", metavar="DIR", help="a problem.yaml or testcase.ac folder")
    for flag in parts:
        spec = _PART_FLAGS[flag]
        group.add_argument(
            flag, metavar="FILE", action=spec.get("action", "store"), help=spec["help"]
        )
    group.add_argument(
        "--include", metavar="DIR", action="append", help="where headers such as testlib.h are"
    )
    if not judging:
        return
    group.add_argument(
        "--compare", choices=("tokens", "lines", "exact"), help="how outputs must match (tokens)"
    )
    group.add_argument(
        "--tolerance",
        metavar="E",
        type=amount("error", 1),
        help="numbers may be off by E, absolute or relative",
    )
    group.add_argument(
        "--time-limit", metavar="S", type=SECONDS, help="per case, before the language's allowance"
    )
    group.add_argument(
        "--memory-limit", metavar="MB", type=amount("megabytes", MOST_MEMORY_MB), help="likewise"
    )
    group.add_argument("--ref-time-limit", metavar="S", type=SECONDS, help="for a reference (30)")


def add_machine(parser: Parser) -> None:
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


def choice_of(options: Namespace) -> "Choice":
    from harness.problem.choice import Choice

    given = vars(options)

    def path(key: str) -> Path | None:
        return None if given.get(key) is None else Path(given[key])

    def paths(key: str) -> tuple[Path, ...]:
        return tuple(map(Path, given.get(key) or ()))

    return Choice(
        folder=path("problem"),
        references=paths("ref"),
        generators=paths("gen"),
        validator=path("validator"),
        checker=path("checker"),
        include=paths("include"),
        compare=given.get("compare"),
        tolerance=given.get("tolerance"),
        time_limit=given.get("time_limit"),
        memory_limit_mb=given.get("memory_limit"),
        reference_time_limit=given.get("ref_time_limit"),
    )


def problem_of(options: Namespace) -> "Problem":
    from harness.problem.choice import choose

    chosen = choose(choice_of(options))
    for warning in chosen.warnings:
        warn(warning)
    return chosen.problem
