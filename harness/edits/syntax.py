"""Parses a source with tree-sitter into a tree whose node kinds are shared by all languages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from importlib import import_module

import tree_sitter

from harness.edits.dialects import CPP, C, Dialect
from harness.edits.macros import without_macros

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


class Kind(Enum):
    """A node's category. Each value lists the node types that the four grammars have for it."""

    NUMBER = """integer float number_literal decimal_integer_literal hex_integer_literal
        decimal_floating_point_literal"""
    STRING = "string string_literal char_literal character_literal"
    TRUTH = "true false"
    NAME = "identifier field_identifier"
    BINARY = "binary_operator boolean_operator comparison_operator binary_expression"
    UNARY = "unary_operator not_operator unary_expression"
    INCREMENT = "update_expression"
    ASSIGNMENT = "assignment augmented_assignment assignment_expression"
    CHOICE = "conditional_expression ternary_expression"
    CALL = "call call_expression method_invocation"
    ARGUMENTS = "argument_list"
    INDEX = "subscript subscript_expression array_access"
    MEMBER = "attribute field_expression field_access"
    CAST = "cast_expression"
    PARENTHESES = "parenthesized_expression condition_clause"
    COLLECTION = "list tuple list_comprehension expression_list initializer_list array_initializer"
    STATEMENT = """expression_statement return_statement break_statement continue_statement
        pass_statement import_statement import_from_statement global_statement nonlocal_statement
        delete_statement assert_statement raise_statement"""
    """A simple statement: it contains no other statement, and is not a declaration."""
    DECLARATION = "declaration field_declaration local_variable_declaration"
    IF = "if_statement elif_clause"
    LOOP = "for_statement while_statement do_statement for_range_loop enhanced_for_statement"
    BLOCK = "module block compound_statement constructor_body"
    FUNCTION = """function_definition method_declaration constructor_declaration lambda
        lambda_expression"""
    OTHER = ""


_KINDS = {name: kind for kind in Kind for name in kind.value.split()}


@dataclass(eq=False, slots=True)
class Node:
    """A node of the syntax tree. `start` and `end` are character offsets into `source`."""

    kind: Kind
    type: str
    """The grammar's own name for the node, such as "for_statement"."""
    role: str | None
    """What the grammar calls its place in its parent, such as "left" or "condition"."""
    start: int
    end: int
    source: str = field(repr=False)
    is_broken: bool
    """Whether it contains a syntax error."""
    parent: "Node" = field(init=False, repr=False)
    """The root is its own parent."""
    children: list["Node"] = field(default_factory=list, repr=False)
    tokens: list["Node"] = field(default_factory=list, repr=False)
    """Its own operators, keywords and brackets, which are not among `children`."""

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def operator(self) -> str:
        """The text of its first token, or "" if it has none."""
        if not self.tokens:
            return ""
        return self.tokens[0].text

    def child(self, role: str) -> "Node | None":
        """Returns the first child with this role, or None."""
        return next((child for child in self.children if child.role == role), None)

    def ancestors(self) -> Iterator["Node"]:
        """Yields its parent, its parent's parent, and so on up to the root."""
        node = self
        while node.parent is not node:
            node = node.parent
            yield node

    def enclosing(self, *kinds: Kind) -> "Node | None":
        """Returns the nearest ancestor of one of these kinds, or None."""
        return next((node for node in self.ancestors() if node.kind in kinds), None)

    def walk(self) -> Iterator["Node"]:
        """Yields the node and all its descendants, in source order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def holds(self, other: "Node") -> bool:
        """Whether `other` lies within this node's span."""
        return self.start <= other.start and other.end <= self.end

    def with_part(self, part: "Node", text: str) -> str:
        """Returns the node's text, with the descendant `part` replaced by `text`."""
        return self.source[self.start : part.start] + text + self.source[part.end : self.end]

    def with_parts_swapped(self, first: "Node", second: "Node") -> str:
        """Returns the node's text, with two descendants exchanged. `first` must come first."""
        before = self.source[self.start : first.start]
        between = self.source[first.end : second.start]
        return before + second.text + between + first.text + self.source[second.end : self.end]


def parse(source: str, dialect: Dialect) -> Node:
    """Returns the root of the tree.

    It never fails: nodes with syntax errors are marked as broken.
    """
    # With one byte for each character, the parser's offsets are those of the string.
    plain = _NOT_ASCII.sub("_", source)
    if dialect in (C, CPP):
        plain = without_macros(plain)
    grammar = tree_sitter.Language(import_module(dialect.grammar).language())
    parsed = tree_sitter.Parser(grammar).parse(plain.encode()).root_node

    root = _node(parsed, None, source)
    root.parent = root
    unvisited = [(root, parsed)]
    while unvisited:
        node, parsed = unvisited.pop()
        # A string is a leaf, unless it is an f-string, which holds expressions.
        if node.kind is Kind.STRING and not node.text.startswith("f"):
            continue
        for place, parsed_child in enumerate(parsed.children):
            if parsed_child.is_extra and not parsed_child.is_error:  # A comment.
                continue
            child = _node(parsed_child, parsed.field_name_for_child(place), source)
            child.parent = node
            if parsed_child.is_named:
                node.children.append(child)
                unvisited.append((child, parsed_child))
            else:
                node.tokens.append(child)
    return root


def _node(parsed: tree_sitter.Node, role: str | None, source: str) -> Node:
    if parsed.is_named:
        kind = _KINDS.get(parsed.type, Kind.OTHER)
    else:
        kind = Kind.OTHER
    start, end = parsed.start_byte, parsed.end_byte
    return Node(kind, parsed.type, role, start, end, source, parsed.has_error)
