"""The `Jury`, through which all of a problem's own parts are run."""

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
        """The latest verified (input, answer) pairs. Many submissions fail on the same few."""
        self.runners = runners = PartRunners(built.runnables, built.scratch)
        self.check_all = roles.checker_of(problem, runners)
        self.complete = roles.completer_of(problem, runners)
        self._validators = roles.validators_of(problem, runners)
        self._validators_by_last_refusal = list(self._validators)
        self.references = References(problem, runners, self.check)
        self._sanitized_reference: Sanitized | None = None

    def close(self) -> None:
        """Ends the jury's processes. It starts new ones if it is used again."""
        self.runners.close()
        if self._sanitized_reference:
            self._sanitized_reference.close()

    def keep_cold(self, part: ProgramPart) -> None:
        """Run `part` cold: here, and in each jury that is opened on this problem from now on."""
        while self.runners[part].is_warm:
            self.runners[part].fall_back("its warm and cold runs differ")
        self.built.runnables[part] = replace(self.built.runnables[part], plan=None)

    def generate(self, orders: Sequence[tuple[Generator, int]]) -> list[bytes]:
        """Returns the input that each generator makes from its seed."""
        return [input for input, _ in self.generate_measured(orders)]

    def generate_measured(
        self, orders: Sequence[tuple[Generator, int]]
    ) -> list[tuple[bytes, Extent | None]]:
        """Like `generate`, but pairs each input with its extent, if a spec made it."""
        by_place: dict[int, tuple[bytes, Extent | None]] = {}
        places_by_generator = defaultdict(list)
        for place, (generator, seed) in enumerate(orders):
            if generator.measured:
                by_place[place] = generator.measured(seed, None)
            else:
                places_by_generator[generator.name].append(place)

        # Each of the other generators gets all its seeds in one batch.
        for batch in places_by_generator.values():
            generator, _ = orders[batch[0]]
            generate = roles.generator_of(generator.part, self.runners)
            seeds = [orders[place][1] for place in batch]
            for place, data in zip(batch, generate(seeds), strict=True):
                by_place[place] = as_a_judge_gives(data), None
        return [by_place[place] for place in range(len(orders))]

    def validate(self, inputs: Sequence[bytes], cold: bool = False) -> list[InvalidInput | None]:
        """Returns the first rule that each input breaks, or None. The spec is asked first."""
        measurements = self.measure(inputs)
        objections = self.ask_validators(inputs, cold)
        return [
            by_spec if isinstance(by_spec, InvalidInput) else by_validators
            for by_spec, by_validators in zip(measurements, objections, strict=True)
        ]

    def ask_validators(self, inputs: Sequence[bytes], cold: bool) -> list[InvalidInput | None]:
        """Like `validate`, but without the spec."""
        objections: list[InvalidInput | None] = [None] * len(inputs)
        for validate in self._validators:
            pairs = zip(objections, validate(inputs, cold), strict=True)
            objections = [earlier or later for earlier, later in pairs]
        return objections

    def measure(self, inputs: Sequence[bytes]) -> Sequence[Extent | InvalidInput | None]:
        """Returns each input's extent, or the rule of the spec that it breaks.

        If the problem has no spec, each is None.
        """
        spec = self.problem.spec
        if spec is None:
            return [None] * len(inputs)
        measurements: list[Extent | InvalidInput] = []
        for input in inputs:
            try:
                measurements.append(spec.measure(input))
            except InvalidInput as objection:
                measurements.append(objection)
        return measurements

    def extent_of(self, input: bytes) -> Extent | None:
        """Returns the input's extent, or None if there is no spec or the input breaks it."""
        (extent,) = self.measure([input])
        if isinstance(extent, InvalidInput):
            return None
        return extent

    def admit(self, input: bytes, seconds: float = SMALL_CASE_SECONDS) -> bytes | None:
        """Completes and validates an input that obeys the spec. Returns None if it is not legal.

        It is for inputs that are run without an answer, so a reference that may refuse the input is
        asked here, and gets `seconds`.
        """
        completed = self.completed_if_valid(input)
        if completed is None or self.references.legality(completed, seconds) is Legality.ILLEGAL:
            return None
        return completed

    def completed_if_valid(self, input: bytes) -> bytes | None:
        """Like `admit`, but skips the references, for a caller that will ask them anyway."""
        if self.complete:
            completed = self.complete.try_complete(input)
            if completed is None or self.extent_of(completed) is None:
                return None
            input = completed
        if not self.seems_valid(input):
            return None
        return input

    def seems_valid(self, input: bytes) -> bool:
        """Whether the validators accept `input`, ignoring the spec. A refusal is not rerun cold."""
        order = self._validators_by_last_refusal
        for place, validator in enumerate(order):
            if not validator.seems_valid(input):
                # Move to front: it is the likeliest to refuse the next input too, and a refusal
                # saves the runs of the others.
                order.insert(0, order.pop(place))
                return False
        return True

    def flaws_of_lone_reference(self, input: bytes) -> list[Finding]:
        """Returns the sanitizers' findings on the reference, if it is the only one.

        With several references, a disagreement would show such a flaw.
        """
        references = self.problem.references
        if len(references) != 1 or not isinstance(references[0], ProgramPart):
            return []
        if self._sanitized_reference is None:
            runner = self.runners[references[0]]
            self._sanitized_reference = Sanitized(runner.program, runner.limits)
        return self._sanitized_reference.findings(input)

    def check(self, input: bytes, output: bytes, answer: bytes, cold: bool = False) -> str | None:
        """Returns why `output` is wrong, or None if it is right."""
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
    """Opens a worker's state: its own jury, paired with data inherited from the parent."""
    with closing(Jury(built)) as jury:
        yield jury, shared
