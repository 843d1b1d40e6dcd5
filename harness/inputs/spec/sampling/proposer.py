"""The source of the builder's first values: a recipe's sampler, or an input that was edited."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from harness.inputs.dice import Dice
from harness.inputs.spec.sampling.edges import Edge
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Table, Values


class Graph(NamedTuple):
    """Proposed edges, on the vertices from 1."""

    edges: list[Edge]
    is_tree: bool = False
    """They are known to be a tree on all the vertices, so there is little to check."""


class Proposer(Protocol):
    """Proposes the values of each column. They may break rules, which the builder then repairs."""

    dice: Dice

    def values(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        """A new list with a value for each row."""

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        """A graph for each (vertices, edges) of `sizes`."""

    def strings(self, step: Step, table: Table, spelled: Column | None) -> Column:
        """`spelled` has the strings of a plain pattern, whose letters are already made."""
