"""References, as programs and as hooks, in the role `Solve` of parts.py."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.errors import PartTooSlow, ProblemFault
from harness.execution.runner import Runner
from harness.execution.server import Job
from harness.judging.hook_calls import from_hook, guarded, to_hook
from harness.judging.programs import run_part
from harness.limits import Limits
from harness.problem.model import HookPart
from harness.verdict import Verdict, verdict_of


@dataclass(frozen=True)
class HookSolver:
    """A function from an input to its answer."""

    part: HookPart
    seconds: float

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[bytes]:
        return self._solve(inputs, self.seconds)

    def within(self, inputs: Sequence[bytes], seconds: float) -> Iterator[bytes | ProblemFault]:
        for input in inputs:
            try:
                yield self._solve([input], seconds)[0]
            except ProblemFault as fault:
                yield fault

    def _solve(self, inputs: Sequence[bytes], seconds: float) -> list[bytes]:
        answers = []
        with guarded(f"the reference {self.part.name}", None, seconds) as call:
            for call.input in inputs:
                answers.append(from_hook(self.part.function(to_hook(call.input))))
        return answers


@dataclass
class ProgramSolver:
    """A program that prints the answer to its input."""

    runner: Runner
    start_seconds: float = 0.4
    """What its fastest run took. An interpreter's start must not count as being slow."""

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[bytes]:
        return [run.stdout for run in run_part(self.runner, "reference", [*map(Job, inputs)], cold)]

    def within(self, inputs: Sequence[bytes], seconds: float) -> Iterator[bytes | ProblemFault]:
        real = self.runner.limits
        limits = real.with_time(
            min(seconds + 2 * self.start_seconds, real.cpu_seconds), real.wall_seconds
        )
        runs = self.runner.quick([*map(Job, inputs)], limits)
        for input, run in zip(inputs, runs, strict=True):
            verdict = verdict_of(run, limits)
            self.start_seconds = min(self.start_seconds, run.cpu_seconds)
            yield run.stdout if verdict is Verdict.AC else self._fault(input, verdict, limits)

    def _fault(self, input: bytes, verdict: Verdict, limits: Limits) -> ProblemFault:
        who = f"the reference {self.runner.program.source.path.name}"
        if verdict is not Verdict.TLE:
            return ProblemFault(f"{who} failed: {verdict.meaning}", input)
        return PartTooSlow(f"{who} did not finish within {limits.cpu_seconds:g} s", input)
