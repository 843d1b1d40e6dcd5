"""Lists the variables that a group of values could be: single values, a list or a string."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from harness.inputs.statement.formulas import RUNNING, is_integer, same
from harness.inputs.statement.layouts.line_contents import Group, Mention
from harness.inputs.statement.layouts.model import Position, Variable

_MOST_SINGLES = 6
"""A line with more unnamed values than this is read as a list."""


@dataclass(frozen=True)
class Context:
    """What the rest of the statement says about a line."""

    at: Position
    rows: str
    """The number of such lines, as a formula, or "" for a single line."""
    sizes: Sequence[str]
    """The earlier numbers that could count something, the likeliest first."""
    bounded_forms: Set[tuple[str, bool]]
    """The result of `bounded_forms`: each name that has bounds, and whether it has subscripts."""


@dataclass(frozen=True)
class Values:
    """One possible reading of a group."""

    variables: tuple[Variable, ...]
    is_guess: bool = False


def values_of(group: Group, context: Context) -> Iterator[Values]:
    """Yields the possible readings of a group, the likeliest first."""
    names = _names(group, context)
    if group.noun == "list":
        count = group.size
    else:
        count = group.count
    if group.noun in ("text", "letter", "letters"):
        yield from _strings(group, names, context)
    elif is_integer(count) and group.noun not in ("list", "pairs"):
        yield from _constant_count(group, names, int(count))
    elif count:
        yield from _list(group, names, count, context)
    elif names:
        yield from _uncounted(group, names, context)
    else:
        yield from _unnamed(group, context)


def _names(group: Group, context: Context) -> list[Mention]:
    """Returns the names after the group's noun, and those in its description that have bounds."""
    names: dict[tuple[str, tuple[str, ...]], Mention] = {}
    for mention in group.names:
        key = mention.base, _fixed_subscripts(mention)
        if key not in names or not names[key].run.count:
            names[key] = mention
    direct_bases = {mention.base for mention in group.names}
    for mention in _description_names(group):
        is_bounded = (mention.base, _has_subscript(mention)) in context.bounded_forms
        if is_bounded and mention.base not in direct_bases:
            names.setdefault((mention.base, _fixed_subscripts(mention)), mention)
    return list(names.values())


def _description_names(group: Group) -> list[Mention]:
    """Returns the names in the group's description, as if the group's noun introduced them."""
    return [mention._replace(at=group.at) for mention in group.description_names]


def _fixed_subscripts(mention: Mention) -> tuple[str, ...]:
    """Returns the subscripts that are part of the name, such as the 1 of `x_1`."""
    return tuple(subscript for subscript in mention.run.name.subscripts if subscript not in RUNNING)


def _has_subscript(mention: Mention) -> bool:
    return bool(mention.run.count or mention.run.name.subscripts)


def _variable(mention: Mention, group: Group) -> Variable:
    return replace(
        _unnamed_variable(mention.base, group),
        at=mention.at,
        fixed_subscripts=_fixed_subscripts(mention),
        count=mention.run.count,
        first=mention.run.first,
        has_subscript=_has_subscript(mention),
        is_named=True,
    )


def _unnamed_variable(preferred_name: str, group: Group) -> Variable:
    is_text = group.noun in ("text", "texts", "letter")
    is_decimal = group.noun == "decimal"
    return Variable(
        preferred_name, group.at, is_text=is_text, is_decimal=is_decimal, is_named=False
    )


def _singles(group: Group, count: int) -> tuple[Variable, ...]:
    """Returns `count` unnamed single values."""
    letters = "stuvwx" if group.noun == "texts" else "xyzuvw"
    return tuple(_unnamed_variable(preferred_name, group) for preferred_name in letters[:count])


def _main_variable(group: Group, names: Sequence[Mention], preferred_name: str) -> Variable:
    """Returns the variable of a group that is one list or string, choosing among its mentions."""
    description_names = _description_names(group)
    lists = list(filter(_has_subscript, (*names, *description_names)))
    candidates = group.names or lists or names or description_names
    if not candidates:
        return _unnamed_variable(preferred_name, group)
    if candidates[-1].run.count:  # In "an array a: a_1, ..., a_n", the last mention says most.
        return _variable(candidates[-1], group)
    return _variable(candidates[0], group)


def _strings(group: Group, names: Sequence[Mention], context: Context) -> Iterator[Values]:
    """Yields the readings of a string: as one word, or else as letters with spaces between."""
    if len(group.names) > 1 and not any(mention.run.count for mention in group.names):
        width = "" if group.noun == "text" else "1"
        variables = (_variable(mention, group) for mention in group.names)
        yield Values(tuple(replace(variable, is_text=True, width=width) for variable in variables))
        return

    variable = replace(_main_variable(group, names, "s"), is_text=True)
    widths = {"text": group.size, "letter": "1", "letters": group.count}
    width = widths[group.noun] or variable.count
    yield Values((replace(variable, count="", width=width),))
    if width:
        yield Values((replace(variable, count=width, width="1"),))
    else:
        for count in context.sizes[:2]:
            yield Values((replace(variable, count=count, width="1"),), is_guess=True)


def _constant_count(group: Group, names: Sequence[Mention], count: int) -> Iterator[Values]:
    """Yields the readings of a constant number of values, as in "three integers"."""
    if group.names and group.names[0].run.count:
        yield Values(tuple(_variable(mention, group) for mention in group.names))

    names = list(names)
    for mention in _description_names(group):
        if not mention.run.count and all(mention.base != other.base for other in names):
            names.append(mention)
    if not group.names and len(names) == count:
        # The order is the sentence's, whichever of them have bounds.
        order = [mention.base for mention in group.description_names]
        names.sort(key=lambda mention: order.index(mention.base))
    variables = tuple(_variable(mention, group) for mention in names)

    if count <= 0:
        yield Values(variables or _singles(group, 1), is_guess=True)
    elif len(variables) >= count:
        yield Values(variables[:count])
        if len(variables) > count:
            # The statement may have miscounted.
            yield Values(variables[: max(count + 1, len(group.names))])
    else:
        if count > _MOST_SINGLES or (len(names) == 1 and names[0].run.name.subscripts):
            yield Values((replace(_main_variable(group, names, "a"), count=str(count)),))
        elif len(group.names) > 1:
            yield Values(variables)
        if count <= _MOST_SINGLES:
            yield Values((*variables, *_singles(group, count - len(variables))))


def _list(group: Group, names: Sequence[Mention], count: str, context: Context) -> Iterator[Values]:
    """Yields the readings of a list whose length is the formula `count`."""
    variable = _main_variable(group, names, "a")
    # "The next n lines contain n integers" may mean n in all.
    may_be_a_column = bool(context.rows) and same(count, context.rows)
    if group.noun == "pairs":
        if may_be_a_column:
            yield from _constant_count(replace(group, noun=""), names, 2)
        yield Values((replace(variable, count=f"2*({count})"),), is_guess=True)
        return
    if len(group.names) > 1 and is_integer(context.rows):
        yield Values(tuple(replace(_variable(mention, group), count=count) for mention in names))

    row = (replace(variable, count=count),)
    column = (replace(variable, count=""),)
    if not may_be_a_column:
        yield Values(row)
    elif any(map(_names_a_matrix, names)):
        yield from (Values(row), Values(column))
    else:
        yield from (Values(column, is_guess=not names), Values(row, is_guess=not names))

    if variable.count and not same(variable.count, count):
        yield Values((variable,))
    yield Values((replace(variable, count="", is_text=True, width=count),))


def _names_a_matrix(mention: Mention) -> bool:
    dimensions = len(mention.run.name.subscripts)
    if mention.run.count:
        dimensions += 1
    return dimensions > 1


def _uncounted(group: Group, names: Sequence[Mention], context: Context) -> Iterator[Values]:
    """Yields the readings of names without a count: single values, or a list of an earlier size."""
    variables = tuple(_variable(mention, group) for mention in names)
    lists = [(replace(variables[0], count=size),) for size in context.sizes]
    is_a_list = _is_a_list(group, names, context)
    if is_a_list:
        yield from (Values(reading, is_guess=len(lists) > 1) for reading in lists)
    yield Values(variables)
    if context.rows and variables[0].count:
        yield Values(tuple(replace(variable, count="") for variable in variables))
    if 0 < len(group.names) < len(names):
        yield Values(variables[: len(group.names)])

    taken = {mention.base for mention in names}
    if others := [mention for mention in group.description_names if mention.base not in taken]:
        yield Values((*variables, _variable(others[0], group)))
    if not is_a_list and len(names) == 1:
        yield from (Values(reading, is_guess=True) for reading in lists)


def _is_a_list(group: Group, names: Sequence[Mention], context: Context) -> bool:
    """Whether the name stands for a list, as `a_i` does on one line, and `a_{i,j}` on several."""
    if names[0].run.count or (context.rows and len(names) > 1):
        return False
    running_subscripts = [
        subscript for subscript in names[0].run.name.subscripts if subscript in RUNNING
    ]
    subscripts_for_rows = 1 if context.rows else 0
    return group.noun == "list" or len(running_subscripts) > subscripts_for_rows


def _unnamed(group: Group, context: Context) -> Iterator[Values]:
    """Yields guesses for a group with no names and no count, for the samples to choose from."""
    variable = _main_variable(group, (), "a")
    lists = [(replace(variable, count=size),) for size in context.sizes]
    singles = [_singles(group, count) for count in range(1, _MOST_SINGLES + 1)]
    is_one_number = group.noun in ("integer", "decimal")
    if is_one_number:
        yield Values(singles.pop(0))

    if context.rows or is_one_number:
        guesses = singles + lists
    else:
        guesses = lists + singles
    for variables in guesses:
        yield Values(variables, is_guess=True)
