"""Runs a solution against an interactor, and decides the verdict from how both ended."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harness.errors import CheckerFault, PartTooSlow, ProblemFault
from harness.execution.conversation import Ending, Role, converse
from harness.execution.runner import Runner
from harness.execution.server import Refused
from harness.judging.parts.conventions import CONVENTIONS
from harness.judging.parts.programs import PartRunners
from harness.judging.parts.rulings import Ruling, Scored, has_crashed, ruling_of
from harness.judging.parts.solvers import Answer, limits_within
from harness.problem.model import ProgramPart
from harness.results.dialogue import Dialogue
from harness.results.verdict import Run, Verdict, verdict_of
from harness.settings.limits import Limits

_QUOTED_LINES = 6
"""How many of the dialogue's last lines an error shows."""
_START_SECONDS = 1
"""Added to a reference's time in `within`, as each dialogue starts new processes."""


class Interaction(NamedTuple):
    """One program's dialogue with the interactor on one input, and its verdict."""

    run: Run
    verdict: Verdict
    reason: str | None
    dialogue: Dialogue
    result: bytes = b""
    """What a testlib interactor has written for the checker, which may still refuse it."""


@dataclass(frozen=True)
class Interactor:
    """A program that reads a case from a file, talks to a solution, and rules on it."""

    part: ProgramPart
    runners: PartRunners
    arguments: tuple[str, ...] | None = None
    """A case's own arguments, which replace the part's."""

    def judge(
        self,
        solution: Runner,
        input: bytes,
        answer: bytes | None,
        limits: Limits,
        stop_at: Limits | None = None,
    ) -> Interaction:
        """Runs the dialogue on one input, and returns its verdict.

        The first of these that applies decides: the interactor's own fault, which is raised; its
        refusal of what was said; the solution's limits; its crash; the interactor's ruling.
        """
        ending = self._converse(Role(solution.party, stop_at or limits), input, answer or b"")
        run = ending.solution
        dialogue = ending.dialogue
        verdict = verdict_of(run, limits)
        try:
            ruling = self._ruling(ending)
        except ProblemFault as fault:
            message = "\n".join([str(fault), *_crash_advice(ending), *_quoted_dialogue(dialogue)])
            raise CheckerFault(message, input) from None

        reason = ruling and _reason(ruling)
        # If the solution failed and so closed the interactor's input, a refusal may be only the
        # effect of that. The solution's own verdict then stands.
        if reason and (verdict is Verdict.AC or not ending.interactor_saw_end):
            dialogue = dialogue._replace(deadlocked=False, stalled=False)
            return Interaction(run, Verdict.WA, reason, dialogue)
        if verdict is not Verdict.AC:
            return Interaction(run, verdict, None, dialogue)
        return Interaction(run, verdict, reason, dialogue, self._path("output").read_bytes())

    def _converse(self, solution: Role, input: bytes, answer: bytes) -> Ending:
        for name, content in (("input", input), ("answer", answer), ("output", b"")):
            # Deleted first, as truncating a file makes some file systems wait for the disk.
            self._path(name).unlink(missing_ok=True)
            self._path(name).write_bytes(content)
        self._path("feedback").mkdir(exist_ok=True)
        for stale in filter(Path.is_file, self._path("feedback").iterdir()):
            stale.unlink()

        names = CONVENTIONS[self.part.convention].interactor_files
        paths = []
        for name in names:
            suffix = "/" if name == "feedback" else ""
            paths.append(f"{self._path(name)}{suffix}")
        runner = self.runners[self.part]
        if self.arguments is None:
            arguments = self.part.arguments
        else:
            arguments = self.arguments
        interactor = Role(runner.party, runner.limits, (*paths, *arguments))
        try:
            return converse(solution, interactor, self._settles_verdict)
        except Refused as reason:
            if runner.party.was_refused:
                path = self.part.path
                raise ProblemFault(f"the interactor {path} cannot be started: {reason}") from None
            raise

    def _settles_verdict(self, run: Run) -> bool:
        """Whether the interactor's run has settled the verdict: it neither accepted nor scored."""
        convention = CONVENTIONS[self.part.convention]
        gives_points = convention.points and convention.points.search(run.stderr)
        return run.status != convention.accepted and not gives_points

    def _ruling(self, ending: Ending) -> Ruling | None:
        """Returns the interactor's ruling, or None if it broke down only because the solution did.

        Few interactors expect their input to end early.
        """
        run = ending.interactor
        limits = self.runners[self.part].limits
        verdict = verdict_of(run, limits)
        crashed_at_end_of_input = ending.interactor_saw_end and has_crashed(run)
        if ending.solution_failed_first and (verdict.is_costly or crashed_at_end_of_input):
            return None
        if verdict.is_costly:
            resource = "time" if verdict is Verdict.TLE else "memory"
            raise ProblemFault(f"the interactor {self.part.name} ran out of {resource}")
        return ruling_of(self.part, "interactor", run, self._path("feedback"))

    def _path(self, name: str) -> Path:
        return self.runners.folder / f"interactor-{name}"


@dataclass(frozen=True)
class InteractiveSolver:
    """A reference of an interactive problem. Its answer is the interactor's result for it."""

    interactor: Interactor
    runner: Runner

    def __call__(self, inputs: Sequence[bytes], cold: bool) -> list[bytes]:
        return [self._solve(input, self.runner.limits) for input in inputs]

    def within(
        self, inputs: Sequence[bytes], seconds: float, deadline: float = math.inf
    ) -> Iterator[Answer | ProblemFault]:
        for input in inputs:
            limits = limits_within(self.runner.limits, seconds + _START_SECONDS, deadline)
            began = time.monotonic()
            try:
                yield Answer(self._solve(input, limits), time.monotonic() - began)
            except PartTooSlow as fault:
                yield fault

    def _solve(self, input: bytes, limits: Limits) -> bytes:
        who = f"the reference {self.runner.program.source.path.name}"
        try:
            interaction = self.interactor.judge(self.runner, input, None, limits)
        except Refused as reason:
            raise ProblemFault(f"{who} cannot be started: {reason}") from None
        if interaction.verdict is Verdict.AC:
            return interaction.result
        if interaction.verdict is Verdict.TLE and not interaction.dialogue.deadlocked:
            raise PartTooSlow(f"{who} did not finish within {limits.cpu_seconds:g} s", input)
        if interaction.dialogue.deadlocked:
            why = "each waits for the other"
        else:
            why = interaction.verdict.meaning
        message = f"{who} fails with the interactor {self.interactor.part.name}: "
        raise ProblemFault(
            "\n".join(
                [message + (interaction.reason or why), *_quoted_dialogue(interaction.dialogue)]
            ),
            input,
        )


def _reason(ruling: Ruling) -> str | None:
    """Returns why a ruling is short of full marks, or None if it is not.

    Unlike a checker, an interactor cannot be run on the answer to learn what full marks are. So the
    scale is taken to end at 1 or at 100.
    """
    points = ruling.points
    if points is None:
        if ruling.accepted:
            return None
        return ruling.reason
    if ruling.accepted and not ruling.is_share:
        return Scored("", 1, reported=points)  # From score.txt; `on_scale` converts it.

    if ruling.is_share or points <= 1:
        full_marks = 1
    else:
        full_marks = 100
    if points >= full_marks:
        return None
    if ruling.accepted:
        return Scored("", points / full_marks)
    return Scored(f"only {points:g} of {full_marks}: {ruling.reason}", points / full_marks)


def _crash_advice(ending: Ending) -> list[str]:
    if ending.interactor.timed_out or not has_crashed(ending.interactor):
        return []
    return ["it must refuse, and not crash, if a solution prints nonsense or ends too soon"]


def _quoted_dialogue(dialogue: Dialogue) -> list[str]:
    lines = [*dialogue.shown(_QUOTED_LINES)]
    if not lines:
        return []
    return ["the dialogue (< to the solution, > from it):", *lines]
