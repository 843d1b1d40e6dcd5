"""The problem's parts at work: making inputs, validating them, answering them, checking outputs."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from harness.errors import CheckerFault, ProblemFault
from harness.execution.runner import Runner
from harness.execution.server import Job
from harness.folders import scratch_folder
from harness.hooks import InvalidInput, Rng
from harness.jury.guard import from_hook, guarded, to_hook
from harness.jury.panel import Panel, reference_seconds
from harness.jury.parts import run_part
from harness.limits import MB
from harness.problem.model import Generator, HookPart, Part, ProgramPart
from harness.problem.tidying import as_a_judge_gives
from harness.text import clipped, visible
from harness.verdict import Run, Verdict, verdict_of

T = TypeVar("T")

_REMEMBERED_ATTESTATIONS = 16
_VALIDATOR_EXITS = range(126)
_CHECKER_EXITS = (0, 1, 2, 4, 8)
"""testlib's accepted, wrong answer, presentation error, extra output and early end."""
_LAST_WORDS_BYTES = 2000
_OWN_BUG = re.compile(rb"^(Name|UnboundLocal|Import|ModuleNotFound)Error: ", re.MULTILINE)
_TRACEBACK = re.compile(rb"^Traceback \(most recent|^Exception in thread|^Node\.js v", re.MULTILINE)


class Case(NamedTuple):
    """A valid input with its answer."""

    input: bytes
    answer: bytes


class Jury:
    """Raises ProblemFault whenever a part misbehaves. With `cold`, no warm run is believed."""

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.problem = panel.problem
        self._runners = {part: Runner(runnable) for part, runnable in panel.runnables.items()}
        self.attested: deque[Case] = deque(maxlen=_REMEMBERED_ATTESTATIONS)
        """The latest cases that cold runs have vouched for: many submissions fail the same few."""
        self._resources = ExitStack()
        self._checker_folder: Path | None = None

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()
        self._resources.close()
        self._checker_folder = None

    def keep_cold(self, part: ProgramPart) -> None:
        """Here, and in each jury that is opened on the panel from now on."""
        self._runners[part].go_cold("its warm and cold runs differ")
        self.panel.runnables[part] = replace(self.panel.runnables[part], plan=None)

    def generate(self, orders: Sequence[tuple[Generator, int]]) -> list[bytes]:
        """The input that each generator makes of its seed."""
        inputs = [b""] * len(orders)
        programs: dict[ProgramPart, list[int]] = {}
        with guarded("a generator") as blame:
            for position, (generator, seed) in enumerate(orders):
                if isinstance(part := generator.part, ProgramPart):
                    programs.setdefault(part, []).append(position)
                else:
                    blame.who = f"the generator {part.name}, on seed {seed},"
                    inputs[position] = from_hook(part.function(Rng(seed)))
        for program, positions in programs.items():
            jobs = [Job(b"", (str(orders[position][1]),)) for position in positions]
            runs = run_part(self._runners[program], "generator", jobs)
            for position, run in zip(positions, runs, strict=True):
                inputs[position] = run.stdout
        return list(map(as_a_judge_gives, inputs))

    def printed_by(self, part: ProgramPart) -> bytes:
        return next(run_part(self._runners[part], "generator", [Job(b"")])).stdout

    def objections(self, inputs: Sequence[bytes], cold: bool = False) -> list[InvalidInput | None]:
        """For each input, the rule that it breaks. Without a validator, all are valid."""
        part = self.problem.validator
        if part is None:
            return [None] * len(inputs)
        if isinstance(part, ProgramPart):
            jobs = [Job(data) for data in inputs]
            runs = run_part(self._runners[part], "validator", jobs, cold, _VALIDATOR_EXITS)
            return [_objection(part, run) for run in runs]
        found: list[InvalidInput | None] = []
        with guarded(f"the validator {part.name}") as blame:
            for blame.input in inputs:
                try:
                    part.function(to_hook(blame.input))
                    found.append(None)
                except InvalidInput as objection:
                    found.append(objection)
        return found

    def seems_valid(self, input: bytes) -> bool:
        """For inputs that may be dropped at no loss, so that a refusal needs no cold run."""
        if not isinstance(part := self.problem.validator, ProgramPart):
            return self.objections([input]) == [None]
        runner = self._runners[part]
        # A count in the wrong place can keep a validator busy for long.
        limits = runner.limits.with_time(min(runner.limits.cpu_seconds, 1 + len(input) / MB))
        return verdict_of(next(runner.quick([Job(input)], limits)), limits) is Verdict.AC

    def answers(self, inputs: Sequence[bytes]) -> list[bytes]:
        """The quick answers: the oracle's if there is one, else those the references agree on."""
        if self.problem.oracle:
            return self._solve(self.problem.oracle, inputs, cold=False)
        return self.agreed_answers(inputs)

    def agreed_answers(self, inputs: Sequence[bytes], cold: bool = False) -> list[bytes]:
        """The answers on which all the references, and the oracle, agree."""
        problem = self.problem
        parts = list(dict.fromkeys(filter(None, (*problem.references, problem.oracle))))
        columns = [self._solve(part, inputs, cold) for part in parts]
        answers = list(columns[0])
        for row, (data, *outputs) in enumerate(zip(inputs, *columns, strict=True)):
            if not any(self.rejection(data, output, outputs[0]) for output in outputs[1:]):
                continue
            if cold:
                raise self._disagreement(data, parts, outputs)
            answers[row] = self.agreed_answers([data], cold=True)[0]
        return answers

    def rejection(
        self, input: bytes, output: bytes, answer: bytes, cold: bool = False
    ) -> str | None:
        """Why `output` is wrong, or None if it is right."""
        part = self.problem.checker
        if part is None:
            return self.problem.comparison.difference(output, answer)
        try:
            if isinstance(part, HookPart):
                with guarded(f"the checker {part.name}"):
                    reason = part.function(to_hook(input), to_hook(output), to_hook(answer))
                    return None if reason is None else visible(from_hook(reason)) or "it is wrong"
            outputs = map(self.problem.comparison.for_checker, (output, answer))
            run = self._run_checker(part, (input, *outputs), cold)
        except ProblemFault as fault:
            raise CheckerFault(str(fault), input, {"output": output, "answer": answer}) from None
        return _last_words(run) if run.status else None

    def _run_checker(self, part: ProgramPart, files: Sequence[bytes], cold: bool) -> Run:
        if self._checker_folder is None:
            self._checker_folder = self._resources.enter_context(scratch_folder(self.panel.scratch))
        paths = [self._checker_folder / name for name in ("input", "output", "answer")]
        for path, content in zip(paths, files, strict=True):
            path.unlink(missing_ok=True)  # Truncating makes some file systems wait for the disk.
            path.write_bytes(content)
        job = Job(b"", tuple(map(str, paths)))
        run = next(run_part(self._runners[part], "checker", [job], cold, _CHECKER_EXITS))
        if run.status and _TRACEBACK.search(run.stderr):
            # An uncaught exception exits with 1 too, but it is no ruling.
            raise ProblemFault(f"the checker {part.name} crashed: {_last_words(run)}")
        return run

    def _solve(self, part: Part, inputs: Sequence[bytes], cold: bool) -> list[bytes]:
        if isinstance(part, ProgramPart):
            jobs = [Job(data) for data in inputs]
            return [run.stdout for run in run_part(self._runners[part], "reference", jobs, cold)]
        answers = []
        with guarded(f"the reference {part.name}", None, reference_seconds(self.problem)) as blame:
            for blame.input in inputs:
                answers.append(from_hook(part.function(to_hook(blame.input))))
        return answers

    def _disagreement(
        self, input: bytes, parts: Sequence[Part], outputs: Sequence[bytes]
    ) -> ProblemFault:
        names = [part.name for part in parts]
        if len(set(names)) < len(names):
            names = [str(p.path) if isinstance(p, ProgramPart) else p.name for p in parts]
        support = [
            sum(self._accepts_each_other(input, other, output) for other in outputs)
            for output in outputs
        ]
        odd = [name for name, votes in zip(names, support, strict=True) if 2 * votes < len(parts)]
        named = 0 < len(odd) < len(parts)
        verdict = f"the odd one out is {' and '.join(odd)}" if named else "none has a majority"
        evidence = dict(zip(names, outputs, strict=True))
        return ProblemFault(f"the references disagree: {verdict}", input, evidence)

    def _accepts_each_other(self, input: bytes, first: bytes, second: bytes) -> bool:
        try:
            return first == second or not (
                self.rejection(input, first, second, cold=True)
                or self.rejection(input, second, first, cold=True)
            )
        except ProblemFault:  # A checker may give up on an answer that is itself wrong.
            return False


@contextmanager
def jury_with(panel: Panel, companion: T) -> Iterator[tuple[Jury, T]]:
    """A worker's state: a jury of its own, and something that it inherits."""
    with closing(Jury(panel)) as jury:
        yield jury, companion


def _objection(validator: ProgramPart, run: Run) -> InvalidInput | None:
    """Validators often just let `int()` or `assert` fail, but no input causes a NameError."""
    if run.status and _OWN_BUG.search(run.stderr):
        raise ProblemFault(f"the validator {validator.name} crashed: {_last_words(run)}")
    return InvalidInput(f"{validator.name} says: {_last_words(run)}") if run.status else None


def _last_words(run: Run) -> str:
    said = (run.stderr.strip() or run.stdout.strip())[-_LAST_WORDS_BYTES:]
    lines = [line.strip() for line in said.splitlines() if line.strip(b" ^~")]
    if lines[-1:] == [b"AssertionError"]:
        lines[-1] = b"".join(lines[-2:-1]) + b" failed"
    return clipped(visible(lines[-1]), 200) if lines else f"refused with {run.ending}"
