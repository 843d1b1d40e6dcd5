"""Gives the fields the names that a statement would be likely to use, such as `n`, `a` and `u`."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from harness.inputs.draft.columns import Column, Kind
from harness.inputs.draft.layout import Field, Repeat, Size
from harness.inputs.draft.rules import Graph


def name_fields(columns: Sequence[Column], graphs: Sequence[Graph]) -> dict[Field, str]:
    """Returns a distinct name for each field.

    Each field has a string of preferred letters, and takes the first that is free. If none is, it
    gets a numbered name such as `a2`.
    """
    preferred: dict[Field, str] = {}
    for column in columns:
        for field, letters in _letters_for_sizes(column):
            preferred.setdefault(field, letters)
    for graph in graphs:
        preferred[graph.vertices] = "nmk"
        # The edge's first three columns: its two ends, and its weight.
        preferred |= dict(zip(graph.tails.line.fields, ("uac", "vbd", "w"), strict=False))

    names: dict[Field, str] = {}
    # Sizes choose first, so that `n` is a size wherever there is one.
    for column in sorted(columns, key=lambda column: column.field not in preferred):
        letters = preferred.get(column.field) or _plain_letters(column)
        numbered_names = (f"{letters[0]}{number}" for number in count(2))
        taken = set(names.values())
        names[column.field] = next(n for n in chain(letters, numbered_names) if n not in taken)
    return names


def _letters_for_sizes(column: Column) -> Iterator[tuple[Field, str]]:
    """Yields (field, preferred letters) for the fields that give this column's sizes."""
    height_fields = _counted_by(column.repeat)
    width_fields: tuple[Field, ...] = ()
    if column.field.size:
        width_fields = column.field.size.fields
    if column.kind is Kind.WORD and not width_fields:
        width_fields = tuple(column.length_fields[-1:])

    if column.repeat and not column.in_table:
        yield from ((field, "tqk") for field in height_fields)  # A number of tests.
    elif (
        len(column.line.fields) == len(height_fields) == len(width_fields) == 1
        and height_fields != width_fields
    ):
        # A grid.
        yield height_fields[0], "hnm"
        yield width_fields[0], "wmk"
    yield from ((field, "nmqk") for field in (*height_fields, *width_fields))


def _counted_by(repeat: Repeat | None) -> tuple[Field, ...]:
    if repeat and isinstance(repeat.stop, Size):
        return repeat.stop.fields
    return ()


def _plain_letters(column: Column) -> str:
    if column.kind is Kind.WORD:
        return "str"  # The letters s, t and r.
    if column.is_list:
        return "abcdefg"
    return "kxyzpr"
