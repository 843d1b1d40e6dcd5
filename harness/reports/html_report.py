"""Renders a report as one HTML page, which needs no network and is readable without its script.

The style sheet and the script are inlined, and a Content-Security-Policy allows only those two.
"""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from harness.reports import phrases
from harness.reports.page import details, overview
from harness.reports.page.by_group import by_group
from harness.reports.page.grid import grid
from harness.reports.page.markup import Content, Markup, tag
from harness.reports.page.table import table
from harness.results.stress import Report


def render(report: Report) -> str:
    style, script = _asset("style.css"), _asset("script.js")
    policy = (
        f"default-src 'none'; img-src data:; style-src {_csp_hash(style)}; "
        f"script-src {_csp_hash(script)}; base-uri 'none'; form-action 'none'"
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", " · ".join(filter(None, [phrases.setting(report), "ojstress"]))),
        tag("link", rel="icon", href="data:,"),  # Or a browser would ask the server for one.
        tag("style", style),
    )
    body = tag(
        "body",
        overview.header(report),
        tag("main", overview.alerts(report), _results(report)),
        tag("p.spoken", role="status"),
        tag("script", script),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en').source}\n"


def _results(report: Report) -> Content:
    if not report.results:
        return None
    groups = details.groups_of(report)
    detailed = (result for group in groups for result in group.results)
    anchors = {id(result): f"program-{number}" for number, result in enumerate(detailed, 1)}
    return [
        overview.contents(groups),
        tag("section", tag("h2", "Programs", id="programs"), table(report, anchors)),
        by_group(report, anchors),
        grid(report, anchors),
        (details.section(report, group, anchors) for group in groups),
    ]


def _asset(name: str) -> Markup:
    return Markup(files("harness.reports.page").joinpath(name).read_text(encoding="utf-8"))


def _csp_hash(asset: Markup) -> str:
    """Returns the source expression by which a Content-Security-Policy allows an inline asset."""
    return f"'sha256-{b64encode(sha256(asset.source.encode()).digest()).decode()}'"
