"""Cases per second. Ours are those of the whole command, start-up included, with builds cached."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from benchmarks.speed.floors import bare_rate, cold_rate
from benchmarks.speed.lab import PROGRAMS, SOLUTIONS, Lab
from benchmarks.speed.peers import Trio, bash_rate, oj_rate
from benchmarks.speed.table import at_least, at_most, rate, table
from harness.errors import MissingToolchain
from harness.execution.isolation import NoSandbox, working_sandbox

TIMES_OJ = {"C++": 15, "Python": 10, "Java": 50, "Node": 30}
TIMES_COLD = {"C++": 3, "Python": 6, "Java": 40, "Node": 25}
SHARE_OF_BARE = 0.65
PLAIN_FILES_TIMES_OJ = 5
SANDBOX_COST = 0.1

_SANDBOX_ROUNDS = 4
_TIMES = "{:.1f}×"


def rates(lab: Lab) -> Iterator[str]:
    """Each language: ojstress, oj, a bash loop, two cold loops and two bare warm servers."""
    generator = lab.cold_command(PROGRAMS / "generator.cpp")
    reference = lab.cold_command(PROGRAMS / "reference.cpp")
    figures, ratios = [], []
    for name, path in solutions(lab):
        ours = lab.stress_rate(path)
        trio = Trio(generator, reference, lab.cold_command(path))
        oj, bash = _oj_rate(lab, trio), bash_rate(lab, trio)
        cold, bare = cold_rate(lab, path), bare_rate(lab, path)
        figures.append([name, *map(rate, (ours, oj, bash, cold, bare))])
        times_oj = at_least(oj and ours / oj, TIMES_OJ[name], _TIMES)
        times_cold = at_least(ours / cold, TIMES_COLD[name], _TIMES)
        ratios.append([name, times_oj, times_cold, at_least(ours / bare, SHARE_OF_BARE, "{:.0%}")])
    others = ["`oj -j 2`", "bash loop", "two cold loops", "two bare servers"]
    yield table("Cases per second", ["", "ojstress", *others], figures)
    yield table("ojstress in proportion to", ["", others[0], *others[2:]], ratios)


def plain_files(lab: Lab) -> Iterator[str]:
    """A generator, a reference and a solution, all in Python: ojstress and oj."""
    files = (PROGRAMS / "generator.py", PROGRAMS / "reference.py", SOLUTIONS["Python"])
    options = ("--gen", str(files[0]), "--ref", str(files[1]))
    lab.fill_cache(files[2], *options)
    ours = lab.stress_rate(files[2], *options)
    oj = _oj_rate(lab, Trio(*map(lab.cold_command, files)))
    row = [rate(ours), rate(oj), at_least(oj and ours / oj, PLAIN_FILES_TIMES_OJ, _TIMES)]
    yield table("Cases per second, three Python files", ["ojstress", "`oj -j 2`", "ratio"], [row])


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
        rows.append([name, rate(off), rate(on), at_most(1 - on / off, SANDBOX_COST, "{:.0%}")])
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
