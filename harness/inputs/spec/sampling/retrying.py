"""Finds the values that break a rule which no repair meets, and draws them again."""

from collections.abc import Callable, Sequence

from harness.inputs.dice import Dice, simplest
from harness.inputs.spec.expressions.evaluation import compile_expr, compile_lookup, places_named
from harness.inputs.spec.model import Field
from harness.inputs.spec.sampling.roles import Role
from harness.inputs.spec.solving.steps import Check, Draft, Step, Stuck
from harness.inputs.spec.table import Rows, Table

_MOST_LISTS_INSPECTED = 100
"""How many failing lists are inspected for an empty one, which no redraw could mend."""
_MOST_BISECTIONS = 128
"""Each halving evaluates the checks, and a huge number would need one for each of its bits."""
_SMALL_STEP, _BOUND_OR_CONSTANT, _ANY_MAGNITUDE, _EARLIER_COLUMN, _UNIFORM = range(5)
_STRATEGIES = (
    _SMALL_STEP,
    _SMALL_STEP,
    _BOUND_OR_CONSTANT,
    _ANY_MAGNITUDE,
    _EARLIER_COLUMN,
    _UNIFORM,
    _UNIFORM,
)
"""The ways to redraw a value. One is repeated to give it more weight."""
_NEARBY_ATTEMPTS = 2
"""So many first attempts take only small steps, which keep the column's shape."""


def rows_to_blame(step: Step, check: Check, table: Table, dice: Dice) -> Sequence[int]:
    """Returns the rows of the step's field to redraw because a check fails. Empty if it holds.

    Raises `Stuck` if no row of the field can be blamed.
    """
    field = step.field
    if not table.totals[check.scope]:
        return ()
    rows = check.failures(Rows(table, check.scope))
    if not rows:
        return ()
    if check.is_local or not table.totals[field.scope]:
        return rows

    # A rule that names another place, such as `a[i+1]`, may be mended there.
    places = [place for place in places_named(check.condition) if place.field is field]
    if places and (check.scope is not field.scope or dice.random() < 0.5):
        return compile_lookup(dice.choice(places))(Rows(table, check.scope, rows))

    # The check's rows lie under the field's.
    if field.scope in check.scope.chain:
        owners = table.owners(check.scope, field.scope)
        return [owners[row] for row in rows]
    if check.scope not in field.scope.chain:
        raise Stuck([check.rule])

    # The check is on whole lists: blame the repeats of a `distinct`, or else a random row of each.
    spans = [table.spans(field.scope, check.scope)[row] for row in rows[:_MOST_LISTS_INSPECTED]]
    if check.condition.op == "distinct" and len(check.condition.args) == 1:
        return _repeated_rows(check, table, field)
    if any(start == stop for start, stop in spans):
        raise Stuck([check.rule])
    starts = table.starts(field.scope, check.scope)
    # A list that was not inspected may be empty, so `max` and `%` keep the row within the column.
    return [
        dice.between(starts[row], max(0, starts[row + 1] - 1)) % table.totals[field.scope]
        for row in rows
    ]


def redraw(step: Step, role: Role, draft: Draft, rows: Sequence[int], attempt: int) -> None:
    """Gives these rows new values: near the proposed ones at first, and later anywhere."""
    dice, column = draft.dice, draft.column
    may_swap = step.is_distinct and not step.order and not step.by_row
    if may_swap and dice.random() < 0.7:
        # Where every value is taken, as in a permutation, only a swap changes anything.
        spans = draft.table.spans(step.field.scope, step.field.group)
        owners = draft.table.owners(step.field.scope, step.field.group)
        for row in rows:
            start, stop = spans[owners[row]]
            to = dice.between(start, stop - 1)
            column[row], column[to] = column[to], column[row]
        return

    for row in rows:
        low, high = draft.bounds(row)
        strategy = _SMALL_STEP
        if attempt >= _NEARBY_ATTEMPTS:
            strategy = dice.choice(_STRATEGIES)
        if step.domain:
            value = dice.choice(step.domain)
        elif strategy == _SMALL_STEP:
            # The steps get longer with each attempt.
            value = column[row] + dice.choice((-1, 1)) * dice.between(1, 1 + attempt // 2)
        elif strategy == _BOUND_OR_CONSTANT:
            value = dice.choice((low, high, *step.rule_constants))
        elif strategy == _ANY_MAGNITUDE:
            middle = simplest(low, high)
            reach = dice.log_scale(0, high - low)
            if middle == low or dice.random() < 0.5:
                value = middle + reach
            else:
                value = middle - reach
        elif strategy == _EARLIER_COLUMN and role.relatives:
            # The value that one of the two nearest such columns has on the same row.
            other = dice.choice(role.relatives[-2:])
            value = column[row]
            if other.scope in step.field.scope.chain and other in draft.table.columns:
                value = Rows(draft.table, step.field.scope, [row]).of(other)
                if type(value) is list:
                    value = value[0]
        else:
            value = dice.between(low, high)
        column[row] = max(low, min(high, value))


def bisect(draft: Draft, row: int, holds: Callable[[int], bool]) -> None:
    """Moves a failing value to a passing one near it, by bisection.

    It bisects towards the first that passes of the simplest value and the two bounds. If none does,
    the value stays.
    """
    column = draft.column
    low, high = draft.bounds(row)
    wrong = column[row]
    for right in (simplest(low, high), low, high):
        column[row] = right
        if holds(row):
            for _ in range(min(_MOST_BISECTIONS, abs(right - wrong).bit_length())):
                column[row] = middle = (right + wrong) // 2
                if holds(row):
                    right = middle
                else:
                    wrong = middle
            column[row] = right
            return
    column[row] = wrong


def _repeated_rows(check: Check, table: Table, field: Field) -> list[int]:
    """Returns the rows that repeat an earlier value of their list, for a `distinct` check."""
    subject = check.condition.args[0]
    if subject.scope is not field.scope:
        raise Stuck([check.rule])
    rows = Rows(table, field.scope)
    values = rows.listed(compile_expr(subject)(rows))
    first_row: dict[object, int] = {}
    keys = zip(table.owners(field.scope, check.scope), values, strict=True)
    return [row for row, key in enumerate(keys) if first_row.setdefault(key, row) != row]
