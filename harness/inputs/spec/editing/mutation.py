"""Random edits of an input, small and bold."""

from collections.abc import Callable

from harness.inputs.spec.dice import Dice
from harness.inputs.spec.editing.cutting import Cut
from harness.inputs.spec.generation.plan import Plan
from harness.inputs.spec.generation.steps import Step
from harness.inputs.spec.generation.strings import Sampler, patterns_of
from harness.inputs.spec.model import Field, Kind
from harness.inputs.spec.shapes import GRAPHS, NUMBERS, RANGES
from harness.inputs.spec.table import Column, Table

_MOST_TO_CUT = 1 << 21


def mutated(plan: Plan, table: Table, dice: Dice, resize: bool = True) -> Table:
    """The result may break rules, which building it again mends."""
    table = table.copy()
    steps = [s for s in plan.steps if table.columns[s.field] and not s.field.letters]
    values = [step for step in steps if not step.is_size]
    sizes = [step for step in steps if step.is_size and step.least < step.most and resize]
    for _ in range(dice.choice((1, 1, 1, 2, 2, 4)) if values else 0):
        step = dice.choice(values)
        edit = _new_string if step.field.kind is Kind.TEXT else dice.choice(_EDITS)
        edit(step, table, dice)
    if sizes and (not values or dice.random() < 0.2):
        return _resized(plan, dice.choice(sizes), table, dice)
    return table


def _resized(plan: Plan, step: Step, table: Table, dice: Dice) -> Table:
    column = _own(step, table)
    row = dice.between(0, len(column) - 1)
    size = column[row]
    if 0 < size < _MOST_TO_CUT and dice.random() < 0.3:
        stretch = _stretch(size, dice)
        kept = [*range(stretch.start), *range(stretch.stop, size)]
        return Cut(plan, table, step.field, row).keeping(kept, merge=True)
    column[row] += dice.log_scale(1, size + 1)
    return table


def _own(step: Step, table: Table) -> Column:
    column = table.columns[step.field] = list(table.columns[step.field])
    return column


def _stretch(length: int, dice: Dice) -> slice:
    width = dice.log_scale(1, length)
    start = dice.choice((0, length - width, *dice.many(2, 0, length - width)))
    return slice(start, start + width)


def _range_of(step: Step, column: Column) -> tuple[int, int]:
    """A value that points into a list has no use for more than the others reach."""
    return step.least, min(step.most, max(column) + 2) if step.indexes else step.most


def _nudge(step: Step, table: Table, dice: Dice) -> None:
    column = _own(step, table)
    reach = dice.choice((1, 2, 6, dice.log_scale(1, 1 + step.most - step.least)))
    column[dice.between(0, len(column) - 1)] += dice.choice((-1, 1)) * dice.between(1, reach)


def _replace(step: Step, table: Table, dice: Dice) -> None:
    column = _own(step, table)
    low, high = _range_of(step, column)
    known = table.columns[dice.choice([step.field, *step.relatives])] or column
    near = dice.choice(known) + dice.choice((0, 0, -1, 1))
    value = dice.choice(step.domain or (low, high, near, near, dice.between(low, high)))
    column[dice.between(0, len(column) - 1)] = value


def _reshape(step: Step, table: Table, dice: Dice) -> None:
    column = _own(step, table)
    stretch = _stretch(len(column), dice)
    count, (low, high) = stretch.stop - stretch.start, _range_of(step, column)
    if step.domain:
        places = NUMBERS.draw(dice).make(dice, count, 0, len(step.domain) - 1)
        column[stretch] = [step.domain[place % len(step.domain)] for place in places]
    elif step.pair and dice.random() < 0.7:
        shape = (GRAPHS if step.pair.is_graph or dice.random() < 0.5 else RANGES).draw(dice)
        edges = shape.make(dice, max(1, min(high - 2, 2 * len(column))), count)[:count]
        for side, end in enumerate((step.pair.tail, step.pair.head)):
            column = table.columns[end] = list(table.columns[end])
            for row, edge in enumerate(edges, stretch.start):
                column[row] = edge[side] - 1 + step.pair.first
    else:
        ends = (low, high) if dice.random() < 0.5 else (min(column[stretch]), max(column[stretch]))
        column[stretch] = NUMBERS.draw(dice).make(dice, count, *ends)


def _reorder(step: Step, table: Table, dice: Dice) -> None:
    """Sorts, reverses, swaps or copies rows: of one column, or of all that are beside it."""
    column = table.columns[step.field]
    rows, stretch, way = list(range(len(column))), _stretch(len(column), dice), dice.between(0, 4)
    if way < 2:
        rows[stretch] = sorted(rows[stretch], key=column.__getitem__, reverse=bool(way))
    elif way == 2:
        rows[stretch] = rows[stretch][::-1]
    elif way == 3:
        a, b = dice.many(2, 0, len(rows) - 1)
        rows[a], rows[b] = b, a
    else:
        period = dice.log_scale(1, stretch.stop - stretch.start)
        rows[stretch] = [stretch.start + (row - stretch.start) % period for row in rows[stretch]]
    for field in _beside(step, table) if dice.random() < 0.6 else [step.field]:
        table.columns[field] = [table.columns[field][row] for row in rows]


def _shift(step: Step, table: Table, dice: Dice) -> None:
    """Moves whole rows, or puts a row just after another, as a pattern that goes on."""
    length = len(table.columns[step.field])
    stretch, source = _stretch(length, dice), dice.between(0, length - 1)
    distance, follows = dice.choice((-1, 1)) * dice.log_scale(1, 8), dice.random() < 0.5
    for field in _beside(step, table):
        column = table.columns[field] = list(table.columns[field])
        if follows:
            column[stretch.start] = column[source] + distance
        else:
            column[stretch] = [value + distance for value in column[stretch]]


def _beside(step: Step, table: Table) -> list[Field]:
    own = (field for field in table.columns if field.scope is step.field.scope)
    return [field for field in own if field.kind is Kind.NUMBER or field is step.field]


def _new_string(step: Step, table: Table, dice: Dice) -> None:
    assert step.field.length
    column = _own(step, table)
    row = dice.between(0, len(column) - 1)
    sampler = Sampler(dice, dice.choice((1, 2, 100)), from_first=False)
    length = -1 if step.is_a_word else len(column[row])
    fresh = sampler.sample(patterns_of(step.field, table)[row], length)
    column[row] = dice.choice((fresh, fresh, dice.choice(column)))
    table.columns[step.field.length] = list(map(len, column))


_EDITS: tuple[Callable[[Step, Table, Dice], None], ...] = (
    *(_nudge, _replace) * 2,
    *(_reshape, _reorder, _shift),
)
