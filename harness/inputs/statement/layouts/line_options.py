"""Lists the lines that a sentence's groups of values could form."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product

from harness.inputs.statement.layouts.group_values import Context, values_of
from harness.inputs.statement.layouts.line_contents import Group
from harness.inputs.statement.layouts.model import Layout, Line, Repeat

_MOST_OPTIONS = 24
"""The most combinations of the groups' readings that are offered for one line."""


def line_options(groups: Sequence[Group], context: Context) -> list[Layout]:
    """Returns the possible layouts of the groups, the likeliest first."""
    choices = [list(values_of(group, context)) for group in groups or [Group(context.at)]]
    lines = []
    for chosen in islice(product(*choices), _MOST_OPTIONS):
        variables = tuple(variable for values in chosen for variable in values.variables)
        lines.append(Line(variables, any(values.is_guess for values in chosen)))

    options: list[Layout] = []
    for line in lines:
        if context.rows:
            options += _as_rows(line, context.rows)
        else:
            options.append((line,))
    for line in lines[:2]:
        options += _transposed(line, context.rows)
    return options


def _as_rows(line: Line, rows: str) -> list[Layout]:
    """Returns the layouts for `rows` lines that are said to contain the values of `line`."""
    same_on_each_line: Layout = (Repeat(rows, (line,)),)
    if rows != str(len(line.items)):
        return [same_on_each_line]
    # "The next two lines contain a and b" may give each line one of them.
    one_on_each_line = tuple(Line((item,), line.is_guess) for item in line.items)
    are_lists_or_strings = all(variable.count or variable.is_text for variable in line.variables)
    if are_lists_or_strings:
        return [one_on_each_line, same_on_each_line]
    return [same_on_each_line, one_on_each_line]


def _transposed(line: Line, rows: str) -> list[Layout]:
    """Returns the layout with a row made a column, or a column made a row.

    Statements are loose about whether values share a line, or each has its own.
    """
    *before, last = line.variables
    if rows and not before and not last.count:
        return [(Line((replace(last, count=rows),), line.is_guess),)]
    if not rows and last.count and last.count != "?":
        column = Repeat(last.count, (Line((replace(last, count=""),), line.is_guess),))
        if before:
            return [(Line(tuple(before)), column)]
        return [(column,)]
    if not rows and before:
        return [tuple(Line((item,), line.is_guess) for item in line.items)]
    return []
