"""The range of each field, and its allowed values where those are few."""

import math
from collections.abc import Iterator, Mapping

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.errors import BadSpec, Unbounded
from harness.inputs.spec.evaluation import compile_of_values, depends_only_on
from harness.inputs.spec.functions import MOST_BITS
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule, constant
from harness.inputs.spec.solving.inequalities import Inequality
from harness.inputs.spec.solving.intervals import Intervals, contradiction
from harness.inputs.spec.solving.ordering import counted_by
from harness.inputs.spec.solving.partial_rules import LentBound, lend_bounds
from harness.inputs.spec.solving.steps import Step
from harness.inputs.spec.terms import apply

_MOST_LISTED = 1000
"""The widest range whose allowed values are listed."""
_MOST_BITS_IN_A_LIST = 40_000
_OPEN_ROWS, _OPEN_TESTS = 1000, 10
"""How many rows a repeat with no count and no bound is given, if it is flat and if it is not."""


class RangeFinder:
    """Gives each step its least and greatest value. Raises `BadSpec` if a name has none."""

    def __init__(
        self,
        model: Model,
        intervals: Intervals,
        step_of: Mapping[Field, Step],
        ones: list[Inequality],
        rules: list[Rule],
    ) -> None:
        """`rules` are those that are no inequalities. Each alphabet is added to them."""
        self._model, self._intervals, self._step_of = model, intervals, step_of
        self._ones, self._rules = ones, rules

    def find(self) -> list[LentBound]:
        """Gives the bounds that had to be taken from rules on some places only."""
        intervals = self._intervals
        choices = [rule for rule in self._rules if rule.condition.op == "or"]
        for rule in self._rules:
            op, args = rule.condition.op, rule.condition.args
            if (
                op == "in"
                and args[0].op == "field"
                and args[0].field
                and args[0].field.kind is not Kind.TEXT
            ):
                step, values = self._step_of[args[0].field], [int(a.value) for a in args[1:]]
                step.domain = tuple(sorted(set(values)))
                intervals.restrict(
                    step.field, (min(values), max(values)), Inequality({}, rule.scope, (rule,))
                )
        intervals.narrow(self._ones, choices)
        for field in self._model.fields:
            if field.kind is Kind.LENGTH and not field.string:
                low, high = intervals.known[field]
                flat = not any(field in counted_by(s.parent or s) for s in self._model.scopes)
                low = (
                    low
                    if (field, False) in intervals.reasons or self._says_zero(field)
                    else min(1, high)
                )
                usual = _OPEN_ROWS if flat and not field.scope.parent else _OPEN_TESTS
                intervals.known[field] = low, max(low, usual) if high == math.inf else high
        intervals.narrow([*self._ones, *self._within_sums()], choices)
        lent_bounds: list[LentBound] = []
        for field in self._model.fields:
            if field.kind is Kind.NUMBER and (
                lent := list(lend_bounds(field, self._model.rules, intervals))
            ):
                lent_bounds += lent
                intervals.narrow(self._ones, choices)
        for field, step in self._step_of.items():
            if field.kind is not Kind.TEXT:
                step.least, step.most = self._bounded(field)
        for rule in self._model.rules:
            self._check_magnitudes(rule)
        for step in self._step_of.values():
            self._list_values(step)
        return lent_bounds

    def _says_zero(self, field: Field) -> bool:
        return any(r.condition == apply("<=", constant(0), field.ref) for r in self._model.rules)

    def _within_sums(self) -> Iterator[Inequality]:
        """A sum of what is not negative bounds each of its terms."""
        for one in self._ones:
            for atom in P.atoms(one.poly):
                parts = P.split(one.poly, atom) if atom.op == "sum" else None
                factor = (P.value_of(parts[0]) or 0) if parts else 0
                inner = atom.args[0] if factor < 0 else None
                if not (parts and inner and inner.scope and one.scope in inner.scope.chain):
                    continue
                if self._intervals.of(inner)[0] >= 0:
                    yield Inequality(P.add(parts[1], P.poly(inner), factor), inner.scope, one.rules)

    def _bounded(self, field: Field) -> tuple[int, int]:
        low, high = self._intervals.known[field]
        if float in (type(low), type(high)):
            raise Unbounded(field.name, type(low) is not float, field.line)
        return low, high

    def _check_magnitudes(self, rule: Rule) -> None:
        for part in rule.condition.walk():
            if part.op in ("^", "*", "lcm") and part.scope:
                most = _MOST_BITS_IN_A_LIST if part.scope.parent else MOST_BITS
                if any(type(x) is float or x.bit_length() > most for x in self._intervals.of(part)):
                    raise BadSpec(
                        f"{rule.text} can reach too large a number; bound its names more tightly",
                        rule.line,
                    )

    def _list_values(self, step: Step) -> None:
        """Rules on one name alone, such as `x != 0`, leave it a list of values."""
        field = step.field
        own = [rule for rule in self._rules if depends_only_on(rule.condition, field)]
        if field.string and field.string.pattern and field.kind is Kind.LETTER:
            step.domain = tuple(map(ord, field.string.pattern.alphabet))
            allowed = Expr("in", (field.ref, *map(constant, step.domain)), scope=field.scope)
            self._rules.append(Rule(allowed, field.scope, field.string.pattern_text, field.line))
        if field.kind is Kind.TEXT or not (
            step.domain or (own and step.most - step.least < _MOST_LISTED)
        ):
            return
        values = [
            v
            for v in step.domain or range(step.least, step.most + 1)
            if step.least <= v <= step.most
        ]
        for rule in own:
            holds = compile_of_values(rule.condition, field)(values)
            values = [value for value, held in zip(values, holds, strict=True) if held]
        reasons = self._intervals.reasons
        if not values:
            raise contradiction(
                [*own, *reasons.get((field, False), ()), *reasons.get((field, True), ())]
            )
        step.domain, step.least, step.most = tuple(values), min(values), max(values)
        self._intervals.restrict(
            field, (step.least, step.most), Inequality({}, field.scope, tuple(own))
        )
