"""Renders the result of `--fix` for one submission: the fix, or else the hints."""

from collections.abc import Iterator

from harness.reports import fix_phrases, phrases
from harness.reports.layout import columns
from harness.reports.page import panes
from harness.reports.page.markup import Content, tag
from harness.results.stress import Report, Result
from harness.text import visible


def fix_search(report: Report, result: Result) -> Iterator[Content]:
    search = result.fix_search
    if search is None:
        return
    outcome = fix_phrases.outcome(search)
    yield tag("p", outcome[0].upper() + outcome[1:])
    if fix := search.fix:
        for place, lines in fix_phrases.changes(result, fix):
            yield panes.change_pane(f"Fix at {place}", lines)
        for doubt in fix.doubts:
            yield panes.pane("Doubt about the fix", phrases.doubt(report, doubt).split("\n"))
        if fix.note:
            yield tag("p.aside", f"note: {visible(fix.note)}")
    elif hints := fix_phrases.hints(result, search):
        yield panes.pane(fix_phrases.HINT_HEADING.capitalize(), columns(hints))
