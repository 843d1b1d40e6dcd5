"""Finds the edges that "the graph is a tree" speaks of, and writes such rules."""

import re
from collections.abc import Sequence, Set
from typing import NamedTuple

from harness.inputs.statement.layouts.model import Variable
from harness.inputs.statement.layouts.text import count_text
from harness.inputs.statement.names import Names, Unreadable


class Edges(NamedTuple):
    """The names of a graph's size and of an edge's ends, and the count of its edges."""

    vertices: str
    tail: str
    head: str
    count: str

    @property
    def could_be_a_tree(self) -> bool:
        return self.count == f"{self.vertices} - 1"


def edge_tables(
    names: Names, texts: Set[Variable], rules: Sequence[str]
) -> list[tuple[int, Edges]]:
    """Each table with two columns that one size bounds, and the sentence that introduces it."""
    sizes = [names[v] for v in names.variables if not names.depth(v) and v not in texts]
    tables = []
    for line in dict.fromkeys(place.line for place in names.places.values()):
        columns = [v for v in line.variables if not v.count and v not in texts]
        place = names.places[line.variables[0]]
        if len(columns) < 2 or not place.table or place.is_kind:
            continue
        sentence = columns[0].at.sentence
        count = count_text(place.table.count, sentence - 1, names)
        bounds = {names[column]: _size_above(names[column], sizes, rules) for column in columns}
        ends = [name for name, size in bounds.items() if size]
        if len(ends) >= 2 and bounds[ends[0]] == bounds[ends[1]]:
            tables.append((sentence, Edges(bounds[ends[0]], ends[0], ends[1], count)))
        elif others := [size for size in sizes if size != count and size.lower() != "t"]:
            first, second = (names[column] for column in columns[:2])
            if not any(re.search(rf"\b{first} <", rule) for rule in rules):
                tables.append((sentence, Edges(others[0], first, second, count)))
    return tables


def _size_above(name: str, sizes: Sequence[str], rules: Sequence[str]) -> str:
    for rule in rules:
        found = re.search(rf"\b{name}(?: <=? \w+)? <=? (\w+)(?: - 1)?$", rule)
        if found and found[1] in sizes:
            return found[1]
    return ""


def edges_meant(tables: Sequence[tuple[int, Edges]], sentence: int, quality: str) -> Edges:
    """The latest table before the sentence, or the first of a format block."""
    if quality == "tree":
        tables = [table for table in tables if table[1].could_be_a_tree] or tables
    if not tables:
        raise Unreadable
    earlier = [edges for at, edges in tables if 0 <= at <= sentence]
    return earlier[-1] if earlier else tables[0][1]


def parents_tree(names: Names) -> str:
    """The rule that `p_2 ... p_n` are the parents in a tree, if the layout has such a list."""
    for variable in names.variables:
        if variable.first == 2 and (found := re.fullmatch(r"(\w+) ?- ?1", variable.count)):
            return f"tree({found[1]}, i + 1, {names[variable]}[i])"
    return ""


def graph_rules(quality: str, edges: Edges, is_directed: bool, has_no_loops: bool) -> list[str]:
    """`quality` is what a row of the table of phrases gives."""
    size, tail, head, _ = edges
    if quality == "simple":
        return [
            *graph_rules("no loops", edges, is_directed, True),
            *graph_rules("no repeats", edges, is_directed, True),
        ][not is_directed :]
    if quality == "no loops":
        return [f"{tail} != {head}"]
    if quality == "no repeats" and is_directed:
        return [f"distinct(({tail}, {head}))"]
    if quality == "no repeats" and has_no_loops:
        return [f"simple({size}, {tail}, {head})"]
    if quality == "no repeats":
        return [f"distinct((min({tail}, {head}), max({tail}, {head})))"]
    if quality == "acyclic" and not is_directed:
        return [f"forest({size}, {tail}, {head})"]
    if quality == "connected" and edges.could_be_a_tree:
        return [f"tree({size}, {tail}, {head})"]
    if quality == "connected" and is_directed:
        raise Unreadable
    return [f"{quality}({size}, {tail}, {head})"]
