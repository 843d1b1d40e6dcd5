"""The lines that a sentence's groups of values could be."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice, product

from harness.inputs.statement.formulas import is_integer, same
from harness.inputs.statement.layouts.line_contents import Group, Mention
from harness.inputs.statement.layouts.model import Layout, Line, Position, Repeat, Variable

_MOST_SINGLES = 6
_MOST_OPTIONS = 24
_RUNNING = ("i", "j", "k")


@dataclass(frozen=True)
class Context:
    """What the rest of the statement tells about a line."""

    at: Position
    rows: str
    """How many such lines there are. Empty for one."""
    sizes: Sequence[str]
    """The earlier numbers that could count something, the likeliest first."""
    bounded: Set[tuple[str, bool]]


@dataclass(frozen=True)
class _Values:
    variables: tuple[Variable, ...]
    is_guess: bool = False


def line_options(groups: Sequence[Group], context: Context) -> list[Layout]:
    """The likeliest first."""
    choices = [list(_values(group, context)) for group in groups or [Group(context.at)]]
    lines = []
    for chosen in islice(product(*choices), _MOST_OPTIONS):
        variables = tuple(variable for values in chosen for variable in values.variables)
        lines.append(Line(variables, any(values.is_guess for values in chosen)))
    options: list[Layout] = []
    for line in lines:
        options += _as_rows(line, context.rows) if context.rows else [(line,)]
    for line in lines[:2]:
        options += _turned(line, context.rows)
    return options


def _as_rows(line: Line, rows: str) -> list[Layout]:
    repeated: Layout = (Repeat(rows, (line,)),)
    if rows != str(len(line.items)):
        return [repeated]
    # "The next two lines contain a and b" may give each line one of them.
    apart = tuple(Line((item,), line.is_guess) for item in line.items)
    is_whole = all(variable.count or variable.is_text for variable in line.variables)
    return [apart, repeated] if is_whole else [repeated, apart]


def _turned(line: Line, rows: str) -> list[Layout]:
    """Statements are loose about whether values stand on one line, or each on its own."""
    *before, last = line.variables
    if rows and not before and not last.count:
        return [(Line((replace(last, count=rows),), line.is_guess),)]
    if not rows and last.count and last.count != "?":
        column = Repeat(last.count, (Line((replace(last, count=""),), line.is_guess),))
        return [(Line(tuple(before)), column) if before else (column,)]
    if not rows and before:
        return [tuple(Line((item,), line.is_guess) for item in line.items)]
    return []


def _values(group: Group, context: Context) -> Iterator[_Values]:
    names = _names(group, context)
    if group.noun in ("text", "letter", "letters"):
        yield from _strings(group, names, context)
    elif is_integer(group.count) and group.noun not in ("list", "pairs"):
        yield from _counted(group, names, int(group.count))
    elif count := group.size if group.noun == "list" else group.count:
        yield from _list(group, names, count, context)
    elif names:
        yield from _uncounted(group, names, context)
    else:
        yield from _unnamed(group, context)


def _names(group: Group, context: Context) -> list[Mention]:
    """Those that follow the noun, and those of its description that have bounds."""
    names: dict[tuple[str, tuple[str, ...]], Mention] = {}
    for mention in group.names:
        key = mention.run.name.base, _fixed(mention)
        if key not in names or not names[key].run.count:
            names[key] = mention
    direct = {base for base, _ in names}
    for mention in group.described:
        name = mention.run.name
        has_subscripts = bool(name.subscripts or mention.run.count)
        if (name.base, has_subscripts) in context.bounded and name.base not in direct:
            names.setdefault((name.base, _fixed(mention)), mention._replace(at=group.at))
    return list(names.values())


def _fixed(mention: Mention) -> tuple[str, ...]:
    return tuple(one for one in mention.run.name.subscripts if one not in _RUNNING)


def _variable(mention: Mention, group: Group) -> Variable:
    run = mention.run
    is_text = group.noun in ("text", "texts", "letter")
    has_subscript = bool(run.count or run.name.subscripts)
    return Variable(
        run.name.base,
        mention.at,
        _fixed(mention),
        run.count,
        run.first,
        is_text,
        has_subscript=has_subscript,
    )


def _main_variable(group: Group, names: Sequence[Mention], wish: str) -> Variable:
    """For a group that has one name, though its description may have several."""
    described = [mention._replace(at=group.at) for mention in group.described]
    lists = [m for m in (*names, *described) if m.run.count or m.run.name.subscripts]
    if candidates := group.names or lists or names or described:
        return _variable(candidates[-1] if candidates[-1].run.count else candidates[0], group)
    return Variable(wish, group.at, is_text=group.noun == "texts", is_named=False)


def _strings(group: Group, names: Sequence[Mention], context: Context) -> Iterator[_Values]:
    if len(group.names) > 1 and not any(mention.run.count for mention in group.names):
        width = "" if group.noun == "text" else "1"
        variables = (_variable(mention, group) for mention in group.names)
        yield _Values(tuple(replace(v, is_text=True, width=width) for v in variables))
        return
    variable = _main_variable(group, names, "s")
    widths = {"text": group.size, "letter": "1", "letters": group.count}
    width = widths[group.noun] or variable.count
    yield _Values((replace(variable, is_text=True, count="", width=width),))
    for count in [width] if width else context.sizes[:2]:
        yield _Values((replace(variable, is_text=True, count=count, width="1"),), not width)


def _counted(group: Group, names: list[Mention], count: int) -> Iterator[_Values]:
    """A known number of values."""
    if group.names and group.names[0].run.count:
        yield _Values(tuple(_variable(mention, group) for mention in group.names))
    others = [m._replace(at=group.at) for m in group.described if not m.run.count]
    for mention in others:
        if mention.run.name.base not in {one.run.name.base for one in names}:
            names = [*names, mention]
    variables = [_variable(mention, group) for mention in names]
    if len(variables) >= count > 0:
        yield _Values(tuple(variables[:count]))
    if len(variables) > count:
        yield _Values(tuple(variables[: max(count + 1, len(group.names))]))
    elif len(variables) < count:
        if count > _MOST_SINGLES or (len(names) == 1 and names[0].run.name.subscripts):
            yield _Values((replace(_main_variable(group, names, "a"), count=str(count)),))
        elif len(group.names) > 1:
            yield _Values(tuple(variables))
        if count <= _MOST_SINGLES:
            yield _Values((*variables, *_singles(group, count - len(variables))))
    if not count:
        yield _Values(_singles(group, 1), is_guess=True)


def _singles(group: Group, count: int) -> tuple[Variable, ...]:
    is_text = group.noun == "texts"
    wishes = "stuvwx" if is_text else "xyzuvw"
    return tuple(Variable(x, group.at, is_text=is_text, is_named=False) for x in wishes[:count])


def _list(
    group: Group, names: Sequence[Mention], count: str, context: Context
) -> Iterator[_Values]:
    """As many values as an earlier number says."""
    variable = _main_variable(group, names, "a")
    is_column = bool(context.rows) and same(count, context.rows)
    if group.noun == "pairs":
        if is_column:
            yield from _counted(replace(group, noun=""), list(names), 2)
        yield _Values((replace(variable, count=f"2*({count})"),), is_guess=True)
        return
    if len(group.names) > 1 and is_integer(context.rows):
        yield _Values(tuple(replace(_variable(m, group), count=count) for m in names))
    row = _Values((replace(variable, count=count),))
    single = _Values((replace(variable, count=""),))
    if is_column and group.names and len(group.names[0].run.name.subscripts) < 2:
        is_run_of_a_row = group.names[0].run.count and group.names[0].run.name.subscripts
        yield from (row, single) if is_run_of_a_row else (single, row)
    else:
        # "The next n lines contain n integers" may mean n in all.
        yield from (
            (replace(one, is_guess=not names) for one in (single, row)) if is_column else (row,)
        )
    if variable.count and not same(variable.count, count):
        yield _Values((variable,))
    yield _Values((replace(variable, count="", is_text=True, width=count),))


def _uncounted(group: Group, names: Sequence[Mention], context: Context) -> Iterator[_Values]:
    """Names with no count: single values, or a list whose length an earlier number gives."""
    variables = tuple(_variable(mention, group) for mention in names)
    running = [one for one in names[0].run.name.subscripts if one in _RUNNING]
    is_list = len(running) > bool(context.rows) or group.noun == "list"
    is_list = is_list and not variables[0].count and (len(names) == 1 or not context.rows)
    lists = [
        _Values((replace(variables[0], count=size),), len(context.sizes) > 1)
        for size in context.sizes
    ]
    if is_list:
        yield from lists
    yield _Values(variables)
    if context.rows and variables[0].count:
        yield _Values(tuple(replace(variable, count="") for variable in variables))
    if 0 < len(group.names) < len(names):
        yield _Values(variables[: len(group.names)])
    if others := [m for m in group.described if m.run.name.base not in {v.base for v in variables}]:
        yield _Values((*variables, _variable(others[0], group)))
    if not is_list and len(names) == 1:
        yield from (replace(values, is_guess=True) for values in lists)


def _unnamed(group: Group, context: Context) -> Iterator[_Values]:
    """The statement says little, so the samples must tell."""
    variable = _main_variable(group, (), "a")
    lists = [(replace(variable, count=size),) for size in context.sizes]
    singles = [_singles(group, count) for count in range(1, _MOST_SINGLES + 1)]
    is_single = context.rows or group.noun in ("integer", "decimal")
    for variables in singles + lists if is_single else lists + singles:
        is_sure = len(variables) == 1 and group.noun in ("integer", "decimal")
        yield _Values(variables, is_guess=not is_sure or bool(variables[0].count))
