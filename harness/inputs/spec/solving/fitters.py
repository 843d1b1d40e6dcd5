"""Ways to make a column obey a rule on a whole list, while keeping its shape."""

from collections.abc import Mapping, Sequence
from itertools import chain, product

from harness.inputs.primes import is_prime
from harness.inputs.spec.evaluation import compile_expr
from harness.inputs.spec.model import Expr, Field, Scope
from harness.inputs.spec.solving.steps import Draft, Repair, Step
from harness.inputs.spec.table import Rows

_MOST_PRIMES = 3000


def ordered(field: Field, gap: int, descending: bool) -> Repair:
    """Each value is at least `gap` beyond the one before."""

    def fit(draft: Draft) -> Sequence[int]:
        column, bad = draft.column, []
        for start, stop in draft.table.spans(field.scope, field.scope.parent or field.scope):
            column[start:stop] = sorted(column[start:stop], reverse=descending)
            if gap or list in (type(draft.low), type(draft.high)):
                rows = range(start, stop)
                bad += space_out(draft, rows[::-1] if descending else rows, gap)
        return bad

    return fit


def sorted_strings(step: Step) -> Repair:
    def fit(draft: Draft) -> Sequence[int]:
        column, scope = draft.column, step.field.scope
        for start, stop in draft.table.spans(scope, scope.outer):
            strings = sorted(column[start:stop], reverse=step.order < 0)
            bounds = map(draft.bounds, range(start, stop))
            if all(a <= len(text) <= b for text, (a, b) in zip(strings, bounds, strict=True)):
                column[start:stop] = strings
        return ()

    return fit


def space_out(draft: Draft, rows: Sequence[int], gap: int) -> list[int]:
    """The rows come from the least value to the greatest."""
    column, bad = draft.column, []
    if not rows:
        return []
    low, high = draft.low, draft.high
    lows = low if type(low) is list else None
    highs = high if type(high) is list else None
    least = column[rows[0]]
    for row in rows:
        if lows:
            low = lows[row]
        if least < low:
            least = low
        if column[row] < least:
            column[row] = least
        least = column[row] + gap
    most = column[rows[-1]]
    for row in reversed(rows):
        if highs:
            high = highs[row]
        if most > high:
            most = high
        if column[row] > most:
            column[row] = most
        if column[row] < (lows[row] if lows else low):
            bad.append(row)
        most = column[row] - gap
    return bad


def stepwise(field: Field, limits: Sequence[tuple[int, int, Expr]]) -> Repair:
    """For each limit (a, b, rest): a * value + b * the value before + rest >= 0."""
    compiled = [(a, b, compile_expr(rest)) for a, b, rest in limits]

    def fit(draft: Draft) -> Sequence[int]:
        rows, column, bad = Rows(draft.table, field.scope), draft.column, []
        known = [(a, b, rows.listed(rest(rows))) for a, b, rest in compiled]
        for start, stop in draft.table.spans(field.scope, field.scope.parent or field.scope):
            for row in range(start + 1, stop):
                low, high = draft.bounds(row)
                for a, b, rest in known:
                    reach = (b * column[row - 1] + rest[row]) // abs(a)
                    low, high = (max(low, -reach), high) if a > 0 else (low, min(high, reach))
                if low > high:
                    bad.append(row - 1)
                elif not low <= column[row] <= high:
                    column[row] = draft.dice.between(low, high)
        return bad

    return fit


def budget(field: Field, outer: Scope, slack: Expr, weight: Expr | None, falls: bool) -> Repair:
    """A sum's `slack` is not negative. It grows by `weight` as a value rises, or else `falls`."""
    evaluate, weigh = compile_expr(slack), weight and compile_expr(weight)

    def fit(draft: Draft) -> Sequence[int]:
        table, column = draft.table, draft.column
        rows, groups = Rows(table, field.scope), Rows(table, outer)
        for _ in range(1 if weigh else 200):
            slacks = groups.listed(evaluate(groups))
            if min(slacks) >= 0:
                return ()
            ends = rows.listed(draft.low if falls else draft.high)
            weights = rows.listed(weigh(rows)) if weigh else []
            bad: list[int] = []
            for (start, stop), spare in zip(table.spans(field.scope, outer), slacks, strict=True):
                if spare < 0 and weigh:
                    bad += _share_out(draft, range(start, stop), ends, weights, -spare)
                elif spare < 0:
                    moving = [row for row in range(start, stop) if column[row] != ends[row]]
                    bad += () if moving else range(start, stop)
                    for row in moving:
                        column[row] = ends[row] + (column[row] - ends[row]) * 4 // 5 + (not falls)
            if bad or weigh:
                return bad
        return range(len(column))

    return fit


def _share_out(draft: Draft, rows: range, ends: list[int], weights: list[int], need: int) -> range:
    """Each value moves the same share of its way to its end."""
    column = draft.column
    room = sum(abs((ends[row] - column[row]) * weights[row]) for row in rows)
    if room < need:
        return rows
    owed = paid = 0
    for row in rows:
        way, weight = ends[row] - column[row], abs(weights[row])
        owed += abs(way) * weight
        if weight and (due := owed * need // room - paid) > 0:
            move = min(abs(way), -(-due // weight))
            column[row] += move if way > 0 else -move
            paid += move * weight
    return range(0)


def quota(step: Step, outer: Scope, value: int, slack: Expr, worth: int) -> Repair:
    """A value comes more often, or less, until `slack` is 0. Each time adds `worth` to that."""
    field, evaluate, more = step.field, compile_expr(slack), worth > 0

    def fit(draft: Draft) -> Sequence[int]:
        groups, column, dice = Rows(draft.table, outer), draft.column, draft.dice
        bad: list[int] = []
        spans = draft.table.spans(field.scope, outer)
        for (start, stop), spare in zip(spans, groups.listed(evaluate(groups)), strict=True):
            if (changes := -(spare // abs(worth))) <= 0:
                continue
            rows = [row for row in range(start, stop) if (column[row] == value) != more]
            rows = [row for row in rows if column[row] not in step.rare or not more] or rows
            if len(rows) < changes:
                bad += range(start, stop)
                continue
            others = [v for v in step.domain if v != value and v not in step.rare]
            for _ in range(changes):
                at = dice.choice((0, -1, *[dice.between(0, len(rows) - 1)] * 2))
                row, rows[at] = rows[at], rows[-1]
                rows.pop()
                low, high = draft.bounds(row)
                other = dice.choice(others) if others else value + 1 if value < high else low
                column[row] = value if more else other
                bad += [row] * (not low <= column[row] <= high)
        return bad

    return fit


def balanced(step: Step, outer: Scope, worth: Mapping[int, int], slack: Expr) -> Repair:
    """For `count(s, "(") >= count(s, ")")`. Each time that a value comes adds its `worth`."""
    field, evaluate = step.field, compile_expr(slack)
    values = sorted(step.domain or (*worth, step.least, step.most), key=lambda v: -worth.get(v, 0))

    def fit(draft: Draft) -> Sequence[int]:
        groups, column = Rows(draft.table, outer), draft.column
        spans = draft.table.spans(field.scope, outer)
        common = next((value for value in values if value not in step.rare), values[0])
        for (start, stop), spare in zip(spans, groups.listed(evaluate(groups)), strict=True):
            rows = list(range(start, stop)) if spare < 0 else []
            draft.dice.shuffle(rows)
            for value, row in product((common, values[0]), rows):
                if spare >= 0:
                    break
                gain, (low, high) = (
                    worth.get(value, 0) - worth.get(column[row], 0),
                    draft.bounds(row),
                )
                if gain > 0 and low <= value <= high:
                    column[row] = value
                    spare += gain
        return ()

    return fit


def congruent(field: Field, modulus: Expr, remainder: Expr) -> Repair:
    parts = compile_expr(modulus), compile_expr(remainder)

    def fit(draft: Draft) -> Sequence[int]:
        rows, column, bad = Rows(draft.table, field.scope), draft.column, []
        pairs = zip(*(rows.listed(part(rows)) for part in parts), strict=True)
        for row, (divisor, left) in enumerate(pairs):
            if divisor > 0 and (over := (column[row] - left) % divisor):
                low, high = draft.bounds(row)
                value = column[row] - over + divisor * (column[row] - over < low)
                column[row] = min(value, high)
                bad += [row] * (value > high)
        return bad

    return fit


def prime(draft: Draft) -> Sequence[int]:
    """The nearest prime below, or else above. A long list reuses some, as finding one is slow."""
    column, bad = draft.column, []
    found: dict[int, int] = {}
    known: list[int] = []
    for row, value in enumerate(column):
        low, high = draft.bounds(row)
        if value not in found and not is_prime(value):
            if len(known) < _MOST_PRIMES:
                near = chain(range(value, max(low - 1, value - 40), -1), range(value, value + 200))
                known.append(next((p for p in near if p <= high and is_prime(p)), value))
            found[value] = known[-1] if len(known) < _MOST_PRIMES else draft.dice.choice(known)
        if low <= found.get(value, value) <= high:
            column[row] = found.get(value, value)
        else:
            bad.append(row)
    return bad
