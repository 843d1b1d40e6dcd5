"""Builds an input column by column, repairing the proposed values until the rules hold."""

from collections.abc import Sequence

from harness.inputs.spec.expressions.evaluation import CountRows, patterns_of
from harness.inputs.spec.model import Field, Kind, Scope
from harness.inputs.spec.sampling.edges import mended, oriented
from harness.inputs.spec.sampling.proposer import Proposer
from harness.inputs.spec.sampling.retrying import bisect, redraw, rows_to_blame
from harness.inputs.spec.sampling.roles import AnnotatedPlan
from harness.inputs.spec.sampling.strings import StringSampler
from harness.inputs.spec.solving.steps import Check, Draft, Pair, Step, Stuck
from harness.inputs.spec.table import Column, Rows, Table, Values, listed
from harness.settings.limits import INPUT_LIMIT_BYTES

_ROUNDS = 25
_FAIR_ROUNDS, _MANY_ROWS = 4, 1000
_LOCAL_ROUNDS = 60
_BACKTRACKS = 8
_SPARE_WORK, _WORK_PER_VALUE = 3000, 15


class TooLarge(Stuck):
    """More rows than an input could hold."""


def open_scopes(scopes: Sequence[tuple[Scope, CountRows]], table: Table) -> None:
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


def spelled(field: Field, table: Table) -> Column | None:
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
    """One try at an input. Its work is bounded: it raises `Stuck` rather than search for long."""

    __slots__ = ("_dice", "_edges", "_plan", "_proposer", "_work", "is_sure", "retries", "table")

    def __init__(self, plan: AnnotatedPlan, proposer: Proposer) -> None:
        self._plan, self._proposer, self._dice = plan, proposer, proposer.dice
        self._work = _SPARE_WORK
        self._edges: dict[Field, Column] = {}
        self.table = Table(plan.model.root)
        self.retries = 0
        self.is_sure = plan.checks_all
        """False once a value has been changed after others were made from it."""

    def build(self, steps: Sequence[Step]) -> Table:
        table, proposer = self.table, self._proposer
        columns, totals = table.columns, table.totals
        for step in steps:
            field = step.field
            for scope, count in step.opens:
                if scope not in totals:
                    _open(scope, count(table), table)
            if not (rows := totals[field.scope]):
                columns[field] = []
                for check in step.checks:
                    if self._failed(step, check):
                        raise Stuck(step.rules)
                continue
            self._work += _WORK_PER_VALUE * rows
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
                edges += proposed
            elif fitting := mended(proposed, n, m, pair.kinds, self._dice, has_tree):
                edges += fitting
            else:
                raise Stuck(step.rules)
        tails, heads = oriented(edges, pair.kinds)
        if shift := pair.first - 1:
            tails, heads = _shifted(tails, shift), _shifted(heads, shift)
        self._edges[pair.tail], self._edges[pair.head] = tails, heads

    def _checks(self, step: Step) -> Sequence[Check]:
        """The checks that may fail. Edges as `mended` left them pass the graph's rules."""
        if not (pair := step.pair):
            return step.checks
        for end in (pair.tail, pair.head):
            if self.table.columns.get(end) != self._edges[end]:
                return step.checks
        return [check for check in step.checks if not check.is_mended]

    def _spend(self, work: int, step: Step) -> None:
        self.retries += work + 5
        if self.retries > self._work:
            raise Stuck(step.rules)

    def _repair(self, step: Step, column: Column, low: Values, high: Values) -> Sequence[int]:
        """Makes a clamped column obey its other rules. Gives the rows for which it cannot."""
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
            for check in self._checks(step):
                if rows := self._failed(step, check):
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

    def _failed(self, step: Step, check: Check) -> Sequence[int]:
        return rows_to_blame(step, check, self.table, self._dice)

    def _retry_rows(self, step: Step, draft: Draft, bad: Sequence[int]) -> Sequence[int]:
        """Redraws rows until they pass the checks that are local to a row. Gives those left."""
        checks = [check for check in step.checks if check.is_local]

        def failing(rows: Sequence[int]) -> list[int]:
            picked = Rows(self.table, step.field.scope, rows)
            return sorted({row for check in checks for row in check.failures(picked)})

        if len(bad) < 100 and any(check.condition.op == "<=" for check in checks):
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
        self.is_sure = False
        last = first = steps.index(step)
        while first and _are_mates(steps[first - 1], step):
            first -= 1
        for attempt in range(_BACKTRACKS if first < last else 1):
            rows = bad
            for mate in steps[first : last + 1]:
                column = self.table.columns[mate.field]
                self._spend(len(column), step)
                low, high = mate.bounds(self.table)
                if mate is step or mate.field in step.needs:
                    draft = Draft(self.table, column, low, high, self._dice)
                    redraw(mate, self._plan.role(mate), draft, rows, attempt)
                if bad := _clamp(column, low, high) or self._repair(mate, column, low, high):
                    break
            else:
                return
        raise Stuck(step.rules)

    def _make_strings(self, step: Step) -> None:
        table, field, dice = self.table, step.field, self._dice
        assert field.length
        letters = spelled(field, table)
        strings = table.columns[field] = self._proposer.strings(step, table, letters)
        if strings is not letters:
            self.is_sure = False
            set_strings(field, table, strings)
        if not step.checks:
            return
        length, bad = self._plan.step_of(field.length), set[int]()
        is_free = not field.letters or not any(
            field.letters.scope in other.scope.chain
            for other in table.columns
            if other is not field.letters
        )
        # Many strings that grew would break a rule on the sum of their lengths.
        may_grow = is_free and (not length.repairs or len(strings) < _MANY_ROWS)
        for attempt in range(_ROUNDS):
            if step.repairs:
                self._repair_strings(step, strings, may_resize=is_free)
            before = len(bad)
            if not (bad := {row for check in step.checks for row in self._failed(step, check)}):
                return
            if _has_stalled(attempt, before, len(bad)):
                break
            self._spend(len(strings), step)
            self.is_sure = False
            patterns, sampler = patterns_of(field, table), StringSampler(dice)
            longest = Rows(table, field.scope).listed(length.bounds(table)[1])
            for row in sorted(bad):
                longer = may_grow and attempt > 1 and dice.random() < 0.5
                strings[row] = sampler.sample(
                    patterns[row], min(longest[row], len(strings[row]) + longer)
                )
            set_strings(field, table, strings)
        raise Stuck(step.rules)

    def _repair_strings(self, step: Step, strings: Column, may_resize: bool) -> None:
        """What the repairs cannot mend is left for the checks to find."""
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
            self.is_sure = False
            strings[:] = draft.column
            set_strings(field, table, strings)


def _has_stalled(attempt: int, before: int, now: int) -> bool:
    """Whether so few of many bad rows were mended that the remaining rounds cannot succeed."""
    return attempt >= _FAIR_ROUNDS and now > max(_MANY_ROWS, 0.8 * before)


def _are_mates(earlier: Step, step: Step) -> bool:
    return earlier.field.scope is step.field.scope and earlier.field.kind is not Kind.TEXT


def _shifted(vertices: Column, shift: int) -> Column:
    return [vertex + shift for vertex in vertices]


def _clamp(column: Column, low: Values, high: Values) -> Sequence[int]:
    """Moves each value into its bounds. Gives the rows whose bounds leave no room."""
    if type(low) is list or type(high) is list:
        return _clamp_each_row(column, low, high)
    if low > high:
        return range(len(column))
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
