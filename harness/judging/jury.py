"""The jury: everything on the problem's side of a test."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import TypeVar

from harness.errors import PartTooSlow, ProblemFault, UsageError
from harness.folders import scratch_folder
from harness.hooks import InvalidInput
from harness.inputs.normalize import as_a_judge_gives
from harness.judging import parts
from harness.judging.built_problem import BuiltProblem
from harness.judging.case import Case, Extent
from harness.judging.programs import PartRunners
from harness.judging.slow_references import PacedSolver, Question
from harness.problem.model import Generator, HookPart, Part, Problem, ProgramPart

T = TypeVar("T")

_REMEMBERED_ATTESTATIONS = 16


class Jury:
    """Runs a problem's generators, validators, references and checker, in one process.

    It raises ProblemFault if one of them misbehaves. With `cold`, each run is in a new process.
    """

    def __init__(self, built: BuiltProblem) -> None:
        self.built = built
        self.problem = problem = built.problem
        self.attested: deque[tuple[bytes, bytes | None]] = deque(maxlen=_REMEMBERED_ATTESTATIONS)
        """The latest cases that cold runs have verified: many submissions fail the same few."""
        self.runners = runners = PartRunners(built.runnables, built.scratch)
        self.check_all = parts.checker_of(problem, runners)
        self._validators = parts.validators_of(problem, runners)
        self._likeliest_to_refuse = list(self._validators)
        self._solvers = {
            part: parts.solver_of(part, problem, runners)
            for part in filter(None, (*problem.references, problem.oracle))
        }
        counts = problem.spec.size_names if problem.spec else None
        quick = [problem.oracle] if problem.oracle else self._solvers
        stand_in = self._solvers[problem.references[1]] if problem.sets_cases_aside else None
        self._paced = {part: PacedSolver(self._solvers[part], counts, stand_in) for part in quick}

    def close(self) -> None:
        """End its processes. It starts new ones if it is used again."""
        self.runners.close()

    def keep_cold(self, part: ProgramPart) -> None:
        """Run `part` cold: here, and in each jury that is opened on this problem from now on."""
        while self.runners[part].is_warm:
            self.runners[part].fall_back("its warm and cold runs differ")
        self.built.runnables[part] = replace(self.built.runnables[part], plan=None)

    def generate(self, orders: Sequence[tuple[Generator, int]]) -> list[bytes]:
        """The input that each generator makes of its seed."""
        places = defaultdict(list)
        for place, (generator, _) in enumerate(orders):
            places[generator.name].append(place)
        inputs = [b""] * len(orders)
        generate: parts.Generate
        for own in places.values():
            generator = orders[own[0]][0]
            if generator.from_spec and isinstance(generator.part, HookPart):
                generate = partial(_each, generator.part.function)
            else:
                generate = parts.generator_of(generator.part, self.runners)
            for place, data in zip(own, generate([orders[n][1] for n in own]), strict=True):
                inputs[place] = as_a_judge_gives(data)
        return inputs

    def validate(self, inputs: Sequence[bytes], cold: bool = False) -> list[InvalidInput | None]:
        """For each input, the first rule that it breaks. Without a validator, all are valid."""
        both = zip(self.measure(inputs), self.ask_validators(inputs, cold), strict=True)
        return [first if isinstance(first, InvalidInput) else second for first, second in both]

    def ask_validators(self, inputs: Sequence[bytes], cold: bool) -> list[InvalidInput | None]:
        """As `validate`, but without the spec."""
        found: list[InvalidInput | None] = [None] * len(inputs)
        for validate in self._validators:
            found = [old or new for old, new in zip(found, validate(inputs, cold), strict=True)]
        return found

    def measure(self, inputs: Sequence[bytes]) -> Sequence[Extent | InvalidInput | None]:
        """For each input, its extent or the rule of the spec that it breaks. None with no spec."""
        if (spec := self.problem.spec) is None:
            return [None] * len(inputs)
        found: list[Extent | InvalidInput] = []
        for input in inputs:
            try:
                found.append(spec.measure(input))
            except InvalidInput as objection:
                found.append(objection)
        return found

    def extent_of(self, input: bytes) -> Extent | None:
        """None with no spec, or if the input breaks it."""
        (extent,) = self.measure([input])
        return None if isinstance(extent, InvalidInput) else extent

    def seems_valid(self, input: bytes) -> bool:
        """Whether the validators take it, the spec aside. A refusal is not proven by a cold run."""
        for place, validator in enumerate(order := self._likeliest_to_refuse):
            if not validator.seems_valid(input):
                order.insert(0, order.pop(place))
                return False
        return True

    def answers(self, inputs: Sequence[bytes]) -> Sequence[bytes | None]:
        """The quick answers: the oracle's if there is one, else those the references agree on."""
        if self.problem.oracle:
            return self._solvers[self.problem.oracle](inputs, cold=False)
        return self.agreed_answers(inputs) if self._solvers else [None] * len(inputs)

    def answers_within(
        self, inputs: Sequence[bytes], seconds: float, extents: Sequence[Extent | None] = ()
    ) -> Sequence[bytes | None]:
        """As `answers`, but None for an input that takes, or would take, each reference longer."""
        if not self._paced or (self.problem.oracle and self.problem.spec is None):
            return self.answers(inputs)
        questions = [*map(_question, inputs, extents or repeat(None))]
        columns = [solve(questions, seconds) for solve in self._paced.values()]
        if len(columns) == 1:
            return columns[0]
        answers: list[bytes | None] = []
        for input, *outputs in zip(inputs, *columns, strict=True):
            given = [output for output in outputs if output is not None]
            if any(self.check(input, other, given[0]) for other in given[1:]):
                given = self.agreed_answers([input], cold=True)
            answers.append(given[0] if given else None)
        return answers

    def require_no_crash(self, input: bytes) -> None:
        """Raise if a crash, and not a lack of time, is why `answers_within` has no answer."""
        self._outputs_within(self._paced, input, patience_seconds(self.problem))

    def require_agreement(self, input: bytes, seconds: float) -> None:
        """Raise if, of the references that end within `seconds`, one crashes or two disagree."""
        by_part = self._outputs_within(self._solvers, input, seconds)
        outputs = [*by_part.values()]
        if any(self.check(input, other, outputs[0]) for other in outputs[1:]):
            raise self._disagreement(input, [*by_part], outputs)

    def give_up(self, case: Case) -> None:
        """Ask the references for no more answers to cases as large as this one."""
        for solver in self._paced.values():
            solver.give_up(_question(case.input, case.extent))

    def agreed_answers(self, inputs: Sequence[bytes], cold: bool = False) -> list[bytes]:
        """The answers on which all the references, and the oracle, agree."""
        if not self._solvers:
            if self.problem.interactor:
                return [b""] * len(inputs)  # It needs no answer.
            raise UsageError(f"{self.problem.name} has no reference to give an answer; add one")
        solvers = self._able_solvers(inputs[0]) if cold and len(inputs) == 1 else self._solvers
        answers, *others = [solve(inputs, cold) for solve in solvers.values()]
        rows = zip(inputs, answers, *others, strict=True) if others else ()
        for row, (data, *outputs) in enumerate(rows):
            if not any(self.check(data, output, outputs[0]) for output in outputs[1:]):
                continue
            if cold:
                raise self._disagreement(data, list(solvers), outputs)
            answers[row] = self.agreed_answers([data], cold=True)[0]
        return answers

    def check(self, input: bytes, output: bytes, answer: bytes, cold: bool = False) -> str | None:
        """Why `output` is wrong, or None if it is right."""
        return self.check_all([(input, output, answer)], cold)[0]

    def _outputs_within(
        self, solvers: Iterable[Part], input: bytes, seconds: float
    ) -> dict[Part, bytes]:
        """A crash is repeated cold, which raises it with the evidence."""
        results = {part: next(self._solvers[part].within([input], seconds)) for part in solvers}
        return {
            part: result if isinstance(result, bytes) else self._solvers[part]([input], True)[0]
            for part, result in results.items()
            if not isinstance(result, PartTooSlow)
        }

    def _able_solvers(self, input: bytes) -> dict[Part, parts.Solve]:
        """A spec's large case may be too much for a brute force that stands beside a fast one."""
        if self.problem.spec is None or len(self._solvers) < 2:
            return self._solvers
        able = {
            part: solve
            for part, solve in self._solvers.items()
            if isinstance(next(solve.within([input], patience_seconds(self.problem))), bytes)
        }
        return able or self._solvers

    def _disagreement(
        self, input: bytes, solvers: Sequence[Part], outputs: Sequence[bytes]
    ) -> ProblemFault:
        names = [part.name for part in solvers]
        if len(set(names)) < len(names):
            names = [str(p.path) if isinstance(p, ProgramPart) else p.name for p in solvers]
        support = [
            sum(self._accepts_each_other(input, other, output) for other in outputs)
            for output in outputs
        ]
        odd = [name for name, votes in zip(names, support, strict=True) if 2 * votes < len(names)]
        named = 0 < len(odd) < len(names)
        verdict = f"the odd one out is {' and '.join(odd)}" if named else "none has a majority"
        evidence = dict(zip(names, outputs, strict=True))
        return ProblemFault(f"the references disagree: {verdict}", input, evidence)

    def _accepts_each_other(self, input: bytes, first: bytes, second: bytes) -> bool:
        try:
            return first == second or not (
                self.check(input, first, second, cold=True)
                or self.check(input, second, first, cold=True)
            )
        except ProblemFault:  # A checker may give up on an answer that is itself wrong.
            return False


def patience_seconds(problem: Problem) -> float:
    """How long a reference may take on a large case, before that runs without an answer."""
    return problem.reference_seconds or max(3, 1.5 * problem.limits.cpu_seconds)


def _each(function: Callable[[int], bytes], seeds: Sequence[int]) -> list[bytes]:
    return [*map(function, seeds)]


def _question(input: bytes, extent: Extent | None) -> Question:
    if not extent:
        return Question(input, {"bytes": len(input)})
    # Integers of any size must fit a float.
    return Question(input, {n: min(max(-low, high), 1e100) for n, (low, high) in extent.items()})


@contextmanager
def open_jury(problem: Problem, warm: bool = True, jobs: int = 1) -> Iterator[Jury]:
    """Build a problem's programs, `jobs` at a time, and open a jury on them."""
    with (
        scratch_folder() as scratch,
        closing(Jury(BuiltProblem.prepare(problem, scratch, warm, jobs))) as jury,
    ):
        yield jury


@contextmanager
def jury_with(built: BuiltProblem, shared: T) -> Iterator[tuple[Jury, T]]:
    """A worker's state: a jury of its own, and something that it inherits."""
    with closing(Jury(built)) as jury:
        yield jury, shared
