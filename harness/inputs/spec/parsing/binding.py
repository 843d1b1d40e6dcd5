"""Binds the names in a rule to their fields and checks its types, turning `Node`s into `Term`s."""

from collections.abc import Sequence
from functools import partial

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions import terms
from harness.inputs.spec.expressions.evaluation import places_named
from harness.inputs.spec.expressions.terms import CONDITION, TEXT, Term, apply, folded
from harness.inputs.spec.model import Expr, Scope, constant
from harness.inputs.spec.parsing.calls import Calls
from harness.inputs.spec.parsing.coverage import Coverage, coverage
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import COMPARISONS, Node, written, written_chains
from harness.inputs.spec.parsing.subscripts import Subscripts


def bind(names: Names, node: Node) -> list[Term]:
    """Returns the bound expression: one term for each repeat or branch that has all its names.

    There are several if a name occurs more than once in the layout, as in two kinds of query.
    """
    choices = [names.fields[name] for name in dict.fromkeys(node.names()) if name in names.fields]
    anchors = [field.scope for fields in choices if len(fields) > 1 for field in fields]
    bound: dict[Term, None] = {}  # An ordered set.
    unrelated = None
    for anchor in dict.fromkeys(anchors) or [None]:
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
        self._calls = Calls(names, self._subscripts, self.term, partial(bind, names))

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
            return self._calls.term(node.text, node.args, node in self._names.from_zero)
        if op == "for":
            return self._ranged(node)
        if op in COMPARISONS:
            return self._compared(op, *node.args)
        if op == "among":
            return self._among(*node.args)
        if op == "in" and node.args[0].op == "tuple":
            hits = [self._compared("=", node.args[0], option).expr for option in node.args[1:]]
            return Term(folded("or", hits), CONDITION)

        args = [self.term(arg) for arg in node.args]
        if op == "tuple":
            shape = ", ".join(arg.type for arg in args)
            return Term(apply(op, *(arg.expr for arg in args)), f"a tuple ({shape})")
        if op == "bars":
            function = "len" if args[0].type == TEXT else "abs"
            return self._calls.term(function, node.args)
        if op == "in":
            return _membership(args)
        if op in ("and", "or", "not"):
            terms.expect(CONDITION, *args)
            exprs = [arg.expr for arg in args]
            if op == "not":
                return Term(apply(op, *exprs), CONDITION)
            return Term(folded(op, exprs), CONDITION)
        return terms.arithmetic(op, *args)

    def _compared(self, sign: str, left: Node, right: Node) -> Term:
        if left.op != "tuple" or right.op != "tuple":
            return terms.compare(sign, self.term(left), self.term(right))
        # Tuples are compared value by value, each pair on a common scale, as one may have decimals.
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
        """Binds a rule, or the term of a sum, that has a range such as `(2 <= i <= n)`."""
        body, found = self._covered(node)
        limits = ", ".join(written_chains(node.args[1:]))
        if firsts := self._subscripts.unstated(found.firsts):
            # The range reveals another first index, such as 0, so bind again with that.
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

        when = None
        if found.limits:
            when = folded("and", found.limits)
        if when and not all(_varies_along(part, when.scope) for part in body.expr.conjuncts()):
            raise BadSpec("it is about a whole list; write a rule on a[i] instead")

        along = None
        if node.text:  # A sum names the index that it runs over.
            along = self._subscripts.place(node.text).scope
        if along and along is not (body.expr.scope or along).repeat:
            raise BadSpec("a sum runs along the last subscript only")
        return body._replace(when=when, along=along)

    def _covered(self, node: Node) -> tuple[Term, Coverage]:
        """Binds the body of a ranged node, and compares its range with the lists it indexes."""
        body, *limits = map(self.term, node.args)
        terms.expect(CONDITION, *limits)
        return body, coverage(body.expr, [limit.expr for limit in limits])

    def _among(self, subject: Node, name: Node) -> Term:
        """Binds `x in a`, where `a` is a list."""
        fields = []
        if name.op == "name":
            fields = self._names.fields.get(name.text, [])
        if not fields or fields[0].scope.repeat.parent is None:
            raise BadSpec(
                f"{written(name)} is no list; write x in a for a repeated name, or x in {{1, 5}}"
            )
        if len(fields) > 1:
            raise BadSpec(f"{name.text} stands in several places; give each its own name")

        (field,) = fields
        wanted, values = terms.comparable(self.term(subject), terms.term_of(field))
        if wanted.op == "constant":
            times = Expr("sum", (apply("=", values, wanted),), scope=field.group)
            return Term(apply("<=", constant(1), times), CONDITION)
        scope = terms.deepest(wanted.scope, field.group)
        return Term(Expr("among", (wanted, values), scope=scope), CONDITION)


def _varies_along(expr: Expr, scope: Scope | None) -> bool:
    """Returns whether the expression can differ between the rows of `scope`."""
    if scope is None:
        return True
    if expr.scope and scope in expr.scope.chain:
        return True
    return bool(places_named(expr))


def _membership(args: Sequence[Term]) -> Term:
    """Binds `x in {a, b}`: as one set lookup if the options are constants, or else as an `or`."""
    subject, *options = terms.comparable(*args)
    if subject.scope and all(option.op == "constant" for option in options):
        return Term(Expr("in", (subject, *options), scope=subject.scope), CONDITION)
    return Term(folded("or", [apply("=", subject, option) for option in options]), CONDITION)
