"""Binds the subscripts of one expression: the `i` in `a[i + 1]`, and the value that it picks.

A place is a position in a list, and in the model it always counts from 1. A subscript counts from
where its list starts, which is 0 for `a_0 ... a_{n-1}`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from harness.inputs.spec.errors import BadSpec
from harness.inputs.spec.expressions import polynomials as P
from harness.inputs.spec.expressions import terms
from harness.inputs.spec.expressions.terms import Term, apply
from harness.inputs.spec.model import Expr, Field, Scope, constant, in_a_list
from harness.inputs.spec.parsing.names import Names
from harness.inputs.spec.parsing.nodes import PLACES, Node


class _Use(NamedTuple):
    """A list that `i` could run along."""

    scope: Scope
    field: Field | None
    subscript: Node | None = None


class Subscripts:
    """Binds one expression's subscripts. A name with several fields means the one `anchor` sees."""

    def __init__(self, names: Names, node: Node, anchor: Scope | None) -> None:
        self._names = names
        self._node = node
        self._anchor = anchor
        self._uses: dict[str, _Use] = {}
        self._firsts: Mapping[Scope, int] = {}

    def field(self, name: str) -> Field:
        """Returns the field that a name means, as seen from the anchor."""
        fields = self._names.fields[name]
        seen = []
        if self._anchor:
            seen = [field for field in fields if field.scope in self._anchor.chain]
        if len(fields) > 1 and not seen:
            raise terms.Unrelated(f"{name} stands in several places; give each its own name")
        return (seen or fields)[-1]

    def indexed(self, node: Node) -> tuple[Field, Sequence[Scope]]:
        """Returns the field that `a[i][j]` means, and the scope that each index runs over."""
        field = self.field(node.text)
        count = len(node.args)
        depth = len(field.scope.chain) - len(field.group.chain)
        # One subscript more than a whole string takes picks a letter of it.
        string_subscripts = depth if in_a_list(field) else 0
        if field.letters and count == string_subscripts + 1:
            field = field.letters
        elif count < depth and not field.scope.is_branch:
            return field, field.scope.chain[-depth:][:count]
        steps = field.scope.repeats
        if len(steps) < count:
            raise BadSpec(f"{node.text} is not repeated so often; take away an index")
        return field, steps[-count:]

    def place(self, name: str) -> Expr:
        """Returns the value of an index such as `i`, on each row of the list that it runs along."""
        if name not in self._uses:
            use = self._use_of(name)
            if any(other.scope is use.scope for other in self._uses.values()):
                raise BadSpec("a list has one index; write distinct(a), or a[i] < a[i+1]")
            self._uses[name] = use

        use = self._uses[name]
        shift = self._first(use.field, use.scope) - 1
        if self._node.op == "for" and use.subscript:
            # In `a[i + 1] > 0 (0 <= i < n)`, i is 0 on the first row.
            shift -= _offset(use.subscript)
        place = Expr("place", scope=use.scope)
        if _starts_at_its_row(use.field, use.scope):
            place = apply("+", place, _row_of(use.scope))
        return _shifted(place, shift)

    def value_at(self, node: Node, subscripts: Sequence[Expr]) -> Term:
        """Binds `a[...]`: as the plain field if it names the current row, or else as a lookup."""
        field, steps = self.indexed(node)
        places = tuple(
            _shifted(subscript, 1 - self._first(field, step))
            for subscript, step in zip(subscripts, steps, strict=True)
        )
        if _starts_at_its_row(field, steps[-1]):
            if len(places) > 1:
                row = places[-2]
            else:
                row = _row_of(steps[-1])
            places = (*places[:-1], P.expression(P.poly(apply("-", places[-1], row))))

        own_row = [Expr("place", scope=step) for step in steps]
        if list(map(P.poly, places)) == list(map(P.poly, own_row)):
            return terms.term_of(field)
        if tuple(steps) != field.scope.chain[-len(steps) :]:
            raise BadSpec(f"{node.text} cannot be indexed so; give every index, outside 'one of'")
        scope = terms.deepest(steps[0].parent, *(place.scope for place in places))
        return terms.term_of(field, Expr("at", places, field=field, scope=scope))

    def unstated(self, firsts: Mapping[Scope, int]) -> dict[Scope, int]:
        """Returns `firsts` without the lists whose first subscript the layout states."""
        stated = {field.scope for field in self._fields() if field.first is not None}
        return {scope: first for scope, first in firsts.items() if scope not in stated}

    def count_from(self, firsts: Mapping[Scope, int]) -> None:
        """Sets the first subscript of some lists, for this expression only."""
        self._firsts = firsts

    def _fields(self) -> list[Field]:
        return [self.field(name) for name in self._node.names() if name in self._names.fields]

    def _first(self, field: Field | None, scope: Scope) -> int:
        """Returns the first subscript along `scope`: the layout's, or the range's, or else 1."""
        if field:
            array = field.string or field
            if array.first is not None and scope is array.scope:
                return array.first
        return self._firsts.get(scope, 1)

    def _use_of(self, name: str) -> _Use:
        """Returns the list that an index runs along: the first it indexes, or the rule's repeat."""
        uses = []
        for node in self._node.walk():
            if node.op == "index":
                field, steps = self.indexed(node)
                uses += [
                    _Use(step, field, subscript)
                    for subscript, step in zip(node.args, steps, strict=True)
                    if subscript.op != "index" and name in subscript.names()
                ]
        bare = [use for use in uses if use.subscript and use.subscript.op == "name"]
        if uses:
            return (bare or uses)[0]

        # It indexes nothing, so i, j and k mean the repeats round the rule, outermost first.
        fields = self._fields()
        own = terms.deepest(self._anchor, *(field.scope for field in fields))
        repeats = []
        if own:
            repeats = own.repeats
        lists = [scope for scope in repeats if not scope.is_tests]
        if not lists and self._node.op == "for":
            lists = repeats
        if len(lists) <= PLACES.index(name):
            raise self._names.unknown(name)
        scope = lists[PLACES.index(name)]
        for field in fields:
            if field.scope is scope:
                return _Use(scope, field)
        return _Use(scope, None)


def _starts_at_its_row(field: Field | None, scope: Scope) -> bool:
    """Returns whether subscripts along `scope` start from the row's, as in a triangular matrix."""
    return field is not None and field.from_diagonal and scope is field.scope


def _row_of(array: Scope) -> Expr:
    return Expr("place", scope=array.repeats[-2])


def _offset(subscript: Node) -> int:
    """Returns 1 for `i + 1`, -1 for `i - 1`, and 0 unless it is a name plus or minus a number."""
    if subscript.op not in ("+", "-"):
        return 0
    place, number = subscript.args
    if place.op != "name" or number.op != "number" or not number.text.isdecimal():
        return 0
    return int(subscript.op + number.text[:9])


def _shifted(expr: Expr, shift: int) -> Expr:
    if not shift:
        return expr
    return P.expression(P.poly(apply("+", expr, constant(shift))))
