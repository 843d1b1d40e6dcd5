"""Times `ojstress test --watch` in an 80-column tmux, from a save to the samples' verdicts.

The target is 5 times a bare interpreter's run of the samples, plus 0.3 s. The bare runs are taken
in the same run. Use a quiet Linux machine: `python -m benchmarks.watch_latency`.
"""

import argparse
import os
import resource
import select
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.speed.lab import MeasurementFailed
from benchmarks.speed.table import table
from harness.system.folders import scratch_folder

TARGET_FACTOR = 5
TARGET_EXTRA_SECONDS = 0.3

_ADDER = "print(sum(map(int, input().split())))\n"
_GENERATOR = "import random, sys\nrandom.seed(sys.argv[1])\nprint(*random.sample(range(999), 2))\n"
_PAUSE_SECONDS = 0.8
"""Between edits: long enough for a search to be well under way."""
_PATIENCE_SECONDS = 60


class Screen:
    """What a tmux pane is sent, as it arrives."""

    def __init__(self, descriptor: int, pid: int) -> None:
        self._descriptor = descriptor
        self._pid = pid

    def wait_for(self, text: str) -> None:
        seen = b""
        while text.encode() not in seen:
            if not select.select([self._descriptor], [], [], _PATIENCE_SECONDS)[0]:
                raise MeasurementFailed(f"{text!r} was never shown; the screen got {seen!r}")
            seen += os.read(self._descriptor, 1 << 16)

    def skip(self) -> None:
        while select.select([self._descriptor], [], [], 0)[0]:
            os.read(self._descriptor, 1 << 16)

    def cpu_seconds(self) -> float:
        """Of the pane's command, and of all the processes that it has waited for."""
        fields = Path(f"/proc/{self._pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def watching(folder: Path, scratch: Path) -> Iterator[Screen]:
    def tmux(*words: str) -> str:
        server = ["tmux", "-S", str(scratch / "tmux"), "-f", os.devnull]
        return subprocess.check_output([*server, *words], text=True, env=private)

    private = os.environ | dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME"), str(scratch))
    # So that the solution gets the interpreter of the bare runs.
    private["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{private['PATH']}"
    private.pop("PYTHONDONTWRITEBYTECODE", None)
    os.mkfifo(pipe := scratch / "pane")
    descriptor = os.open(pipe, os.O_RDWR)
    pid = tmux(
        *("new-session", "-dP", "-F", "#{pane_pid}", "-x", "80", "-y", "24", "-c", str(folder)),
        *("ojstress", "test", "--watch", ";", "pipe-pane", f"cat > {shlex.quote(str(pipe))}"),
    )
    try:
        yield Screen(descriptor, int(pid))
    finally:
        tmux("send-keys", "C-c")
        while os.path.exists(scratch / "tmux") and _is_running(int(pid)):
            time.sleep(0.05)
        os.close(descriptor)


def _is_running(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def bare_run(folder: Path) -> tuple[float, float]:
    """The seconds and the CPU seconds that the interpreter takes on all the samples."""
    began, cpu_before = time.perf_counter(), _cpu_of_children()
    for sample in folder.glob("test/*.in"):
        with sample.open("rb") as input:
            command = [sys.executable, str(folder / "a.py")]
            subprocess.run(command, stdin=input, capture_output=True, check=True)
    return time.perf_counter() - began, _cpu_of_children() - cpu_before


def _cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(samples: int, searching: bool, edits: int) -> list[str]:
    with scratch_folder() as scratch:
        (folder := scratch / "problem").joinpath("test").mkdir(parents=True)
        files = {"a.py": _ADDER} | ({"brute.py": _ADDER, "gen.py": _GENERATOR} if searching else {})
        for number in range(1, samples + 1):
            files[f"test/sample-{number}.in"] = f"{number} 1\n"
            files[f"test/sample-{number}.out"] = f"{number + 1}\n"
        for name, text in files.items():
            (folder / name).write_text(text)
        bare, bare_cpu = map(median, zip(*(bare_run(folder) for _ in range(edits)), strict=True))
        waits, verdict = [], f"sample-{samples}  AC"
        with watching(folder, scratch) as screen:
            screen.wait_for(verdict)
            cpu_before = screen.cpu_seconds()
            for edit in range(edits):
                time.sleep(_PAUSE_SECONDS)
                screen.skip()
                (draft := folder / ".a.py.new").write_text(f"{_ADDER}edit = {edit}\n")
                began = time.perf_counter()
                draft.replace(folder / "a.py")
                screen.wait_for(verdict)
                waits.append(time.perf_counter() - began)
            cpu = (screen.cpu_seconds() - cpu_before) / edits
    target = TARGET_FACTOR * bare + TARGET_EXTRA_SECONDS
    return [
        str(samples),
        "a search is under way" if searching else "idle",
        f"{bare * 1000:.0f} ms",
        f"{target * 1000:.0f} ms",
        f"{median(waits) * 1000:.0f} ms",
        f"{max(waits) * 1000:.0f} ms",
        f"{bare_cpu * 1000:.0f} ms",
        "" if searching else f"{cpu * 1000:.0f} ms",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=15)
    edits = parser.parse_args().edits
    rows = [measure(samples, busy, edits) for samples in (1, 3) for busy in (False, True)]
    header = (
        "samples",
        "when saved",
        "bare run",
        "allowed",
        "median wait",
        "longest",
        "bare CPU",
        "CPU an edit",
    )
    print(table("From a save to the samples' verdicts", header, rows))


if __name__ == "__main__":
    main()
