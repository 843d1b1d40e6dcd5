"""The report of `stress` and `judge`, for people."""

from collections.abc import Iterator, Sequence

from harness.reports import words
from harness.reports.layout import INPUT_LINES, Style, columns, indented, paragraphs
from harness.results import Counterexample, Report, Result, Role
from harness.text import clipped, counted, excerpt, visible
from harness.verdict import Verdict

_OUTPUT_LINES = 8
_INLINE_WIDTH = 30
_LISTED_CASES = 20

Block = Sequence[str]


def render(report: Report, style: Style) -> str:
    results = report.results
    if len(results) == 1 and results[0].role is Role.SUBMISSION and not report.skipped:
        silent = results[0].verdict is None and not report.interrupted
        blocks = [] if silent else list(_alone(report, results[0], style))
    else:
        blocks = list(_together(report, style)) if results else []
    if blocks:
        blocks.insert(0, [style.paint(words.setting(report), "dim")])
    return paragraphs(blocks)


def _alone(report: Report, result: Result, style: Style) -> Iterator[Block]:
    if report.command == "judge" and (
        result.failures > 1 or len(result.case_results) <= _LISTED_CASES
    ):
        yield _case_table(result, style)
    yield from _details(report, result, style, drawn=True)


def _case_table(result: Result, style: Style) -> Block:
    cases = result.case_results
    lines = columns([(visible(case.origin), case.verdict, words.costs(case)) for case in cases])
    marks = [style.mark(case.verdict is Verdict.AC) for case in cases]
    return [f"{mark} {line}" for mark, line in zip(marks, lines, strict=True)] if cases[1:] else []


def _details(report: Report, result: Result, style: Style, drawn: bool) -> Iterator[Block]:
    example = result.counterexample
    shrinkage = words.shrinkage(example) if example else ""
    headline = [
        f"{_mark(result, style)} {style.paint(words.name(result), 'bold')}: {words.outcome(result)}"
    ]
    headline += indented([shrinkage] if shrinkage else [])
    if result.verdict is Verdict.AC:
        headline += _pass_lines(result, style)
    for note in result.notes:
        headline += style.wrapped(f"note: {visible(note)}", "  ")
    yield headline
    yield result.compiler_said
    if result.costly:
        yield style.wrapped(f"{words.costly(result.costly)}:")
        yield excerpt(result.costly.input, INPUT_LINES)
        yield [line for fact in result.costly.facts for line in style.wrapped(visible(fact))]
    if example is None:
        return
    yield excerpt(example.input, INPUT_LINES) or ["(an empty input)"]
    explanation = [*_outputs(example), *example.errors]
    explanation += [line for fact in words.facts(result) for line in style.wrapped(fact)]
    if drawn and result.diagnosis:
        cause = visible(f"cause ({result.diagnosis.id}): {result.diagnosis.text}")
        explanation += [style.paint(line, "yellow") for line in style.wrapped(cause)]
    yield explanation
    if drawn and report.problem and (drawing := words.rendered(report.problem.drawing, example)):
        yield visible(drawing, keep="\n").splitlines()
    if command := words.replay(report, result):
        yield [f"{style.paint('run it again:', 'dim')} {command}"]


def _pass_lines(result: Result, style: Style) -> Block:
    lines = style.wrapped(words.coverage(result, most=len(result.families)), "  ")
    if (slowest := result.slowest) and (limits := result.limits):
        allowed = f"{limits.cpu_seconds:g} s, {words.memory(limits.memory_bytes)}"
        origin = visible(slowest.origin)
        lines += style.wrapped(f"slowest: {words.costs(slowest)} of {allowed} ({origin})", "  ")
    return lines


def _outputs(example: Counterexample) -> Block:
    expected, actual = (excerpt(data, _OUTPUT_LINES) for data in (example.expected, example.actual))
    inline = all(
        len(lines) <= 1 and len("".join(lines)) <= _INLINE_WIDTH for lines in (expected, actual)
    )
    reason = [example.difference] if example.difference else []
    if example.found.verdict is not Verdict.WA and not actual:
        return [f"expected {''.join(expected)}"] if inline and expected else []
    if not inline:
        return ["expected:", *indented(expected), "got:", *indented(actual or ["nothing"]), *reason]
    want, got = ("".join(lines).strip() or "nothing" for lines in (expected, actual))
    obvious = example.difference and example.difference.startswith("token 1:") and want != got
    return [f"expected {want}, got {got}", *([] if obvious else reason)]


def _together(report: Report, style: Style) -> Iterator[Block]:
    yield _table(report.results, style)
    notes = [(result, note) for result in report.results for note in _table_notes(result)]
    yield [line for r, note in notes for line in style.wrapped(f"note: {words.name(r)}: {note}")]
    for title, group in words.by_mistake(report.results):
        heading = [style.paint(f"── {title}: {counted(len(group), 'program')}", "bold")]
        diagnosis = group[0].diagnosis
        heading += style.wrapped(visible(diagnosis.text)) if diagnosis else []
        heading += style.wrapped(", ".join(map(words.name, group))) if diagnosis else []
        yield heading
        # A name tells the whole story. Without one, each failure has its own.
        for result in [min(group, key=_input_size)] if diagnosis else group:
            yield from _details(report, result, style, drawn=False)
    yield [words.summary(report)]


def _table(results: Sequence[Result], style: Style) -> Block:
    own = any(result.role is not Role.SUBMISSION for result in results)
    rows = [("program", "role" if own else "language", "verdict", "cases", "")]
    for result in results:
        kind = result.role if own else result.language
        cases = f"{result.cases:,}" if result.cases else ""
        rows.append((words.name(result), kind, result.verdict or "-", cases, _remark(result)))
    header, *lines = columns(rows)
    marked = (f"{_mark(result, style)} {line}" for result, line in zip(results, lines, strict=True))
    return [style.paint(f"  {header}", "dim"), *marked]


def _remark(result: Result) -> str:
    example = result.counterexample
    if result.verdict is None:
        return words.outcome(result)
    if result.role is Role.KNOWN_WRONG and result.failed:
        return f"should get {' or '.join(sorted(result.expected))}"
    if result.role is Role.KNOWN_WRONG and example:
        return clipped(visible(example.found.origin), 40)
    if result.diagnosis:
        return visible(result.diagnosis.id)
    return f"slowest {words.costs(result.slowest)}" if result.slowest and not result.failed else ""


def _table_notes(result: Result) -> list[str]:
    """Those of a failure without a name are shown with its details."""
    if result.role is Role.KNOWN_WRONG or (result.failed and not result.diagnosis):
        return []
    costly = [f"one case costs {result.costly.ratio:,.0f}× the median"] if result.costly else []
    return [*map(visible, result.notes), *costly]


def _mark(result: Result, style: Style) -> str:
    return style.mark(None if result.verdict is None else result.as_expected)


def _input_size(result: Result) -> int:
    return len(result.counterexample.input) if result.counterexample else 0
