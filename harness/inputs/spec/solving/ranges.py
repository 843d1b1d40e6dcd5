"""Finds each field's overall range, and lists its allowed values where those are few."""

import math
from collections.abc import Iterator, Mapping
from itertools import compress

from harness.inputs.spec.errors import BadSpec, Unbounded
from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_of_values, depends_only_on
from harness.inputs.spec.expressions.functions import MOST_BITS
from harness.inputs.spec.expressions.interval_arithmetic import is_infinite
from harness.inputs.spec.expressions.terms import apply
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule, constant
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.intervals import Intervals, contradiction
from harness.inputs.spec.solving.ordering import counted_by
from harness.inputs.spec.solving.partial_rules import LentBound, lend_bounds
from harness.inputs.spec.solving.steps import Step

_MOST_LISTED = 1000
"""The widest range whose allowed values are listed. Listing tries the rules on every value."""
_MOST_BITS_IN_A_LIST = 40_000
"""The most bits of a product or power that a rule computes on every row of a list."""
_OPEN_ROWS, _OPEN_TESTS = 1000, 10
"""The most rows of a repeat with no count and no bound: if it is flat, and if it is nested."""


class RangeFinder:
    """Gives each step its least and greatest value. Raises `BadSpec` if a name has none."""

    def __init__(
        self,
        model: Model,
        intervals: Intervals,
        step_of: Mapping[Field, Step],
        inequalities: list[Inequality],
        rules: list[Rule],
    ) -> None:
        """`rules` are those that are not inequalities. A rule for each alphabet is appended."""
        self._model, self._intervals, self._step_of = model, intervals, step_of
        self._inequalities, self._rules = inequalities, rules

    def find(self) -> list[LentBound]:
        """Sets the steps' ranges and domains. Returns the bounds lent by rules on some places."""
        fields = self._model.fields
        for rule in self._rules:
            self._take_domain(rule)
        self._narrow()
        for field in fields:
            if field.kind is Kind.LENGTH and not field.string:
                self._bound_open_count(field)
        self._narrow(*self._within_sums())

        lent_bounds: list[LentBound] = []
        for field in fields:
            if field.kind is not Kind.NUMBER:
                continue
            if lent := list(lend_bounds(field, self._model.rules, self._intervals)):
                lent_bounds += lent
                self._narrow()

        for field, step in self._step_of.items():
            if field.kind is not Kind.TEXT:
                step.least, step.most = self._bounded(field)
        for rule in self._model.rules:
            self._check_magnitudes(rule)

        for step in self._step_of.values():
            if step.field.kind is Kind.LETTER:
                self._take_alphabet(step)
            if step.field.kind is not Kind.TEXT:
                self._list_values(step)
        return lent_bounds

    def _narrow(self, *more: Inequality) -> None:
        choices = [rule for rule in self._rules if rule.condition.op == "or"]
        self._intervals.narrow([*self._inequalities, *more], choices)

    def _take_domain(self, rule: Rule) -> None:
        """Gives a field its domain, if the rule is like `x in {1, 5}`."""
        if rule.condition.op != "in":
            return
        subject, *options = rule.condition.args
        if subject.op == "field" and subject.field and subject.field.kind is not Kind.TEXT:
            domain = tuple(sorted({int(option.value) for option in options}))
            self._step_of[subject.field].domain = domain
            reason = Inequality({}, rule.scope, (rule,))
            self._intervals.restrict(subject.field, (domain[0], domain[-1]), reason)

    def _take_alphabet(self, step: Step) -> None:
        """Gives the letters of a string the alphabet of its pattern, as a domain and as a rule."""
        field, string = step.field, step.field.string
        assert string and string.pattern
        step.domain = tuple(map(ord, string.pattern.alphabet))
        allowed = Expr("in", (field.ref, *map(constant, step.domain)), scope=field.scope)
        self._rules.append(Rule(allowed, field.scope, string.pattern_text, field.line))

    def _bound_open_count(self, field: Field) -> None:
        """Gives a repeat or an array with no count the bounds that no rule has given it."""
        low, high = self._intervals.by_field[field]
        from_zero = apply("<=", constant(0), field.ref)
        may_be_empty = any(rule.condition == from_zero for rule in self._model.rules)
        if (field, "lower") not in self._intervals.reasons and not may_be_empty:
            low = min(1, high)
        if high == math.inf:
            holds_lists = any(field in counted_by(s.parent or s) for s in self._model.scopes)
            if holds_lists or field.scope.parent:
                high = max(low, _OPEN_TESTS)
            else:
                high = max(low, _OPEN_ROWS)
        self._intervals.by_field[field] = low, high

    def _within_sums(self) -> Iterator[Inequality]:
        """Yields `term <= k` for each `sum(term) <= k` whose terms are never negative."""
        for poly, scope, rules in self._inequalities:
            for total in P.atoms(poly):
                if total.op != "sum":
                    continue
                parts = P.split(poly, total)
                if not parts:
                    continue
                term = total.args[0]
                factor = P.value_of(parts[0]) or 0
                if factor >= 0 or not term.scope or scope not in term.scope.chain:
                    continue
                if self._intervals.of(term)[0] >= 0:
                    yield Inequality(P.add(parts[1], P.poly(term), factor), term.scope, rules)

    def _bounded(self, field: Field) -> tuple[int, int]:
        """Returns the field's range. Raises `Unbounded` if an end is infinite."""
        low, high = self._intervals.by_field[field]
        if is_infinite(low) or is_infinite(high):
            raise Unbounded(field.name, is_upper=not is_infinite(low), line=field.line)
        return low, high

    def _check_magnitudes(self, rule: Rule) -> None:
        """Raises `BadSpec` if a product or a power in the rule can have too many bits."""
        for part in rule.condition.walk():
            if part.op in ("^", "*", "lcm") and part.scope:
                if part.scope.parent:
                    most = _MOST_BITS_IN_A_LIST
                else:
                    most = MOST_BITS
                if any(is_infinite(x) or x.bit_length() > most for x in self._intervals.of(part)):
                    raise BadSpec(
                        f"{rule.text} can reach too large a number; bound its names more tightly",
                        rule.line,
                    )

    def _list_values(self, step: Step) -> None:
        """Lists a narrow field's allowed values, by the rules on it alone, such as `x != 0`."""
        field = step.field
        own = [rule for rule in self._rules if depends_only_on(rule.condition, field)]
        if step.domain:
            values = [value for value in step.domain if step.least <= value <= step.most]
        elif own and step.most - step.least < _MOST_LISTED:
            values = list(range(step.least, step.most + 1))
        else:
            return

        for rule in own:
            values = list(compress(values, compile_of_values(rule.condition, field)(values)))
        if not values:
            reasons = self._intervals.reasons
            raise contradiction(
                [*own, *reasons.get((field, "lower"), ()), *reasons.get((field, "upper"), ())]
            )

        step.domain, step.least, step.most = tuple(values), min(values), max(values)
        reason = Inequality({}, field.scope, tuple(own))
        self._intervals.restrict(field, (step.least, step.most), reason)
