"""Enumerates every tiny input in order of size, over a few values for each name.

It is a depth-first search over the plan's steps, with iterative deepening on the sizes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, combinations_with_replacement, islice, permutations, product
from typing import Any

from harness.inputs.dice import Dice, simplest
from harness.inputs.spec.expressions.evaluation import patterns_of
from harness.inputs.spec.model import Kind
from harness.inputs.spec.sampling.builder import open_scopes, set_strings, strings_from_letters
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.strings import ANY_LENGTH, StringSampler
from harness.inputs.spec.solving.steps import Step, Stuck
from harness.inputs.spec.table import Rows, Table

_MOST_CASES = 1199
"""The enumeration stops once it has more inputs than this, which is at 1,200."""
_MOST_WORK = 40_000
"""The enumeration's budget, counted in values tried.

Strict rules may reject nearly every table, so a limit on the inputs alone would not end the search.
"""
_WORK_PER_COLUMN, _WORK_PER_CASE = 4, 10
"""What trying a column costs beyond its values, and what writing and validating an input costs."""
_STRING_DRAWS, _MOST_STRINGS = 12, 4
"""A pattern that is not plain is sampled: so many draws, of which so many strings are kept."""
_FEW = 3
"""How many values a column of numbers usually takes. A list of n then has only 3^n forms."""
_MOST_LEVELS = 15
"""The most levels to try, as some may add no input and cost little of the budget."""


class _LimitReached(Exception):
    """Raised to end the enumeration, once it has enough inputs or its budget is spent."""


class TinyInputs:
    """An enumeration, made on first use. It goes by levels: level k allows counts up to k."""

    def __init__(self, plan: AnnotatedPlan, text_if_valid: Callable[[Table], bytes | None]) -> None:
        self._plan, self._text_if_valid = plan, text_if_valid
        self._work_left = _MOST_WORK
        self._sizes = [
            s for s in plan.steps if s.is_size and s.least < s.most and not plan.role(s).is_keyword
        ]
        self._sizes = [step for step in self._sizes if not plan.role(step).counts_tests]
        self._levels: list[tuple[int, int]] = []
        """(inputs so far, level) for each level that was listed in full."""

    @cached_property
    def inputs(self) -> list[bytes]:
        found: dict[bytes, None] = {}
        first = max(1, min((step.least for step in self._sizes), default=1))
        for level in range(first, first + _MOST_LEVELS):
            fresh = set()
            try:
                for table in self._tables(self._plan.steps, Table(self._plan.model.root), level):
                    data = self._text_if_valid(table)
                    if data is not None and data not in found:
                        fresh.add(data)
                        if len(found) + len(fresh) > _MOST_CASES:
                            raise _LimitReached
            except _LimitReached:
                break
            finally:
                found |= dict.fromkeys(sorted(fresh, key=lambda data: (len(data), data)))
            if fresh:
                self._levels.append((len(found), level))
        return list(found)

    def coverage(self, done: int) -> str | None:
        """Describes the last level that the first `done` inputs cover in full, if there is one.

        For example: "all 39 inputs with n ≤ 3, over 3 values of a".
        """
        if not self.inputs:  # Listing them also fills `_levels`.
            return None
        complete = [(count, level) for count, level in self._levels if count <= done]
        if not complete:
            return None
        count, level = complete[-1]

        clauses = []
        if sizes := self._describe_sizes(level):
            clauses.append(f"with {sizes}")
        if values := self._describe_values(level):
            clauses.append(f"over {values}")
        noun = "input" if count == 1 else "inputs"
        return f"all {count:,} {noun} {', '.join(clauses)}".strip()

    def _describe_sizes(self, level: int) -> str:
        """Returns the limits on the sizes at a level, such as "n ≤ 3, t ≤ 1"."""
        limits = {s.field.name: min(s.most, max(s.least, level)) for s in self._sizes}
        for step in self._plan.steps:
            if self._plan.role(step).counts_tests:
                limits[step.field.name] = max(1, step.least)
        return ", ".join(f"{name} ≤ {limit}" for name, limit in limits.items())

    def _describe_values(self, level: int) -> str:
        """Returns the names that take only some of their values, such as "3 values of a, b"."""
        amount_of: dict[str, str] = {}
        for step in self._plan.steps:
            if step.is_size or step.field.kind is Kind.TEXT or _takes_all(self._plan, step):
                continue
            tried = self._value_count(step, level)
            if tried < (len(step.domain) or step.most - step.least + 1):
                amount_of[step.field.name] = str(tried)
        for step in self._plan.steps:
            if step.field.kind is Kind.TEXT and not step.field.letters:
                amount_of[step.field.name] = "a few"

        names_with: dict[str, list[str]] = {}
        for name, amount in amount_of.items():
            names_with.setdefault(amount, []).append(name)
        return " and ".join(
            f"{amount} values of {', '.join(names)}" for amount, names in names_with.items()
        )

    def _value_count(self, step: Step, level: int) -> int:
        """Returns how many different values a name takes at a level."""
        if not self._sizes:
            # With no size to grow, each level has more values instead: 2, 4, 11, 23 and so on.
            return 2 + level**3 // 3
        if step.field.kind is Kind.LETTER:
            if len(step.domain) == _FEW:
                return _FEW
            return 2 + len(step.rare)
        is_single = step.field.scope is step.field.group or step.field.scope.is_tests
        if is_single or step.is_distinct:
            return max(_FEW, level + 1)
        return _FEW

    def _values(self, step: Step, low: int, high: int, level: int) -> Sequence[int]:
        """Returns the values to try on a row with these bounds: the simplest few."""
        if self._plan.role(step).is_keyword or self._plan.role(step).counts_tests:
            return [max(low, min(1, high))]
        if step.is_size:
            return range(low, min(high, max(low, level)) + 1)
        if _takes_all(self._plan, step) and high - low < 100:
            return range(low, high + 1)

        width = self._value_count(step, level)
        if step.domain:
            allowed = [value for value in step.domain if low <= value <= high]
            if step.field.kind is Kind.NUMBER:
                allowed.sort(key=abs)
            else:
                allowed.sort(key=lambda value: value not in step.rare)
            return allowed[:width]

        unit = 10**step.field.decimals
        if high - low < width * unit:
            unit = max(1, (high - low) // width)
        middle = simplest(-(-low // unit), high // unit)
        # The multiples of the unit, outwards from the simplest: 0, 1, -1, 2, -2 and so on.
        near = (unit * (middle + sign * far) for far in range(width) for sign in (1, -1))
        return list(islice(dict.fromkeys(value for value in near if low <= value <= high), width))

    def _tables(self, steps: Sequence[Step], table: Table, level: int) -> Iterator[Table]:
        """Yields each way to finish a table with these steps that passes their checks."""
        table = table.copy()
        scopes = steps[0].scopes_to_open if steps else self._plan.bare_scopes
        try:
            open_scopes(scopes, table)
        except Stuck:
            return
        if not steps:
            self._work_left -= _WORK_PER_CASE
            yield table
            return

        step, rows = steps[0], Rows(table, steps[0].field.scope)
        if len(rows) > self._work_left:
            raise _LimitReached
        for column in self._columns(step, rows, self._choices(step, rows, level)):
            self._work_left -= len(column) + _WORK_PER_COLUMN
            if self._work_left < 0:
                raise _LimitReached
            table.columns[step.field] = list(column)
            if step.field.kind is Kind.TEXT and not step.field.letters:
                set_strings(step.field, table, list(column))
            if not any(
                table.totals[c.scope] and c.failures(Rows(table, c.scope)) for c in step.checks
            ):
                yield from self._tables(steps[1:], table, level)

    def _columns(
        self, step: Step, rows: Rows, choices: list[Sequence[Any]]
    ) -> Iterable[Sequence[Any]]:
        """Returns each column that takes one of `choices` on each row.

        A list that must be sorted or distinct is enumerated as such, rather than filtered from all.
        """
        if (
            len(choices) < 2
            or rows.table.totals[step.field.group] > 1
            or step.by_row
            or step.field.kind is Kind.TEXT
            or self._plan.role(step).is_grid
        ):
            return product(*choices)
        if step.order:
            in_order = sorted(choices[0], reverse=step.order < 0)
            if step.is_distinct:
                return combinations(in_order, len(choices))
            return combinations_with_replacement(in_order, len(choices))
        if step.is_distinct:
            return permutations(choices[0], len(choices))
        return product(*choices)

    def _choices(self, step: Step, rows: Rows, level: int) -> list[Sequence[Any]]:
        """Returns the values to try on each row."""
        field, table = step.field, rows.table
        if not rows:
            return []
        if field.length is None:
            lows, highs = map(rows.listed, step.bounds(table))
            return [self._values(step, *bounds, level) for bounds in zip(lows, highs, strict=True)]
        strings = strings_from_letters(field, table)
        if strings is not None:
            return [[text] for text in strings]

        if self._plan.role(step).is_keyword:
            lengths = [ANY_LENGTH] * len(rows)
        else:
            lengths = table.columns[field.length]
        choices: list[Sequence[Any]] = []
        for pattern, length in zip(patterns_of(field, table), lengths, strict=True):
            sampler = StringSampler(Dice(0), variety=2)
            samples = {sampler.sample(pattern, length) for _ in range(_STRING_DRAWS)}
            choices.append(sorted(samples)[:_MOST_STRINGS])
            self._work_left -= _STRING_DRAWS * (2 + abs(length))
        return choices


def _takes_all(plan: AnnotatedPlan, step: Step) -> bool:
    """Whether all of its values are tried, as it is an index or a kind of query."""
    by_size = plan.role(step).indexes and step.least >= 0 and (step.pair or step.most < 1 << 24)
    return bool(by_size) or step.field.kind is Kind.CHOICE
