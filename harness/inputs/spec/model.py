"""A spec once its names have meanings: scopes, fields, the layout and the rules.

An input is held by columns. The whole input is one row of the root scope. A repeat or an array is
a child scope, with some rows for each row of its parent, and a field has one value for each row of
its scope. So a rule is checked, and a field is generated, for all tests and rows at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from harness.inputs.spec.expressions.patterns import Pattern


class Kind(Enum):
    """What a field holds. All but TEXT are integers."""

    NUMBER = auto()
    """With decimals, it is held multiplied by a power of ten."""
    TEXT = auto()
    LENGTH = auto()
    """Of a string, or of a list that has no count before it."""
    LETTER = auto()
    """A string with a plain pattern is also an array of code points."""
    CHOICE = auto()
    """Which line of a `one of` it is, from 0."""


@dataclass(eq=False, repr=False)
class Scope:
    """The rows of a repeat or an array. Those with one parent and one count share a scope."""

    parent: "Scope | None" = None
    count: "Expr | None" = None
    """How many rows there are for a row of the parent."""
    line: int = 1
    is_branch: bool = False
    """One line of a `one of`: it has one row, or none."""
    is_tests: bool = False
    """Its rows are independent tests."""
    count_text: str = ""
    """In the plain spelling."""
    chain: tuple["Scope", ...] = ()
    """From the root down to this scope."""

    def __post_init__(self) -> None:
        self.chain = (*(self.parent.chain if self.parent else ()), self)

    @property
    def repeat(self) -> "Scope":
        """This scope, or for a branch the one that makes the choice."""
        if self.is_branch and self.parent:
            return self.parent.repeat
        return self

    @property
    def repeats(self) -> list["Scope"]:
        """Its chain without the root and the branches."""
        return [scope for scope in self.chain[1:] if not scope.is_branch]

    @property
    def outer(self) -> "Scope":
        """The scope that has one row for each whole run of this repeat."""
        return self.repeat.parent or self.repeat


@dataclass(eq=False, repr=False)
class Field:
    """One place in the layout where a name stands, or a value that follows from one."""

    name: str
    kind: Kind
    scope: Scope
    group: Scope
    """The values under one row of this scope are a list: what `sum` and `distinct` take."""
    line: int
    decimals: int = 0
    trimmed: bool = False
    """Written without zeros at the end of its decimals."""
    pattern: Pattern | None = None
    pattern_text: str = ""
    pattern_counts: dict[str, "Expr"] = field(default_factory=dict)
    length: "Field | None" = None
    width: "Expr | None" = None
    """The length of a string, if its pattern allows only one."""
    letters: "Field | None" = None
    string: "Field | None" = None
    """Whose length or letters these are."""
    first: int | None = None
    """The subscript of its array's first value, if the layout states it: 0 in `a_0 ... a_n`."""
    from_diagonal: bool = False
    """That subscript is `i + first`, as in `d_{i,i+1} ... d_{i,n}`."""

    @property
    def has_spaces(self) -> bool:
        return bool(self.pattern and " " in self.pattern.alphabet)

    @property
    def ref(self) -> "Expr":
        return Expr("field", field=self, scope=self.scope)


def in_a_list(field: Field) -> bool:
    """It is repeated, and not merely once for each test."""
    return field.scope.repeat.parent is not None and not field.scope.repeat.is_tests


def is_grid(field: Field) -> bool:
    """A list of strings that have one width."""
    return bool(field.width and in_a_list(field) and field.width.scope is not field.scope)


class Expr(NamedTuple):
    """An expression over integers, strings and truth values. See `operators.py` for each op."""

    op: str
    args: tuple["Expr", ...] = ()
    value: int | str = 0
    field: Field | None = None
    scope: Scope | None = None
    """It has a value for each row of this scope. A constant has none."""

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def conjuncts(self) -> list["Expr"]:
        if self.op != "and":
            return [self]
        return [part for arg in self.args for part in arg.conjuncts()]

    def premise(self) -> "Expr | None":
        """The `p` of `if p then q`, which is kept as `not p or q`."""
        if self.op == "or" and self.args[0].op == "not":
            return self.args[0].args[0]
        return None

    def fields(self) -> list[Field]:
        return list(dict.fromkeys(part.field for part in self.walk() if part.field))


def constant(value: int | str) -> Expr:
    return Expr("constant", value=value)


class Rule(NamedTuple):
    """A condition that holds on each row of its scope, wherever the places that it names exist."""

    condition: Expr
    scope: Scope
    text: str
    line: int


class Item(NamedTuple):
    """A part of a line: a literal word, a value, or all the values of an array."""

    word: str = ""
    field: Field | None = None
    array: Scope | None = None
    open_count: Field | None = None
    """For an array that runs to the end of the line."""


class Line(NamedTuple):
    """A line of the input."""

    items: tuple[Item, ...]
    text: str


class Repeat(NamedTuple):
    """Lines that come once for each row of a scope."""

    scope: Scope
    body: tuple["Part", ...]
    open_count: Field | None = None
    sentinel: tuple[str, ...] = ()
    """Ends a repeat with an open count. Without one, the end of the input does."""


class OneOf(NamedTuple):
    """Lines of which exactly one comes."""

    choice: Field
    branches: tuple[Repeat, ...]


Part = Line | Repeat | OneOf


@dataclass
class Model:
    """All that a spec says."""

    root: Scope
    scopes: list[Scope] = field(default_factory=list)
    """All but the root, each after its parent."""
    fields: list[Field] = field(default_factory=list)
    layout: tuple[Part, ...] = ()
    rules: list[Rule] = field(default_factory=list)
    whole_counts: list[Rule] = field(default_factory=list)
    """For each count that is a fraction, such as `n / 2`: the condition that it is whole."""
