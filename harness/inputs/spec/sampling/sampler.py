"""The sampler, which follows a recipe: it proposes each column's values to the builder."""

from array import array
from collections.abc import Mapping, Sequence

from harness.inputs.dice import Dice, simplest
from harness.inputs.shapes import GRIDS
from harness.inputs.shapes.catalogue import Trait
from harness.inputs.spec.expressions.evaluation import patterns_of
from harness.inputs.spec.model import Field, Scope
from harness.inputs.spec.sampling.edges import Edge
from harness.inputs.spec.sampling.proposer import Graph
from harness.inputs.spec.sampling.recipe import (
    Copy,
    Edges,
    Letters,
    Numbers,
    Ranges,
    Recipe,
    Size,
    Words,
)
from harness.inputs.spec.sampling.strings import ANY_LENGTH, StringSampler
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Table, Values, listed

_MANY_LETTERS = 200
"""From about so many, translating bytes is quicker than a loop."""
_MOST_VERTICES_PER_EDGE, _SPARE_VERTICES = 8, 50
"""A shape takes time for each vertex, and there may be far more than the edges can touch."""


class Sampler:
    """A `Proposer` for one case. A column of `own_dice` is not affected by what the others draw."""

    __slots__ = ("_copied", "_own_dice", "_recipe", "_single_count", "_weights", "_words", "dice")

    def __init__(self, recipe: Recipe, dice: Dice, own_dice: Mapping[Field, Dice] = {}) -> None:
        self.dice = dice
        self._recipe = recipe
        self._own_dice = own_dice
        self._single_count = 0
        """How many single numbers have been made."""
        self._weights: dict[Field, Column] = {}
        """The columns that weighted graphs have filled, for the steps that come later."""
        self._copied: dict[tuple[Scope, Scope], list[int]] = {}
        """For each (scope, source's scope), the source rows that its columns copy."""
        self._words: dict[object, list[str]] = {}
        """The strings so far of each (pattern, length), from which repeats are drawn."""

    def values(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        field = step.field
        entry, rows = self._recipe[field], table.totals[field.scope]
        if self._own_dice:
            dice = self._own_dice[field]
        else:
            dice = self.dice

        if type(entry) is Size:
            # The builder clamps each row to its own bounds.
            if type(low) is list:
                least = min(low)
            else:
                least = low
            if type(high) is list:
                most = max(high)
            else:
                most = high
            if most > entry.most:
                most = entry.most
            if most < least:
                most = least
            return entry.shape.make(dice, rows, least, most)

        if field in self._weights:
            return self._weights[field]
        if type(entry) is Numbers:
            column = self._numbers(entry, step, table, low, high, dice)
            if entry.unit == 1:
                return column
            return _rounded(column, entry.unit, step.least)
        if type(entry) is Letters:
            return _letters(entry, field, table, dice)
        assert type(entry) is Copy
        return self._copies(entry, step, table, dice)

    def _numbers(
        self, entry: Numbers, step: Step, table: Table, low: Values, high: Values, dice: Dice
    ) -> Column:
        field, make = step.field, entry.shape.make
        rows = table.totals[field.scope]
        if step.domain:
            places = make(dice, rows, 0, len(step.domain) - 1)
            return [step.domain[place % len(step.domain)] for place in places]
        if step.by_row:
            return _row_by_row(entry, listed(low, rows), listed(high, rows), dice)
        if not field.scope.parent:
            # Single numbers take turns in a list of two, so that `a b` can be Fibonacci neighbours.
            turn = self._single_count % 2
            self._single_count += 1
            first, last = _fitted_range(entry, listed(low, 1)[0], listed(high, 1)[0])
            return [make(dice, 2, first, last)[turn]]

        # A distinct list needs a value for each row, so its range is widened by its length.
        if table.totals[field.group] == 1 and type(low) is not list and type(high) is not list:
            spare = rows if step.is_distinct else 0
            first, last = _fitted_range(entry, low, high, spare)
            return make(dice, rows, first, last)

        column: Column = []
        for start, stop in table.spans(field.scope, field.group):
            if count := stop - start:
                if type(low) is list:
                    least = low[start]
                else:
                    least = low
                if type(high) is list:
                    most = high[start]
                else:
                    most = high
                spare = count if step.is_distinct else 0
                first, last = _fitted_range(entry, least, most, spare)
                column += make(dice, count, first, last)
        return column

    def _copies(self, entry: Copy, step: Step, table: Table, dice: Dice) -> Column:
        """Returns values within `reach` of those of the source column."""
        field, source = step.field, table.columns[entry.source]
        if len(source) < 2:
            if source:
                middle = source[0]
            else:
                middle = simplest(step.least, step.most)
            return dice.many(table.totals[field.scope], middle - entry.reach, middle + entry.reach)

        # The columns of a table copy the same rows of another, so that a point stays a point.
        rows = self._copied.setdefault((field.scope, entry.source.scope), [])
        if not rows:
            for count, start, stop in _source_spans(field, entry.source, table):
                rows += entry.shape.make(dice, count, start, stop - 1)
        column, length = dice.many(len(rows), -entry.reach, entry.reach), len(source)
        for at, row in enumerate(rows):
            column[at] += source[row % length]
        return column

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        entry = self._recipe[pair]
        if type(entry) is Ranges:
            return [Graph(entry.shape.make(self.dice, n, m)) for n, m in sizes]
        assert type(entry) is Edges
        return [self._graph(entry, n, m) for n, m in sizes]

    def _graph(self, entry: Edges, n: int, m: int) -> Graph:
        n = min(n, _MOST_VERTICES_PER_EDGE * m + _SPARE_VERTICES)
        if weight := entry.weight:
            weighted = entry.shape.make(self.dice, n, m, weight.most)[:m]
            weights = self._weights.setdefault(weight.field, [])
            weights += [w for _, _, w in weighted] + [weight.most] * (m - len(weighted))
            return Graph([(a, b) for a, b, _ in weighted])
        edges = entry.shape.make(self.dice, n, m)[:m]
        if entry.is_shuffled:
            edges = _shuffled(edges, n, self.dice, entry.is_turned)
        return Graph(edges, Trait.TREE in entry.shape.traits)

    def strings(self, step: Step, table: Table, from_letters: Column | None) -> Column:
        field, dice, entry = step.field, self.dice, self._recipe[step.field]
        if type(entry) is Letters:
            return _letters(entry, field, table, dice)
        assert field.length and type(entry) is Words
        lengths, strings = table.columns[field.length], from_letters
        if strings is None:
            if not entry.has_length:
                lengths = [ANY_LENGTH] * len(lengths)
            sampler = StringSampler(dice, entry.variety, entry.from_first)
            strings = list(map(sampler.sample, patterns_of(field, table), lengths))

        if not entry.repeat_chance:
            return strings
        repeating = []
        for text, length in zip(strings, lengths, strict=True):
            pool = self._words.setdefault((field.pattern, length), [])
            if len(pool) < 2 or dice.random() > entry.repeat_chance:
                pool.append(text)
            repeating.append(dice.choice(pool))
        return repeating


def _fitted_range(entry: Numbers, low: int, high: int, spare: int = 0) -> tuple[int, int]:
    """Returns the entry's range with `spare` more values, slid into the bounds and cut to fit."""
    first, last = entry.low, entry.high + spare
    if last > high:
        first, last = first + high - last, high
    if first < low:
        first, last = low, last + low - first
    if last > high:
        last = high
    if last < first:
        last = first
    return first, last


def _row_by_row(entry: Numbers, lows: Column, highs: Column, dice: Dice) -> Column:
    """Returns a column for bounds that differ by row, such as l <= r or p[i] <= i.

    The shape says how far along its own range each row is.
    """
    start, width = entry.low, entry.high - entry.low
    widest = max(highs) - min(lows)
    if width > widest:
        width = widest
    if width < 0:
        return lows.copy()

    column = entry.shape.make(dice, len(lows), 0, width)
    steps = width + 1
    for row, low in enumerate(lows):
        high = highs[row]
        # Where the row has room, the range slides as in `_fitted_range`, but without a call.
        if high - low <= width:
            column[row] = low + (high - low + 1) * column[row] // steps
        elif start < low:
            column[row] += low
        elif start + width > high:
            column[row] += high - width
        else:
            column[row] += start
    return column


def _rounded(column: Column, unit: int, least: int) -> Column:
    """Rounds each value down to a multiple of `unit`, or up if that would be below `least`."""
    column = [value - value % unit for value in column]
    return [value + unit if value < least else value for value in column]


def _letters(entry: Letters, field: Field, table: Table, dice: Dice) -> Column:
    """Returns a column of picks, with one shape for each grid or string.

    If the strings are single letters, the shape spans their whole list.
    """
    make, alphabet = entry.shape.make, entry.alphabet
    places: list[int] = []
    if entry.alternates:
        for number, length in enumerate(table.counts[field.scope]):
            made = make(dice, length, len(alphabet))
            if number % 2:
                made = [len(alphabet) - 1 - place for place in made]
            places += made
    elif entry.shape.name in GRIDS.shapes:
        heights = table.counts[field.scope.parent or field.scope]
        spans = table.spans(field.scope, field.group)
        for height, (start, stop) in zip(heights, spans, strict=True):
            if cells := stop - start:
                width = -(-cells // height)  # Rounded up, as the rows may differ in length.
                places += make(dice, height, width, len(alphabet))[:cells]
    else:
        outer = field.group
        if field.string and table.totals[field.scope] <= table.totals[field.string.scope]:
            outer = field.string.group
        for start, stop in table.spans(field.scope, outer):
            places += make(dice, stop - start, len(alphabet))

    are_many = len(places) > _MANY_LETTERS and not field.length
    if are_many and min(alphabet) >= 0 and max(alphabet) < 256:
        return list(bytes(places).translate(bytes(alphabet).ljust(256)))
    return [alphabet[place] for place in places]


def _source_spans(field: Field, source: Field, table: Table) -> list[tuple[int, int, int]]:
    """Returns (count, start, stop) for each test: `count` rows copy from source[start:stop].

    Rows whose test has none of the source copy from all of it.
    """
    if source.scope is field.scope:
        outer = field.group
    else:
        outer = field.scope
    while outer not in source.scope.chain:
        outer = outer.chain[-2]
    if table.totals[outer] == 1:
        return [(table.totals[field.scope], 0, table.totals[source.scope])]

    spans, theirs = [], table.spans(source.scope, outer)
    for (first, end), (start, stop) in zip(table.spans(field.scope, outer), theirs, strict=True):
        if start == stop:
            start, stop = 0, table.totals[source.scope]
        if first < end:
            spans.append((end - first, start, stop))
    return spans


def _shuffled(edges: list[Edge], n: int, dice: Dice, turn: bool) -> list[Edge]:
    """Returns the edges relabelled and reordered. Half of the time, 1 and n keep their labels."""
    keeps_ends = dice.random() < 0.5 and n > 1
    first, last = 1, n
    if keeps_ends:
        first, last = 2, n - 1
    inner = dice.permuted(range(first, last + 1))
    # Arrays fit the processor's cache, where a list's numbers would lie all over the memory.
    label = array("l", range(first))
    label.extend(inner)
    label.append(n)  # Read only if the ends are kept.

    ends = array("l", [label[end] for edge in edges for end in edge])
    random = dice.random
    return [
        (ends[at + 1], ends[at]) if turn and random() < 0.5 else (ends[at], ends[at + 1])
        for at in dice.permuted(range(0, len(ends), 2))
    ]
