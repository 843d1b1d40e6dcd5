"""Runs `ojstress stress` on problems with planted bugs, and prints a Markdown table."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.shrinking.problems import HERE, Problem, is_counterexample, load
from harness.system.folders import scratch_folder

METHODS = {
    "generator": ("--gen", "gen.py"),
    "validator": ("--gen", "opaque_gen.py", "--validator", "validator.py"),
}
TIMES_THE_LEAST = 2
TARGET_SECONDS = 10


class Outcome(NamedTuple):
    input: str
    seconds: float
    cpu_seconds: float

    @property
    def tokens(self) -> int:
        return len(self.input.split())

    def meets_target(self, problem: Problem) -> bool:
        small = self.tokens <= TIMES_THE_LEAST * problem.least_tokens
        return small and self.seconds < TARGET_SECONDS


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def stress(folder: Path, method: str, seed: int) -> Outcome:
    command = [str(Path(sys.executable).with_name("ojstress")), "stress", "wrong.py"]
    command += ["--ref", "right.py", *METHODS[method], "--seed", str(seed)]
    command += ["--json", "--fresh", "-j", "1"]
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder.parent / "cache")}
    began, cpu_before = time.perf_counter(), cpu_of_children()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    seconds, cpu_seconds = time.perf_counter() - began, cpu_of_children() - cpu_before
    if done.returncode != 1 or not done.stdout:
        sys.exit(f"{folder.name}: no failure was reported:\n{done.stdout}{done.stderr}")
    input = json.loads(done.stdout)["results"][0]["counterexample"]["input"]
    if not is_counterexample(folder, input):
        sys.exit(f"{folder.name}, by {method}, seed {seed}: not a counterexample:\n{input}")
    return Outcome(input, seconds, cpu_seconds)


def cell(problem: Problem, outcomes: Sequence[Outcome]) -> str:
    tokens = ", ".join(str(outcome.tokens) for outcome in outcomes)
    slowest = max(outcomes, key=lambda outcome: outcome.seconds)
    return f"{tokens} | {slowest.seconds:.1f} ({slowest.cpu_seconds:.1f})"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.shrinking", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument("--problems", type=Path, default=HERE / "problems.yaml", metavar="FILE")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2], metavar="SEED")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument("--show", action="store_true", help="print the inputs on stderr")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    problems = load(arguments.problems)
    if unknown := set(arguments.names) - {problem.name for problem in problems}:
        sys.exit(f"there is no problem {min(unknown)!r} in {arguments.problems}")
    columns = [f"tokens, by {method} | slowest, s (CPU)" for method in arguments.methods]
    print(f"| problem | input; bug | least | {' | '.join(columns)} |")
    print("|---" * (3 + 2 * len(columns)) + "|")
    met: list[bool] = []
    with scratch_folder() as scratch:
        for problem in (p for p in problems if p.name in arguments.names or not arguments.names):
            problem.write(folder := scratch / problem.name)
            if not is_counterexample(folder, problem.witness):
                sys.exit(f"{problem.name}: the witness is not a counterexample")
            cells = []
            for method in arguments.methods:
                outcomes = [stress(folder, method, seed) for seed in arguments.seeds]
                met += [outcome.meets_target(problem) for outcome in outcomes]
                cells.append(cell(problem, outcomes))
                if arguments.show:
                    print(*(repr(each.input) for each in outcomes), sep="\n", file=sys.stderr)
            row = [problem.name, problem.about, str(problem.least_tokens), *cells]
            print(f"| {' | '.join(row)} |", flush=True)
    target = f"within {TIMES_THE_LEAST} times the least tokens, in under {TARGET_SECONDS} s"
    print(f"\n{sum(met)} of {len(met)} counterexamples were {target}. All were legal.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
