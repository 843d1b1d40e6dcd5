"""References, as programs and as hooks: the role `Solve` of roles.py."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.errors import PartTooSlow, ProblemFault
from harness.execution.runner import Runner
from harness.execution.server import Job
from harness.hooks import InvalidInput
from harness.judging.parts.hook_calls import from_hook, guarded, to_hook
from harness.judging.parts.programs import run_part
from harness.judging.parts.refusals import ILLEGAL_EXIT, hook_refusal, refusal
from harness.problem.model import HookPart
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import Limits

_SLEEP_SECONDS = 0.3
"""Under a deadline, the wall limit is this plus twice the CPU limit.

That stops a reference that waits without using the CPU, before it takes all the time that is left.
"""
_LEAST_SECONDS = 0.01
"""The shortest limit that a run gets, even if the deadline has passed."""


class Answer(NamedTuple):
    """What a reference printed, and how long that took."""

    output: bytes
    seconds: float


def limits_within(real: Limits, cpu_seconds: float, deadline: float) -> Limits:
    """Returns a reference's limits, lowered to `cpu_seconds` and to the monotonic `deadline`.

    With no deadline the wall limit stays as it is, so that a busy machine costs no answers.
    """
    cpu_seconds = min(cpu_seconds, real.cpu_seconds)
    wall_seconds = real.wall_seconds
    if deadline < math.inf:
        seconds_left = max(deadline - time.monotonic(), _LEAST_SECONDS)
        wall_seconds = min(_SLEEP_SECONDS + 2 * cpu_seconds, seconds_left)
    return real.with_time(min(cpu_seconds, wall_seconds), wall_seconds)


@dataclass(frozen=True)
class HookSolver:
    """A function from an input to its answer."""

    part: HookPart
    seconds: float

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[bytes]:
        return self._solve(inputs, self.seconds)

    def within(
        self, inputs: Sequence[bytes], seconds: float, deadline: float = math.inf
    ) -> Iterator[Answer | ProblemFault]:
        for input in inputs:
            began = time.monotonic()
            allowed_seconds = max(min(seconds, deadline - began), _LEAST_SECONDS)
            try:
                (output,) = self._solve([input], allowed_seconds)
            except ProblemFault as fault:
                yield fault
            else:
                yield Answer(output, time.monotonic() - began)

    def _solve(self, inputs: Sequence[bytes], seconds: float) -> list[bytes]:
        who = f"the reference {self.part.name}"
        answers = []
        with guarded(who, None, seconds) as call:
            try:
                # Assigning to `call.input` lets an error name the input that caused it.
                for call.input in inputs:
                    answers.append(from_hook(self.part.function(to_hook(call.input))))
                return answers
            except InvalidInput as objection:
                rule = objection.rule
        # Raised outside the block, which would report it as a crash of the hook.
        raise hook_refusal(who, call.input, rule)


@dataclass
class ProgramSolver:
    """A program that prints the answer to its input."""

    runner: Runner
    start_seconds: float = 0.4
    """Its start-up time, estimated by its fastest run.

    `within` adds twice this to its limit, so that an interpreter's start does not count as slow.
    """

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[bytes]:
        return [run.stdout for run in run_part(self.runner, "reference", [*map(Job, inputs)], cold)]

    def within(
        self, inputs: Sequence[bytes], seconds: float, deadline: float = math.inf
    ) -> Iterator[Answer | ProblemFault]:
        limits = limits_within(self.runner.limits, seconds + 2 * self.start_seconds, deadline)
        runs = self.runner.quick([*map(Job, inputs)], limits)
        for input, run in zip(inputs, runs, strict=True):
            verdict = verdict_of(run, limits)
            if not run.timed_out:
                self.start_seconds = min(self.start_seconds, run.cpu_seconds)
            if verdict is Verdict.AC:
                yield Answer(run.stdout, run.cpu_seconds)
            else:
                yield self._fault(input, run, limits)

    def _fault(self, input: bytes, run: Run, limits: Limits) -> ProblemFault:
        who = f"the reference {self.runner.program.source.path.name}"
        verdict = verdict_of(run, limits)
        if verdict is Verdict.RE and run.status == ILLEGAL_EXIT:
            return refusal(who, input)
        if verdict is not Verdict.TLE:
            return ProblemFault(f"{who} failed: {verdict.meaning}", input)
        return PartTooSlow(f"{who} did not finish within {limits.cpu_seconds:g} s", input)
