"""A spec's view of an input, for the shrinker."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from harness.inputs.dice import Dice
from harness.inputs.mutation.values import changed_values
from harness.inputs.sets import set_of
from harness.inputs.shrinking.reduction import Reduction, size_of, tries_for
from harness.inputs.shrinking.searches import Attempt
from harness.inputs.shrinking.shrinker import delete, flatten, lower
from harness.inputs.spec.editing.cutting import Cut
from harness.inputs.spec.editing.kept import Kept, plainest
from harness.inputs.spec.editing.structure import SpecStructure
from harness.inputs.spec.expressions.patterns import matches
from harness.inputs.spec.model import Field, Kind
from harness.inputs.spec.sampling.generator import Generator
from harness.inputs.spec.sampling.proposer import Proposer
from harness.inputs.spec.sampling.sampler import Sampler
from harness.inputs.spec.sampling.small_recipes import Scale, small_recipe
from harness.inputs.spec.solving.steps import Step, Stuck
from harness.inputs.spec.table import Column, Table
from harness.inputs.view import Items, Number, Pass

_LONG = 200
"""A list that stays longer than this is needed for its length, not for single values."""
_SHORT_BYTES = 200
"""Up to this length, dropping tests first saves little and may end in a local minimum."""
_MOST_TO_CUT = 1 << 22
_DIGITS = frozenset("0123456789")
_LONGEST_NUMERAL = 19


class SpecView:
    """Every edit is mended by the builder, so a candidate is valid by the spec."""

    def __init__(self, generator: Generator, reduction: Reduction, table: Table) -> None:
        self.reduction = reduction
        self._generator, self._plan = generator, generator.plan
        self._table = table
        numeric = [step for step in self._plan.steps if step.field.kind is not Kind.TEXT]
        self._sizes = [step for step in numeric if step.is_size]
        self._values = [step for step in numeric if not step.is_size]
        self._rank = self._ranked(table, reduction.best)

    def _ranked(self, table: Table, data: bytes) -> tuple[int, int, int, int, bytes]:
        """Fewer words are simpler; then smaller sizes; then values nearer to the plainest."""
        sizes = sum(sum(table.columns[step.field]) for step in self._sizes)
        distance = 0
        for step in self._values:
            goal, column = plainest(step), table.columns[step.field]
            distance += sum(2 * abs(value - goal) + (value < goal) for value in column)
        return size_of(data)[0], sizes, len(data), distance, data

    def _try_proposal(self, proposer: Proposer, shorter: bool = False) -> Attempt:
        try:
            table, data = self._generator.built(proposer)
        except Stuck:
            self.reduction.spend(bytes=len(self.reduction.best))
            return None
        return self._try_built(table, data, shorter)

    def _try_built(self, table: Table, data: bytes, shorter: bool = False) -> Attempt:
        rank = self._ranked(table, data)
        if rank[:2] >= self._rank[:2] if shorter else rank >= self._rank:
            self.reduction.spend(candidates=0, bytes=len(data))
            return None
        if outcome := self.reduction.attempt(data):
            self._table, self._rank = table, rank
        return outcome

    def _try(self, table: Table, shorter: bool = False) -> Attempt:
        return self._try_proposal(Kept(table, Dice(0)), shorter)

    def _try_columns(self, columns: Mapping[Field, Column]) -> Attempt:
        table = self._table.copy()
        table.columns.update(columns)
        if table.columns == self._table.columns:
            return None
        return self._try(table)

    def start(self, dice: random.Random) -> None:
        """Tries the least input, drops the tests that pass, and cuts each long list to a prefix."""
        if self._try(Table(self._plan.model.root)):
            return
        if len(self.reduction.best) > _SHORT_BYTES:
            delete(self._tests())
        for step in self._sizes:
            if len(column := self._table.columns[step.field]) == 1 and column[0] > _LONG:
                lower([Number(column[0], step.least, partial(self._keep_start, step), exact=False)])

    def shortening_passes(self) -> Sequence[Pass]:
        edits: list[Callable[[], object]] = [
            self._drop_unmentioned,
            lambda: delete(self._lists(merge=True)),
            lambda: delete(self._lists(merge=False)),
            lambda: flatten(self._columns(self._values)),
            self._use_ranks,
            lambda: lower(self._singles(self._sizes)),
            lambda: lower(self._numbers(exact=False)),
        ]
        return [partial(self._shortens, edit) for edit in edits]

    def _shortens(self, edit: Callable[[], object]) -> bool:
        """Whether the edit gains anything. Shorter numbers count, as they may allow deletions."""
        before = self._rank[:3]
        edit()
        return self._rank[:3] < before

    def _rows(self, step: Step) -> Iterator[int]:
        row = 0
        while row < len(self._table.columns[step.field]) <= _LONG * 10:
            yield row
            row += 1

    def _value(self, step: Step, row: int) -> int:
        column = self._table.columns[step.field]
        if row < len(column):
            return int(column[row])
        return 0

    def _tests(self) -> Iterator[Items]:
        """Each outermost repeat whose rows are tests, or hold lists of their own as tests do."""
        root, scopes = self._plan.model.root, self._plan.model.scopes
        holders = {scope.parent for scope in scopes if not scope.is_branch}
        for scope in scopes:
            if scope.parent is root and scope.count and (scope.is_tests or scope in holders):
                for step in self._sizes:
                    if step.field is scope.count.field and self._value(step, 0) < _MOST_TO_CUT:
                        length = partial(self._value, step, 0)
                        yield Items(length, partial(self._delete, step, 0, True))

    def lists(self) -> Iterator[Items]:
        return self._lists(merge=True)

    def _lists(self, merge: bool) -> Iterator[Items]:
        for step in self._sizes:
            if merge or any(self._plan.role(other).indexes is step.field for other in self._values):
                for row in self._rows(step):
                    if step.least < self._value(step, row) < _MOST_TO_CUT:
                        length = partial(self._value, step, row)
                        yield Items(length, partial(self._delete, step, row, merge))

    def _delete(self, step: Step, row: int, merge: bool, start: int, stop: int) -> Attempt:
        length = self._value(step, row)
        if length > _LONG and (stop - start) * 32 < length:
            return None
        stop = min(stop, start + length - step.least)
        return self._keep(step, row, [*range(start), *range(stop, length)], merge)

    def _keep(self, step: Step, row: int, kept: Sequence[int], merge: bool) -> Attempt:
        if len(kept) >= self._value(step, row):
            return None
        return self._try(Cut(self._plan, self._table, step.field, row).keeping(kept, merge))

    def _keep_start(self, step: Step, length: int) -> Attempt:
        if self._value(step, 0) >= _MOST_TO_CUT:
            return self._set(step, 0, length)
        return self._keep(step, 0, range(length), merge=True)

    def _drop_unmentioned(self) -> None:
        for step in self._sizes:
            if any(self._plan.role(other).indexes is step.field for other in self._values):
                for row in self._rows(step):
                    if self._value(step, row) < _MOST_TO_CUT:
                        used = Cut(self._plan, self._table, step.field, row).mentioned()
                        ends = sorted({0, *used, self._value(step, row) - 1})
                        _ = self._keep(step, row, used, True) or self._keep(step, row, ends, True)

    def _columns(self, steps: Sequence[Step]) -> Iterator[Items]:
        for step in steps:
            if self._length(step) > 3 and not step.pair:
                yield Items(partial(self._count_to_flatten, step), partial(self._flatten, step))

    def _length(self, step: Step) -> int:
        return len(self._table.columns[step.field])

    def _rows_to_flatten(self, step: Step) -> Sequence[int]:
        """All rows; in a long column only those not yet plain, so that halving makes progress."""
        column, plain = self._table.columns[step.field], plainest(step)
        if len(column) <= _LONG:
            return range(len(column))
        return [row for row, value in enumerate(column) if value != plain]

    def _count_to_flatten(self, step: Step) -> int:
        return len(self._rows_to_flatten(step))

    def _flatten(self, step: Step, start: int, stop: int) -> Attempt:
        column, rows = list(self._table.columns[step.field]), self._rows_to_flatten(step)
        if len(column) > _LONG and (stop - start) * 8 < len(rows):
            return None
        plain = plainest(step)
        for row in rows[start:stop]:
            column[row] = plain
        return self._try_columns({step.field: column})

    def _groups(self) -> list[list[Step]]:
        """Groups of columns that a program may compare: all the numbers, and then each name."""
        free = [
            s
            for s in self._values
            if s.field.kind is Kind.NUMBER and not self._plan.role(s).indexes
        ]
        free = [
            step
            for step in free
            if self._table.columns[step.field] and not self._plan.role(step).is_pick
        ]
        alike = [step for step in free if step.field.decimals == free[0].field.decimals]
        return [alike] * (len(alike) > 1) + [[step] for step in free]

    def _all(self, steps: Sequence[Step]) -> list[int]:
        return [value for step in steps for value in self._table.columns[step.field]]

    def _mapped(self, steps: Sequence[Step], change: Callable[[int], int]) -> Attempt:
        columns = self._table.columns
        return self._try_columns({s.field: list(map(change, columns[s.field])) for s in steps})

    def _use_ranks(self) -> None:
        """Replaces values by their ranks, as often only their order and signs matter."""
        for steps in self._groups():
            values, unit = sorted(set_of(self._all(steps))), 10 ** steps[0].field.decimals
            base, below = min(map(plainest, steps)), sum(value < 0 for value in values)
            rising = {value: base + unit * at for at, value in enumerate(values)}
            if not self._mapped(steps, rising.__getitem__):
                skip = 0 not in values
                signed = {v: unit * (at - below + (skip and v > 0)) for at, v in enumerate(values)}
                self._mapped(steps, signed.__getitem__)
            self._mapped(steps, {v: v - v % unit for v in self._all(steps)}.__getitem__)

    def simplify_letters(self) -> None:
        """The letters are renamed to the first of the alphabet, in the order that they come."""
        letters = [step for step in self._values if step.field.kind is Kind.LETTER]
        for alphabet in dict.fromkeys(step.domain for step in letters):
            steps = [step for step in letters if step.domain == alphabet]
            renamed = dict(zip(dict.fromkeys(self._all(steps)), alphabet, strict=False))
            self._mapped(steps, renamed.__getitem__)
        for step in self._plan.steps:
            field = step.field
            if field.pattern and not field.letters and not field.pattern_counts:
                for letter in sorted(set("".join(self._table.columns[field]))):
                    for plainer in (c for c in field.pattern.alphabet if c < letter):
                        strings = [s.replace(letter, plainer) for s in self._table.columns[field]]
                        if all(matches(field.pattern, text) for text in set(strings)):
                            self._try_columns({field: strings})
                            break

    def numbers(self) -> Iterator[Number]:
        return self._numbers(exact=True)

    def _numbers(self, exact: bool) -> Iterator[Number]:
        for steps in self._groups():
            goal = min(map(plainest, steps))
            if len(values := self._all(steps)) > 1 and min(values) > goal:
                yield Number(min(values), goal, partial(self._shift, steps), exact)
            if len(values := self._all(steps)) > 1 and (top := max(map(abs, values))) > 9:
                yield Number(top, 1, partial(self._scale, steps), exact=False)
            kinds = set_of(self._all(steps))
            for value in sorted(kinds, key=abs) if len(kinds) < 20 else ():
                if value != goal and self._all(steps).count(value) > 1:
                    yield Number(value, goal, partial(self._rename, steps, [value]), exact)
        yield from self._singles(self._values, exact)
        yield from self._numerals(exact)

    def _numerals(self, exact: bool) -> Iterator[Number]:
        """Strings of digits, once they are short, as the numbers that they spell."""
        for step in self._plan.steps:
            pattern = step.field.pattern
            if step.field.kind is Kind.TEXT and pattern and set(pattern.alphabet) >= _DIGITS:
                for row in self._rows(step):
                    text = self._table.columns[step.field][row]
                    if len(text) <= _LONGEST_NUMERAL and text and set(text) <= _DIGITS:
                        yield Number(int(text), 0, partial(self._spell, step, row), exact)

    def _spell(self, step: Step, row: int, value: int) -> Attempt:
        """Its length and its letters follow when the input is read back."""
        table = self._table.copy()
        column = table.columns[step.field] = list(table.columns[step.field])
        if row >= len(column):
            return None
        column[row] = str(value)
        if (data := self._generator.valid(table)) is None:
            self.reduction.spend(bytes=len(self.reduction.best))
            return None
        return self._try_built(*self._generator.read(data))

    def _shift(self, steps: Sequence[Step], least: int) -> Attempt:
        distance = min(self._all(steps), default=0) - least
        return self._mapped(steps, lambda value: value - distance)

    def _scale(self, steps: Sequence[Step], top: int) -> Attempt:
        old = max(map(abs, self._all(steps)), default=0) or 1
        return self._mapped(steps, lambda value: (2 * value * top + old) // (2 * old))

    def _rename(self, steps: Sequence[Step], current: list[int], new: int) -> Attempt:
        if outcome := self._mapped(steps, lambda value: new if value == current[0] else value):
            current[0] = new
        return outcome

    def _singles(self, steps: Sequence[Step], exact: bool = True) -> Iterator[Number]:
        for step in steps:
            for row in self._rows(step):
                value, goal = self._value(step, row), plainest(step)
                if value != goal and self._length(step) <= _LONG:
                    is_exact = exact or abs(value - goal) < 100
                    yield Number(value, goal, partial(self._set, step, row), is_exact)

    def _set(self, step: Step, row: int, value: int) -> Attempt:
        column = list(self._table.columns[step.field])
        if row >= len(column):
            return None
        if step.is_distinct and value in column:
            column[column.index(value)] = column[row]
        column[row] = value
        return self._try_columns({step.field: column})

    def find_shorter(self, dice: random.Random) -> bool:
        """Deletes something and changes something else, or else starts afresh at a smaller size."""
        own = Dice(dice.getrandbits(64))
        cuttable = [
            (step, row)
            for step in self._sizes
            for row in self._rows(step)
            if step.least < self._value(step, row) <= _LONG
        ]
        if not cuttable or self._rank[0] > 2 * _LONG:
            return False
        largest = max(self._value(*place) for place in cuttable)
        for tried in range(tries_for(self.reduction.best)):
            if tried % 2:
                scale = Scale(own.between(1, largest), own.choice((2, 5, 20, None)), tried % 8 == 1)
                sampler = Sampler(small_recipe(self._plan, own, scale), own)
                found = self._try_proposal(sampler, shorter=True)
            else:
                found = self._try(self._cut_and_changed(*own.choice(cuttable), own), shorter=True)
            if found:
                return True
        return False

    def _cut_and_changed(self, step: Step, row: int, dice: Dice) -> Table:
        length = self._value(step, row)
        start = dice.between(0, length - 1)
        kept = [*range(start), *range(start + dice.log_scale(1, 2), length)]
        table = Cut(self._plan, self._table, step.field, row).keeping(kept, dice.random() < 0.7)
        if dice.random() < 0.4 and (groups := self._groups()):
            # What is left makes up for what is gone, as when a sum must stay large.
            chosen = dice.choice(groups[-1:] + [steps for steps in groups if len(steps) == 1])[0]
            old, column = self._table.columns[chosen.field], list(table.columns[chosen.field])
            if column and dice.random() < 0.6:
                column[min(len(column), max(1, start)) - 1] += sum(old) - sum(column)
            else:
                column = [dice.choice((chosen.least, chosen.most))] * len(column)
            table.columns[chosen.field] = column
            return table
        structure = SpecStructure(self._plan, table, dice)
        return structure.edited(changed_values(structure, dice))
