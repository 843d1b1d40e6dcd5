"""The report of `stress`, `judge` and `test`, for people."""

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


def render(report: Report, style: Style, offers_fix: bool = False) -> str:
    results = report.results
    if len(results) == 1 and results[0].role is Role.SUBMISSION and not report.skipped:
        silent = results[0].verdict is None and not report.interrupted
        blocks = [] if silent else list(_alone(report, results[0], style))
    else:
        blocks = list(_together(report, style)) if results else []
    if not blocks:
        return ""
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
    """Each case's verdict, unless they are many and at most one has failed."""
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


def _alone(report: Report, result: Result, style: Style) -> Iterator[Block]:
    if report.command == "judge" and result.case_results[1:]:
        yield case_table(result, style)
    yield from _details(report, result, style, drawn=True)


def _details(report: Report, result: Result, style: Style, drawn: bool) -> Iterator[Block]:
    example = result.counterexample
    shrinkage = phrases.shrinkage(example) if example else ""
    headline = [_headline(result, style)]
    headline += indented([shrinkage] if shrinkage else [])
    headline += _wrapped(phrases.score(result.marks) if result.marks else (), style, "  ")
    if result.doubts:
        yield headline
        yield from (doubt_block(report, doubt, style) for doubt in result.doubts)
        headline = []
    if result.verdict is Verdict.AC:
        headline += _pass_lines(result, style)
    notes = [f"note: {visible(note)}" for note in result.notes]
    yield headline if example else headline + _wrapped(notes, style, "  ")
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
    if drawn and result.diagnosis:
        cause = visible(f"cause ({result.diagnosis.id}): {result.diagnosis.text}")
        explanation += [style.paint(line, "yellow") for line in style.wrapped(cause)]
    yield explanation + _wrapped(notes, style)
    if drawn and example.drawing:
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
    sentences = [*map(visible, result.main_coverage)]
    if (slowest := result.slowest) and (limits := result.limits):
        allowed = f"{limits.cpu_seconds:g} s, {phrases.memory(limits.memory_bytes)}"
        sentences.append(
            f"slowest: {phrases.costs(slowest)} of {allowed} ({visible(slowest.origin)})"
        )
    return _wrapped(sentences, style, "  ")


def _wrapped(sentences: Iterable[str], style: Style, indent: str = "") -> list[str]:
    return [line for sentence in sentences for line in style.wrapped(sentence, indent)]


def _together(report: Report, style: Style) -> Iterator[Block]:
    yield _table(report.results, style)
    for result in report.results:
        if result.doubts and result.as_expected:
            yield [_headline(result, style)]
            yield from (doubt_block(report, doubt, style) for doubt in result.doubts)
    notes = [(result, note) for result in report.results for note in _table_notes(result)]
    yield [line for r, note in notes for line in style.wrapped(f"note: {phrases.name(r)}: {note}")]
    for title, group in phrases.by_mistake(report.results):
        heading = [style.paint(f"── {title}: {counted(len(group), 'program')}", "bold")]
        diagnosis = group[0].diagnosis
        heading += style.wrapped(visible(diagnosis.text)) if diagnosis else []
        heading += style.wrapped(", ".join(map(phrases.name, group))) if diagnosis else []
        yield heading
        # A name tells the whole story. Without one, each failure has its own.
        for result in [min(group, key=_input_size)] if diagnosis else group:
            yield from _details(report, result, style, drawn=False)
    yield style.wrapped(phrases.summary(report))


def _table(results: Sequence[Result], style: Style) -> Block:
    own = any(result.role is not Role.SUBMISSION for result in results)
    marked = any(result.marks for result in results)
    if marked:
        counts = ["passed", "score"]
    else:
        counts = ["cases"]
    rows = [("program", "role" if own else "language", "verdict", *counts, "")]
    for result in results:
        kind = result.role if own else result.language
        if marks := result.marks:
            counts = [phrases.passed(marks), f"{marks.score:g}"]
        else:
            if marked:
                counts = ["", ""]
            else:
                counts = [f"{result.cases:,}" if result.cases else ""]
        rows.append((phrases.name(result), kind, result.verdict or "-", *counts, _remark(result)))
    header, *lines = columns(rows)
    body = (f"{_mark(result, style)} {line}" for result, line in zip(results, lines, strict=True))
    return [style.paint(f"  {header}", "dim"), *body]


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
    """Those of a failure without a name are shown with its details."""
    if result.role is Role.KNOWN_WRONG or (result.failed and not result.diagnosis):
        return []
    costly = [phrases.costly(result).replace("this case", "one case")] if result.costly else []
    return [*map(visible, result.notes), *costly]


def _mark(result: Result, style: Style) -> str:
    if result.doubts and result.as_expected:
        return style.paint(DOUBT_MARK, "yellow")
    return style.mark(None if result.verdict is None else result.as_expected)


def _input_size(result: Result) -> int:
    if not result.counterexample:
        return 0
    return len(result.counterexample.input)
