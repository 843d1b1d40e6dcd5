"""Renders the top of the page: the title, the summary, alerts, and links to the details."""

from collections import Counter
from collections.abc import Iterator, Sequence

from harness.errors import OjstressError, ProblemFault
from harness.reports import phrases
from harness.reports.page import panes
from harness.reports.page.details import Group
from harness.reports.page.markup import Content, Markup, tag
from harness.reports.page.table import standing
from harness.results.stress import Report, Result
from harness.text import visible


def header(report: Report) -> Markup:
    setting = [f"ojstress {report.command}"]
    if report.seed is not None:
        setting.append(f"seed {report.seed}")
    if report.results:
        setting.append("sandboxed" if report.sandboxed else "no sandbox")

    title = "No problem was loaded"
    if report.problem:
        title = visible(report.problem.name)

    summary = []
    if report.results:
        summary = [tag("p.summary", phrases.summary(report)), _summary_bar(report.results)]
    return tag("header", tag("p.setting", " · ".join(setting)), tag("h1", title), summary)


def alerts(report: Report) -> Iterator[Markup]:
    if report.error:
        yield tag("div.alert.bad", tag("h2", "The run ended in an error"), _error(report.error))
    if report.interrupted:
        kept = "What had been found until then is below."
        yield tag("div.alert.open", tag("h2", "The run was interrupted"), tag("p", kept))
    if used := phrases.defaults(report):
        yield tag("p.aside", f"Defaults {used}")
    for advice in filter(None, (result.advice for result in report.results)):
        yield tag("div.alert.open", tag("p", visible(advice)))
    for warning in report.warnings:
        yield tag("div.alert.open", tag("p", tag("b", "Warning: "), visible(warning)))


def contents(groups: Sequence[Group]) -> Markup | None:
    """Returns links to the detail sections, or None if there are fewer than two."""
    if len(groups) < 2:
        return None
    links = []
    for group in groups:
        selector = "a.bad" if group.failing else "a.open"
        count = tag("b", f"{len(group.results):,}")
        links.append(tag(selector, count, f" {group.title}", href=f"#{group.id}"))
    return tag("nav", links, aria_label="Findings")


def _summary_bar(results: Sequence[Result]) -> Markup:
    """Returns a stacked bar of the results.

    It is SVG, as the page's policy forbids inline styles.
    """
    counts = Counter(map(standing, results))
    bars = []
    left = 0
    for look in ("good", "bad", "open"):
        bars.append(tag(f"rect.{look}", x=str(left), width=str(counts[look]), height="1"))
        left += counts[look]
    box = f"0 0 {left} 1"
    return tag("svg.shares", bars, viewBox=box, preserveAspectRatio="none", aria_hidden="true")


def _error(error: OjstressError) -> Iterator[Content]:
    yield tag("p.message", visible(str(error), keep="\n"))
    if isinstance(error, ProblemFault):
        if error.input is not None:
            yield panes.input_pane(error.input)
        if outputs := error.outputs.items():
            yield tag("div.answers", (panes.output_pane(visible(who), out) for who, out in outputs))
        yield tag("p", "No submission is to blame for this.")
