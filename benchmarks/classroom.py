"""Judges a class in mixed languages on two cores, and prints a Markdown table.

A tenth of the class is also judged alone, to compare the memory, and beside busy loops, to compare
the verdicts. Each run starts with an empty cache. Use a quiet Linux machine.
"""

import argparse
import multiprocessing
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.speed.lab import CORES, PROGRAMS, MeasurementFailed
from benchmarks.speed.table import table
from harness.commands.inputs import gen
from harness.commands.stressing import stress
from harness.execution.build import BuildOptions, build
from harness.execution.builder import Builder, BuildFailed
from harness.execution.cold import ColdRunner
from harness.execution.server import Job
from harness.execution.source import read_source
from harness.problem.loading import choose
from harness.reports import terminal
from harness.reports.layout import Style
from harness.results.stress import Result
from harness.results.verdict import Verdict
from harness.settings.options import ProblemOptions
from harness.system.folders import scratch_folder

_EXTENSIONS = (".cpp", ".py", ".c", ".java", ".py", ".js", ".cpp", ".rs", ".c", ".py")
# Its length shares no factor with that of the languages, so that every pairing comes up.
_FATES = (*[Verdict.AC, Verdict.WA, Verdict.AC] * 3, Verdict.RE, Verdict.CE)
_ENDLESS_EVERY = 100
_CRASHES = {
    ".c": ("printf(", "__builtin_trap(), printf("),
    ".cpp": ("cout <<", "throw 1; cout <<"),
    ".js": ("rolls[100]", "rolls[101].toString()"),
}
_LONGEST_LOAD_SECONDS = 900
_SPAWN = multiprocessing.get_context("spawn")


@dataclass(frozen=True)
class Measurement:
    results: tuple[Result, ...]
    wall_seconds: float
    main_mb: float
    worker_mb: float

    @property
    def verdicts(self) -> list[Verdict | None]:
        return [result.verdict for result in self.results]


def submission(number: int) -> tuple[str, str, Verdict]:
    """An extension, a source unlike any other, and the verdict that it deserves."""
    extension, fate = _EXTENSIONS[number % len(_EXTENSIONS)], _FATES[number % len(_FATES)]
    source = (PROGRAMS / f"bfs{extension}").read_text()
    if number % _ENDLESS_EVERY == 2:
        extension, fate = ".c", Verdict.TLE
        source = (PROGRAMS / "bfs.c").read_text().replace("head++", "*(volatile int *)&head")
    elif fate is Verdict.WA:
        source = source.replace("cell + 6", f"cell + {4 + number % 2}")
    elif fate is Verdict.RE:
        source = source.replace(*_CRASHES.get(extension, ("rolls[100]", "rolls[101]")))
    elif fate is Verdict.CE:
        source += ")\n"
    comment = "#" if extension == ".py" else "//"
    return extension, f"{source}{comment} student {number}\n", fate


def judged(folder: Path, cases: Path, cache: Path) -> tuple[Result, ...]:
    """What `ojstress judge` does, in a process whose memory can be watched."""
    os.environ["XDG_CACHE_HOME"] = str(cache)
    request = stress.Request((str(folder),), jobs=CORES, judging=True, case_paths=(cases,))
    report = stress.run(request)
    terminal.render(report, Style())
    if error := report.first_error:
        raise MeasurementFailed(str(error))
    return report.results


def measure(count: int, cases: Path) -> Measurement:
    with scratch_folder() as scratch:
        folder = scratch / "class"
        folder.mkdir()
        for number in range(count):
            extension, source, _ = submission(number)
            (folder / f"{number}{extension}").write_text(source)
        began = time.perf_counter()
        with ProcessPoolExecutor(1, _SPAWN) as child:
            pid = child.submit(os.getpid).result()
            run = child.submit(judged, folder, cases, scratch / "cache")
            worker_mb = 0.0
            while wait([run], timeout=0.5).not_done:
                worker_mb = max([worker_mb, *map(peak_mb, children(pid))])
            return Measurement(run.result(), time.perf_counter() - began, peak_mb(pid), worker_mb)


def own_seconds(number: int, cases: Path) -> float:
    """The time to compile one submission and to run it cold up to its first failure."""
    extension, text, _ = submission(number)
    with scratch_folder() as scratch, suppress(BuildFailed):
        (path := scratch / f"Main{extension}").write_text(f"{text}\n")  # Not in the cache.
        began = time.perf_counter()
        program = build(read_source(path), BuildOptions(), Builder(scratch))
        limits = program.allowed(choose(ProblemOptions()).problem.limits)
        with closing(ColdRunner(program.command(limits), program.environment, limits)) as runner:
            for case in sorted(cases.glob("*.in")):
                run = runner.run(Job(case.read_bytes()))
                if (
                    run.status
                    or run.stdout.split() != case.with_suffix(".out").read_bytes().split()
                ):
                    break
    return time.perf_counter() - began


def status(pid: int, field: str) -> int:
    """A number from the kernel's page on a process, or 0 if that has ended."""
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().partition(f"\n{field}:")[2].split()[0])
    return 0


def peak_mb(pid: int) -> float:
    return status(pid, "VmHWM") / 1024


def children(parent: int) -> list[int]:
    pids = (int(name) for name in os.listdir("/proc") if name.isdigit())
    return [pid for pid in pids if status(pid, "PPid") == parent]


def spin(parent: int) -> None:
    """Ends by itself, even if the benchmark is killed."""
    deadline = time.monotonic() + _LONGEST_LOAD_SECONDS
    while time.monotonic() < deadline and os.getppid() == parent:
        sum(range(100_000))


@contextmanager
def busy_cores() -> Iterator[None]:
    loops = [_SPAWN.Process(target=spin, args=(os.getpid(),)) for _ in range(CORES)]
    for loop in loops:
        loop.start()
    try:
        yield
    finally:
        for loop in loops:
            loop.terminate()
            loop.join()


def rows(
    few: Measurement, quiet: Measurement, busy: Measurement, own: float
) -> Iterator[tuple[str, str]]:
    count, cores = len(quiet.results), len(os.sched_getaffinity(0))
    ideal = own / cores
    yield "verdicts", ", ".join(f"{n} {v}" for v, n in Counter(quiet.verdicts).most_common())
    yield f"compiling and running alone, on {cores} cores", f"{ideal:.1f} s"
    yield "wall time", f"{quiet.wall_seconds:.1f} s"
    yield "ratio", f"{quiet.wall_seconds / ideal:.2f}×"
    for name, small, large in (
        ("main process", few.main_mb, quiet.main_mb),
        ("largest worker", few.worker_mb, quiet.worker_mb),
    ):
        growth = f"{large / small:.2f}×"
        peaks = f"{small:.1f} MB at {len(few.results)}, {large:.1f} MB at {count}"
        yield f"peak memory, {name}", f"{peaks}: {growth}"
    changed = sum(a != b for a, b in zip(few.verdicts, busy.verdicts, strict=True))
    times = f"{few.wall_seconds:.1f} s alone, {busy.wall_seconds:.1f} s beside {CORES} busy loops"
    yield f"wall time for {len(few.results)}", times
    yield f"verdicts of those {len(few.results)} that changed", str(changed)


def benchmark(count: int, case_count: int) -> str:
    with scratch_folder() as scratch:
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        cases = scratch / "cases"
        gen.write(choose(ProblemOptions(), []).problem, 0, case_count, cases)
        few, quiet = measure(count // 10, cases), measure(count, cases)
        for number, result in enumerate(quiet.results):
            if result.verdict is not (deserved := submission(number)[2]):
                name = Path(result.submission).name
                raise MeasurementFailed(f"{name} got {result.verdict}, and not {deserved}")
        with ProcessPoolExecutor(CORES, _SPAWN) as pool:
            own = sum(pool.map(partial(own_seconds, cases=cases), range(count)))
        with busy_cores():
            busy = measure(count // 10, cases)
    title = f"Judging {count} submissions on {case_count} cases"
    return table(title, ["measure", "result"], rows(few, quiet, busy, own))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("--submissions", type=int, default=300, metavar="N", help="default: 300")
    parser.add_argument("--cases", type=int, default=60, metavar="N", help="default: 60")
    arguments = parser.parse_args()
    if arguments.submissions < 20 or arguments.cases < 1:
        parser.error("give at least 20 submissions and 1 case")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    print(f"Load {os.getloadavg()[0]:.1f} at the start.\n", flush=True)
    try:
        print(benchmark(arguments.submissions, arguments.cases))
    except MeasurementFailed as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
