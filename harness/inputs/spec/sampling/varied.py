"""The style of small and medium cases: each case, and each column in it, has its own habits."""

import math
from collections.abc import Sequence
from functools import partial
from operator import add, sub
from typing import NamedTuple

from harness.inputs.dice import Dice, simplest, within
from harness.inputs.shapes import GRAPHS, GRIDS, NUMBERS, RANGES, STRINGS
from harness.inputs.shapes.catalogue import Trait
from harness.inputs.shapes.numbers import corners
from harness.inputs.spec.evaluation import patterns_of
from harness.inputs.spec.model import Field, Kind, Scope
from harness.inputs.spec.sampling import styles
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.strings import Sampler
from harness.inputs.spec.sampling.styles import Graph
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Rows, Table, Values, listed

_NARROW_RANGE = 1000
"""Within this, no value is so large that a brute force would mind."""


class Scale(NamedTuple):
    """How large one case is."""

    size: int
    """About the greatest count."""
    reach: int | None
    """How far values stray from the simplest one. None: as far as they may."""
    at_corners: bool = False
    is_mixed: bool = False
    """Each kind of number has its own magnitude, as small circles that lie far apart do."""


class Varied:
    """Wishes for one case."""

    __slots__ = ("_alphabets", "_copies", "_plan", "_pool", "_reaches", "_scale", "_shared", "dice")

    def __init__(self, plan: AnnotatedPlan, dice: Dice, scale: Scale) -> None:
        self._plan = plan
        self.dice = dice
        self._scale = scale
        self._shared = dice.random()
        """Decides whatever the columns of one case should agree on."""
        self._alphabets: dict[tuple[int, ...], list[int]] = {}
        self._pool: dict[object, list[str]] = {}
        self._reaches: dict[tuple[int, int], int] = {}
        self._copies: dict[tuple[Scope, Scope], tuple[list[int], int]] = {}

    def wishes(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        field, dice = step.field, self.dice
        if step.is_size:
            return self._sizes(step, table, low, high)
        if self._plan.role(step).is_pick:
            return self._picks(step, table)
        twin = self._plan.role(step).twin
        if twin and (copied := self._copied(step, twin, table)):
            return copied
        if (
            self._plan.role(step).relatives
            and not self._scale.is_mixed
            and dice.random() < 0.2
            and (borrowed := self._borrowed(step, table))
        ):
            return borrowed
        if step.domain:
            places = NUMBERS.draw(dice).make(
                dice, table.totals[field.scope], 0, len(step.domain) - 1
            )
            if dice.random() < 0.5:
                return [step.domain[place % len(step.domain)] for place in places]
        if step.by_row:
            column = self._between_rows(step, table, low, high)
        else:
            column = styles.list_by_list(step, table, low, high, partial(self._numbers, step))
        return self._rounded(step, column) if field.decimals else column

    def _sizes(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        dice, (size, _, at_corners, _), field = self.dice, self._scale, step.field
        rows = table.totals[field.scope]
        if self._plan.role(step).counts_tests:
            size = 1 if dice.random() < 0.5 else min(size, 4)
        elif size > 12 and (rows > 1 or self._plan.role(step).depth > 1):
            size = min(
                size,
                max(
                    12, 3 * math.isqrt(size), 0 if self._plan.role(step).depth > 1 else size // rows
                ),
            )
        elif self._plan.role(step).counts_edges:
            size += size // 2
        column = []
        for row in range(rows):
            least = low[row] if type(low) is list else low
            most = high[row] if type(high) is list else high
            half = most // 2
            # A range that starts high and is short is all there is to choose from.
            limit = size if least < size else least + (size > 2)
            if most > limit:
                most = limit
            if (way := dice.random()) < 0.3:
                column.append(most)
            elif way > 0.88 and least < half < most:
                column.append(half + dice.choice((0, 0, 0, 1, -1)))
            elif at_corners and way < 0.8:
                column.append(least + (way < 0.45))
            else:
                column.append(least + math.floor(dice.random() ** 0.6 * (most - least + 1)))
        if field.string and rows > 1 and self._shared < 0.5:
            return [1 + int(self._shared * 2 * min(size, 4))] * rows
        return column

    def _window(self, step: Step, count: int, low: int, high: int) -> tuple[int, int]:
        """The part of its range that a list keeps to."""
        dice, reach, span = self.dice, self._scale.reach, high - low
        way = dice.random()
        if self._plan.role(step).indexes or (
            span <= _NARROW_RANGE and way < (0.6 if span < 128 else 0.15)
        ):
            return low, high
        anywhere = reach is None or span <= _NARROW_RANGE
        if reach is None:
            if way < 0.5:
                return low, high
            reach = 1 << math.floor(
                (self._shared if way < 0.8 else dice.random()) * span.bit_length()
            )
        elif step.field.decimals:
            reach *= 10**step.field.decimals
        if way > 0.9:
            reach = dice.between(1, 1 + reach)
        reach += count * step.is_distinct
        middle, side = simplest(low, high), dice.random()
        if anywhere and side < 0.3:
            middle = high if side < 0.12 else low + span * int(self._shared * 256) // 256
        elif low < 0 < high and side > 0.7:
            return (max(low, -reach), -1) if side > 0.9 else (0, min(high, reach))
        return within(middle, reach, low, high)

    def _numbers(self, step: Step, count: int, low: int, high: int) -> Column:
        dice = self.dice
        if self._scale.at_corners and dice.random() < 0.75:
            return corners(dice, count, low, high)
        if self._scale.is_mixed and not self._plan.role(step).indexes:
            return self._of_own_magnitude(step, count, low, high)
        low, high = self._window(step, count, low, high)
        if count == 1 and (dice.random() < 0.85 or self._scale.reach):
            return [dice.between(low, high)]
        if self._plan.role(step).is_grid and dice.random() < 0.2:
            width = max(1, math.isqrt(count))
            pattern = GRIDS.draw(dice).make(dice, -(-count // width), width, 2)
            return [high if cell else low for cell in pattern[:count]]
        return NUMBERS.draw(dice).make(dice, count, low, high)

    def _of_own_magnitude(self, step: Step, count: int, low: int, high: int) -> Column:
        """Columns with the same bounds are of one kind, as x and y are."""
        dice, kind, middle = self.dice, (step.least, step.most), simplest(low, high)
        if kind not in self._reaches:
            self._reaches[kind] = dice.log_scale(1, step.most - step.least)
        reach = self._reaches[kind] + count * step.is_distinct
        return dice.many(count, *within(middle, reach, low, high))

    def _copied(self, step: Step, twin: Field, table: Table) -> Column:
        """Whole rows at or near those of an earlier table. Empty in a case without this habit."""
        dice, field = self.dice, step.field
        rows: list[int]
        if (key := (field.scope, twin.scope)) not in self._copies:
            rows, reach = [], 0
            if dice.random() < (0.6 if self._scale.is_mixed else 0.1):
                reach = dice.choice((0, 1, 3, 10, dice.log_scale(0, step.most - step.least)))
                rows = styles.twin_rows(field, twin, table, dice.many)
            self._copies[key] = rows, reach
        rows, reach = self._copies[key]
        if not rows:
            return []
        return styles.near(table.columns[twin], rows, reach, dice)

    def _between_rows(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        """For bounds that differ from row to row, as in l <= r or p[i] <= i."""
        dice, count = self.dice, table.totals[step.field.scope]
        lows, highs, way = listed(low, count), listed(high, count), dice.random()
        if way < 0.2:
            return self._numbers(step, count, min(lows), max(*lows, *highs))
        if way < 0.55:
            reach = dice.choice((0, 1, 2, 3, 6)) * 10 ** dice.between(0, step.field.decimals)
            steps = dice.many(count, 0, reach)
            if (dice.random() < 0.8) == (type(low) is list):
                return list(map(add, lows, steps))
            return list(map(sub, highs, steps))
        start, stop = self._window(step, count, step.least, step.most)
        width, column = stop - start, []
        for row, least in enumerate(lows):
            # The window slides into the row's own range, and is cut if it is still too wide.
            first, last, most = start, stop, highs[row]
            if last > most:
                first, last = most - width, most
            if first < least:
                first, last = least, least + width
            column.append(dice.between(first, last if last < most else most))
        return column

    def _rounded(self, step: Step, column: Column) -> Column:
        """Whole numbers and halves make ties, which random decimals never do."""
        whole = 10**step.field.decimals
        unit = (whole, whole, whole // 2, whole // 10, 1)[int(self._shared * 500) % 5]
        if 2 * unit > step.most - step.least:
            unit = max(1, unit // 10)
        column = [value - value % unit for value in column]
        return [value + unit if value < step.least else value for value in column]

    def _borrowed(self, step: Step, table: Table) -> Column:
        """Values at or near those of an earlier column, where ties and near misses are."""
        dice, field = self.dice, step.field
        other = self._plan.role(step).relatives[
            -1 - dice.log_scale(0, len(self._plan.role(step).relatives) - 1)
        ]
        source, count = table.columns[other], table.totals[field.scope]
        if not source:
            return []
        way = dice.random()
        if other.scope in field.scope.chain and way < 0.7:
            rows = Rows(table, field.scope)
            column = list(rows.listed(rows.of(other)))
        elif count == 1 and field.kind is Kind.NUMBER and way < 0.5:
            column = [sum(value for value in source if way < 0.15 or dice.random() < 0.5)]
        elif way < 0.85:
            start = dice.between(0, max(0, len(source) - count))
            column = (source * (count // len(source) + 1))[start : start + count]
            if way < 0.3:
                dice.shuffle(column)
        else:
            column = dice.choices(source, count)
        if field.kind is Kind.LETTER or dice.random() < 0.3:
            column[dice.between(0, count - 1)] = dice.choice(source)
            return column
        reach = dice.choice((0, 1, 1, 3)) * 10 ** dice.between(0, field.decimals)
        return list(map(add, column, dice.many(count, -reach, reach)))

    def _picks(self, step: Step, table: Table) -> Column:
        """Letters and kinds of query, from a subset that the columns of a case share."""
        dice, field, every = self.dice, step.field, tuple(styles.options(step))
        borrows = (
            field.kind is Kind.LETTER and self._plan.role(step).relatives and dice.random() < 0.3
        )
        if borrows and (borrowed := self._borrowed(step, table)):
            return borrowed
        if every not in self._alphabets:
            few = list(every)
            if dice.random() < (0.2 if len(every) <= 4 else 0.75):
                if dice.random() < 0.5:
                    dice.shuffle(few)
                few = few[: dice.choice((1, 2, 2, 2, 3, 3, 4))]
                few += [every[-1]] * (len(every) > 4 and dice.random() < 0.2)
            self._alphabets[every] = few
        alphabet = self._alphabets[every]
        if table.totals[field.scope] == 1 or step.is_distinct:
            return dice.choices(every, table.totals[field.scope])
        if self._plan.role(step).is_grid:
            places = styles.cells(field, table, dice, GRIDS.draw(dice).make, len(alphabet))
        else:
            places = styles.words(field, table, dice, STRINGS.draw(dice).make, len(alphabet))
        return styles.picked(alphabet, places)

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        return [self._graph(pair, n, m) for n, m in sizes]

    def _graph(self, pair: Pair, n: int, m: int) -> Graph:
        dice, way = self.dice, self.dice.random()
        as_ranges = 0.8 if "ascending" in pair.kinds and "no loops" not in pair.kinds else 0.3
        if n > 8 * m + 50:
            used = dice.choice((n, m + 1, dice.log_scale(2, n)))
            return Graph(RANGES.draw(dice).make(dice, used, m))
        if not pair.is_graph and way < as_ranges:
            return Graph(RANGES.draw(dice).make(dice, n, m))
        shape = GRAPHS.draw(dice)
        edges = shape.make(dice, n, m)
        if dice.random() < 0.7:
            edges = styles.shuffled(edges, n, dice, turn=dice.random() < 0.6)
        return Graph(edges, Trait.TREE in shape.traits)

    def strings(self, step: Step, table: Table, spelled: Column | None) -> Column:
        field, dice = step.field, self.dice
        assert field.length
        lengths, strings = table.columns[field.length], spelled
        if strings is None:
            variety = dice.choice((1, 2, 2, 3, 5, 100, 100, 100))
            sampler = Sampler(dice, variety, from_first=dice.random() < 0.4)
            if self._plan.role(step).is_a_word:
                lengths = [-1] * len(lengths)
            strings = list(map(sampler.sample, patterns_of(field, table), lengths))
        if not self._plan.role(step).may_recur or self._shared > 0.4:
            return strings
        # Names come again, within a column and across columns.
        recurring = []
        for text, length in zip(strings, lengths, strict=True):
            pool = self._pool.setdefault((field.pattern, length), [])
            if len(pool) < 2 or dice.random() < self._shared:
                pool.append(text)
            recurring.append(dice.choice(pool))
        return recurring
