"""The `Proposer` protocol, by which the builder gets values from a recipe or an edited input."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from harness.inputs.dice import Dice
from harness.inputs.spec.sampling.edges import Edge
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Table, Values


class Graph(NamedTuple):
    """Proposed edges, on vertices numbered from 1."""

    edges: list[Edge]
    is_tree: bool = False
    """Whether the edges are known to be a spanning tree, so that there is little to check."""


class Proposer(Protocol):
    """Proposes the values of each column. They may break rules, which the builder then repairs."""

    dice: Dice

    def values(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        """Returns a new list with a value for each row. The values may be out of bounds."""

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        """Returns a graph for each (vertices, edges) of `sizes`."""

    def strings(self, step: Step, table: Table, from_letters: Column | None) -> Column:
        """Returns a string for each row.

        For a plain pattern, `from_letters` has the strings that its column of letters spells.
        """
