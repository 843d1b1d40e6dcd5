"""The frame that both tables of marks share: a row for each submission, led by its score."""

from collections.abc import Iterable

from harness.reports.page.markup import Content, Markup, tag
from harness.reports.page.table import Anchors, name_cell, score_cell
from harness.results.stress import Result
from harness.text import clipped

_NAME_WIDTH = 24


def marks_table(
    headings: Content,
    rows: Iterable[tuple[Result, Content]],
    summary_title: str,
    summary: Content,
    anchors: Anchors,
    labelled_by: str,
    row_above: Markup | None = None,
) -> Markup:
    """Returns a table whose first columns are the program and its score.

    `headings`, each row's cells and `summary` fill the columns after those. `labelled_by` is the id
    of the table's title.
    """
    head = tag(
        "tr", tag("th", "Program", scope="col"), tag("th.number", "Score", scope="col"), headings
    )
    body = (
        tag("tr", name_cell(result, anchors.get(id(result))), score_cell(result), cells)
        for result, cells in rows
    )
    foot = tag("tr", tag("th", summary_title, scope="row"), tag("td.score"), summary)
    whole = tag("table", tag("thead", row_above, head), tag("tbody", body), tag("tfoot", foot))
    return tag("div.table.grid", whole, role="region", aria_labelledby=labelled_by, tabindex="0")


def short_name(name: str) -> str:
    """Clips a long name at its start, since nested names differ at their ends."""
    return clipped(name[::-1], _NAME_WIDTH)[::-1]
