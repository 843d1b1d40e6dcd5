"""Renders one case for the terminal: its input, the outputs, and why it is slow."""

from collections.abc import Sequence

from harness.reports import command_lines, phrases
from harness.reports.layout import INPUT_LINES, Style, columns, indented
from harness.results.stress import CostProfile, Counterexample, Doubt, Report, Result
from harness.results.verdict import Verdict
from harness.text import excerpt, visible

_OUTPUT_LINES = 8
_DIALOGUE_LINES = 12
_INLINE_WIDTH = 30
"""One-line outputs up to this long are shown as "expected 3, got 4"."""

Block = Sequence[str]
"""The lines of one paragraph of a terminal report."""


def input_block(report: Report, input: bytes, profile: CostProfile | None, style: Style) -> Block:
    """Shows an input, or the outline of a large one. It is not indented, so it can be copied."""
    if profile and profile.description:
        label = "input, in outline:"
        lines = indented(map(visible, profile.description))
    else:
        lines = excerpt(input, INPUT_LINES)
        if not lines:
            label = "input: empty"
        elif any(line.endswith("…") for line in lines):
            label = "input (its start):"
        else:
            label = "input:"

    block = [style.paint(label, "dim"), *lines]
    if command := command_lines.remake(report, profile):
        block.append(command)
    return block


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
    lines = list(_comparison(example, style))
    if example.errors:
        lines += [style.paint("error output:", "dim"), *example.errors]
    return lines


def profile_block(result: Result, profile: CostProfile | None, style: Style) -> Block:
    lines = [line for sentence in phrases.growth(profile) for line in style.wrapped(sentence)]
    if hot := phrases.hot_lines(result, profile):
        lines += ["most of the work is on these lines:", *indented(columns(hot))]
    return lines


def _comparison(example: Counterexample, style: Style) -> Block:
    """Shows the expected and the actual output, in the shortest form that fits the failure."""
    verdict = example.found.verdict
    reason = [example.difference] if example.difference else []
    if example.dialogue is not None:
        dialogue = [*example.dialogue.shown(_DIALOGUE_LINES)] or ["nothing was said"]
        return [*_labelled("dialogue (< it read, > it printed):", dialogue, style), *reason]
    if verdict.is_costly:
        return []

    expected = excerpt(example.expected, _OUTPUT_LINES)
    actual = excerpt(example.actual, _OUTPUT_LINES)
    if not example.answered:
        if not actual and verdict is Verdict.WA:
            actual = ["nothing"]
        return [*_labelled("got:", actual, style), *reason]

    inline = _fits_inline(expected) and _fits_inline(actual)
    if verdict is not Verdict.WA and not actual:  # It crashed before printing anything.
        if inline and expected:
            return [f"expected {''.join(expected)}"]
        return []

    if inline:
        want = "".join(expected).strip() or "nothing"
        got = "".join(actual).strip() or "nothing"
        line = f"expected {want}, got {got}"
        is_at_start = (example.difference or "").startswith(("token 1:", "verdict 1:"))
        if is_at_start and want != got:
            return [line]  # The reason would only repeat this.
        return [line, *reason]

    if mismatch := example.mismatch:
        expected = phrases.numbered(mismatch.expected)
        if actual:
            actual = phrases.numbered(mismatch.actual)
    return [
        *_labelled("expected:", expected or ["nothing"], style),
        *_labelled("got:", actual or ["nothing"], style),
        *reason,
    ]


def _fits_inline(lines: Block) -> bool:
    return len(lines) <= 1 and len("".join(lines)) <= _INLINE_WIDTH


def _labelled(label: str, lines: Block, style: Style) -> Block:
    if not lines:
        return []
    return [style.paint(label, "dim"), *indented(lines)]
