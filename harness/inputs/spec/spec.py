"""`Spec`, through which the rest of ojstress validates, generates and edits by a spec."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.errors import UsageError
from harness.inputs.description import describe
from harness.inputs.dice import Dice, HashSteps
from harness.inputs.mutation.joining import enlarged
from harness.inputs.mutation.mutate import mutate
from harness.inputs.mutation.resize import Resizing, resizings
from harness.inputs.mutation.structural import structural_mutant
from harness.inputs.shrinking.reduction import Reduction
from harness.inputs.spec.editing.kept import KeptValues
from harness.inputs.spec.editing.one_number import OneNumber, one_number, wide_integers
from harness.inputs.spec.editing.rows import rearranged
from harness.inputs.spec.editing.shrinking import SpecView
from harness.inputs.spec.editing.structure import SpecStructure
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.families import SpecFamily, families
from harness.inputs.spec.lint.values import doubtful_values
from harness.inputs.spec.model import Model
from harness.inputs.spec.parsing.parser import parse
from harness.inputs.spec.parsing.plain_form import plain_form
from harness.inputs.spec.parsing.state import Parsing, SpecWarning
from harness.inputs.spec.sampling.generator import Generator
from harness.inputs.spec.sampling.notation import Notation
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.tiny import TinyInputs
from harness.inputs.spec.size_caps import Oversized, cap_for
from harness.inputs.spec.solving.steps import Stuck
from harness.inputs.spec.table import Table
from harness.inputs.spec.validating.measuring import Ranges, by_name, is_measured
from harness.inputs.spec.validating.validator import Validator
from harness.inputs.view import StructureEdit, View
from harness.rng import Rng
from harness.text import visible

_MUTATION_TRIES = 10
"""How many mutations `Spec.mutate` tries, since repairing one may fail or undo it."""
_MOST_SEED = (1 << 32) - 1


def parse_spec(text: str, label: str) -> "Spec":
    """Parses a spec. Raises a `UsageError` with `label`, the line and the fix."""
    parsing = Parsing()
    try:
        return Spec(text, label, parsing)
    except BadSpec as error:
        refusal = SpecWarning(error.line or 1, error.message)

    # A stored spec must keep opening, even if it holds together only when read at face value.
    at_face_value = Parsing(at_face_value=True)
    at_face_value.warn(
        f"as it is written, {refusal.message}. Until then, ranges and first subscripts are "
        "ignored, and commas may be misread; `ojstress spec --check` shows that reading",
        refusal.line,
    )
    try:
        return Spec(text, label, at_face_value)
    except BadSpec:
        # A doubtful reading may be the very cause.
        lines = [f"{label}:{line}: {message}" for line, message in (refusal, *parsing.warnings)]
        raise UsageError("\n".join(map(visible, lines))) from None


def _generator_within_limit(model: Model, validator: Validator, parsing: Parsing) -> Generator:
    """Builds the generator, adding a cap for each list that could pass the size limit."""
    plan = AnnotatedPlan(model)
    try:
        return Generator(plan, validator)
    except Oversized as oversized:
        cap = cap_for(oversized, plan.greatest)
        if cap is None or cap.rule in model.rules:
            raise
        try:
            capped = replace(model, rules=[*model.rules, cap.rule])
            generator = _generator_within_limit(capped, validator, parsing)
        except BadSpec:
            raise oversized from None
        parsing.warn(cap.warning, cap.rule.line)
        return generator


class Spec:
    """A parsed description of a problem's input.

    Each method that takes an input raises `InvalidInput`, with the rule and the line, if it is not
    valid.
    """

    def __init__(self, text: str, label: str, parsing: Parsing) -> None:
        self.text = text
        self.label = label
        self.at_face_value = parsing.at_face_value
        self._parsed = parse(text, parsing)
        model = self._parsed.model
        self._validator = Validator(model)
        self._generator = _generator_within_limit(model, self._validator, parsing)
        self._plan = plan = self._generator.plan
        self._tiny = TinyInputs(plan, self._generator.text_if_valid)

        steps = [plan.step_of(field) for field in model.fields if is_measured(field)]
        self.bounds = by_name((step.field, (step.least, step.most)) for step in steps)
        self.size_names = tuple(dict.fromkeys(step.field.name for step in steps if step.is_size))
        """The names that count rows, letters or vertices."""
        self.largest_size = self._generator.largest_size
        self.has_tests = plan.tests is not None
        self.has_wide_integers = bool(wide_integers(plan))
        """Whether `one_number` has any integer to choose from."""

        for line, message in doubtful_values(self._generator):
            parsing.warn(message, line)
        self.warnings = [f"{label}:{line}: {message}" for line, message in parsing.warnings]
        """For each doubtful form: how it was read, and how to write its other reading."""

    def __reduce__(self) -> tuple[Callable[[str, str], "Spec"], tuple[str, str]]:
        # A spec is pickled as its text, because the compiled closures cannot be.
        return parse_spec, (self.text, "the spec")

    def plain_form(self) -> str:
        """Returns the spec as it was understood, in the plain spelling."""
        return plain_form(self._parsed)

    def small_case(self) -> bytes:
        """Returns a small case of median length, which is long enough to show the layout."""
        cases = sorted((data for _, data in self._generator.sample_cases()), key=len)
        return cases[len(cases) // 2]

    def validate(self, data: bytes) -> None:
        self._validator.read(data)

    def measure(self, data: bytes) -> Ranges:
        """Returns the range of each name in the input, omitting names that have no value in it."""
        return by_name(self._validator.read(data)[1].items())

    def families(self, hash_steps: HashSteps = ()) -> Sequence[SpecFamily]:
        """Returns the tiny family, the small ones, and then the large ones, most valuable first."""
        return families(self._generator, self._tiny, hash_steps)

    def check_recipe(self, changes: str) -> None:
        """Raises `UsageError` unless a large family can take these changes."""
        Notation(self._plan).read(changes)

    def tiny_coverage(self, done: int) -> str | None:
        """Describes which inputs the first `done` cases of the tiny family cover exhaustively."""
        return self._tiny.coverage(done)

    def mutate(self, data: bytes, rng: Rng) -> bytes:
        """Returns a valid input close to `data`, or `data` itself if no other was found."""
        dice = Dice(rng.randint(0, _MOST_SEED))
        structure = self._structure(data, dice)
        for _ in range(_MUTATION_TRIES):
            mutant = self._repaired(mutate(structure, dice), dice)
            if mutant is not None and mutant != data:
                return mutant
        return data

    def structural_mutant(self, data: bytes, mate: bytes, dice: Dice) -> bytes | None:
        """Returns a valid mutant that may keep a hidden invariant, or is joined to `mate`."""
        table = structural_mutant(self._structure(data, dice), self._structure(mate, dice), dice)
        if not table:
            return None
        return self._repaired(table, dice)

    def enlarged(self, data: bytes, size: int, dice: Dice) -> bytes | None:
        """Returns a valid input that repeats this one up to `size`, in a random way, or None."""
        table = enlarged(self._structure(data, Dice(0)), size, dice)
        if not table:
            return None
        return self._repaired(table, dice)

    def resizings(self, data: bytes, vet: Callable[[bytes | None], bytes | None]) -> list[Resizing]:
        """Returns ways to scale the input to other sizes, within the spec and passed by `vet`."""
        structure = self._structure(data, Dice(0))
        return resizings(structure, lambda table: vet(self._repaired(table, Dice(0))))

    def edited(self, data: bytes, edit: StructureEdit, dice: Dice) -> bytes | None:
        """Returns a valid input that keeps as much of the edit as the rules allow, or None."""
        table = edit(self._structure(data, dice), dice)
        if not table:
            return None
        repaired = self._repaired(table, dice)
        # Validate as well, because the builder trusts a string to fit its pattern.
        if repaired is None or self._validator.table_if_valid(repaired) is None:
            return None
        return repaired

    def one_number(self, data: bytes, rng: Rng) -> OneNumber | None:
        """Picks one of the input's wide-ranging integers, to be changed on its own."""
        table = self._validator.read(data)[0]
        dice = Dice(rng.randint(0, _MOST_SEED))
        return one_number(self._generator, table, dice)

    def tests_in(self, data: bytes, most: int) -> list[bytes]:
        """Returns the lines of each test, or nothing if there are no tests or more than `most`."""
        if self._plan.tests is None:
            return []
        table = self._validator.read(data)[0]
        field = self._plan.tests.field
        (count,) = table.columns[field]
        if count > most:
            return []

        tests = []
        for test in range(count):
            alone = self._generator.write(rearranged(self._plan.model, table, field, 0, [test]))
            # Drop the first line, which is the number of tests.
            tests.append(alone.partition(b"\n")[2])
        return tests

    def view(self, reduction: Reduction) -> View:
        """Returns the view through which `shrinking.shrinker.shrink` shrinks `reduction.best`."""
        return SpecView(self._generator, reduction, self._validator.read(reduction.best)[0])

    def describe(self, data: bytes) -> str:
        return "; ".join(describe(self._structure(data, Dice(0)).parts()))

    def _structure(self, data: bytes, dice: Dice) -> SpecStructure:
        return SpecStructure(self._plan, self._validator.read(data)[0], dice)

    def _repaired(self, table: Table, dice: Dice) -> bytes | None:
        """Repairs a table into a valid input, keeping its values where it can. None if stuck."""
        try:
            return self._generator.build(KeptValues(table, dice))[1]
        except Stuck:
            return None
