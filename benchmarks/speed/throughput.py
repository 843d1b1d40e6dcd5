"""Cases per second. Ours are those of the whole command, start-up included, with builds cached."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.lab import PROGRAMS, SOLUTIONS, Lab
from benchmarks.speed.peers import Trio, bash_rate, oj_rate
from benchmarks.speed.table import rate, table, times
from harness.errors import MissingToolchain
from harness.execution.sandbox_probe import NoSandbox, working_sandbox

_ROUNDS = 3
_SANDBOX_ROUNDS = 4


class Work(NamedTuple):
    """What is run for one row: our command's arguments, and the three programs that oj gets."""

    title: str
    solution: Path
    options: tuple[str, ...]
    trio: tuple[Path, Path, Path] | None


def rates(lab: Lab) -> Iterator[str]:
    """Whole commands: ojstress, an earlier release of it, oj and a bash loop."""
    rows = []
    for work in _works(lab):
        earlier = lab.baseline
        trio = Trio(*map(lab.cold_command, work.trio)) if work.trio else None
        for each in filter(None, (lab, earlier)):
            each.fill_cache(work.solution, *work.options)
        rounds = [  # In turns, as the machine's speed drifts.
            (
                lab.stress_rate(work.solution, *work.options),
                earlier.stress_rate(work.solution, *work.options) if earlier else 0,
            )
            for _ in range(_ROUNDS)
        ]
        ours, before = map(statistics.median, zip(*rounds, strict=True))
        oj = _oj_rate(lab, trio) if trio else None
        figures = (ours, before or None, oj, bash_rate(lab, trio) if trio else None)
        rows.append([work.title, *map(rate, figures), times(ours, before), times(ours, oj)])
    header = ["work", "ojstress", "baseline", "`oj -j 2`", "bash loop", "× baseline", "× `oj`"]
    yield table("Cases per second", header, rows)


def _works(lab: Lab) -> Iterator[Work]:
    for name, suffix in (("Python", ".py"), ("C++", ".cpp")):
        generator, reference = (PROGRAMS / f"{role}{suffix}" for role in ("generator", "reference"))
        options = ("--gen", str(generator), "--ref", str(reference))
        trio = (generator, reference, SOLUTIONS[name])
        yield Work(f"generator, reference and solution in {name}", trio[2], options, trio)
    for name, path in solutions(lab):
        yield Work(f"the built-in problem, {name}", path, (), (generator, reference, path))
    options = ("--spec", str(PROGRAMS / "boards.spec"), "--ref", str(reference))
    yield Work("a spec, with reference and solution in C++", SOLUTIONS["C++"], options, None)


def sandbox(lab: Lab) -> Iterator[str]:
    """Each language, with the sandbox and without."""
    try:
        working_sandbox(lab.scratch, [])
    except NoSandbox as reason:
        print(f"skipping the sandbox: {reason}", file=sys.stderr)
        return
    rows = []
    for name, path in solutions(lab):
        # Side by side, one worker each, so that any change in the machine's speed hits both alike.
        commands = [(path, "--sandbox", mode, "-j", "1") for mode in ("off", "require")]
        with ThreadPoolExecutor(len(commands)) as pool:
            rounds = [
                list(pool.map(lambda words: lab.stress_rate(*words), commands))
                for _ in range(_SANDBOX_ROUNDS)
            ]
        off, on = map(statistics.mean, zip(*rounds, strict=True))
        rows.append([name, rate(off), rate(on), f"{1 - on / off:.0%}"])
    yield table("Cases per second of one worker, and the sandbox", ["", "off", "on", "cost"], rows)


def solutions(lab: Lab) -> Iterator[tuple[str, Path]]:
    """The right program in each language that is installed, with its builds in the cache."""
    for name, path in SOLUTIONS.items():
        try:
            lab.built(path)
        except MissingToolchain as reason:
            print(f"skipping {name}: {reason}", file=sys.stderr)
        else:
            lab.fill_cache(path)
            yield name, path


def _oj_rate(lab: Lab, trio: Trio) -> float | None:
    oj = _find_oj()
    return oj_rate(lab, oj, trio) if oj else None


@cache
def _find_oj() -> str | None:
    oj = shutil.which("oj")
    if oj is None:
        print("skipping oj: it is not on PATH (`pip install online-judge-tools`)", file=sys.stderr)
    return oj
