"""Renders a report as JUnit XML for CI, with one test for each program.

A program that gets the wrong verdict is a failure, and one that cannot be judged is an error. A run
that ends early gains a test in error, so that it cannot look green.
"""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from harness.reports import phrases, terminal
from harness.reports.errors import render_error
from harness.reports.layout import Style
from harness.results.stress import Report, Result
from harness.text import visible

_TAG_BY_TOTAL = {"failures": "failure", "errors": "error", "skipped": "skipped"}
"""For each total of a test suite, the element of a test case that it counts."""


def render(report: Report) -> str:
    tests = [*(_test(report, result) for result in report.results), *_early_endings(report)]
    totals = {"tests": str(len(tests))}
    for total, tag_name in _TAG_BY_TOTAL.items():
        totals[total] = str(sum(test.find(tag_name) is not None for test in tests))
    totals["time"] = f"{sum(result.seconds for result in report.results):.3f}"

    root = Element("testsuites", name="ojstress")
    if report.problem:
        name = visible(report.problem.name)
    else:
        name = "ojstress"
    suite = SubElement(root, "testsuite", {"name": name, **totals})
    suite.extend([_properties(report), *tests])
    if report.warnings:
        _add(suite, "system-err", "\n".join(report.warnings))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _properties(report: Report) -> Element:
    properties = Element("properties")
    _add(properties, "property", name="sandbox", value=str(report.sandboxed).lower())
    if report.seed is not None:
        _add(properties, "property", name="seed", value=str(report.seed))
    if used := phrases.defaults(report):
        _add(properties, "property", name="defaults", value=used)
    return properties


def _test(report: Report, result: Result) -> Element:
    test = _blank_test(report, phrases.name(result), result.seconds)
    message = phrases.finding(result)
    if result.failed:
        if result.diagnosis:
            message += f": {result.diagnosis.id}"
        text = _failure_text(report, result)
        _add(test, "failure", text, message=message, type=str(result.verdict))
    elif result.error and not result.is_excused:
        _add(test, "error", result.error, message=message, type="not judged")
    elif result.verdict is None:
        _add(test, "skipped", message=message)
    else:
        lines = [message, *phrases.doubts(report, result), *result.coverage]
        if result.costly:
            lines.append(phrases.costly(result))
        lines += result.notes
        _add(test, "system-out", "\n".join(lines))
    return test


def _failure_text(report: Report, result: Result) -> str:
    text = terminal.render(replace(report, results=(result,), skipped=()), Style())
    if example := result.counterexample:
        # A terminal cuts a long input short, and in CI the saved file is lost after the job.
        input, caveat = phrases.input_text(example.input, example.whole)
        if input.strip() not in text:
            text += f"\nthe input ({caveat or 'in full'}):\n{input}"
    return text


def _early_endings(report: Report) -> Iterator[Element]:
    """Yields one extra test in error if the run crashed or was interrupted."""
    if not (report.error or report.interrupted):
        return
    test = _blank_test(report, "the run completes", 0)
    if error := report.error:
        message = str(error).partition("\n")[0]
        _add(test, "error", render_error(error), message=message, type=type(error).__name__)
    else:
        _add(test, "error", phrases.summary(report), message="interrupted", type="Interrupted")
    yield test


def _blank_test(report: Report, name: str, seconds: float) -> Element:
    classname = f"ojstress.{report.command}"
    return Element("testcase", classname=classname, name=name, time=f"{seconds:.3f}")


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> None:
    """Adds a child element.

    Escapes control characters, which XML forbids but ElementTree writes.
    """
    child = SubElement(parent, tag, {key: visible(value) for key, value in attributes.items()})
    child.text = visible(text, keep="\t\r\n")
