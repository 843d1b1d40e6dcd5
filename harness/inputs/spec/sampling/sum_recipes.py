"""The sizes of large cases where a bound on a sum or a product makes sizes compete."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from harness.inputs.shapes import NUMBERS
from harness.inputs.spec.model import Field, Scope
from harness.inputs.spec.sampling.recipe import Named, Numbers, Recipe, Size, exactly
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Step

_FEW = 2
"""The number of rows in a case of a few long parts."""
_LEAST_MEAN = 16
"""Values with a lower mean have no room for a shape."""


class BoundedSum(NamedTuple):
    """A list whose rows cannot all be at their greatest."""

    scope: Scope
    size: Step
    """The size that counts the rows."""
    parts: list[Step]
    """The sizes or numbers of each row that are summed."""
    full_rows: int
    """How many rows can be at their greatest. At least 1."""
    total: int
    """About what a part may add up to."""

    @property
    def has_sizes(self) -> bool:
        return any(part.is_size for part in self.parts)

    @property
    def is_a_trade(self) -> bool:
        """Whether fewer rows leave more for each. Under `sum(a) <= n` they do not."""
        return not any(part.sum_grows_with_rows for part in self.parts)

    def recipe(self, rows: int, shape: str) -> Recipe:
        """Returns a recipe of so many rows, whose summed parts have this shape."""
        recipe: Recipe = {self.size.field: exactly(min(rows, self.size.most))}
        for part in self.parts:
            if part.is_size:
                recipe[part.field] = Size(NUMBERS[shape], part.most)
            else:
                recipe[part.field] = Numbers(NUMBERS[shape], part.least, part.most)
        return recipe


def bounded_sums(plan: AnnotatedPlan) -> list[BoundedSum]:
    """Returns the lists that have a bounded sum, the outermost first."""
    found = []
    for scope in plan.model.scopes:
        summed = [
            s for s in plan.steps if s.full_rows is not None and s.field.scope.repeat is scope
        ]
        parts = [step for step in summed if step.is_size]
        if not scope.is_tests:
            parts += [step for step in summed if step in plan.free_numbers and step.least >= 0]
        count = size_of(plan, scope)
        if not parts or not count:
            continue

        full_rows = [max(1, part.full_rows or 0) for part in parts]
        total = min(rows * part.most for rows, part in zip(full_rows, parts, strict=True))
        if min(full_rows) < count.most and total > 0:
            found.append(BoundedSum(scope, count, parts, min(full_rows), total))
    return found


def size_of(plan: AnnotatedPlan, scope: Scope) -> Step | None:
    """Returns the size that decides a scope's number of rows: w for `row matches [.#]{w}`."""
    if not scope.count:
        return None
    fields = scope.count.fields()
    if len(fields) != 1:
        return None
    step = plan.step_of(fields[0])
    if not step.is_size:
        return None

    # A size that must equal an earlier one stands for that one.
    while step.low_expr and step.low_expr == step.high_expr and step.low_expr.op == "field":
        step = plan.step_of(step.low_expr.fields()[0])
    if not step.is_size:
        return None
    return step


def sum_recipes(plan: AnnotatedPlan) -> Iterator[Named]:
    """Yields ways to split each bounded sum, between one long part and the most parts.

    Other families cover those two extremes.
    """
    for number, bounded in enumerate(bounded_sums(plan)):
        count, name = bounded.size, bounded.size.plain_name
        suffix = f"-{name}" if number else ""

        rows = max(_FEW, bounded.total // 2 // max(1, *(part.least for part in bounded.parts)))
        if not bounded.is_a_trade:
            rows = count.most
        text = "one huge part, and many tiny ones"
        yield Named(2, f"one-huge{suffix}", text, bounded.recipe(rows, "first-greatest"))
        if not bounded.is_a_trade:
            continue

        root = math.isqrt(bounded.total)
        text = f"{name} near the square root of the sum, and each part as large"
        is_offered = bounded.full_rows < root < count.most
        yield Named(2, f"root-{name}", text, _equal_parts(plan, bounded, root), is_offered)

        # Within a test, `long-parts` has few and long lists.
        is_offered = bounded.full_rows < _FEW and (bounded.scope.is_tests or not bounded.has_sizes)
        text = "two parts, each of half the sum"
        yield Named(2, f"few-long{suffix}", text, _equal_parts(plan, bounded, _FEW), is_offered)

        steps = min((math.isqrt(8 * bounded.total + 1) - 1) // 2, *(p.most for p in bounded.parts))
        text = "parts of 1, 2, 3 and so on, so that the most are different"
        yield Named(2, f"staircase{suffix}", text, bounded.recipe(steps, "staircase"), steps > _FEW)

        if not bounded.has_sizes:
            text, is_offered = f"{name} at its least", count.least < count.most
            yield Named(2, f"least-{name}", text, bounded.recipe(1, "greatest"), is_offered)


def _equal_parts(plan: AnnotatedPlan, bounded: BoundedSum, rows: int) -> Recipe:
    recipe = bounded.recipe(rows, "greatest")
    even = even_sizes(plan, max(1, min(rows, bounded.size.most)))
    return recipe | {part.field: even[part.field] for part in bounded.parts if part.field in even}


def room_for(plan: AnnotatedPlan, steps: Iterable[Step]) -> Recipe:
    """Returns sizes at which these columns have room for a shape.

    With the most rows, a sum leaves each string one letter, and a product leaves a grid one column.
    """
    recipe = even_sizes(plan)
    sums = [
        bounded
        for bounded in bounded_sums(plan)
        if bounded.is_a_trade and not bounded.scope.is_tests
    ]
    for step in steps:
        for bounded in sums:
            if bounded.scope in step.field.scope.repeats[:-1] and bounded.has_sizes:
                recipe[bounded.size.field] = exactly(max(_FEW, bounded.full_rows))
            elif step in bounded.parts and bounded.total < _LEAST_MEAN * bounded.size.most:
                recipe[bounded.size.field] = exactly(
                    max(math.isqrt(bounded.total), bounded.full_rows)
                )
    return recipe


def even_sizes(plan: AnnotatedPlan, rows: int = 1) -> Recipe:
    """Returns equal shares for the sizes that share a bound. Otherwise the first would take all."""
    least: dict[Field, int] = {}
    for bound in plan.shared_bounds:
        *earlier, _ = (step for step in plan.steps if step.field in bound.sizes)
        if plan.tests not in earlier:
            size = bound.even_size(rows)
            least |= {s.field: min(size, least.get(s.field, s.most)) for s in earlier}
    return {field: exactly(size) for field, size in least.items()}
