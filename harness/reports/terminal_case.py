"""One case in the terminal: its input, what the program made of it, and why it is slow."""

from collections.abc import Sequence

from harness.reports import command_lines, phrases
from harness.reports.layout import INPUT_LINES, Style, columns, indented
from harness.results.stress import CostProfile, Counterexample, Doubt, Report, Result
from harness.results.verdict import Verdict
from harness.text import excerpt, visible

_OUTPUT_LINES = 8
_DIALOGUE_LINES = 12
_INLINE_WIDTH = 30

Block = Sequence[str]


def input_block(report: Report, input: bytes, profile: CostProfile | None, style: Style) -> Block:
    """Not indented, so that it can be copied."""
    making = [command] if (command := command_lines.remake(report, profile)) else []
    if profile and profile.description:
        described = indented(map(visible, profile.description))
        return [style.paint("input, in outline:", "dim"), *described, *making]
    lines = excerpt(input, INPUT_LINES)
    if any(line.endswith("…") for line in lines):
        label = "input (its start):"
    else:
        label = "input:"
    return [style.paint(label if lines else "input: empty", "dim"), *lines, *making]


def doubt_block(report: Report, doubt: Doubt, style: Style) -> Block:
    lines = [style.paint(line, "yellow") for line in style.wrapped(visible(doubt.text), "  ")]
    if doubt.source_line:
        lines.append(f"    {visible(doubt.source_line)}")
    if doubt.meaning:
        lines += style.wrapped(doubt.meaning, "  ")
    if doubt.origin:
        lines.append(f"  {command_lines.input_source(report, doubt.origin)}")
    if doubt.input is not None:
        lines += indented(indented(excerpt(doubt.input, _OUTPUT_LINES)))
    return lines


def outputs_block(example: Counterexample, style: Style) -> Block:
    errors = [style.paint("error output:", "dim"), *example.errors] if example.errors else []
    return [*_comparison(example, style), *errors]


def profile_block(result: Result, profile: CostProfile | None, style: Style) -> Block:
    lines = [line for sentence in phrases.growth(profile) for line in style.wrapped(sentence)]
    if hot := phrases.hot_lines(result, profile):
        lines += ["most of the work is on these lines:", *indented(columns(hot))]
    return lines


def _comparison(example: Counterexample, style: Style) -> Block:
    verdict = example.found.verdict
    reason = [example.difference] if example.difference else []
    if example.dialogue is not None:
        said = [*example.dialogue.shown(_DIALOGUE_LINES)] or ["nothing was said"]
        return [*_labelled("dialogue (< it read, > it printed):", said, style), *reason]
    if verdict.is_costly:
        return []
    expected, actual = (excerpt(data, _OUTPUT_LINES) for data in (example.expected, example.actual))
    if not example.answered:
        printed = actual or ["nothing"] * (verdict is Verdict.WA)
        return [*_labelled("got:", printed, style), *reason]
    inline = all(
        len(lines) <= 1 and len("".join(lines)) <= _INLINE_WIDTH for lines in (expected, actual)
    )
    if verdict is not Verdict.WA and not actual:
        if inline and expected:
            return [f"expected {''.join(expected)}"]
        return []
    if inline:
        want, got = ("".join(lines).strip() or "nothing" for lines in (expected, actual))
        is_at_start = (example.difference or "").startswith(("token 1:", "verdict 1:"))
        obvious = is_at_start and want != got
        return [f"expected {want}, got {got}", *([] if obvious else reason)]
    if mismatch := example.mismatch:
        expected = phrases.numbered(mismatch.expected)
        actual = actual and phrases.numbered(mismatch.actual)
    sides = ("expected:", expected), ("got:", actual)
    shown = (_labelled(label, lines or ["nothing"], style) for label, lines in sides)
    return [*(line for side in shown for line in side), *reason]


def _labelled(label: str, lines: Block, style: Style) -> Block:
    if not lines:
        return []
    return [style.paint(label, "dim"), *indented(lines)]
