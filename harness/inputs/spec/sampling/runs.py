"""Proposes queries in runs of one kind, where later runs reuse the values of the first.

Nothing in a spec says which kind adds and which removes. But if the first run adds, the others name
only what it has added, and each at most once. So "remove only what is there" holds by construction:

    add 5, add 8, add 3, remove 3, remove 8
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, repeat

from harness.inputs.dice import Dice, simplest
from harness.inputs.spec.model import Field, Kind, Scope
from harness.inputs.spec.sampling.proposer import Graph, Proposer
from harness.inputs.spec.sampling.recipe import Runs
from harness.inputs.spec.sampling.roles import AnnotatedPlan, row_scope
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Table, Values

_Query = tuple[int | str, int]
"""A (kind, item number) pair. Queries on one item have the same values."""


class RunSampler:
    """A `Proposer` that puts one list of queries in runs. `inner` proposes each item's values."""

    def __init__(self, inner: Proposer, plan: AnnotatedPlan, kind_step: Step, runs: Runs) -> None:
        """`kind_step` makes the column that says each query's kind."""
        self.dice = inner.dice
        self._inner, self._kind_step, self._runs = inner, kind_step, runs
        self._scope = row_scope(kind_step.field)
        self._leaders = _leaders(plan, kind_step)
        self._queries: list[_Query] = []
        self._values: dict[Hashable, dict[int, object]] = {}
        """For each leading field, the value that each item has been given."""

    def values(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        if step is self._kind_step:
            return [kind for kind, _ in self._all_queries(table)]
        column = self._inner.values(step, table, low, high)
        if step.field not in self._leaders:
            return column
        value_of_item = self._values.setdefault(self._leaders[step.field], {})
        items = self._items(step.field.scope, table)
        if self._runs.variety is None and step.field.kind is Kind.NUMBER:
            _give_distinct_values(value_of_item, items, column, step)
        # An item keeps the first value that was proposed for it.
        return list(map(value_of_item.setdefault, items, column))

    def strings(self, step: Step, table: Table, from_letters: Column | None) -> Column:
        if step is self._kind_step:
            return [kind for kind, _ in self._all_queries(table)]
        strings = self._inner.strings(step, table, from_letters)
        if step.field not in self._leaders:
            return strings
        # A sum may have changed a length, and a string of another length would break it again.
        leader, items = self._leaders[step.field], self._items(step.field.scope, table)
        return [
            self._values.setdefault((leader, len(text)), {}).setdefault(item, text)
            for item, text in zip(items, strings, strict=True)
        ]

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        graphs = self._inner.graphs(pair, table, sizes)
        if pair.tail not in self._leaders or pair.is_graph:
            return graphs
        value_of_item = self._values.setdefault((self._leaders[pair.tail], pair.count), {})
        items, in_runs = iter(self._items(pair.tail.scope, table)), []
        for graph, (_, rows) in zip(graphs, sizes, strict=True):
            edges: Column = list(
                map(value_of_item.setdefault, list(islice(items, rows)), graph.edges)
            )
            in_runs.append(Graph(edges))
        return in_runs

    def _all_queries(self, table: Table) -> list[_Query]:
        """Returns the query of each row of the list, which it draws on first use."""
        if not self._queries:
            for start, stop in table.spans(self._scope, self._scope.outer):
                # Each test numbers its items from its first row, so no two tests share one.
                queries = _in_runs(self._runs, self.dice, stop - start, first_item=start)
                self._queries += islice(queries, stop - start)
        return self._queries

    def _items(self, scope: Scope, table: Table) -> list[int]:
        """Returns the item of each row of the list, or of one of its branches."""
        queries = self._all_queries(table)
        if scope is self._scope:
            return [item for _, item in queries]
        return [queries[row][1] for row in table.owners(scope, self._scope)]


def _in_runs(runs: Runs, dice: Dice, count: int, first_item: int) -> Iterator[_Query]:
    """Yields endless rounds of queries: a run of the first kind, then runs of the others."""
    first, *others = runs.kinds
    length = min(count, 1 + int(runs.share * count))
    while True:
        if runs.variety is None:
            items = list(range(first_item, first_item + length))
            first_item += length
        else:
            places = runs.shape.make(dice, length, min(runs.variety, count))
            items = [first_item + place for place in places]
        yield from zip(repeat(first), items)

        dice.shuffle(others)
        if dice.random() < 0.5:
            items.reverse()
        if runs.never_empties:
            yield from _runs_sharing_items(others, items)
        else:
            yield from _runs_over_same_items(others, items, dice)


def _runs_sharing_items(kinds: Sequence[int | str], items: list[int]) -> Iterator[_Query]:
    """Yields runs that share all the items but one. Each kind has two, so each follows each."""
    turns = [*kinds, *kinds]
    item_count = len(items) - 1  # One is left alone, so that removing never empties the collection.
    for turn, kind in enumerate(turns):
        start, stop = item_count * turn // len(turns), item_count * (turn + 1) // len(turns)
        yield from zip(repeat(kind), items[start:stop])


def _runs_over_same_items(
    kinds: Sequence[int | str], items: list[int], dice: Dice
) -> Iterator[_Query]:
    """Yields a run of each kind, over the items of the run before it or a prefix of them."""
    for kind in kinds:
        if dice.random() < 0.4:
            items = items[: dice.between(1, len(items))]
        yield from zip(repeat(kind), items)


def _leaders(plan: AnnotatedPlan, kind_step: Step) -> dict[Field, Field]:
    """Maps each field of a query to the first that stands for the same thing in any kind of query.

    That is one with the same bounds, and with the same name or else the same place in its line.
    """
    scope = row_scope(kind_step.field)
    kind_field = kind_step.field.string or kind_step.field
    leaders: dict[Field, Field] = {}
    by_name: dict[Hashable, Field] = {}
    by_place: dict[Hashable, Field] = {}
    earlier: list[Hashable] = []
    for field in plan.model.fields:
        if field.scope.repeat is not scope or (field.string or field) is kind_field:
            continue
        step = plan.step_of(field)
        values = field.kind, field.pattern, field.decimals, step.least, step.most
        place = earlier.count((field.scope, values))
        earlier.append((field.scope, values))
        in_that_place = by_place.setdefault((values, place), field)
        leaders[field] = by_name.setdefault((values, field.name), in_that_place)
    return leaders


def _give_distinct_values(
    value_of_item: dict[int, object], items: list[int], column: Column, step: Step
) -> None:
    """Gives each new item its proposed value or, if that is taken, the next free one."""
    taken, spare = set(value_of_item.values()), simplest(step.least, step.most)
    for item, value in zip(items, column, strict=True):
        if item in value_of_item:
            continue
        while spare in taken:
            spare += 1
        if value in taken and spare <= step.most:
            value_of_item[item] = spare
        else:
            value_of_item[item] = value
        taken.add(value_of_item[item])
