"""Extracts the lines around the first difference between an output and the answer."""

from harness.judging.cases.case import Outcome
from harness.problem.model import Problem
from harness.results.stress import Mismatch, Passage
from harness.results.verdict import Verdict

_CONTEXT_LINES = 2
"""How many lines are shown before and after the one that differs."""
_SHOWN_WHOLE_LINES = 8
"""An output of at most this many lines is shown whole."""
_LINE_BYTES = 64
"""A longer line is cut to about this length, so that it fits on a screen."""
_LEADING_BYTES = _LINE_BYTES // 3
"""How much of a cut line is shown before the difference."""
_ELLIPSIS = "…".encode()


def mismatch_of(problem: Problem, failure: Outcome) -> Mismatch | None:
    """Returns where a WA differs from the answer. None with a checker, as outputs may differ."""
    output, answer = failure.run.stdout, failure.case.answer
    if failure.verdict is not Verdict.WA or answer is None or problem.checker or problem.interactor:
        return None
    offsets = problem.comparison.locate(output, answer, failure.case.input)
    if offsets is None:
        return None
    output_offset, answer_offset = offsets
    return Mismatch(
        expected=_passage(answer, answer_offset), actual=_passage(output, output_offset)
    )


def _passage(data: bytes, offset: int) -> Passage:
    """Returns the line that holds byte `offset`, with its neighbours."""
    if data.count(b"\n") <= _SHOWN_WHOLE_LINES:
        context = _SHOWN_WHOLE_LINES
    else:
        context = _CONTEXT_LINES
    # `head` and `tail` are the two halves of the line that differs.
    pieces = context + 1  # On each side: half of that line, and its neighbours.
    *before, head = data[:offset].rsplit(b"\n", pieces)[-pieces:]
    tail, *after = data[offset:].removesuffix(b"\n").split(b"\n", pieces)[:pieces]

    lines = [_clip_around(line, 0) for line in before]
    if head or data[offset:]:  # Otherwise the output ends before this line.
        lines.append(_clip_around(head + tail, len(head)))
    lines += [_clip_around(line, 0) for line in after]
    number = data.count(b"\n", 0, offset) + 1
    return Passage(number - len(before), tuple(lines), number)


def _clip_around(line: bytes, column: int) -> bytes:
    """Cuts a long line down to the part around `column`, at spaces where possible."""
    if len(line) <= _LINE_BYTES:
        return line
    start = max(0, column - _LEADING_BYTES)
    if start:
        space = line.find(b" ", start, column)
        if space >= 0:
            start = space
    end = start + _LINE_BYTES
    if end < len(line):
        space = line.rfind(b" ", column, end)
        if space >= 0:
            end = space + 1

    excerpt = line[start:end]
    if start:
        excerpt = _ELLIPSIS + excerpt
    if end < len(line):
        excerpt += _ELLIPSIS
    return excerpt
