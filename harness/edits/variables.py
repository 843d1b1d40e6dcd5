"""Finds a program's variables, with their scopes and a rough idea of their types.

This is a guess from how each is declared and used. A wrong guess costs only an edit that does not
build, or one that is not tried.
"""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass, field

from harness.edits.dialects import JAVA, PYTHON, Dialect
from harness.edits.syntax import Kind, Node

_NUMBER_TYPE = re.compile(
    r"(?:(?:un)?signed|long|short|int|double|float|auto|var|size_t|u?int\d*(?:_t)?|[iu]\d+"
    r"|__int128|u?ll|ld|db|Integer|Long|\s)*",
    re.IGNORECASE,
)
_PYTHON_SCOPES = ("module", "class_definition", "generator_expression")
_C_SCOPES = ("translation_unit", "program", "class_body", "field_declaration_list")
_PYTHON_PATTERNS = ("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern")
_PYTHON_BINDERS = ("assignment", "for_statement", "for_in_clause")
_PARAMETER_LISTS = ("parameters", "lambda_parameters", "inferred_parameters")
_NAMED_DECLARATIONS = (
    *("variable_declarator", "formal_parameter", "enhanced_for_statement", "preproc_def"),
    *("default_parameter", "typed_default_parameter"),
)
_TAKES_A_COLLECTION = ("len", "sum", "sorted", "set", "list", "enumerate", "zip", "reversed")
_MAKES_A_COLLECTION = re.compile(r"\[|\{|(?:list|set|sorted|dict|tuple|deque)\(|input\(\)$")


@dataclass(eq=False)
class Variable:
    """One variable, with every place that mentions it."""

    declaration: Node
    scope: Node
    type: str
    """The declared type, or "" in Python."""
    mentions: list[Node] = field(default_factory=list)
    dimensions: int = 0
    """The most indices that follow its name anywhere."""
    is_object: bool = False
    """Whether it has methods or members, or is used as a whole collection."""

    @property
    def name(self) -> str:
        return self.declaration.text

    @property
    def is_number(self) -> bool:
        is_scalar = not (self.dimensions or self.is_object)
        return is_scalar and _NUMBER_TYPE.fullmatch(self.type) is not None

    @property
    def is_reassigned(self) -> bool:
        return any(is_target(node) for node in self.mentions if node is not self.declaration)

    def distance_to(self, node: Node) -> int:
        """Returns the distance in characters from `node` to the variable's nearest mention."""
        place = bisect(self.mentions, node.start, key=lambda mention: mention.start)
        around = self.mentions[max(0, place - 1) : place + 1]
        return min(abs(mention.start - node.start) for mention in around)


class Variables:
    """All the variables of one source."""

    def __init__(self, root: Node, dialect: Dialect) -> None:
        self._dialect = dialect
        self._by_scope: dict[Node, dict[str, Variable]] = defaultdict(dict)
        self._by_mention: dict[Node, Variable] = {}

        names = [node for node in root.walk() if node.kind is Kind.NAME]
        for name in filter(self._declares, names):
            self._declare(name, root)
        for name in names:
            if _is_label(name):
                continue
            variable = self._look_up(name)
            if variable:
                self._by_mention[name] = variable
                _record_mention(variable, name)

    def named_by(self, node: Node) -> Variable | None:
        """Returns the variable that `node` is a mention of, or None."""
        return self._by_mention.get(node)

    def first_in(self, node: Node) -> Variable | None:
        """Returns the first variable that is mentioned within `node`, or None."""
        for part in node.walk():
            variable = self.named_by(part)
            if variable:
                return variable
        return None

    def near(self, node: Node) -> list[Variable]:
        """Returns the variables in scope at `node`, the most closely mentioned first."""
        visible: dict[str, Variable] = {}
        for scope in node.ancestors():
            for name, variable in self._by_scope.get(scope, {}).items():
                if variable.mentions and self._exists_at(variable, node):
                    visible.setdefault(name, variable)
        return sorted(visible.values(), key=lambda variable: variable.distance_to(node))

    def are_alike(self, first: Variable, second: Variable) -> bool:
        """Whether the two seem to have compatible types, so that one could replace the other."""
        if self._dialect is JAVA and "var" not in (first.type, second.type):
            return first.type == second.type and first.is_number == second.is_number
        if first.is_number or second.is_number:
            return first.is_number and second.is_number
        if self._dialect is PYTHON:
            is_either_unindexed = first.dimensions == 0 or second.dimensions == 0
            return first.dimensions == second.dimensions or is_either_unindexed
        if first.dimensions or second.dimensions:
            return first.dimensions == second.dimensions
        return first.type == second.type

    def _declares(self, name: Node) -> bool:
        """Whether this occurrence of a name declares a variable."""
        parent = name.parent
        if parent.type in _PARAMETER_LISTS or parent.type == "typed_parameter":
            return True
        if parent.type in _NAMED_DECLARATIONS:
            return name.role == "name"
        if self._dialect is PYTHON:
            while name.parent.type in _PYTHON_PATTERNS:
                name = name.parent
            return name.role == "left" and name.parent.type in _PYTHON_BINDERS
        if parent.type == "function_declarator":
            # The parser takes the local variable `vector<int> a(n);` for a function.
            return name.enclosing(Kind.BLOCK) is not None
        is_wrapped = parent.type in ("reference_declarator", "structured_binding_declarator")
        return name.role == "declarator" or is_wrapped

    def _declare(self, name: Node, root: Node) -> None:
        scope = next(filter(self._is_scope, name.ancestors()), root)
        if (
            self._dialect is PYTHON
            and scope is not root
            and _is_global_or_nonlocal_in(scope, name.text)
        ):
            return
        declared_type = ""
        if self._dialect is not PYTHON:
            types = (node.child("type") for node in name.ancestors() if scope.holds(node))
            declared_type = next((found.text for found in types if found), "")
        self._by_scope[scope].setdefault(name.text, Variable(name, scope, declared_type))

    def _is_scope(self, node: Node) -> bool:
        if node.kind is Kind.FUNCTION:
            return True
        if self._dialect is PYTHON:
            return node.type in _PYTHON_SCOPES or node.type.endswith("_comprehension")
        return node.kind in (Kind.BLOCK, Kind.LOOP) or node.type in _C_SCOPES

    def _look_up(self, name: Node) -> Variable | None:
        for scope in name.ancestors():
            if variable := self._by_scope.get(scope, {}).get(name.text):
                return variable
        return None

    def _exists_at(self, variable: Variable, node: Node) -> bool:
        """Whether a variable of an enclosing scope is already usable at `node`.

        One that is declared further down is usable in its own comprehension and, in Python and
        Java, in the functions of its scope.
        """
        declaration = variable.declaration
        if declaration.end <= node.start:
            return node.start >= declaration.parent.end or declaration.parent.kind is Kind.LOOP
        if variable.scope.type.endswith(("_comprehension", "generator_expression")):
            return True
        function = node.enclosing(Kind.FUNCTION)
        is_inner = function is not None and not function.holds(declaration)
        return is_inner and self._dialect in (PYTHON, JAVA)


def is_target(node: Node) -> bool:
    """Whether `node` is written to, as in `x = 1`, `x++`, `cin >> x` or `scanf("%d", &x)`."""
    parent = node.parent
    if parent.kind is Kind.INCREMENT or parent.type in _PYTHON_PATTERNS:
        return True
    if parent.type == "pointer_expression":
        return parent.operator == "&"
    if parent.kind is Kind.BINARY:
        return parent.operator == ">>" and parent.text.startswith(("cin", "std::cin"))
    return node.role == "left"


def _is_label(name: Node) -> bool:
    """Whether `name` is a member, a method or a keyword argument, and so not a variable."""
    if name.role == "name":
        return name.parent.type in ("keyword_argument", "method_invocation", "method_declaration")
    return name.role in ("attribute", "field")


def _is_global_or_nonlocal_in(function: Node, name: str) -> bool:
    return re.search(rf"\b(?:global|nonlocal)\b[\w, ]*\b{name}\b", function.text) is not None


def _record_mention(variable: Variable, name: Node) -> None:
    variable.mentions.append(name)
    node, indices = name, 0
    while _is_indexed(node):
        node, indices = node.parent, indices + 1
    variable.dimensions = max(variable.dimensions, indices)
    variable.is_object |= _is_used_as_object(name)


def _is_indexed(node: Node) -> bool:
    parent = node.parent
    takes_index = parent.kind is Kind.INDEX or parent.type == "array_declarator"
    return takes_index and parent.children[0] is node


def _is_used_as_object(name: Node) -> bool:
    parent = name.parent
    if parent.kind in (Kind.MEMBER, Kind.CALL) or parent.type == "list_splat":
        return True
    if name.role == "right" and parent.type in ("for_statement", "for_in_clause", "for_range_loop"):
        return True
    if parent.type == "assignment" and name.role == "left":
        return _MAKES_A_COLLECTION.match(parent.children[-1].text) is not None
    return parent.kind is Kind.ARGUMENTS and parent.parent.children[0].text in _TAKES_A_COLLECTION
