"""Resolves the names in a rule to those of the layout, allowing for how statements spell them."""

import re

from harness.inputs.spec.errors import MOST_PARTS, BadSpec
from harness.inputs.spec.expressions.operators import FUNCTIONS
from harness.inputs.spec.model import Field, in_a_list
from harness.inputs.spec.parsing.nodes import PLACES, Node, written
from harness.inputs.spec.parsing.state import Parsing
from harness.text import suggestion


class Names:
    """The fields of each name. A name has several if it occurs in several branches or repeats."""

    def __init__(self, parsing: Parsing) -> None:
        self.parsing = parsing
        self.fields: dict[str, list[Field]] = {}
        self.from_zero: set[Node] = set()
        """The graphs and permutations whose values count from 0."""
        self._unlimited: set[Node] = set()
        self._parts = 0

    def count_part(self) -> None:
        """Counts one more expression node, and raises `BadSpec` past `MOST_PARTS`."""
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise BadSpec("the rules are too many or too involved; simplify them")

    def layout_spelling(self, name: str) -> str | None:
        """Returns the layout's spelling of a name, such as n for a statement's N, or None."""
        for spelling in (name, name.lower(), name.upper(), name.replace("_", "")):
            if spelling in self.fields:
                return spelling
        return None

    def unknown(self, name: str) -> BadSpec:
        """Returns the error for a name that is not in the layout."""
        if self.fields:
            fix = suggestion(name, self.fields)
        else:
            fix = "put it on an earlier line"
        return BadSpec(f"{name[:30]!r} is not in the layout; {fix}")

    def is_place(self, node: Node) -> bool:
        """Returns whether a resolved node is an index variable, such as `i`."""
        return node.op == "name" and node.text not in self.fields

    def places_in(self, node: Node) -> set[str]:
        return {name for name in node.names() if name not in self.fields}

    def resolved_rule(self, rule: Node) -> Node:
        """Like `resolved`, but warns where a respelt name may have meant something else."""
        typed = rule.names()
        options = [option for node in rule.walk() if node.op == "in" for option in node.args[1:]]
        for name in typed:
            spelling = self.layout_spelling(name)
            if not spelling or spelling == name:
                continue
            if spelling in typed or Node("name", text=name) in options:
                self.parsing.warn(
                    f"{name} is not in the layout, and is read as {spelling}. If so, write that. "
                    f'Otherwise put it in the layout, or write its value; a letter is "{name}"'
                )
        return self.resolved(rule)

    def resolved(self, node: Node) -> Node:
        """Respells a node: the layout's names, `a_i` as `a[i]`, `n(n - 1)` as a product."""
        self.count_part()
        if node.op == "for":
            return self._resolved_sum(node)
        if node.op == "^" and self._is_product(node.args[0]):
            # The power in `n(n - 1)^2` is of the brackets alone.
            base, exponent = node.args
            raised = Node("^", (base.args[0], exponent))
            return self.resolved(Node("*", (Node("name", text=base.text), raised)))

        node = node._replace(args=tuple(map(self.resolved, node.args)))
        if node.op == "call" and node.text.lower() in FUNCTIONS:
            return node._replace(text=node.text.lower())
        if node.op not in ("name", "index", "call"):
            return node
        name = self.layout_spelling(node.text)
        if node.op == "call":
            if name and len(node.args) == 1:
                return self._product_or_index(name, node.args[0])
            raise BadSpec(f"no function is named {node.text!r}; {suggestion(node.text, FUNCTIONS)}")
        if name or (node.op == "name" and node.text in PLACES):
            return node._replace(text=name or node.text)

        # An unknown name may have its subscripts attached, as in `ai`, `a_ij` and `a_1`.
        found = re.fullmatch(
            r"(?P<stem>\w+?)_?(?P<letters>[ij]{1,2})|(?P<base>\w+)_(?P<subscript>\w+)", node.text
        )
        if found:
            name = self.layout_spelling(found["stem"] or found["base"])
        if not found or not name or node.args:
            raise self.unknown(node.text)
        if found["stem"]:
            places = list(found["letters"])
        else:
            places = [found["subscript"]]
        subscripts = []
        for place in places:
            op = "number" if place.isdecimal() else "name"
            subscripts.append(Node(op, text=place))
        return self.resolved(Node("index", tuple(subscripts), name))

    def _is_product(self, node: Node) -> bool:
        if node.op != "call" or node.text.lower() in FUNCTIONS or len(node.args) != 1:
            return False
        if not self.layout_spelling(node.text):
            return False
        return not set(node.args[0].names()) <= set(PLACES)

    def _product_or_index(self, name: str, inside: Node) -> Node:
        """Reads `name(inside)` as a product, like `n(n - 1)`, or as an index, like `p(i)`."""
        product = Node("*", (Node("name", text=name), inside))
        if not in_a_list(self.fields[name][0]) or name in inside.names():
            return product
        index = Node("index", (inside,), name)
        is_subscript = not self.fields.keys() & set(inside.names())
        read, other = product, index
        if is_subscript and not self.parsing.at_face_value:
            read, other = index, product
        self.parsing.warn(
            f"{name}({written(inside)}) is read as {written(read)}. If so, write that. "
            f"Otherwise write {written(other)}"
        )
        return read

    def _resolved_sum(self, node: Node) -> Node:
        """Resolves the term of a sum and its limits. Limits that cannot be read are dropped."""
        term = self.resolved(node.args[0])
        try:
            if node.text not in PLACES or node.text in self.fields:
                raise BadSpec("they are on none of the places i, j and k")
            return node._replace(args=(term, *map(self.resolved, node.args[1:])))
        except BadSpec as error:
            self.drop_limits(node._replace(args=(term,)), error)
            return term

    def drop_limits(self, node: Node, reason: BadSpec) -> None:
        """Records, with a warning, that a sum is read without its limits."""
        self._unlimited.add(node)
        self.parsing.warn(
            f"the sum is read as sum({written(node.args[0])}), over a whole list. If so, write "
            f"that. Its limits are left out, as {reason.message}"
        )

    def as_read(self, node: Node) -> Node:
        """Returns the node without the limits of sums that were dropped."""
        if node in self._unlimited:
            node = node.args[0]
        return node._replace(args=tuple(map(self.as_read, node.args)))
