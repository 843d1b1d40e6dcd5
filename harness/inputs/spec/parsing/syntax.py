"""A recursive-descent parser for expressions and rules. `binding.py` resolves the names later.

From the loosest to the tightest, the levels are: `if ... then`, `or`, `and`, `not`, chains of
comparisons, sums, products, signs and powers, and atoms.
"""

import re
from collections.abc import Callable

from harness.inputs.spec.errors import MOST_NESTING, BadSpec
from harness.inputs.spec.parsing.chains import Chain, comparisons, separate
from harness.inputs.spec.parsing.nodes import COMPARISONS, PLACES, ZERO, Node, joined, written
from harness.inputs.spec.parsing.state import Parsing
from harness.inputs.spec.parsing.tokens import CLOSERS, NAME, tokens_of

_KEYWORDS = ("and", "or", "not", "in", "if", "then", "is")
_PREFIX_FUNCTIONS = ("sum", "sqrt")
_BY_COMMA = ","
"""The text of an `and` that was written as a comma."""


def parse_expression(text: str, parsing: Parsing) -> Node:
    parser = _Parser(text, parsing)
    node = parser.condition()
    if parser.next:
        raise parser.unexpected("an operator or the end of the rule")
    return node


class _Parser:
    def __init__(self, text: str, parsing: Parsing) -> None:
        # A stack, with the next token on top and "" for the end.
        self._tokens = ["", *reversed(tokens_of(text, parsing))]
        self._parsing = parsing
        self._depth = 0
        # Within a bracketed list, a comma separates items and not the operands of a chain.
        self._in_list = False

    @property
    def next(self) -> str:
        return self._tokens[-1]

    def unexpected(self, wanted: str) -> BadSpec:
        if self.next == "..":
            return BadSpec("a rule has no dots; write a[i] < a[i+1], or 1 <= a <= 9 for each value")
        if self.next:
            found = repr(self.next[:30])
        else:
            found = "the end of the line"
        return BadSpec(f"expected {wanted}, not {found}; a rule looks like 1 <= n <= 10^5")

    def _take(self, *tokens: str) -> str:
        """Consumes and returns the next token if it is one of these. Otherwise returns ""."""
        if self.next not in tokens:
            return ""
        return self._tokens.pop()

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise self.unexpected(repr(token))

    def _several(self, separator: str, part: Callable[[], Node]) -> list[Node]:
        nodes = [part()]
        while self._take(separator):
            nodes.append(part())
        return nodes

    def _nested(self, part: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise BadSpec(f"brackets may nest {MOST_NESTING} deep; simplify the rule")
        node = part()
        self._depth -= 1
        return node

    def condition(self) -> Node:
        if self._take("if"):
            premise = self._nested(self.condition)
            self._expect("then")
            return Node("or", (Node("not", (premise,)), self._nested(self.condition)))
        options = self._several("or", self._conjunction)
        node = joined("or", options)
        if len(options) > 1 or node.op == "not":
            self._check_commas(node)
        return node

    def _check_commas(self, node: Node) -> None:
        """Warns that a comma between rules binds more tightly than `or` and `not`."""
        if any(arg.op == "and" and arg.text == _BY_COMMA for arg in node.args):
            self._parsing.warn(
                f"the comma is read as 'and', within the '{node.op}': {written(node)}. "
                "If so, write that. To part two rules, write ';'"
            )

    def _conjunction(self) -> Node:
        return joined("and", self._several("and", self._negation))

    def _negation(self) -> Node:
        if self._take("not"):
            return Node("not", (self._nested(self._negation),))
        return self._chain()

    def _operands(self) -> list[Node]:
        if self._in_list:
            return [self._sum()]
        return self._several(",", self._sum)

    def _chain(self) -> Node:
        groups, signs = [self._operands()], []
        if self._take("is"):
            return self._property(groups[0])
        if self.next in ("in", "not"):
            return self._membership(groups[0])
        while sign := self._take(*COMPARISONS):
            signs.append(sign)
            groups.append(self._operands())
        if not signs:
            return joined("and", groups[0])
        chains = separate(Chain(groups, signs), self._parsing)
        rules = [comparisons(chain, self._parsing) for chain in chains]
        if len(rules) == 1:
            return rules[0]
        return Node("and", tuple(rules), _BY_COMMA)

    def _property(self, subjects: list[Node]) -> Node:
        """Parses what follows `is`, as in `n is even`."""
        word = self._atom()
        node = joined("and", [Node("call", (subject,), word.text) for subject in subjects])
        if word.args or (word.text == "distinct" and len(subjects) > 1):
            self._parsing.warn(
                f"'is {written(word)}' is read as {written(node)}. If so, write that. "
                "Give whatever else it says a rule of its own"
            )
        return node

    def _membership(self, subjects: list[Node]) -> Node:
        """Parses `in` or `not in`, and then a set, a range (`[1, n]`, `1..n`) or a list."""
        negated = self._take("not")
        self._expect("in")
        if self._take("{"):
            options = self._list("}")
            tests = [Node("in", (subject, *options)) for subject in subjects]
        elif self._take("["):
            tests = self._within(subjects, self._list("]"))
        else:
            ends = self._several("..", self._sum)
            if len(ends) == 1 and ends[0].op == "name":
                tests = [Node("among", (subject, ends[0])) for subject in subjects]
            else:
                tests = self._within(subjects, ends)

        if negated and tests[0].op == "among":
            return joined("and", [Node("not", (test,)) for test in tests])
        if negated:
            return Node("not", (joined("and", tests),))
        return joined("and", tests)

    def _within(self, subjects: list[Node], ends: list[Node]) -> list[Node]:
        if len(ends) != 2:
            raise BadSpec(
                "'in' takes a set, a range or the name of a list; "
                "write x in {1, 5}, x in [1, n], x in a or s matches [a-z]+"
            )
        within = Chain([ends[:1], subjects, ends[1:]], ["<=", "<="])
        return comparisons(within, self._parsing).conjuncts()

    def _sum(self) -> Node:
        node = self._product()
        while sign := self._take("+", "-"):
            node = Node(sign, (node, self._product()))
        return node

    def _product(self) -> Node:
        after_number = self.next[:1].isdecimal()
        node = self._signed()
        while True:
            if after_number and self.next in ("x", "X") and self._tokens[-2][:1].isdecimal():
                # `2 x 10^5` is a product.
                self._tokens[-1] = "*"
            if sign := self._take("*", "/", "//", "%"):
                node = Node(sign, (node, self._signed()))
            elif self.next == "(" or (after_number and self._at_name()):
                # An implicit product, as in `2n` and `2(n - 1)`.
                node = Node("*", (node, self._signed()))
            else:
                return node

    def _at_name(self) -> bool:
        return self.next not in _KEYWORDS and re.fullmatch(NAME, self.next) is not None

    def _signed(self) -> Node:
        if sign := self._take("-", "+"):
            return Node(sign, (ZERO, self._nested(self._signed)))
        node = self._atom()
        if self._take("^"):
            return Node("^", (node, self._nested(self._signed)))
        return node

    def _list(self, closer: str) -> list[Node]:
        outer, self._in_list = self._in_list, True
        nodes = self._several(",", lambda: self._nested(self.condition))
        self._in_list = outer
        self._expect(closer)
        return nodes

    def _atom(self) -> Node:
        if opener := self._take("(", "{"):
            return joined("tuple", self._list(CLOSERS[opener]))
        if self._take("|"):
            node = Node("bars", (self._nested(self._sum),))
            self._expect("|")
            return node
        if self.next[:1].isdecimal():
            return Node("number", text=self._tokens.pop())
        if len(self.next) > 1 and self.next[0] in "\"'":
            return Node("text", text=self._tokens.pop()[1:-1])
        if not self._at_name():
            raise self.unexpected("a number or a name")

        name = self._tokens.pop()
        if name == "sum_" and self._take("{"):
            return self._sum_over(self._list("}"))
        if name.endswith("_") and self._take("{"):
            return Node("index", tuple(self._list("}")), name[:-1])
        if opener := self._take("(", "{"):
            return Node("call", tuple(self._list(CLOSERS[opener])), name)
        if name in _PREFIX_FUNCTIONS and (self._at_name() or self.next == "|"):
            return Node("call", (self._argument(name),), name)
        places: list[Node] = []
        while self._take("["):
            places += self._list("]")
        if places:
            return Node("index", tuple(places), name)
        return Node("name", text=name)

    def _sum_over(self, subscript: list[Node]) -> Node:
        """Parses the rest of `sum_{1 <= i <= n} a[i]`, or of `sum_{i} a[i]`."""
        whole = joined("and", subscript)
        limits = [part for part in whole.conjuncts() if part.op != "name"]
        # The sum runs over its first i, j or k. Any other name gets a warning from `names.py`.
        places = [name for name in whole.names() if name in PLACES] or whole.names() or [""]
        return Node("call", (Node("for", (self._argument("sum"), *limits), places[0]),), "sum")

    def _argument(self, function: str) -> Node:
        """Parses the argument of a function written without brackets, as in `sum n * m`."""
        is_bracketed = self.next in CLOSERS
        node = self._nested(self._product)
        text = written(node)
        is_sum = function == "sum" and not is_bracketed
        if is_sum and self._may_go_on():
            self._parsing.warn(
                f"the sum is read as sum({text}), and ends before the '{self.next}'. "
                f"If so, write that. To take in more, write sum({text} + ...), or a sum for each"
            )
        elif is_sum and node.op == "%":
            self._parsing.warn(
                f"the sum is read as sum({text}). If so, write that. For the remainder of the "
                f"whole, write sum({written(node.args[0])}) % {written(node.args[1])}"
            )
        elif function == "sqrt" and node.op in ("*", "/", "//", "%"):
            self._parsing.warn(
                f"the root is read as sqrt({text}). Put brackets round what it is taken of"
            )
        return node

    def _may_go_on(self) -> bool:
        """Returns whether what follows could be meant as part of a sum: `sum n + m`, `sum n, m`."""
        if self.next not in ("+", "-", ",") or (self.next == "," and self._in_list):
            return False
        following = self._tokens[-2]
        is_a_new_rule = self.next == "," and following[:1].isdecimal()
        return following.partition("_")[0] != "sum" and not is_a_new_rule
