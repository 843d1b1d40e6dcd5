"""What the table links to: the failures by mistake, and all else that is worth a closer look."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.reports import words
from harness.reports.page import panes
from harness.reports.page.markup import Content, Markup, tag, tag_if_any
from harness.reports.page.table import Anchors, badge
from harness.results import Counterexample, Report, Result
from harness.text import counted, visible
from harness.verdict import Verdict


@dataclass(frozen=True)
class Group:
    id: str
    title: str
    results: Sequence[Result]
    failing: bool = True


def groups_of(report: Report) -> list[Group]:
    """No result is in two groups. A plain pass is in none."""
    results = report.results
    mistakes = enumerate(words.by_mistake(results), 1)
    unjudged = [r for r in results if r.verdict is None and (r.error or r.notes)]
    passed = [r for r in results if r.verdict is Verdict.AC]
    uncaught = [r for r in passed if r.failed]
    remarkable = [r for r in passed if not r.failed and (r.costly or r.notes)]
    groups = [
        *(Group(f"mistake-{number}", title, failed) for number, (title, failed) in mistakes),
        Group("uncaught", "known to be wrong, but not caught", uncaught),
        Group("unjudged", "not judged", unjudged, failing=False),
        Group("remarks", "passed, with remarks", remarkable, failing=False),
    ]
    return [group for group in groups if group.results]


def section(report: Report, group: Group, anchors: Anchors) -> Markup:
    diagnosis = group.results[0].diagnosis
    title = tag("code", group.title) if diagnosis else group.title.capitalize()
    return tag(
        "section",
        tag("h2", title, " ", tag("small", counted(len(group.results), "program"))),
        tag("p.cause", tag("b", "Cause: "), visible(diagnosis.text)) if diagnosis else None,
        (_card(report, results, anchors) for results in _by_input(group.results)),
        id=group.id,
    )


def _by_input(results: Sequence[Result]) -> list[list[Result]]:
    """One mistake tends to shrink to one input, which is then shown and drawn only once."""
    alike: dict[bytes | int, list[Result]] = {}
    for number, result in enumerate(results):
        example = result.counterexample
        alike.setdefault(example.input if example and example.whole else number, []).append(result)
    return list(alike.values())


def _card(report: Report, results: Sequence[Result], anchors: Anchors) -> Markup:
    entries = [
        _entry(report, result, anchors[id(result)], opened=result is results[0])
        for result in results
    ]
    if (example := results[0].counterexample) is None:
        return tag("div.card", entries)
    figure = panes.figure(report.problem, example)
    case = tag("div.case", figure, panes.input_pane(example.input, example.whole))
    return tag("div.card.split", case, tag("div.entries", entries))


def _entry(report: Report, result: Result, anchor: str, opened: bool) -> Markup:
    example = result.counterexample
    story = [words.finding(result), words.shrinkage(example) if example else ""]
    return tag(
        "details.entry",
        tag("summary", badge(result), " ", tag("b", words.name(result))),
        tag("p.aside", ", ".join(filter(None, story))),
        _evidence(report, result),
        id=anchor,
        open="" if opened else None,
    )


def _evidence(report: Report, result: Result) -> Iterator[Content]:
    if example := result.counterexample:
        yield from _outputs(example)
    if result.compiler_said:
        yield panes.pane("Compiler output", result.compiler_said)
    facts = words.facts(result)
    if result.costly:
        facts += [words.costly(result.costly), *map(visible, result.costly.facts)]
    facts += [f"note: {visible(note)}" for note in result.notes]
    yield tag_if_any("ul.facts", (tag("li", fact) for fact in facts))
    if result.costly:
        yield panes.input_pane(result.costly.input)
    if command := words.replay(report, result):
        yield panes.command_pane(command)


def _outputs(example: Counterexample) -> Iterator[Content]:
    look = "bad" if example.found.verdict is Verdict.WA else "plain"
    expected = panes.output_pane("Expected", example.expected, "good")
    yield tag("div.answers", expected, panes.output_pane("Got", example.actual, look))
    if example.difference and not _differ_at_a_glance(example):
        yield tag("p.aside", visible(example.difference))
    if example.errors:
        yield panes.pane("Error output", example.errors)


def _differ_at_a_glance(example: Counterexample) -> bool:
    expected, actual = example.expected.strip(), example.actual.strip()
    return expected.isdigit() and actual.isdigit() and expected != actual
