"""What an expression is, where it stands, and where it needs parentheses."""

import operator
from collections.abc import Callable
from contextlib import suppress

from harness.edits.syntax import Kind, Node
from harness.edits.variables import is_target

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
CONNECTIVES = ("and", "or", "&&", "||")
ARITHMETIC = ("+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^")

_LOOSE_TO_TIGHT = (
    ("?",),
    ("or", "||"),
    ("and", "&&"),
    ("not",),
    # Python binds bits more tightly than comparisons, and C less. So neither is relied on.
    (*COMPARISONS, "in", "not in", "is", "is not", "&", "|", "^"),
    ("<<", ">>"),
    ("+", "-"),
    ("*", "/", "//", "%"),
    ("prefix",),
    ("**",),
    ("suffix",),
)
_TIGHTNESS = {each: level for level, row in enumerate(_LOOSE_TO_TIGHT) for each in row}
_STREAMS = ("cout", "cerr", "cin", "std::cout", "std::cerr", "std::cin")
_FOLDED: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "**": lambda base, exponent: float(base) ** exponent,
    "<<": lambda value, bits: value * 2.0**bits,
}
_NAMED_CONSTANTS = {"INT_MAX": 2**31 - 1, "Integer.MAX_VALUE": 2**31 - 1}
_USE_NO_VALUE = ("expression_statement", "global_statement", "nonlocal_statement", "dotted_name")
_READ_KINDS = (
    *(Kind.NUMBER, Kind.STRING, Kind.TRUTH, Kind.NAME, Kind.BINARY, Kind.UNARY, Kind.CHOICE),
    *(Kind.CALL, Kind.INDEX, Kind.MEMBER, Kind.CAST, Kind.PARENTHESES, Kind.COLLECTION),
)


def is_read(node: Node) -> bool:
    """Whether it is an expression whose value is used."""
    if node.kind not in _READ_KINDS or is_target(node) or is_stream(node):
        return False
    if node.kind is Kind.PARENTHESES and node.parent.kind in (Kind.IF, Kind.LOOP):
        return False
    is_label = node.role in ("function", "name", "attribute", "field", "declarator")
    return not (is_label or node.parent.type in _USE_NO_VALUE)


def is_stream(node: Node) -> bool:
    """As in `cout << x`, which is no shift."""
    while node.kind is Kind.BINARY and node.operator in ("<<", ">>"):
        node = node.children[0]
    return node.end - node.start < 10 and node.text in _STREAMS


def is_arithmetic(node: Node) -> bool:
    return node.kind is Kind.BINARY and node.operator in ARITHMETIC and not is_stream(node)


def is_comparison(node: Node) -> bool:
    return node.kind is Kind.BINARY and node.operator not in (*ARITHMETIC, *CONNECTIVES)


def is_whole(node: Node) -> bool:
    """Whether it is no mere part of a longer calculation."""
    return not (is_arithmetic(node.parent) or node.parent.kind in (Kind.PARENTHESES, Kind.UNARY))


def is_condition(node: Node) -> bool:
    """Whether it alone decides a branch or a loop."""
    parent = node.parent
    if node.kind is Kind.PARENTHESES:
        return False
    if parent.kind is Kind.PARENTHESES:
        return is_condition(parent) or parent.role == "condition"
    is_pythons_choice = parent.kind is Kind.CHOICE and parent.children[1] is node and not node.role
    return node.role == "condition" or is_pythons_choice or parent.type == "if_clause"


def callee(call: Node) -> Node | None:
    """The bare name of the function or the method."""
    name = call.child("function") or call.child("name")
    while name and name.kind is not Kind.NAME and name.children:
        name = name.children[-1]
    return name


def callee_name(node: Node) -> str:
    name = callee(node) if node.kind is Kind.CALL else None
    return name.text if name else ""


def arguments(call: Node) -> list[Node]:
    given = call.child("arguments")
    if given and given.kind is Kind.ARGUMENTS:
        return given.children
    return []


def whole_number(node: Node) -> int | None:
    """The value of a plain literal."""
    is_plain = node.kind is Kind.NUMBER and node.text.removeprefix("-").isdecimal()
    if is_plain and len(node.text) < 20:
        return int(node.text)
    return None


def constant(node: Node) -> float | None:
    """About what an expression of literals comes to, such as `10**9 + 7` or `(int) 1e9`."""
    with suppress(ValueError, ArithmeticError):
        if node.kind is Kind.NUMBER:
            digits = node.text.replace("'", "").rstrip("uUlL")
            return float(int(digits, 16) if digits.lower().startswith("0x") else digits)
        if node.kind in (Kind.PARENTHESES, Kind.CAST) and node.children:
            return constant(node.children[-1])
        if node.kind is Kind.BINARY and node.operator in _FOLDED:
            right = constant(node.children[-1])
            left = None if right is None else constant(node.children[0])
            if left is not None and right is not None:
                return _FOLDED[node.operator](left, right)
    if node.kind not in (Kind.NAME, Kind.MEMBER):
        return None
    return _NAMED_CONSTANTS.get(node.text)


def as_operand(node: Node, of_operator: str) -> str:
    """Its text, fit to stand on the left of that operator, or after "prefix"."""
    is_loose = _tightness(node) < _TIGHTNESS[of_operator]
    if is_loose:
        return f"({node.text})"
    return node.text


def in_place_of(node: Node, text: str, its_operator: str) -> str:
    """`text`, whose loosest operator is given, fit to stand where `node` does."""
    if _TIGHTNESS[its_operator] < _tightness_needed_at(node):
        return f"({text})"
    return text


def moved_to(node: Node, other: Node) -> str:
    """The text of `other`, fit to stand where `node` does."""
    if _tightness(other) < _tightness_needed_at(node):
        return f"({other.text})"
    return other.text


def _tightness(node: Node) -> int:
    if node.kind is Kind.BINARY:
        return _TIGHTNESS.get(node.operator, 0)
    if node.kind in (Kind.UNARY, Kind.CAST):
        return _TIGHTNESS["not" if node.operator == "not" else "prefix"]
    is_loose = node.kind in (Kind.CHOICE, Kind.ASSIGNMENT) or node.type == "expression_list"
    if is_loose:
        return 0
    return _TIGHTNESS["suffix"]


def _tightness_needed_at(node: Node) -> int:
    parent = node.parent
    is_first = parent.start == node.start
    if parent.kind is Kind.BINARY:
        is_connective = parent.operator in CONNECTIVES
        return _tightness(parent) + (0 if is_first or is_connective else 1)
    if parent.kind in (Kind.UNARY, Kind.CAST):
        return _tightness(parent)
    if parent.kind in (Kind.INDEX, Kind.MEMBER, Kind.CALL) and is_first:
        return _TIGHTNESS["suffix"]
    return 0
