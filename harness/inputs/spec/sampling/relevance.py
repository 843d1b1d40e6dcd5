"""Decides from a spec's structure which shapes mean something for it."""

from harness.inputs.shapes.catalogue import Trait
from harness.inputs.spec.model import Kind
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.solving.steps import Pair, Step

_FEW_VALUES = 16
"""Random values from so narrow a range already have ties, extremes and every magnitude."""
_LEAST_AIMED = 3000
"""With fewer rows or values than this, a quadratic sort or hash table is still quick."""


def weight_of(plan: AnnotatedPlan, pair: Pair | None) -> Step | None:
    """Returns the column that may be the weights of a pair: the first number beside it, if any."""
    if not pair:
        return None
    for step in plan.steps:
        is_beside = step.field.scope is pair.tail.scope and not step.pair
        if is_beside and step.field.kind is Kind.NUMBER and not plan.role(step).is_pick:
            return step
    return None


def suits_numbers(plan: AnnotatedPlan, step: Step, traits: Trait) -> bool:
    """Whether a shape survives the field's rules, and could matter to a program that reads it."""
    values = step.most - step.least + 1
    is_weight = any(step is weight_of(plan, pair) for pair in plan.pairs if not is_range(pair))
    if Trait.TIES in traits and step.is_distinct:
        return False
    if Trait.ORDER in traits and step.order:
        return False
    if Trait.WIDE in traits and (values <= _FEW_VALUES or _is_permutation(step)):
        return False
    if Trait.SEQUENCE in traits and is_weight:
        return False

    is_amount = not is_weight and not is_position(plan, step)
    if Trait.AIMED in traits:
        return min(values, plan.most_rows(step.field)) >= _LEAST_AIMED and is_amount
    if Trait.DIVISORS in traits:
        return step.least >= 0 and not step.field.decimals and is_amount
    if Trait.GEOMETRY in traits:
        return any(are_coordinates(plan, step, other) for other in plan.steps)
    return True


def _is_permutation(step: Step) -> bool:
    count = step.field.scope.count
    return step.is_distinct and count is not None and count == step.high_expr


def is_position(plan: AnnotatedPlan, step: Step) -> bool:
    """Whether it is a place in another list, as p is in `a[n]; repeat q: p x`."""
    size = plan.role(step).indexes
    if not size:
        return False
    length = size.ref
    is_in_that_list = any(scope.count == length for scope in step.field.scope.chain)
    return not is_in_that_list and any(scope.count == length for scope in plan.model.scopes)


def are_coordinates(plan: AnnotatedPlan, first: Step, second: Step) -> bool:
    """Whether two columns of one table could be the x and y of points."""

    def is_axis(step: Step) -> bool:
        is_tied = step.is_size or plan.role(step).indexes or step.by_row
        is_wide = step.most - step.least >= _FEW_VALUES
        return step.field.kind is Kind.NUMBER and is_wide and not is_tied

    is_one_table = first is not second and first.field.scope is second.field.scope
    return is_one_table and is_axis(first) and is_axis(second)


def is_range(pair: Pair) -> bool:
    """Whether the pair's only rule is l <= r. Edges are often given as u < v, or as unique."""
    return not pair.is_graph and pair.properties == {"ascending"}


def indexes_a_list(plan: AnnotatedPlan, pair: Pair) -> bool:
    """Whether its bound is also the length of some other list, as n is in `a[n]; repeat q: l r`."""
    lists = [scope for scope in plan.model.scopes if scope not in pair.tail.scope.chain]
    return any(scope.count == pair.count for scope in lists)


def suits_edges(plan: AnnotatedPlan, pair: Pair, traits: Trait) -> bool:
    """Whether the pair could be a graph's edges, and its rules leave something of the shape."""
    if is_range(pair) and indexes_a_list(plan, pair):
        return False
    if plan.role(plan.step_of(pair.tail)).is_grid and not pair.is_graph:
        return False
    if Trait.TIES in traits and pair.properties & {"simple", "unique", "forest"}:
        return False
    if Trait.APART in traits and "connected" in pair.properties:
        return False
    if Trait.DENSE in traits and "forest" in pair.properties:
        return False
    return not (Trait.TURNED in traits and pair.properties & {"ascending", "descending"})
