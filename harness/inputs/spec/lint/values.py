"""Finds the doubtful forms that show only in the ranges of names, once the spec is solved."""

import re
from collections.abc import Iterator

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_failures, places_named
from harness.inputs.spec.expressions.patterns import matches
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Field, Kind, Rule
from harness.inputs.spec.numerals import show_number
from harness.inputs.spec.parsing.state import SpecWarning
from harness.inputs.spec.sampling.generator import Generator
from harness.inputs.spec.solving.inequalities import inequalities
from harness.inputs.spec.solving.partial_rules import LentBound
from harness.inputs.spec.solving.plan import Plan
from harness.inputs.spec.table import Rows, Table

_EXPONENTS = {"2": range(10, 65), "10": range(5, 19)}
"""For each base, the upper bounds that suggest that a name is its exponent."""
_ROWS_TO_TRY = 10
"""How many of a column's last values `_may_exceed` tries to push past the bound."""


def doubtful_values(generator: Generator) -> Iterator[SpecWarning]:
    """Yields warnings about useless rules, lost powers, rounded counts and missing bounds."""
    plan = generator.plan
    for rule in plan.model.rules:
        if reason := _why_useless(rule, plan):
            yield SpecWarning(rule.line, f"{rule.text} {reason}")
        yield from _flattened_powers(rule, plan)
    if plan.model.whole_counts or plan.lent_bounds:
        tables = [generator.read(data)[0] for _, data in generator.sample_cases()]
        yield from _rounded_counts(plan, tables)
        for bound in plan.lent_bounds:
            if any(_may_exceed(bound, table, generator) for table in tables):
                yield _unbounded_places(bound)


def _flattened_powers(rule: Rule, plan: Plan) -> Iterator[SpecWarning]:
    """Warns of a `2n` that may be 2^n as a browser copies it. Only the range of n can tell."""
    fields = {field.name.lower(): field for field in rule.condition.fields()}
    for base, name in re.findall(r"(?<![\w.^])(2|10)([A-Za-z]\w*)", rule.text):
        field = fields.get(name.lower())
        if field and plan.step_of(field).most in _EXPONENTS[base]:
            yield SpecWarning(
                rule.line,
                f"{base}{name} is read as {base} * {name}, but a browser copies {base}^{name} so. "
                "Write one of the two",
            )


def _rounded_counts(plan: Plan, tables: list[Table]) -> Iterator[SpecWarning]:
    """Warns of each count, such as `n / 2`, that is not whole in one of the sample tables."""
    for is_whole, scope, count, line in plan.model.whole_counts:
        failures = compile_failures(is_whole)
        if any(table.totals[scope] and failures(Rows(table, scope)) for table in tables):
            yield SpecWarning(
                line,
                f"the count {count} is not always whole, and is rounded down. If so, write it "
                "with //. Otherwise add the rule that makes it whole, such as even(n)",
            )


def _may_exceed(bound: LentBound, table: Table, generator: Generator) -> bool:
    """Returns whether the input stays valid with one value beyond the bound."""
    column = table.columns[bound.field]
    for row in range(len(column))[-_ROWS_TO_TRY:]:
        changed = table.copy()
        changed.columns[bound.field] = [*column[:row], bound.beyond, *column[row + 1 :]]
        if generator.text_if_valid(changed) is not None:
            return True
    return False


def _unbounded_places(bound: LentBound) -> SpecWarning:
    field, rule = bound.field, bound.rule
    return SpecWarning(
        rule.line,
        f"{field.name} has no {bound.side} bound at the places that {rule.text} leaves out, so "
        f"cases keep to {show_number(bound.end, field.decimals)} there too. "
        "Add a rule for those places",
    )


def _why_useless(rule: Rule, plan: Plan) -> str | None:
    """Returns the reason why the rule can never affect any input, or None if it can."""
    condition = rule.condition
    for lookup in places_named(condition):
        if lookup.field and _is_always_out_of_range(lookup, plan):
            return f"can never apply, as {_explain_indexing(lookup.field)}"
    if any(scope.count and plan.greatest(scope.count) <= 0 for scope in rule.scope.chain):
        return "can never apply, as its list is always empty. Check the bounds of the count"
    premise = condition.premise()
    if premise and _is_never_true(premise, rule, plan):
        return "can never apply, as the other rules leave no case for it. Mend or delete it"
    if _has_equal_sides(condition):
        return "compares a value with itself, which holds whatever the input is. Mend or delete it"
    for part in condition.walk():
        if part.op in ("=", "!=") and _is_outside_the_pattern(*part.args):
            return "names a string or a letter that the pattern cannot have. Mend one of the two"
    return None


def _explain_indexing(field: Field) -> str:
    name = field.name
    if field.kind is Kind.LETTER:
        return f"{name} has no such letter. Letters count from 1; mend the subscript"
    if field.from_diagonal:
        return f"{name} has no such place: no row starts before the diagonal. Mend the subscript"
    if field.first is not None:
        return f"{name} has no such place: it counts from {field.first}. Mend the subscript"
    return (
        f"{name} has no such place: it counts from 1. Mend the subscript. "
        "An array counts from 0 if the layout has it like a_0 ... a_{n-1}"
    )


def _is_always_out_of_range(lookup: Expr, plan: Plan) -> bool:
    """Returns whether an index such as `a[0]` is out of range in every input."""
    assert lookup.field
    scopes = lookup.field.scope.chain[-len(lookup.args) :]
    for place, scope in zip(lookup.args, scopes, strict=True):
        assert scope.count
        room = P.poly(apply("-", scope.count, place))
        if _greatest(P.poly(place), plan) < 1 or _greatest(room, plan) < 0:
            return True
    return False


def _greatest(poly: P.Poly, plan: Plan) -> int:
    """Returns an upper bound of the polynomial.

    An index `i` is first replaced by its list's count, which is tighter than that count's bound:
    `i - n` is at most 0.
    """
    for atom in P.atoms(poly):
        if atom.op == "place" and atom.scope and atom.scope.count:
            slope, rest = P.split(poly, atom) or ({}, poly)
            if slope == P.number(1):
                poly = P.add(rest, P.poly(atom.scope.count))
    return plan.greatest(P.expression(poly))


def _is_never_true(premise: Expr, rule: Rule, plan: Plan) -> bool:
    if premise.op == "or":
        return all(_is_never_true(part, rule, plan) for part in premise.args)
    parts = premise.conjuncts()
    if any(_allows_no_value(part, plan) for part in parts):
        return True
    # Each of these must be at least 0. Two may contradict each other, as in `3 <= i <= 2`, and
    # then their sum is negative.
    polys = []
    for part in parts:
        polys += [inequality.poly for inequality in inequalities(part, rule) or ()]
    return any(_greatest(P.add(a, b), plan) < 0 for a in polys for b in [{}, *polys])


def _allows_no_value(condition: Expr, plan: Plan) -> bool:
    """Returns whether a condition like `t = 3` or `t in {3, 4}` names only impossible values."""
    if condition.op not in ("=", "in"):
        return False
    subject, *options = condition.args
    if subject.op != "field" or not subject.field or any(option.scope for option in options):
        return False
    if subject.field.kind is Kind.TEXT:
        return all(_is_outside_the_pattern(subject, option) for option in options)
    step = plan.step_of(subject.field)
    allowed = step.domain or range(step.least, step.most + 1)
    return not any(option.value in allowed for option in options)


def _has_equal_sides(condition: Expr) -> bool:
    """Returns whether the sides of a comparison differ by a constant, as in `a_i < a_i + 1`."""
    if condition.op not in ("<", "<=", "=", "!="):
        return False
    left, right = condition.args
    kinds = {field.kind for field in condition.fields()}
    # A pattern's own rule on its length may be of this kind.
    if not left.fields() or not right.fields() or Kind.LENGTH in kinds:
        return False
    if Kind.TEXT in kinds:
        return left == right
    return P.value_of(P.poly(apply("-", left, right))) is not None


def _is_outside_the_pattern(subject: Expr, value: Expr) -> bool:
    field = subject.field
    if not field or subject.op not in ("field", "at") or value.op != "constant":
        return False
    if field.kind is Kind.LETTER and field.string and field.string.pattern:
        return int(value.value) not in map(ord, field.string.pattern.alphabet)
    if not field.pattern or field.pattern_counts or not isinstance(value.value, str):
        return False
    return not matches(field.pattern, value.value)
