"""Renders the result of `--fix` for the terminal, or a line that suggests the flag."""

from collections.abc import Iterator

from harness.reports import fix_phrases, phrases
from harness.reports.layout import Style, columns, indented, paragraphs
from harness.reports.terminal_case import Block, doubt_block
from harness.results.stress import Fix, FixSearch, Report, Result
from harness.text import visible

_FIXABLE_LANGUAGES = ("Python", "PyPy", "C", "C++", "Java")


def render(report: Report, style: Style) -> str:
    """Returns the text that follows the main report, after a blank line.

    "" if nothing was searched.
    """
    blocks: list[Block] = []
    for result in report.results:
        if result.fix_search:
            blocks += _search_blocks(report, result, result.fix_search, style)
    if not blocks:
        return ""
    return "\n" + paragraphs(blocks)


def offer(report: Report, style: Style) -> Block:
    """Returns a line that suggests `--fix`, if it could help with some failure."""
    if report.command == "judge" or not any(map(_may_be_fixed, report.results)):
        return []
    if len(report.results) == 1:
        whom = "it"
    else:
        whom = "each failure"
    return [style.paint(f"to search for an edit that mends {whom}, add --fix", "dim")]


def _may_be_fixed(result: Result) -> bool:
    example = result.counterexample
    if example is None or not result.is_shown_wrong:
        return False
    is_interactive = example.dialogue is not None
    # Advice means that the program is probably for another problem.
    return result.language in _FIXABLE_LANGUAGES and not (is_interactive or result.advice)


def _search_blocks(
    report: Report, result: Result, search: FixSearch, style: Style
) -> Iterator[Block]:
    headline = fix_phrases.outcome(search)
    if len(report.results) > 1:
        headline = f"{phrases.name(result)}: {headline}"
    if fix := search.fix:
        yield [*style.wrapped(f"{headline}:"), *_fix_lines(result, fix, style)]
        yield from (doubt_block(report, doubt, style) for doubt in fix.doubts)
        return
    lines = style.wrapped(headline)
    if hints := fix_phrases.hints(result, search):
        lines += [*style.wrapped(f"{fix_phrases.HINT_HEADING}:"), *indented(columns(hints))]
    yield lines


def _fix_lines(result: Result, fix: Fix, style: Style) -> Block:
    lines = []
    for place, changed in fix_phrases.changes(result, fix):
        lines.append(style.paint(place, "dim"))
        lines += [style.paint_change(line) for line in changed]
    if fix.note:
        lines += style.wrapped(f"note: {visible(fix.note)}")
    return lines
