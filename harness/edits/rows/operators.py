"""Edits that change an operator, a called function, or the order of operands."""

from itertools import combinations

from harness.edits.code import Code
from harness.edits.dialects import PYTHON
from harness.edits.expressions import (
    arguments,
    as_operand,
    callee,
    callee_name,
    in_place_of,
    is_arithmetic,
    is_comparison,
    is_condition,
    is_read,
    is_stream,
    moved_to,
)
from harness.edits.rows import Texts
from harness.edits.syntax import Kind, Node

_NEAR_MISSES = {
    "<": ["<="],
    "<=": ["<"],
    ">": [">="],
    ">=": [">"],
    "and": ["or"],
    "or": ["and"],
    "&&": ["||"],
    "||": ["&&"],
    "+": ["-"],
    "-": ["+"],
    "+=": ["-=", "="],
    "-=": ["+="],
    "=": ["+="],
    "/": ["//"],
    "/=": ["//="],
    "is": ["=="],
    "in": ["not in"],
    "not in": ["in"],
}
"""The likeliest replacements for each operator."""
_FAMILIES = (
    ("<", ">", "<=", ">=", "==", "!="),
    ("+", "-", "*", "/", "//", "%", "**"),
    ("=", "+=", "-=", "*=", "//=", "/=", "%=", "|=", "^="),
    ("&", "|", "^"),
    ("&=", "|=", "^=", "="),
    ("<<", ">>"),
    ("++", "--"),
)
"""Within a family, any operator may replace any other."""
_ONLY_IN_PYTHON = ("//", "//=", "**")
_SIBLINGS = [
    line.split()
    for line in """
        min max
        any all
        floor ceil round
        int float
        list set sorted
        sqrt isqrt
        bisect_left bisect_right bisect
        lower_bound upper_bound
        append appendleft extend
        pop popleft
        remove discard
        find rfind
        index rindex
        indexOf lastIndexOf
        lower upper
        toLowerCase toUpperCase
        startswith endswith
        combinations permutations combinations_with_replacement
        keys values
        front back
        begin rbegin
        push_back push_front
        pop_back pop_front
        min_element max_element
        sort stable_sort reverse
        add addFirst addLast
        poll pollFirst pollLast peek
        peek peekFirst peekLast
        getFirst getLast
        removeFirst removeLast
        first last
        firstKey lastKey
        floor lower ceiling higher
        floorKey lowerKey ceilingKey higherKey
        floorEntry lowerEntry ceilingEntry higherEntry
        put putIfAbsent
        print println
        nextInt nextLong
        parseInt parseLong
        next nextLine
        replace replaceFirst replaceAll
        abs llabs fabs
    """.strip().splitlines()
]
"""Groups of library functions that are easily mistaken for each other, one group a line."""
_MOST_SWAPPED_ARGUMENTS = 5
"""Longer lists are left alone, as the number of swaps is quadratic."""


def near_operator(node: Node, code: Code) -> Texts:
    """Replaces an operator with a near miss: `<=` with `<`, `and` with `or`, `+` with `-`."""
    for token in _operator_tokens(node):
        yield from _with_operators(node, token, _NEAR_MISSES.get(token.text, []), code)


def other_operator(node: Node, code: Code) -> Texts:
    """Replaces an operator with each other one of its family."""
    for token in _operator_tokens(node):
        others = [other for family in _FAMILIES if token.text in family for other in family]
        yield from _with_operators(node, token, others, code)


def sibling_function(node: Node, code: Code) -> Texts:
    """Calls a similar function: `min` instead of `max`, `bisect_left` instead of `bisect`."""
    if node.kind is not Kind.CALL:
        return
    name = callee(node)
    if name is None:
        return
    for siblings in _SIBLINGS:
        if name.text in siblings:
            yield from (node.with_part(name, sibling) for sibling in siblings)


def other_member(node: Node, code: Code) -> Texts:
    """Uses another field of the same object: `p.second` for `p.first`, or `p.y` for `p.x`."""
    if node.kind is not Kind.MEMBER or node.role == "function":
        return
    owner = node.children[0].text
    member = node.children[-1]
    if member.text == "first":
        yield node.with_part(member, "second")
    elif member.text == "second":
        yield node.with_part(member, "first")

    # Indices are ignored, so that `p[i].x` is offered the `y` of `p[j].y`.
    for other in code.nodes:
        is_field = other.kind is Kind.MEMBER and other.role != "function"
        if is_field and other.children[0].text.partition("[")[0] == owner.partition("[")[0]:
            yield node.with_part(member, other.children[-1].text)


def one_part_kept(node: Node, code: Code) -> Texts:
    """Reduces `a + b`, `a and b`, `-a`, `abs(a)` or `a[1:]` to one operand, such as `a`."""
    if not is_read(node):
        return
    parts: list[Node] = []
    if node.kind in (Kind.BINARY, Kind.UNARY) and not is_comparison(node):
        parts = node.children
    elif node.kind is Kind.CHOICE:
        parts = [part for part in node.children if not is_condition(part)]
    elif node.kind is Kind.CAST:
        parts = node.children[-1:]
    elif node.kind is Kind.CALL and callee_name(node) not in ("range", "map"):
        if len(arguments(node)) <= 2:
            parts = arguments(node)
    elif node.kind is Kind.INDEX and node.children[-1].type == "slice":
        parts = node.children[:1]
    yield from (moved_to(node, part) for part in parts if is_read(part))


def parts_swapped(node: Node, code: Code) -> Texts:
    """Swaps two operands, arguments or indices: `b - a`, `f(y, x)`, `a[j][i]`."""
    parts: list[Node] = []
    if is_arithmetic(node) and node.operator not in ("*", "&", "|", "^"):
        parts = node.children
    elif node.kind in (Kind.ARGUMENTS, Kind.COLLECTION) or node.type == "pattern_list":
        if node.type != "list_comprehension":
            parts = node.children
    elif node.kind is Kind.INDEX and node.children[0].kind is Kind.INDEX:
        parts = [node.children[0].children[-1], node.children[-1]]
    if len(parts) <= _MOST_SWAPPED_ARGUMENTS:
        yield from (node.with_parts_swapped(*pair) for pair in combinations(parts, 2))


def regrouped(node: Node, code: Code) -> Texts:
    """Changes the order of operations: `a + b % m` to `(a + b) % m`, `a / b * c` to `a * c / b`."""
    if node.kind is not Kind.BINARY or len(node.children) != 2 or is_stream(node):
        return
    left, right = node.children
    if right.kind is Kind.BINARY:
        inner = right.children[0]
        grouped = f"({code.text[node.start : inner.end]})"
        yield grouped + code.text[inner.end : node.end]
    if left.kind is Kind.BINARY:
        inner = left.children[-1]
        yield code.text[node.start : inner.start] + f"({code.text[inner.start : node.end]})"
        if node.operator == "*" and left.operator in ("/", "//"):
            product = code.joined(left.children[0].text, "*", right.text)
            yield code.joined(product, left.operator, inner.text)


def rounded_up(node: Node, code: Code) -> Texts:
    """Makes an integer division round up: `a / b` becomes `(a + b - 1) / b`."""
    if is_arithmetic(node) and node.operator == code.dialect.quotient:
        dividend, divisor = node.children
        raised = code.joined(code.joined(as_operand(dividend, "+"), "+", divisor.text), "-", "1")
        yield in_place_of(node, code.joined(f"({raised})", node.operator, divisor.text), "/")


def _operator_tokens(node: Node) -> list[Node]:
    has_operator = node.kind in (Kind.BINARY, Kind.ASSIGNMENT, Kind.INCREMENT)
    if has_operator and not is_stream(node):
        return node.tokens
    return []


def _with_operators(node: Node, token: Node, operators: list[str], code: Code) -> Texts:
    for operator in operators:
        if code.dialect is PYTHON or operator not in _ONLY_IN_PYTHON:
            yield node.with_part(token, operator)
