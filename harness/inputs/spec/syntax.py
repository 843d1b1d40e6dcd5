"""The grammar of expressions and rules. Names mean nothing yet: see `binding.py`."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from harness.inputs.spec.errors import MOST_NESTING, MOST_TOKENS, BadSpec

NAME = r"[^\W\d]\w*"
COMPARISONS = ("<=", ">=", "<", ">", "=", "!=")
_TOKEN = (
    r"""\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|"[^"]*"|'[^']*'|"""
    rf"{NAME}|\.\.\.?|<=|>=|==|!=|<>|=<|\*\*|//|&&|\S"
)
_SPELLINGS = {"==": "=", "<>": "!=", "=<": "<=", "**": "^", "&&": "and", "mod": "%", "...": ".."}
_KEYWORDS = ("and", "or", "not", "in", "if", "then", "is")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_PREFIX_FUNCTIONS = ("sum", "sqrt")


class Node(NamedTuple):
    """A part of an expression as it was written."""

    op: str
    """An operator, or number, text, name, call, index, tuple or bars."""
    args: tuple["Node", ...] = ()
    text: str = ""


def parse_expression(text: str) -> Node:
    parser = _Parser(text)
    node = parser.condition()
    if parser.next:
        raise parser.unexpected("an operator or the end of the rule")
    return node


def _tokens(text: str) -> list[str]:
    tokens: list[str] = []
    depth = end = 0
    for found in re.finditer(_TOKEN, text):
        if found.start() < end:
            continue
        token = _SPELLINGS.get(found[0], found[0])
        depth += (token in _CLOSERS) - (token in _CLOSERS.values())
        # Within brackets a comma parts arguments, as in min(1,100).
        groups = r"\d{1,3}(?: +\d{3})+\b" if depth else r"\d{1,3}(?:(?:,| +)\d{3})+\b"
        if grouped := re.compile(groups).match(text, found.start()):
            token, end = re.sub("[, ]", "", grouped[0]), grouped.end()
        tokens.append(token)
    if len(tokens) > MOST_TOKENS:
        raise BadSpec(f"a rule may have {MOST_TOKENS} words and signs; split it")
    return tokens


def _joined(op: str, nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Node(op, tuple(nodes))


def _is_constant(node: Node) -> bool:
    return node.op != "name" and all(map(_is_constant, node.args))


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed(_tokens(text))]
        self._depth = 0
        self._in_list = False

    @property
    def next(self) -> str:
        return self._tokens[-1]

    def unexpected(self, wanted: str) -> BadSpec:
        if self.next == "..":
            return BadSpec("a rule has no dots; write a[i] < a[i+1], or 1 <= a <= 9 for each value")
        found = repr(self.next[:30]) if self.next else "the end of the line"
        return BadSpec(f"expected {wanted}, not {found}; a rule looks like 1 <= n <= 10^5")

    def _take(self, *tokens: str) -> str:
        return self._tokens.pop() if self.next in tokens else ""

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
        return _joined("or", self._several("or", self._conjunction))

    def _conjunction(self) -> Node:
        return _joined("and", self._several("and", self._negation))

    def _negation(self) -> Node:
        return Node("not", (self._nested(self._negation),)) if self._take("not") else self._chain()

    def _operands(self) -> list[Node]:
        return [self._sum()] if self._in_list else self._several(",", self._sum)

    def _chain(self) -> Node:
        groups, signs = [self._operands()], []
        if self._take("is"):
            name = self._atom().text
            return _joined("and", [Node("call", (node,), name) for node in groups[0]])
        if self.next in ("in", "not"):
            return self._membership(groups[0])
        while sign := self._take(*COMPARISONS):
            signs.append(sign)
            groups.append(self._operands())
        return _joined("and", _comparisons(groups, signs) if signs else groups[0])

    def _membership(self, subjects: list[Node]) -> Node:
        negated = self._take("not")
        self._expect("in")
        if self._take("{"):
            options = self._list("}")
            tests = [Node("in", (subject, *options)) for subject in subjects]
        else:
            ends = self._list("]") if self._take("[") else self._several("..", self._sum)
            if len(ends) != 2:
                raise BadSpec(
                    "'in' takes a set or range; write x in {1, 5}, x in [1, n] or s matches [a-z]+"
                )
            tests = _comparisons([ends[:1], subjects, ends[1:]], ["<=", "<="])
        return _joined("and", [Node("not", (_joined("and", tests),))] if negated else tests)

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
                self._tokens[-1] = "*"
            if sign := self._take("*", "/", "//", "%"):
                node = Node(sign, (node, self._signed()))
            elif self.next == "(" or (after_number and self._at_name()):
                node = Node("*", (node, self._signed()))
            else:
                return node

    def _at_name(self) -> bool:
        return self.next not in _KEYWORDS and re.fullmatch(NAME, self.next) is not None

    def _signed(self) -> Node:
        if sign := self._take("-", "+"):
            return Node(sign, (Node("number", text="0"), self._nested(self._signed)))
        node = self._atom()
        return Node("^", (node, self._nested(self._signed))) if self._take("^") else node

    def _list(self, closer: str) -> list[Node]:
        outer, self._in_list = self._in_list, True
        nodes = self._several(",", lambda: self._nested(self.condition))
        self._in_list = outer
        self._expect(closer)
        return nodes

    def _atom(self) -> Node:
        if opener := self._take("(", "{"):
            return _joined("tuple", self._list(_CLOSERS[opener]))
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
        if name.endswith("_") and self._take("{"):
            return Node("index", tuple(self._list("}")), name[:-1])
        if opener := self._take("(", "{"):
            return Node("call", tuple(self._list(_CLOSERS[opener])), name)
        if name in _PREFIX_FUNCTIONS and (self._at_name() or self.next == "|"):
            return Node("call", (self._nested(self._product),), name)
        places: list[Node] = []
        while self._take("["):
            places += self._list("]")
        return Node("index", tuple(places), name) if places else Node("name", text=name)


def _comparisons(groups: list[list[Node]], signs: list[str]) -> list[Node]:
    """Each pair that a chain such as `1 <= u, v <= n` compares."""
    for at, group in enumerate(groups[1:-1], 1):
        # In `1 <= n <= 9, 1 <= m <= n` the comma parts two chains.
        if len(group) == 2 and (any(map(_is_constant, group)) or 2 <= at <= len(signs) - 2):
            first = _comparisons([*groups[:at], group[:1]], signs[:at])
            return first + _comparisons([group[1:], *groups[at + 1 :]], signs[at:])
    if len(signs) == 3 and signs[1] == "!=":
        unequal = _comparisons(groups[1:3], ["!="])
        return _comparisons([groups[0], groups[1] + groups[2], groups[3]], signs[::2]) + unequal
    return [
        Node(sign, (left, right))
        for sign, (lefts, rights) in zip(signs, pairwise(groups), strict=True)
        for left in lefts
        for right in rights
    ]
