"""Sums up the sizes and values that a run's cases covered, for the report on a pass.

A pass is evidence only for inputs like those that were tried, so the report says what they were.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from harness.inputs.shrinking.reduction import size_of
from harness.judging.cases.case import Case, Extent
from harness.judging.parts.refusals import refusing_references, who_refuses
from harness.problem.comparison import FIRST_LINE
from harness.problem.model import Problem
from harness.text import counted, number

if TYPE_CHECKING:
    from harness.inputs.spec import Spec

_Ranges = dict[str, tuple[Any, Any]]
_NAMED_SIZES = 3
"""The most names that the sentence "answers were compared up to ..." lists."""


@dataclass
class Reach:
    """A running summary of some cases, in constant memory.

    A case counts as `compared` if it had an answer, and as `unanswered` otherwise.
    """

    ranges: _Ranges = field(default_factory=dict)
    compared_ranges: _Ranges = field(default_factory=dict)
    largest: tuple[int, int] = (0, 0)
    """The largest input's size, as (tokens, bytes)."""
    largest_compared: tuple[int, int] = (0, 0)
    compared: int = 0
    unanswered: int = 0
    has_output: bool = False
    """Whether a reference has been seen to print something."""
    dropped: Counter[str] = field(default_factory=Counter)
    """For each family, how many of its cases turned out not to be legal."""

    @classmethod
    def of(cls, cases: Sequence[Case]) -> "Reach":
        compared = [case for case in cases if case.answer is not None]
        ranges = _ranges(cases)
        largest = _largest(cases)
        if len(compared) == len(cases):
            return cls(ranges, dict(ranges), largest, largest, len(cases))
        unanswered = len(cases) - len(compared)
        return cls(
            ranges, _ranges(compared), largest, _largest(compared), len(compared), unanswered
        )

    def add(self, other: "Reach") -> None:
        self.ranges = _union([self.ranges, other.ranges])
        self.compared_ranges = _union([self.compared_ranges, other.compared_ranges])
        self.largest = max(self.largest, other.largest)
        self.largest_compared = max(self.largest_compared, other.largest_compared)
        self.compared += other.compared
        self.unanswered += other.unanswered
        self.has_output |= other.has_output
        self.dropped += other.dropped

    def has_full_size(self, spec: "Spec") -> bool:
        """Whether each size has reached half of its bound. `sentences` marks one that has not."""
        for name in spec.size_names:
            if name in spec.bounds:
                _, greatest = self.ranges.get(name, (0, 0))
                _, bound = spec.bounds[name]
                if 2 * greatest < bound:
                    return False
        return True

    def sentences(self, problem: Problem, tiny_count: int) -> Iterator[str]:
        """Yields the report's sentences on coverage. `tiny_count` counts the tiny inputs run."""
        yield from self._size_sentences(problem)
        if problem.spec and not problem.completer:
            coverage = problem.spec.tiny_coverage(tiny_count)
            if coverage:
                yield f"tried in full: {coverage}"
        yield from self._dropped_sentences(problem)
        yield from self._answer_sentences(problem)

    def main_sentences(self, problem: Problem) -> tuple[str, ...]:
        """Returns the shorter selection of `sentences` that a terminal shows."""
        return (
            *self._size_sentences(problem),
            *self._dropped_sentences(problem),
            *self._answer_sentences(problem),
        )

    def _size_sentences(self, problem: Problem) -> Iterator[str]:
        if problem.spec and self.ranges:
            yield f"ranges: {_ranges_text(self.ranges, problem.spec.bounds)}"
        elif problem.spec is None and problem.size is None:
            yield f"the largest input had {_size_text(self.largest)}"

    def _dropped_sentences(self, problem: Problem) -> Iterator[str]:
        if self.dropped:
            cases = counted(self.dropped.total(), "other case")
            sentence = f"{who_refuses(problem)} refused {cases}"
            if problem.spec:
                sentence += " of the spec"
            yield sentence

    def _answer_sentences(self, problem: Problem) -> Iterator[str]:
        if problem.interactor:
            return
        only_verdicts = problem.comparison.rule == FIRST_LINE and not problem.checker
        what = "verdicts" if only_verdicts else "answers"
        if not (self.compared or problem.references):
            if problem.checker:
                checked = "the checker, crashes and limits"
            else:
                checked = "crashes and limits"
            yield f"with no reference, no answer was compared: only {checked} were judged"
        elif not self.compared:
            yield "no answer was compared: only crashes and limits were judged"
        elif self.unanswered:
            if problem.references:
                cause = "beyond the reference"
            else:
                cause = "with no answer"
            if refusing_references(problem):
                cause += ", and so not known to be legal,"
            yield (
                f"{what} were compared up to {self._compared_up_to()}; "
                f"{counted(self.unanswered, 'case')} {cause} ran for crashes and limits alone"
            )
        elif problem.spec:
            yield f"{what} were compared at every size"

    def _compared_up_to(self) -> str:
        """Names the values whose compared cases stayed below half of the greatest one run."""
        shortfalls = [
            f"{name} = {number(high)}"
            for name, (_, high) in self.compared_ranges.items()
            if 2 * high < self.ranges[name][1]
        ]
        return ", ".join(shortfalls[:_NAMED_SIZES]) or _size_text(self.largest_compared)


def _ranges(cases: Sequence[Case]) -> _Ranges:
    return _union(case.extent for case in cases if case.extent)


def _union(extents: Iterable[Extent]) -> _Ranges:
    union: _Ranges = {}
    for extent in extents:
        for name, span in extent.items():
            old_span = union.get(name, span)
            # A name that is new has `span` itself as its old span.
            if old_span is span or span[0] < old_span[0] or span[1] > old_span[1]:
                union[name] = min(old_span[0], span[0]), max(old_span[1], span[1])
    return union


def _largest(cases: Sequence[Case]) -> tuple[int, int]:
    return size_of(max([case.input for case in cases], key=len, default=b""))


def _size_text(size: tuple[int, int]) -> str:
    token_count, byte_count = size
    return f"{counted(token_count, 'token')} ({counted(byte_count, 'byte')})"


def _ranges_text(ranges: _Ranges, bounds: Mapping[str, tuple[Any, Any]]) -> str:
    """Formats ranges as "n 1 to 10 (of 100)". The bound is shown if half of it was not reached."""
    spans = []
    for name, (low, high) in ranges.items():
        if name in bounds:
            upper_bound = bounds[name][1]
        else:
            upper_bound = high
        text = f"{name} {number(low)} to {number(high)}"
        if 2 * high < upper_bound:
            text += f" (of {number(upper_bound)})"
        spans.append(text)
    return "; ".join(spans)
