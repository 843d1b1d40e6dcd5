"""Gives the names in a rule their fields, and checks its types."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from harness.inputs.spec import terms
from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.evaluation import places_named
from harness.inputs.spec.functions import GRAPH_TESTS
from harness.inputs.spec.model import Expr, Field, Kind, Scope, constant
from harness.inputs.spec.names import OF_A_LIST, OF_ONE_NUMBER, PLACES, Names
from harness.inputs.spec.patterns import matches
from harness.inputs.spec.syntax import COMPARISONS, Node
from harness.inputs.spec.terms import CONDITION, NUMBER, TEXT, Term, apply, folded


def bind(names: Names, node: Node) -> list[Term]:
    """One term for each repeat or branch that has all the names."""
    choices = [names.fields[name] for name in dict.fromkeys(_names(node)) if name in names.fields]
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


def _names(node: Node) -> Iterator[str]:
    if node.op in ("name", "index"):
        yield node.text
    for arg in node.args:
        yield from _names(arg)


def _walk(node: Node) -> Iterator[Node]:
    yield node
    for arg in node.args:
        yield from _walk(arg)


def in_a_list(field: Field) -> bool:
    """It is repeated, and not merely once for each test."""
    return field.scope.repeat.parent is not None and not field.scope.repeat.is_tests


def is_grid(field: Field) -> bool:
    """A list of strings that have one width."""
    width = field.letters and field.letters.scope.count
    return bool(width and in_a_list(field) and width.scope is not field.scope)


class Binder:
    """Binds one expression. A name with several fields means the one that `anchor` can see."""

    def __init__(self, names: Names, node: Node, anchor: Scope | None) -> None:
        self._names = names
        self._node = node
        self._anchor = anchor
        self._places: dict[str, Scope] = {}

    def term(self, node: Node) -> Term:
        self._names.count_part()
        op = node.op
        if op == "number":
            return terms.literal(node.text)
        if op == "text":
            return Term(constant(node.text), TEXT)
        if op == "name":
            if node.text in self._names.fields:
                return terms.term_of(self._field(node.text))
            return Term(Expr("place", scope=self._place(node.text)))
        if op == "index":
            return self._index(node)
        if op == "call":
            return self._call(node.text, node.args)
        args = [self.term(arg) for arg in node.args]
        if op in COMPARISONS:
            return terms.compare(op, *args)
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

    def _field(self, name: str) -> Field:
        fields = self._names.fields[name]
        chain = self._anchor.chain if self._anchor else ()
        seen = [field for field in fields if field.scope in chain]
        if len(fields) > 1 and not seen:
            raise terms.Unrelated(f"{name} stands in several places; give each its own name")
        return (seen or fields)[-1]

    def _indexed(self, node: Node) -> tuple[Field, Sequence[Scope]]:
        """The field that `a[i][j]` means, and the scope that each index runs over."""
        field, count = self._field(node.text), len(node.args)
        depth = len(field.scope.chain) - len(field.group.chain)
        if field.letters and count == depth * in_a_list(field) + 1:
            field = field.letters
        elif count < depth and not field.scope.is_branch:
            return field, field.scope.chain[-depth:][:count]
        steps = [scope for scope in field.scope.chain[1:] if not scope.is_branch]
        if len(steps) < count:
            raise BadSpec(f"{node.text} is not repeated so often; take away an index")
        return field, steps[-count:]

    def _place(self, name: str) -> Scope:
        """What `i` runs over: the first thing that it indexes, or else the rule's own repeat."""
        if name not in self._places:
            indexed = [
                (place.op != "name", step)
                for node in _walk(self._node)
                if node.op == "index"
                for place, step in zip(node.args, self._indexed(node)[1], strict=True)
                if place.op != "index" and name in _names(place)
            ]
            known = [self._field(n).scope for n in _names(self._node) if n in self._names.fields]
            own = terms.deepest(self._anchor, *known) if not indexed else None
            lists = [s for s in own.chain[1:] if not s.is_branch and not s.is_tests] if own else []
            indexed += [(True, step) for step in lists[PLACES.index(name) :]]
            scope = min(indexed, key=lambda pair: pair[0], default=(0, None))[1]
            if scope is None or scope.parent is None:
                raise self._names.unknown(name)
            if scope in self._places.values():
                raise BadSpec("a list has one index; write distinct(a), or a[i] < a[i+1]")
            self._places[name] = scope
        return self._places[name]

    def _index(self, node: Node) -> Term:
        field, steps = self._indexed(node)
        places = tuple(terms.whole(self.term(arg)) for arg in node.args)
        if places == tuple(Expr("place", scope=step) for step in steps):
            return terms.term_of(field)
        if tuple(steps) != field.scope.chain[-len(steps) :]:
            raise BadSpec(f"{node.text} cannot be indexed so; give every index, outside 'one of'")
        scope = terms.deepest(steps[0].parent, *(place.scope for place in places))
        return terms.term_of(field, Expr("at", places, field=field, scope=scope))

    def _call(self, name: str, args: Sequence[Node]) -> Term:
        if name in GRAPH_TESTS:
            return self._graph(name, args)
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
        if name in OF_ONE_NUMBER:
            return _of_one_number(name, term)
        if name == "len" and term.expr.field and (length := term.expr.field.length):
            return Term(term.expr._replace(field=length))
        if name == "len" and term.expr.field and term.expr.field.group is term.expr.field.scope:
            terms.expect(TEXT, term)
        if name == "permutation":
            (low, size), scale = terms.aligned(term, self._size(args[0]))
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
        for term in bind(self._names, node):
            scope = term.expr.scope
            if scope is None or scope.repeat.parent is None:
                raise BadSpec(
                    "a function of a whole list is given a single value; give it a repeated name"
                )
            own = [field.group for field in term.expr.fields() if field.scope is scope]
            outer = own[0] if own else scope.outer
            if node.op == "index" and (steps := self._indexed(node)[1])[-1] is not scope.repeat:
                outer = steps[-1] if steps[-1] in scope.chain else outer
            lists.append((term, outer))
        return lists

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
        outer = _common([group for _, group in lists])
        hits = [terms.compare("=", term, value).expr for term, _ in lists]
        return Term(folded("+", [_aggregate("sum", hit, outer) for hit in hits]))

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

    def _graph(self, name: str, args: Sequence[Node]) -> Term:
        usage = BadSpec(f"{name} takes a number of vertices and two ends; write {name}(n, u, v)")
        if len(args) != 3:
            raise usage
        count, tail, head = (terms.whole(self.term(arg)) for arg in args)
        if all(arg.text in self._names.from_zero for arg in args[1:]):
            tail, head = (apply("+", end, constant(1)) for end in (tail, head))
        scope = tail.scope
        if not scope or scope is not head.scope or count.scope not in (None, *scope.outer.chain):
            raise usage
        within = [
            apply("<=", *pair) for e in (tail, head) for pair in ((constant(1), e), (e, count))
        ]
        test = Expr(name, (count, tail, head), scope=scope.outer)
        return Term(Expr("and", (folded("and", within), test), scope=scope), CONDITION)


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
