"""Renders a report as CSV, with a row for each program. No cell can act as a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable

from harness.reports import phrases
from harness.reports.layout import INPUT_LINES
from harness.results.stress import Report, Result
from harness.settings.limits import MB
from harness.text import clipped, excerpt, visible

# Without it, Excel reads the file in the system's old code page.
_BYTE_ORDER_MARK = "\ufeff"
_CELL_WIDTH = 1000
"""The most characters in a cell. A longer text is clipped."""
# Matches where a formula could start, so that an apostrophe can be put there to make it text.
# Where a semicolon is the list separator, Excel starts a new cell after each one, quoted or not.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])""")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def _notes(result: Result) -> tuple[str, ...]:
    notes = [f"doubt: {doubt.text}" for doubt in result.doubts]
    notes += result.notes
    if result.costly:
        notes.append(phrases.costly(result))
    return tuple(notes)


def _error_output(result: Result) -> tuple[str, ...]:
    if result.counterexample:
        return result.counterexample.errors
    return result.compiler_said


_COLUMNS: dict[str, Callable[[Result], object]] = {
    "submission": lambda r: r.submission,
    "role": lambda r: r.role,
    "language": lambda r: r.language,
    "verdict": lambda r: r.verdict,
    "as_expected": lambda r: r.verdict and int(r.as_expected),
    "cases": lambda r: r.cases,
    "failures": lambda r: r.failures,
    "slowest_ms": lambda r: r.slowest and round(r.slowest.cpu_seconds * 1000),
    "slowest_mb": lambda r: r.slowest and round(r.slowest.peak_bytes / MB),
    "mistake": lambda r: r.diagnosis and r.diagnosis.id,
    "outcome": phrases.finding,
    "input": lambda r: r.counterexample and r.counterexample.input,
    "expected": lambda r: r.counterexample and r.counterexample.expected,
    "actual": lambda r: r.counterexample and r.counterexample.actual,
    "error_output": _error_output,
    "notes": _notes,
    "passed": lambda r: r.marks and r.marks.passed,
    "score": lambda r: r.marks and f"{r.marks.score:g}",
}
"""Each column's heading, and how to get its value. None makes an empty cell."""


def render(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for result in report.results:
        writer.writerow(_cell(column(result)) for column in _COLUMNS.values())
    return _BYTE_ORDER_MARK + text.getvalue()


def _cell(value: object) -> str:
    """Formats a value as a cell.

    A cell is kept to one line, since a reader that expects another separator would take a second
    line for a new row.
    """
    if value is None:
        return ""
    if isinstance(value, bytes):
        value = tuple(excerpt(value, INPUT_LINES))
    if isinstance(value, tuple):
        line = " ↵ ".join(value)
    else:
        line = str(value)
    # macOS spells Korean file names in separate letters, which Excel does not join.
    text = clipped(unicodedata.normalize("NFC", visible(line)), _CELL_WIDTH)
    if _NEGATIVE_NUMBER.fullmatch(text):
        return text
    return _BEFORE_FORMULA.sub("'", text)
