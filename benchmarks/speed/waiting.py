"""How long a user waits: for the help, for a counterexample, and for a default run to pass."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.lab import PROGRAMS, ROOT, SOLUTIONS, Lab
from benchmarks.speed.table import ABSENT, table, times
from benchmarks.speed.throughput import solutions
from harness.execution.languages import fill

_OPTIONAL_LADDERS = {
    "Python": ROOT / "solutions" / "wrong" / "optional_ladders.py",
    "C++": PROGRAMS / "optional_ladders.cpp",
}
_PRECOMPILING_SECONDS = 15
_STARTS = 15
_SEEDS = range(1, 6)
_SECONDS = "{:.2f} s"


def start_up(lab: Lab) -> Iterator[str]:
    """`ojstress --help`, and an interpreter that does nothing."""
    commands = ([lab.ojstress, "--help"], [sys.executable, "-c", "pass"])
    rounds = [[1000 * _seconds(command) for command in commands] for _ in range(_STARTS)]
    ours, bare = map(statistics.median, zip(*rounds, strict=True))
    row = [f"{ours:.0f} ms", f"{bare:.0f} ms", f"{ours - bare:.0f} ms"]
    yield table("Start-up", ["`ojstress --help`", "bare interpreter", "difference"], [row])


def counterexample(lab: Lab) -> Iterator[str]:
    """From the command to the shrunk board, for a program in which ladders are optional."""
    rows = []
    for name, path in _OPTIONAL_LADDERS.items():
        rounds = [_find_failure(lab, path, seed) for seed in _SEEDS]
        *totals, compiling = map(statistics.median, zip(*rounds, strict=True))
        beyond = (_SECONDS.format(total - compiling) for total in totals)
        rows.append([name, _SECONDS.format(compiling), *beyond])
    header = ["", "compiler alone", "beyond it, first run ever", "beyond it, a new program"]
    yield table(f"Time to the shrunk counterexample, median of {len(_SEEDS)} seeds", header, rows)


def edit(lab: Lab) -> Iterator[str]:
    """From an edit of a bits/stdc++.h program to its verdict on 50 cases."""
    folder = Path(tempfile.mkdtemp(dir=lab.scratch))
    program, text = (
        folder / "edited.cpp",
        "#include <bits/stdc++.h>\n" + SOLUTIONS["C++"].read_text(),
    )
    _seconds([lab.ojstress, "gen", "--cases", "50", "--seed", "1", "--out", "cases"], folder)

    def after_edit(each: Lab) -> float:
        program.write_text(f"{text}// {time.time_ns()}\n")
        return _seconds([each.ojstress, "judge", program.name, "--case", "cases"], folder)

    labs = [lab, *filter(None, [lab.baseline])]
    first = [after_edit(each) for each in labs]
    time.sleep(_PRECOMPILING_SECONDS)
    rounds = [[after_edit(each) for each in labs] for _ in _SEEDS]
    rows = []
    for name, (ours, *before) in (
        ("the first run", first),
        ("each edit", [*map(statistics.median, zip(*rounds, strict=True))]),
    ):
        others = [_SECONDS.format(before[0]), times(before[0], ours)] if before else [ABSENT] * 2
        rows.append([name, _SECONDS.format(ours), *others])
    yield table("From an edit to the verdict", ["", "ojstress", "baseline", "times as fast"], rows)


def default_run(lab: Lab) -> Iterator[str]:
    """A right program with no budget given, in each language, and cold."""
    rows = []
    for name, path in solutions(lab):
        run = lab.stress(path)
        rows.append([name, f"{run.cases:,}", f"{run.seconds:.1f} s"])
    run = lab.stress(SOLUTIONS["Python"], "--cold")
    rows.append(["Python, `--cold`", f"{run.cases:,}", f"{run.seconds:.1f} s"])
    yield table("A right program's default run, builds cached", ["", "cases", "time"], rows)


def _find_failure(lab: Lab, path: Path, seed: int) -> tuple[float, float, float]:
    """The command's seconds with an empty cache, then on an edited copy, and the compiler's."""
    cache = Path(tempfile.mkdtemp(dir=lab.scratch))
    edited = cache / path.name
    edited.write_text(path.read_text() + "\n")
    first, again = (
        lab.stress(each, "--seed", str(seed), verdicts=("WA",), cache=cache)
        for each in (path, edited)
    )
    return first.seconds, again.seconds, 0 if path.suffix == ".py" else _compiler_seconds(lab, path)


def _compiler_seconds(lab: Lab, path: Path) -> float:
    """What the judge's own build commands take, run by themselves."""
    program = lab.built(path)
    steps = (fill(step, program.values) for step in program.language.build)
    return sum(_seconds(list(step), program.folder) for step in steps)


def _seconds(command: list[str], folder: Path | None = None) -> float:
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - began
