"""Edits to an operator or a function, and to the order of what it is given."""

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
_FAMILIES = (
    ("<", ">", "<=", ">=", "==", "!="),
    ("+", "-", "*", "/", "//", "%", "**"),
    ("=", "+=", "-=", "*=", "//=", "/=", "%=", "|=", "^="),
    ("&", "|", "^"),
    ("&=", "|=", "^=", "="),
    ("<<", ">>"),
    ("++", "--"),
)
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
_MOST_SWAPPED_ARGUMENTS = 5


def near_operator(node: Node, code: Code) -> Texts:
    """`<` for `<=`, `or` for `and`, `-` for `+`."""
    for token in _operators(node):
        yield from _with_operators(node, token, _NEAR_MISSES.get(token.text, []), code)


def other_operator(node: Node, code: Code) -> Texts:
    for token in _operators(node):
        others = [other for family in _FAMILIES if token.text in family for other in family]
        yield from _with_operators(node, token, others, code)


def sibling_function(node: Node, code: Code) -> Texts:
    """`min` for `max`, `bisect_left` for `bisect_right`."""
    if node.kind is Kind.CALL and (name := callee(node)):
        for siblings in _SIBLINGS:
            if name.text in siblings:
                yield from (node.with_part(name, sibling) for sibling in siblings)


def other_member(node: Node, code: Code) -> Texts:
    """`p.second` for `p.first`, and `p.y` for `p.x`."""
    if node.kind is not Kind.MEMBER or node.role == "function":
        return
    owner, member = node.children[0].text, node.children[-1]
    if member.text in ("first", "second"):
        yield node.with_part(member, "second" if member.text == "first" else "first")
    for other in code.nodes:
        is_field = other.kind is Kind.MEMBER and other.role != "function"
        if is_field and other.children[0].text.partition("[")[0] == owner.partition("[")[0]:
            yield node.with_part(member, other.children[-1].text)


def one_part_kept(node: Node, code: Code) -> Texts:
    """`a` for `a + b`, `a and b`, `-a`, `abs(a)` or `a[1:]`."""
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
        parts = arguments(node) if len(arguments(node)) <= 2 else []
    elif node.kind is Kind.INDEX and node.children[-1].type == "slice":
        parts = node.children[:1]
    yield from (moved_to(node, part) for part in parts if is_read(part))


def parts_swapped(node: Node, code: Code) -> Texts:
    """`b - a` for `a - b`, `f(y, x)` for `f(x, y)`, and `a[j][i]` for `a[i][j]`."""
    parts: list[Node] = []
    if is_arithmetic(node) and node.operator not in ("*", "&", "|", "^"):
        parts = node.children
    elif node.kind in (Kind.ARGUMENTS, Kind.COLLECTION) or node.type == "pattern_list":
        parts = node.children if node.type != "list_comprehension" else []
    elif node.kind is Kind.INDEX and node.children[0].kind is Kind.INDEX:
        parts = [node.children[0].children[-1], node.children[-1]]
    if len(parts) <= _MOST_SWAPPED_ARGUMENTS:
        yield from (node.with_parts_swapped(*pair) for pair in combinations(parts, 2))


def regrouped(node: Node, code: Code) -> Texts:
    """`(a + b) % m` for `a + b % m`, and `a * c / b` for `a / b * c`."""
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
    """`(a + b - 1) / b` for `a / b`."""
    if is_arithmetic(node) and node.operator == code.dialect.quotient:
        dividend, divisor = node.children
        raised = code.joined(code.joined(as_operand(dividend, "+"), "+", divisor.text), "-", "1")
        yield in_place_of(node, code.joined(f"({raised})", node.operator, divisor.text), "/")


def _operators(node: Node) -> list[Node]:
    has_operator = node.kind in (Kind.BINARY, Kind.ASSIGNMENT, Kind.INCREMENT)
    if has_operator and not is_stream(node):
        return node.tokens
    return []


def _with_operators(node: Node, token: Node, operators: list[str], code: Code) -> Texts:
    for operator in operators:
        if code.dialect is PYTHON or operator not in _ONLY_IN_PYTHON:
            yield node.with_part(token, operator)
