"""Renders the page's detail sections: failures grouped by mistake, and passes worth a look."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.reports import command_lines, phrases
from harness.reports.layout import columns
from harness.reports.page import fixes, panes
from harness.reports.page.markup import Content, Markup, tag, tag_if_any
from harness.reports.page.table import Anchors, badge
from harness.results.stress import CostProfile, Counterexample, Report, Result
from harness.results.verdict import Verdict
from harness.text import counted, visible


@dataclass(frozen=True)
class Group:
    """Results that the page shows under one heading."""

    id: str
    title: str
    results: Sequence[Result]
    failing: bool = True


def groups_of(report: Report) -> list[Group]:
    """Sorts the results into the page's sections.

    Each is in at most one, and a plain pass in none.
    """
    results = report.results
    alone = len(results) == 1
    mistakes = enumerate(phrases.by_mistake(results), 1)
    unjudged = [r for r in results if r.verdict is None and (r.error or r.notes)]
    passed = [r for r in results if r.verdict is Verdict.AC]
    uncaught = [r for r in passed if r.failed]
    doubtful = [r for r in passed if r.doubts and not r.failed]
    clean = [r for r in passed if not (r.doubts or r.failed)]
    remarkable = [r for r in clean if r.costly or r.notes or (r.coverage and alone)]
    groups = [
        *(Group(f"mistake-{number}", title, failed) for number, (title, failed) in mistakes),
        Group("uncaught", "known to be wrong, but not caught", uncaught),
        Group("unjudged", "not judged", unjudged, failing=False),
        Group("doubts", "passed, with doubts", doubtful, failing=False),
        Group("remarks", "passed, with remarks", remarkable, failing=False),
    ]
    return [group for group in groups if group.results]


def section(report: Report, group: Group, anchors: Anchors) -> Markup:
    diagnosis = group.results[0].diagnosis
    title: Content = group.title.capitalize()
    cause = None
    if diagnosis:
        title = tag("code", group.title)
        cause = tag("p.cause", tag("b", "Cause: "), visible(diagnosis.text))
    return tag(
        "section",
        tag("h2", title, " ", tag("small", counted(len(group.results), "program"))),
        cause,
        (_card(report, results, anchors) for results in _by_input(group.results)),
        id=group.id,
    )


def _by_input(results: Sequence[Result]) -> list[list[Result]]:
    """Groups the results that fail on the same input, so that it is shown only once.

    One mistake tends to shrink to the same input in every program that has it.
    """
    alike: dict[bytes | int, list[Result]] = {}
    for number, result in enumerate(results):
        example = result.counterexample
        key: bytes | int = number  # Without a whole input to compare, it gets a group to itself.
        if example and example.whole:
            key = example.input
        alike.setdefault(key, []).append(result)
    return list(alike.values())


def _card(report: Report, results: Sequence[Result], anchors: Anchors) -> Markup:
    """Renders one input, beside an entry for each of the programs that fail on it."""
    entries = [
        _entry(report, result, anchors[id(result)], opened=result is results[0])
        for result in results
    ]
    example = results[0].counterexample
    if example is None:
        return tag("div.card", entries)
    figure = panes.figure(example)
    case = tag("div.case", figure, _input(report, example.input, example.whole, example.profile))
    return tag("div.card.split", case, tag("div.entries", entries))


def _entry(report: Report, result: Result, anchor: str, opened: bool) -> Markup:
    """Renders one program's collapsible entry."""
    story = [phrases.finding(result)]
    if result.counterexample:
        story.append(phrases.shrinkage(result.counterexample))
    return tag(
        "details.entry",
        tag("summary", badge(result), " ", tag("b", phrases.name(result))),
        tag("p.aside", ", ".join(filter(None, story))),
        _evidence(report, result),
        id=anchor,
        open="" if opened else None,  # A boolean attribute: "" sets it, and None leaves it out.
    )


def _evidence(report: Report, result: Result) -> Iterator[Content]:
    """Yields the body of an entry: outputs, doubts, facts, profile, fix and replay command."""
    if example := result.counterexample:
        yield from _outputs(example)
    for doubt in phrases.doubts(report, result):
        yield panes.pane("Doubt", doubt.split("\n"))
    if result.compiler_said:
        yield panes.pane("Compiler output", result.compiler_said)

    case = example or result.costly
    profile = case.profile if case else None
    facts = []
    if result.marks:
        facts += phrases.score(result.marks)
    facts += [*phrases.facts(result), *map(visible, result.coverage)]
    if result.costly:
        facts += [phrases.costly(result), *map(visible, result.costly.facts)]
    facts += phrases.growth(profile)
    facts += [f"note: {visible(note)}" for note in result.notes]
    yield tag_if_any("ul.facts", (tag("li", fact) for fact in facts))

    if hot := phrases.hot_lines(result, profile):
        yield panes.pane("Most of the work is on these lines", columns(hot))
    if result.costly:
        yield _input(report, result.costly.input, True, profile)
    yield from fixes.fix_search(report, result)
    if command := command_lines.replay(report, result):
        yield panes.command_pane(command)


def _input(report: Report, input: bytes, whole: bool, profile: CostProfile | None) -> Content:
    remake_note = tag_if_any("p.aside", command_lines.remake(report, profile))
    if profile and profile.description:
        return [panes.pane("Input, in outline", map(visible, profile.description)), remake_note]
    return [panes.input_pane(input, whole), remake_note]


def _outputs(example: Counterexample) -> Iterator[Content]:
    """Yields the dialogue or the expected and actual outputs, and then any error output."""
    verdict = example.found.verdict
    look = "bad" if verdict is Verdict.WA else "plain"
    mismatch = example.mismatch
    if example.dialogue is not None:
        yield panes.pane("Dialogue (< it read, > it printed)", example.dialogue.shown())
    elif mismatch and not _differ_at_a_glance(example):
        expected = panes.pane("Expected", phrases.numbered(mismatch.expected), "good")
        actual = panes.pane("Got", phrases.numbered(mismatch.actual), look)
        yield tag("div.answers", expected, actual)
    elif not verdict.is_costly:
        known = None
        if example.answered:
            known = panes.output_pane("Expected", example.expected, "good")
        yield tag("div.answers", known, panes.output_pane("Got", example.actual, look))
    if example.difference and not _differ_at_a_glance(example):
        yield tag("p.aside", visible(example.difference))
    if example.errors:
        yield panes.pane("Error output", example.errors)


def _differ_at_a_glance(example: Counterexample) -> bool:
    """Returns whether the outputs are two different whole numbers, which needs no explanation."""
    expected, actual = example.expected.strip(), example.actual.strip()
    return expected.isdigit() and actual.isdigit() and expected != actual
