"""Generators and validators that are programs, in the roles of roles.py."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness.errors import ProblemFault
from harness.execution.server import Job
from harness.hooks import InvalidInput
from harness.judging.parts.conventions import CONVENTIONS
from harness.judging.parts.programs import PartRunners, run_part
from harness.judging.parts.rulings import has_own_bug, reason_line
from harness.problem.model import ProgramPart
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import MB

_PLACE = re.compile(r"(\d+):\d+ ")
"""The "line:column " with which a validator's message may start."""


@dataclass(frozen=True)
class _Program:
    part: ProgramPart
    runners: PartRunners


class ProgramGenerator(_Program):
    """A program that prints an input for the seed in its last argument, or on standard input."""

    def __call__(self, seeds: Sequence[int]) -> list[bytes]:
        if self.part.seed_on_stdin:
            jobs = [Job(b"%d" % seed, self.part.arguments) for seed in seeds]
        else:
            jobs = [Job(b"", (*self.part.arguments, str(seed))) for seed in seeds]
        return [run.stdout for run in run_part(self.runners[self.part], "generator", jobs)]

    def unseeded(self) -> bytes:
        """Returns what the program prints with only its own arguments, and no seed."""
        job = Job(b"", self.part.arguments)
        return next(run_part(self.runners[self.part], "generator", [job], cold=True)).stdout


class ProgramValidator(_Program):
    """A program whose exit code says whether its input is valid."""

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[InvalidInput | None]:
        convention = CONVENTIONS[self.part.convention]
        valid_exits = convention.valid
        # 0 is always let through, so that `_refusal` can explain it where it is not valid.
        exits = (0, *convention.valid, *convention.invalid)
        jobs = [Job(input, self.part.arguments) for input in inputs]
        runs = run_part(self.runners[self.part], "validator", jobs, cold, exits, valid_exits)
        return [None if run.status in valid_exits else self._refusal(run) for run in runs]

    def seems_valid(self, input: bytes) -> bool:
        runner = self.runners[self.part]
        # An edited input may have a huge number where a count belongs, which can keep a validator
        # busy for long. So it gets one second, and one more for each MB.
        seconds = 1 + len(input) / MB
        limits = runner.limits.with_time(min(runner.limits.cpu_seconds, seconds))
        run = next(runner.quick([Job(input, self.part.arguments)], limits))
        ended = verdict_of(run, limits) in (Verdict.AC, Verdict.RE)
        return ended and run.status in CONVENTIONS[self.part.convention].valid

    def _refusal(self, run: Run) -> InvalidInput:
        """Returns the rule that a run objects to, or raises ProblemFault for the validator's bug.

        A crash usually counts as a refusal, as validators often let `int()` or `assert` fail. But
        no input causes a NameError.
        """
        name = self.part.name
        message = reason_line(run)
        if run.status == 0:
            raise ProblemFault(f"the validator {name} exited with 0; in a package, 42 means valid")
        if has_own_bug(run):
            raise ProblemFault(f"the validator {name} crashed: {message}")
        if place := _PLACE.match(message):
            return InvalidInput(f"{name} says: {message[place.end() :]}", int(place[1]))
        return InvalidInput(f"{name} says: {message}")
