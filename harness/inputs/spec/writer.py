"""Writes a table as the text of an input, a column at a time.

The layout is compiled into closures. The general ones (`Write`) give a string for each row of a
scope. Common layouts have faster ones, which format many values with a single `%`.
"""

from collections.abc import Callable, Iterable, Sequence

from harness.inputs.spec.model import Field, Item, Kind, Line, Model, OneOf, Part, Repeat, Scope
from harness.inputs.spec.numerals import write_number
from harness.inputs.spec.table import Column, Table

Write = Callable[[Table], Iterable[str]]
"""Returns the text of some part of the layout, for each row of its scope."""


def compile_writer(model: Model) -> Callable[[Table], bytes]:
    writers = [_single_row_writer(part, model.root) for part in model.layout]
    by_rows = _parts_writer(model.layout, model.root)

    def write(table: Table) -> bytes:
        text = ""
        try:
            for part in writers:
                text += part(table)
        except ValueError:  # More digits than `str` will write.
            text = "".join(by_rows(table))
        return text.encode()

    return write


def _single_row_writer(part: Part, scope: Scope) -> Callable[[Table], str]:
    """Compiles a part whose scope has one row. One `%` for all its values is twice as quick."""
    if isinstance(part, Line):
        if plain := _plain_format(part):
            return _one_line_writer(*plain)
        if len(part.items) == 1:
            field = part.items[0].field
            if field and not field.decimals:
                return lambda table: _spaced_line(table.columns[field])

    by_rows = _part_writer(part, scope)
    if not isinstance(part, Repeat):
        return lambda table: "".join(by_rows(table))
    if len(part.body) == 1:
        plain = _plain_format(part.body[0])
        if plain:
            return _many_lines_writer(*plain, part.scope, _sentinel_line(part))

    writers = [_single_row_writer(inner, part.scope) for inner in part.body]
    ending = _sentinel_line(part)

    def write(table: Table) -> str:
        if table.totals[part.scope] != 1:
            return "".join(by_rows(table))
        text = ""
        for inner in writers:
            text += inner(table)
        return text + ending

    return write


def _plain_format(part: Part) -> tuple[str, list[Field]] | None:
    """Returns the `%` format and the fields of a line of single values without decimals.

    Returns None for any other part.
    """
    if not isinstance(part, Line) or any(item.array for item in part.items):
        return None
    fields = [item.field for item in part.items if item.field]
    if not fields or any(field.decimals for field in fields):
        return None
    words = []
    for item in part.items:
        if item.field:
            words.append("%s")
        else:
            words.append(item.word.replace("%", "%%"))
    return " ".join(words) + "\n", fields


def _one_line_writer(form: str, fields: Sequence[Field]) -> Callable[[Table], str]:
    def write(table: Table) -> str:
        values: Column = []
        for field in fields:
            values += table.columns[field]
        return form % tuple(values)

    return write


def _many_lines_writer(
    form: str, fields: Sequence[Field], scope: Scope, ending: str
) -> Callable[[Table], str]:
    """Compiles a repeat of one plain line, by interleaving its columns for a single `%`."""
    width = len(fields)
    places = list(enumerate(fields))

    def write(table: Table) -> str:
        rows = table.totals[scope]
        values: Column = [None] * (rows * width)
        for place, field in places:
            values[place::width] = table.columns[field]
        return (form * rows) % tuple(values) + ending

    return write


def _spaced_line(values: Column) -> str:
    return (("%s " * len(values))[:-1] + "\n") % tuple(values)


def _sentinel_line(part: Repeat) -> str:
    if not part.sentinel:
        return ""
    return " ".join(part.sentinel) + "\n"


def _parts_writer(parts: Sequence[Part], scope: Scope) -> Write:
    writers = [_part_writer(part, scope) for part in parts]
    if len(writers) == 1:
        return writers[0]
    return lambda table: map("".join, zip(*[write(table) for write in writers], strict=True))


def _part_writer(part: Part, scope: Scope) -> Write:
    if isinstance(part, Line):
        return _line_writer(part, scope)
    if isinstance(part, Repeat):
        return _joined(
            _parts_writer(part.body, part.scope), part.scope, scope, "", _sentinel_line(part)
        )
    return _one_of_writer(part)


def _joined(write: Write, inner: Scope, outer: Scope, separator: str, ending: str = "") -> Write:
    """Wraps a writer for the rows of `inner`, to join its texts under each row of `outer`."""

    def joined(table: Table) -> Iterable[str]:
        if table.totals[outer] == 1:
            return [separator.join(write(table)) + ending]
        groups = table.groups(list(write(table)), inner, outer)
        return [separator.join(group) + ending for group in groups]

    return joined


def _one_of_writer(part: OneOf) -> Write:
    writers = [_parts_writer(branch.body, branch.scope) for branch in part.branches]

    def one_of(table: Table) -> Iterable[str]:
        branches = [iter(write(table)) for write in writers]
        # Each row takes the next text from the branch that it chose.
        return map(next, map(branches.__getitem__, table.columns[part.choice]))

    return one_of


def _line_writer(line: Line, scope: Scope) -> Write:
    if len(line.items) == 1:
        only = line.items[0]
        if only.field and only.array:
            return _array_line_writer(only.field, only.array, scope)
    if not line.items:
        return lambda table: ["\n"] * table.totals[scope]
    writers = [_item_writer(item, scope) for item in line.items]
    may_be_empty = any(item.array for item in line.items)

    def write(table: Table) -> Iterable[str]:
        rows = zip(*[item(table) for item in writers], strict=True)
        if may_be_empty:
            return [" ".join(filter(None, row)) + "\n" for row in rows]
        return [" ".join(row) + "\n" for row in rows]

    plain = _plain_format(line)
    if not plain:
        return write
    form, fields = plain
    format_row = form.__mod__

    def write_plain(table: Table) -> Iterable[str]:
        try:
            rows = zip(*map(table.columns.__getitem__, fields), strict=True)
            return list(map(format_row, rows))
        except ValueError:  # More digits than `str` will write.
            return write(table)

    return write_plain


def _array_line_writer(field: Field, array: Scope, scope: Scope) -> Write:
    """Compiles a line that is one array. It keeps no string per value, as a matrix has millions."""
    by_words = _joined(_field_writer(field), array, scope, " ", "\n")
    if field.decimals:
        return by_words

    def write(table: Table) -> Iterable[str]:
        column = table.columns[field]
        try:
            return [_spaced_line(column[start:stop]) for start, stop in table.spans(array, scope)]
        except ValueError:  # More digits than `str` will write.
            return by_words(table)

    return write


def _item_writer(item: Item, scope: Scope) -> Write:
    if not item.field:
        return lambda table: [item.word] * table.totals[scope]
    words = _field_writer(item.field)
    if item.array:
        return _joined(words, item.array, scope, " ")
    return words


def _field_writer(field: Field) -> Write:
    if field.kind is Kind.TEXT:
        return lambda table: table.columns[field]

    def words(table: Table) -> Iterable[str]:
        column = table.columns[field]
        if not field.decimals:
            try:
                return list(map(repr, column))
            except ValueError:
                pass  # More digits than `str` will write.
        return [write_number(value, field.decimals, field.trimmed) for value in column]

    return words
