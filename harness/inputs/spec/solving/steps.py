"""The solver's results: a `Step` for each field, and the types that its repairs and checks use."""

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
    """A column that is being repaired, with the bounds of its rows: for strings, lengths."""

    table: Table
    column: Column
    low: Values
    high: Values
    dice: Dice

    def bounds(self, row: int) -> tuple[int, int]:
        """Returns the (min, max) of one row."""
        low, high = self.low, self.high
        if type(low) is list:
            low = low[row]
        if type(high) is list:
            high = high[row]
        return low, high

    def lists_with(
        self, scope: Scope, outer: Scope, value: Evaluate
    ) -> Iterator[tuple[range, int]]:
        """Yields the rows of `scope` under each row of `outer`, with `value` on that outer row."""
        lists = Rows(self.table, outer)
        spans = starmap(range, self.table.spans(scope, outer))
        return zip(spans, lists.listed(value(lists)), strict=True)

    def shortfalls(self, scope: Scope, outer: Scope, slack: Evaluate) -> list[tuple[range, int]]:
        """Returns (rows, -slack) for each list whose slack is negative."""
        return [(rows, -spare) for rows, spare in self.lists_with(scope, outer, slack) if spare < 0]


Repair = Callable[[Draft], Sequence[int]]
"""A constraint's `repair`: it changes the column, and returns the rows that it cannot mend."""


class Check(NamedTuple):
    """A condition that is met by rejection: the values that break it are drawn again."""

    condition: Expr
    scope: Scope
    rule: Rule
    failures: Callable[[Rows], Sequence[int]]
    is_local: bool
    """Whether, on each row, it reads no other row of the field."""
    is_mended: bool = False
    """Whether it is a graph rule that is met by `mend_edges` in `sampling/edges.py`."""


@dataclass(eq=False)
class Pair:
    """Two fields that range over the same 1 to n: the ends of edges, or of ranges."""

    tail: Field
    head: Field
    count: Expr
    """The number of vertices."""
    first: int
    """The label of the first vertex."""
    properties: set[str] = dataclasses.field(default_factory=set)
    """What the rules ask of the pair.

    These are the names of its graph rules, such as `tree`, and any of `no loops` (u != v), `unique`
    (no pair twice), `ascending` (u <= v) and `descending` (u >= v).
    """
    is_graph: bool = False
    """Whether a graph rule names the pair. If not, it was guessed from its bounds."""

    @cached_property
    def vertices(self) -> Evaluate:
        return compile_expr(self.count)


@dataclass(eq=False)
class Step:
    """What is legal for one field, given the fields that are made before it."""

    field: Field
    least: int = 0
    most: int = 0
    """`least` and `most` are the field's overall range, inclusive."""
    low: Evaluate | None = None
    high: Evaluate | None = None
    """Bounds that depend on earlier fields. Without one, `least` or `most` holds."""
    low_expr: Expr | None = None
    high_expr: Expr | None = None
    by_row: bool = False
    """Whether the bounds differ between the rows of one list."""
    domain: tuple[int, ...] = ()
    """The only values allowed, or empty if any within the bounds is."""
    rare: set[int] = dataclasses.field(default_factory=set)
    """Values, or code points of letters, that a list may have only a few of."""
    rule_constants: list[int] = dataclasses.field(default_factory=list)
    """Constants that its rules mention."""
    repairs: list[Repair] = dataclasses.field(default_factory=list)
    checks: list[Check] = dataclasses.field(default_factory=list)
    rules: list[Rule] = dataclasses.field(default_factory=list)
    """The rules to blame if no value can be found."""
    needs: set[Field] = dataclasses.field(default_factory=set)
    """The earlier fields that its rules and its row count depend on."""
    scopes_to_open: list[tuple[Scope, CountRows]] = dataclasses.field(default_factory=list)
    """The scopes whose rows must be counted before this step, each with its counting function."""
    full_rows: int | None = None
    """If a rule bounds the field's sum: how many rows can have the greatest value."""
    sum_grows_with_rows: bool = False
    """Whether that bound depends on the number of rows, as in `a[n]; sum(a) <= n`."""
    pair: Pair | None = None
    is_size: bool = False
    """Whether it counts rows, letters or vertices."""
    is_distinct: bool = False
    order: int = 0
    """1 if each list must ascend, -1 if it must descend, and otherwise 0."""

    @property
    def plain_name(self) -> str:
        """The field's name as a part of a family's name: `len-s` for `len(s)`."""
        return self.field.name.replace("(", "-").replace(")", "")

    def bounds(self, table: Table) -> tuple[Values, Values]:
        """Returns (low, high), given the earlier columns. Each is one value, or one per row."""
        low, high = self.low, self.high
        if not low and not high:
            return self.least, self.most
        rows = Rows(table, self.field.scope)
        lows = low(rows) if low else self.least
        highs = high(rows) if high else self.most
        return lows, highs


class Stuck(Exception):
    """Raised when an attempt to build an input cannot be finished. `rules` are those to blame."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
