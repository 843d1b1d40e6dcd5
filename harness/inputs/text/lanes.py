"""Reads the lists that a number counts out of a text, and writes longer or shorter ones back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from harness.inputs.text.counts import CountedLists
from harness.inputs.text.cuts import Columns, Letters, Rows
from harness.inputs.text.document import Document, Draft, Place

Cut = Columns | Letters | Rows


class Lane(NamedTuple):
    """One list, with an item for each counted thing: a token, a letter, or a group of lines."""

    items: Sequence[Any]
    start: Place | None = None
    """The place of its first item, if the items are tokens."""


def cuts_of(counted: CountedLists) -> list[Cut]:
    return [*counted.across, *counted.rows]


def read_lanes(document: Document, cut: Cut) -> list[Lane]:
    """Returns the lists that a cut covers: one for each line, or for each column of a table."""
    rows = [document.tokens(line) for line in cut.lines]
    if isinstance(cut, Letters):
        return [Lane(tokens[cut.column]) for tokens in rows]
    if isinstance(cut, Columns):
        starts = [Place(line, _first_token(document, cut, line)) for line in cut.lines]
        return [Lane(row[start.column :], start) for row, start in zip(rows, starts, strict=True)]
    if _is_a_table(document, cut):
        columns = enumerate(zip(*rows, strict=False))
        return [Lane(tokens, Place(cut.lines[0], column)) for column, tokens in columns]
    groups = [range(*ends) for ends in pairwise(cut.borders)]
    return [Lane([[document.tokens(line) for line in group] for group in groups])]


def write_lanes(draft: Draft, cut: Cut, lanes: Sequence[Sequence[Any]]) -> None:
    """Writes lists back. `lanes` has the new items for each lane of `read_lanes`."""
    document = draft.document
    if isinstance(cut, Rows) and _is_a_table(document, cut):
        draft.replace(cut.lines, zip(*lanes, strict=False))
    elif isinstance(cut, Rows):
        draft.replace(cut.lines, [tokens for group in lanes[0] for tokens in group])
    else:
        for line, items in zip(cut.lines, lanes, strict=True):
            if isinstance(cut, Letters):
                draft.tokens(line)[cut.column] = bytes(items)
            else:
                draft.tokens(line)[_first_token(document, cut, line) :] = items


def _first_token(document: Document, cut: Columns, line: int) -> int:
    return max(0, len(document.tokens(line)) - cut.count)


def _is_a_table(document: Document, cut: Rows) -> bool:
    """Whether each of the cut's groups is one line, and all are equally wide."""
    widths = {document.widths[line] for line in cut.lines}
    return len(cut.lines) == len(cut.borders) - 1 and len(widths) == 1
