"""The jury: everything on the problem's side of a test."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TypeVar

from harness.hooks import InvalidInput
from harness.inputs.normalize import as_a_judge_gives
from harness.judging.cases.case import Extent
from harness.judging.evaluation.undefined_behaviour import Finding, Sanitized
from harness.judging.jury.built_problem import BuiltProblem
from harness.judging.jury.references import SMALL_CASE_SECONDS, References
from harness.judging.parts import roles
from harness.judging.parts.programs import PartRunners
from harness.judging.parts.refusals import Legality
from harness.problem.model import Generator, Problem, ProgramPart
from harness.system.folders import scratch_folder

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
        self.check_all = roles.checker_of(problem, runners)
        self.complete = roles.completer_of(problem, runners)
        self._validators = roles.validators_of(problem, runners)
        self._likeliest_to_refuse = list(self._validators)
        self.references = References(problem, runners, self.check)
        self._sanitized_reference: Sanitized | None = None

    def close(self) -> None:
        """End its processes. It starts new ones if it is used again."""
        self.runners.close()
        if self._sanitized_reference:
            self._sanitized_reference.close()

    def keep_cold(self, part: ProgramPart) -> None:
        """Run `part` cold: here, and in each jury that is opened on this problem from now on."""
        while self.runners[part].is_warm:
            self.runners[part].fall_back("its warm and cold runs differ")
        self.built.runnables[part] = replace(self.built.runnables[part], plan=None)

    def generate(self, orders: Sequence[tuple[Generator, int]]) -> list[bytes]:
        """The input that each generator makes of its seed."""
        return [input for input, _ in self.generate_measured(orders)]

    def generate_measured(
        self, orders: Sequence[tuple[Generator, int]]
    ) -> list[tuple[bytes, Extent | None]]:
        """As `generate`, with the extent of each input that a spec has made."""
        made: dict[int, tuple[bytes, Extent | None]] = {}
        places = defaultdict(list)
        for place, (generator, seed) in enumerate(orders):
            if generator.measured:
                made[place] = generator.measured(seed, None)
            else:
                places[generator.name].append(place)
        for own in places.values():
            generate = roles.generator_of(orders[own[0]][0].part, self.runners)
            for place, data in zip(own, generate([orders[n][1] for n in own]), strict=True):
                made[place] = as_a_judge_gives(data), None
        return [made[place] for place in range(len(orders))]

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
        if isinstance(extent, InvalidInput):
            return None
        return extent

    def admit(self, input: bytes, seconds: float = SMALL_CASE_SECONDS) -> bytes | None:
        """The legal input that a candidate stands for, if any. The candidate must obey the spec.

        It is for a run with no answer, so a reference that may refuse it gets `seconds` to do so.
        """
        valid = self.completed_if_valid(input)
        if valid is None or self.references.legality(valid, seconds) is Legality.ILLEGAL:
            return None
        return valid

    def completed_if_valid(self, input: bytes) -> bytes | None:
        """As `admit`, for a caller that will ask the references for an answer in any case."""
        if self.complete:
            completed = self.complete.if_able(input)
            if completed is None or self.extent_of(completed) is None:
                return None
            input = completed
        return input if self.seems_valid(input) else None

    def seems_valid(self, input: bytes) -> bool:
        """Whether the validators take it, the spec aside. A refusal is not proven by a cold run."""
        for place, validator in enumerate(order := self._likeliest_to_refuse):
            if not validator.seems_valid(input):
                order.insert(0, order.pop(place))
                return False
        return True

    def flaws_of_lone_reference(self, input: bytes) -> list[Finding]:
        """Its overflows and overruns, if it is in C or C++. No other reference would show those."""
        references = self.problem.references
        if len(references) != 1 or not isinstance(references[0], ProgramPart):
            return []
        if self._sanitized_reference is None:
            runner = self.runners[references[0]]
            self._sanitized_reference = Sanitized(runner.program, runner.limits)
        return self._sanitized_reference.findings(input)

    def check(self, input: bytes, output: bytes, answer: bytes, cold: bool = False) -> str | None:
        """Why `output` is wrong, or None if it is right."""
        return self.check_all([(input, output, answer)], cold)[0]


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
