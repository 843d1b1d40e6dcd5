"""Turns a spec's rules into steps, each of which makes one field from those made before it."""

import math

from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions.evaluation import compile_counts
from harness.inputs.spec.expressions.operators import GRAPH_TESTS
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule
from harness.inputs.spec.solving import pairs
from harness.inputs.spec.solving.constraints import range_hints
from harness.inputs.spec.solving.inequalities import Inequality, inequalities, simplified
from harness.inputs.spec.solving.intervals import Intervals
from harness.inputs.spec.solving.ordering import counted_by, making_order
from harness.inputs.spec.solving.partial_rules import relaxed
from harness.inputs.spec.solving.ranges import RangeFinder
from harness.inputs.spec.solving.shared_bounds import shared_bounds
from harness.inputs.spec.solving.solver import Solver
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.validating.ambiguity import may_be_misread


class Plan:
    """The steps that generate an input, in order.

    Raises `BadSpec` for an unbounded name or a contradiction.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self._intervals = Intervals(model)
        self._step_of = {field: Step(field) for field in model.fields}
        self._inequalities: list[Inequality] = []
        self._rules: list[Rule] = []
        """The rules that are not expressed as inequalities."""
        self._graph_rules: list[Rule] = []
        """Those of `_rules` that hold for a pair's edges once they are mended."""
        self._classify_rules()
        self.pairs = self._find_pairs()

        known = [*self._inequalities, *range_hints(self._rules)]
        finder = RangeFinder(model, self._intervals, self._step_of, known, self._rules)
        self.lent_bounds = finder.find()
        self._inequalities += relaxed(self._rules, self._intervals)

        conditions = [rule.condition for rule in self._rules]
        conditions += [inequality.condition for inequality in self._inequalities]
        order = making_order(model, conditions, self._find_sizes())
        self.steps = [self._step_of[field] for field in order]
        solver = Solver(self.steps, self._intervals, self._rules, self._graph_rules)
        solver.solve(self._inequalities)

        self.ensures_all_rules = (
            solver.is_complete
            and not self._has_extreme_of_empty_list()
            and not self._may_be_misread()
        )
        """Whether the steps ensure every rule. If not, each generated input must be validated."""
        self._finish_steps()
        self.shared_bounds = list(shared_bounds(self._inequalities, self._step_of))
        opened = {scope for step in self.steps for scope, _ in step.scopes_to_open}
        self.bare_scopes = [
            (s, compile_counts(s)) for s in model.scopes if s.count and s not in opened
        ]
        """The scopes that no step opens, as their lines have only literal words."""

    def step_of(self, field: Field) -> Step:
        return self._step_of[field]

    def greatest(self, expr: Expr) -> int:
        return int(self._intervals.of(expr)[1])

    def most_rows(self, field: Field) -> int:
        """Returns a field's number of values with every count at its bound, ignoring sums."""
        return math.prod(self.greatest(scope.count) for scope in field.scope.chain if scope.count)

    def _classify_rules(self) -> None:
        """Splits the spec's rules into inequalities and other rules."""
        for rule in self.model.rules:
            op, args = rule.condition.op, rule.condition.args
            found = inequalities(rule.condition, rule)
            if found is None:
                self._rules.append(rule)
            elif op == "=" and any(arg.op in ("at", "%") for arg in args):
                # `a[1] = x` and `n % 3 = x` have constraints of their own, and also bound x.
                self._rules.append(rule)
                bare_fields = [arg.field for arg in args if arg.op == "field" and arg.field]
                if bare_fields:
                    bounded = bare_fields[-1]
                else:
                    bounded = self.model.fields[-1]
                self._inequalities += [part for part in found if P.linear(part.poly, bounded)]
            else:
                self._inequalities += found
            if op in GRAPH_TESTS:
                self._inequalities += pairs.implied_by_graph(rule)

        for scope in self.model.scopes:
            if scope.count and scope.parent and not scope.is_branch:
                rule = Rule(scope.count, scope.parent, "a count of 0 or more", scope.line)
                self._inequalities += simplified(
                    Inequality(P.poly(scope.count), scope.parent, (rule,))
                )

    def _find_pairs(self) -> list[Pair]:
        found = pairs.declared_pairs(self._rules)
        taken = {end for pair in found for end in (pair.tail, pair.head)}
        free = [field for field in self.model.fields if field not in taken]
        found += pairs.likely_pairs(free, self._inequalities)
        for pair in found:
            met = pairs.describe_pair(pair, self._rules, self._inequalities)
            self._graph_rules += met
            self._inequalities += pairs.implied_by_pair(pair, met)
            self._step_of[pair.tail].pair = self._step_of[pair.head].pair = pair
        return found

    def _find_sizes(self) -> set[Field]:
        """Sets `is_size` on each step, and returns the fields that are sizes."""
        counts = {field for scope in self.model.scopes for field in counted_by(scope)}
        for field, step in self._step_of.items():
            step.is_size = (
                field.kind is Kind.LENGTH
                or (field in counts and field.kind is Kind.NUMBER)
                or any(pairs.counts_vertices(pair, step) for pair in self.pairs)
            )
        # In `len(s) <= n`, n is a size too, unless something else keeps the string short.
        for inequality in self._inequalities:
            if ends := _compared_fields(inequality):
                small, large = (self._step_of[field] for field in ends)
                if small.is_size and large.field.kind is Kind.NUMBER and large.most <= small.most:
                    large.is_size = True
        return {field for field, step in self._step_of.items() if step.is_size}

    def _has_extreme_of_empty_list(self) -> bool:
        """Whether a rule takes the `min` or `max` of a list that may be empty.

        `min(a) >= 1` is met row by row, yet the least value of an empty list is 0.
        """
        return any(
            not self._intervals.has_rows(part.args[0].scope.chain[1:])
            for rule in self.model.rules
            for part in rule.condition.walk()
            if part.op in ("least", "greatest") and part.args[0].scope
        )

    def _may_be_misread(self) -> bool:
        """Whether a written input might be read back as other values.

        A string may lose a space at its start, and an empty one may pass for no line at all.
        """
        for field in self.model.fields:
            if field.has_spaces or (field.length and not self._step_of[field.length].least):
                return True
        return may_be_misread(self.model.layout)

    def _finish_steps(self) -> None:
        """Gives each step its final range, and the scopes that it and its checks need."""
        earlier: set[Field] = set()
        for step in self.steps:
            if step.field.kind is not Kind.TEXT:
                step.least, step.most = self._intervals.by_field[step.field]
            needed = dict.fromkeys(step.field.scope.chain)
            for check in list(step.checks):
                scopes = [check.scope, *(p.scope for p in check.condition.walk() if p.scope)]
                if all(counted_by(scope) <= earlier for scope in scopes):
                    needed |= dict.fromkeys(link for scope in scopes for link in scope.chain)
                else:
                    # Its rows cannot be counted yet.
                    step.checks.remove(check)
                    self.ensures_all_rules = False
            step.scopes_to_open = [
                (scope, compile_counts(scope)) for scope in needed if scope.count
            ]
            earlier.add(step.field)


def _compared_fields(inequality: Inequality) -> tuple[Field, Field] | None:
    """Returns (x, y) if the inequality is `x <= y` for two fields, or else None."""
    by_factor = {}
    for term, factor in inequality.poly.items():
        if len(term) == 1:
            ((atom, _),) = term
            by_factor[factor] = atom.field
    small, large = by_factor.get(-1), by_factor.get(1)
    if len(inequality.poly) == 2 and small and large:
        return small, large
    return None
