"""Builds an input column by column, repairing the proposed values until the rules hold."""

from collections.abc import Sequence

from harness.inputs.spec.expressions.evaluation import CountRows, patterns_of
from harness.inputs.spec.model import Field, Kind, Scope
from harness.inputs.spec.sampling.edges import mend_edges, orient_edges
from harness.inputs.spec.sampling.proposer import Proposer
from harness.inputs.spec.sampling.retrying import bisect, redraw, rows_to_blame
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.strings import StringSampler
from harness.inputs.spec.solving.steps import Check, Draft, Pair, Step, Stuck
from harness.inputs.spec.table import Column, Rows, Table, Values, listed
from harness.settings.limits import INPUT_LIMIT_BYTES

# Retrying may never succeed, so every loop has a limit. Giving up loses little: the generator then
# tries another recipe or a smaller size, and the shrinker and the mutators try another edit.
_ROUNDS = 25
"""The most rounds of repairing, checking and redrawing for one column."""
_FAIR_ROUNDS, _MANY_ROWS = 4, 1000
"""After so many rounds, a column with so many bad rows is given up unless it is improving."""
_STALLED_SHARE = 0.8
"""A column is not improving if a round leaves more than this share of its bad rows."""
_LOCAL_ROUNDS = 60
"""The most redraws of a row that fails a check on that row alone."""
_BACKTRACKS = 8
"""The most times that stuck rows are redrawn together with the columns before them."""
_SPARE_WORK, _WORK_PER_VALUE = 3000, 15
"""The budget for retries, counted in values: a fixed part, and a part for each value made.

It keeps the time of a failed attempt in proportion to the size of the case.
"""
_WORK_PER_RETRY = 5
"""What any retry costs of that budget, on top of its values."""
_MOST_BISECTED = 100
"""Bisection evaluates the checks for one row at a time, so it is only for fewer bad rows."""


class TooLarge(Stuck):
    """Raised when a scope has more rows than an input could hold."""


def open_scopes(scopes: Sequence[tuple[Scope, CountRows]], table: Table) -> None:
    """Counts the rows of each of these scopes that the table does not have yet."""
    for scope, count in scopes:
        if scope not in table.totals:
            _open(scope, count(table), table)


def _open(scope: Scope, counts: list[int], table: Table) -> None:
    table.open(scope, counts)
    if table.totals[scope] > INPUT_LIMIT_BYTES:
        raise TooLarge(())
    for rows in counts:
        if rows < 0:
            raise Stuck(())


def strings_from_letters(field: Field, table: Table) -> Column | None:
    """Returns a field's strings, joined from its column of letters, or None if it has none."""
    if not field.letters:
        return None
    letters = table.columns[field.letters]
    try:
        text = bytes(letters).decode("latin-1")
    except ValueError:  # A code point above 255.
        text = "".join(map(chr, letters))
    return [text[start:stop] for start, stop in table.spans(field.letters.scope, field.scope)]


def set_strings(field: Field, table: Table, strings: Column) -> None:
    """Stores the strings, with the lengths and letters that follow from them."""
    assert field.length
    table.columns[field] = strings
    table.columns[field.length] = lengths = list(map(len, strings))
    if field.letters:
        table.columns[field.letters] = list(map(ord, "".join(strings)))
        if lengths != table.counts[field.letters.scope]:
            table.open(field.letters.scope, lengths)


class Builder:
    """One attempt at an input. Its work is bounded: it raises `Stuck` rather than search on.

    For each step it takes the proposer's values, clamps them to their bounds, applies the step's
    repairs, and redraws the values that fail a check. If some rows still fail, it backtracks.
    """

    __slots__ = (
        "_dice",
        "_edges",
        "_plan",
        "_proposer",
        "_retry_budget",
        "is_known_valid",
        "retry_work",
        "table",
    )

    def __init__(self, plan: AnnotatedPlan, proposer: Proposer) -> None:
        self._plan, self._proposer, self._dice = plan, proposer, proposer.dice
        self._retry_budget = _SPARE_WORK
        self._edges: dict[Field, Column] = {}
        self.table = Table(plan.model.root)
        self.retry_work = 0
        self.is_known_valid = plan.ensures_all_rules
        """Whether the result is valid by construction, and so need not be read back.

        It turns False once a value is changed after others were made from it.
        """

    def build(self, steps: Sequence[Step]) -> Table:
        """Makes the columns of these steps, in order. Raises `Stuck`."""
        table, proposer = self.table, self._proposer
        columns, totals = table.columns, table.totals
        for step in steps:
            field = step.field
            for scope, count in step.scopes_to_open:
                if scope not in totals:
                    _open(scope, count(table), table)

            if not (rows := totals[field.scope]):
                columns[field] = []
                for check in step.checks:
                    if self._failed_rows(step, check):
                        raise Stuck(step.rules)
                continue

            self._retry_budget += _WORK_PER_VALUE * rows
            if field.length:
                self._make_strings(step)
                continue

            low, high = step.least, step.most
            if step.low or step.high:
                low, high = step.bounds(table)
            if step.pair:
                if field not in self._edges:
                    self._make_edges(step, step.pair)
                column = columns[field] = self._edges[field].copy()
            else:
                column = columns[field] = proposer.values(step, table, low, high)

            bad = _clamp(column, low, high)
            if not bad and (step.repairs or step.checks):
                bad = self._repair(step, column, low, high)
            if bad:
                self._backtrack(step, steps, bad)

        if self._plan.bare_scopes and steps is self._plan.steps:
            open_scopes(self._plan.bare_scopes, table)
        return table

    def _make_edges(self, step: Step, pair: Pair) -> None:
        """Makes the mended edges of a pair, and keeps both ends for the steps that need them."""
        table, scope = self.table, pair.tail.scope
        lists = Rows(table, scope.outer)
        counts = lists.listed(pair.vertices(lists))
        sizes = []
        for row, (start, stop) in enumerate(table.spans(scope, lists.scope)):
            if start < stop:
                if counts[row] < 1:
                    raise Stuck(step.rules)
                sizes.append((counts[row], stop - start))

        edges = []
        for row, (proposed, is_tree) in enumerate(self._proposer.graphs(pair, table, sizes)):
            n, m = sizes[row]
            has_tree = is_tree and len(proposed) == n - 1 <= m
            if has_tree and m == n - 1:
                edges += proposed  # A spanning tree obeys every graph rule as it is.
            elif legal_edges := mend_edges(proposed, n, m, pair.properties, self._dice, has_tree):
                edges += legal_edges
            else:
                raise Stuck(step.rules)

        tails, heads = orient_edges(edges, pair.properties)
        if shift := pair.first - 1:
            tails, heads = _shifted(tails, shift), _shifted(heads, shift)
        self._edges[pair.tail], self._edges[pair.head] = tails, heads

    def _checks_to_run(self, step: Step) -> Sequence[Check]:
        """Returns the checks that may fail. Mended edges, if unchanged, pass the graph rules."""
        if not (pair := step.pair):
            return step.checks
        for end in (pair.tail, pair.head):
            if self.table.columns.get(end) != self._edges[end]:
                return step.checks
        return [check for check in step.checks if not check.is_mended]

    def _spend(self, work: int, step: Step) -> None:
        """Charges a retry to the budget. Raises `Stuck` once that is used up."""
        self.retry_work += work + _WORK_PER_RETRY
        if self.retry_work > self._retry_budget:
            raise Stuck(step.rules)

    def _repair(self, step: Step, column: Column, low: Values, high: Values) -> Sequence[int]:
        """Makes a clamped column obey its other rules. Returns the rows for which it cannot."""
        bad: Sequence[int] = ()
        draft = Draft(self.table, column, low, high, self._dice)
        for attempt in range(_ROUNDS):
            before = len(bad)
            for repair in step.repairs:
                if bad := repair(draft):
                    return bad
            if not step.checks:
                return ()

            failed = []
            for check in self._checks_to_run(step):
                if rows := self._failed_rows(step, check):
                    failed.append((check, rows))
            if not failed:
                return ()

            self._spend(len(column), step)
            bad = sorted({row for _, rows in failed for row in rows})
            if all(check.is_local for check, _ in failed):
                if bad := self._retry_rows(step, draft, bad):
                    return bad
            elif _has_stalled(attempt, before, len(bad)):
                raise Stuck(step.rules)
            else:
                redraw(step, self._plan.role(step), draft, bad, attempt)
        return bad or range(len(column))

    def _failed_rows(self, step: Step, check: Check) -> Sequence[int]:
        return rows_to_blame(step, check, self.table, self._dice)

    def _retry_rows(self, step: Step, draft: Draft, bad: Sequence[int]) -> Sequence[int]:
        """Redraws rows until they pass the checks that are local to a row. Returns those left."""
        checks = [check for check in step.checks if check.is_local]

        def failing(rows: Sequence[int]) -> list[int]:
            picked = Rows(self.table, step.field.scope, rows)
            return sorted({row for check in checks for row in check.failures(picked)})

        # An inequality has a boundary that bisection can find, where random draws may miss.
        if len(bad) < _MOST_BISECTED and any(check.condition.op == "<=" for check in checks):
            for row in bad:
                bisect(draft, row, lambda at: not failing([at]))
            bad = failing(bad)
        for attempt in range(_LOCAL_ROUNDS):
            if not bad:
                break
            self._spend(len(bad), step)
            redraw(step, self._plan.role(step), draft, bad, attempt)
            bad = failing(bad)
        return bad

    def _backtrack(self, step: Step, steps: Sequence[Step], bad: Sequence[int]) -> None:
        """Redraws the stuck rows, in this column and in those just before it in the same table."""
        self.is_known_valid = False
        last = first = steps.index(step)
        while first and _are_in_one_table(steps[first - 1], step):
            first -= 1

        # With no earlier column to change, the step's bounds would be the same on each attempt.
        attempts = _BACKTRACKS if first < last else 1
        for attempt in range(attempts):
            rows = bad
            for column_step in steps[first : last + 1]:
                column = self.table.columns[column_step.field]
                self._spend(len(column), step)
                low, high = column_step.bounds(self.table)
                if column_step is step or column_step.field in step.needs:
                    draft = Draft(self.table, column, low, high, self._dice)
                    redraw(column_step, self._plan.role(column_step), draft, rows, attempt)
                bad = _clamp(column, low, high)
                if not bad:
                    bad = self._repair(column_step, column, low, high)
                if bad:
                    break
            else:
                return
        raise Stuck(step.rules)

    def _make_strings(self, step: Step) -> None:
        """Makes a column of strings, drawing again those that fail a check."""
        table, field, dice = self.table, step.field, self._dice
        assert field.length
        from_letters = strings_from_letters(field, table)
        strings = table.columns[field] = self._proposer.strings(step, table, from_letters)
        if strings is not from_letters:
            self.is_known_valid = False
            set_strings(field, table, strings)
        if not step.checks:
            return

        length = self._plan.step_of(field.length)
        bad: set[int] = set()
        # A string may change its length only if no other column has a row for each letter.
        may_resize = not field.letters or not any(
            field.letters.scope in other.scope.chain
            for other in table.columns
            if other is not field.letters
        )
        # Many strings that grew would break a rule on the sum of their lengths.
        may_grow = may_resize and (not length.repairs or len(strings) < _MANY_ROWS)

        for attempt in range(_ROUNDS):
            if step.repairs:
                self._repair_strings(step, strings, may_resize)
            before = len(bad)
            bad = {row for check in step.checks for row in self._failed_rows(step, check)}
            if not bad:
                return
            if _has_stalled(attempt, before, len(bad)):
                break

            self._spend(len(strings), step)
            self.is_known_valid = False
            patterns = patterns_of(field, table)
            sampler = StringSampler(dice)
            longest = Rows(table, field.scope).listed(length.bounds(table)[1])
            for row in sorted(bad):
                size = len(strings[row])
                if may_grow and attempt > 1 and dice.random() < 0.5:
                    size += 1
                strings[row] = sampler.sample(patterns[row], min(longest[row], size))
            set_strings(field, table, strings)
        raise Stuck(step.rules)

    def _repair_strings(self, step: Step, strings: Column, may_resize: bool) -> None:
        """Applies the step's repairs to the strings. The checks find what they cannot mend."""
        table, field = self.table, step.field
        assert field.length
        low, high = self._plan.step_of(field.length).bounds(table)
        draft = Draft(table, strings.copy(), low, high, self._dice)
        table.columns[field] = draft.column
        for repair in step.repairs:
            repair(draft)
        table.columns[field] = strings
        if draft.column == strings:
            return
        if may_resize or list(map(len, draft.column)) == table.columns[field.length]:
            self.is_known_valid = False
            strings[:] = draft.column
            set_strings(field, table, strings)


def _has_stalled(attempt: int, bad_before: int, bad_now: int) -> bool:
    """Whether so few of many bad rows were mended that the remaining rounds cannot succeed."""
    return attempt >= _FAIR_ROUNDS and bad_now > max(_MANY_ROWS, _STALLED_SHARE * bad_before)


def _are_in_one_table(earlier: Step, step: Step) -> bool:
    return earlier.field.scope is step.field.scope and earlier.field.kind is not Kind.TEXT


def _shifted(vertices: Column, shift: int) -> Column:
    return [vertex + shift for vertex in vertices]


def _clamp(column: Column, low: Values, high: Values) -> Sequence[int]:
    """Moves each value into its bounds. Returns the rows whose bounds leave no room."""
    if type(low) is list or type(high) is list:
        return _clamp_each_row(column, low, high)
    if low > high:
        return range(len(column))
    # Look for a stray value first, as this loop is cheaper than the one that mends them.
    for value in column:
        if value < low or value > high:
            break
    else:
        return ()
    for row, value in enumerate(column):
        if value < low:
            column[row] = low
        elif value > high:
            column[row] = high
    return ()


def _clamp_each_row(column: Column, low: Values, high: Values) -> Sequence[int]:
    lows, highs = listed(low, len(column)), listed(high, len(column))
    bad = []
    for row, value in enumerate(column):
        least, most = lows[row], highs[row]
        if value < least or value > most:
            column[row] = least if value < least else most
            if least > most:
                bad.append(row)
    return bad
