"""Warnings that need the range of each name, and so a solved spec."""

import re
from collections.abc import Iterator

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.evaluation import compile_failures, places_named
from harness.inputs.spec.generation.generator import Generator
from harness.inputs.spec.generation.inequalities import inequalities
from harness.inputs.spec.generation.plan import Plan
from harness.inputs.spec.model import Expr, Kind, Rule
from harness.inputs.spec.parsing import SpecWarning
from harness.inputs.spec.patterns import matches
from harness.inputs.spec.table import Rows
from harness.inputs.spec.terms import apply

_EXPONENTS = {"2": range(10, 65), "10": range(5, 19)}
"""The upper bounds that statements give a name which is an exponent of each base."""


def doubts(generator: Generator) -> Iterator[SpecWarning]:
    yield from _idle_rules(generator.plan)
    yield from _flattened_powers(generator.plan)
    yield from _broken_assumptions(generator)


def _idle_rules(plan: Plan) -> Iterator[SpecWarning]:
    for rule in plan.model.rules:
        if reason := _why_idle(rule, plan):
            yield SpecWarning(rule.line, f"{rule.text} {reason}")


def _flattened_powers(plan: Plan) -> Iterator[SpecWarning]:
    """Only the range of n tells `2n` from the 2^n that a browser copies so."""
    for rule in plan.model.rules:
        for base, name in re.findall(r"(?<![\w.^])(2|10)([A-Za-z]\w*)", rule.text):
            named = [
                field for field in rule.condition.fields() if field.name.lower() == name.lower()
            ]
            if named and plan.step_of(named[0]).most in _EXPONENTS[base]:
                yield SpecWarning(
                    rule.line,
                    f"{base}{name} is read as {base} * {name}, but a browser copies {base}^{name} "
                    "so. Write one of the two",
                )


def _broken_assumptions(generator: Generator) -> Iterator[SpecWarning]:
    assumptions = generator.plan.model.assumptions
    if not assumptions:
        return
    tables = [generator.read(data)[0] for _, data in generator.small_cases()]
    for condition, scope, warning, line in assumptions:
        failures = compile_failures(condition)
        if any(table.totals[scope] and failures(Rows(table, scope)) for table in tables):
            yield SpecWarning(line, warning)


def _why_idle(rule: Rule, plan: Plan) -> str | None:
    condition = rule.condition
    for lookup in places_named(condition):
        if lookup.field and _is_outside(lookup, plan):
            name, first = lookup.field.name, lookup.field.first
            return (
                f"can never apply, as {name} has no such place: it counts from "
                f"{1 if first is None else first}. Mend the subscript, or write the list in the "
                f"layout with its own, as in {name}_0 ... {name}_{{n-1}}"
            )
    if any(scope.count and plan.greatest(scope.count) <= 0 for scope in rule.scope.chain):
        return "can never apply, as its list is always empty. Check the bounds of the count"
    has_premise = condition.op == "or" and condition.args[0].op == "not"
    if has_premise and _is_never_true(condition.args[0].args[0], rule, plan):
        return "can never apply, as the other rules leave no case for it. Mend or delete it"
    if _has_equal_sides(condition):
        return (
            "holds whatever the input is, as its sides differ by a constant. "
            "For a neighbour in a list, write it like a[i+1]"
        )
    if condition.op == "!=" and _is_never_that_string(*condition.args):
        return "can never apply, as the pattern has no such string. Mend or delete it"
    return None


def _is_outside(lookup: Expr, plan: Plan) -> bool:
    assert lookup.field
    scopes = lookup.field.scope.chain[-len(lookup.args) :]
    for place, scope in zip(lookup.args, scopes, strict=True):
        assert scope.count
        room = P.expression(P.poly(apply("-", scope.count, place)))
        if plan.greatest(place) < 1 or plan.greatest(room) < 0:
            return True
    return False


def _is_never_true(premise: Expr, rule: Rule, plan: Plan) -> bool:
    if premise.op == "and":
        return any(_is_never_true(part, rule, plan) for part in premise.args)
    if premise.op == "or":
        return all(_is_never_true(part, rule, plan) for part in premise.args)
    if premise.op == "=":
        subject, value = premise.args
        if _is_never_that_string(subject, value):
            return True
        if subject.op == "field" and subject.field and value.op == "constant":
            domain = plan.step_of(subject.field).domain
            if domain and value.value not in domain:
                return True
    ones = inequalities(premise, rule) or ()
    return any(plan.greatest(P.expression(one.poly)) < 0 for one in ones)


def _has_equal_sides(condition: Expr) -> bool:
    """As in `a_i < a_i+1`, where the 1 was meant as part of the subscript."""
    if condition.op not in ("<", "<=", "=", "!=") or not all(
        arg.fields() for arg in condition.args
    ):
        return False
    if any(field.kind is Kind.TEXT for field in condition.fields()):
        return condition.args[0] == condition.args[1]
    if any(field.kind is Kind.LENGTH for field in condition.fields()):
        return False  # A pattern's own rule on its length may be of this kind.
    return P.value_of(P.poly(apply("-", *condition.args))) is not None


def _is_never_that_string(subject: Expr, value: Expr) -> bool:
    field = subject.field
    if not field or not field.pattern or field.pattern_counts or not isinstance(value.value, str):
        return False
    return not matches(field.pattern, value.value)
