"""The names that a rule may use, and the ways that statements spell them."""

import re

from harness.inputs.spec.errors import MOST_PARTS, BadSpec
from harness.inputs.spec.functions import GRAPH_TESTS
from harness.inputs.spec.model import Field
from harness.inputs.spec.syntax import Node
from harness.text import suggestion

PLACES = ("i", "j", "k")
OF_A_LIST = {"sum": "sum", "min": "least", "max": "greatest", "gcd": "common divisor"}
OF_ONE_NUMBER = ("abs", "floor", "ceil", "sqrt", "prime", "even", "odd")
_FUNCTIONS = (
    *OF_A_LIST,
    *OF_ONE_NUMBER,
    *GRAPH_TESTS,
    *("lcm", "len", "count", "distinct", "permutation"),
)


class Names:
    """The fields of each name. A name has several if it stands in several branches or repeats."""

    def __init__(self) -> None:
        self.fields: dict[str, list[Field]] = {}
        self.from_zero: set[str] = set()
        """The names that a rule bounds below by 0. As ends of edges, they count from 0."""
        self._parts = 0

    def count_part(self) -> None:
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise BadSpec("the rules are too many or too involved; simplify them")

    def spelled(self, name: str) -> str | None:
        """Statements write N where their reader writes n."""
        spellings = (name, name.lower(), name.upper(), name.replace("_", ""))
        return next((spelling for spelling in spellings if spelling in self.fields), None)

    def unknown(self, name: str) -> BadSpec:
        fix = suggestion(name, self.fields) if self.fields else "put it on an earlier line"
        return BadSpec(f"{name[:30]!r} is not in the layout; {fix}")

    def resolved(self, node: Node) -> Node:
        """With the layout's spellings, `a_i` as `a[i]`, and `n(n - 1)` as a product."""
        self.count_part()
        node = node._replace(args=tuple(map(self.resolved, node.args)))
        if node.op == "call" and node.text.lower() in _FUNCTIONS:
            return node._replace(text=node.text.lower())
        if node.op not in ("name", "index", "call"):
            return node
        name = self.spelled(node.text)
        if node.op == "call":
            if name and len(node.args) == 1:
                return Node("*", (Node("name", text=name), *node.args))
            raise BadSpec(
                f"no function is named {node.text!r}; {suggestion(node.text, _FUNCTIONS)}"
            )
        if name or (node.op == "name" and node.text in PLACES):
            return node._replace(text=name or node.text)
        found = re.fullmatch(r"(\w+?)_?([ij]{1,2})|(\w+)_(\w+)", node.text)
        if not found or not (name := self.spelled(found[1] or found[3])) or node.args:
            raise self.unknown(node.text)
        places = list(found[2]) if found[1] else [found[4]]
        nodes = (Node("number" if place.isdecimal() else "name", text=place) for place in places)
        return self.resolved(Node("index", tuple(nodes), name))
