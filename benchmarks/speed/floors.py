"""Cases per second when nothing is generated or compared: cold starts, and bare warm servers."""

import itertools
import multiprocessing
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from benchmarks.speed.lab import CORES, LIMITS, Lab, MeasurementFailed
from benchmarks.speed.peers import ENVIRONMENT
from generators.families import FAMILIES
from harness.execution.server import Job
from harness.execution.warm.plan import Plan
from harness.execution.warm.runner import WarmRunner, plan_for
from harness.limits import Limits
from harness.rng import Rng

_BOARDS = 1024
_BATCH = 256


def cold_rate(lab: Lab, path: Path) -> float:
    inputs = [lab.scratch / f"board-{index}" for index in range(_BOARDS)]
    for file, board in zip(inputs, _boards(), strict=True):
        file.write_bytes(board)
    return _on_each_core(partial(_start_cold, lab.cold_command(path), inputs, lab.seconds))


def bare_rate(lab: Lab, path: Path) -> float:
    program = lab.built(path)
    limits = program.allowed(LIMITS)
    jobs = [Job(board) for board in _boards()]
    return _on_each_core(partial(_feed, plan_for(program, limits), limits, jobs, lab.seconds))


@cache
def _boards() -> list[bytes]:
    """Boards of the families that `stress` uses, in its proportions."""
    turns = [family for family in FAMILIES for _ in range(family.weight)]
    return [turns[seed % len(turns)].generate(Rng(seed)).encode() for seed in range(_BOARDS)]


def _on_each_core(rate: Callable[[], float]) -> float:
    with ProcessPoolExecutor(CORES, multiprocessing.get_context("fork")) as pool:
        return sum(future.result() for future in [pool.submit(rate) for _ in range(CORES)])


def _start_cold(command: tuple[str, ...], inputs: Sequence[Path], seconds: float) -> float:
    discard = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
    files = itertools.cycle(inputs)

    def start_one() -> int:
        streams = [(os.POSIX_SPAWN_OPEN, 0, next(files), os.O_RDONLY, 0), discard]
        pid = os.posix_spawn(command[0], command, ENVIRONMENT, file_actions=streams)
        if os.waitpid(pid, 0)[1]:
            raise MeasurementFailed(f"{command[0]} failed in a cold run")
        return 1

    return _steady_rate(start_one, seconds)


def _feed(plan: Plan, limits: Limits, jobs: Sequence[Job], seconds: float) -> float:
    batches = itertools.cycle(jobs[start : start + _BATCH] for start in range(0, _BOARDS, _BATCH))
    with closing(WarmRunner(plan, limits)) as runner:

        def run_batch() -> int:
            runs = runner.run(next(batches))
            if any(run.status for run in runs):
                raise MeasurementFailed(f"{plan.command[0]} failed in a warm run")
            return len(runs)

        return _steady_rate(run_batch, seconds)


def _steady_rate(step: Callable[[], int], seconds: float) -> float:
    """`step` returns how many cases it ran. The first, which starts things up, does not count."""
    step()
    began, cases = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - began) < seconds:
        cases += step()
    return cases / elapsed
