"""The mutators' `Structure` of an input that has a spec: its columns and counts."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from harness.inputs import view
from harness.inputs.description import Part
from harness.inputs.dice import Dice
from harness.inputs.mutation.lists import Join
from harness.inputs.mutation.patterns import repeated
from harness.inputs.spec.editing import rows
from harness.inputs.spec.editing.cutting import Cut, linear_count
from harness.inputs.spec.expressions.evaluation import patterns_of
from harness.inputs.spec.model import Kind, Scope
from harness.inputs.spec.numerals import show_number
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.strings import ANY_LENGTH, StringSampler
from harness.inputs.spec.solving.steps import Step
from harness.inputs.spec.table import Table
from harness.inputs.view import Changes, Column, Extend

_NEW_WORDS = 2
"""How many fresh strings a column offers to mutations, beside one that it has."""


class SpecStructure:
    """A `Lists` structure whose places are fields. Its candidates are unrepaired tables."""

    def __init__(self, plan: AnnotatedPlan, table: Table, dice: Dice) -> None:
        self._plan = plan
        self._table = table
        self._dice = dice
        # A string with a plain pattern is edited through the field of its letters.
        self._steps = [s for s in plan.steps if table.columns[s.field] and not s.field.letters]

    @cached_property
    def columns(self) -> list[Column]:
        return [self._column(step) for step in self._steps if not step.is_size]

    @cached_property
    def counts(self) -> list[Column]:
        sizes = [step for step in self._steps if step.is_size and step.least < step.most]
        return [self._column(step) for step in sizes]

    @cached_property
    def pairs(self) -> list[view.Pair]:
        columns = {column.place: column for column in self.columns}
        found = []
        for pair in self._plan.pairs:
            if pair.tail in columns and pair.head in columns:
                is_tree = "tree" in pair.properties and self._table.totals[pair.tail.group] == 1
                ends = columns[pair.tail], columns[pair.head]
                found.append(view.Pair(*ends, pair.first, pair.is_graph, is_tree))
        return found

    def edited(self, changes: Changes) -> Table:
        table = self._table.copy()
        for column, values in changes.items():
            field = column.place
            table.columns[field] = list(values)
            if field.length:
                table.columns[field.length] = list(map(len, values))
        return table

    def resized(self, changes: Changes, extend: Extend) -> Table:
        """Sets new counts. `extend` fills a plain list, and the builder repeats other rows."""
        table = self.edited(changes)
        parents = {scope.parent for scope in self._plan.model.scopes}
        for scope in self._plan.model.scopes:
            if scope in parents or len(table.counts[scope]) != 1 or not table.totals[scope]:
                continue
            for count, values in changes.items():
                if len(values) != 1:
                    continue
                if linear := linear_count(scope, count.place):
                    slope, shift = linear
                    _extend_rows(table, scope, max(0, slope * values[0] + shift), extend)
        return table

    def grown(self, count: Column, lengths: Sequence[int]) -> Table:
        """Sets greater counts, which the builder fills by repeating rows."""
        return self.edited({count: lengths})

    def without(self, count: Column, row: int, gone: range) -> Table:
        kept = [*range(gone.start), *range(gone.stop, count.values[row])]
        return Cut(self._plan, self._table, count.place, row).keeping(kept, merge=True)

    def listed_by(self, count: Column) -> list[Column]:
        """Returns the columns whose length depends on a count."""
        scopes = set(rows.counted_scopes(self._plan.model, [count.place]))
        return [column for column in self.columns if scopes.intersection(column.place.scope.chain)]

    def labelled_by(self, column: Column) -> Column | None:
        """Returns the count of the items that a column's values are indexes of, if any."""
        size = self._plan.role(self._plan.step_of(column.place)).indexes
        return next((count for count in self.counts if count.place is size), None)

    def rearranged(self, count: Column, row: int, picks: Sequence[int]) -> "SpecStructure":
        table = rows.rearranged(self._plan.model, self._table, count.place, row, picks)
        return SpecStructure(self._plan, table, self._dice)

    def joined(self, parts: Sequence["SpecStructure"], join: Join) -> Table:
        tables = [part._table for part in parts]
        names = [step.field for step in self._plan.steps if join.renames and self._is_a_name(step)]
        return rows.joined(self._plan.model, self.edited(join.changes), tables, join, names)

    def parts(self) -> Iterator[Part]:
        """Yields the parts of the input to describe, in the order of the layout."""
        pairs = {pair.tail.place: pair for pair in self.pairs if len(pair.tail.values) > 2}
        for field in self._plan.model.fields:
            values = self._table.columns[field]
            if not values or field.string or field.kind is Kind.CHOICE:
                continue
            pair = self._plan.step_of(field).pair
            if pair and pair.is_graph and pair.tail in pairs:
                if field is pair.tail:
                    yield Part(f"{pair.tail.name} {pair.head.name}", pairs[field])
                continue
            if len(values) == 1:
                label = f"{field.name} ="
            else:
                label = field.name
            yield Part(label, Column(field, values), partial(show_number, decimals=field.decimals))

    def _is_a_name(self, step: Step) -> bool:
        """Whether it is a string that could be longer, and is not a keyword."""
        field = step.field
        return field.kind is Kind.TEXT and not field.width and not self._plan.role(step).is_keyword

    def _column(self, step: Step) -> Column:
        field, columns = step.field, self._table.columns
        values = columns[field]
        if field.kind is Kind.TEXT:
            return Column(field, values, domain=self._words(step), table=field.scope)
        high = step.most
        if self._plan.role(step).indexes and not step.is_size:
            # A value that points into a list has no use for more than the others reach.
            high = min(high, max(values) + 2)
        relatives = [columns[other] for other in self._plan.role(step).relatives if columns[other]]
        return Column(
            field,
            values,
            step.least,
            high,
            step.domain,
            field.scope,
            relatives,
            counts_tests=self._plan.role(step).counts_tests,
        )

    def _words(self, step: Step) -> list[str]:
        """Returns a few strings that a field could have: one that it has, and new ones."""
        dice, strings = self._dice, self._table.columns[step.field]
        patterns = patterns_of(step.field, self._table)
        words = [dice.choice(strings)]
        for row in dice.many(_NEW_WORDS, 0, len(strings) - 1):
            sampler = StringSampler(dice, variety=dice.choice((1, 2, 100)), from_first=False)
            if self._plan.role(step).is_keyword:
                length = ANY_LENGTH
            else:
                length = len(strings[row])
            words.append(sampler.sample(patterns[row], length))
        return words


def _extend_rows(table: Table, scope: Scope, length: int, extend: Extend) -> None:
    for field, values in table.columns.items():
        if field.scope is scope and field.kind is Kind.NUMBER:
            table.columns[field] = extend(values, length)
        elif field.scope is scope:
            table.columns[field] = repeated(values, length)
    table.open(scope, [length])
