"""`Node`, the syntax tree of a rule, and printing one in the plain spelling."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

COMPARISONS = ("<=", ">=", "<", ">", "=", "!=")
ORDERS = ("<=", ">=", "<", ">")
PLACES = ("i", "j", "k")
"""The index variables. Each stands for a position in a list, unless the layout has that name."""

# Precedence levels, from the loosest to the tightest.
_CONDITION, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(10)
_PRECEDENCE = {
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys(("*", "/", "//", "%"), _PRODUCT),
    **dict.fromkeys(COMPARISONS, _COMPARISON),
}


class Node(NamedTuple):
    """A node of an expression's syntax tree, before its names are bound."""

    op: str
    """An operator, or number, text, name, call, index, tuple, bars or for.

    A `for` holds a rule or the term of a sum, and then the conditions of its range.
    """
    args: tuple["Node", ...] = ()
    text: str = ""

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def names(self) -> list[str]:
        return [part.text for part in self.walk() if part.op in ("name", "index")]

    def conjuncts(self) -> list["Node"]:
        if self.op != "and":
            return [self]
        return [part for arg in self.args for part in arg.conjuncts()]

    @property
    def is_constant(self) -> bool:
        return not self.names()

    @property
    def is_negation(self) -> bool:
        return self.op == "-" and self.args[0] == ZERO


ZERO = Node("number", text="0")


def joined(op: str, nodes: Sequence[Node]) -> Node:
    """Joins the nodes by `op`. A single node is returned as it is."""
    if len(nodes) == 1:
        return nodes[0]
    return Node(op, tuple(nodes))


def written(node: Node, precedence: int = _CONDITION) -> str:
    """Returns the node as text, in brackets if its precedence is lower than `precedence`."""
    text, own = _spelling(node)
    if own < precedence:
        return f"({text})"
    return text


def written_chains(conditions: Sequence[Node]) -> list[str]:
    """Returns conditions as text, merging `1 <= u` and `u <= n` into `1 <= u <= n`."""
    chains: list[list[Node]] = []
    for node in conditions:
        for chain in chains:
            if _continues(chain[-1], node):
                chain.append(node)
                break
        else:
            chains.append([node])

    texts = []
    for first, *others in chains:
        links = [f" {link.op} {written(link.args[1], _SUM)}" for link in others]
        texts.append(written(first) + "".join(links))
    return texts


def _continues(last: Node, node: Node) -> bool:
    if last.op not in ORDERS or node.op not in ORDERS or last.op[0] != node.op[0]:
        return False
    return last.args[1] == node.args[0] and not node.args[0].is_constant


def _spelling(node: Node) -> tuple[str, int]:
    """Returns the node's text without outer brackets, and its precedence."""
    op, args = node.op, node.args
    if node.is_negation:
        return f"-{written(args[1], _SIGN)}", _SIGN
    if op == "^":
        return f"{written(args[0], _ATOM)}^{written(args[1], _ATOM)}", _POWER
    if op in _PRECEDENCE:
        precedence = _PRECEDENCE[op]
        left = written(args[0], max(precedence, _SUM))
        return f"{left} {op} {written(args[1], precedence + 1)}", precedence
    if op == "in":
        return f"{written(args[0], _SUM)} in {{{_listed(args[1:])}}}", _COMPARISON
    if op == "among":
        return f"{written(args[0], _SUM)} in {written(args[1])}", _COMPARISON
    if op == "not":
        return f"not ({written(args[0])})", _NOT
    if op == "and":
        parts = node.conjuncts()
        if all(part.op in COMPARISONS for part in parts):
            return " and ".join(written_chains(parts)), _AND
        return " and ".join(written(part, _NOT) for part in parts), _AND
    if op == "or" and len(args) == 2 and args[0].op == "not":
        return f"if {written(args[0].args[0], _OR)} then {written(args[1])}", _CONDITION
    if op == "or":
        return " or ".join(written(arg, _NOT) for arg in args), _OR
    if op == "for":
        return f"{written(args[0])} ({', '.join(written_chains(args[1:]))})", _CONDITION
    if op == "call" and args[0].op == "for":
        term, *limits = args[0].args
        subscript = " and ".join(written_chains(limits)) or args[0].text
        return f"sum_{{{subscript}}} ({written(term)})", _SUM
    return _atom(node), _ATOM


def _atom(node: Node) -> str:
    op, args, text = node
    if op == "text" and '"' in text:
        return f"'{text}'"
    if op == "text":
        return f'"{text}"'
    if op == "index":
        return text + "".join(f"[{written(arg)}]" for arg in args)
    if op == "bars":
        return f"|{written(args[0])}|"
    if op in ("call", "tuple"):
        return f"{text}({_listed(args)})"
    return text


def _listed(nodes: Sequence[Node]) -> str:
    return ", ".join(map(written, nodes))
