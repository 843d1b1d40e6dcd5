"""The style of the largest cases: sizes at their bounds, and each kind of column in one shape."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from harness.inputs.dice import Dice
from harness.inputs.shapes import GRAPHS, RANGES, graphs, letters, numbers
from harness.inputs.shapes.catalogue import Shape, Trait
from harness.inputs.shapes.graphs import MakeEdges, MakeWeighted
from harness.inputs.shapes.letters import MakeGrid, MakeString
from harness.inputs.shapes.numbers import MakeNumbers
from harness.inputs.spec.evaluation import patterns_of
from harness.inputs.spec.model import Field, Kind, Scope
from harness.inputs.spec.sampling import styles
from harness.inputs.spec.sampling.edges import Edge
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.strings import Sampler
from harness.inputs.spec.sampling.styles import Graph
from harness.inputs.spec.solving.steps import Pair, Step
from harness.inputs.spec.table import Column, Rows, Table, Values

Sizes = Mapping[Field, tuple[int, int]]
"""The value wished for on the first row, and on the others. Without one, a size is at its most."""


class NearRows(NamedTuple):
    """How the rows of a table lie near those of its twin: which ones, and how far away at most."""

    which: MakeNumbers
    reach: int


class Recipe(NamedTuple):
    """One largest case. What it leaves open is decided by the seed."""

    sizes: Sizes
    values: Shape[MakeNumbers] | None = None
    only: Mapping[Field, MakeNumbers] = {}
    """Shapes for single fields."""
    strings: MakeString | None = None
    grid: MakeGrid | None = None
    kinds: MakeString | None = None
    """For the kinds of queries."""
    edges: Shape[MakeEdges] | None = None
    weighted: MakeWeighted | None = None
    ranges: Shape[MakeEdges] | None = None
    subject: Pair | None = None
    """The pair that `edges` and `weighted` are for."""
    in_order: bool = False
    near: Mapping[Scope, NearRows] = {}


class Named(NamedTuple):
    """A recipe, with what `gen --list` says of it. Lower ranks are tried first."""

    rank: int
    name: str
    description: str
    recipe: Recipe
    is_offered: bool = True
    """False if it means nothing for this spec, or repeats another. It then has to be named."""


class Largest:
    """Wishes for one case."""

    def __init__(
        self, plan: AnnotatedPlan, dice: Dice, recipe: Recipe, weight: Step | None = None
    ) -> None:
        self._plan = plan
        self.dice = dice
        self._recipe = recipe
        self._weight = weight
        self._weights: Column = []
        self._scalars = 0
        self._twin_rows: dict[tuple[Scope, Scope], list[int]] = {}

    def wishes(self, step: Step, table: Table, low: Values, high: Values) -> Column:
        field, dice, recipe = step.field, self.dice, self._recipe
        rows = table.totals[field.scope]
        if step.is_size:
            first, others = recipe.sizes.get(field, (step.most, step.most))
            return [first] + [others] * (rows - 1)
        if step is self._weight and len(self._weights) == rows:
            return self._weights
        if self._plan.role(step).is_pick and field not in recipe.only:
            return self._picks(step, table)
        twin = self._plan.role(step).twin
        if twin and field.scope in recipe.near and (near := self._near(step, twin, table)):
            return near
        make = recipe.only.get(field) or self._shape_of(step)
        if step.by_row:
            return self._between_rows(make, Rows(table, field.scope), low, high)
        if rows == 1 and not field.scope.repeat.parent:
            self._scalars += 1
            return [make(dice, 2, low, max(low, high))[1 - self._scalars % 2]]
        if self._plan.role(step).is_grid and recipe.grid:
            places = styles.cells(field, table, dice, recipe.grid, 2)
            return [step.most if place else step.least for place in places]
        return styles.list_by_list(step, table, low, high, partial(make, dice))

    def _near(self, step: Step, twin: Field, table: Table) -> Column:
        field, dice = step.field, self.dice
        which, reach = self._recipe.near[field.scope]
        if (key := (field.scope, twin.scope)) not in self._twin_rows:
            self._twin_rows[key] = styles.twin_rows(field, twin, table, partial(which, dice))
        return styles.near(table.columns[twin], self._twin_rows[key], reach, dice)

    def _shape_of(self, step: Step) -> MakeNumbers:
        dice, values, scope = self.dice, self._recipe.values, step.field.scope
        is_single = scope is step.field.group or scope.is_tests
        if is_single and self._plan.role(step).indexes and self._recipe.subject:
            return numbers.alternating if scope.is_tests else _from_first_to_last
        if values and values.rank == 0:
            return values.make
        if is_single:
            if values and Trait.SCALAR in values.traits:
                return values.make
            middle = (
                (_half, numbers.uniform)
                if self._plan.role(step).indexes
                else (numbers.greatest, numbers.uniform)
            )
            return dice.choice((*middle, middle[0]))
        if values and (not self._plan.role(step).indexes or step.is_distinct or not step.by_row):
            return values.make
        return dice.choice((numbers.uniform,) * 3 + (numbers.near_greatest,))

    def _between_rows(self, make: MakeNumbers, rows: Rows, low: Values, high: Values) -> Column:
        """The shape says how far along its own range each row is."""
        lows, highs = rows.listed(low), rows.listed(high)
        widest = max(1, *(most - least for least, most in zip(lows, highs, strict=True)))
        places = make(self.dice, len(rows), 0, widest)
        return [
            a + (b - a + 1) * at // (widest + 1)
            for a, b, at in zip(lows, highs, places, strict=True)
        ]

    def _picks(self, step: Step, table: Table) -> Column:
        field, dice, recipe, alphabet = step.field, self.dice, self._recipe, styles.options(step)
        is_kind = field.kind is Kind.CHOICE or self._plan.role(step).is_a_kind
        extreme = recipe.values and recipe.values.make in (numbers.least, numbers.greatest)
        if extreme and recipe.values and not is_kind:
            places = recipe.values.make(dice, table.totals[field.scope], 0, len(alphabet) - 1)
        elif self._plan.role(step).is_grid:
            places = styles.cells(field, table, dice, recipe.grid or letters.noise, len(alphabet))
        else:
            make = (recipe.kinds if is_kind else recipe.strings) or letters.uniform
            places = styles.words(field, table, dice, make, len(alphabet))
        return styles.picked(alphabet, places)

    def graphs(self, pair: Pair, table: Table, sizes: Sequence[tuple[int, int]]) -> list[Graph]:
        return [self._graph(pair, n, m) for n, m in sizes]

    def _graph(self, pair: Pair, n: int, m: int) -> Graph:
        dice, recipe = self.dice, self._recipe
        used = n if pair.is_graph else min(n, 2 * m + 1)
        if pair is recipe.subject and recipe.weighted and self._weight:
            return Graph(self._weighted(recipe.weighted, self._weight.most, used, m))
        shape = recipe.edges if pair is recipe.subject else None
        if not shape and not pair.is_graph:
            if recipe.edges and Trait.IN_ORDER in recipe.edges.traits:
                return Graph(graphs.whole(dice, min(n, self._joined(m)), m))
            usual = ("random-ranges", "widest") if "ascending" in pair.kinds else ("random-ranges",)
            return Graph((recipe.ranges or RANGES.shapes[dice.choice(usual)]).make(dice, n, m))
        usual = ("random-tree", "deep-tree") if m == n - 1 else ("random-edges",)
        shape = shape or GRAPHS.shapes[dice.choice(usual)]
        edges = shape.make(dice, used, m)
        is_mixed = shape.make is graphs.random_edges
        if not is_mixed and not recipe.in_order and Trait.IN_ORDER not in shape.traits:
            edges = styles.shuffled(edges[:m], used, dice, turn="tree" in pair.kinds)
        return Graph(edges, Trait.TREE in shape.traits)

    @staticmethod
    def _joined(queries: int) -> int:
        """A vertex that a chain as long as the list of queries reaches."""
        return queries // 2 + 1

    def _weighted(self, make: MakeWeighted, heaviest: int, n: int, m: int) -> list[Edge]:
        edges = make(self.dice, n, m, heaviest)[:m]
        self._weights += [weight for _, _, weight in edges] + [heaviest] * (m - len(edges))
        return [(a, b) for a, b, _ in edges]

    def strings(self, step: Step, table: Table, spelled: Column | None) -> Column:
        field, values = step.field, self._recipe.values
        assert field.length
        if spelled is not None:
            return spelled
        plain = self._recipe.strings or (values and values.make is not numbers.uniform)
        sampler = Sampler(
            self.dice, self.dice.between(1, 2) if plain else 100, self.dice.random() < 0.5
        )
        lengths = (
            [-1] * table.totals[field.scope]
            if self._plan.role(step).is_a_word
            else table.columns[field.length]
        )
        return list(map(sampler.sample, patterns_of(field, table), lengths))


def _half(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [(low + high) // 2] * count


def _from_first_to_last(dice: Dice, count: int, low: int, high: int) -> list[int]:
    return [low, high]
