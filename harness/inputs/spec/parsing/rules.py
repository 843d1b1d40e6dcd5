"""Adds a spec's rules to its model, matching each range of indices with its conditions."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from harness.inputs.spec.errors import MOST_RULES, BadSpec
from harness.inputs.spec.expressions import terms
from harness.inputs.spec.expressions.evaluation import places_named
from harness.inputs.spec.expressions.terms import Term, apply
from harness.inputs.spec.lint.meaning import check_meaning
from harness.inputs.spec.model import Expr, Model, Rule, constant
from harness.inputs.spec.parsing.binding import bind
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import COMPARISONS, Node, written, written_chains
from harness.inputs.spec.parsing.source import PlacedRule, PlacedText
from harness.inputs.spec.zero_based import ZeroBased


class _Parts(NamedTuple):
    """Conditions whose names have been looked up, and the limits of their range."""

    placed: PlacedRule
    conditions: list[Node]
    limits: list[Node]


class ReadRule(NamedTuple):
    """One condition, as it was understood."""

    node: Node
    line: int
    terms: list[Term]
    counts_from_zero: bool
    """True if it is about a graph or a permutation whose values start at 0."""


def add_rules(model: Model, rules: Sequence[PlacedRule], names: Names) -> list[ReadRule]:
    """Adds all the rules to the model, and returns them as they were understood."""
    parts = []
    for placed in rules:
        with names.parsing.at(placed.line):
            parts += _parts_of(placed, names)

    # All the rules are resolved before any is bound, because the bounds in one decide whether a
    # graph in another is numbered from 0.
    zero_based = ZeroBased([node for group in parts for node in group.conditions], names)
    read = []
    for group in parts:
        with names.parsing.at(group.placed.line):
            for condition in group.conditions:
                names.from_zero |= zero_based.calls_in(condition)
            read += _add_parts(model, group, names)
    return read


def add_rule(model: Model, condition: Expr, where: PlacedText, when: Expr | None = None) -> None:
    """Adds each conjunct of a condition as a rule, which applies only where `when` holds."""
    if condition.op == "and":
        for part in condition.args:
            add_rule(model, part, where, when)
        return
    if when:
        condition = _limited(condition, when)
    if condition == constant(False):
        raise BadSpec(f"{where.text} can never hold; mend the rule", where.line)
    if condition.scope:
        if len(model.rules) >= MOST_RULES:
            raise BadSpec(f"a spec may make {MOST_RULES:,} comparisons; use arrays", where.line)
        model.rules.append(Rule(condition, condition.scope, *where))


def _limited(condition: Expr, when: Expr) -> Expr:
    """Returns a condition that need hold only where `when` does.

    The generator has repairs for a comparison of two places, and for `a[1] = 0`, but none for an
    `or`. So such a rule keeps its form, and one subscript is multiplied by `when`, which is 1 or 0.
    Outside the range it then names place 0, and a rule does not apply where a place is missing.
    """
    if condition.op in COMPARISONS and not places_named(when):
        left, right = condition.args
        if condition.op == "=" or left.field is right.field:
            if left.op == "at":
                return apply(condition.op, _only_when(left, when), right)
            if right.op == "at":
                return apply(condition.op, left, _only_when(right, when))
    return apply("or", apply("not", when), condition)


def _only_when(lookup: Expr, when: Expr) -> Expr:
    """Multiplies the first subscript by `when`, so that it is out of range where that is false."""
    places = (apply("*", lookup.args[0], when), *lookup.args[1:])
    return lookup._replace(args=places, scope=terms.deepest(lookup.scope, when.scope))


def _parts_of(placed: PlacedRule, names: Names) -> list[_Parts]:
    """Splits a line into groups of conditions, each with its range.

    Commas may join several rules. Either each has its range after it, or each has it before.
    """
    nodes = names.resolved_rule(placed.rule.condition).conjuncts()
    ranges_lead = _bounds_a_place(nodes[0], names)
    parts: list[_Parts] = []
    for is_range, run in groupby(nodes, lambda node: _bounds_a_place(node, names)):
        # Whichever of the two comes first on the line starts each new group.
        if is_range == ranges_lead:
            parts.append(_Parts(placed, [], []))
        if is_range:
            parts[-1].limits.extend(run)
        else:
            parts[-1].conditions.extend(run)
    if placed.rule.range and not names.parsing.at_face_value:
        try:
            _add_range(parts[-1], names.resolved_rule(placed.rule.range), names)
        except BadSpec as error:
            names.parsing.warn(f"{placed.rule.text} is read without its range, as {error.message}")
    return parts


def _add_range(parts: _Parts, bracketed: Node, names: Names) -> None:
    """Adds the bracketed text after a rule: as limits on its indices, or as further rules."""
    for node in bracketed.conjuncts():
        bare = _bare_places(node, names)
        indexes = [part for part in node.walk() if part.op == "index"]
        if bare and not any(bare <= names.places_in(index) for index in indexes):
            parts.limits.append(node)
            continue
        parts.conditions.append(node)
        if indexes:
            names.parsing.warn(
                f"{written(node)}, in a range, is read as a rule of its own. If so, write it "
                f"apart. As a condition, write: if {written(node)} then ..."
            )


def _bounds_a_place(node: Node, names: Names) -> bool:
    """Returns whether the node is a bound on an index, as `i <= n` is and `i <= a[i]` is not."""
    if node.op not in COMPARISONS or not any(map(names.is_place, node.args)):
        return False
    fields = [field for name in node.names() for field in names.fields.get(name, ())]
    return not any(field.scope.parent and not field.scope.is_tests for field in fields)


def _bare_places(node: Node, names: Names) -> set[str]:
    """Returns the index variables that the node uses outside any subscript."""
    if names.is_place(node):
        return {node.text}
    if node.op == "index":
        return set()
    return {place for arg in node.args for place in _bare_places(arg, names)}


def _add_parts(model: Model, parts: _Parts, names: Names) -> list[ReadRule]:
    """Lints, binds and adds one group of conditions. Warns of a range that limits none."""
    placed = parts.placed
    parsing = names.parsing
    read = []
    used: set[Node] = set()
    for condition in parts.conditions:
        check_meaning(condition, names)
        limits = _limits_for(condition, parts, names)
        used.update(limits)
        node, bound = _bind_with_range(condition, limits, names)
        if placed.is_attached and len(bound) > 1:
            shared = next(name for name in node.names() if len(names.fields.get(name, ())) > 1)
            parsing.warn(
                f"a rule on {shared} is read as holding on every line that has {shared}. If so, "
                "move it after the layout. Otherwise give each line its own name"
            )
        for term in bound:
            terms.expect(terms.CONDITION, term)
            if term.expr == constant(True):
                parsing.warn(f"{written(node)} names nothing of the input; take it out")
            add_rule(model, term.expr, PlacedText(placed.rule.text, placed.line), term.when)
        from_zero = not names.from_zero.isdisjoint(node.walk())
        read.append(ReadRule(names.as_read(node), placed.line, bound, from_zero))

    if unused := [limit for limit in parts.limits if limit not in used]:
        parsing.warn(
            f"{', '.join(written_chains(unused))} is read as a range of places, and limits no "
            "rule. Put a range in brackets after its rule, as in a[i] >= 1 (2 <= i <= n). "
            "If it bounds a value of the input, put that name in the layout"
        )
    return read


def _limits_for(condition: Node, parts: _Parts, names: Names) -> list[Node]:
    """Returns those limits of the group that apply to this condition's own indices."""
    if names.parsing.at_face_value:
        return []
    if places := names.places_in(condition):
        return [limit for limit in parts.limits if names.places_in(limit) <= places]
    # In `a >= 1 (2 <= i <= n)` the range is for a list that has no subscript.
    is_for_another = any(names.places_in(other) for other in parts.conditions)
    bare = [node.text for node in condition.walk() if node.op == "name"]
    is_repeated = any(field.scope.parent for name in bare for field in names.fields[name])
    has_subscript = any(node.op == "index" for node in condition.walk())
    if is_repeated and not has_subscript and not is_for_another:
        return parts.limits
    return []


def _bind_with_range(
    condition: Node, limits: Sequence[Node], names: Names
) -> tuple[Node, list[Term]]:
    """Binds the condition with its range, or with a warning without it, if it does not fit."""
    if not limits:
        return condition, bind(names, condition)
    ranged = Node("for", (condition, *limits))
    try:
        return ranged, bind(names, ranged)
    except BadSpec as error:
        bound = bind(names, condition)
        names.parsing.warn(f"{written(ranged)} is read without its range, as {error.message}")
        return condition, bound
