"""Finds the edges that a phrase like "the graph is a tree" refers to, and writes its rules."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass

from harness.inputs.statement.layouts.model import Line, Variable
from harness.inputs.statement.layouts.text import count_text
from harness.inputs.statement.names import Names, Unreadable


@dataclass(frozen=True)
class Edges:
    """A table of edges: the spec's names for the number of vertices and for the two ends."""

    vertices: str
    tail: str
    head: str
    count: str
    """The number of edges, as a formula."""
    sentence: int

    @property
    def could_be_a_tree(self) -> bool:
        return self.count == f"{self.vertices} - 1"

    def rule(self, test: str) -> str:
        return f"{test}({self.vertices}, {self.tail}, {self.head})"


class Graphs:
    """The tables of a layout that could be edges, judging by their bounds in `rules`."""

    def __init__(self, names: Names, texts: Set[Variable], rules: Sequence[str]) -> None:
        self._names = names
        self._rules = rules
        self._numbers = [variable for variable in names.variables if variable not in texts]
        self._sizes = [names[variable] for variable in self._numbers if not names.depth(variable)]

        self._tables: list[Edges] = []
        for line in dict.fromkeys(place.line for place in names.places.values()):
            edges = self._edges_on(line)
            if edges:
                self._tables.append(edges)

    def _edges_on(self, line: Line) -> Edges | None:
        """Reads a table's line as an edge, or returns None.

        The ends are the first two columns that one size bounds, or else the first two columns if
        the first has no upper bound.
        """
        columns = [
            variable
            for variable in line.variables
            if variable in self._numbers and not variable.count
        ]
        place = self._names.places[line.variables[0]]
        if len(columns) < 2 or not place.table or place.is_query_kind:
            return None

        sentence = columns[0].at.sentence
        count = count_text(place.table.count, sentence - 1, self._names)
        names = [self._names[column] for column in columns]
        ends = [name for name in names if self._size_above(name)]
        if len(ends) >= 2 and self._size_above(ends[0]) == self._size_above(ends[1]):
            return Edges(self._size_above(ends[0]), ends[0], ends[1], count, sentence)

        # The vertices are counted neither by the number of edges, nor by t, the number of tests.
        sizes = [size for size in self._sizes if size != count and size.lower() != "t"]
        if sizes and not any(re.search(rf"\b{names[0]} <", rule) for rule in self._rules):
            return Edges(sizes[0], names[0], names[1], count, sentence)
        return None

    def _size_above(self, name: str) -> str:
        """Returns the single number that a rule gives as the upper bound of `name`, or ""."""
        for rule in self._rules:
            found = re.search(rf"\b{name}(?: <=? \w+)? <=? (\w+)(?: - 1)?$", rule)
            if found and found[1] in self._sizes:
                return found[1]
        return ""

    def possible_trees(self) -> list[str]:
        """Returns a `tree` rule for each table of n - 1 edges, or for parents `p_2 ... p_n`."""
        trees = [edges.rule("tree") for edges in self._tables if edges.could_be_a_tree]
        for variable in self._numbers:
            found = re.fullmatch(r"(\w+) ?- ?1", variable.count)
            if found and variable.first == 2 and not trees:
                return [f"tree({found[1]}, i + 1, {self._names[variable]}[i])"]
        return trees

    def rules(self, quality: str, sentence: int, is_directed: bool, bans_loops: bool) -> list[str]:
        """Returns the rules for a `graph` phrase whose value is `quality`, or raises `Unreadable`.

        `bans_loops` says whether any phrase of the statement forbids loops.
        """
        tables = self._tables
        if quality == "tree":
            tables = [edges for edges in tables if edges.could_be_a_tree]
            if not tables:
                parents = self.possible_trees()
                if parents:
                    return parents

        edges = _table_meant(tables or self._tables, sentence)
        tail, head = edges.tail, edges.head
        if quality == "no loops":
            return [f"{tail} != {head}"]
        if quality == "simple" and is_directed:
            return [f"{tail} != {head}", f"distinct(({tail}, {head}))"]
        if quality == "no repeats" and is_directed:
            return [f"distinct(({tail}, {head}))"]
        if quality == "no repeats":
            differ = rf"\b{tail} (!=|<) {head}\b"
            if bans_loops or any(re.search(differ, rule) for rule in self._rules):
                return [edges.rule("simple")]
            return [f"distinct((min({tail}, {head}), max({tail}, {head})))"]
        if quality == "acyclic" and not is_directed:
            return [edges.rule("forest")]
        if quality == "connected" and edges.could_be_a_tree:
            return [edges.rule("tree")]
        if quality == "connected" and is_directed:
            raise Unreadable  # It may be weakly or strongly so.
        return [edges.rule(quality)]


def _table_meant(tables: Sequence[Edges], sentence: int) -> Edges:
    """Returns the latest table that is introduced by that sentence, or else the first table."""
    if not tables:
        raise Unreadable
    earlier = [edges for edges in tables if 0 <= edges.sentence <= sentence]
    if earlier:
        return earlier[-1]
    return tables[0]
