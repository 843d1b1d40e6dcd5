"""Cases per second of the usual ways to stress-test: `oj`, and a loop in bash."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.lab import CORES, Lab, MeasurementFailed

# As small as the one that ojstress gives a program: some variables slow an interpreter's start.
ENVIRONMENT = {"PATH": os.defpath, "LANG": "C.UTF-8"}


@dataclass(frozen=True)
class Trio:
    generator: Sequence[str]
    reference: Sequence[str]
    solution: Sequence[str]


def oj_rate(lab: Lab, oj: str, trio: Trio) -> float:
    folder = Path(tempfile.mkdtemp(dir=lab.scratch))
    _forestall_update_check(folder)
    command = [oj, "generate-input", "-j", str(CORES)]
    command += ["--hack-expected", shlex.join(trio.reference)]
    command += ["--hack-actual", shlex.join(trio.solution), shlex.join(trio.generator)]
    return _rate(command, b"hack...", folder, lab.seconds)


def bash_rate(lab: Lab, trio: Trio) -> float:
    loop = f"""
        while true; do
            {shlex.join(trio.generator)} > input
            {shlex.join(trio.reference)} < input > expected
            {shlex.join(trio.solution)} < input > actual
            diff expected actual || exit
            echo same
        done"""
    folder = Path(tempfile.mkdtemp(dir=lab.scratch))
    return _rate(["bash", "-c", loop], b"same", folder, lab.seconds)


def _forestall_update_check(cache: Path) -> None:
    """oj asks PyPI for news as it starts, unless its cache holds a recent answer."""
    packages = ("online-judge-tools", "online-judge-api-client")
    answers = {name: {"time": int(time.time()), "version": "0.0.0"} for name in packages}
    (cache / "online-judge-tools").mkdir()
    (cache / "online-judge-tools" / "pypi.json").write_text(json.dumps(answers))


def _rate(command: Sequence[str], mark: bytes, folder: Path, seconds: float) -> float:
    """How often an endless command prints `mark`. Its start-up is not counted against it."""
    log = folder / "log"
    environment = {**ENVIRONMENT, "HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            stdout=output,
            stderr=output,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
    try:
        while process.poll() is None and mark not in log.read_bytes():
            time.sleep(0.01)
        began, before = time.perf_counter(), log.read_bytes().count(mark)
        time.sleep(seconds)
        elapsed, printed = time.perf_counter() - began, log.read_bytes()
        if process.poll() is not None:
            said = printed[-2000:].decode(errors="replace")
            raise MeasurementFailed(f"{command[0]} stopped by itself:\n{said}")
        return (printed.count(mark) - before) / elapsed
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
