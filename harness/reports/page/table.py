"""The table, with a row for each program."""

from collections.abc import Callable, Mapping

from harness.reports import phrases
from harness.reports.layout import DOUBT_MARK
from harness.reports.page.markup import Content, Markup, tag
from harness.results.stress import Report, Result, Role
from harness.text import visible

Anchors = Mapping[int, str]
"""Where the page tells more about a result, by the result's `id`: names can repeat."""


def table(report: Report, anchors: Anchors) -> Markup:
    roles = any(result.role is not Role.SUBMISSION for result in report.results)
    marked = bool(report.marked_cases)
    headings = [
        tag("th", "Program", scope="col"),
        tag("th", "Verdict", scope="col"),
        tag("th.number", "Score", scope="col") if marked else None,
        tag("th.minor", "Role", scope="col") if roles else None,
        tag("th.minor", "Language", scope="col"),
        tag("th.minor.number", "Passed" if marked else "Cases", scope="col"),
        tag("th.minor.number", "Slowest", scope="col"),
        tag("th", "Finding", scope="col"),
    ]
    rows = [_row(result, anchors.get(id(result)), roles, marked) for result in report.results]
    whole = tag("table", tag("thead", tag("tr", headings)), tag("tbody", rows))
    return tag("div.table", whole, role="region", aria_labelledby="programs")


def standing(result: Result) -> str:
    if result.verdict is None:
        return "open"
    return "good" if result.as_expected else "bad"


def badge(result: Result) -> Markup:
    """The mark says what the colour says, for those who do not see it."""
    look = standing(result)
    if result.verdict is None:
        return tag(f"span.badge.{look}", "?", title="not judged")
    mark = "✓" if result.as_expected else "✗"
    if result.doubts and result.as_expected:
        return tag("span.badge.open", f"{DOUBT_MARK} {result.verdict}", title="passed, with doubts")
    return tag(f"span.badge.{look}", f"{mark} {result.verdict}", title=result.verdict.meaning)


def name_cell(result: Result, target: str | None) -> Markup:
    name = phrases.name(result)
    return tag("th", tag("a", name, href=f"#{target}") if target else name, scope="row")


def score_cell(result: Result) -> Markup:
    score = f"{result.marks.score:g}" if result.marks else None
    return tag("td.number.score", score, data_value=score or "-1")


def _row(result: Result, target: str | None, roles: bool, marked: bool) -> Markup:
    marks = result.marks
    seconds = result.slowest.cpu_seconds if result.slowest else None
    return tag(
        "tr",
        name_cell(result, target),
        tag("td", badge(result)),
        score_cell(result) if marked else None,
        tag("td.minor", result.role) if roles else None,
        tag("td.minor", result.language),
        _number(marks.passed, lambda _: phrases.passed(marks))
        if marks
        else _number(None if marked else result.cases or None, "{:,}".format),
        _number(seconds, phrases.duration),
        tag("td.finding", _finding(result)),
    )


def _number(value: float | None, written: Callable[[float], str]) -> Markup:
    if value is None:
        return tag("td.minor.number", data_value="-1")
    return tag("td.minor.number", written(value), data_value=str(value))


def _finding(result: Result) -> Content:
    if result.diagnosis:
        return tag("code", visible(result.diagnosis.id))
    if result.verdict and result.counterexample:
        return ("caught: " if result.as_expected else "") + result.verdict.meaning
    return phrases.finding(result) + (", but one is costly" if result.costly else "")
