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
"""The most recipes to try for one small case, before the spec's first example is used instead."""
_LARGE_TRIES = [(1, True), (1, True), (1, False), (0.97, True)]
_LARGE_TRIES += [(power, False) for power in (0.9, 0.75, 0.6, 0.45, 0.3)]
"""The attempts at a large case: the power that sizes are raised to, and whether shapes are kept.

Random values may obey a rule that the recipe's shapes break.
"""
_FIRST_TRIES, _FIRST_WORK, _FIRST_SUCCESSES = 450, 300_000, 3
"""The search for a first example ends at so many tries, so much work or so many successes."""

_Sizes = dict[Field | Pair, Size]
Built = tuple[Table, bytes]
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

    def small_cases(self) -> list[Built]:
        """Returns a few cases of each small size, the same on every call."""
        dice = Dice(0)
        return [self.small(dice, [Scale(size, 30)]) for size in range(2, 10) for _ in range(3)]

    def valid(self, table: Table) -> bytes | None:
        """Returns a table's text, or None if that is not a valid input."""
        built = self.if_valid(table)
        if not built:
            return None
        return built[1]

    def if_valid(self, table: Table) -> Built | None:
        """Writes a table and reads it back. Returns None if it is not a valid input."""
        data = self.write(table)
        as_read = self._validator.table_if_valid(data)
        if as_read is None:
            return None
        return as_read, data

    def read(self, data: bytes) -> Built:
        """Reads an input into columns. Raises `InvalidInput`."""
        return self._validator.read(data)[0], data

    def built(self, proposer: Proposer) -> Built:
        """Builds a valid input from a proposer's values, in one attempt. Raises `Stuck`."""
        builder = Builder(self.plan, proposer)
        table = builder.build(self.plan.steps)
        if builder.is_sure:
            return table, self.write(table)
        built = self.if_valid(table)
        if built is None:
            raise Stuck(())
        return built

    def small(self, dice: Dice, scales: Sequence[Scale]) -> Built:
        """Returns a case from a random recipe, of one of these scales."""
        for _ in range(_SMALL_TRIES):
            try:
                return self._follow(small_recipe(self.plan, dice, dice.choice(scales)), dice)
            except Stuck:
                continue
        return self.example

    def large(self, dice: Dice, recipe: Recipe, size: int | None) -> Built:
        """Follows the recipe at full size or about `size`, and at smaller ones if that fails."""
        share = 1.0
        if size is not None and size < self.largest_size:
            share = math.log(max(1, size)) / math.log(self.largest_size)
        own_dice = {step.field: dice.split() for step in self.plan.steps}
        sizes = {key: entry for key, entry in recipe.items() if type(entry) is Size}

        for power, keeps_shapes in _LARGE_TRIES:
            whole = usual_recipe(self.plan, dice)
            if keeps_shapes:
                whole |= recipe
            else:
                whole |= sizes
            if power * share < 1:
                whole |= self._scaled(sizes, power * share)
            with suppress(Stuck), _gc_paused():
                return self._follow(whole, dice, own_dice)
        return self.small(dice, [Scale(min(size or 30, 30), None)])

    def _follow(self, recipe: Recipe, dice: Dice, own_dice: Mapping[Field, Dice] = {}) -> Built:
        """Builds an input from a recipe, in one attempt. Raises `Stuck`."""
        proposer: Proposer = Sampler(recipe, dice, own_dice)
        for step in self.plan.query_lists:
            runs = recipe[step.field]
            if type(runs) is Runs:
                proposer = RunSampler(proposer, self.plan, step, runs)
        return self.built(proposer)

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
        at_bounds = {field: width * plan.most_rows(field) for field, width in widths.items()}
        if sum(at_bounds.values()) <= INPUT_LIMIT_BYTES:
            return

        # Sums and products may hold the size down, so the sizes are worked out in earnest.
        counts = [s for s in plan.steps if s.is_size and not s.field.scope.parent][:4]
        at_most: _Sizes = {s.field: exactly(s.most) for s in counts}
        roots = [at_most | {s.field: exactly(math.isqrt(s.most))} for s in counts]
        for sizes in (_Sizes(), *roots):
            try:
                table = self._size_table(sizes)
                taken = {
                    f: width * _count_values(plan, table, f) for f, width in widths.items() if width
                }
            except TooLarge:
                taken = at_bounds
            except Stuck:
                continue
            if sum(taken.values()) > INPUT_LIMIT_BYTES:
                widest = max(taken, key=taken.__getitem__)
                raise Oversized(widest, widths[widest])

    def _first_example(self) -> bytes:
        """Returns some valid input. Raises `BadSpec` if hardly any attempt gives one."""
        dice = Dice(0)
        found: list[bytes] = []
        blamed = Counter[Rule]()
        work = 0
        for tried in range(_FIRST_TRIES):
            scale = Scale(dice.log_scale(2, 4 + tried % 150 // 2), dice.choice((5, 100, None)))
            builder = Builder(self.plan, Sampler(small_recipe(self.plan, dice, scale), dice))
            try:
                data = self.valid(builder.build(self.plan.steps))
                if data is not None:
                    found.append(data)
            except Stuck as stuck:
                blamed.update(stuck.rules[:1])
            work += sum(builder.table.totals.values()) + builder.retries
            if len(found) == _FIRST_SUCCESSES or len(found) > tried or work > _FIRST_WORK:
                break
        else:
            found = []  # So few successes in so many tries are not enough.
        if found:
            return found[0]

        if blamed:
            rule = blamed.most_common(1)[0][0]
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
    for field in waiting:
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
        digits = max(abs(step.least), abs(step.most)).bit_length() * 3 // 10 + 1
        sign = 1 if step.least < 0 else 0
        return sign + digits + 1  # With a separator.
    if field.kind is Kind.LENGTH and field.string and not field.string.letters:
        if step.full_rows is None:
            return max(1, step.most)
        return max(1, step.least)
    return int(field.kind in (Kind.LETTER, Kind.TEXT))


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
