"""Gives the names in a rule their fields, and checks its types."""

from collections.abc import Sequence
from itertools import combinations

from harness.inputs.spec import terms
from harness.inputs.spec.coverage import Coverage, coverage
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.evaluation import places_named
from harness.inputs.spec.functions import GRAPH_TESTS
from harness.inputs.spec.model import Expr, Field, Kind, Scope, constant, in_a_list, is_grid
from harness.inputs.spec.names import OF_A_LIST, OF_ONE_NUMBER, Names
from harness.inputs.spec.nodes import COMPARISONS, Node, written, written_chains
from harness.inputs.spec.patterns import matches
from harness.inputs.spec.subscripts import Subscripts
from harness.inputs.spec.terms import CONDITION, NUMBER, TEXT, Term, apply, folded


def bind(names: Names, node: Node) -> list[Term]:
    """One term for each repeat or branch that has all the names."""
    choices = [names.fields[name] for name in dict.fromkeys(node.names()) if name in names.fields]
    anchors = [field.scope for fields in choices if len(fields) > 1 for field in fields]
    bound: dict[Term, None] = {}
    unrelated = None
    for anchor in dict.fromkeys(anchors) if anchors else [None]:
        try:
            bound[Binder(names, node, anchor).term(node)] = None
        except terms.Unrelated as error:
            unrelated = error
    if unrelated and not bound:
        raise unrelated
    return list(bound)


class Binder:
    """Binds one expression. A name with several fields means the one that `anchor` can see."""

    def __init__(self, names: Names, node: Node, anchor: Scope | None) -> None:
        self._names = names
        self._subscripts = Subscripts(names, node, anchor)

    def term(self, node: Node) -> Term:
        self._names.count_part()
        op = node.op
        if op == "number":
            return terms.literal(node.text)
        if op == "text":
            return Term(constant(node.text), TEXT)
        if op == "name":
            if node.text in self._names.fields:
                return terms.term_of(self._subscripts.field(node.text))
            return Term(self._subscripts.place(node.text))
        if op == "index":
            places = [terms.whole(self.term(arg)) for arg in node.args]
            return self._subscripts.value_at(node, places)
        if op == "call":
            return self._call(node.text, node.args, node in self._names.from_zero)
        if op == "for":
            return self._ranged(node)
        if op in COMPARISONS:
            return self._compared(op, *node.args)
        if op == "in" and node.args[0].op == "tuple":
            hits = [self._compared("=", node.args[0], option).expr for option in node.args[1:]]
            return Term(folded("or", hits), CONDITION)
        args = [self.term(arg) for arg in node.args]
        if op == "tuple":
            shape = ", ".join(arg.type for arg in args)
            return Term(apply(op, *(arg.expr for arg in args)), f"a tuple ({shape})")
        if op == "bars":
            return self._call("len" if args[0].type == TEXT else "abs", node.args)
        if op == "in":
            return _membership(args)
        if op in ("and", "or", "not"):
            terms.expect(CONDITION, *args)
            exprs = [arg.expr for arg in args]
            return Term(apply(op, *exprs) if op == "not" else folded(op, exprs), CONDITION)
        return terms.arithmetic(op, *args)

    def _compared(self, sign: str, left: Node, right: Node) -> Term:
        if left.op != "tuple" or right.op != "tuple":
            return terms.compare(sign, self.term(left), self.term(right))
        # Each value must be on the scale of its partner, as one may have decimals.
        pairs = zip(left.args, right.args, strict=False)
        columns = [terms.comparable(self.term(a), self.term(b)) for a, b in pairs]
        if len(left.args) != len(right.args):
            self._names.parsing.warn(
                f"{written(left)} and {written(right)} differ in length, so only their first "
                "values are compared; make them as long"
            )
        ours, theirs = (
            Term(apply("tuple", *side), "a tuple") for side in zip(*columns, strict=True)
        )
        return terms.compare(sign, ours, theirs)

    def _ranged(self, node: Node) -> Term:
        """A rule or the term of a sum, at the places of its range."""
        body, found = self._covered(node)
        limits = ", ".join(written_chains(node.args[1:]))
        if firsts := self._subscripts.unstated(found.firsts):
            self._subscripts.count_from(firsts)
            body, found = self._covered(node)
            self._names.parsing.warn(
                f"the range ({limits}) is as long as its list, which is read as counting from "
                f"{min(firsts.values())} in this rule alone. Count from 1 here too, or give an "
                "array its subscripts in the layout, as in a_0 ... a_{n-1} and p_2 ... p_n"
            )
        elif found.overshoots:
            self._names.parsing.warn(
                f"the range ({limits}) names places that the list lacks, and is read as the "
                "others. A list counts from 1, unless the layout has it like a_0 ... a_{n-1}"
            )
        when = folded("and", found.limits) if found.limits else None
        if when and not all(_varies_along(part, when.scope) for part in body.expr.conjuncts()):
            raise BadSpec("it is about a whole list; write a rule on a[i] instead")
        along = self._subscripts.place(node.text).scope if node.text else None
        if along and along is not (body.expr.scope or along).repeat:
            raise BadSpec("a sum runs along the last subscript only")
        return body._replace(when=when, along=along)

    def _covered(self, node: Node) -> tuple[Term, Coverage]:
        body, *limits = map(self.term, node.args)
        terms.expect(CONDITION, *limits)
        return body, coverage(body.expr, [limit.expr for limit in limits])

    def _call(self, name: str, args: Sequence[Node], from_zero: bool = False) -> Term:
        if name in GRAPH_TESTS:
            return self._graph(name, args, from_zero)
        if name == "distinct":
            return self._distinct(args)
        if name == "count" and len(args) == 2:
            return self._count(*args)
        if name in ("min", "max", "gcd", "lcm") and len(args) > 1:
            exprs, scale = terms.aligned(*map(self.term, args))
            return Term(folded(name, exprs), NUMBER, scale)
        if len(args) != 1 or name == "lcm":
            raise BadSpec(f"{name} cannot take {len(args)} arguments; see the manual on specs")
        if name in OF_A_LIST:
            lists = self._lists(args[0])
            exprs, scale = terms.aligned(*(term for term, _ in lists))
            outer = _common([group for _, group in lists])
            totals = [_aggregate(OF_A_LIST[name], expr, outer) for expr in exprs]
            return Term(folded("+" if name == "sum" else name, totals), NUMBER, scale)
        term = self.term(args[0])
        if name == "letters":
            return _letters(term)
        if name == "count" and term.type == CONDITION and not self._names.parsing.at_face_value:
            return _total([(hit.expr, outer) for hit, outer in self._lists(args[0])])
        if name in OF_ONE_NUMBER:
            return _of_one_number(name, term)
        if name == "len" and term.expr.field and (length := term.expr.field.length):
            return Term(term.expr._replace(field=length))
        if name == "len" and term.expr.field and term.expr.field.group is term.expr.field.scope:
            terms.expect(TEXT, term)
        if name == "permutation":
            (low, size), scale = terms.aligned(term, self._size(args[0]))
            if from_zero:
                low = apply("+", low, constant(scale))
            within = [apply("<=", constant(scale), low), apply("<=", low, size)]
            return Term(folded("and", [*within, self._distinct(args).expr]), CONDITION)
        return self._size(args[0])

    def _size(self, node: Node) -> Term:
        term, outer = self._lists(node)[0]
        assert term.expr.scope
        steps = term.expr.scope.chain[len(outer.chain) :]
        counts = [step.count for step in steps if step.count]
        if all(count.scope in (None, *outer.chain) for count in counts):
            return Term(folded("*", counts))
        return Term(_aggregate("sum", counts[-1], outer))

    def _lists(self, node: Node) -> list[tuple[Term, Scope]]:
        """An argument that stands for a list: each of its fields, with the scope of a whole."""
        lists = []
        for term in self._terms_of_a_list(node):
            scope = term.expr.scope
            if scope is None or scope.repeat.parent is None:
                raise BadSpec(
                    "a function of a whole list is given a single value; give it a repeated name"
                )
            own = [field.group for field in term.expr.fields() if field.scope is scope]
            outer = own[0] if own else scope.outer
            if (
                node.op == "index"
                and (steps := self._subscripts.indexed(node)[1])[-1] is not scope.repeat
            ):
                outer = steps[-1] if steps[-1] in scope.chain else outer
            if term.along:
                outer = term.along.outer
            elif node.op == "call" and node.text == "letters":
                outer = scope.outer
            if term.when:
                term = term._replace(expr=apply("*", term.expr, term.when))
            lists.append((term, outer))
        return lists

    def _terms_of_a_list(self, node: Node) -> list[Term]:
        try:
            return bind(self._names, node)
        except BadSpec as error:
            if node.op != "for":
                raise
            self._names.drop_limits(node, error)
            return bind(self._names, node.args[0])

    def _count(self, subject: Node, wanted: Node) -> Term:
        field, value = self.term(subject).expr.field, self.term(wanted)
        if field and subject.op == "name" and value.expr == field.ref:
            if len(self._lists(subject)) > 1:
                raise BadSpec(f"{field.name} stands in several places; give each its own name")
            return Term(Expr("occurrences", (field.ref,), scope=field.scope))
        if field and field.kind is Kind.TEXT and field.letters and value.type == TEXT:
            whole_grid = subject.op == "name" and (is_grid(field) or _is_one_letter(field))
            lists = [(terms.term_of(field.letters), field.group if whole_grid else field.scope)]
        elif field and field.pattern and _is_only_a_letter(field, value):
            raise BadSpec(
                f"letters are counted only in a pattern like [ab]+; give {field.name} one"
            )
        else:
            lists = self._lists(subject)
        return _total([(terms.compare("=", term, value).expr, group) for term, group in lists])

    def _distinct(self, args: Sequence[Node]) -> Term:
        if len(args) > 1 and not any(len(self._names.fields.get(a.text, ())) > 1 for a in args):
            each = [self.term(arg) for arg in args]
            single = not any(in_a_list(field) for term in each for field in term.expr.fields())
            if single or all(arg.op == "index" for arg in args):
                pairs = [terms.compare("!=", *pair).expr for pair in combinations(each, 2)]
                return Term(folded("and", pairs), CONDITION)
        lists = []
        for arg in args:
            fields = self._names.fields.get(arg.text, ()) if arg.op == "name" else ()
            if len(args) > 1 and len(fields) == 1 and not in_a_list(fields[0]):
                lists.append((terms.term_of(fields[0]), fields[0].scope))
            else:
                lists += self._lists(arg)
        exprs = terms.comparable(*(term for term, _ in lists))
        return Term(Expr("distinct", tuple(exprs), scope=_common([g for _, g in lists])), CONDITION)

    def _graph(self, name: str, args: Sequence[Node], from_zero: bool) -> Term:
        usage = BadSpec(f"{name} takes a number of vertices and two ends; write {name}(n, u, v)")
        if len(args) != 3:
            raise usage
        count, tail, head = (terms.whole(self.term(arg)) for arg in args)
        if from_zero:
            tail, head = (apply("+", end, constant(1)) for end in (tail, head))
        scope = tail.scope
        if not scope or scope is not head.scope or count.scope not in (None, *scope.outer.chain):
            raise usage
        within = [
            apply("<=", *pair) for e in (tail, head) for pair in ((constant(1), e), (e, count))
        ]
        test = Expr(name, (count, tail, head), scope=scope.outer)
        return Term(Expr("and", (folded("and", within), test), scope=scope), CONDITION)


def _varies_along(expr: Expr, scope: Scope | None) -> bool:
    rows = expr.scope.chain if expr.scope else ()
    return scope is None or scope in rows or bool(places_named(expr))


def _letters(term: Term) -> Term:
    field = term.expr.field
    if not field or not field.letters or term.expr != field.ref:
        raise BadSpec("letters takes the name of a string with a pattern like [a-z]+")
    return terms.term_of(field.letters)


def _total(conditions: Sequence[tuple[Expr, Scope]]) -> Term:
    """On how many rows they hold. Each comes with the scope of its whole list."""
    outer = _common([group for _, group in conditions])
    return Term(folded("+", [_aggregate("sum", holds, outer) for holds, _ in conditions]))


def _is_one_letter(field: Field) -> bool:
    return in_a_list(field) and field.pattern is not None and field.pattern.kind == "letters"


def _is_only_a_letter(field: Field, value: Term) -> bool:
    """One letter, which cannot be a whole value of the field."""
    text = value.expr.value
    if not field.pattern or not isinstance(text, str) or len(text) != 1:
        return False
    return bool(field.pattern_counts) or not matches(field.pattern, text)


def _common(scopes: Sequence[Scope]) -> Scope:
    return [scope for scope in scopes[0].chain if all(scope in s.chain for s in scopes)][-1]


def _aggregate(op: str, expr: Expr, outer: Scope) -> Expr:
    if op == "sum":
        for place in dict.fromkeys(places_named(expr)):
            expr = apply("*", expr, place._replace(op="exists"))
    return Expr(op, (expr,), scope=outer)


def _membership(args: Sequence[Term]) -> Term:
    subject, *options = terms.comparable(*args)
    if subject.scope and all(option.op == "constant" for option in options):
        return Term(Expr("in", (subject, *options), scope=subject.scope), CONDITION)
    return Term(folded("or", [apply("=", subject, option) for option in options]), CONDITION)


def _of_one_number(name: str, term: Term) -> Term:
    terms.expect(NUMBER, term)
    if name == "abs":
        return term._replace(expr=apply("abs", term.expr))
    if name == "sqrt":
        return terms.square_root(term)
    if name == "ceil":
        term = term._replace(expr=apply("+", term.expr, constant(term.scale - 1)))
    number = terms.whole(term)
    if name in ("floor", "ceil"):
        return Term(number)
    if name == "prime":
        return Term(apply("prime", number), CONDITION)
    return Term(
        apply("=", apply("%", number, constant(2)), constant(int(name == "odd"))), CONDITION
    )
