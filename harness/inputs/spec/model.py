"""The model of a parsed spec: its scopes, fields, layout and rules.

An input is held by columns. The whole input is one row of the root scope. A repeat or an array is
a child scope, with some rows for each row of its parent, and a field has one value for each row of
its scope. So a rule is checked, and a field is generated, for all tests and rows at once.

For example, `n` followed by `repeat n: u v` has two scopes. The root has one row and the field n.
Its child has n rows, and the fields u and v.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from harness.inputs.spec.expressions.patterns import Pattern


class Kind(Enum):
    """What a field holds. All but TEXT are integers."""

    NUMBER = auto()
    """A number. One with decimals is stored multiplied by a power of ten."""
    TEXT = auto()
    LENGTH = auto()
    """The length of a string, or of a list that has no count before it."""
    LETTER = auto()
    """A code point. A string with a plain pattern is also held as an array of these."""
    CHOICE = auto()
    """The index of the branch that a `one of` takes, from 0."""


@dataclass(eq=False, repr=False)
class Scope:
    """The rows of a repeat or an array. Lists with the same parent and count share a scope."""

    parent: "Scope | None" = None
    count: "Expr | None" = None
    """How many rows there are for a row of the parent."""
    line: int = 1
    is_branch: bool = False
    """True for a branch of a `one of`, which has one row or none."""
    is_tests: bool = False
    """True if its rows are independent tests."""
    count_text: str = ""
    """The count as text, in the plain spelling."""
    chain: tuple["Scope", ...] = ()
    """The scopes from the root down to this one."""

    def __post_init__(self) -> None:
        if self.parent:
            self.chain = (*self.parent.chain, self)
        else:
            self.chain = (self,)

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
    """One occurrence of a name in the layout, or a value derived from one, such as a length."""

    name: str
    kind: Kind
    scope: Scope
    group: Scope
    """The scope that has one row for each list of its values, as `sum` and `distinct` see them."""
    line: int
    decimals: int = 0
    trimmed: bool = False
    """True if it is written without trailing zeros in its decimals."""
    pattern: Pattern | None = None
    pattern_text: str = ""
    pattern_counts: dict[str, "Expr"] = field(default_factory=dict)
    """The counts in its pattern that are not constants, by their text: the n of `[a-z]{n}`."""
    length: "Field | None" = None
    width: "Expr | None" = None
    """The length of a string, if its pattern allows only one."""
    letters: "Field | None" = None
    string: "Field | None" = None
    """For a length or a letter, the string that it belongs to."""
    first: int | None = None
    """The subscript of its array's first value, if the layout states it: 0 in `a_0 ... a_n`."""
    from_diagonal: bool = False
    """True if the first subscript is `i + first`, as in `d_{i,i+1} ... d_{i,n}`."""

    @property
    def has_spaces(self) -> bool:
        return bool(self.pattern and " " in self.pattern.alphabet)

    @property
    def ref(self) -> "Expr":
        """The expression for this field's value on the current row."""
        return Expr("field", field=self, scope=self.scope)


def in_a_list(field: Field) -> bool:
    """Returns whether the field is repeated, other than merely once for each test."""
    return field.scope.repeat.parent is not None and not field.scope.repeat.is_tests


def is_grid(field: Field) -> bool:
    """Returns whether the field is a list of strings that all have the same width."""
    return bool(field.width and in_a_list(field) and field.width.scope is not field.scope)


class Expr(NamedTuple):
    """An expression over integers, strings and truth values.

    `expressions/operators.py` lists the ops.
    """

    op: str
    args: tuple["Expr", ...] = ()
    value: int | str = 0
    field: Field | None = None
    scope: Scope | None = None
    """The scope for each of whose rows it has a value. None for a constant."""

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def conjuncts(self) -> list["Expr"]:
        if self.op != "and":
            return [self]
        return [part for arg in self.args for part in arg.conjuncts()]

    def premise(self) -> "Expr | None":
        """Returns the `p` of `if p then q`, which is stored as `not p or q`, or else None."""
        if self.op == "or" and self.args[0].op == "not":
            return self.args[0].args[0]
        return None

    def fields(self) -> list[Field]:
        return list(dict.fromkeys(part.field for part in self.walk() if part.field))


def constant(value: int | str) -> Expr:
    return Expr("constant", value=value)


class Rule(NamedTuple):
    """A condition that must hold on each row of its scope.

    It does not apply on a row where it indexes out of range, as `a[i + 1]` does on the last.
    """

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
    """For an array that runs to the end of the line, the field that holds its length."""


class Line(NamedTuple):
    """A line of the input."""

    items: tuple[Item, ...]
    text: str


class Repeat(NamedTuple):
    """Lines that come once for each row of a scope."""

    scope: Scope
    body: tuple["Part", ...]
    open_count: Field | None = None
    """For `repeat until`, the field that holds the number of rows."""
    sentinel: tuple[str, ...] = ()
    """The words of the line that ends a `repeat until`. Empty if the end of the input does."""


class OneOf(NamedTuple):
    """Alternative lines, of which exactly one appears."""

    choice: Field
    branches: tuple[Repeat, ...]


Part = Line | Repeat | OneOf


@dataclass
class Model:
    """A whole parsed spec."""

    root: Scope
    scopes: list[Scope] = field(default_factory=list)
    """All the scopes but the root, each after its parent."""
    fields: list[Field] = field(default_factory=list)
    layout: tuple[Part, ...] = ()
    rules: list[Rule] = field(default_factory=list)
    whole_counts: list[Rule] = field(default_factory=list)
    """For each count that is a fraction, such as `n / 2`: the condition that it is whole."""
