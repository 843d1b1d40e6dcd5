"""The places of a program at which one of several texts can be chosen while it runs."""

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
_COMPILE_TIME_PLACES = ("array_declarator", "template_argument_list", "enumerator")


class Form(Enum):
    """What stands at a site."""

    STATEMENT = auto()
    CONDITION = auto()
    VALUE = auto()


class Site(NamedTuple):
    """A statement or an expression that holds no other site."""

    node: Node
    form: Form
    type: str = ""
    """Of a value. Each choice is cast to it, so that no choice changes the type of another."""


class Sites:
    """The sites of one program, in the order of its source."""

    def __init__(self, code: Code, sites: Sequence[Site] | None = None) -> None:
        self.code = code
        self.all = list(_sites_in(code) if sites is None else sites)
        self._starts = [site.node.start for site in self.all]

    def without(self, numbers: set[int]) -> "Sites":
        return Sites(self.code, [site for n, site in enumerate(self.all) if n not in numbers])

    def number_at(self, start: int, end: int) -> int | None:
        """That of the site which holds this stretch of the source, if one does."""
        number = bisect(self._starts, start) - 1
        if number >= 0 and end <= self.all[number].node.end:
            return number
        return None

    def texts_for(self, edit: Edit) -> dict[int, str] | None:
        """The new text of each site that it changes. None if it changes anything else."""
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
    parent = node.parent
    if node.kind is Kind.STATEMENT:
        if not node.enclosing(Kind.BLOCK):
            return None
        return Site(node, Form.STATEMENT)
    if node.kind is Kind.PARENTHESES and node.role == "condition":
        return None
    head = next((each for each in node.ancestors() if each.type != "comma_expression"), parent)
    if head.kind is Kind.PARENTHESES and head.role == "condition":
        if head.parent.operator not in ("if", "while", "do", "switch"):
            return _macro_argument(node, head, code)
        if head.parent.kind not in (Kind.IF, Kind.LOOP):
            return None
        return _condition(node, code)
    if parent.type == "dimensions_expr":
        return Site(node, Form.VALUE, "int")
    if parent.kind is Kind.LOOP and node.role == "condition":
        return _condition(node, code)
    if parent.kind is Kind.ASSIGNMENT and node.role == "right":
        is_in_header = parent.enclosing(Kind.LOOP, Kind.STATEMENT, Kind.DECLARATION, Kind.IF)
        if is_in_header and is_in_header.kind is Kind.LOOP:
            return _value(node, code)
        return None
    if parent.kind is Kind.LOOP and node.role in ("right", "value"):
        if code.dialect is JAVA or node.kind is Kind.INDEX:
            return Site(node, Form.VALUE)
        return None
    return _initial_value(node, code)


def _condition(node: Node, code: Code) -> Site | None:
    if node.kind in (Kind.TRUTH, Kind.DECLARATION):
        return None
    # Java's compiler must be sure of which variables a condition sets.
    if code.dialect is JAVA and any(part.kind is Kind.ASSIGNMENT for part in node.walk()):
        return None
    return Site(node, Form.CONDITION)


def _macro_argument(node: Node, arguments: Node, code: Code) -> Site | None:
    """Of a loop such as `rep(i, 1, n)`, whose first argument is its variable."""
    is_first = not node.source[arguments.start + 1 : node.start].strip()
    if is_first or node.type == "comma_expression":
        return None
    return _value(node, code)


def _initial_value(node: Node, code: Code) -> Site | None:
    """The value of a declared variable, an item of its list, or an argument of its constructor."""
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
    name, declared = declarator.children[0], declarator.parent.child("type")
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
    """One that keeps the type of its original text, as far as the language can say so."""
    if code.dialect is not JAVA:
        return Site(node, Form.VALUE, f"__typeof__({node.text})")
    return Site(node, Form.VALUE, "" if whole_number(node) is None else "int")


def _must_be_constant(declarator: Node, code: Code) -> bool:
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
    for node in mention.ancestors():
        if node.type in _COMPILE_TIME_PLACES:
            return True
        if node.kind is Kind.DECLARATION:
            return node.text.startswith(("const", "static const"))
        if node.kind is Kind.STATEMENT:
            return False
    return False


def _holds_statements(node: Node) -> bool:
    """As with a lambda's body, whose statements are sites of their own."""
    return any(part.kind is Kind.BLOCK or part.type == "class_body" for part in node.walk())


def _runs_in_the_compiler(node: Node) -> bool:
    if node.kind not in (Kind.FUNCTION, Kind.DECLARATION, Kind.IF):
        return False
    return any(part.text in ("constexpr", "consteval") for part in (*node.children, *node.tokens))
