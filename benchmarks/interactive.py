"""Compares `ojstress stress` with a loop of `oj test-reactive`, on an interactive binary search.

The target is twice as many cases a second. ojstress is timed as a whole command with one worker,
and makes its own cases. The loop is given its cases, and its program, ready made. Use a quiet
machine, with online-judge-tools installed: `python -m benchmarks.interactive --oj PATH`.
"""

import argparse
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.lab import MeasurementFailed
from benchmarks.speed.table import rate, table, times
from harness.system.folders import scratch_folder

_PROBLEM = Path(__file__).resolve().parent.parent / "examples" / "guess_number"
_PYTHON = os.path.realpath(sys.executable)


class Cost(NamedTuple):
    """What one case takes, on average."""

    wall_seconds: float
    cpu_seconds: float


def timed(commands: Sequence[Sequence[str | Path]]) -> tuple[float, float, str]:
    """The wall and CPU seconds of all the commands, and the output of the last."""
    cpu, began = sum(os.times()[2:4]), time.monotonic()
    for command in commands:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise MeasurementFailed(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return time.monotonic() - began, sum(os.times()[2:4]) - cpu, done.stdout


def with_ojstress(solution: Path, cases: int) -> Cost:
    command = [str(Path(sys.executable).with_name("ojstress")), "stress", str(solution)]
    command += ["--problem", str(_PROBLEM), "--jobs", "1", "--seed", "1", "--json", "--cases"]
    timed([[*command, "1"]])  # Fills the build cache.
    wall, cpu, output = timed([[*command, str(cases)]])
    done = json.loads(output)["results"][0]["cases"]
    return Cost(wall / done, cpu / done)


def with_oj(oj: str, solution: Path, cases: int, folder: Path) -> Cost:
    program = [_PYTHON, str(solution)]
    if solution.suffix == ".cpp":
        program = [str(folder / "solution")]
        timed([["g++", "-O2", "-o", *program, solution]])
    rng, commands = random.Random(1), []
    for number in range(1 + cases):
        n = rng.randint(1, 10 ** rng.randint(0, 9))
        (case := folder / f"{number}.in").write_text(f"{n} {rng.randint(1, n)}\n")
        judge = shlex.join([_PYTHON, str(_PROBLEM / "interactor.py"), str(case)])
        commands.append([oj, "test-reactive", "--command", shlex.join(program), judge])
    timed(commands[:1])  # Fills its caches.
    wall, cpu, _ = timed(commands[1:])
    return Cost(wall / cases, cpu / cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oj", default=shutil.which("oj"), required=not shutil.which("oj"))
    parser.add_argument("--cases", type=int, default=500, help="the loop runs a tenth as many")
    options = parser.parse_args()
    rows = []
    for name in ("binary_search.cpp", "binary_search.py"):
        solution = _PROBLEM / "solutions" / name
        ours = with_ojstress(solution, options.cases)
        with scratch_folder() as folder:
            theirs = with_oj(options.oj, solution, max(1, options.cases // 10), folder)
        rates = [rate(1 / cost.wall_seconds) for cost in (ours, theirs)]
        ratio = times(theirs.wall_seconds, ours.wall_seconds)
        cpu = [f"{1000 * cost.cpu_seconds:.0f} ms" for cost in (ours, theirs)]
        rows.append((name, *rates, ratio, *cpu))
    header = ("solution", "ojstress", "oj loop", "ratio", "ojstress CPU", "oj CPU")
    print(table("Interactive cases a second, with an interactor in Python", header, rows))


if __name__ == "__main__":
    main()
