"""The names that a statement would be likely to give the fields."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from harness.inputs.draft.columns import Column, Kind
from harness.inputs.draft.layout import Field, Repeat, Size
from harness.inputs.draft.rules import Graph


def name_fields(columns: Sequence[Column], graphs: Sequence[Graph]) -> dict[Field, str]:
    wishes: dict[Field, str] = {}
    for column in columns:
        for field, letters in _wishes_of(column):
            wishes.setdefault(field, letters)
    for graph in graphs:
        wishes[graph.vertices] = "nmk"
        wishes |= dict(zip(graph.tails.line.fields, ("uac", "vbd", "w"), strict=False))
    names: dict[Field, str] = {}
    # Sizes choose first, so that `n` is a size wherever there is one.
    for column in sorted(columns, key=lambda column: column.field not in wishes):
        letters = wishes.get(column.field) or _plain_letters(column)
        numbered = (f"{letters[0]}{number}" for number in count(2))
        taken = set(names.values())
        names[column.field] = next(n for n in chain(letters, numbered) if n not in taken)
    return names


def _wishes_of(column: Column) -> Iterator[tuple[Field, str]]:
    """Letters for the earlier fields that give this one's sizes."""
    rows = _counted_by(column.repeat)
    across = column.field.size.fields if column.field.size else ()
    if column.kind is Kind.WORD:
        across = across or (*column.word_lengths[-1:],)
    if column.repeat and not column.in_table:
        yield from ((field, "tqk") for field in rows)
    elif len(column.line.fields) == len(rows) == len(across) == 1 and rows != across:
        yield from ((rows[0], "hnm"), (across[0], "wmk"))
    yield from ((field, "nmqk") for field in (*rows, *across))


def _counted_by(repeat: Repeat | None) -> tuple[Field, ...]:
    if repeat and isinstance(repeat.stop, Size):
        return repeat.stop.fields
    return ()


def _plain_letters(column: Column) -> str:
    if column.kind is Kind.WORD:
        return "str"
    return "abcdefg" if column.is_list else "kxyzpr"
