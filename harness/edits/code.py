"""A parsed program, with what the rows of the table of edits ask about it."""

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
_LONGEST_CALCULATION = 30
_PURE_FUNCTIONS = ("len", "size", "length", "abs", "min", "max", "sum")
_GIVES_NO_NUMBER = re.compile(
    r"range|input|list|map|set|sorted|reversed|zip|enumerate|split|join|str|tuple|dict|deque"
    r"|readline|readLine|r?strip|next|toString|substring|substr|begin|end|empty|isEmpty|equals"
    r"|contains\w*|make_pair|items|keys|values|toCharArray|format|replace|defaultdict|Counter"
)


@dataclass(frozen=True)
class Clues:
    """What a failing case shows. Nothing here comes from the reference's source."""

    input: str = ""
    """Its start, as with the two that follow."""
    answer: str = ""
    errors: str = ""
    largest_number: float = 0
    """Of those in the input, and the count of its characters."""
    is_too_slow: bool = False


class Code:
    """One source in one language."""

    def __init__(self, text: str, dialect: Dialect, clues: Clues) -> None:
        self.text = text
        self.dialect = dialect
        self.clues = clues
        self.root = parse(text, dialect)
        self.variables = Variables(self.root, dialect)
        self.nodes = list(self.root.walk())
        self._near: dict[Node, list[Variable]] = {}

    def is_number(self, node: Node) -> bool:
        """Whether it is an expression that is read, and may well give a number."""
        return is_read(node) and self._gives_number(node)

    def variables_near(self, node: Node) -> list[Variable]:
        if node not in self._near:
            self._near[node] = self.variables.near(node)
        return self._near[node]

    def numbers_near(self, node: Node, count: int) -> list[str]:
        names = (variable.name for variable in self.variables_near(node) if variable.is_number)
        return [name for name in names if name != node.text][:count]

    def can_move(self, expression: Node, to: Node) -> bool:
        """Whether each variable in `expression` can be named at the other place too."""
        used = filter(None, map(self.variables.named_by, expression.walk()))
        visible = {variable.name for variable in self.variables_near(to)}
        return all(variable.name in visible for variable in used)

    def joined(self, left: str, operator: str, right: str) -> str:
        """With spaces around the operator if the author puts them there."""
        gap = " " if self._is_spaced or operator.isalpha() or right.startswith("-") else ""
        return f"{left}{gap}{operator}{gap}{right}"

    def extended(self, node: Node, operator: str, right: str) -> str:
        """A text for `node`, with one more operation on it."""
        return in_place_of(node, self.joined(as_operand(node, operator), operator, right), operator)

    def indent_at(self, offset: int) -> str:
        """That of the line which holds the offset."""
        found = _INDENT.match(self.text, self.text.rfind("\n", 0, offset) + 1)
        if not found:
            return ""
        return found[0]

    def starts_line(self, node: Node) -> bool:
        return not self.text[self.text.rfind("\n", 0, node.start) + 1 : node.start].strip()

    @cached_property
    def moduli(self) -> list[str]:
        """What the program takes remainders by, the commonest first, or names as a modulus."""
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
        """Those that read no input, and so could stand elsewhere too."""
        found = []
        for node in self.nodes:
            is_short = node.end - node.start <= _LONGEST_CALCULATION
            is_compound = node.kind in (Kind.BINARY, Kind.INDEX, Kind.MEMBER, Kind.CALL)
            if is_short and is_compound and self.is_number(node):
                calls = (callee_name(part) for part in node.walk() if part.kind is Kind.CALL)
                if all(name in _PURE_FUNCTIONS for name in calls):
                    found.append(node)
        return found

    @cached_property
    def twins(self) -> dict[Node, list[Node]]:
        """For the first of several nodes with the same text, all of them."""
        alike = defaultdict(list)
        for node in self.nodes:
            if is_read(node) or node.kind is Kind.STATEMENT:
                alike[node.kind, node.text].append(node)
        return {nodes[0]: nodes for nodes in alike.values() if len(nodes) > 1}

    @cached_property
    def _is_spaced(self) -> bool:
        binaries = [node for node in self.nodes if node.kind is Kind.BINARY and node.tokens]
        spaced = sum(self.text[node.tokens[0].start - 1] == " " for node in binaries)
        return 2 * spaced >= len(binaries)

    def _gives_number(self, node: Node) -> bool:
        has_suffix = node.parent.kind in (Kind.INDEX, Kind.MEMBER, Kind.CALL)
        if has_suffix and node.start == node.parent.start:
            return False
        if node.kind is Kind.NAME:
            variable = self.variables.named_by(node)
            return variable is not None and variable.is_number
        if node.kind is Kind.BINARY:
            has_other_kind = any(n.kind in (Kind.STRING, Kind.COLLECTION) for n in node.children)
            has_number = any(map(self._gives_number, reversed(node.children)))
            return is_arithmetic(node) and has_number and not has_other_kind
        if node.kind is Kind.UNARY:
            return node.operator == "-"
        if node.kind in (Kind.PARENTHESES, Kind.CHOICE):
            return bool(node.children) and self._gives_number(node.children[-1])
        if node.kind is Kind.CALL:
            return not _GIVES_NO_NUMBER.fullmatch(callee_name(node))
        if node.kind is Kind.INDEX and self.dialect is PYTHON:
            return node.children[-1].type != "slice"
        return node.kind in (Kind.NUMBER, Kind.INDEX, Kind.MEMBER, Kind.CAST)
