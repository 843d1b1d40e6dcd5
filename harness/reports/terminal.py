"""Renders the terminal report of `stress`, `judge` and `test`.

One submission is shown in full. Several are shown as a table, followed by their failures grouped by
mistake. The report is built of blocks, which are lists of lines with blank lines between them.
"""

from collections.abc import Iterable, Iterator, Sequence

from harness.reports import phrases, terminal_fix
from harness.reports.command_lines import path_word, replay
from harness.reports.layout import DOUBT_MARK, Style, columns, indented, paragraphs
from harness.reports.terminal_case import (
    Block,
    doubt_block,
    input_block,
    outputs_block,
    profile_block,
)
from harness.results.stress import CaseResult, Report, Result, Role
from harness.results.verdict import Verdict
from harness.text import clipped, counted, visible

_LISTED_CASES = 20
"""With more cases than this, their table is shown only if several have failed."""


def render(report: Report, style: Style, offers_fix: bool = False) -> str:
    """Returns the report's text. With `offers_fix`, it may suggest `--fix` for a failure."""
    results = report.results
    if not results:
        return ""
    if len(results) == 1 and results[0].role is Role.SUBMISSION and not report.skipped:
        if results[0].verdict is None and not report.interrupted:
            return ""  # An error stopped it, and the caller shows that.
        blocks = list(_single_program_blocks(report, results[0], style))
    else:
        blocks = list(_many_program_blocks(report, style))
    if offers_fix:  # The command that replays a failure, or else the summary, stays last.
        blocks[-1] = [*terminal_fix.offer(report, style), *blocks[-1]]

    advice = _wrapped((visible(result.advice) for result in results if result.advice), style)
    # `test` has named the problem already.
    if report.command == "test":
        setting = phrases.seed(report)
    else:
        setting = phrases.setting(report)
    heading = _wrapped(filter(None, [setting, phrases.defaults(report)]), style)
    return paragraphs(
        [
            [style.paint(line, "yellow") for line in advice],
            [style.paint(line, "dim") for line in heading],
            *blocks,
        ]
    )


def case_table(result: Result, style: Style) -> Block:
    """Returns a line for each case, or nothing if there are many and at most one has failed."""
    if result.failures <= 1 and len(result.case_results) > _LISTED_CASES:
        return []
    cases = result.case_results
    lines = columns([(visible(c.origin), _verdict(c), phrases.costs(c)) for c in cases])
    marks = [style.mark(case.verdict is Verdict.AC) for case in cases]
    return [f"{mark} {line}" for mark, line in zip(marks, lines, strict=True)]


def _verdict(case: CaseResult) -> str:
    is_partial = case.share is not None and 0 < case.share < 1
    if is_partial:
        return f"{case.verdict} {case.share:.0%}"
    return case.verdict


def _single_program_blocks(report: Report, result: Result, style: Style) -> Iterator[Block]:
    if report.command == "judge" and len(result.case_results) > 1:
        yield case_table(result, style)
    yield from _details(report, result, style, in_full=True)


def _details(report: Report, result: Result, style: Style, in_full: bool) -> Iterator[Block]:
    """Yields the blocks about one result. The cause and the drawing are shown only `in_full`."""
    example = result.counterexample
    headline = [_headline(result, style)]
    if example:
        shrinkage = phrases.shrinkage(example)
        if shrinkage:
            headline += indented([shrinkage])
    if result.marks:
        headline += _wrapped(phrases.score(result.marks), style, "  ")
    if result.doubts:
        yield headline
        yield from (doubt_block(report, doubt, style) for doubt in result.doubts)
        headline = []
    if result.verdict is Verdict.AC:
        headline += _pass_lines(result, style)
    notes = [f"note: {visible(note)}" for note in result.notes]
    if example is None:  # Otherwise the notes follow the explanation of the failure.
        headline += _wrapped(notes, style, "  ")
    yield headline
    yield result.compiler_said

    if costly := result.costly:
        yield style.wrapped(phrases.costly(result))
        yield input_block(report, costly.input, costly.profile, style)
        facts = _wrapped(map(visible, costly.facts), style)
        yield [*facts, *profile_block(result, costly.profile, style)]
    if example is None:
        return

    yield input_block(report, example.input, example.profile, style)
    explanation = [*outputs_block(example, style), *_wrapped(phrases.facts(result), style)]
    explanation += profile_block(result, example.profile, style)
    if in_full and result.diagnosis:
        cause = visible(f"cause ({result.diagnosis.id}): {result.diagnosis.text}")
        explanation += [style.paint(line, "yellow") for line in style.wrapped(cause)]
    yield explanation + _wrapped(notes, style)
    if in_full and example.drawing:
        yield visible(example.drawing, keep="\n").splitlines()

    ending = []
    if report.command == "test" and example.path:
        ending.append(f"{style.paint('the input is in', 'dim')} {path_word(example.path)}")
    if command := replay(report, result):
        ending.append(f"{style.paint('run it again:', 'dim')} {command}")
    yield ending


def _headline(result: Result, style: Style) -> str:
    name = style.paint(phrases.name(result), "bold")
    return f"{_mark(result, style)} {name}: {phrases.outcome(result)}"


def _pass_lines(result: Result, style: Style) -> Block:
    """Returns what a pass covered, and its slowest case."""
    sentences = [*map(visible, result.main_coverage)]
    slowest = result.slowest
    limits = result.limits
    if slowest and limits:
        allowed = f"{limits.cpu_seconds:g} s, {phrases.memory(limits.memory_bytes)}"
        sentences.append(
            f"slowest: {phrases.costs(slowest)} of {allowed} ({visible(slowest.origin)})"
        )
    return _wrapped(sentences, style, "  ")


def _wrapped(sentences: Iterable[str], style: Style, indent: str = "") -> list[str]:
    return [line for sentence in sentences for line in style.wrapped(sentence, indent)]


def _many_program_blocks(report: Report, style: Style) -> Iterator[Block]:
    yield _table(report.results, style)
    for result in report.results:
        if result.doubts and result.as_expected:
            yield [_headline(result, style)]
            yield from (doubt_block(report, doubt, style) for doubt in result.doubts)

    notes = []
    for result in report.results:
        for note in _table_notes(result):
            notes += style.wrapped(f"note: {phrases.name(result)}: {note}")
    yield notes

    for title, group in phrases.by_mistake(report.results):
        heading = [style.paint(f"── {title}: {counted(len(group), 'program')}", "bold")]
        diagnosis = group[0].diagnosis
        shown = group
        if diagnosis:
            # They share a known mistake, so the smallest counterexample stands for all of them.
            heading += style.wrapped(visible(diagnosis.text))
            heading += style.wrapped(", ".join(map(phrases.name, group)))
            shown = [min(group, key=_input_size)]
        yield heading
        for result in shown:
            yield from _details(report, result, style, in_full=False)

    yield style.wrapped(phrases.summary(report))


def _table(results: Sequence[Result], style: Style) -> Block:
    """Returns a table with a row for each program."""
    shows_roles = any(result.role is not Role.SUBMISSION for result in results)
    shows_marks = any(result.marks for result in results)

    titles = ["program", "role" if shows_roles else "language", "verdict"]
    if shows_marks:
        titles += ["passed", "score"]
    else:
        titles.append("cases")
    rows = [[*titles, ""]]  # The last column, of remarks, has no title.
    for result in results:
        role_or_language = result.role if shows_roles else result.language
        counts = _count_cells(result, shows_marks)
        verdict = result.verdict or "-"
        rows.append([phrases.name(result), role_or_language, verdict, *counts, _remark(result)])

    header, *lines = columns(rows)
    body = (f"{_mark(result, style)} {line}" for result, line in zip(results, lines, strict=True))
    return [style.paint(f"  {header}", "dim"), *body]


def _count_cells(result: Result, shows_marks: bool) -> list[str]:
    """Returns the cells under "passed" and "score", or else the one under "cases"."""
    if result.marks:
        return [phrases.passed(result.marks), f"{result.marks.score:g}"]
    if shows_marks:
        return ["", ""]
    if result.cases:
        return [f"{result.cases:,}"]
    return [""]


def _remark(result: Result) -> str:
    example = result.counterexample
    if result.verdict is None:
        return phrases.outcome(result)
    if result.role is Role.KNOWN_WRONG and result.failed:
        return f"should get {' or '.join(sorted(result.expected))}"
    if result.role is Role.KNOWN_WRONG and example:
        return clipped(visible(example.found.origin), 40)
    if result.diagnosis:
        return visible(result.diagnosis.id)
    if result.slowest and not result.failed:
        return f"slowest {phrases.costs(result.slowest)}"
    return ""


def _table_notes(result: Result) -> list[str]:
    """Returns the notes to show below the table. An undiagnosed failure's go with its details."""
    if result.role is Role.KNOWN_WRONG or (result.failed and not result.diagnosis):
        return []
    notes = [visible(note) for note in result.notes]
    if result.costly:
        notes.append(phrases.costly(result).replace("this case", "one case"))
    return notes


def _mark(result: Result, style: Style) -> str:
    if result.doubts and result.as_expected:
        return style.paint(DOUBT_MARK, "yellow")
    if result.verdict is None:
        return style.mark(None)
    return style.mark(result.as_expected)


def _input_size(result: Result) -> int:
    if not result.counterexample:
        return 0
    return len(result.counterexample.input)
