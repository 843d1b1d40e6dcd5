"""The programs, the private cache and the ojstress command that all measurements share."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.execution.build import BuildOptions, Program, build
from harness.execution.builder import Builder
from harness.execution.source import read_source
from harness.settings.limits import MB, Limits

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "benchmarks" / "programs"
CORES = 2
LIMITS = Limits(1, 512 * MB)
SOLUTIONS = {
    "C++": PROGRAMS / "bfs.cpp",
    "Python": PROGRAMS / "bfs.py",
    "Java": PROGRAMS / "bfs.java",
    "Node": PROGRAMS / "bfs.js",
}


class MeasurementFailed(Exception):
    """What was to be timed did not do its job, so its time would mean nothing."""


@dataclass(frozen=True)
class Stress:
    """One whole `ojstress stress` command."""

    seconds: float
    result: dict[str, Any]

    @property
    def cases(self) -> int:
        return int(self.result["cases"])


class Lab:
    """One `ojstress` command, and the folder in which it is measured."""

    def __init__(self, scratch: Path, seconds: float, ojstress: str | None = None) -> None:
        self.scratch = scratch
        self.seconds = seconds
        """How long each rate is measured for."""
        beside_python = shutil.which("ojstress", path=str(Path(sys.executable).parent))
        self.ojstress = ojstress or beside_python or "ojstress"
        self.baseline: Lab | None = None
        """Another release, to compare with."""

    def built(self, path: Path) -> Program:
        return build(read_source(path), BuildOptions(), Builder(self.scratch))

    def cold_command(self, path: Path) -> tuple[str, ...]:
        """What a judge would run: the peers get the same builds, flags and real interpreters."""
        program = self.built(path)
        return program.command(program.allowed(LIMITS))

    def stress_command(self, path: Path, *options: str) -> list[str]:
        fixed = ("--json", "--fresh", "-j", str(CORES))
        return [self.ojstress, "stress", str(path), *fixed, *options]

    def stress(
        self,
        path: Path,
        *options: str,
        verdicts: Collection[str] = ("AC",),
        cache: Path | None = None,
    ) -> Stress:
        environment = {**os.environ, "XDG_CACHE_HOME": str(cache)} if cache else None
        command = self.stress_command(path, *options)
        began = time.perf_counter()
        done = subprocess.run(command, capture_output=True, cwd=self.scratch, env=environment)
        seconds = time.perf_counter() - began
        results = json.loads(done.stdout or "{}").get("results")
        if not results or results[0]["verdict"] not in verdicts:
            said = (done.stdout + done.stderr).decode(errors="replace")
            raise MeasurementFailed(f"{' '.join(command)} did not give {verdicts}:\n{said}")
        return Stress(seconds, results[0])

    def fill_cache(self, path: Path, *options: str) -> None:
        self.stress(path, "--cases", "1", *options)

    def stress_rate(self, path: Path, *options: str) -> float:
        """Cases per second of the whole command, from its start to its exit."""
        run = self.stress(path, "--time", str(self.seconds), *options)
        return run.cases / run.seconds
