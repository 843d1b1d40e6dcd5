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
_LEAST_MEAN = 16
"""Values with a lower mean have no room for a shape."""


class BoundedSum(NamedTuple):
    """A list whose rows cannot all be at their greatest."""

    scope: Scope
    size: Step
    """It counts the rows."""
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
        recipe: Recipe = {self.size.field: exactly(min(rows, self.size.most))}
        for part in self.parts:
            if part.is_size:
                recipe[part.field] = Size(NUMBERS[shape], part.most)
            else:
                recipe[part.field] = Numbers(NUMBERS[shape], part.least, part.most)
        return recipe


def bounded_sums(plan: AnnotatedPlan) -> list[BoundedSum]:
    """The outermost first."""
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
    """The size that decides how many rows it has. For `row matches [.#]{w}`, that is w."""
    fields = scope.count.fields() if scope.count else []
    if len(fields) != 1 or not (step := plan.step_of(fields[0])).is_size:
        return None
    while step.low_expr and step.low_expr == step.high_expr and step.low_expr.op == "field":
        step = plan.step_of(step.low_expr.fields()[0])
    return step if step.is_size else None


def sum_recipes(plan: AnnotatedPlan) -> Iterator[Named]:
    """The extremes between one long part and the most parts, which other families have."""
    for number, each in enumerate(bounded_sums(plan)):
        count, name = each.size, each.size.plain_name
        suffix = f"-{name}" if number else ""

        rows = max(_FEW, each.total // 2 // max(1, *(part.least for part in each.parts)))
        if not each.is_a_trade:
            rows = count.most
        text = "one huge part, and many tiny ones"
        yield Named(2, f"one-huge{suffix}", text, each.recipe(rows, "first-greatest"))
        if not each.is_a_trade:
            continue

        root = math.isqrt(each.total)
        text = f"{name} near the square root of the sum, and each part as large"
        is_offered = each.full_rows < root < count.most
        yield Named(2, f"root-{name}", text, _equal_parts(plan, each, root), is_offered)

        # Within a test, `long-parts` has few and long lists.
        is_offered = each.full_rows < _FEW and (each.scope.is_tests or not each.has_sizes)
        text = "two parts, each of half the sum"
        yield Named(2, f"few-long{suffix}", text, _equal_parts(plan, each, _FEW), is_offered)

        steps = min((math.isqrt(8 * each.total + 1) - 1) // 2, *(p.most for p in each.parts))
        text = "parts of 1, 2, 3 and so on, so that the most are different"
        yield Named(2, f"staircase{suffix}", text, each.recipe(steps, "staircase"), steps > _FEW)

        if not each.has_sizes:
            text, is_offered = f"{name} at its least", count.least < count.most
            yield Named(2, f"least-{name}", text, each.recipe(1, "greatest"), is_offered)


def _equal_parts(plan: AnnotatedPlan, each: BoundedSum, rows: int) -> Recipe:
    recipe = each.recipe(rows, "greatest")
    even = even_sizes(plan, max(1, min(rows, each.size.most)))
    return recipe | {part.field: even[part.field] for part in each.parts if part.field in even}


def room_for(plan: AnnotatedPlan, steps: Iterable[Step]) -> Recipe:
    """Sizes at which these columns can have a shape.

    With the most rows, a sum leaves each string one letter, and a product leaves a grid one column.
    """
    recipe = even_sizes(plan)
    sums = [each for each in bounded_sums(plan) if each.is_a_trade and not each.scope.is_tests]
    for step in steps:
        for each in sums:
            if each.scope in step.field.scope.repeats[:-1] and each.has_sizes:
                recipe[each.size.field] = exactly(max(_FEW, each.full_rows))
            elif step in each.parts and each.total < _LEAST_MEAN * each.size.most:
                recipe[each.size.field] = exactly(max(math.isqrt(each.total), each.full_rows))
    return recipe


def even_sizes(plan: AnnotatedPlan, rows: int = 1) -> Recipe:
    """Sizes that share a bound get equal parts of it. Otherwise the first would take all."""
    least: dict[Field, int] = {}
    for bound in plan.shared_bounds:
        *earlier, _ = (step for step in plan.steps if step.field in bound.sizes)
        if plan.tests not in earlier:
            size = bound.even_size(rows)
            least |= {s.field: min(size, least.get(s.field, s.most)) for s in earlier}
    return {field: exactly(size) for field, size in least.items()}
