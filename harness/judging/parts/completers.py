"""Completers, as programs and as hooks: the role `Complete` of roles.py.

A completer gets an input that obeys the spec, and gives it back with a field computed or a solution
planted. Its seed follows from that input, so a case is still a function of its family and seed.
"""

import zlib
from dataclasses import dataclass

from harness.errors import Refusal
from harness.execution.runner import Runner
from harness.execution.server import Job
from harness.hooks import InvalidInput
from harness.inputs.normalize import as_a_judge_gives
from harness.judging.parts.hook_calls import from_hook, guarded, to_hook
from harness.judging.parts.programs import run_part
from harness.judging.parts.refusals import ILLEGAL_EXIT, hook_refusal
from harness.problem.model import HookPart
from harness.results.verdict import Verdict, verdict_of
from harness.rng import Rng
from harness.settings.limits import MB

_SEEDS = 10**9
_LEAST_SECONDS = 1
_SECONDS_PER_MB = 2
"""`try_complete` waits `_LEAST_SECONDS`, plus this for each MB of input.

Its input can be dropped at no loss, so a slow run is not worth the full time limit.
"""


@dataclass(frozen=True)
class ProgramCompleter:
    """A program that reads a case, and prints it completed."""

    runner: Runner

    def __call__(self, input: bytes) -> bytes:
        (run,) = run_part(self.runner, "completer", [_job(input)])
        return as_a_judge_gives(run.stdout)

    def try_complete(self, input: bytes) -> bytes | None:
        seconds = _LEAST_SECONDS + _SECONDS_PER_MB * len(input) / MB
        limits = self.runner.limits.with_time(min(self.runner.limits.cpu_seconds, seconds))
        run = next(self.runner.quick([_job(input)], limits))
        verdict = verdict_of(run, limits)
        if verdict is Verdict.AC:
            return as_a_judge_gives(run.stdout)
        if verdict.is_blow_up or run.status == ILLEGAL_EXIT:
            return None
        return self(input)  # Raises, with the evidence of its crash.


@dataclass(frozen=True)
class HookCompleter:
    """A function from an input and an Rng to the completed input. It may raise InvalidInput."""

    part: HookPart

    def __call__(self, input: bytes) -> bytes:
        who = f"the completer {self.part.name}"
        with guarded(who, input):
            try:
                completed = self.part.function(to_hook(input), Rng(_seed(input)))
                return as_a_judge_gives(from_hook(completed))
            except InvalidInput as objection:
                rule = objection.rule
        # Raised outside the block, which would report it as a crash of the hook.
        raise hook_refusal(who, input, rule)

    def try_complete(self, input: bytes) -> bytes | None:
        try:
            return self(input)
        except Refusal:
            return None


def _seed(input: bytes) -> int:
    return zlib.crc32(input) % _SEEDS


def _job(input: bytes) -> Job:
    return Job(input, (str(_seed(input)),))
