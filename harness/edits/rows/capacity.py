"""Edits that give a program larger arrays, wider integers or more speed."""

import re
from math import inf

from harness.edits.code import Code
from harness.edits.dialects import JAVA, PYTHON
from harness.edits.edit import Change
from harness.edits.expressions import constant, is_arithmetic, whole_number
from harness.edits.rows import Changes
from harness.edits.syntax import Kind, Node
from harness.edits.variables import Variable, is_target

# Only a constant in this range is taken for an array's size.
_LEAST_SIZE = 10
_LARGEST_SIZE = 10**8
_SLOTS_PER_ITEM = 40
"""The most array slots that one item of the input is assumed to need, as in a segment tree."""
_OVERFLOWS_FROM = 1000
"""Overflow is suspected only if the input has a number this large, or the answer exceeds `int`."""
_DEFINED_NUMBER = re.compile(r"[\s(]*(\d+)\b(?!\.)")
_LEAST_WIDE_INFINITY = 10**8
"""An `int` constant this large is taken for an infinity that needs a wider type."""
_PYTHON_SETTINGS = {
    "RecursionError": "sys.setrecursionlimit(10**6)",
    "integer string conversion": "sys.set_int_max_str_digits(0)",
}
"""Maps a phrase in Python's error output to the line that lifts that limit."""
_JAVA_READERS = {"nextInt": "nextLong", "Integer.parseInt": "Long.parseLong"}


def larger_size(node: Node, code: Code) -> Changes:
    """Multiplies by 2 or 10 every copy of an array size that the failing case could outgrow."""
    size = _size(node)
    if size is None or not _LEAST_SIZE <= size <= _LARGEST_SIZE:
        return
    if size > _SLOTS_PER_ITEM * code.clues.largest_number or not _is_a_size(node, code):
        return

    places = [other for other in code.nodes if other.text == node.text and _is_a_size(other, code)]
    for factor in (2, 10):
        if node.type == "preproc_arg":
            text = re.sub(r"\d+", str(int(size) * factor), node.text, count=1)
        elif whole_number(node):
            text = str(int(size) * factor)
        else:
            text = f"({node.text.strip()}) * {factor}"
        yield [Change(place.start, place.end, text) for place in places]


def wider_infinity(node: Node, code: Code) -> Changes:
    """Turns `int INF = 1e9` into a 64-bit variable with a 64-bit infinity."""
    declaration = node.parent.parent
    if node.role != "value" or declaration.kind is not Kind.DECLARATION:
        return
    value = constant(node)
    declared = declaration.child("type")
    if value is None or declared is None or declared.text != "int":
        return

    is_modulus = node.parent.children[0].text in code.moduli
    if abs(value) >= _LEAST_WIDE_INFINITY and not is_modulus:
        sign = "-" if value < 0 else ""
        yield [
            Change(declared.start, declared.end, code.dialect.long_type),
            Change(node.start, node.end, sign + code.dialect.infinities[0]),
        ]


def wider_type(node: Node, code: Code) -> Changes:
    """Widens a declaration from `int` to 64 bits, if its variables hold sums or products."""
    if node.kind is not Kind.DECLARATION:
        return
    declared = node.child("type")
    if declared is None or not _may_overflow(code):
        return
    narrow = re.search(r"\b(?:int|var|Integer)\b", declared.text)
    names = (part for part in node.walk() if part.role in ("name", "declarator"))
    variables = [variable for variable in map(code.variables.named_by, names) if variable]
    if narrow is None or not any(map(_grows, variables)):
        return

    if narrow[0] == "Integer":
        wide = "Long"
    else:
        wide = code.dialect.long_type
    # The lookahead leaves casts such as `(int)` alone.
    text = re.sub(rf"\b{narrow[0]}\b(?!\))", wide, node.text)
    if code.dialect is JAVA:
        for reader, wide_reader in _JAVA_READERS.items():
            text = text.replace(reader, wide_reader)
    yield [Change(node.start, node.end, text), *_wider_formats(variables, code)]


def all_wider(node: Node, code: Code) -> Changes:
    """Adds `#define int long long` in C and C++, and adjusts `main` and `%d` to match."""
    if node is not code.root or code.dialect in (PYTHON, JAVA) or not _may_overflow(code):
        return
    includes = [child for child in node.children if child.type == "preproc_include"]
    main = re.search(r"\bint(?=\s+main\s*\(\s*(?:void)?\s*\))", code.text)
    if includes and main and includes[-1].end <= main.start():
        changes = [Change(includes[-1].end, includes[-1].end, "#define int long long\n")]
        changes.append(Change(*main.span(), "signed"))
        formats = re.finditer("%d", code.text)
        yield changes + [Change(*found.span(), "%lld") for found in formats]


def python_setting(node: Node, code: Code) -> Changes:
    """Lifts the Python limit that the error output names, or speeds up `input()`."""
    if node is not code.root or code.dialect is not PYTHON:
        return
    # Nothing may precede a `from __future__` import.
    first = next((child for child in node.children if "future" not in child.type), node)
    lines = [line for error, line in _PYTHON_SETTINGS.items() if error in code.clues.errors]
    if code.clues.is_too_slow and "input()" in code.text:
        lines.append("input = lambda: sys.stdin.readline().rstrip()")
    for line in lines:
        yield [Change(first.start, first.start, f"import sys\n{line}\n")]


def memoized(node: Node, code: Code) -> Changes:
    """Adds `lru_cache` to a recursive Python function, if the program is too slow."""
    if node.type != "function_definition" or not code.clues.is_too_slow:
        return
    name = node.child("name")
    if name is None or node.text.count(f"{name.text}(") < 2:
        return
    lines = ("from functools import lru_cache", "@lru_cache(maxsize=None)", "")
    yield [Change(node.start, node.start, f"\n{code.indent_at(node.start)}".join(lines))]


def _size(node: Node) -> float | None:
    """Returns the value of a `#define` or of a whole constant expression, or None."""
    if node.type == "preproc_arg":
        number = _DEFINED_NUMBER.match(node.text)
        if not number:
            return None
        return float(number[1])
    if constant(node.parent) is not None:
        return None
    return constant(node)


def _is_a_size(node: Node, code: Code) -> bool:
    """Whether `node` is an array's length, or the value of a name that is used as one."""
    parent = node.parent
    if _gives_length(node):
        return True
    if node.role not in ("value", "right") or parent.children[0] is node:
        return False
    variable = code.variables.named_by(parent.children[0])
    return variable is not None and any(map(_gives_length, variable.mentions))


def _gives_length(node: Node) -> bool:
    """Whether `node` is, or is an operand in, the length of an array."""
    while is_arithmetic(node.parent) or node.parent.kind is Kind.PARENTHESES:
        if node.parent.children[0].kind is Kind.COLLECTION:  # As in `[0] * size`.
            return True
        node = node.parent
    return node.role == "size" or node.parent.type == "dimensions_expr"


def _may_overflow(code: Code) -> bool:
    answers = (float(digits) for digits in re.findall(r"\d{1,30}", code.clues.answer))
    is_large = code.clues.largest_number >= _OVERFLOWS_FROM or max(answers, default=-inf) >= 2**31
    return is_large and not code.clues.is_too_slow


def _grows(variable: Variable) -> bool:
    """Whether the variable is multiplied, or is assigned a sum or a product.

    Loop counters are not.
    """
    for mention in variable.mentions:
        while mention.parent.kind is Kind.INDEX and mention.parent.start == mention.start:
            mention = mention.parent
        if mention.parent.kind is Kind.INCREMENT and variable.scope.kind is Kind.LOOP:
            return False
        is_stored = is_target(mention) or mention is variable.declaration
        if mention.parent.operator == "*" or (is_stored and re.search("[+*]", mention.parent.text)):
            return True
    return False


def _wider_formats(variables: list[Variable], code: Code) -> list[Change]:
    """Changes `%d` to `%lld` in each `printf` or `scanf` that is given only these variables."""
    changes = []
    for node in code.nodes:
        if node.kind is Kind.ARGUMENTS and node.children[1:] and "%d" in node.children[0].text:
            template, *values = node.children
            if all(code.variables.first_in(value) in variables for value in values):
                text = template.text.replace("%d", "%lld")
                changes.append(Change(template.start, template.end, text))
    return changes
