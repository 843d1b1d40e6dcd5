"""The lines around the place where an output differs from the answer."""

from harness.judging.cases.case import Outcome
from harness.problem.model import Problem
from harness.results.stress import Mismatch, Passage
from harness.results.verdict import Verdict

_CONTEXT_LINES = 2
_SHOWN_WHOLE_LINES = 8
_LINE_BYTES = 64
_CUT = "…".encode()


def mismatch_of(problem: Problem, failure: Outcome) -> Mismatch | None:
    """None unless a comparison gave the verdict: for a checker, outputs may rightly differ."""
    output, answer = failure.run.stdout, failure.case.answer
    if failure.verdict is not Verdict.WA or answer is None or problem.checker or problem.interactor:
        return None
    if (offsets := problem.comparison.locate(output, answer, failure.case.input)) is None:
        return None
    return Mismatch(expected=_passage(answer, offsets[1]), actual=_passage(output, offsets[0]))


def _passage(data: bytes, offset: int) -> Passage:
    if data.count(b"\n") <= _SHOWN_WHOLE_LINES:
        context = _SHOWN_WHOLE_LINES
    else:
        context = _CONTEXT_LINES
    *before, head = data[:offset].rsplit(b"\n", context + 1)[-context - 1 :]
    tail, *after = data[offset:].removesuffix(b"\n").split(b"\n", context + 1)[: context + 1]
    marked = [_around(head + tail, len(head))] if head or data[offset:] else []
    lines = (*(_around(line, 0) for line in before), *marked, *(_around(x, 0) for x in after))
    number = data.count(b"\n", 0, offset) + 1
    return Passage(number - len(before), lines, number)


def _around(line: bytes, column: int) -> bytes:
    """As much of `line` as fits on a screen, cut at spaces where it has them."""
    if len(line) <= _LINE_BYTES:
        return line
    start = max(0, column - _LINE_BYTES // 3)
    if start and (space := line.find(b" ", start, column)) >= 0:
        start = space
    end = start + _LINE_BYTES
    if end < len(line) and (space := line.rfind(b" ", column, end)) >= 0:
        end = space + 1
    return _CUT * bool(start) + line[start:end] + _CUT * (end < len(line))
