"""The grid of submissions by cases, for a run that gives marks."""

from collections.abc import Sequence
from itertools import groupby

from harness.reports.page.marks_table import marks_table, short_name
from harness.reports.page.markup import Markup, tag
from harness.reports.page.table import Anchors
from harness.results.stress import Marks, Report
from harness.results.verdict import Verdict
from harness.text import visible

_MOST_CELLS = 60_000
"""A browser takes seconds to lay out more."""
_LEAST_COLUMNS = 50


def grid(report: Report, anchors: Anchors) -> Markup | None:
    rows = [(result, result.marks) for result in report.results if result.marks]
    if not rows:
        return None
    names = report.marked_cases
    by_case = zip(*(marks.verdicts for _, marks in rows), strict=True)
    passes = [verdicts.count(Verdict.AC) for verdicts in by_case]
    room = max(_LEAST_COLUMNS, _MOST_CELLS // len(rows))
    shown = sorted(sorted(range(len(names)), key=passes.__getitem__)[:room])
    groups = report.marked_groups
    group_row = None
    if listed := [group.name for group in rows[0][1].groups]:
        # Groups with points come first, in the problem's order. Then the others, such as samples.
        ranks = {name: rank for rank, name in enumerate(dict.fromkeys([*listed, *groups]))}
        shown.sort(key=lambda place: ranks[groups[place]])
        group_row = _group_row([groups[place] for place in shown])
    table = marks_table(
        headings=(_heading(visible(names[place])) for place in shown),
        rows=((result, _cells(marks, shown)) for result, marks in rows),
        summary_title="Passed by, in %",
        summary=(tag("td", str(100 * passes[place] // len(rows))) for place in shown),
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
    """A heading over each run of cases that share a group."""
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
    """A letter says what the colour says, for those who do not see it."""
    cells = []
    for place in shown:
        verdict = marks.verdicts[place]
        if place in marks.shares:
            cells.append(tag("td.open", str(int(100 * marks.shares[place]))))
        else:
            cells.append(
                tag("td.good", "✓") if verdict is Verdict.AC else tag("td.bad", verdict[0])
            )
    return cells


def _legend(rows: Sequence[Marks], shown: int, cases: int) -> str:
    seen = {verdict for marks in rows for verdict in marks.verdicts} - {Verdict.AC}
    parts = [f"{verdict[0]}: {verdict.meaning}" for verdict in Verdict if verdict in seen]
    parts += ["a number: the % that the checker gave"] * any(marks.shares for marks in rows)
    parts += [f"only the {shown:,} hardest of the {cases:,} cases are shown"] * (shown < cases)
    return " · ".join(parts)
