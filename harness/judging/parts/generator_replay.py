"""Reruns a generator with its random choices recorded or dictated, so that they can be edited.

A program runs in a warm process of its own, under `inputs/choices/guest.py`, which replaces its
`random` module. A hook runs in this process, with a `_ReplayedRng`.
"""

import json
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator, MutableSequence, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from harness.errors import PartTooSlow, ProblemFault
from harness.execution.build import build
from harness.execution.builder import Builder
from harness.execution.generator_host import hosted, uses_random
from harness.execution.runner import Runnable, Runner
from harness.execution.server import Job
from harness.inputs.choices import guest
from harness.inputs.choices.recording import Choice, Hung, Orders, Recording, Replay
from harness.judging.cases.stream import SEEDS
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.parts.hook_calls import from_hook, guarded
from harness.problem.model import HookPart, Part
from harness.results.verdict import Verdict, verdict_of
from harness.rng import Rng
from harness.system.folders import scratch_folder

T = TypeVar("T")

# Edited choices can make a generator loop for ever, so each replay has a short time limit.
_LEAST_PATIENCE_SECONDS = 0.1
_REPLAY_TIME_FACTOR = 5
"""A program's replay gets this multiple of the time that its recording took."""
_HOOK_PATIENCE_SECONDS = 0.5
_SECONDS_PER_CHOICE = 1e-4
"""Added to either limit for each choice that the replay may make."""

_OTHER_SEEDS = 3
"""How many other seeds are tried, `_SEED_STRIDE` apart, to see which seedings vary."""
_SEED_STRIDE = 387_420_491


@contextmanager
def replaying(built: BuiltProblem, part: Part, seed: int) -> Iterator[Replay | None]:
    """Opens a replay of `part` on `seed`. Gives None if the generator cannot be replayed."""
    if isinstance(part, HookPart):
        yield partial(_replay_hook, part, seed)
        return
    runnable = built.runnables[part]
    source = runnable.program.source
    if part.seed_on_stdin or not uses_random(source):
        yield None
        return
    source = hosted(source, Path(guest.__file__))
    with scratch_folder(built.scratch) as scratch:
        program = build(source, runnable.program.options, Builder(scratch))
        warm = runnable.plan is not None
        with closing(Runner(Runnable.prepare(program, runnable.limits, warm))) as runner:
            replay = _ProgramReplay(runner, scratch / "report.json", part.arguments, seed)
            yield replay if replay.survey() else None


class _Report(NamedTuple):
    """What the hosted generator reported of one run."""

    recording: Recording | None
    seeds: dict[int, set[str]]
    """The values that `random` was seeded with, by call site."""
    cpu_seconds: float


class _ProgramReplay:
    """The `Replay` of a generator program. Call `survey` before using it."""

    def __init__(self, runner: Runner, report: Path, arguments: Sequence[str], seed: int) -> None:
        self._arguments = arguments
        self._runner = runner
        self._report = report
        self._seed = seed
        self._free_sites: list[int] | None = None
        """The call sites whose seed varies by case. Only their random numbers count as choices."""
        self._patience_seconds = runner.limits.cpu_seconds

    def __call__(self, orders: Orders) -> Recording | None:
        report = self._run(orders, self._seed)
        return report.recording if report else None

    def survey(self) -> bool:
        """Finds the seedings that vary between cases. Returns False if nothing can be replayed."""
        try:
            report = self._run(Orders(None), self._seed)
            if report is None:
                return False
            free_sites = self._varying_sites(report.seeds)
            self._free_sites = sorted(free_sites)
            if free_sites != report.seeds.keys():
                # Numbers from a constant seed are not choices, so record again without them.
                report = self._run(Orders(None), self._seed)
                if report is None:
                    return False
        except Hung:
            return False
        self._patience_seconds = max(
            _LEAST_PATIENCE_SECONDS, _REPLAY_TIME_FACTOR * report.cpu_seconds
        )
        # If the seed is the only choice, a replay has nothing else to edit.
        return report.recording is None or report.recording.sites.keys() != {guest.SEED_SITE}

    def _varying_sites(self, seeds: dict[int, set[str]]) -> set[int]:
        """Returns the call sites that seed `random` differently when the case's seed changes."""
        varying_sites: set[int] = set()
        for step in range(1, 1 + _OTHER_SEEDS):
            if varying_sites == seeds.keys():
                break
            other_seed = (self._seed + step * _SEED_STRIDE) % SEEDS
            report = self._run(Orders(None), other_seed)
            if report:
                common_sites = seeds.keys() & report.seeds.keys()
                varying_sites |= {
                    site for site in common_sites if seeds[site].isdisjoint(report.seeds[site])
                }
        return varying_sites

    def _run(self, orders: Orders, seed: int) -> _Report | None:
        """Runs the generator once. Returns None if it fails, and raises Hung if it times out."""
        patience_seconds = self._patience_seconds + _SECONDS_PER_CHOICE * orders.most_choices
        message = {
            **orders._asdict(),
            "script": None if orders.script is None else list(orders.script.items()),
            "arguments": self._arguments,
            "seed": seed,
            "seeds": SEEDS,
            "free_sites": self._free_sites,
            "cpu_seconds": patience_seconds,
            "report": str(self._report),
        }

        self._report.unlink(missing_ok=True)
        limits = self._runner.limits
        # The guest stops a busy loop itself, by SIGPROF, which keeps the warm server alive. This
        # looser wall limit is for a generator that hangs without using the CPU.
        wall_seconds = 1 + 4 * patience_seconds
        limits = limits.with_time(limits.cpu_seconds, wall_seconds)
        with _numbers_of_any_length():
            job = Job(json.dumps(message).encode())
        (run,) = self._runner.quick([job], limits)
        if run.timed_out or run.status == -signal.SIGPROF:
            raise Hung

        try:
            with _numbers_of_any_length():
                choices, seedings, refused = json.loads(self._report.read_bytes())
        except (OSError, ValueError):
            return None
        # `choices` is None if the generator was stopped for making too many, which is no crash.
        if refused or (choices is not None and verdict_of(run, limits) is not Verdict.AC):
            return None

        seeds = defaultdict(set)
        for site, value in seedings:
            seeds[site].add(value)
        recording = None
        if choices:
            recording = Recording([*map(Choice._make, choices)], run.stdout)
        return _Report(recording, seeds, run.cpu_seconds)


@contextmanager
def _numbers_of_any_length() -> Iterator[None]:
    """Lifts Python's limit of 4,300 digits, which a generator's numbers may exceed."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


def _replay_hook(part: HookPart, seed: int, orders: Orders) -> Recording | None:
    tape = guest.Tape(*orders)
    tape.floor = sys._getframe()  # Keeps our own callers out of the hook's call sites.
    patience_seconds = _HOOK_PATIENCE_SECONDS + _SECONDS_PER_CHOICE * orders.most_choices
    try:
        with guarded(part.name, None, patience_seconds):
            output = from_hook(part.function(_ReplayedRng(tape, Rng(seed))))
    except PartTooSlow:
        raise Hung from None
    except (ProblemFault, guest.Overrun):
        return None
    if tape.overrun:
        return None
    return Recording([*map(Choice._make, tape.choices)], output)


class _ReplayedRng(Rng):
    """An Rng that passes each draw through a tape, which records it and may replace it."""

    def __init__(self, tape: guest.Tape, plain: Rng) -> None:
        self._tape = tape
        self._plain = plain
        self.random = lambda: tape.fraction(plain.random())

    def randint(self, low: int, high: int) -> int:
        return self._tape.number(low, high, self._plain.randint(low, high))

    def choice(self, items: Sequence[T]) -> T:
        return items[self._tape.number(0, len(items) - 1, self._plain.choice(range(len(items))))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        pool = list(items)
        naturals = self._plain.sample(range(len(pool)), count)
        return [pool[index] for index in self._tape.indices(len(pool), naturals, distinct=True)]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        natural = list(range(len(items)))
        self._plain.shuffle(natural)
        self._tape.shuffle(items, natural)
