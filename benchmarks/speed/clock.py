"""How long a default run takes, with its builds cached: to a pass, and to a time-out."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.lab import PROGRAMS, ROOT, Lab
from benchmarks.speed.table import ABSENT, table

_SPECS = ROOT / "examples" / "specs"
_SECONDS = "{:.1f} s"

_Row = tuple[str, Path, tuple[str, ...]]


def clock(lab: Lab) -> Iterator[str]:
    """A default pass on each example spec and beside slow references, and the wait for a TLE."""
    rows = [_row(lab, *each, verdicts=("AC",)) for each in _passes()]
    yield table("A default run that passes", ["", "ojstress", "baseline"], rows)
    rows = [
        _row(lab, f"`{name}`, `-j {jobs}`", PROGRAMS / name, ("-j", jobs), verdicts=("TLE", "MLE"))
        for name in ("jump_end_unchecked.py", "marked_on_pop.py")
        for jobs in ("1", "2")
    ]
    yield table("A blow-up in Python on 16928, at 5 s", ["", "ojstress", "baseline"], rows)


def _passes() -> Iterator[_Row]:
    for title, name, spec in (
        ("C++, with an exponential Python reference", "no_neighbours", None),
        ("C++, with a quadratic Python reference", "range_sums", _SPECS / "queries.spec"),
    ):
        solution = PROGRAMS / f"{name}.cpp"
        options = ("--spec", str(spec or solution.with_suffix(".spec")))
        yield title, solution, (*options, "--ref", str(solution.with_suffix(".py")))
    counter = PROGRAMS / "count_tokens.py"
    for spec in sorted(_SPECS.glob("*.spec")):
        yield f"Python, on `{spec.name}`", counter, ("--spec", str(spec), "--ref", str(counter))


def _row(
    lab: Lab, title: str, solution: Path, options: tuple[str, ...], verdicts: tuple[str, ...]
) -> list[str]:
    cells = [title]
    for each in (lab, lab.baseline):
        if each is None:
            cells.append(ABSENT)
            continue
        if solution.suffix == ".cpp":  # The further builds are made only in a run of some length.
            each.stress(solution, *options, "--time", "1")
        cells.append(_SECONDS.format(each.stress(solution, *options, verdicts=verdicts).seconds))
    return cells
