"""Makes valid inputs from recipes, trying again where the builder gets stuck."""

import gc
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from harness.inputs.dice import Dice
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions.evaluation import compile_expr
from harness.inputs.spec.model import Field, Kind, Rule, Scope
from harness.inputs.spec.sampling.builder import Builder, TooLarge
from harness.inputs.spec.sampling.named_recipes import usual_recipe
from harness.inputs.spec.sampling.proposer import Proposer
from harness.inputs.spec.sampling.recipe import Recipe, Runs, Size, exactly
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.runs import RunSampler
from harness.inputs.spec.sampling.sampler import Sampler
from harness.inputs.spec.sampling.small_recipes import Scale, small_recipe
from harness.inputs.spec.size_caps import Oversized
from harness.inputs.spec.solving.ordering import counted_by
from harness.inputs.spec.solving.steps import Pair, Step, Stuck
from harness.inputs.spec.table import Rows, Table
from harness.inputs.spec.validating.validator import Validator
from harness.inputs.spec.writer import compile_writer
from harness.settings.limits import INPUT_LIMIT_BYTES

_SMALL_TRIES = 40
"""The most recipes to try for one small case, before the spec's first example is used instead.

A family must return some valid input for every seed, even where the rules are seldom met.
"""
_LARGE_TRIES = [(1, True), (1, True), (1, False), (0.97, True)]
_LARGE_TRIES += [(power, False) for power in (0.9, 0.75, 0.6, 0.45, 0.3)]
"""The attempts at a large case: the power that sizes are raised to, and whether shapes are kept.

Random values may obey a rule that the recipe's shapes break.
"""
_FALLBACK_SIZE = 30
"""The size of the small case that stands in for a large one, if all those attempts fail."""
_EXAMPLE_TRIES, _EXAMPLE_SUCCESSES = 450, 3
"""A spec is refused unless so many tries give so many valid inputs.

With rarer successes, most small cases would use up their tries and repeat the first example.
"""
_EXAMPLE_WORK = 300_000
"""The rows and retries at which that search ends early. It runs whenever a spec is opened."""
_EXAMPLE_SIZES = range(4, 79)
"""The limits on size that the search sweeps through, smallest first, and then sweeps again."""
_TRIES_PER_SIZE = 2
_MOST_SIZES_VARIED = 4
"""How many sizes `_check_size` lowers in turn. Each costs a build of all the size columns."""

_Sizes = dict[Field | Pair, Size]
ValidInput = tuple[Table, bytes]
"""A valid input, as columns and as text."""


class Generator:
    """Generates a spec's inputs.

    Creating one raises `BadSpec` if a case could pass the size limit, or if hardly any try
    succeeds.
    """

    def __init__(self, plan: AnnotatedPlan, validator: Validator) -> None:
        self.plan = plan
        self._validator = validator
        self.write = compile_writer(plan.model)
        self.largest_size = max((step.most for step in plan.steps if step.is_size), default=1) or 1
        self._size_steps = _with_needs(plan, [s for s in plan.steps if s.is_size])
        self._full_sizes: dict[object, dict[Field, Size]] = {}
        self._check_size()
        self.example = self.read(self._first_example())

    def sample_cases(self) -> list[ValidInput]:
        """Returns a few cases of each small size, the same on every call."""
        dice = Dice(0)
        return [self.small_case(dice, [Scale(size, 30)]) for size in range(2, 10) for _ in range(3)]

    def text_if_valid(self, table: Table) -> bytes | None:
        """Returns a table's text, or None if that is not a valid input."""
        valid_input = self.input_if_valid(table)
        if not valid_input:
            return None
        _, data = valid_input
        return data

    def input_if_valid(self, table: Table) -> ValidInput | None:
        """Writes a table, and validates the text. Returns None if it is not a valid input.

        The table in the result is the one that was read back, which may differ from this one.
        """
        data = self.write(table)
        as_read = self._validator.table_if_valid(data)
        if as_read is None:
            return None
        return as_read, data

    def read(self, data: bytes) -> ValidInput:
        """Reads an input into columns. Raises `InvalidInput`."""
        return self._validator.read(data)[0], data

    def build(self, proposer: Proposer) -> ValidInput:
        """Builds a valid input from a proposer's values, in one attempt. Raises `Stuck`."""
        builder = Builder(self.plan, proposer)
        table = builder.build(self.plan.steps)
        if builder.is_known_valid:
            return table, self.write(table)
        valid_input = self.input_if_valid(table)
        if valid_input is None:
            raise Stuck(())
        return valid_input

    def small_case(self, dice: Dice, scales: Sequence[Scale]) -> ValidInput:
        """Returns a case from a random recipe, of one of these scales."""
        for _ in range(_SMALL_TRIES):
            try:
                return self._follow(small_recipe(self.plan, dice, dice.choice(scales)), dice)
            except Stuck:
                continue
        return self.example

    def large_case(self, dice: Dice, recipe: Recipe, size: int | None) -> ValidInput:
        """Follows the recipe at full size or about `size`, and at smaller ones if that fails."""
        # The power that takes the largest size down to `size`.
        size_power = 1.0
        if size is not None and size < self.largest_size:
            size_power = math.log(max(1, size)) / math.log(self.largest_size)
        # Each column has its own dice, so changing one entry does not shift the others' draws.
        own_dice = {step.field: dice.split() for step in self.plan.steps}
        sizes = {key: entry for key, entry in recipe.items() if type(entry) is Size}

        for power, keeps_shapes in _LARGE_TRIES:
            full_recipe = usual_recipe(self.plan, dice)
            if keeps_shapes:
                full_recipe |= recipe
            else:
                full_recipe |= sizes
            if power * size_power < 1:
                full_recipe |= self._scaled(sizes, power * size_power)
            with suppress(Stuck), _gc_paused():
                return self._follow(full_recipe, dice, own_dice)
        return self.small_case(dice, [Scale(min(size or _FALLBACK_SIZE, _FALLBACK_SIZE), None)])

    def _follow(
        self, recipe: Recipe, dice: Dice, own_dice: Mapping[Field, Dice] = {}
    ) -> ValidInput:
        """Builds an input from a recipe, in one attempt. Raises `Stuck`."""
        proposer: Proposer = Sampler(recipe, dice, own_dice)
        for step in self.plan.query_lists:
            runs = recipe[step.field]
            if type(runs) is Runs:
                proposer = RunSampler(proposer, self.plan, step, runs)
        return self.build(proposer)

    def _size_table(self, sizes: _Sizes) -> Table:
        """Builds only the columns of the sizes, and those that they need. Raises `Stuck`."""
        dice = Dice(0)
        sampler = Sampler(usual_recipe(self.plan, dice) | sizes, dice)
        return Builder(self.plan, sampler).build(self._size_steps)

    def _scaled(self, sizes: _Sizes, power: float) -> Recipe:
        """Returns the sizes of the full case, each raised to a power, so that they shrink alike.

        A size of two or more stays at least two, as a single item has nothing to be compared with.
        """
        key = frozenset((field, size.shape.name, size.most) for field, size in sizes.items())
        if key not in self._full_sizes:
            self._full_sizes[key] = self._legal_sizes(sizes)
        return {
            field: Size(size.shape, max(min(size.most, 2), round(max(0, size.most) ** power)))
            for field, size in self._full_sizes[key].items()
        }

    def _legal_sizes(self, sizes: _Sizes) -> dict[Field, Size]:
        """Returns the sizes that a case really gets from these, once the rules are applied."""
        try:
            columns = self._size_table(sizes).columns
        except Stuck:
            columns = {}
        legal = {}
        for field, size in (usual_recipe(self.plan, Dice(0)) | sizes).items():
            if type(field) is Field and type(size) is Size:
                legal[field] = Size(size.shape, max(columns.get(field) or [size.most]))
        return legal

    def _check_size(self) -> None:
        """Raises `Oversized` if a largest case would pass the limit on an input's bytes."""
        plan = self.plan
        widths = {step.field: _bytes_per_value(step) for step in plan.steps}
        bytes_at_bounds = {field: width * plan.most_rows(field) for field, width in widths.items()}
        if sum(bytes_at_bounds.values()) <= INPUT_LIMIT_BYTES:
            return

        # Rules on sums and products may hold the size down, so the sizes are really built. The
        # first size would take all of a shared bound, so each is also tried at its square root.
        counts = [s for s in plan.steps if s.is_size and not s.field.scope.parent]
        counts = counts[:_MOST_SIZES_VARIED]
        at_most: _Sizes = {s.field: exactly(s.most) for s in counts}
        roots = [at_most | {s.field: exactly(math.isqrt(s.most))} for s in counts]
        for sizes in (_Sizes(), *roots):
            try:
                table = self._size_table(sizes)
                bytes_of = {
                    f: width * _count_values(plan, table, f) for f, width in widths.items() if width
                }
            except TooLarge:
                bytes_of = bytes_at_bounds
            except Stuck:
                continue
            if sum(bytes_of.values()) > INPUT_LIMIT_BYTES:
                widest = max(bytes_of, key=bytes_of.__getitem__)
                raise Oversized(widest, widths[widest])

    def _first_example(self) -> bytes:
        """Returns some valid input. Raises `BadSpec` if hardly any attempt gives one.

        If the very first try succeeds, or the work runs out, one success is enough. The error names
        the rule on which the builder got stuck most often.
        """
        dice = Dice(0)
        examples: list[bytes] = []
        stuck_on = Counter[Rule]()
        work = 0
        for attempt in range(_EXAMPLE_TRIES):
            size_limit = _EXAMPLE_SIZES[(attempt // _TRIES_PER_SIZE) % len(_EXAMPLE_SIZES)]
            scale = Scale(size=dice.log_scale(2, size_limit), reach=dice.choice((5, 100, None)))
            builder = Builder(self.plan, Sampler(small_recipe(self.plan, dice, scale), dice))
            try:
                data = self.text_if_valid(builder.build(self.plan.steps))
                if data is not None:
                    examples.append(data)
            except Stuck as stuck:
                stuck_on.update(stuck.rules[:1])
            work += sum(builder.table.totals.values()) + builder.retry_work
            succeeded_at_once = attempt == 0 and bool(examples)
            if succeeded_at_once or len(examples) == _EXAMPLE_SUCCESSES or work > _EXAMPLE_WORK:
                break
        else:
            examples = []  # So few successes in so many tries are not enough.
        if examples:
            return examples[0]

        if stuck_on:
            rule = stuck_on.most_common(1)[0][0]
            text, line = rule.text, rule.line
        elif self.plan.model.fields:
            text, line = "these rules", self.plan.model.fields[0].line
        else:
            text, line = "these rules", 1
        raise BadSpec(
            f"almost no input satisfies {text}; loosen it, "
            "or leave it out and check it with a validator",
            line,
        )


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Pauses the garbage collector, which adds a tenth to a large graph with a tuple per edge."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _with_needs(plan: AnnotatedPlan, steps: Sequence[Step]) -> list[Step]:
    """Returns these steps and all that they depend on, in the plan's order."""
    waiting = [step.field for step in steps]
    needed = set(waiting)
    for field in waiting:  # A breadth-first search: the list grows during the loop.
        step = plan.step_of(field)
        own = step.needs | {other for other in (field.length, field.letters) if other}
        own |= {name for count in field.pattern_counts.values() for name in count.fields()}
        if step.pair:
            own |= {step.pair.tail, step.pair.head, *step.pair.count.fields()}
        waiting += own - needed
        needed |= own
    return [step for step in plan.steps if step.field in needed]


def _bytes_per_value(step: Step) -> int:
    """Returns about how many bytes one value takes at most."""
    field = step.field
    if field.kind is Kind.NUMBER:
        bits = max(abs(step.least), abs(step.most)).bit_length()
        digits = bits * 3 // 10 + 1  # A bit is about 0.3 decimal digits.
        sign = 1 if step.least < 0 else 0
        return sign + digits + 1  # With a separator.
    if field.kind is Kind.LENGTH and field.string and not field.string.letters:
        # This string has no column of letters, so its length accounts for them. If a rule bounds
        # the sum of the lengths, they cannot all be the greatest.
        if step.full_rows is None:
            return max(1, step.most)
        return max(1, step.least)
    if field.kind in (Kind.LETTER, Kind.TEXT):
        return 1  # A letter, or the separator after a string.
    return 0


def _count_values(plan: AnnotatedPlan, table: Table, field: Field) -> int:
    """Returns how many values a field would have, given a table that has only the sizes.

    A branch counts as taken on every row.
    """
    total = 1
    for scope in field.scope.chain[1:]:
        assert scope.count and scope.parent
        if scope in table.totals:
            total = table.totals[scope]
        elif scope.parent in table.totals and counted_by(scope) <= table.columns.keys():
            if scope is field.scope and scope.count.scope not in (None, scope.parent):
                return _rows_of_matrices(table, scope)
            rows = Rows(table, scope.parent)
            if scope.count.scope and rows:
                table.open(scope, rows.listed(compile_expr(scope.count)(rows)))
            total = table.totals.get(scope, total * plan.greatest(scope.count))
        elif not scope.is_branch:
            total *= plan.greatest(scope.count)
    return total


def _rows_of_matrices(table: Table, scope: Scope) -> int:
    """Counts the cells of matrices as height times width, as their rows may be too many to list."""
    assert scope.count and scope.count.scope and scope.parent
    matrices = Rows(table, scope.count.scope)
    widths = []
    if matrices:
        widths = matrices.listed(compile_expr(scope.count)(matrices))
    spans = table.spans(scope.parent, matrices.scope)
    return sum(width * (stop - start) for width, (start, stop) in zip(widths, spans, strict=True))
