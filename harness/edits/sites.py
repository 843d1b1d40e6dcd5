"""Finds a program's sites: the places where a schema can choose among texts at run time.

A site is a simple statement, a condition, a value in a loop's header, or a variable's initial
value. Code that the compiler must evaluate, such as an array's size in C, cannot be one.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from harness.edits.code import Code
from harness.edits.dialects import JAVA, PYTHON, C
from harness.edits.edit import Change, Edit
from harness.edits.expressions import whole_number
from harness.edits.syntax import Kind, Node

_LONGEST_LIST = 40
"""The items of a longer initializer list are not made sites."""
_COMPILE_TIME_PLACES = ("array_declarator", "template_argument_list", "enumerator")


class Form(Enum):
    """The syntactic role of a site, which decides how its alternatives are written."""

    STATEMENT = auto()
    CONDITION = auto()
    VALUE = auto()


class Site(NamedTuple):
    """A statement or an expression that can be switched. Sites never nest."""

    node: Node
    form: Form
    type: str = ""
    """A value's type, if known. Each alternative is cast to it, so none changes another's type."""


class Sites:
    """The sites of one program in source order. A site's number is its index in `all`."""

    def __init__(self, code: Code, sites: Sequence[Site] | None = None) -> None:
        self.code = code
        if sites is None:
            self.all = list(_sites_in(code))
        else:
            self.all = list(sites)
        self._starts = [site.node.start for site in self.all]

    def without(self, numbers: set[int]) -> "Sites":
        return Sites(self.code, [site for n, site in enumerate(self.all) if n not in numbers])

    def number_at(self, start: int, end: int) -> int | None:
        """Returns the number of the site that contains `source[start:end]`, or None."""
        number = bisect(self._starts, start) - 1
        if number >= 0 and end <= self.all[number].node.end:
            return number
        return None

    def texts_for(self, edit: Edit) -> dict[int, str] | None:
        """Returns the edited text of each site that `edit` changes, keyed by site number.

        Returns None if the edit cannot go in a schema, because one of its changes lies outside all
        sites or is a pure insertion.
        """
        by_site: dict[int, list[Change]] = defaultdict(list)
        for change in edit.changes:
            number = self.number_at(change.start, change.end)
            if number is None or change.start == change.end:
                return None
            by_site[number].append(change)
        return {n: _changed(self.all[n].node, changes) for n, changes in by_site.items()}


def _changed(node: Node, changes: Sequence[Change]) -> str:
    text = node.text
    for start, end, new in reversed(changes):
        text = text[: start - node.start] + new + text[end - node.start :]
    return text


def _sites_in(code: Code) -> Iterator[Site]:
    unvisited = [code.root]
    while unvisited:
        node = unvisited.pop()
        if code.dialect is PYTHON:
            site = _python_site(node)
        else:
            site = _compiled_site(node, code)
        if site and not node.is_broken and not _holds_statements(node):
            yield site
        elif not _runs_in_the_compiler(node):
            unvisited.extend(reversed(node.children))


def _python_site(node: Node) -> Site | None:
    if node.kind is Kind.STATEMENT:
        return Site(node, Form.STATEMENT)
    if node.parent.kind in (Kind.IF, Kind.LOOP) and node.role in ("condition", "right"):
        return Site(node, Form.VALUE)
    return None


def _compiled_site(node: Node, code: Code) -> Site | None:
    """Returns the site that `node` forms in C, C++ or Java, or None."""
    parent = node.parent
    if node.kind is Kind.STATEMENT:
        if not node.enclosing(Kind.BLOCK):
            return None
        return Site(node, Form.STATEMENT)
    if node.kind is Kind.PARENTHESES and node.role == "condition":
        return None

    # Inside the parentheses of `if (...)`, `while (...)` or a loop macro, which macros.py has
    # disguised as an `if`. The keyword's text tells them apart.
    head = next((above for above in node.ancestors() if above.type != "comma_expression"), parent)
    if head.kind is Kind.PARENTHESES and head.role == "condition":
        if head.parent.operator not in ("if", "while", "do", "switch"):
            return _macro_argument(node, head, code)
        if head.parent.kind not in (Kind.IF, Kind.LOOP):
            return None
        return _condition(node, code)

    # The `n` of Java's `new int[n]`.
    if parent.type == "dimensions_expr":
        return Site(node, Form.VALUE, "int")
    if parent.kind is Kind.LOOP and node.role == "condition":
        return _condition(node, code)
    # The right side of an assignment in the header of a `for` loop.
    if parent.kind is Kind.ASSIGNMENT and node.role == "right":
        construct = parent.enclosing(Kind.LOOP, Kind.STATEMENT, Kind.DECLARATION, Kind.IF)
        if construct and construct.kind is Kind.LOOP:
            return _value(node, code)
        return None
    # The collection of a for-each loop.
    if parent.kind is Kind.LOOP and node.role in ("right", "value"):
        if code.dialect is JAVA or node.kind is Kind.INDEX:
            return Site(node, Form.VALUE)
        return None
    return _initial_value(node, code)


def _condition(node: Node, code: Code) -> Site | None:
    if node.kind in (Kind.TRUTH, Kind.DECLARATION):
        return None
    # Java's check of definite assignment would fail if the assignment became conditional.
    if code.dialect is JAVA and any(part.kind is Kind.ASSIGNMENT for part in node.walk()):
        return None
    return Site(node, Form.CONDITION)


def _macro_argument(node: Node, arguments: Node, code: Code) -> Site | None:
    """Returns a site for an argument of `rep(i, 1, n)`, except the first: the loop's variable."""
    is_first = not node.source[arguments.start + 1 : node.start].strip()
    if is_first or node.type == "comma_expression":
        return None
    return _value(node, code)


def _initial_value(node: Node, code: Code) -> Site | None:
    """Returns a site for a variable's initial value, an item of it, or a constructor argument."""
    value = node
    while value.parent.kind in (Kind.COLLECTION, Kind.ARGUMENTS):
        value = value.parent
    declarator = value.parent
    if node.kind in (Kind.COLLECTION, Kind.ARGUMENTS) or len(value.children) > _LONGEST_LIST:
        return None
    if value.role != "value" or declarator.parent.kind is not Kind.DECLARATION:
        return None
    if code.dialect is not JAVA and _must_be_constant(declarator, code):
        return None

    name = declarator.children[0]
    declared = declarator.parent.child("type")
    if name.type == "reference_declarator":
        return Site(node, Form.VALUE)  # A cast would make a copy.
    if node.type == "array_creation_expression":
        return None  # Its lengths are sites of their own.
    is_plain = value is node and len(declarator.children) == 2 and name.kind is Kind.NAME
    if is_plain and declared and declared.text not in ("auto", "var"):
        return Site(node, Form.VALUE, declared.text)
    if is_plain or node.kind is not Kind.STRING:
        return _value(node, code)
    return None


def _value(node: Node, code: Code) -> Site:
    """Returns a site that keeps the type of its original text, where the language can name it."""
    if code.dialect is not JAVA:
        return Site(node, Form.VALUE, f"__typeof__({node.text})")
    if whole_number(node) is not None:
        return Site(node, Form.VALUE, "int")
    return Site(node, Form.VALUE)


def _must_be_constant(declarator: Node, code: Code) -> bool:
    """Whether C or C++ may require this variable's initial value to be a compile-time constant."""
    declaration = declarator.parent
    words = code.text[declaration.start : declaration.children[-1].start].split()
    if code.dialect is C:
        return "static" in words or declaration.enclosing(Kind.BLOCK) is None
    if "const" not in words:
        return False
    variable = code.variables.named_by(declarator.children[0])
    if variable is None:  # An array.
        return False
    is_in_macro = re.search(rf"#\s*define.*\b{variable.name}\b", code.text) is not None
    is_member = variable.scope.type == "field_declaration_list"
    uses = (mention for mention in variable.mentions if mention is not variable.declaration)
    return is_in_macro or is_member or any(map(_is_needed_by_compiler, uses))


def _is_needed_by_compiler(mention: Node) -> bool:
    """Whether a use is in an array size, a template argument, an enum or another constant."""
    for node in mention.ancestors():
        if node.type in _COMPILE_TIME_PLACES:
            return True
        if node.kind is Kind.DECLARATION:
            return node.text.startswith(("const", "static const"))
        if node.kind is Kind.STATEMENT:
            return False
    return False


def _holds_statements(node: Node) -> bool:
    """Whether `node` contains a block, such as a lambda's body, whose statements are sites."""
    return any(part.kind is Kind.BLOCK or part.type == "class_body" for part in node.walk())


def _runs_in_the_compiler(node: Node) -> bool:
    """Whether `node` is marked `constexpr` or `consteval`."""
    if node.kind not in (Kind.FUNCTION, Kind.DECLARATION, Kind.IF):
        return False
    return any(part.text in ("constexpr", "consteval") for part in (*node.children, *node.tokens))
