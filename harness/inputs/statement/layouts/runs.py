"""Finds the lists in a sequence of names, such as `a[1] a[2] ... a[n]`."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.statement.formulas import Reference, is_integer, plus

Listed = Sequence[Reference | str | None]
"""Names and literal words. None stands for dots."""


@dataclass(frozen=True)
class Run:
    """A list, or a single name if `count` is empty. `name` keeps the subscripts that do not run."""

    name: Reference
    count: str = ""
    first: int = 1


def runs_of(listed: Listed) -> list[Run]:
    return [item for item in runs_and_words(listed) if isinstance(item, Run)]


def runs_and_words(listed: Listed) -> list[Run | str]:
    """Merges neighbouring names that differ in a running subscript into one `Run`."""
    items: list[Run | str] = []
    start = 0
    while start < len(listed):
        first = listed[start]
        end = start + 1
        if isinstance(first, str):
            items.append(first)
        elif first:
            while end < len(listed) and _continues(first, listed[end]):
                end += 1
            run = _run(first, listed[start:end])
            if not run:
                run = Run(first)
                end = start + 1
            items.append(run)
        start = end
    return items


def _continues(first: Reference, name: Reference | str | None) -> bool:
    if name is None:
        return True
    return isinstance(name, Reference) and name.base == first.base and bool(name.subscripts)


def _run(first: Reference, listed: Listed) -> Run | None:
    """Returns the list that these names spell out, or None. Without dots, all must be there."""
    last = listed[-1]
    if not isinstance(last, Reference):
        return None
    dimension = running_dimension(first, last)
    if dimension is None:
        return None
    start, end = first.subscripts[dimension], last.subscripts[dimension]
    name = Reference(first.base, first.subscripts[:dimension] + first.subscripts[dimension + 1 :])

    has_dots = None in listed
    if not is_integer(start):
        if not has_dots:
            return None
        return Run(name, f"{end} - ({start}) + 1")
    count = plus(end, 1 - int(start))
    if not has_dots and count != str(len(listed)):
        return None
    return Run(name, count, int(start))


def running_dimension(first: Reference, last: Reference) -> int | None:
    """Returns the index of the first subscript in which the two names differ, or None."""
    if len(first.subscripts) != len(last.subscripts):
        return None
    for dimension, (start, end) in enumerate(zip(first.subscripts, last.subscripts, strict=True)):
        if start != end:
            return dimension
    return None
