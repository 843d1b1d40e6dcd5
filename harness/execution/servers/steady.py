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

# Lets many cases share a process: see `hosted` in ../generator_host.py.
RESTORABLE = True

_CLOCKS = ("time", "perf_counter", "monotonic")
# The fake clocks start here, plus an offset for the seed.
_EPOCH_NS = 10**18


class Source:
    """Stands in for the system's randomness and for its clocks, in one case."""

    def __init__(self) -> None:
        self.begin("0")

    def begin(self, seed: str, overrides: bool = False) -> None:
        """Starts a case. With `overrides`, `seed` is also mixed into the generator's own seeds."""
        self._seed, self._uses, self._overrides = seed, itertools.count(), overrides
        # Every unit differs from seed to seed. Time passes with each look, so that waits do end.
        self._ticks = itertools.count(_EPOCH_NS + int(seed) * 1_001_001_001, 100_003)

    def install(self) -> None:
        """Patches the seeding of `random`, and the clocks of `time`, to draw on this object."""
        real_seed = random.Random.seed

        def seed(generator: random.Random, a: str | None = None, version: int = 2) -> None:
            if a is None:
                a = f"{self._seed}/{next(self._uses)}"
            elif self._overrides:
                a = f"{self._seed}:{a}"
            real_seed(generator, a, version)

        setattr(random.Random, "seed", seed)  # noqa: B010
        vars(random)["seed"] = vars(random)["seed"].__self__.seed
        for name in _CLOCKS:
            vars(time)[name] = lambda: next(self._ticks) / 1e9
            vars(time)[f"{name}_ns"] = lambda: next(self._ticks)


def main(code: types.CodeType) -> None:
    """Runs the generator under the seed that is its last argument."""
    _source.begin(sys.argv[-1])
    _run(code)


def main_with_seed_on_stdin(code: types.CodeType) -> None:
    """Runs the generator under a seed from standard input, which overrides its own."""
    seed = sys.stdin.read()
    _source.begin(seed or "0", overrides=bool(seed))
    _run(code)


def _run(code: types.CodeType) -> None:
    random.seed()
    try:
        exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
    except Exception as error:
        # The traceback is shown without our own frame.
        theirs = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(theirs), theirs)
        sys.exit(1)


_source = Source()
if __package__ == "":  # As a host. Doing it once leaves the library the same from case to case.
    _source.install()
