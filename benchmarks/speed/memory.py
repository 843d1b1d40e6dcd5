"""Whether the main process grows with the number of cases."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.lab import SOLUTIONS, Lab, MeasurementFailed
from benchmarks.speed.table import table

_CASE_COUNTS = (20_000, 200_000)


def memory(lab: Lab) -> Iterator[str]:
    """The main process's peak, at 20,000 and at 200,000 cases."""
    lab.fill_cache(SOLUTIONS["C++"])
    rows = [[f"{cases:,}", f"{_peak_mb(lab, cases):.0f} MB"] for cases in _CASE_COUNTS]
    yield table("Memory of the main process", ["cases", "peak"], rows)


def _peak_mb(lab: Lab, cases: int) -> float:
    """Read from /proc while it runs: what `wait4` reports would take in its children and us."""
    command = lab.stress_command(SOLUTIONS["C++"], "--cases", str(cases))
    peak_kb = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=lab.scratch) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            if words := status.partition("VmHWM:")[2].split():
                peak_kb = int(words[0])
            time.sleep(0.02)
    if process.returncode:
        raise MeasurementFailed(f"{' '.join(command)} ended with {process.returncode}")
    return peak_kb / 1024
