"""Turns a spec's rules into steps, each of which makes one field from those made before it."""

from harness.inputs.spec import polynomials as P
from harness.inputs.spec.ambiguity import may_be_misread
from harness.inputs.spec.evaluation import compile_counts
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule, Scope
from harness.inputs.spec.operators import GRAPH_TESTS
from harness.inputs.spec.solving import fitters, pairs, places
from harness.inputs.spec.solving.equalities import (
    DistinctValues,
    fit_equation,
    is_met_by_fitters,
    link_ends,
)
from harness.inputs.spec.solving.inequalities import Inequality, inequalities, simplified
from harness.inputs.spec.solving.intervals import Intervals, contradiction
from harness.inputs.spec.solving.ordering import counted_by, making_order
from harness.inputs.spec.solving.partial_rules import relaxed
from harness.inputs.spec.solving.ranges import RangeFinder
from harness.inputs.spec.solving.solver import Solver, check_of
from harness.inputs.spec.solving.steps import Step

_MOST_INEQUALITIES = 40
"""Derived ones, on one field."""


class Plan:
    """The steps in order. Raises `BadSpec` for an unbounded name or a contradiction."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._intervals = Intervals(model)
        self._ones: list[Inequality] = []
        self._rules: list[Rule] = []
        """Those that are no inequalities."""
        self._sort_rules()
        self.pairs = pairs.declared_pairs(self._rules)
        taken = {end for pair in self.pairs for end in (pair.tail, pair.head)}
        self.pairs += pairs.likely_pairs([f for f in model.fields if f not in taken], self._ones)
        self._met: dict[Rule, Field] = {}
        for pair in self.pairs:
            met = pairs.describe_pair(pair, self._rules, self._ones)
            self._met |= dict.fromkeys(met, pair.tail)
            self._ones += pairs.implied_by_pair(pair, met)
        self._step_of = {field: Step(field) for field in model.fields}
        finder = RangeFinder(model, self._intervals, self._step_of, self._ones, self._rules)
        self.lent_bounds = finder.find()
        self._ones += relaxed(self._rules, self._intervals)
        sizes = self._find_sizes()
        conditions = [r.condition for r in self._rules] + [i.condition() for i in self._ones]
        self._order = {f: at for at, f in enumerate(making_order(model, conditions, sizes))}
        self.steps = [self._step_of[field] for field in self._order]
        self._waiting: dict[Field, dict[object, Inequality]] = {f: {} for f in model.fields}
        for one in self._ones:
            self._file(one, derived=False)
        for step in reversed(self.steps):
            self._solve(step)
        self._intervals.narrow(self._ones)
        self.checks_all = not self._has_extreme_of_nothing() and not self._may_be_misread()
        """False if some rule is left to the validator."""
        self._connect_steps()
        opened = {scope for step in self.steps for scope, _ in step.opens}
        self.bare_scopes = [
            (s, compile_counts(s)) for s in model.scopes if s.count and s not in opened
        ]
        """Those that have only literal words."""

    def step_of(self, field: Field) -> Step:
        return self._step_of[field]

    def greatest(self, expr: Expr) -> int:
        return int(self._intervals.of(expr)[1])

    def _sort_rules(self) -> None:
        for rule in self.model.rules:
            ones = inequalities(rule.condition, rule)
            is_pin = rule.condition.op == "=" and any(
                a.op in ("at", "%") for a in rule.condition.args
            )
            if ones is None or is_pin:
                self._rules.append(rule)
            self._ones += [
                one for one in ones or () if not is_pin or P.linear(one.poly, self._some(rule))
            ]
            if rule.condition.op in GRAPH_TESTS:
                self._ones += pairs.implied_by_graph(rule)
        for scope in self.model.scopes:
            if scope.count and scope.parent and not scope.is_branch:
                rule = Rule(scope.count, scope.parent, "a count of 0 or more", scope.line)
                self._ones += simplified(Inequality(P.poly(scope.count), scope.parent, (rule,)))

    def _some(self, rule: Rule) -> Field:
        """A field that stands alone on one side of a comparison, if any does."""
        alone = [arg.field for arg in rule.condition.args if arg.op == "field" and arg.field]
        return (alone or self.model.fields)[-1]

    def _find_sizes(self) -> set[Field]:
        counts = {field for scope in self.model.scopes for field in counted_by(scope)}
        for step in self._step_of.values():
            kind = step.field.kind
            step.is_size = kind is Kind.LENGTH or (step.field in counts and kind is Kind.NUMBER)
            step.is_size |= any(pairs.counts_vertices(pair, step) for pair in self.pairs)
        # In `len(s) <= n`, n is a size too, unless something else keeps the string short.
        for one in self._ones:
            terms = {x: next(iter(t))[0].field for t, x in one.poly.items() if len(t) == 1}
            small, large = (
                self._step_of.get(terms.get(x) or self.model.fields[0]) for x in (-1, 1)
            )
            if (
                len(one.poly) == 2
                and terms.keys() == {-1, 1}
                and all(terms.values())
                and small
                and large
            ):
                large.is_size |= (
                    small.is_size and large.field.kind is Kind.NUMBER and large.most <= small.most
                )
        return {field for field, step in self._step_of.items() if step.is_size}

    def _last(self, fields: set[Field], scope: Scope) -> Field:
        return max(
            fields | counted_by(scope) or {next(iter(self._order))}, key=self._order.__getitem__
        )

    def _file(self, one: Inequality, derived: bool = True) -> None:
        """Under the last of its fields to be made."""
        if self._intervals.of_poly(one.poly)[0] >= 0:
            return
        one = self._lifted(one)
        least, most = self._intervals.of_poly(one.poly)
        if least >= 0:
            return
        if most < 0 and not one.is_partial and not self._may_be_empty(one.scope):
            raise contradiction(self._intervals.why(one))
        if not one.rules or len(one.poly) > 30:
            return
        waiting = self._waiting[self._last(P.fields(one.poly), one.scope)]
        if not derived or len(waiting) < _MOST_INEQUALITIES:
            waiting.setdefault((frozenset(one.poly.items()), one.scope), one)
            self._ones += [one] * derived

    def _may_be_empty(self, scope: Scope) -> bool:
        return not self._intervals.has_rows(scope.chain[1:])

    def _has_extreme_of_nothing(self) -> bool:
        """`min(a) >= 1` is met row by row, yet the least value of an empty list is 0."""
        return any(
            self._may_be_empty(part.args[0].scope)
            for rule in self.model.rules
            for part in rule.condition.walk()
            if part.op in ("least", "greatest") and part.args[0].scope
        )

    def _may_be_misread(self) -> bool:
        """A string may lose a space at its start, and an empty one may pass for no line at all."""
        for field in self.model.fields:
            if field.has_spaces or (field.length and not self._step_of[field.length].least):
                return True
        return may_be_misread(self.model.layout)

    def _lifted(self, one: Inequality) -> Inequality:
        """What names nothing in its repeat holds outside it, or else the repeat is empty."""
        while not one.is_partial and (scope := one.scope).parent and scope.count:
            place = Expr("place", scope=scope)
            own = {atom for atom in P.atoms(one.poly) if atom.scope is scope}
            parts = P.split(one.poly, place)
            slope = P.value_of(parts[0]) if parts else None
            if own - {place} or slope is None:
                break
            worst = P.poly(scope.count) if slope < 0 else P.number(1)
            one = Inequality(P.substituted(one.poly, {place: worst}.get), scope.parent, one.rules)
            fewest, most = self._intervals.of(scope.count)
            if fewest <= 0:
                allowed = P.add({}, P.poly(one.condition()), most)
                one = one._replace(poly=P.add(allowed, P.poly(scope.count), -1))
        return one

    def _solve(self, step: Step) -> None:
        field = step.field
        ones = list(self._waiting[field].values())
        rules = [r for r in self._rules if self._last(set(r.condition.fields()), r.scope) is field]
        step.rules = [*rules, *(rule for one in ones for rule in one.rules)]
        conditions = [r.condition for r in rules] + [one.condition() for one in ones]
        step.needs = counted_by(field.scope).union(*(c.fields() for c in conditions)) - {field}
        solver = Solver(step, self._intervals)
        derived, lists = solver.solve(ones), DistinctValues(self._step_of, self._order)
        for rule in self._rules:
            if (
                rule.condition.op == "distinct"
                and rule not in self._met
                and field.kind is not Kind.TEXT
            ):
                derived += lists.fit_distinct(step, rule, solver)
        step.repairs += solver.order_fitters + places.unlike(step, rules)
        if field.kind is Kind.TEXT:
            step.order = places.order_of_strings(field, rules)
            if step.order:
                step.repairs.append(fitters.sorted_strings(step))
        for rule in rules:
            check = check_of(rule.condition, rule.scope, rule, field)
            if rule in self._met:
                step.checks.append(check._replace(is_mended=True))
            elif not is_met_by_fitters(rule):
                step.checks.append(check)
                fit_equation(step, rule)
                step.special += [
                    int(p.value)
                    for p in rule.condition.walk()
                    if type(p.value) is int and p.op == "constant"
                ]
        if len(step.repairs) > 1:
            step.checks += solver.fitted
        for one in derived:
            for part in simplified(one):
                self._file(part)

    def _connect_steps(self) -> None:
        for step in self.steps:
            if step.field.kind is not Kind.TEXT:
                step.least, step.most = self._intervals.known[step.field]
            chains = dict.fromkeys(step.field.scope.chain)
            for check in list(step.checks):
                scopes = [check.scope, *(p.scope for p in check.condition.walk() if p.scope)]
                counts = {field for scope in scopes for field in counted_by(scope)}
                if all(self._order[field] < self._order[step.field] for field in counts):
                    chains |= dict.fromkeys(link for scope in scopes for link in scope.chain)
                else:
                    step.checks.remove(check)
                    self.checks_all = False
            step.opens = [(scope, compile_counts(scope)) for scope in chains if scope.count]
        link_ends(self.steps)
        for pair in reversed(self.pairs):
            self._step_of[pair.tail].pair = self._step_of[pair.head].pair = pair
