"""Writes a table as an input, a column at a time."""

from collections.abc import Callable, Iterable, Sequence

from harness.inputs.spec.model import Field, Item, Kind, Line, Model, OneOf, Part, Repeat, Scope
from harness.inputs.spec.numerals import write_number
from harness.inputs.spec.table import Table

Write = Callable[[Table], Iterable[str]]
"""The text of some part of the layout, for each row of its scope."""


def compile_writer(model: Model) -> Callable[[Table], bytes]:
    writers = [_part(part, model.root) for part in model.layout]

    def write(table: Table) -> bytes:
        texts: list[str] = []
        for part in writers:
            texts += part(table)
        return "".join(texts).encode()

    return write


def _parts(parts: Sequence[Part], scope: Scope) -> Write:
    writers = [_part(part, scope) for part in parts]
    if len(writers) == 1:
        return writers[0]
    return lambda table: map("".join, zip(*[write(table) for write in writers], strict=True))


def _part(part: Part, scope: Scope) -> Write:
    if isinstance(part, Line):
        return _line(part, scope)
    if isinstance(part, Repeat):
        ending = " ".join(part.sentinel) + "\n" if part.sentinel else ""
        return _joined(_parts(part.body, part.scope), part.scope, scope, "", ending)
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
        return [next(branches[choice]) for choice in table.columns[part.choice]]

    return one_of


def _line(line: Line, scope: Scope) -> Write:
    if len(line.items) == 1 and (only := line.items[0]).field and only.array:
        return _joined(_words(only.field), only.array, scope, " ", "\n")
    if not line.items:
        return lambda table: ["\n"] * table.totals[scope]
    writers = [_item(item, scope) for item in line.items]
    may_be_empty = any(item.array for item in line.items)

    def write(table: Table) -> Iterable[str]:
        rows = zip(*[item(table) for item in writers], strict=True)
        if may_be_empty:
            return [" ".join(filter(None, row)) + "\n" for row in rows]
        return [" ".join(row) + "\n" for row in rows]

    fields = [item.field for item in line.items if item.field and not item.array]
    if len(fields) < len(line.items) or any(field.decimals for field in fields):
        return write
    form = (" ".join(["%s"] * len(fields)) + "\n").__mod__

    def write_plain(table: Table) -> Iterable[str]:
        try:
            return list(map(form, zip(*map(table.columns.__getitem__, fields), strict=True)))
        except ValueError:  # More digits than `str` will write.
            return write(table)

    return write_plain


def _item(item: Item, scope: Scope) -> Write:
    if not item.field:
        return lambda table: [item.word] * table.totals[scope]
    words = _words(item.field)
    return _joined(words, item.array, scope, " ") if item.array else words


def _words(field: Field) -> Write:
    if field.kind is Kind.TEXT:
        return lambda table: table.columns[field]

    def words(table: Table) -> Iterable[str]:
        column = table.columns[field]
        if not field.decimals:
            try:
                return list(map(str, column))
            except ValueError:
                pass  # More digits than `str` will write.
        return [write_number(value, field.decimals, field.trimmed) for value in column]

    return words
