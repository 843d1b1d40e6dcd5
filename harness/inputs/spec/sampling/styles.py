"""What a style is, and what the styles of small and of large cases share."""

from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from harness.inputs.dice import Dice
from harness.inputs.shapes.letters import MakeGrid, MakeString
from harness.inputs.spec.model import Field
from harness.inputs.spec.sampling.edges import Edge
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Table, Values

_MANY_LETTERS = 200
"""From about so many, translating bytes is quicker than a loop."""


class Graph(NamedTuple):
    """Edges that are wished for, on the vertices from 1."""

    edges: list[Edge]
    is_tree: bool = False
    """They are known to be a tree on all the vertices, so there is little to check."""


class Style(Protocol):
    """Says what the values should look like. It need not heed any rule."""

    dice: Dice

    def wishes(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        """A new list with a value for each row."""

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        """The two columns of a pair, for each list that has these vertices and edges."""

    def strings(self, step: Step, table: Table, spelled: Column | None) -> Column:
        """`spelled` is what the letters of a plain pattern make."""


def list_by_list(
    step: Step, table: Table, low: Values, high: Values, make: Callable[[int, int, int], Column]
) -> Column:
    """Joins what `make(count, low, high)` gives for each list, whose rows share their bounds."""
    field = step.field
    if type(low) is not list and type(high) is not list and table.totals[field.group] == 1:
        return make(table.totals[field.scope], low, high if high > low else low)
    column: Column = []
    for start, stop in table.spans(field.scope, field.group):
        if start < stop:
            least = low[start] if type(low) is list else low
            most = high[start] if type(high) is list else high
            column += make(stop - start, least, most if most > least else least)
    return column


def twin_rows(
    field: Field, twin: Field, table: Table, which: Callable[[int, int, int], list[int]]
) -> list[int]:
    """For each row, one of `twin` in the same test. Empty if some test has none to give."""
    rows: list[int] = []
    own, theirs = (table.spans(each.scope, field.group) for each in (field, twin))
    for (start, stop), (first, end) in zip(own, theirs, strict=True):
        if start < stop:
            if first == end:
                return []
            rows += (max(first, min(end - 1, row)) for row in which(stop - start, first, end - 1))
    return rows


def near(source: Column, rows: Sequence[int], reach: int, dice: Dice) -> Column:
    column = dice.many(len(rows), -reach, reach)
    for at, row in enumerate(rows):
        column[at] += source[row]
    return column


def cells(field: Field, table: Table, dice: Dice, make: MakeGrid, kinds: int) -> list[int]:
    column: list[int] = []
    heights = table.counts[field.scope.parent or field.scope]
    for height, (start, stop) in zip(heights, table.spans(field.scope, field.group), strict=True):
        if start < stop:
            column += make(dice, height, -((start - stop) // height), kinds)[: stop - start]
    return column


def words(field: Field, table: Table, dice: Dice, make: MakeString, kinds: int) -> list[int]:
    """A shape for each string, or for each whole list if its strings are single letters."""
    outer = field.group
    if field.string and table.totals[field.scope] <= table.totals[field.string.scope]:
        outer = field.string.group
    letters: list[int] = []
    for start, stop in table.spans(field.scope, outer):
        letters += make(dice, stop - start, kinds)
    return letters


def picked(alphabet: Sequence[int], places: list[int]) -> Column:
    if len(places) > _MANY_LETTERS and min(alphabet) >= 0 and max(alphabet) < 256:
        return list(bytes(places).translate(bytes(alphabet).ljust(256)))
    return [alphabet[place] for place in places]


def options(step: Step) -> Sequence[int]:
    """The values of a field that picks among a few, without those that must be rare."""
    values = step.domain or range(step.least, step.most + 1)
    return [value for value in values if value not in step.rare] or values


def shuffled(edges: list[Edge], n: int, dice: Dice, turn: bool) -> list[Edge]:
    """With new labels, in a new order. Half of the time, 1 and n keep their labels."""
    kept = int(dice.random() < 0.5 and n > 1)
    inner = dice.permuted(range(1 + kept, n + 1 - kept))
    # Arrays fit the processor's cache, where a list's numbers would lie all over the memory.
    label = array("l", range(1 + kept))
    label.extend(inner)
    label.append(n)
    ends, random = array("l", [label[end] for edge in edges for end in edge]), dice.random
    return [
        (ends[at + 1], ends[at]) if turn and random() < 0.5 else (ends[at], ends[at + 1])
        for at in dice.permuted(range(0, len(ends), 2))
    ]
