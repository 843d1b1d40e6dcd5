"""Renders the grid of verdicts, with a row for each submission and a column for each case."""

from collections.abc import Sequence
from itertools import groupby

from harness.reports.page.marks_table import marks_table, short_name
from harness.reports.page.markup import Markup, tag
from harness.reports.page.table import Anchors
from harness.results.stress import Marks, Report
from harness.results.verdict import Verdict
from harness.text import visible

_MOST_CELLS = 60_000
"""Limits the grid's size, since a browser takes seconds to lay out more cells."""
_LEAST_COLUMNS = 50
"""This many cases are shown however many submissions there are."""


def grid(report: Report, anchors: Anchors) -> Markup | None:
    """Returns the grid's section, or None if the run gave no marks."""
    rows = [(result, result.marks) for result in report.results if result.marks]
    if not rows:
        return None
    names = report.marked_cases
    by_case = zip(*(marks.verdicts for _, marks in rows), strict=True)
    passes = [verdicts.count(Verdict.AC) for verdicts in by_case]

    # If not all the cases fit, those that the fewest programs pass are shown.
    max_columns = max(_LEAST_COLUMNS, _MOST_CELLS // len(rows))
    hardest_first = sorted(range(len(names)), key=lambda index: passes[index])
    shown = sorted(hardest_first[:max_columns])

    groups = report.marked_groups
    group_row = None
    _, first_marks = rows[0]
    if listed := [group.name for group in first_marks.groups]:
        # Groups with points come first, in the problem's order. Then the others, such as samples.
        ranks = {name: rank for rank, name in enumerate(dict.fromkeys([*listed, *groups]))}
        shown.sort(key=lambda index: ranks[groups[index]])
        group_row = _group_row([groups[index] for index in shown])

    table = marks_table(
        headings=(_heading(visible(names[index])) for index in shown),
        rows=((result, _cells(marks, shown)) for result, marks in rows),
        summary_title="Passed by, in %",
        summary=(tag("td", str(100 * passes[index] // len(rows))) for index in shown),
        anchors=anchors,
        labelled_by="marks",
        row_above=group_row,
    )
    return tag(
        "section",
        tag("h2", "Marks by case", id="marks"),
        tag("p.aside", _legend([marks for _, marks in rows], len(shown), len(names))),
        table,
    )


def _group_row(groups: Sequence[str | None]) -> Markup:
    """Returns a header row with a heading over each run of cases that share a group."""
    cells = [tag("th"), tag("th")]
    for group, cases in groupby(groups):
        if group is None:
            name = "no group"
        else:
            name = visible(group)
        width = str(len(list(cases)))
        label = tag("bdi", short_name(name))
        cells.append(tag("th.group", label, scope="col", colspan=width, title=name))
    return tag("tr", cells)


def _heading(name: str) -> Markup:
    return tag("th.upright", tag("span", short_name(name)), scope="col", title=name)


def _cells(marks: Marks, shown: Sequence[int]) -> list[Markup]:
    """Returns one program's cells. Each has text as well as colour, for colour-blind readers."""
    cells = []
    for index in shown:
        verdict = marks.verdicts[index]
        if index in marks.shares:
            cells.append(tag("td.open", str(int(100 * marks.shares[index]))))
        elif verdict is Verdict.AC:
            cells.append(tag("td.good", "✓"))
        else:
            cells.append(tag("td.bad", verdict[0]))
    return cells


def _legend(rows: Sequence[Marks], shown: int, cases: int) -> str:
    seen = {verdict for marks in rows for verdict in marks.verdicts} - {Verdict.AC}
    parts = [f"{verdict[0]}: {verdict.meaning}" for verdict in Verdict if verdict in seen]
    if any(marks.shares for marks in rows):
        parts.append("a number: the % that the checker gave")
    if shown < cases:
        parts.append(f"only the {shown:,} hardest of the {cases:,} cases are shown")
    return " · ".join(parts)
