"""A few lines in place of a large input that has no spec."""

from collections.abc import Sequence
from itertools import groupby, islice, pairwise

from harness.inputs.sets import set_of
from harness.inputs.text.document import integer
from harness.text import as_text, clipped, counted

_MOST_PARTS = 4
_SHOWN_BYTES = 60
_MOST_COLUMNS = 4


def describe_text(text: bytes) -> list[str]:
    """A line for each of the first few runs of equally wide lines."""
    rows = [line.split() for line in text.splitlines()]
    runs = [rows[:1], *(list(run) for _, run in islice(groupby(rows[1:], len), _MOST_PARTS - 1))]
    lines, done = [], 0
    for run in filter(None, runs):
        place = f"lines {done + 1:,} to {done + len(run):,}" if run[1:] else f"line {done + 1:,}"
        lines.append(f"{place}: {_described(run)}")
        done += len(run)
    return lines + [f"and {counted(len(rows) - done, 'more line')}"] * (done < len(rows))


def _described(run: list[list[bytes]]) -> str:
    first = run[0]
    if not first:
        return "blank"
    if len(run) == 1 and len(line := b" ".join(first)) <= _SHOWN_BYTES:
        return as_text(line)
    if len(run) > 1 and len(first) <= _MOST_COLUMNS:
        return "; ".join(map(_values, zip(*run, strict=True)))
    return f"{counted(len(first), 'token')}, {_values([token for row in run for token in row])}"


def _values(tokens: Sequence[bytes]) -> str:
    numbers = [number for number in map(integer, tokens) if number is not None]
    if len(numbers) < len(tokens):
        longest = max(tokens, key=len)
        shown = clipped(as_text(longest[:_SHOWN_BYTES]), _SHOWN_BYTES // 2)
        return f"text of up to {counted(len(longest), 'byte')}, such as {shown}"
    low, high = min(numbers), max(numbers)
    if low == high:
        return f"all {low}"
    if all(before <= after for before, after in pairwise(numbers)):
        return f"rising from {low} to {high}"
    if all(before >= after for before, after in pairwise(numbers)):
        return f"falling from {high} to {low}"
    return f"{len(set_of(numbers)):,} different values from {low} to {high}"
