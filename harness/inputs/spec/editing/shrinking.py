"""The shrinker's `View` of an input that has a spec."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from harness.inputs.dice import Dice
from harness.inputs.mutation.values import changed_values
from harness.inputs.sets import set_of
from harness.inputs.shrinking.reduction import Reduction, size_of, tries_for
from harness.inputs.shrinking.searches import Attempt
from harness.inputs.shrinking.shrinker import delete, flatten, lower
from harness.inputs.spec.editing.cutting import Cut
from harness.inputs.spec.editing.kept import KeptValues, plainest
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
_MOST_ROWS_VISITED = 10 * _LONG
"""No pass goes through a longer column row by row, as each row costs at least one candidate."""
_MOST_CUT_PIECES, _MOST_FLATTEN_PIECES = 32, 8
"""A long list is cut, or flattened, only in pieces so large that at most so many make it up."""
_CLOSE_TO_GOAL = 100
"""A number this near its goal is always lowered exactly, as bisecting it takes only a few runs."""
_SHORT_BYTES = 200
"""Up to this length, dropping tests first saves little and may end in a local minimum."""
_MOST_TO_CUT = 1 << 22
"""A greater count is never cut, as a cut lists each item that it keeps."""
_FEW_DISTINCT = 20
"""Equal values are lowered together only in a group that has fewer different ones."""
_DIGITS = frozenset("0123456789")
_LONGEST_NUMERAL = 19
"""The most digits of a string that is shrunk as a number."""


class _Rank(NamedTuple):
    """A key that is lower for simpler inputs. The fields are compared in this order."""

    tokens: int
    sum_of_sizes: int
    byte_count: int
    distance: int
    """How far the values are from the plainest."""
    data: bytes

    @property
    def size(self) -> tuple[int, int]:
        return self.tokens, self.sum_of_sizes

    @property
    def size_and_bytes(self) -> tuple[int, int, int]:
        return self.tokens, self.sum_of_sizes, self.byte_count


class SpecView:
    """A `View` whose edits are repaired by the builder, so that every candidate obeys the spec."""

    def __init__(self, generator: Generator, reduction: Reduction, table: Table) -> None:
        self.reduction = reduction
        self._generator, self._plan = generator, generator.plan
        self._table = table
        numeric = [step for step in self._plan.steps if step.field.kind is not Kind.TEXT]
        self._sizes = [step for step in numeric if step.is_size]
        self._values = [step for step in numeric if not step.is_size]
        self._rank = self._rank_of(table, reduction.best)

    def _rank_of(self, table: Table, data: bytes) -> _Rank:
        sizes = sum(sum(table.columns[step.field]) for step in self._sizes)
        distance = 0
        for step in self._values:
            goal, column = plainest(step), table.columns[step.field]
            # Being below the goal adds half a step, so the order is 0, 1, -1, 2, -2 and so on.
            distance += sum(2 * abs(value - goal) + (value < goal) for value in column)
        return _Rank(size_of(data)[0], sizes, len(data), distance, data)

    def _try_proposal(self, proposer: Proposer, shorter: bool = False) -> Attempt:
        try:
            table, data = self._generator.build(proposer)
        except Stuck:
            self.reduction.spend(bytes=len(self.reduction.best))
            return None
        return self._try_built(table, data, shorter)

    def _try_built(self, table: Table, data: bytes, shorter: bool = False) -> Attempt:
        """Tests a valid input if it is simpler. With `shorter`, only tokens and sizes count."""
        rank = self._rank_of(table, data)
        if shorter:
            is_simpler = rank.size < self._rank.size
        else:
            is_simpler = rank < self._rank
        if not is_simpler:
            self.reduction.spend(candidates=0, bytes=len(data))
            return None
        if outcome := self.reduction.attempt(data):
            self._table, self._rank = table, rank
        return outcome

    def _try(self, table: Table, shorter: bool = False) -> Attempt:
        """Repairs an edited table, and tests the result."""
        return self._try_proposal(KeptValues(table, Dice(0)), shorter)

    def _try_columns(self, columns: Mapping[Field, Column]) -> Attempt:
        table = self._table.copy()
        table.columns.update(columns)
        if table.columns == self._table.columns:
            return None
        return self._try(table)

    def start(self, dice: random.Random) -> None:
        """Tries the least input, drops the tests that pass, and cuts each long list to a prefix."""
        # The builder fills an empty table with the plainest values.
        if self._try(Table(self._plan.model.root)):
            return
        if len(self.reduction.best) > _SHORT_BYTES:
            delete(self._tests())
        for step in self._sizes:
            column = self._table.columns[step.field]
            if len(column) == 1 and column[0] > _LONG:
                lower(
                    [Number(column[0], step.least, partial(self._keep_prefix, step), exact=False)]
                )

    def shortening_passes(self) -> Sequence[Pass]:
        edits: list[Callable[[], object]] = [
            self._drop_unmentioned,
            lambda: delete(self._lists(merge=True)),
            lambda: delete(self._lists(merge=False)),
            lambda: flatten(self._columns(self._values)),
            self._use_ranks,
            lambda: lower(self._single_numbers(self._sizes)),
            lambda: lower(self._numbers(exact=False)),
        ]
        return [partial(self._shortens, edit) for edit in edits]

    def _shortens(self, edit: Callable[[], object]) -> bool:
        """Whether the edit gains anything. Shorter numbers count, as they may allow deletions."""
        before = self._rank.size_and_bytes
        edit()
        return self._rank.size_and_bytes < before

    def _rows(self, step: Step) -> Iterator[int]:
        """Yields a column's row numbers as edits shorten it, unless it is very long."""
        row = 0
        while row < len(self._table.columns[step.field]) <= _MOST_ROWS_VISITED:
            yield row
            row += 1

    def _value(self, step: Step, row: int) -> int:
        """Returns a column's value on a row, or 0 if that row has been deleted."""
        column = self._table.columns[step.field]
        if row < len(column):
            return int(column[row])
        return 0

    def _tests(self) -> Iterator[Items]:
        """Yields each outermost repeat whose rows are tests, or hold lists of their own."""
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
        """Yields the items that each size counts. See `Cut.keeping` for `merge`."""
        for step in self._sizes:
            if merge or any(self._plan.role(other).indexes is step.field for other in self._values):
                for row in self._rows(step):
                    if step.least < self._value(step, row) < _MOST_TO_CUT:
                        length = partial(self._value, step, row)
                        yield Items(length, partial(self._delete, step, row, merge))

    def _delete(self, step: Step, row: int, merge: bool, start: int, stop: int) -> Attempt:
        length = self._value(step, row)
        # A long list is not worth cutting in small pieces.
        if length > _LONG and (stop - start) * _MOST_CUT_PIECES < length:
            return None
        stop = min(stop, start + length - step.least)
        return self._keep(step, row, [*range(start), *range(stop, length)], merge)

    def _keep(self, step: Step, row: int, kept: Sequence[int], merge: bool) -> Attempt:
        if len(kept) >= self._value(step, row):
            return None
        return self._try(Cut(self._plan, self._table, step.field, row).keeping(kept, merge))

    def _keep_prefix(self, step: Step, length: int) -> Attempt:
        if self._value(step, 0) >= _MOST_TO_CUT:
            return self._set(step, 0, length)
        return self._keep(step, 0, range(length), merge=True)

    def _drop_unmentioned(self) -> None:
        """Deletes the items that no index refers to: all of them, or else all but the two ends."""
        for step in self._sizes:
            if any(self._plan.role(other).indexes is step.field for other in self._values):
                for row in self._rows(step):
                    if self._value(step, row) < _MOST_TO_CUT:
                        used = Cut(self._plan, self._table, step.field, row).mentioned()
                        ends = sorted({0, *used, self._value(step, row) - 1})
                        if not self._keep(step, row, used, merge=True):
                            self._keep(step, row, ends, merge=True)

    def _columns(self, steps: Sequence[Step]) -> Iterator[Items]:
        for step in steps:
            if self._length(step) > 3 and not step.pair:
                yield Items(partial(self._count_to_flatten, step), partial(self._flatten, step))

    def _length(self, step: Step) -> int:
        return len(self._table.columns[step.field])

    def _rows_to_flatten(self, step: Step) -> Sequence[int]:
        """Returns all rows, or of a long column those not yet plain, so that halving progresses."""
        column, plain = self._table.columns[step.field], plainest(step)
        if len(column) <= _LONG:
            return range(len(column))
        return [row for row, value in enumerate(column) if value != plain]

    def _count_to_flatten(self, step: Step) -> int:
        return len(self._rows_to_flatten(step))

    def _flatten(self, step: Step, start: int, stop: int) -> Attempt:
        column, rows = list(self._table.columns[step.field]), self._rows_to_flatten(step)
        if len(column) > _LONG and (stop - start) * _MOST_FLATTEN_PIECES < len(rows):
            return None
        plain = plainest(step)
        for row in rows[start:stop]:
            column[row] = plain
        return self._try_columns({step.field: column})

    def _comparable_groups(self) -> list[list[Step]]:
        """Returns groups of columns that a program may compare: all numbers, then each alone."""
        free = []
        for step in self._values:
            role = self._plan.role(step)
            is_amount = step.field.kind is Kind.NUMBER and not role.indexes and not role.is_pick
            if is_amount and self._table.columns[step.field]:
                free.append(step)

        groups = [[step] for step in free]
        alike = [step for step in free if step.field.decimals == free[0].field.decimals]
        if len(alike) > 1:
            groups.insert(0, alike)
        return groups

    def _all_values(self, steps: Sequence[Step]) -> list[int]:
        return [value for step in steps for value in self._table.columns[step.field]]

    def _try_mapping(self, steps: Sequence[Step], change: Callable[[int], int]) -> Attempt:
        columns = self._table.columns
        return self._try_columns({s.field: list(map(change, columns[s.field])) for s in steps})

    def _use_ranks(self) -> None:
        """Replaces values by their ranks, as often only their order and signs matter."""
        for steps in self._comparable_groups():
            values = sorted(set_of(self._all_values(steps)))
            unit = 10 ** steps[0].field.decimals
            base = min(map(plainest, steps))
            rising = {value: base + unit * at for at, value in enumerate(values)}
            if not self._try_mapping(steps, rising.__getitem__):
                self._try_mapping(steps, _signed_ranks(values, unit).__getitem__)

            rounded = {value: value - value % unit for value in self._all_values(steps)}
            self._try_mapping(steps, rounded.__getitem__)

    def simplify_letters(self) -> None:
        """Renames the letters to the first of their alphabet, in order of appearance.

        In a string whose pattern is not plain, it tries the first lower letter that still matches.
        """
        letters = [step for step in self._values if step.field.kind is Kind.LETTER]
        for alphabet in dict.fromkeys(step.domain for step in letters):
            steps = [step for step in letters if step.domain == alphabet]
            renamed = dict(zip(dict.fromkeys(self._all_values(steps)), alphabet, strict=False))
            self._try_mapping(steps, renamed.__getitem__)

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
        """Yields ways to lower numbers: a group's offset and scale, equal values, single ones."""
        for steps in self._comparable_groups():
            goal = min(map(plainest, steps))
            # The values are read again after each yield, which may have changed them.
            values = self._all_values(steps)
            if len(values) > 1 and min(values) > goal:
                yield Number(min(values), goal, partial(self._shift, steps), exact)

            values = self._all_values(steps)
            if len(values) > 1:
                top = max(map(abs, values))
                if top > 9:
                    yield Number(top, 1, partial(self._scale, steps), exact=False)

            distinct = set_of(self._all_values(steps))
            if len(distinct) >= _FEW_DISTINCT:
                continue
            for value in sorted(distinct, key=abs):
                if value != goal and self._all_values(steps).count(value) > 1:
                    yield Number(value, goal, partial(self._replace_value, steps, [value]), exact)
        yield from self._single_numbers(self._values, exact)
        yield from self._numerals(exact)

    def _numerals(self, exact: bool) -> Iterator[Number]:
        """Yields short strings of digits, as the numbers that they spell."""
        for step in self._plan.steps:
            pattern = step.field.pattern
            if step.field.kind is Kind.TEXT and pattern and set(pattern.alphabet) >= _DIGITS:
                for row in self._rows(step):
                    text = self._table.columns[step.field][row]
                    if len(text) <= _LONGEST_NUMERAL and text and set(text) <= _DIGITS:
                        yield Number(int(text), 0, partial(self._set_numeral, step, row), exact)

    def _set_numeral(self, step: Step, row: int, value: int) -> Attempt:
        """Sets a string to a number's digits. Its length and letters follow on reading back."""
        table = self._table.copy()
        column = table.columns[step.field] = list(table.columns[step.field])
        if row >= len(column):
            return None
        column[row] = str(value)
        data = self._generator.text_if_valid(table)
        if data is None:
            self.reduction.spend(bytes=len(self.reduction.best))
            return None
        return self._try_built(*self._generator.read(data))

    def _shift(self, steps: Sequence[Step], least: int) -> Attempt:
        """Shifts all the values, so that the least is `least`."""
        distance = min(self._all_values(steps), default=0) - least
        return self._try_mapping(steps, lambda value: value - distance)

    def _scale(self, steps: Sequence[Step], top: int) -> Attempt:
        """Scales all the values, with rounding, so that the greatest magnitude is `top`."""
        old = max(map(abs, self._all_values(steps)), default=0) or 1
        return self._try_mapping(steps, lambda value: (2 * value * top + old) // (2 * old))

    def _replace_value(self, steps: Sequence[Step], current: list[int], new: int) -> Attempt:
        """Replaces every value equal to `current[0]` by `new`, and updates that on success.

        `current` is a list of one, so that the calls of one search can share the value.
        """
        if outcome := self._try_mapping(steps, lambda value: new if value == current[0] else value):
            current[0] = new
        return outcome

    def _single_numbers(self, steps: Sequence[Step], exact: bool = True) -> Iterator[Number]:
        for step in steps:
            for row in self._rows(step):
                value, goal = self._value(step, row), plainest(step)
                if value != goal and self._length(step) <= _LONG:
                    is_exact = exact or abs(value - goal) < _CLOSE_TO_GOAL
                    yield Number(value, goal, partial(self._set, step, row), is_exact)

    def _set(self, step: Step, row: int, value: int) -> Attempt:
        """Sets one value. In a distinct list, the row that has that value gets the old one."""
        column = list(self._table.columns[step.field])
        if row >= len(column):
            return None
        if step.is_distinct and value in column:
            column[column.index(value)] = column[row]
        column[row] = value
        return self._try_columns({step.field: column})

    def find_shorter(self, dice: random.Random) -> bool:
        """Looks for a shorter failure that no single edit reaches. Returns whether it found one.

        The tries alternate between a deletion with a change of other values, and a fresh small
        case.
        """
        own_dice = Dice(dice.getrandbits(64))
        cuttable = [
            (step, row)
            for step in self._sizes
            for row in self._rows(step)
            if step.least < self._value(step, row) <= _LONG
        ]
        if not cuttable or self._rank.tokens > 2 * _LONG:
            return False

        largest = max(self._value(*place) for place in cuttable)
        for attempt in range(tries_for(self.reduction.best)):
            if attempt % 2:
                scale = Scale(
                    size=own_dice.between(1, largest),
                    reach=own_dice.choice((2, 5, 20, None)),
                    at_corners=attempt % 8 == 1,  # One fresh case in four.
                )
                sampler = Sampler(small_recipe(self._plan, own_dice, scale), own_dice)
                found = self._try_proposal(sampler, shorter=True)
            else:
                step, row = own_dice.choice(cuttable)
                found = self._try(self._cut_and_changed(step, row, own_dice), shorter=True)
            if found:
                return True
        return False

    def _cut_and_changed(self, step: Step, row: int, dice: Dice) -> Table:
        """Deletes one or two items at random, and changes some of the values that remain."""
        length = self._value(step, row)
        start = dice.between(0, length - 1)
        kept = [*range(start), *range(start + dice.log_scale(1, 2), length)]
        table = Cut(self._plan, self._table, step.field, row).keeping(kept, dice.random() < 0.7)

        if dice.random() < 0.4 and (groups := self._comparable_groups()):
            # What is left makes up for what is gone, as when a sum must stay large.
            # Each column has a group to itself, and the last column is twice as likely.
            single_columns = [steps for steps in groups if len(steps) == 1]
            chosen = dice.choice([groups[-1], *single_columns])[0]
            old, column = self._table.columns[chosen.field], list(table.columns[chosen.field])
            if column and dice.random() < 0.6:
                row_before_cut = min(len(column), max(1, start)) - 1
                column[row_before_cut] += sum(old) - sum(column)
            else:
                column = [dice.choice((chosen.least, chosen.most))] * len(column)
            table.columns[chosen.field] = column
            return table

        structure = SpecStructure(self._plan, table, dice)
        return structure.edited(changed_values(structure, dice))


def _signed_ranks(values: Sequence[int], unit: int) -> dict[int, int]:
    """Maps sorted, distinct values to ranks of the same signs: [-7, 4, 9] to [-1, 1, 2]."""
    negatives = sum(value < 0 for value in values)
    has_zero = 0 in values
    ranks = {}
    for at, value in enumerate(values):
        rank = at - negatives
        if value > 0 and not has_zero:
            rank += 1
        ranks[value] = unit * rank
    return ranks
