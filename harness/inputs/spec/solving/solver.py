"""Solves the rules for each field, from the last to be made back to the first.

This is Fourier-Motzkin elimination. A field's bounds and constraints say what the earlier fields
must leave room for, and that is added to their inequalities. So `2 <= x < y <= 99` keeps x below
99, and `sum(n) <= 1000` keeps t small.
"""

from collections.abc import Mapping, Sequence

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_failures, is_local
from harness.inputs.spec.model import Expr, Field, Rule, Scope
from harness.inputs.spec.solving.bounds import Bounds
from harness.inputs.spec.solving.constraints import recognise
from harness.inputs.spec.solving.constraints.base import Condition, Subject
from harness.inputs.spec.solving.inequalities import Inequality, simplified
from harness.inputs.spec.solving.intervals import Intervals, contradiction
from harness.inputs.spec.solving.ordering import counted_by
from harness.inputs.spec.solving.steps import Check, Step

# Elimination can square the number of inequalities at each field, so some are dropped.
_MOST_DERIVED = 40
"""No derived inequality is added to a field that already has so many."""
_MOST_TERMS = 30
"""A derived inequality with more terms is dropped."""


class Solver:
    """Gives each step its bounds, repairs and checks. Raises `BadSpec` at a contradiction."""

    def __init__(
        self,
        steps: Sequence[Step],
        intervals: Intervals,
        rules: Sequence[Rule],
        graph_rules: Sequence[Rule],
    ) -> None:
        """`rules` are those that are not inequalities. Mended edges meet the `graph_rules`."""
        self._steps, self._intervals = steps, intervals
        self._rules, self._graph_rules = rules, graph_rules
        self._position: Mapping[Field, int] = {step.field: at for at, step in enumerate(steps)}
        self._waiting: dict[Field, dict[object, Inequality]] = {step.field: {} for step in steps}
        """The inequalities for which each field is the last to be generated, without repeats."""
        self._derived: list[Inequality] = []
        self.is_complete = True
        """False if an implied inequality was dropped, on which a repair may rely."""

    def solve(self, inequalities: Sequence[Inequality]) -> None:
        for inequality in inequalities:
            self._enqueue(inequality, is_derived=False)
        for step in reversed(self._steps):
            for implied in self._eliminate(step):
                for part in simplified(implied):
                    self._enqueue(part, is_derived=True)
        self._intervals.narrow([*inequalities, *self._derived])

    def _eliminate(self, step: Step) -> list[Inequality]:
        """Sets a step's bounds, repairs and checks. Returns what they require of earlier fields."""
        field = step.field
        inequalities = list(self._waiting[field].values())
        rules = [
            r for r in self._rules if self._last_field(set(r.condition.fields()), r.scope) is field
        ]
        step.rules = list(rules)
        for inequality in inequalities:
            step.rules += inequality.rules
        conditions: list[Condition] = [*rules, *inequalities]
        named = [c.condition.fields() for c in conditions]
        step.needs = counted_by(field.scope).union(*named) - {field}
        step.rule_constants = [value for rule in rules for value in _integers_in(rule.condition)]

        bounds = Bounds(step, inequalities, self._intervals)
        subject = Subject(
            step=step,
            bounds=bounds,
            inequalities=bounds.unmet,
            rules=[rule for rule in rules if rule not in self._graph_rules],
            all_rules=[rule for rule in self._rules if rule not in self._graph_rules],
            steps=self._steps,
            intervals=self._intervals,
        )
        constraints = recognise(subject)
        step.repairs = [constraint.repair for constraint in constraints]

        to_check: list[Condition] = [*subject.inequalities, *subject.rules]
        for constraint in constraints:
            # One repair may undo the work of another.
            if not constraint.is_certain or len(constraints) > 1:
                to_check += constraint.conditions
        step.checks = [_compile_check(condition, field) for condition in to_check]
        for rule in rules:
            if rule in self._graph_rules:
                step.checks.append(_compile_check(rule, field)._replace(is_mended=True))

        implied = list(bounds.implies())
        for constraint in constraints:
            implied += constraint.implies()
        return implied

    def _last_field(self, fields: set[Field], scope: Scope) -> Field:
        """Returns the field after which a condition on these fields can be evaluated."""
        needed = fields | counted_by(scope)
        return max(needed, key=self._position.__getitem__, default=self._steps[0].field)

    def _enqueue(self, inequality: Inequality, is_derived: bool) -> None:
        """Queues an inequality for the last of its fields, unless their ranges ensure it."""
        intervals = self._intervals
        if intervals.of_poly(inequality.poly)[0] >= 0:
            return

        inequality = self._lifted(inequality)
        poly, scope, rules = inequality
        least, most = intervals.of_poly(poly)
        if least >= 0:
            return
        if most < 0 and not inequality.is_partial and intervals.has_rows(scope.chain[1:]):
            raise contradiction(intervals.limiting_rules(inequality))
        if not rules:
            return

        waiting = self._waiting[self._last_field(P.fields(poly), scope)]
        if is_derived:
            if len(waiting) >= _MOST_DERIVED or len(poly) > _MOST_TERMS:
                self.is_complete = False
                return
            self._derived.append(inequality)
        waiting.setdefault((frozenset(poly.items()), scope), inequality)

    def _lifted(self, inequality: Inequality) -> Inequality:
        """Moves an inequality that depends on no value of a row out of its repeat."""
        while not inequality.is_partial:
            poly, scope, rules = inequality
            if not scope.parent or not scope.count:
                break
            place = Expr("place", scope=scope)
            if any(atom.scope is scope and atom != place for atom in P.atoms(poly)):
                break
            parts = P.split(poly, place)
            if not parts:
                break
            slope = P.value_of(parts[0])
            if slope is None:
                break

            # It is linear in the row's index, so it holds on all rows if it does on the worst.
            if slope < 0:
                worst_place = P.poly(scope.count)
            else:
                worst_place = P.number(1)
            inequality = Inequality(
                P.substituted(poly, {place: worst_place}.get), scope.parent, rules
            )
            fewest, most = self._intervals.of(scope.count)
            if fewest <= 0:
                # It holds, or else the repeat is empty: count <= most * holds.
                allowed = P.add({}, P.poly(inequality.condition), most)
                inequality = inequality._replace(poly=P.add(allowed, P.poly(scope.count), -1))
        return inequality


def _compile_check(condition: Condition, field: Field) -> Check:
    if isinstance(condition, Rule):
        rule = condition
    else:
        rule = condition.rules[0]
    expr, scope = condition.condition, condition.scope
    local = scope is field.scope and is_local(expr, field)
    return Check(expr, scope, rule, compile_failures(expr), local)


def _integers_in(expr: Expr) -> list[int]:
    constants = (part.value for part in expr.walk() if part.op == "constant")
    return [value for value in constants if type(value) is int]
