"""A parsed program, with the queries that the functions in rows/ make about it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from harness.edits.dialects import PYTHON, Dialect
from harness.edits.expressions import (
    as_operand,
    callee_name,
    constant,
    in_place_of,
    is_arithmetic,
    is_read,
)
from harness.edits.syntax import Kind, Node, parse
from harness.edits.variables import Variable, Variables

_INDENT = re.compile(r"[ \t]*")
_LEAST_MODULUS = 1000
"""A smaller literal after `%`, as in `x % 2`, is not taken for the problem's modulus."""
_LONGEST_CALCULATION_CHARS = 30
"""The longest expression that an edit may copy to another place."""
_PURE_FUNCTIONS = ("len", "size", "length", "abs", "min", "max", "sum")
"""Functions without side effects, whose calls are safe to copy."""
_NON_NUMERIC_FUNCTION = re.compile(
    r"range|input|list|map|set|sorted|reversed|zip|enumerate|split|join|str|tuple|dict|deque"
    r"|readline|readLine|r?strip|next|toString|substring|substr|begin|end|empty|isEmpty|equals"
    r"|contains\w*|make_pair|items|keys|values|toCharArray|format|replace|defaultdict|Counter"
)


@dataclass(frozen=True)
class Clues:
    """Facts about the failing case that guide the edits. None comes from the reference's source."""

    input: str = ""
    """The start of the input."""
    answer: str = ""
    """The start of the expected output."""
    errors: str = ""
    """An excerpt of the program's error output."""
    largest_number: float = 0
    """The largest number in the input, or the input's length in characters if that is larger."""
    is_too_slow: bool = False


class Code:
    """A program's text, syntax tree and variables, with the clues from its failing case."""

    def __init__(self, text: str, dialect: Dialect, clues: Clues) -> None:
        self.text = text
        self.dialect = dialect
        self.clues = clues
        self.root = parse(text, dialect)
        self.variables = Variables(self.root, dialect)
        self.nodes = list(self.root.walk())
        self._nearby_cache: dict[Node, list[Variable]] = {}

    def is_number(self, node: Node) -> bool:
        """Whether `node` is an expression whose value is used and is probably a number."""
        return is_read(node) and self._gives_number(node)

    def variables_near(self, node: Node) -> list[Variable]:
        """Returns the variables in scope at `node`, the most closely mentioned first."""
        if node not in self._nearby_cache:
            self._nearby_cache[node] = self.variables.near(node)
        return self._nearby_cache[node]

    def numbers_near(self, node: Node, count: int) -> list[str]:
        """Returns the names of up to `count` nearby numeric variables, other than `node` itself."""
        names = (variable.name for variable in self.variables_near(node) if variable.is_number)
        return [name for name in names if name != node.text][:count]

    def can_move(self, expression: Node, to: Node) -> bool:
        """Whether every variable that `expression` uses is also in scope at `to`."""
        used = filter(None, map(self.variables.named_by, expression.walk()))
        visible = {variable.name for variable in self.variables_near(to)}
        return all(variable.name in visible for variable in used)

    def joined(self, left: str, operator: str, right: str) -> str:
        """Returns `left operator right`, spaced in the author's style."""
        # `a and b` needs its spaces, and so does `a - -1`.
        if self._is_spaced or operator.isalpha() or right.startswith("-"):
            return f"{left} {operator} {right}"
        return f"{left}{operator}{right}"

    def extended(self, node: Node, operator: str, right: str) -> str:
        """Returns `node operator right` as a replacement for `node`, parenthesized as needed."""
        return in_place_of(node, self.joined(as_operand(node, operator), operator, right), operator)

    def indent_at(self, offset: int) -> str:
        """Returns the indentation of the line that contains `offset`."""
        found = _INDENT.match(self.text, self.text.rfind("\n", 0, offset) + 1)
        if not found:
            return ""
        return found[0]

    def starts_line(self, node: Node) -> bool:
        """Whether only whitespace precedes `node` on its line."""
        return not self.text[self.text.rfind("\n", 0, node.start) + 1 : node.start].strip()

    @cached_property
    def moduli(self) -> list[str]:
        """The likely moduli, commonest first: right operands of `%`, and variables named `mod`."""
        found = []
        for node in self.nodes:
            if node.kind in (Kind.BINARY, Kind.ASSIGNMENT) and node.operator in ("%", "%="):
                divisor = node.children[-1]
                if divisor.kind is Kind.NAME or (constant(divisor) or 0) >= _LEAST_MODULUS:
                    found.append(divisor.text)
            elif self.variables.named_by(node) and node.text.lower() == "mod":
                found.append(node.text)
        return sorted(dict.fromkeys(found), key=found.count, reverse=True)

    @cached_property
    def short_calculations(self) -> list[Node]:
        """Short numeric expressions that call no impure function, and so can be copied."""
        found = []
        for node in self.nodes:
            is_short = node.end - node.start <= _LONGEST_CALCULATION_CHARS
            is_compound = node.kind in (Kind.BINARY, Kind.INDEX, Kind.MEMBER, Kind.CALL)
            if is_short and is_compound and self.is_number(node):
                calls = (callee_name(part) for part in node.walk() if part.kind is Kind.CALL)
                if all(name in _PURE_FUNCTIONS for name in calls):
                    found.append(node)
        return found

    @cached_property
    def twins(self) -> dict[Node, list[Node]]:
        """Groups of nodes with the same kind and text, each keyed by its first node."""
        alike = defaultdict(list)
        for node in self.nodes:
            if is_read(node) or node.kind is Kind.STATEMENT:
                alike[node.kind, node.text].append(node)
        return {nodes[0]: nodes for nodes in alike.values() if len(nodes) > 1}

    @cached_property
    def _is_spaced(self) -> bool:
        """Whether at least half of the author's binary operators have a space before them."""
        binaries = [node for node in self.nodes if node.kind is Kind.BINARY and node.tokens]
        spaced = sum(self.text[node.tokens[0].start - 1] == " " for node in binaries)
        return 2 * spaced >= len(binaries)

    def _gives_number(self, node: Node) -> bool:
        """Guesses from its syntax whether an expression is a number."""
        # The `a` of `a[i]`, `a.x` or `a(...)` is a container, an object or a function.
        has_suffix = node.parent.kind in (Kind.INDEX, Kind.MEMBER, Kind.CALL)
        if has_suffix and node.start == node.parent.start:
            return False
        if node.kind is Kind.NAME:
            variable = self.variables.named_by(node)
            return variable is not None and variable.is_number
        if node.kind is Kind.BINARY:
            has_sequence = any(n.kind in (Kind.STRING, Kind.COLLECTION) for n in node.children)
            has_number = any(map(self._gives_number, reversed(node.children)))
            return is_arithmetic(node) and has_number and not has_sequence
        if node.kind is Kind.UNARY:
            return node.operator == "-"
        if node.kind in (Kind.PARENTHESES, Kind.CHOICE):
            return bool(node.children) and self._gives_number(node.children[-1])
        if node.kind is Kind.CALL:
            return not _NON_NUMERIC_FUNCTION.fullmatch(callee_name(node))
        if node.kind is Kind.INDEX and self.dialect is PYTHON:
            return node.children[-1].type != "slice"
        return node.kind in (Kind.NUMBER, Kind.INDEX, Kind.MEMBER, Kind.CAST)
