"""Adds a spec's rules to its model."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.inputs.spec import terms
from harness.inputs.spec.binding import bind
from harness.inputs.spec.errors import MOST_RULES, BadSpec
from harness.inputs.spec.evaluation import places_named
from harness.inputs.spec.habits import check_habits
from harness.inputs.spec.model import Expr, Model, Rule, constant
from harness.inputs.spec.names import Names
from harness.inputs.spec.nodes import COMPARISONS, Node, written, written_chains
from harness.inputs.spec.source import PlacedRule, Written
from harness.inputs.spec.terms import Term, apply
from harness.inputs.spec.vertices import counted_from_zero


class _Parts(NamedTuple):
    """A rule with its names looked up: what it says, and the limits of its range."""

    placed: PlacedRule
    conditions: list[Node]
    limits: list[Node]


class ReadRule(NamedTuple):
    """One condition, as it was understood."""

    node: Node
    line: int
    terms: list[Term]
    counts_from_zero: bool
    """It is on a graph whose vertices do."""


def add_rules(model: Model, rules: Sequence[PlacedRule], names: Names) -> list[ReadRule]:
    parts = []
    for placed in rules:
        with names.parsing.at(placed.line):
            parts.append(_parts_of(placed, names))
    conditions = [(node, each.placed.line) for each in parts for node in each.conditions]
    names.from_zero = counted_from_zero(conditions, names)
    read = []
    for each in parts:
        with names.parsing.at(each.placed.line):
            read += _add_parts(model, each, names)
    return read


def add_rule(model: Model, condition: Expr, where: Written, when: Expr | None = None) -> None:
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
    """A condition that need hold only where `when` does."""
    if condition.op == "=":
        # Outside the range it names place 0, which does not exist. So it stays an equation, which
        # the generator meets by copying a value.
        for side, other in (condition.args, condition.args[::-1]):
            if side.op == "at" and not places_named(when):
                places = (apply("*", side.args[0], when), *side.args[1:])
                scope = terms.deepest(side.scope, when.scope)
                return apply("=", side._replace(args=places, scope=scope), other)
    return apply("or", apply("not", when), condition)


def _parts_of(placed: PlacedRule, names: Names) -> _Parts:
    rule, parsing = placed.rule, names.parsing
    conditions: list[Node] = []
    limits: list[Node] = []
    for node in names.resolved_rule(rule.condition).conjuncts():
        (limits if _bounds_a_place(node, names) else conditions).append(node)
    if rule.range and not parsing.at_face_value:
        try:
            for node in names.resolved_rule(rule.range).conjuncts():
                (limits if _has_bare_place(node, names) else conditions).append(node)
        except BadSpec as error:
            parsing.warn(f"{rule.text} is read without its range, as {error.message}")
    return _Parts(placed, conditions, limits)


def _bounds_a_place(node: Node, names: Names) -> bool:
    """As `i <= n` does, and `i <= a[i]` does not."""
    if node.op not in COMPARISONS or not any(map(names.is_place, node.args)):
        return False
    fields = [field for name in node.names() for field in names.fields.get(name, ())]
    return not any(field.scope.parent and not field.scope.is_tests for field in fields)


def _has_bare_place(node: Node, names: Names) -> bool:
    """One that is no subscript."""
    if node.op == "index":
        return False
    return names.is_place(node) or any(_has_bare_place(arg, names) for arg in node.args)


def _add_parts(model: Model, parts: _Parts, names: Names) -> list[ReadRule]:
    placed, parsing = parts.placed, names.parsing
    read, used = [], set[Node]()
    for condition in parts.conditions:
        check_habits(condition, names)
        limits = _limits_for(condition, parts.limits, names)
        used.update(limits)
        node, bound = _bound(condition, limits, names)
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
            add_rule(model, term.expr, Written(placed.rule.text, placed.line), term.when)
        from_zero = not names.from_zero.isdisjoint(node.walk())
        read.append(ReadRule(node, placed.line, bound, from_zero))
    if unused := [limit for limit in parts.limits if limit not in used]:
        parsing.warn(
            f"{', '.join(written_chains(unused))} is read as a range of places, and limits no "
            "rule. Put a range in brackets after its rule, as in a[i] >= 1 (2 <= i <= n). "
            "If it bounds a value of the input, put that name in the layout"
        )
    return read


def _limits_for(condition: Node, limits: Sequence[Node], names: Names) -> list[Node]:
    """Those on the condition's own places. A list that has no subscript has any place."""
    if names.parsing.at_face_value:
        return []
    if places := names.places_in(condition):
        return [limit for limit in limits if names.places_in(limit) <= places]
    fields = [field for name in condition.names() for field in names.fields[name]]
    return list(limits) if any(field.scope.parent for field in fields) else []


def _bound(condition: Node, limits: Sequence[Node], names: Names) -> tuple[Node, list[Term]]:
    """The condition with its range, or without one that has no meaning for it."""
    if not limits:
        return condition, bind(names, condition)
    ranged = Node("for", (condition, *limits))
    try:
        return ranged, bind(names, ranged)
    except BadSpec as error:
        bound = bind(names, condition)
        names.parsing.warn(f"{written(ranged)} is read without its range, as {error.message}")
        return condition, bound
