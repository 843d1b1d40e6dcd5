"""Finding fixed cases on disk."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness.errors import UsageError
from harness.files import STDIN, read_limited
from harness.limits import INPUT_LIMIT_BYTES
from harness.problem.model import FixedCase


def natural_order(path: Path | str) -> list[str | int]:
    """A sort key under which `case-2` comes before `case-10`."""
    parts = re.split(r"([0-9]+)", str(path))
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]


def cases_in(folder: Path, users: bool = False) -> tuple[FixedCase, ...]:
    """Each NAME.in, with its NAME.out if there is one: by name.

    A corpus has its samples first, and then the smallest: they are the quickest to understand.
    """
    inputs = [path for path in folder.glob("*.in") if path.is_file() and path.name[0] != "."]
    inputs.sort(key=natural_order)
    if not users:
        inputs.sort(key=lambda path: -1 if path.name.startswith("sample") else path.stat().st_size)
    return tuple(_paired(path, users) for path in inputs)


def named_cases(paths: Sequence[Path]) -> tuple[FixedCase, ...]:
    """The cases in the files and folders that the user has named."""
    cases: list[FixedCase] = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise UsageError(f"{path}: no such file or folder; check the path after --case")
        if path == STDIN:
            read_limited(path, INPUT_LIMIT_BYTES, "an input file")  # Before workers race for it.
        found = cases_in(path, users=True) if path.is_dir() else (_paired(path, users=True),)
        if not found:
            raise UsageError(f"{path}: holds no cases; name them NAME.in and NAME.out")
        cases += found
    return tuple(cases)


def _paired(path: Path, users: bool) -> FixedCase:
    if path.suffix != ".in":
        return FixedCase(path.name, path, None, users)
    answers = (path.with_suffix(suffix) for suffix in (".out", ".ans"))
    return FixedCase(path.stem, path, next(filter(Path.is_file, answers), None), users)
