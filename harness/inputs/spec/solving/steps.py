"""What the generator knows about each field, once the rules have been solved for it."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

from harness.inputs.dice import Dice
from harness.inputs.spec.expressions.evaluation import CountRows, Evaluate, compile_expr
from harness.inputs.spec.model import Expr, Field, Rule, Scope
from harness.inputs.spec.table import Column, Rows, Table, Values


@dataclass(slots=True)
class Draft:
    """A column that is being repaired, and the bounds of its rows: for strings, of their length."""

    table: Table
    column: Column
    low: Values
    high: Values
    dice: Dice

    def bounds(self, row: int) -> tuple[int, int]:
        low, high = self.low, self.high
        return low[row] if type(low) is list else low, high[row] if type(high) is list else high

    def lists_with(
        self, scope: Scope, outer: Scope, value: Evaluate
    ) -> Iterator[tuple[range, int]]:
        """The rows of `scope` under each row of `outer`, with a value of that outer row."""
        lists = Rows(self.table, outer)
        spans = starmap(range, self.table.spans(scope, outer))
        return zip(spans, lists.listed(value(lists)), strict=True)

    def shortfalls(self, scope: Scope, outer: Scope, slack: Evaluate) -> list[tuple[range, int]]:
        """The lists whose slack is negative, each with how much it lacks."""
        return [(rows, -spare) for rows, spare in self.lists_with(scope, outer, slack) if spare < 0]


Repair = Callable[[Draft], Sequence[int]]
"""The `repair` of a constraint."""


class Check(NamedTuple):
    """A condition that is met by trying again where it fails."""

    condition: Expr
    scope: Scope
    rule: Rule
    failures: Callable[[Rows], Sequence[int]]
    is_local: bool
    """On each row it depends on only that row of the field."""
    is_mended: bool = False
    """It holds for any edges that have been mended."""


@dataclass(eq=False)
class Pair:
    """Two fields that range over the same 1 to n: the ends of edges, or of ranges."""

    tail: Field
    head: Field
    count: Expr
    """The number of vertices."""
    first: int
    """The label of the first vertex."""
    kinds: set[str] = dataclasses.field(default_factory=set)
    """The graph rules, and also `no loops`, `unique`, `ascending` and `descending`."""
    is_graph: bool = False
    """A graph rule names it."""

    @cached_property
    def vertices(self) -> Evaluate:
        return compile_expr(self.count)


@dataclass(eq=False)
class Step:
    """What is legal for one field, given the fields that are made before it."""

    field: Field
    least: int = 0
    most: int = 0
    low: Evaluate | None = None
    high: Evaluate | None = None
    """Bounds that depend on earlier fields. Without one, `least` or `most` holds."""
    low_expr: Expr | None = None
    high_expr: Expr | None = None
    by_row: bool = False
    """The bounds differ within one list."""
    domain: tuple[int, ...] = ()
    """If it is not empty: the only values allowed."""
    rare: set[int] = dataclasses.field(default_factory=set)
    """Values, or code points of letters, that a list may have only a few of."""
    special: list[int] = dataclasses.field(default_factory=list)
    """Constants that its rules mention."""
    repairs: list[Repair] = dataclasses.field(default_factory=list)
    checks: list[Check] = dataclasses.field(default_factory=list)
    rules: list[Rule] = dataclasses.field(default_factory=list)
    needs: set[Field] = dataclasses.field(default_factory=set)
    opens: list[tuple[Scope, CountRows]] = dataclasses.field(default_factory=list)
    """The scopes whose rows must have been counted."""
    full_rows: int | None = None
    """If its sum is bounded: how many of its greatest values that allows."""
    sum_grows_with_rows: bool = False
    """That bound depends on how many values there are, as in `a[n]; sum(a) <= n`."""
    pair: Pair | None = None
    is_size: bool = False
    """It counts rows, letters or vertices."""
    is_distinct: bool = False
    order: int = 0
    """1 if each list must rise, and -1 if it must fall."""

    @property
    def plain_name(self) -> str:
        """As a part of a family's name: `len-s` for `len(s)`."""
        return self.field.name.replace("(", "-").replace(")", "")

    def bounds(self, table: Table) -> tuple[Values, Values]:
        low, high = self.low, self.high
        if not low and not high:
            return self.least, self.most
        rows = Rows(table, self.field.scope)
        return low(rows) if low else self.least, high(rows) if high else self.most


class Stuck(Exception):
    """This try at an input cannot be finished."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
