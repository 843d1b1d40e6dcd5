"""How often the real command breaks a program with a blow-up, when no family is aimed at it."""

import json
import subprocess
import sysconfig
import time
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = ("jump_end_unchecked.cpp", "marked_on_pop.cpp")
TARGET_BOARDS = "all but queue_*"
BOARDS = {
    TARGET_BOARDS: ("--skip-family", "queue_*"),
    # Some other families multiply a queue by accident. This leaves all the work to the search.
    "uniform only": ("--family", "uniform"),
}

_FLAGS = ("--time", "30", "--no-corpus", "--fresh", "--json")


@dataclass(frozen=True)
class Attempt:
    broken: bool
    seconds: float


def attempt(program: Path, boards: str, seed: int, jobs: int) -> Attempt:
    ojstress = Path(sysconfig.get_path("scripts"), "ojstress")
    command = [ojstress, "stress", program, *_FLAGS, *BOARDS[boards], f"--seed={seed}", f"-j{jobs}"]
    began = time.monotonic()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"ojstress ended with {done.returncode}: {done.stderr or done.stdout}")
    (result,) = json.loads(done.stdout)["results"]
    return Attempt(result["verdict"] in ("TLE", "MLE"), time.monotonic() - began)
