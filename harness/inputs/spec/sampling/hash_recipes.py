"""The large families that make polynomial hashes collide. Only an answer can show a collision."""

import math
from collections.abc import Iterable, Iterator, Sequence

from harness.inputs.shapes import NUMBERS, STRINGS
from harness.inputs.spec.model import Field, Kind, Line, Part, Repeat, in_a_list
from harness.inputs.spec.sampling.pair_recipes import in_ranges
from harness.inputs.spec.sampling.recipe import (
    Letters,
    NamedRecipe,
    Numbers,
    Recipe,
    exactly,
    in_shape,
)
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.sum_recipes import bounded_sums, size_of
from harness.inputs.spec.solving.steps import Step

_BLOCK = 1024
"""So many letters of the Thue-Morse word and of its complement collide, for any odd base."""
_QUERIES = 256
"""Enough for some query to name both halves, and few enough for a brute force."""
_BIRTHDAY_ITEMS = 20_000
"""Fewer hashes modulo about 10^9 seldom collide."""
_BIRTHDAY_BITS = 36
"""Strings with so many bits are nearly all different, and outnumber the hashes."""


def hash_recipes(plan: AnnotatedPlan) -> Iterator[NamedRecipe]:
    """Yields the families that attack hashes, as far as the spec's lengths allow them."""
    sequences = _sequences(plan)
    long_sequences = [step for step in sequences if _longest(plan, step) >= _BLOCK]
    if long_sequences:
        if _longest(plan, long_sequences[0]) >= 2 * _BLOCK:
            text = "2,048 values of the Thue-Morse word, whose halves collide modulo 2^64"
            recipe = _thue_morse(plan, long_sequences, 2 * _BLOCK, rows=1)
            yield NamedRecipe(1, "hash-thue-morse", text, recipe, needs_answer=True)
        if len(long_sequences) > 1 or _lists_around(plan, long_sequences[0]):
            text = "1,024 values of the Thue-Morse word and of its complement, which collide"
            recipe = _thue_morse(plan, long_sequences, _BLOCK, rows=2)
            yield NamedRecipe(1, "hash-complements", text, recipe, needs_answer=True)

    letters = [step for step in sequences if step.field.kind is Kind.LETTER]
    if recipe := _birthday(plan, letters):
        text = "so many short random strings that two collide modulo about 10^9"
        yield NamedRecipe(1, "hash-birthday", text, recipe, needs_answer=True)


def _sequences(plan: AnnotatedPlan) -> list[Step]:
    """Returns the strings, or else the arrays, that may have any two values in any order."""
    steps = [
        s for s in plan.steps if s.field.kind is Kind.LETTER and not plan.role(s).is_query_kind
    ]
    if not any(_longest(plan, step) > 1 for step in steps):
        if any(pair.is_graph for pair in plan.pairs):
            return []
        arrays = _arrays(plan.model.layout)
        steps = [plan.step_of(field) for field in arrays if field.kind is Kind.NUMBER]
        steps = [step for step in steps if not plan.role(step).is_grid]

    found = []
    for step in steps:
        is_ruled = step.is_size or step.pair or step.is_distinct or step.order or step.by_row
        is_square = size_of(plan, step.field.scope) in _lists_around(plan, step)
        if not (is_ruled or is_square or step.field.decimals) and len(_two_values(plan, step)) == 2:
            found.append(step)
    return found


def _arrays(parts: Iterable[Part]) -> Iterator[Field]:
    """Yields the fields that the layout writes as arrays, along a line."""
    for part in parts:
        if isinstance(part, Line):
            yield from (item.field for item in part.items if item.field and item.array)
        elif isinstance(part, Repeat):
            yield from _arrays(part.body)
        else:
            yield from _arrays(part.branches)


def _longest(plan: AnnotatedPlan, step: Step) -> int:
    """Returns the greatest length of the step's sequences, or 0 if no single size decides it."""
    size = size_of(plan, step.field.scope)
    return size.most if size else 0


def _lists_around(plan: AnnotatedPlan, step: Step) -> list[Step]:
    """Returns the sizes that say how many of the step's sequences a test has."""
    scopes = [scope for scope in step.field.scope.repeats[:-1] if not scope.is_tests]
    sizes = [size_of(plan, scope) for scope in scopes]
    return [size for size in sizes if size]


def _two_values(plan: AnnotatedPlan, step: Step) -> Sequence[int]:
    """Returns two values to spell a word with, or fewer if the field has no two."""
    if values := plan.role(step).alphabet or step.domain:
        return values[:2]
    first = max(step.least, min(1, step.most - 1))
    return range(first, min(first + 1, step.most) + 1)


def _positions(plan: AnnotatedPlan) -> list[Step]:
    return [step for step in plan.free_numbers if plan.role(step).indexes]


def _thue_morse(plan: AnnotatedPlan, sequences: list[Step], length: int, rows: int) -> Recipe:
    """Returns a recipe of Thue-Morse words: the first of `length`, any other of one block."""
    recipe = in_ranges(plan, "halves")
    for step in plan.steps:
        if step.is_size and not plan.role(step).is_keyword:
            # A size that counts nothing here may still bound a length, as in len(s) <= n.
            counts_rows = any(size_of(plan, scope) is step for scope in plan.model.scopes)
            is_a_length = step.field.kind is Kind.LENGTH and step.field.string
            if counts_rows and not is_a_length:
                recipe[step.field] = exactly(_QUERIES)
            else:
                recipe[step.field] = exactly(length)
    if plan.tests:
        recipe[plan.tests.field] = exactly(1)
    for step in _positions(plan):
        shape = "halves" if in_a_list(step.field) else "middle"
        recipe |= in_shape(plan, [step], shape)

    # The first sequence goes last, so that its length wins where several share a size.
    for number, step in reversed(list(enumerate(sequences))):
        size = size_of(plan, step.field.scope)
        assert size
        if number == 0:
            recipe[size.field] = exactly(length)
        else:
            recipe[size.field] = exactly(_BLOCK)
        recipe |= {count.field: exactly(rows) for count in _lists_around(plan, step)}
        values = _two_values(plan, step)
        if number % 2:
            values = values[::-1]  # Every second sequence is the complement.
        recipe[step.field] = Letters(STRINGS["thue-morse"], values, alternates=True)
    return recipe


def _birthday(plan: AnnotatedPlan, strings: list[Step]) -> Recipe:
    """Returns a recipe for a birthday attack, or {} if the spec's sizes are too small.

    It has as many short strings as possible, or short windows of one long string.
    """
    recipe: Recipe = {}
    totals = {bounded.size: bounded.total for bounded in bounded_sums(plan)}
    totals |= {size: bound.total for bound in plan.shared_bounds for size in bound.sizes.values()}
    for step in strings:
        size = size_of(plan, step.field.scope)
        short_length = math.ceil(_BIRTHDAY_BITS / math.log2(len(plan.role(step).alphabet)))
        if not size or size.most <= short_length:
            continue
        if counts := _lists_around(plan, step):
            rows = min(counts[-1].most, totals.get(counts[-1], math.inf) // short_length)
            if rows >= _BIRTHDAY_ITEMS:
                recipe |= {counts[-1].field: exactly(int(rows)), size.field: exactly(short_length)}
        elif size.most >= _BIRTHDAY_ITEMS:
            for window in _positions(plan):
                if not in_a_list(window.field):
                    recipe[window.field] = Numbers(NUMBERS["greatest"], short_length, short_length)
    return recipe
