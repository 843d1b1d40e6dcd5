"""Writes cases as plain numbered files, such as 01.in and 01.out, for `case_folder.py` to read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from harness.problem.comparison import Comparison
from harness.problem.exported import ExportedCase, Written, numbered
from harness.problem.model import Problem


def write_plain(problem: Problem, cases: Sequence[ExportedCase]) -> Written:
    """Numbers the cases, with the samples first and each group's cases together."""
    rank = {group.name: place for place, group in enumerate(problem.groups)}

    def place_of(case: ExportedCase) -> tuple[bool, int]:
        return not case.fixed.sample, rank.get(case.fixed.group or "", len(rank))

    ordered = sorted(cases, key=place_of)
    by_number = {numbered(n, len(cases)): case for n, case in enumerate(ordered, 1)}
    files = {}
    for number, case in by_number.items():
        files[f"{number}.in"] = case.input
        if case.answer:
            files[f"{number}.out"] = case.answer

    settings = ", ".join(_settings(problem))
    notes = [f"the archive holds only cases; give the judge {settings}"]
    for group in problem.groups:
        own = [number for number, case in by_number.items() if case.fixed.group == group.name]
        if own:
            notes.append(f"the group {group.name} ({group.points:g} points) is {_ranges(own)}")
    return Written(files, tuple(notes))


def _settings(problem: Problem) -> Iterator[str]:
    """Yields what a judge needs, besides the cases, to give the same verdicts."""
    yield "the limits"
    if problem.interactor:
        yield f"the interactor {problem.interactor.name}"
    if problem.checker:
        yield f"the checker {problem.checker.name}"
    elif problem.comparison != Comparison():
        yield "the rule for comparing outputs"
    if problem.solution_files:
        yield f"the file names {' and '.join(problem.solution_files.names)}"


def _ranges(numbers: Sequence[str]) -> str:
    """Formats rising numbers as ranges, such as `01, 04 to 09`."""
    stretches = []
    # Consecutive numbers all differ from their positions by the same amount.
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: int(pair[1]) - pair[0]):
        first, *rest = (number for _, number in pairs)
        stretches.append(" to ".join([first, *rest[-1:]]))
    return ", ".join(stretches)
