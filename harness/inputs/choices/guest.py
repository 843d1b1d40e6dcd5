"""Runs a Python generator with `random` under our control, and reports the choices that it made.

The orders come as JSON on stdin, and the report goes to a file that they name. The generator's
code is not changed, and each call gets a value that the real `random` could have returned.

This file runs on the user's Python, 3.8 or later, and so imports nothing of ours.
"""

from __future__ import annotations

import _thread
import io
import itertools
import json
import random
import signal
import sys
import types
from typing import Any, Iterator, Sequence  # noqa: UP035

NUMBER, FRACTION, RANK = range(3)  # The kinds of choice: integer, `random()`, place in a shuffle.
SEED_SITE = 0  # The site of the seed that the generator gets as an argument.
_WHOLE = 1 << 53  # A fraction is recorded as an integer over this, the precision of a float.
_DEEPEST_FRAMES = 64  # The most callers that tell one site from another.


class Overrun(BaseException):
    """Raised when the generator wants too many choices, most often in a loop that cannot end."""


class Tape:
    """Hands out choices, and records them as (site, kind, low, high, value, place in its call).

    A site is a place in the generator's code, with its callers. Each has its own queue in
    `script`, so a shorter list in one place does not shift the choices of another. Without a
    script, each choice is the `natural` one. Past the end of a queue, values are made up from
    `salt`; if `spread` is not 0, most sites then stay that close to their simplest value.
    """

    def __init__(
        self, script: dict[int, list[int]] | None, most_choices: int, salt: int = 0, spread: int = 0
    ) -> None:
        self.choices: list[tuple[int, int, int, int, int, int]] = []
        self.overrun = False
        self.floor: types.FrameType | None = None
        """The frame that calls the generator. It and its callers are no part of a site."""
        self._scripted = script is not None
        self._queues: dict[int, Iterator[int]] = {s: iter(q) for s, q in (script or {}).items()}
        self._most_choices = most_choices
        self._dice = _Plain(salt)
        self._spread = spread
        self._moods: dict[int, float] = {}
        self._sites: dict[tuple[tuple[int, int], ...], int] = {}

    def number(self, low: int, high: int, natural: int, site: int | None = None) -> int:
        """Returns the next integer. `natural` is the one that the real `random` would give."""
        if site is None:
            site = self.site()
        value = min(high, max(low, self._next(site, NUMBER, low, high, natural)))
        self.choices.append((site, NUMBER, low, high, value, 0))
        return value

    def fraction(self, natural: float) -> float:
        site, high = self.site(), _WHOLE - 1
        value = min(high, max(0, self._next(site, FRACTION, 0, high, int(natural * _WHOLE))))
        self.choices.append((site, FRACTION, 0, high, value, 0))
        return value / _WHOLE

    def indices(self, size: int, naturals: Sequence[int], distinct: bool) -> list[int]:
        """Returns an index below `size` for each of `naturals`, all different if `distinct`."""
        site, values = self.site(), []
        after: dict[int, int] = {}  # For an index that is taken: where to look for a free one.
        for place, natural in enumerate(naturals):
            value = min(size - 1, max(0, self._next(site, NUMBER, 0, size - 1, natural)))
            passed = []
            while value in after:
                passed.append(value)
                value = after[value]
            if distinct:
                after.update(dict.fromkeys((*passed, value), (value + 1) % size))
            values.append(value)
            self.choices.append((site, NUMBER, 0, size - 1, value, place))
        return values

    def shuffle(self, items: Any, natural: Sequence[int]) -> None:
        """Shuffles by giving each item a rank, so that deleting one keeps the others' order."""
        site, high = self.site(), len(items) - 1
        keys = [self._next(site, RANK, 0, high, rank) for rank in _sorting(natural)]
        order = _sorting(keys)
        self.choices += [(site, RANK, 0, high, rank, at) for at, rank in enumerate(_sorting(order))]
        for position, item in enumerate([items[index] for index in order]):
            items[position] = item

    def site(self) -> int:
        """Returns an identifier of the calling site: a hash of the positions on its stack."""
        frames: dict[int, types.FrameType] = {}
        frame: types.FrameType | None = sys._getframe(2)
        for _ in range(_DEEPEST_FRAMES):
            if frame is None or frame is self.floor:
                break
            frames.setdefault(id(frame.f_code), frame)  # All depths of a recursion are one site.
            frame = frame.f_back
        key = tuple([(code, frame.f_lasti) for code, frame in frames.items()])
        if key not in self._sites:
            self._sites[key] = hash(repr([*map(_position, frames.values())]))
        return self._sites[key]

    def _next(self, site: int, kind: int, low: int, high: int, natural: int) -> int:
        self._most_choices -= 1
        if self._most_choices < 0:
            self.overrun = True
            raise Overrun
        if not self._scripted:
            return natural
        value = next(self._queues[site], None) if site in self._queues else None
        if value is None:
            return self._made_up(site, kind, low, high)
        return value

    def _made_up(self, site: int, kind: int, low: int, high: int) -> int:
        """Draws a value that the script lacks. Each site's `mood` fixes how its values spread."""
        dice, spread = self._dice, self._spread
        mood = self._moods.setdefault(site, dice.random())
        if not spread or kind == RANK or mood < (0.6 if kind == FRACTION else 0.2):
            return dice.randint(low, high)
        if kind == FRACTION:
            return dice.randint(low, high) >> int(20 * (1 - mood))
        centre = high if mood < 0.27 else min(high, max(low, 0))
        return dice.randint(max(low, centre - spread), min(high, centre + spread))


def _sorting(keys: Sequence[int]) -> list[int]:
    """Returns the indices that sort the keys. Of a permutation, that is its inverse."""
    return sorted(range(len(keys)), key=keys.__getitem__)


def _position(frame: types.FrameType) -> object:
    code, at = frame.f_code, frame.f_lasti
    if not hasattr(code, "co_positions") or frame.f_globals is globals():
        return code.co_name, code.co_firstlineno, at
    # From 3.11 on, the instruction that makes a call changes as the interpreter warms up.
    return code.co_name, next(itertools.islice(code.co_positions(), at // 2, None))


_Plain = random.Random


class Replayed(random.Random):
    """A `Random` that takes its values from the tape, once a real one has checked each call."""

    tape: Tape
    free_sites: list[int] | None
    """The sites whose seed differs from case to case. Numbers from other seeds are constants."""
    seeds: list[tuple[int, str]]
    openings: list[tuple[str, int]]
    """For each seeded stream in use: its seed, and the index of its first choice."""
    refused = False

    def __init_subclass__(cls) -> None:
        Replayed.refused = True

    def getstate(self) -> Any:
        Replayed.refused = True  # It means to draw the same numbers twice.
        return self._plain.getstate()

    def setstate(self, state: Any) -> None:
        Replayed.refused = True
        self._plain.setstate(state)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._plain: random.Random = _Plain(0)
        self._plain.seed(a, version)
        self.gauss_next = None
        self._unused_seed = None
        self._tape = self.tape
        if a is not None:
            site = self.tape.site()
            self.seeds.append((site, repr(a)))
            if self.free_sites is None or site in self.free_sites:
                self._unused_seed = repr(a)
            else:
                self._tape = Tape(None, sys.maxsize)

    def _use(self) -> Tape:
        if self._unused_seed is not None:
            self.openings.append((self._unused_seed, len(self.tape.choices)))
            self._unused_seed = None
        return self._tape

    def random(self) -> float:
        return self._use().fraction(self._plain.random())

    def getrandbits(self, k: int) -> int:
        natural = self._plain.getrandbits(k)
        return self._use().number(0, (1 << k) - 1, natural)

    def randint(self, a: int, b: int) -> int:
        natural = self._plain.randint(a, b)
        return self._use().number(int(a), int(b), natural)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        natural = self._plain.randrange(start, stop, step)
        if stop is None:
            values = range(int(start))
        else:
            values = range(int(start), int(stop), int(step))
        if step == 1:
            return self._use().number(values[0], values[-1], natural)
        return values[self._use().number(0, values.index(values[-1]), values.index(natural))]

    def choice(self, seq: Any) -> Any:
        natural = self._plain.choice(range(len(seq)))
        return seq[self._use().number(0, len(seq) - 1, natural)]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        weights = None if weights is None else list(weights)
        possible: Sequence[int] = range(len(population))
        naturals = self._plain.choices(possible, weights, cum_weights=cum_weights, k=k)
        if cum_weights is not None:
            weights = [cum_weights[i] - (cum_weights[i - 1] if i else 0) for i in possible]
        if weights is not None:
            possible = [index for index in possible if weights[index] > 0]
            places = {index: place for place, index in enumerate(possible)}
            naturals = [places[index] for index in naturals]
        return [
            population[possible[i]] for i in self._use().indices(len(possible), naturals, False)
        ]

    def sample(self, population: Any, k: int, **counts: Any) -> list[Any]:
        if counts.get("counts") is not None:
            return super().sample(population, k, **counts)  # Which samples a range, through us.
        self._plain.sample(population, 0)
        if hasattr(population, "__getitem__"):
            pool = population
        else:
            pool = tuple(population)
        naturals = self._plain.sample(range(len(pool)), k)
        return [pool[index] for index in self._use().indices(len(pool), naturals, True)]

    def shuffle(self, x: Any) -> None:  # type: ignore[override, unused-ignore]
        natural = list(range(len(x)))
        self._plain.shuffle(natural)
        self._use().shuffle(x, natural)


def _has_twins(tape: Tape) -> bool:
    """Whether two streams begin alike from one seed, so the generator may need them to agree."""
    used = [(seed, at) for seed, at in Replayed.openings if at < len(tape.choices)]
    return len({(seed, tape.choices[at][1:4]) for seed, at in used}) < len(used)


def main(code: types.CodeType) -> None:
    """Runs the generator's code under the orders on stdin, and writes the report."""
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)  # A choice may be a number of any length.
    orders = json.loads(sys.stdin.buffer.read())
    script = None if orders["script"] is None else dict(orders["script"])
    tape = Replayed.tape = Tape(script, orders["most_choices"], orders["salt"], orders["spread"])
    tape.floor = sys._getframe()
    Replayed.free_sites, Replayed.seeds, Replayed.openings = orders["free_sites"], [], []

    shared = Replayed()
    methods = {name: getattr(shared, name) for name in random.__all__ if hasattr(shared, name)}
    vars(random).update(methods, Random=Replayed)

    # Some generators take their size from the seed itself, so that is a choice as well.
    seed = tape.number(0, orders["seeds"] - 1, orders["seed"], SEED_SITE)
    sys.argv[1:] = [*orders["arguments"], str(seed)]
    # Unlike the runner's time limit, this ends a hang without the loss of the warm server.
    signal.setitimer(signal.ITIMER_PROF, orders["cpu_seconds"])
    errors = io.BytesIO()
    sys.stderr = stderr = io.TextIOWrapper(errors, "utf-8", "replace", write_through=True)

    try:
        exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})
    except Overrun:
        pass  # The report says so, and a traceback takes time.
    finally:
        _await_threads()
        sys.stderr = sys.__stderr__
        # A crash in a thread leaves half a case, and yet the exit code 0.
        crashed = not tape.overrun and b"Traceback (most recent" in errors.getvalue()
        stderr.close()
        refused = Replayed.refused or crashed or _has_twins(tape)
        choices = None if tape.overrun else tape.choices
        with open(orders["report"], "wb") as report:
            report.write(json.dumps([choices, Replayed.seeds, refused]).encode())


def _await_threads() -> None:
    """Waits for the generator's threads. Those that recurse deeply use one, for its stack."""
    if _thread._count():
        threading = __import__("threading")  # Loaded beforehand, it would slow down each fork.
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
