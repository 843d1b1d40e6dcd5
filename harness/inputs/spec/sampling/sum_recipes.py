"""The sizes of large cases where a bound on a sum or a product makes sizes compete."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from harness.inputs.shapes import NUMBERS
from harness.inputs.spec.model import Field, Scope
from harness.inputs.spec.sampling.recipe import NamedRecipe, Numbers, Recipe, Size, exactly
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


def sum_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields ways to split each bounded sum, between one long part and the most parts.

    Other families cover those two extremes.
    """
    for number, bounded_sum in enumerate(bounded_sums(plan)):
        count, name = bounded_sum.size, bounded_sum.size.plain_name
        suffix = f"-{name}" if number else ""

        # The tiny parts take half of the sum, which leaves the other half for the huge one.
        tiny_part = max(1, *(part.least for part in bounded_sum.parts))
        rows = max(_FEW, bounded_sum.total // 2 // tiny_part)
        if not bounded_sum.is_a_trade:
            rows = count.most
        text = "one huge part, and many tiny ones"
        yield NamedRecipe(2, f"one-huge{suffix}", text, bounded_sum.recipe(rows, "first-greatest"))
        if not bounded_sum.is_a_trade:
            continue

        root = math.isqrt(bounded_sum.total)
        text = f"{name} near the square root of the sum, and each part as large"
        is_offered = bounded_sum.full_rows < root < count.most
        yield NamedRecipe(
            2, f"root-{name}", text, _equal_parts(plan, bounded_sum, root), is_offered
        )

        # Within a test, `long-parts` has few and long lists.
        is_offered = bounded_sum.full_rows < _FEW and (
            bounded_sum.scope.is_tests or not bounded_sum.has_sizes
        )
        text = "two parts, each of half the sum"
        yield NamedRecipe(
            2, f"few-long{suffix}", text, _equal_parts(plan, bounded_sum, _FEW), is_offered
        )

        # The greatest k with 1 + 2 + ... + k <= total.
        most_steps = (math.isqrt(8 * bounded_sum.total + 1) - 1) // 2
        steps = min(most_steps, *(part.most for part in bounded_sum.parts))
        text = "parts of 1, 2, 3 and so on, so that the most are different"
        yield NamedRecipe(
            2, f"staircase{suffix}", text, bounded_sum.recipe(steps, "staircase"), steps > _FEW
        )

        if not bounded_sum.has_sizes:
            text, is_offered = f"{name} at its least", count.least < count.most
            yield NamedRecipe(
                2, f"least-{name}", text, bounded_sum.recipe(1, "greatest"), is_offered
            )


def _equal_parts(plan: AnnotatedPlan, bounded_sum: BoundedSum, rows: int) -> Recipe:
    recipe = bounded_sum.recipe(rows, "greatest")
    even = even_sizes(plan, max(1, min(rows, bounded_sum.size.most)))
    return recipe | {
        part.field: even[part.field] for part in bounded_sum.parts if part.field in even
    }


def room_for(plan: AnnotatedPlan, steps: Iterable[Step]) -> Recipe:
    """Returns sizes at which these columns have room for a shape.

    With the most rows, a sum leaves each string one letter, and a product leaves a grid one column.
    """
    recipe = even_sizes(plan)
    sums = [
        bounded_sum
        for bounded_sum in bounded_sums(plan)
        if bounded_sum.is_a_trade and not bounded_sum.scope.is_tests
    ]
    for step in steps:
        for bounded_sum in sums:
            if bounded_sum.scope in step.field.scope.repeats[:-1] and bounded_sum.has_sizes:
                recipe[bounded_sum.size.field] = exactly(max(_FEW, bounded_sum.full_rows))
            elif (
                step in bounded_sum.parts
                and bounded_sum.total < _LEAST_MEAN * bounded_sum.size.most
            ):
                recipe[bounded_sum.size.field] = exactly(
                    max(math.isqrt(bounded_sum.total), bounded_sum.full_rows)
                )
    return recipe


def even_sizes(plan: AnnotatedPlan, rows: int = 1) -> Recipe:
    """Returns equal shares for the sizes that share a bound. Otherwise the first would take all."""
    least: dict[Field, int] = {}
    for bound in plan.shared_bounds:
        # The last size needs no share, as it takes what the others leave.
        *earlier, _ = (step for step in plan.steps if step.field in bound.sizes)
        if plan.tests not in earlier:
            size = bound.even_size(rows)
            least |= {s.field: min(size, least.get(s.field, s.most)) for s in earlier}
    return {field: exactly(size) for field, size in least.items()}
