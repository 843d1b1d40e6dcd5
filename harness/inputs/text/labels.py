"""Finds labels: numbers that name elements, such as an edge's ends, and must follow a deletion."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from harness.inputs.text.document import Document, Draft, Place, integer
from harness.inputs.union_find import heirs

WIDEST_RECORD = 5
"""A line of more tokens is a list, and not a record with a meaning for each column."""

Columns = tuple[int, ...]


class Naming(Enum):
    """A guess at which columns are labels, among those whose numbers are all small enough."""

    ALL = auto()
    FIRST_TWO = auto()
    """As in `u v weight`."""
    AFTER_KIND = auto()
    """As in `1 l r` and `2 i x`, where the first token says what the others mean."""


def label_columns(
    document: Document, lines: Iterable[int], count: int, naming: Naming
) -> dict[int, Columns]:
    """Returns the columns of labels for each line that has some."""
    # Narrow lines are grouped by width, and maybe by kind of query. A long line stands alone.
    groups = defaultdict(list)
    for line in lines:
        width = document.widths[line]
        query_kind = b""
        if naming is Naming.AFTER_KIND and 0 < width <= WIDEST_RECORD:
            query_kind = b"".join(document.lines[line].split(None, 1)[:1])
        own_group = line if width > WIDEST_RECORD else 0
        groups[width, own_group, query_kind].append(line)

    found = {}
    for (width, _, _), members in groups.items():
        fitting_columns = set(range(width))
        for line in members:
            tokens = document.tokens(line)
            fitting_columns = {
                c
                for c in fitting_columns
                if c < len(tokens) and _in_range(integer(tokens[c]), count)
            }
        columns = tuple(sorted(fitting_columns))
        if width > WIDEST_RECORD:
            if len(columns) != width:
                continue
        elif naming is Naming.FIRST_TWO:
            columns = columns[:2]
        elif naming is Naming.AFTER_KIND:
            columns = tuple(column for column in columns if column > 0)
        if columns:
            found.update(dict.fromkeys(members, columns))
    return found


def _in_range(number: int | None, count: int) -> bool:
    return number is not None and -1 <= number <= count


@dataclass(frozen=True)
class Labels:
    """A cut that replaces a deleted element's label by a neighbour's, and lowers later ones."""

    document: Document
    columns: Mapping[int, Columns]
    count: int
    edges: range = range(0)
    """Lines that join two elements. One that would then be a loop or a repeat is dropped."""
    edge_counter: Place | None = None
    """The place of the number that counts those lines, if there is one."""
    contracting: bool = True
    """Whether to merge along edges, so that a tree stays a tree, or to drop a vertex's edges."""

    @cached_property
    def _base(self) -> int:
        """The label of the first element: 0 or 1."""
        numbers = {number for line in self.columns for number in self._numbers(line)}
        if 0 in numbers and self.count not in numbers:
            return 0
        return 1

    def apply(self, draft: Draft, gone: range) -> None:
        gone = range(gone.start + self._base, gone.stop + self._base)
        contracted = self._ends() if self.contracting else ()
        heir = heirs((ends[1:] for ends in contracted), lambda label: label not in gone)

        def renamed(label: int) -> int:
            label = heir(label)
            if label in gone:
                return max(self._base, gone.start - 1)
            if label >= gone.stop:
                return label - len(gone)
            return label

        dropped = set(self._spoilt_edges(gone, renamed))
        for line, columns in self.columns.items():
            if line in dropped:
                draft.drop(line, line + 1)
                continue
            for column, label in zip(columns, self._numbers(line), strict=True):
                if label >= gone.start:
                    draft.put(Place(line, column), renamed(label))
        if self.edge_counter:
            edges = self.document.number(self.edge_counter) or 0
            draft.put(self.edge_counter, edges - len(dropped))

    def _numbers(self, line: int) -> list[int]:
        tokens = self.document.tokens(line)
        return [int(tokens[column]) for column in self.columns[line]]

    def _ends(self) -> Iterator[tuple[int, int, int]]:
        """Yields (line, one end, the other end) for each edge."""
        for line in self.edges:
            if len(self.columns.get(line, ())) >= 2:
                first, second, *_ = self._numbers(line)
                yield line, first, second

    def _spoilt_edges(self, gone: range, renamed: Callable[[int], int]) -> Iterator[int]:
        """Yields the edges to drop: a deleted element's, or if contracting, loops and repeats."""
        touched_edges, pairs = [], set()
        for line, first, second in self._ends():
            pair = tuple(sorted((renamed(first), renamed(second))))
            if first in gone or second in gone:
                touched_edges.append((line, pair))
            else:
                pairs.add(pair)
        for line, pair in touched_edges:
            if not self.contracting or pair[0] == pair[1] or pair in pairs:
                yield line
            pairs.add(pair)
