"""Renders the page's main table, with a row for each program."""

from collections.abc import Callable, Mapping

from harness.reports import phrases
from harness.reports.layout import DOUBT_MARK
from harness.reports.page.markup import Content, Markup, tag
from harness.results.stress import Report, Result, Role
from harness.text import visible

Anchors = Mapping[int, str]
"""The HTML id of each result's details. Keyed by `id(result)`, since names can repeat."""


def table(report: Report, anchors: Anchors) -> Markup:
    shows_roles = any(result.role is not Role.SUBMISSION for result in report.results)
    shows_marks = bool(report.marked_cases)
    count_title = "Passed" if shows_marks else "Cases"

    headings = [tag("th", "Program", scope="col"), tag("th", "Verdict", scope="col")]
    if shows_marks:
        headings.append(tag("th.number", "Score", scope="col"))
    if shows_roles:
        headings.append(tag("th.minor", "Role", scope="col"))
    headings += [
        tag("th.minor", "Language", scope="col"),
        tag("th.minor.number", count_title, scope="col"),
        tag("th.minor.number", "Slowest", scope="col"),
        tag("th", "Finding", scope="col"),
    ]

    rows = [
        _row(result, anchors.get(id(result)), shows_roles, shows_marks) for result in report.results
    ]
    whole = tag("table", tag("thead", tag("tr", headings)), tag("tbody", rows))
    return tag("div.table", whole, role="region", aria_labelledby="programs")


def standing(result: Result) -> str:
    """Returns a result's CSS class: "good" if as expected, "bad" if not, "open" if not judged."""
    if result.verdict is None:
        return "open"
    return "good" if result.as_expected else "bad"


def badge(result: Result) -> Markup:
    """Returns the verdict's badge.

    It has a symbol as well as a colour, for colour-blind readers.
    """
    look = standing(result)
    if result.verdict is None:
        return tag(f"span.badge.{look}", "?", title="not judged")
    mark = "✓" if result.as_expected else "✗"
    if result.doubts and result.as_expected:
        return tag("span.badge.open", f"{DOUBT_MARK} {result.verdict}", title="passed, with doubts")
    return tag(f"span.badge.{look}", f"{mark} {result.verdict}", title=result.verdict.meaning)


def name_cell(result: Result, anchor: str | None) -> Markup:
    name = phrases.name(result)
    if anchor:
        return tag("th", tag("a", name, href=f"#{anchor}"), scope="row")
    return tag("th", name, scope="row")


def score_cell(result: Result) -> Markup:
    if not result.marks:
        return tag("td.number.score", data_value="-1")
    score = f"{result.marks.score:g}"
    return tag("td.number.score", score, data_value=score)


def _row(result: Result, anchor: str | None, shows_roles: bool, shows_marks: bool) -> Markup:
    cells = [name_cell(result, anchor), tag("td", badge(result))]
    if shows_marks:
        cells.append(score_cell(result))
    if shows_roles:
        cells.append(tag("td.minor", result.role))

    seconds = result.slowest.cpu_seconds if result.slowest else None
    cells += [
        tag("td.minor", result.language),
        _count_cell(result, shows_marks),
        _number_cell(seconds, phrases.duration),
        tag("td.finding", _finding(result)),
    ]
    return tag("tr", cells)


def _count_cell(result: Result, shows_marks: bool) -> Markup:
    """Returns the cell with the cases passed if the run gives marks, or else the cases run."""
    marks = result.marks
    if marks:
        return _number_cell(marks.passed, lambda _: phrases.passed(marks))
    count = None
    if result.cases and not shows_marks:
        count = result.cases
    return _number_cell(count, "{:,}".format)


def _number_cell(value: float | None, formatter: Callable[[float], str]) -> Markup:
    """Returns a cell that script.js sorts by `data-value`. An empty one sorts as -1."""
    if value is None:
        return tag("td.minor.number", data_value="-1")
    return tag("td.minor.number", formatter(value), data_value=str(value))


def _finding(result: Result) -> Content:
    if result.diagnosis:
        return tag("code", visible(result.diagnosis.id))
    if result.verdict and result.counterexample:
        if result.as_expected:  # A known-wrong program.
            return f"caught: {result.verdict.meaning}"
        return result.verdict.meaning
    finding = phrases.finding(result)
    if result.costly:
        finding += ", but one is costly"
    return finding
