"""Renders the table of each submission's points by group, if the groups carry points."""

from statistics import fmean

from harness.reports.page.marks_table import marks_table, short_name
from harness.reports.page.markup import Markup, tag
from harness.reports.page.table import Anchors
from harness.results.stress import GroupMark, Report
from harness.text import visible


def by_group(report: Report, anchors: Anchors) -> Markup | None:
    rows = [(result, result.marks.groups) for result in report.results if result.marks]
    columns = list(zip(*(groups for _, groups in rows), strict=True))
    if not columns:
        return None
    means = (fmean(mark.earned for mark in column) for column in columns)
    table = marks_table(
        headings=(_heading(column[0]) for column in columns),
        rows=((result, map(_cell, groups)) for result, groups in rows),
        summary_title="Mean",
        summary=(tag("td", _points(mean)) for mean in means),
        anchors=anchors,
        labelled_by="groups",
    )
    return tag("section", tag("h2", "Marks by group", id="groups"), table)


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
