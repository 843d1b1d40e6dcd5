"""The table of submissions by groups, for a problem whose groups carry points."""

from statistics import fmean

from harness.reports.page.markup import Content, Markup, tag
from harness.reports.page.table import Anchors, name_cell, score_cell
from harness.results import GroupMark, Report
from harness.text import clipped, visible

_NAME_WIDTH = 24


def by_group(report: Report, anchors: Anchors) -> Markup | None:
    rows = [(result, result.marks.groups) for result in report.results if result.marks]
    columns = list(zip(*(groups for _, groups in rows), strict=True))
    if not columns:
        return None
    head: list[Content] = [
        tag("th", "Program", scope="col"),
        tag("th.number", "Score", scope="col"),
        (_heading(column[0]) for column in columns),
    ]
    body = (
        tag(
            "tr",
            name_cell(result, anchors.get(id(result))),
            score_cell(result),
            map(_cell, groups),
        )
        for result, groups in rows
    )
    means = (fmean(mark.earned for mark in column) for column in columns)
    foot: list[Content] = [
        tag("th", "Mean", scope="row"),
        tag("td.score"),
        (tag("td", _points(mean)) for mean in means),
    ]
    whole = tag(
        "table", tag("thead", tag("tr", head)), tag("tbody", body), tag("tfoot", tag("tr", foot))
    )
    return tag(
        "section",
        tag("h2", "Marks by group", id="groups"),
        tag("div.table.grid", whole, role="region", aria_labelledby="groups", tabindex="0"),
    )


def short_name(name: str) -> str:
    """Nested names differ at their ends."""
    return clipped(name[::-1], _NAME_WIDTH)[::-1]


def _heading(group: GroupMark) -> Markup:
    name = visible(group.name)
    worth = tag("small", f"of {_points(group.points)}")
    return tag("th.points", tag("bdi", short_name(name)), " ", worth, scope="col", title=name)


def _cell(mark: GroupMark) -> Markup:
    look = "open"
    if mark.earned >= mark.points:
        look = "good"
    elif mark.earned <= 0:
        look = "bad"
    return tag(f"td.{look}", _points(mark.earned), data_value=str(mark.earned))


def _points(points: float) -> str:
    return f"{round(points, 2):g}"
