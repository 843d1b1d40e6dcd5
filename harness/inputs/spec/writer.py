"""Writes a table as an input, a column at a time."""

from collections.abc import Callable, Iterable, Sequence

from harness.inputs.spec.model import Field, Item, Kind, Line, Model, OneOf, Part, Repeat, Scope
from harness.inputs.spec.numerals import write_number
from harness.inputs.spec.table import Column, Table

Write = Callable[[Table], Iterable[str]]
"""The text of some part of the layout, for each row of its scope."""


def compile_writer(model: Model) -> Callable[[Table], bytes]:
    writers = [_at_once(part, model.root) for part in model.layout]
    by_rows = _parts(model.layout, model.root)

    def write(table: Table) -> bytes:
        text = ""
        try:
            for part in writers:
                text += part(table)
        except ValueError:  # More digits than `str` will write.
            text = "".join(by_rows(table))
        return text.encode()

    return write


def _at_once(part: Part, scope: Scope) -> Callable[[Table], str]:
    """Writes a part whose scope has one row. One `%` for all its values is twice as quick."""
    if isinstance(part, Line):
        if plain := _plain(part):
            return _one_line(*plain)
        if len(part.items) == 1 and (field := part.items[0].field) and not field.decimals:
            return lambda table: _spaced(table.columns[field])
    by_rows = _part(part, scope)
    if not isinstance(part, Repeat):
        return lambda table: "".join(by_rows(table))
    if len(part.body) == 1 and (plain := _plain(part.body[0])):
        return _many_lines(*plain, part.scope, _ending(part))
    writers, ending = [_at_once(inner, part.scope) for inner in part.body], _ending(part)

    def write(table: Table) -> str:
        if table.totals[part.scope] != 1:
            return "".join(by_rows(table))
        text = ""
        for inner in writers:
            text += inner(table)
        return text + ending

    return write


def _plain(part: Part) -> tuple[str, list[Field]] | None:
    """The format and the fields of a line that has some, but no arrays and no decimals."""
    if not isinstance(part, Line) or any(item.array for item in part.items):
        return None
    fields = [item.field for item in part.items if item.field]
    if not fields or any(field.decimals for field in fields):
        return None
    words = ["%s" if item.field else item.word.replace("%", "%%") for item in part.items]
    return " ".join(words) + "\n", fields


def _one_line(form: str, fields: Sequence[Field]) -> Callable[[Table], str]:
    def write(table: Table) -> str:
        values: Column = []
        for field in fields:
            values += table.columns[field]
        return form % tuple(values)

    return write


def _many_lines(
    form: str, fields: Sequence[Field], scope: Scope, ending: str
) -> Callable[[Table], str]:
    width, places = len(fields), list(enumerate(fields))

    def write(table: Table) -> str:
        rows = table.totals[scope]
        values: Column = [None] * (rows * width)
        for place, field in places:
            values[place::width] = table.columns[field]
        return (form * rows) % tuple(values) + ending

    return write


def _spaced(values: Column) -> str:
    return (("%s " * len(values))[:-1] + "\n") % tuple(values)


def _ending(part: Repeat) -> str:
    if not part.sentinel:
        return ""
    return " ".join(part.sentinel) + "\n"


def _parts(parts: Sequence[Part], scope: Scope) -> Write:
    writers = [_part(part, scope) for part in parts]
    if len(writers) == 1:
        return writers[0]
    return lambda table: map("".join, zip(*[write(table) for write in writers], strict=True))


def _part(part: Part, scope: Scope) -> Write:
    if isinstance(part, Line):
        return _line(part, scope)
    if isinstance(part, Repeat):
        return _joined(_parts(part.body, part.scope), part.scope, scope, "", _ending(part))
    return _one_of(part)


def _joined(write: Write, inner: Scope, outer: Scope, separator: str, ending: str = "") -> Write:
    def joined(table: Table) -> Iterable[str]:
        if table.totals[outer] == 1:
            return [separator.join(write(table)) + ending]
        groups = table.groups(list(write(table)), inner, outer)
        return [separator.join(group) + ending for group in groups]

    return joined


def _one_of(part: OneOf) -> Write:
    writers = [_parts(branch.body, branch.scope) for branch in part.branches]

    def one_of(table: Table) -> Iterable[str]:
        branches = [iter(write(table)) for write in writers]
        return map(next, map(branches.__getitem__, table.columns[part.choice]))

    return one_of


def _line(line: Line, scope: Scope) -> Write:
    if len(line.items) == 1 and (only := line.items[0]).field and only.array:
        return _arrays(only.field, only.array, scope)
    if not line.items:
        return lambda table: ["\n"] * table.totals[scope]
    writers = [_item(item, scope) for item in line.items]
    may_be_empty = any(item.array for item in line.items)

    def write(table: Table) -> Iterable[str]:
        rows = zip(*[item(table) for item in writers], strict=True)
        if may_be_empty:
            return [" ".join(filter(None, row)) + "\n" for row in rows]
        return [" ".join(row) + "\n" for row in rows]

    if not (plain := _plain(line)):
        return write
    form, fields = plain[0].__mod__, plain[1]

    def write_plain(table: Table) -> Iterable[str]:
        try:
            return list(map(form, zip(*map(table.columns.__getitem__, fields), strict=True)))
        except ValueError:  # More digits than `str` will write.
            return write(table)

    return write_plain


def _arrays(field: Field, array: Scope, scope: Scope) -> Write:
    """Lines of one array each. No string is kept for each value, as a matrix has millions."""
    by_words = _joined(_words(field), array, scope, " ", "\n")
    if field.decimals:
        return by_words

    def write(table: Table) -> Iterable[str]:
        column = table.columns[field]
        try:
            return [_spaced(column[start:stop]) for start, stop in table.spans(array, scope)]
        except ValueError:  # More digits than `str` will write.
            return by_words(table)

    return write


def _item(item: Item, scope: Scope) -> Write:
    if not item.field:
        return lambda table: [item.word] * table.totals[scope]
    words = _words(item.field)
    if item.array:
        return _joined(words, item.array, scope, " ")
    return words


def _words(field: Field) -> Write:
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
