"""Classifies expressions, evaluates constant ones, and parenthesizes by precedence."""

import operator
from collections.abc import Callable
from contextlib import suppress

from harness.edits.syntax import Kind, Node
from harness.edits.variables import is_target

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
CONNECTIVES = ("and", "or", "&&", "||")
ARITHMETIC = ("+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^")

_PRECEDENCE_LEVELS = (
    ("?",),
    ("or", "||"),
    ("and", "&&"),
    ("not",),
    # Bitwise operators bind more tightly than comparisons in Python, and less tightly in C.
    # They share a level here, so that neither order is relied on.
    (*COMPARISONS, "in", "not in", "is", "is not", "&", "|", "^"),
    ("<<", ">>"),
    ("+", "-"),
    ("*", "/", "//", "%"),
    ("prefix",),
    ("**",),
    ("suffix",),
)
"""From loosest to tightest. "prefix" stands for `-x` and casts, "suffix" for `a[i]` and calls."""
_PRECEDENCE = {symbol: level for level, row in enumerate(_PRECEDENCE_LEVELS) for symbol in row}
_STREAMS = ("cout", "cerr", "cin", "std::cout", "std::cerr", "std::cin")
_CONSTANT_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "**": lambda base, exponent: float(base) ** exponent,
    "<<": lambda value, bits: value * 2.0**bits,
}
_NAMED_CONSTANTS = {"INT_MAX": 2**31 - 1, "Integer.MAX_VALUE": 2**31 - 1}
_PARENTS_THAT_USE_NO_VALUE = (
    "expression_statement",
    "global_statement",
    "nonlocal_statement",
    "dotted_name",
)
_READ_KINDS = (
    *(Kind.NUMBER, Kind.STRING, Kind.TRUTH, Kind.NAME, Kind.BINARY, Kind.UNARY, Kind.CHOICE),
    *(Kind.CALL, Kind.INDEX, Kind.MEMBER, Kind.CAST, Kind.PARENTHESES, Kind.COLLECTION),
)


def is_read(node: Node) -> bool:
    """Whether `node` is an expression whose value is used, and not a target or a mere name."""
    if node.kind not in _READ_KINDS or is_target(node) or is_stream(node):
        return False
    if node.kind is Kind.PARENTHESES and node.parent.kind in (Kind.IF, Kind.LOOP):
        return False
    is_label = node.role in ("function", "name", "attribute", "field", "declarator")
    return not (is_label or node.parent.type in _PARENTS_THAT_USE_NO_VALUE)


def is_stream(node: Node) -> bool:
    """Whether `node` is a C++ stream expression such as `cout << x`, whose `<<` is no shift."""
    while node.kind is Kind.BINARY and node.operator in ("<<", ">>"):
        node = node.children[0]
    # Every stream's name is short, so the length test avoids slicing out a long text.
    return node.end - node.start < 10 and node.text in _STREAMS


def is_arithmetic(node: Node) -> bool:
    return node.kind is Kind.BINARY and node.operator in ARITHMETIC and not is_stream(node)


def is_comparison(node: Node) -> bool:
    return node.kind is Kind.BINARY and node.operator not in (*ARITHMETIC, *CONNECTIVES)


def is_whole(node: Node) -> bool:
    """Whether `node` is a whole calculation, and not an operand or a bracketed part of one."""
    return not (is_arithmetic(node.parent) or node.parent.kind in (Kind.PARENTHESES, Kind.UNARY))


def is_condition(node: Node) -> bool:
    """Whether `node` is the entire condition of a branch or a loop."""
    parent = node.parent
    if node.kind is Kind.PARENTHESES:
        return False
    if parent.kind is Kind.PARENTHESES:
        return is_condition(parent) or parent.role == "condition"
    # In Python's `a if condition else b`, the grammar gives the condition no role.
    is_pythons_choice = parent.kind is Kind.CHOICE and parent.children[1] is node and not node.role
    return node.role == "condition" or is_pythons_choice or parent.type == "if_clause"


def callee(call: Node) -> Node | None:
    """Returns the node of the called name without qualifiers: `max` in `Math.max(a, b)`."""
    name = call.child("function") or call.child("name")
    while name and name.kind is not Kind.NAME and name.children:
        name = name.children[-1]
    return name


def callee_name(node: Node) -> str:
    """Returns the unqualified name that `node` calls, or "" if it is not a call."""
    if node.kind is not Kind.CALL:
        return ""
    name = callee(node)
    return name.text if name else ""


def arguments(call: Node) -> list[Node]:
    given = call.child("arguments")
    if given and given.kind is Kind.ARGUMENTS:
        return given.children
    return []


def whole_number(node: Node) -> int | None:
    """Returns the value of a decimal integer literal, or None for any other node."""
    is_plain = node.kind is Kind.NUMBER and node.text.removeprefix("-").isdecimal()
    if is_plain and len(node.text) < 20:
        return int(node.text)
    return None


def constant(node: Node) -> float | None:
    """Returns the approximate value of a constant such as `10**9 + 7` or `(int) 1e9`, or None."""
    with suppress(ValueError, ArithmeticError):
        if node.kind is Kind.NUMBER:
            digits = node.text.replace("'", "").rstrip("uUlL")
            if digits.lower().startswith("0x"):
                return float(int(digits, 16))
            return float(digits)
        if node.kind in (Kind.PARENTHESES, Kind.CAST) and node.children:
            return constant(node.children[-1])
        if node.kind is Kind.BINARY and node.operator in _CONSTANT_OPERATORS:
            right = constant(node.children[-1])
            if right is not None:
                left = constant(node.children[0])
                if left is not None:
                    return _CONSTANT_OPERATORS[node.operator](left, right)

    if node.kind not in (Kind.NAME, Kind.MEMBER):
        return None
    return _NAMED_CONSTANTS.get(node.text)


def as_operand(node: Node, of_operator: str) -> str:
    """Returns the node's text, parenthesized if it needs that as an operand of `of_operator`.

    For a binary operator, the node is its left operand. "prefix" and "suffix" are also accepted.
    """
    is_loose = _precedence(node) < _PRECEDENCE[of_operator]
    if is_loose:
        return f"({node.text})"
    return node.text


def in_place_of(node: Node, text: str, its_operator: str) -> str:
    """Returns `text`, parenthesized if it needs that to replace `node`.

    `its_operator` is the loosest operator in `text`.
    """
    if _PRECEDENCE[its_operator] < _precedence_needed_at(node):
        return f"({text})"
    return text


def moved_to(node: Node, other: Node) -> str:
    """Returns the text of `other`, parenthesized if it needs that to replace `node`."""
    if _precedence(other) < _precedence_needed_at(node):
        return f"({other.text})"
    return other.text


def _precedence(node: Node) -> int:
    if node.kind is Kind.BINARY:
        return _PRECEDENCE.get(node.operator, 0)
    if node.kind in (Kind.UNARY, Kind.CAST):
        return _PRECEDENCE["not" if node.operator == "not" else "prefix"]
    is_loose = node.kind in (Kind.CHOICE, Kind.ASSIGNMENT) or node.type == "expression_list"
    if is_loose:
        return 0
    return _PRECEDENCE["suffix"]


def _precedence_needed_at(node: Node) -> int:
    """Returns the lowest precedence that can replace `node` without parentheses."""
    parent = node.parent
    is_first = parent.start == node.start
    if parent.kind is Kind.BINARY:
        if is_first or parent.operator in CONNECTIVES:
            return _precedence(parent)
        return _precedence(parent) + 1  # As in `a - (b - c)`.
    if parent.kind in (Kind.UNARY, Kind.CAST):
        return _precedence(parent)
    if parent.kind in (Kind.INDEX, Kind.MEMBER, Kind.CALL) and is_first:
        return _PRECEDENCE["suffix"]
    return 0
