"""Binds function calls: an operator by its `Binding`, and a shorthand by rewriting it."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions import terms
from harness.inputs.spec.expressions.evaluation import places_named
from harness.inputs.spec.expressions.operators import (
    SHORTHANDS,
    Binding,
    Operator,
    operators_called,
)
from harness.inputs.spec.expressions.patterns import matches
from harness.inputs.spec.expressions.terms import CONDITION, NUMBER, TEXT, Term, apply, folded
from harness.inputs.spec.model import Expr, Field, Kind, Scope, constant, in_a_list, is_grid
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import Node, written
from harness.inputs.spec.parsing.subscripts import Subscripts


class _List(NamedTuple):
    """The values of a term under each row of `outer`."""

    term: Term
    outer: Scope


class Calls:
    """Binds the calls in one expression.

    `term` binds an argument for the current row. `every_term` binds it once for each occurrence of
    its names in the layout, because a function of a list covers all of those.
    """

    def __init__(
        self,
        names: Names,
        subscripts: Subscripts,
        term: Callable[[Node], Term],
        every_term: Callable[[Node], list[Term]],
    ) -> None:
        self._names = names
        self._subscripts = subscripts
        self._term = term
        self._every_term = every_term

    def term(self, name: str, args: Sequence[Node], from_zero: bool = False) -> Term:
        if name in SHORTHANDS:
            return self._shorthand(name, args, from_zero)
        operators = operators_called(name)
        for operator in operators:
            if _takes(operator.binding, len(args)):
                return self._operator(operator, args, from_zero)
        if operators[0].binding is Binding.GRAPH:
            raise _not_a_graph(operators[0])
        wording = " or ".join(operator.wording for operator in operators)
        raise _wrong_argument_count(name, len(args), wording)

    def _operator(self, operator: Operator, args: Sequence[Node], from_zero: bool) -> Term:
        if operator.binding is Binding.GRAPH:
            return self._graph(operator, args, from_zero)
        if operator.binding is Binding.LIST:
            lists = self._lists(args[0])
            exprs, scale = terms.aligned(*(values.term for values in lists))
            results = [_aggregate(operator.name, expr, _common_scope(lists)) for expr in exprs]
            result = folded(operator.merged_by, results)
        elif operator.binding is Binding.NUMBERS:
            exprs, scale = terms.aligned(*map(self._term, args))
            result = folded(operator.name, exprs)
        elif operator.binding is Binding.NUMBER:
            exprs, scale = terms.aligned(self._term(args[0]))
            result = apply(operator.name, *exprs)
        else:
            result = apply(operator.name, terms.whole(self._term(args[0])))
            scale = 1

        if operator.is_condition:
            return Term(result, CONDITION)
        return Term(result, NUMBER, scale)

    def _graph(self, operator: Operator, args: Sequence[Node], from_zero: bool) -> Term:
        """Binds a call like `tree(n, u, v)` as: both ends are in 1..n, and the test holds."""
        count, tail, head = (terms.whole(self._term(arg)) for arg in args)
        if from_zero:
            tail, head = (apply("+", end, constant(1)) for end in (tail, head))
        scope = tail.scope
        if not scope or scope is not head.scope or count.scope not in (None, *scope.outer.chain):
            raise _not_a_graph(operator)

        within = []
        for end in (tail, head):
            within += [apply("<=", constant(1), end), apply("<=", end, count)]
        test = Expr(operator.name, (count, tail, head), scope=scope.outer)
        return Term(Expr("and", (folded("and", within), test), scope=scope), CONDITION)

    def _shorthand(self, name: str, args: Sequence[Node], from_zero: bool) -> Term:
        if name == "distinct":
            return self._distinct(args)
        if name == "count" and len(args) == 2:
            return self._count_of_value(*args)
        if len(args) != 1:
            raise _wrong_argument_count(name, len(args), SHORTHANDS[name])
        (node,) = args
        if name == "count":
            return self._count(node)
        if name == "len":
            return self._length(node)
        if name == "permutation":
            return self._permutation(node, from_zero)
        if name == "letters":
            return _letters(self._term(node))
        return _of_one_number(name, self._term(node))

    def _count(self, node: Node) -> Term:
        """Binds `count(a > 0)`, the number of rows where it holds, or `count(a)`, a's length."""
        if self._term(node).type == CONDITION and not self._names.parsing.at_face_value:
            return _count_where(self._lists(node))
        return self._size(node)

    def _length(self, node: Node) -> Term:
        """Binds `len(x)`: the length of a string, or else of a list."""
        term = self._term(node)
        field = term.expr.field
        if field and field.length:
            return Term(term.expr._replace(field=field.length))
        if field and field.group is field.scope:
            terms.expect(TEXT, term)
        return self._size(node)

    def _permutation(self, node: Node, from_zero: bool) -> Term:
        """Binds `permutation(p)` as: the values are distinct, and from 1 to the list's length."""
        # Over the common denominator, the number 1 is `scale`.
        (value, size), scale = terms.aligned(self._term(node), self._size(node))
        if from_zero:
            value = apply("+", value, constant(scale))
        within = [apply("<=", constant(scale), value), apply("<=", value, size)]
        return Term(folded("and", [*within, self._distinct([node]).expr]), CONDITION)

    def _size(self, node: Node) -> Term:
        """Returns the number of values in the list that `node` names."""
        term, outer = self._lists(node)[0]
        assert term.expr.scope
        scopes = term.expr.scope.chain[len(outer.chain) :]
        counts = [scope.count for scope in scopes if scope.count]
        if all(count.scope in (None, *outer.chain) for count in counts):
            return Term(folded("*", counts))
        return Term(_aggregate("sum", counts[-1], outer))

    def _count_of_value(self, subject: Node, wanted: Node) -> Term:
        """Binds `count(a, a)`, `count(s, "S")` or `count(a, 0)`."""
        if _is_letters(subject):
            string, value = self._term(subject.args[0]).expr, self._term(wanted)
            if string.field and string.field.pattern and not string.field.letters:
                return Term(apply("letter count", string, _one_letter(value)))

        string, value = self._term(subject).expr, self._term(wanted)
        field = string.field
        if field and subject.op == "name" and value.expr == field.ref:
            # `count(a, a)`: how often each value occurs in its own list.
            if len(self._lists(subject)) > 1:
                raise BadSpec(f"{field.name} stands in several places; give each its own name")
            return Term(Expr("occurrences", (field.ref,), scope=field.scope))
        if field and field.kind is Kind.TEXT and field.letters and value.type == TEXT:
            # Letters of a plain string: in the whole grid, or else in each string.
            if subject.op == "name" and (is_grid(field) or _is_one_letter(field)):
                outer = field.group
            else:
                outer = field.scope
            lists = [_List(terms.term_of(field.letters), outer)]
        elif field and _is_only_a_letter(field, value):
            # Letters of a string that has no column of letters.
            in_each = apply("letter count", string, value.expr)
            if subject.op == "name" and is_grid(field):
                return Term(_aggregate("sum", in_each, field.group))
            return Term(in_each)
        else:
            # Whole values of a list.
            lists = self._lists(subject)
            if field and field.pattern and field.pattern.kind == "sequence" and _is_letter(value):
                self._names.parsing.warn(
                    f"count({written(subject)}, {written(wanted)}) is read as a number of whole "
                    f"strings. If so, write count({written(subject)} = {written(wanted)}). For a "
                    f"letter in each, write count(letters({field.name}), {written(wanted)})"
                )
        return _count_where(
            [_List(terms.compare("=", term, value), outer) for term, outer in lists]
        )

    def _distinct(self, args: Sequence[Node]) -> Term:
        """Binds `distinct(...)`: as pairwise `!=` for single values, or else over whole lists."""
        if len(args) > 1 and not any(len(self._names.fields.get(a.text, ())) > 1 for a in args):
            operands = [self._term(arg) for arg in args]
            fields = [field for term in operands for field in term.expr.fields()]
            if not any(map(in_a_list, fields)) or all(arg.op == "index" for arg in args):
                pairs = [terms.compare("!=", *pair).expr for pair in combinations(operands, 2)]
                return Term(folded("and", pairs), CONDITION)

        lists = []
        for arg in args:
            fields = []
            if arg.op == "name":
                fields = self._names.fields.get(arg.text, [])
            if len(args) > 1 and len(fields) == 1 and not in_a_list(fields[0]):
                lists.append(_List(terms.term_of(fields[0]), fields[0].scope))
            else:
                lists += self._lists(arg)
        exprs = terms.comparable(*(values.term for values in lists))
        return Term(Expr("distinct", tuple(exprs), scope=_common_scope(lists)), CONDITION)

    def _lists(self, node: Node) -> list[_List]:
        """Binds an argument that stands for a list, once for each occurrence of its names."""
        lists = []
        for term in self._terms_of_a_list(node):
            outer = self._outer_scope(node, term)
            if term.when:
                # Outside its range, the term counts as 0.
                term = term._replace(expr=apply("*", term.expr, term.when))
            lists.append(_List(term, outer))
        return lists

    def _terms_of_a_list(self, node: Node) -> list[Term]:
        """Binds a list argument. If a sum's limits cannot be bound, warns and drops them."""
        try:
            return self._every_term(node)
        except BadSpec as error:
            if node.op != "for":
                raise
            self._names.drop_limits(node, error)
            return self._every_term(node.args[0])

    def _outer_scope(self, node: Node, term: Term) -> Scope:
        """Returns the scope that has one row for each whole list."""
        scope = term.expr.scope
        if scope is None or scope.repeat.parent is None:
            raise BadSpec(
                "a function of a whole list is given a single value; give it a repeated name"
            )
        if term.along:
            return term.along.outer
        if _is_letters(node):
            return scope.outer
        if node.op == "index":
            # In `sum(a[i])` on a matrix, each row is a list.
            last = self._subscripts.indexed(node)[1][-1]
            if last is not scope.repeat and last in scope.chain:
                return last
        for field in term.expr.fields():
            if field.scope is scope:
                return field.group
        return scope.outer


def _takes(binding: Binding, arguments: int) -> bool:
    if binding is Binding.GRAPH:
        return arguments == 3
    if binding is Binding.NUMBERS:
        return arguments > 1
    return arguments == 1


def _wrong_argument_count(name: str, arguments: int, wording: str) -> BadSpec:
    plural = "s" if arguments > 1 else ""
    return BadSpec(f"{name} cannot take {arguments} argument{plural}; write {wording}")


def _not_a_graph(operator: Operator) -> BadSpec:
    return BadSpec(
        f"{operator.name} takes a number of vertices and two ends; write {operator.wording}"
    )


def _letters(term: Term) -> Term:
    field = term.expr.field
    if not field or not field.letters or term.expr != field.ref:
        raise BadSpec("letters takes a string whose pattern is one set of letters, like [a-z]+")
    return terms.term_of(field.letters)


def _of_one_number(name: str, term: Term) -> Term:
    """Binds `sqrt`, `floor`, `ceil`, `even` or `odd`."""
    terms.expect(NUMBER, term)
    if name == "sqrt":
        return terms.square_root(term)
    if name == "floor":
        return Term(terms.whole(term))
    if name == "ceil":
        raised = apply("+", term.expr, constant(term.scale - 1))
        return Term(terms.whole(term._replace(expr=raised)))
    parity = apply("%", terms.whole(term), constant(2))
    wanted_parity = 1 if name == "odd" else 0
    return Term(apply("=", parity, constant(wanted_parity)), CONDITION)


def _count_where(conditions: Sequence[_List]) -> Term:
    """Returns the number of rows on which the conditions hold."""
    outer = _common_scope(conditions)
    sums = [_aggregate("sum", condition.term.expr, outer) for condition in conditions]
    return Term(folded("+", sums))


def _is_one_letter(field: Field) -> bool:
    """Returns whether the field is a list of strings of one letter each."""
    return in_a_list(field) and field.pattern is not None and field.pattern.kind == "letters"


def _is_only_a_letter(field: Field, value: Term) -> bool:
    """Returns whether the value is one letter, with no whole strings like it to count."""
    if not field.pattern or not _is_letter(value):
        return False
    if field.pattern_counts or field.scope.repeat.parent is None:
        return True
    return not matches(field.pattern, str(value.expr.value))


def _is_letter(value: Term) -> bool:
    return isinstance(value.expr.value, str) and len(value.expr.value) == 1


def _is_letters(node: Node) -> bool:
    return node.op == "call" and node.text == "letters" and len(node.args) == 1


def _one_letter(value: Term) -> Expr:
    if not _is_letter(value):
        raise BadSpec('letters are counted one at a time; write it like count(letters(s), "a")')
    return value.expr


def _common_scope(lists: Sequence[_List]) -> Scope:
    """Returns the innermost scope that holds all the lists."""
    chains = [values.outer.chain for values in lists]
    return [scope for scope in chains[0] if all(scope in chain for chain in chains)][-1]


def _aggregate(op: str, expr: Expr, outer: Scope) -> Expr:
    if op == "sum" and expr.op == "sum":
        # `sum(sum(len(s)))`, over the strings of all tests, is one sum.
        return expr._replace(scope=outer)
    if op == "sum":
        # A term whose index is out of range adds nothing.
        for place in dict.fromkeys(places_named(expr)):
            expr = apply("*", expr, place._replace(op="exists"))
    return Expr(op, (expr,), scope=outer)
