"""Runs a Python generator that ignores its seed, so that the seed decides its output after all.

Such a generator seeds `random` from the system or from the clock. Here both follow from the seed.
This file runs on the user's Python, 3.8 or later, and so imports nothing of ours.
"""

from __future__ import annotations

import itertools
import random
import sys
import time
import types
from typing import Any

_CLOCKS = ("time", "perf_counter", "monotonic")
_EPOCH_NS = 10**18


def steady_random(seed: str) -> None:
    real_seed, uses = random.Random.seed, itertools.count()

    def seed_steadily(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, f"{seed}/{next(uses)}" if a is None else a, version)

    setattr(random.Random, "seed", seed_steadily)  # noqa: B010
    vars(random)["seed"] = vars(random)["seed"].__self__.seed
    random.seed()


def steady_clocks(seed: str) -> None:
    """Every unit differs from seed to seed. Time passes with each look, so that waits do end."""
    ticks = itertools.count(_EPOCH_NS + int(seed) * 1_001_001_001, 100_003)
    for name in _CLOCKS:
        vars(time).update({name: lambda: next(ticks) / 1e9, f"{name}_ns": lambda: next(ticks)})


def main(code: types.CodeType) -> None:
    steady_random(sys.argv[1])
    steady_clocks(sys.argv[1])
    try:
        exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
    except Exception as error:
        theirs = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(theirs), theirs)
        sys.exit(1)
