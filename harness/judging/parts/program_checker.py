"""A checker that is a program: the role `Check` of roles.py."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.errors import CheckerFault, ProblemFault
from harness.execution.server import Job
from harness.judging.parts.conventions import CONVENTIONS
from harness.judging.parts.programs import ANY_ENDING, PartRunners, run_part
from harness.judging.parts.rulings import Ruling, Scored, ruling_of
from harness.problem.comparison import Comparison
from harness.problem.model import ProgramPart

Attempt = tuple[bytes, bytes, bytes]
"""An (input, output, answer) triple for a checker to judge."""

_BATCH_SIZE = 64
"""The most attempts whose files are on disk at once. Each has a numbered slot."""
_NEARLY_ONE = 1 - 1e-9
"""This share of full marks counts as full, to allow for rounding."""


@dataclass(frozen=True)
class ProgramChecker:
    """A program that is run on the input, the output and the answer, as its convention says."""

    part: ProgramPart
    runners: PartRunners
    comparison: Comparison

    def __call__(self, attempts: Sequence[Attempt], cold: bool) -> list[str | None]:
        rulings: list[Ruling] = []
        try:
            for start in range(0, len(attempts), _BATCH_SIZE):
                rulings.extend(self._rulings(attempts[start : start + _BATCH_SIZE], cold))
        except ProblemFault as fault:
            # `extend` has kept the rulings before the fault, so the next attempt caused it.
            input, output, answer = attempts[len(rulings)]
            raise CheckerFault(str(fault), input, {"output": output, "answer": answer}) from None
        return [
            self._reason(ruling, attempt, cold)
            for ruling, attempt in zip(rulings, attempts, strict=True)
        ]

    def _rulings(self, attempts: Sequence[Attempt], cold: bool) -> Iterator[Ruling]:
        convention = CONVENTIONS[self.part.convention]
        jobs = [self._job(slot, *attempt) for slot, attempt in enumerate(attempts)]
        runner = self.runners[self.part]
        plain_exits = (convention.accepted,)
        has_feedback = "feedback" in convention.checker_files

        def clean_up(job: Job) -> None:
            if has_feedback:
                self._empty_feedback(jobs.index(job))

        runs = run_part(runner, "checker", jobs, cold, ANY_ENDING, plain_exits, clean_up)
        for slot, run in enumerate(runs):
            feedback = self._feedback(slot) if has_feedback else None
            yield ruling_of(self.part, "checker", run, feedback)

    def _job(self, slot: int, input: bytes, output: bytes, answer: bytes) -> Job:
        """Writes an attempt into the files of `slot`, and returns the checker's job for them."""
        output, answer = map(self.comparison.for_checker, (output, answer))
        contents = {"input": input, "output": output, "answer": answer}
        paths = []
        for name in CONVENTIONS[self.part.convention].checker_files:
            if name == "feedback":
                self._empty_feedback(slot)
                paths.append(f"{self._feedback(slot)}/")
                continue
            path = self.runners.folder / f"{name}-{slot}"
            path.unlink(missing_ok=True)  # Truncating makes some file systems wait for the disk.
            path.write_bytes(contents.pop(name))
            paths.append(str(path))
        # The output is still in `contents` only if no file took it. It then goes to stdin.
        return Job(contents.get("output", b""), (*paths, *self.part.arguments))

    def _feedback(self, slot: int) -> Path:
        return self.runners.folder / f"feedback-{slot}"

    def _empty_feedback(self, slot: int) -> None:
        """Creates or empties a feedback folder, as many checkers append to their files."""
        self._feedback(slot).mkdir(exist_ok=True)
        for stale in filter(Path.is_file, self._feedback(slot).iterdir()):
            stale.unlink()

    def _reason(self, ruling: Ruling, attempt: Attempt, cold: bool) -> str | None:
        """Turns a ruling into what `Check` returns: None, a reason, or a `Scored`."""
        if ruling.grade is not None:
            return self._reason_for_grade(ruling, attempt, cold)
        points = ruling.points
        if points is None:
            if ruling.accepted:
                return None
            return ruling.reason

        full_marks: float = 1
        if not ruling.is_share:
            full_marks = self._full_marks(points, attempt, cold)
        is_full = points >= full_marks * _NEARLY_ONE
        if ruling.accepted and not ruling.is_share:
            share = 1 if is_full else points / full_marks
            return Scored("", share, reported=points)
        if is_full:
            return None
        if ruling.accepted:
            return Scored("", points / full_marks)
        return Scored(f"only {points:g} of {full_marks:g}: {ruling.reason}", points / full_marks)

    def _reason_for_grade(self, ruling: Ruling, attempt: Attempt, cold: bool) -> str | None:
        """Accepts an output only if it gets the answer's own grade, as grades have no order."""
        input, output, answer = attempt
        answer_ruling = next(self._rulings([(input, answer, answer)], cold))
        if answer_ruling.accepted is False:
            raise CheckerFault(
                f"the checker {self.part.name} gave no number of points ({ruling.reason}), and "
                "has no answer to compare that with; use quitp",
                input,
                {"output": output, "answer": answer},
            )
        if answer_ruling.grade == ruling.grade:
            return None
        return f"{ruling.reason}, but the answer gets {answer_ruling.reason or 'ok'}"

    def _full_marks(self, points: float, attempt: Attempt, cold: bool) -> float:
        """Returns the points that the answer itself earns, or failing that 1 or 100."""
        input, output, answer = attempt
        answer_ruling = Ruling(None, points=points)
        if output != answer:
            try:
                answer_ruling = next(self._rulings([(input, answer, answer)], cold))
            except ProblemFault:  # An answer need not have the form of an output.
                answer_ruling = Ruling(False)
        if answer_ruling.points:
            return answer_ruling.points

        # Guess the scale. A checker that simply accepts the answer gives points only for worse
        # outputs, so its 1 point is out of 100 and not full marks.
        is_fraction = points < 1 or (points == 1 and not answer_ruling.accepted)
        return 1 if is_fraction else 100
