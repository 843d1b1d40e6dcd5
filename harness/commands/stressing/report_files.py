"""Checks the path given to `--html`, `--junit` or `--csv` before a run starts."""

import os
from pathlib import Path

from harness.errors import UsageError
from harness.execution.languages import language_of

_INPUTS = (".in", ".inp", ".out", ".ans", ".spec", ".yaml")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


def check_target(name: str, path: Path) -> None:
    """Raises UsageError if the report `--name` cannot or should not be written to `path`.

    For example, `--csv a.py b.py` would overwrite a solution, and a typo in a folder's name would
    lose the report of a long run.
    """
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        raise UsageError(
            f"--{name} {path}: ojstress writes no workbooks; --csv {path.with_suffix('.csv')} "
            "writes a table that spreadsheets open"
        )
    if path.is_dir() or language_of(path) or suffix in _INPUTS or path.name == "problem.xml":
        raise UsageError(
            f"--{name} {path}: that is a folder, a program or an input; name the report's file"
        )
    existing = next(folder for folder in (path, *path.absolute().parents) if folder.exists())
    if not os.access(existing, os.W_OK) or not (existing == path or existing.is_dir()):
        raise UsageError(f"--{name} {path}: {existing} cannot be written to; choose another place")
