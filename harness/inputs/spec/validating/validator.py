"""Checks an input against a spec's rules as they were written. It knows nothing of generating."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from harness.hooks import InvalidInput
from harness.inputs.spec.expressions.evaluation import (
    compile_counts,
    compile_expr,
    compile_failures,
    compile_lookup,
    patterns_of,
)
from harness.inputs.spec.expressions.operators import AGGREGATES, is_condition, row_arguments
from harness.inputs.spec.expressions.patterns import matches
from harness.inputs.spec.model import Expr, Field, Kind, Model, Rule
from harness.inputs.spec.numerals import read_number, show_number
from harness.inputs.spec.table import Column, Rows, Table
from harness.inputs.spec.validating.reader import compile_reader, not_a_number
from harness.text import clipped

Ranges = dict[Field, tuple[int, int]]

_MOST_VALUES_SHOWN = 4
"""How many of a broken rule's values its message gives."""


class _Violation(Exception):
    """An error message, with the field and row of the value whose line should be reported."""

    def __init__(self, message: str, field: Field | None, row: int) -> None:
        self.message, self.field, self.row = message, field, row


class _RuleFailed(Exception):
    """A rule and the first row on which it is false, before any message is built."""

    def __init__(self, rule: Rule, rows: Rows) -> None:
        self.rule, self.rows = rule, rows


class _Check(NamedTuple):
    rule: Rule
    failures: Callable[[Rows], Sequence[int]]


class Validator:
    """Reads an input into a table, or raises `InvalidInput` with the rule and the line."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._read = compile_reader(model)
        self._strings = [field for field in model.fields if field.kind is Kind.TEXT]
        self._numbers = [f for f in model.fields if f.kind is not Kind.TEXT and not f.string]
        self._counts = [(scope, compile_counts(scope)) for scope in model.scopes if scope.count]
        # Most rules compare a name with a constant, and one look at its range settles them all.
        self._limits: dict[Field, list[float]] = {
            field: [-math.inf, math.inf]
            for field in model.fields
            if field.kind not in (Kind.TEXT, Kind.LETTER)
        }
        self._limit_checks, self._length_checks, self._checks = self._split_rules(model.rules)

    def _split_rules(
        self, rules: Iterable[Rule]
    ) -> tuple[list[_Check], list[_Check], list[_Check]]:
        """Splits the rules into constant bounds, lengths of patterns, and all the others.

        Each constant bound is also folded into `self._limits`.
        """
        limits: list[_Check] = []
        lengths: list[_Check] = []
        others: list[_Check] = []
        patterns = {field.pattern_text for field in self._strings}
        for rule in rules:
            check = _Check(rule, compile_failures(rule.condition))
            op, args = rule.condition.op, rule.condition.args
            operand_ops = []
            if op in ("<", "<="):
                operand_ops = [arg.op for arg in args]
            margin = 1 if op == "<" else 0

            if operand_ops == ["constant", "field"] and args[1].field in self._limits:
                limit = self._limits[args[1].field]
                limit[0] = max(limit[0], int(args[0].value) + margin)
                limits.append(check)
            elif operand_ops == ["field", "constant"] and args[0].field in self._limits:
                limit = self._limits[args[0].field]
                limit[1] = min(limit[1], int(args[1].value) - margin)
                limits.append(check)
            elif rule.text in patterns:
                lengths.append(check)
            else:
                others.append(check)
        return limits, lengths, others

    def read(self, data: bytes) -> tuple[Table, Ranges]:
        """Returns the input's table, and the (min, max) of each numeric field that has values."""
        try:
            text = data.decode()
        except UnicodeDecodeError as error:
            raise InvalidInput("not UTF-8", data.count(b"\n", 0, error.start) + 1) from None
        try:
            return self._read_and_check(text)
        except _RuleFailed as failed:
            violation = _explain(failed.rule, failed.rows)
        except _Violation as error:
            violation = error

        # Line numbers are not recorded on the fast path, so read the input again to find this one.
        lines = self._read(text, True).line_of
        field = violation.field
        line = None
        if lines and field:
            value_lines = lines[field.string or field]
            if value_lines:
                line = value_lines[min(violation.row, len(value_lines) - 1)]
        raise InvalidInput(violation.message, line)

    def table_if_valid(self, data: bytes) -> Table | None:
        """Returns the table, or None. It skips the reason, which costs more than the check."""
        try:
            return self._read_and_check(data.decode())[0]
        except (UnicodeDecodeError, InvalidInput, _RuleFailed, _Violation):
            return None

    def _read_and_check(self, text: str) -> tuple[Table, Ranges]:
        words = self._read(text, False).words
        # `int` also accepts underscores, a plus sign and non-ASCII digits, which a numeral may not
        # have.
        plain = text.isascii() and "_" not in text and "+" not in text
        table, ranges = Table(self._model.root), {}
        columns = table.columns
        for field in self._numbers:
            columns[field] = _parse_numbers(field, words[field], plain)
        for field in self._strings:
            assert field.length
            columns[field] = words[field]
            columns[field.length] = list(map(len, words[field]))
        for scope, counts in self._counts:
            table.open(scope, counts(table))

        within_limits = True
        for field, (low, high) in self._limits.items():
            if column := columns[field]:
                least, greatest = ranges[field] = min(column), max(column)
                within_limits = within_limits and low <= least and greatest <= high
        # The checks of the bounds are run only to find out which one is broken.
        if not within_limits:
            _run_checks(self._limit_checks, table)
        if self._strings:
            _run_checks(self._length_checks, table)
            for field in self._strings:
                _check_pattern(field, table)
        _run_checks(self._checks, table)
        return table, ranges


def _parse_numbers(field: Field, words: list[str], plain: bool) -> Column:
    """Parses a column of words. `plain` says that `int` is safe to use on them."""
    if plain and not field.decimals:
        try:
            return list(map(int, words))
        except ValueError:
            pass
    numbers = [read_number(word, field.decimals) for word in words]
    if None in numbers:
        row = numbers.index(None)
        raise _Violation(not_a_number(field, words[row]), field, row)
    return numbers


def _check_pattern(field: Field, table: Table) -> None:
    """Raises `_Violation` unless every string matches. Also fills the column of their letters."""
    assert field.pattern
    strings, pattern = table.columns[field], field.pattern
    if field.letters:
        # The pattern is plain and the lengths have been checked, so only the alphabet is left.
        joined = "".join(strings)
        alphabet = set(pattern.alphabet)
        if joined.isascii():
            table.columns[field.letters] = list(joined.encode())
        else:
            table.columns[field.letters] = list(map(ord, joined))
        if alphabet.issuperset(joined):
            return
        wrong = [row for row, text in enumerate(strings) if not alphabet.issuperset(text)]
    elif field.pattern_counts:
        patterns = patterns_of(field, table)
        wrong = [row for row, text in enumerate(strings) if not matches(patterns[row], text)]
    else:
        unmatched = {text for text in set(strings) if not matches(pattern, text)}
        wrong = [row for row, text in enumerate(strings) if text in unmatched]
    if wrong:
        found = clipped(strings[wrong[0]], 30)
        raise _Violation(f"{field.pattern_text}, but it is {found!r}", field, wrong[0])


def _run_checks(checks: Iterable[_Check], table: Table) -> None:
    for rule, failures in checks:
        if not table.totals[rule.scope]:
            continue
        failed = failures(Rows(table, rule.scope))
        if failed:
            raise _RuleFailed(rule, Rows(table, rule.scope, failed[:1]))


def _explain(rule: Rule, rows: Rows) -> _Violation:
    """Builds the message for a failed rule, with its values, and picks the value to point at."""
    assert rows.picked
    table, row, condition = rows.table, rows.picked[0], rule.condition
    if condition.op == "distinct":
        repeated = _explain_duplicate(rule, table, row)
        if repeated:
            return repeated

    shown = []
    places = []  # The (field, row) of each value whose line could be reported.
    for part in _values_in(condition):
        value = rows.listed(compile_expr(part)(rows))[0]
        if part.field:
            shown.append(f"{part.field.name} is {_show_value(part.field, value)}")
            if part.op == "at":
                own_row = compile_lookup(part)(rows)[0]
            else:
                own_row = table.owners(rule.scope, part.field.scope)[row]
            places.append((part.field, own_row))
        elif _is_a_count(part):
            shown.append(f"the count is {value}")
        else:
            decimals = 0
            if fields := part.fields():
                decimals = fields[0].decimals
            shown.append(f"the {part.op} is {show_number(value, decimals)}")

    # For a whole list, point at its last value. But in `x in a`, it is x that is wrong.
    searched = [part.args[-1].fields()[0] for part in condition.walk() if part.op == "among"]
    for field in condition.fields():
        if field not in searched and rule.scope in field.scope.chain and field not in dict(places):
            places.append((field, max(0, table.starts(field.scope, rule.scope)[row + 1] - 1)))

    if shown:
        message = f"{rule.text}, but {' and '.join(shown[:_MOST_VALUES_SHOWN])}"
    else:
        message = f"{rule.text} is false"
    if not places:
        return _Violation(message, None, 0)

    # Point at the innermost value, and among those at the last.
    field, row = max(places, key=lambda at: (len(at[0].scope.chain), at[0].line, at[1]))
    if field.kind is Kind.LETTER and field.string:
        # From the letter's row to that of its string.
        if table.totals[field.scope]:
            row = table.owners(field.scope, field.string.scope)[row]
        else:
            row = 0
    return _Violation(message, field, row)


def _explain_duplicate(rule: Rule, table: Table, group: int) -> _Violation | None:
    """Returns an error that names the first duplicate in a failed `distinct`, if it can."""
    seen = set()
    for arg in rule.condition.args:
        scope = arg.scope or rule.scope
        rows = Rows(table, scope, range(*table.spans(scope, rule.scope)[group]))
        own = [field for field in arg.fields() if field.scope is scope]
        if not rows:
            continue
        values = rows.listed(compile_expr(arg)(rows))
        for row, value in zip(rows.picked or (), values, strict=True):
            if value in seen and own and own[0].kind is not Kind.LETTER:
                found = " ".join(_show_value(field, table.columns[field][row]) for field in own)
                return _Violation(f"{rule.text}, but {found} comes again", own[0], row)
            seen.add(value)
    return None


def _values_in(expr: Expr) -> list[Expr]:
    """Returns the subexpressions of a broken rule whose values its message shows."""
    if expr.op in ("occurrences", "letter count"):
        return [expr.args[0], expr]
    if expr.op in ("field", "at", *AGGREGATES):
        return [expr]
    return list(dict.fromkeys(part for arg in row_arguments(expr) for part in _values_in(arg)))


def _is_a_count(expr: Expr) -> bool:
    if expr.op == "sum":
        return is_condition(expr.args[0]) or _is_a_count(expr.args[0])
    return expr.op in ("occurrences", "letter count")


def _show_value(field: Field, value: int | str) -> str:
    if isinstance(value, str):
        return repr(clipped(value, 30))
    if field.kind is Kind.LETTER:
        return repr(chr(value))
    return show_number(value, field.decimals)
