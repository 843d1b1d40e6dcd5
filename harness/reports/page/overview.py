"""The top of the page: how the run went, at a glance."""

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
    setting += [] if report.seed is None else [f"seed {report.seed}"]
    setting += ["sandboxed" if report.sandboxed else "no sandbox"] if report.results else []
    return tag(
        "header",
        tag("p.setting", " · ".join(setting)),
        tag("h1", visible(report.problem.name) if report.problem else "No problem was loaded"),
        [tag("p.summary", phrases.summary(report)), _shares(report.results)]
        if report.results
        else None,
    )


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
    if len(groups) < 2:
        return None
    links = (
        tag(
            "a.bad" if group.failing else "a.open",
            tag("b", f"{len(group.results):,}"),
            f" {group.title}",
            href=f"#{group.id}",
        )
        for group in groups
    )
    return tag("nav", links, aria_label="Findings")


def _shares(results: Sequence[Result]) -> Markup:
    """A bar that repeats the summary. It is SVG as the page's policy forbids style attributes."""
    counts = Counter(map(standing, results))
    bars, left = [], 0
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
